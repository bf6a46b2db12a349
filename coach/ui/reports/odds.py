"""The `coach odds` report: what a casino visit may win or cost, in words, figures and bars."""

from collections.abc import Mapping, Sequence

from rich.text import Text

from coach.app.progress.odds import OddsRequest, TableOdds
from coach.game.money import cash, format_cost, format_expected_value
from coach.odds.visit import VisitOdds
from coach.strategy.prose import plural
from coach.ui.counting import odds as counting
from coach.ui.layout import (
    ACCENT,
    BAD,
    GOOD,
    QUIET,
    Block,
    align_columns,
    flow_blocks,
    horizontal_bar,
    stack_blocks,
    text,
)
from coach.ui.phrases import drill_command
from coach.ui.visits import (
    Column,
    OddsSections,
    describe_assumptions,
    describe_bet_limits,
    format_bets_as_money,
    format_chance,
    luck_sentence,
    table_display_name,
)

_NO_BETTING_SYSTEM = "A good night is luck, and no pattern of bets changes the edge."
_CUT_CARD_MEANING = "The cut card is a marker in the shoe that shows when to shuffle."
_WHOLE_BANKROLL = "all of it"
_WIDEST_HEADING = 11
# The figures for a visit that are also shown in a counter's column.
_COUNTER_VISIT_LABELS = ("Worst 1 in 20", "Best 1 in 20", "Leave ahead", "Go broke")


def odds_report(
    tables: Sequence[TableOdds], request: OddsRequest, width: int, *, on_screen: bool = False
) -> Block:
    """Report what a casino visit may win or cost at one table, or compare several tables.

    `on_screen` is for the full-screen page, which offers keys and so names no commands.
    """
    if len(tables) > 1:
        return _comparison_report(tables, request, width)
    odds = tables[0]
    if odds.counter:
        sections = counting.counter_sections(odds.counter, odds.visit, request)
    else:
        sections = _flat_bet_sections(odds, request, width, on_screen=on_screen)
    histogram = _results_histogram(odds.visit, odds.bet, min(width, 36))
    return stack_blocks(
        [text(sections.title, "bold"), text(_visit_in_words(request, sections.bet), QUIET)],
        sections.lead,
        flow_blocks([histogram, sections.figures], width, gap=4),
        sections.notes,
    )


def _flat_bet_sections(
    odds: TableOdds, request: OddsRequest, width: int, *, on_screen: bool
) -> OddsSections:
    """Build the parts of the odds report for a player who bets the same amount every round.

    They are the title, the opening sentences, the figures and the notes. With `on_screen`, for the
    full-screen page, the notes name no commands.
    """
    visit = odds.visit
    bet = odds.bet
    perfect_heading = "Perfect" if odds.own else ""
    by_heading = {perfect_heading: _table_column(odds, odds.house_edge, visit, request)}
    if own := odds.own:
        by_heading["You*"] = _table_column(odds, own.house_edge, own.visit, request)
    verb = "wins" if visit.expected > 0 else "costs"
    average = (
        f"If you follow the chart, the visit {verb} {format_cost(abs(visit.expected), bet)} on "
        "average."
    )
    if _loses_whole_bankroll(visit.expected, bet, request):
        average = "If you follow the chart, the visit costs about all that you bring."
    assumed = text(f"{describe_assumptions(request, odds.table)} {_NO_BETTING_SYSTEM}", QUIET)
    return OddsSections(
        title=odds.table.title,
        bet=bet,
        lead=[*_bet_limit_notes(odds), text(f"{average} {luck_sentence(visit, bet)}")],
        figures=_lay_out_columns(by_heading, width),
        notes=[*map(text, _flat_bet_footnotes(odds, request, on_screen=on_screen)), assumed],
    )


def _comparison_report(tables: Sequence[TableOdds], request: OddsRequest, width: int) -> Block:
    """Compare the odds of a visit at several tables, with a column of figures for each."""
    counters = [odds.counter for odds in tables if odds.counter]
    by_heading = {}
    footnotes = []
    for number, odds in enumerate(tables, start=1):
        heading = odds.table.name
        full_name = table_display_name(odds.table)
        column = _table_column(odds, odds.house_edge, odds.visit, request)
        hands = 1
        if odds.counter:
            full_name = counting.distinguishing_name(odds.counter, counters)
            hands = odds.counter.bets.most_hands
            if full_name != table_display_name(odds.table):
                heading = full_name
        else:
            column["Bet"] = cash(odds.bet)
        if len(heading) > _WIDEST_HEADING or heading in by_heading:
            heading = f"table {number}"
            footnotes.append(text(f"{heading}: {full_name}", QUIET))
        if odds.own:
            column["As you play"] = _format_average_result(odds.own.visit, odds.bet, request)
        depth = odds.table.rules.effective_penetration(request.seats, hands)
        column["Shuffled after"] = f"{depth:.0%} dealt" if depth else "each round"
        by_heading[heading] = column
    description = _visit_in_words(request, None)
    if counters:
        description = (
            f"Counting cards, compared. {counting.shared_names_prefix(counters)}{description}"
        )
        assumed = describe_assumptions(request, None, *counting.counting_assumptions(counters))
        footnotes += [*counting.comparison_notes(counters), text(assumed, QUIET)]
        verdict = []
    else:
        assumed = f"{describe_assumptions(request)} {_NO_BETTING_SYSTEM}"
        if any(odds.cut_card for odds in tables):
            footnotes.append(text(_CUT_CARD_MEANING, QUIET))
        verdict = [text(_cheapest_table_sentence(tables), "bold"), text(assumed, QUIET)]
    return stack_blocks(
        [note for odds in tables for note in _bet_limit_notes(odds)],
        [text(description, QUIET)],
        _lay_out_columns(by_heading, width),
        footnotes,
        verdict,
    )


def _cheapest_table_sentence(tables: Sequence[TableOdds]) -> str:
    """Name the table at which a visit costs least, or wins most, on average.

    If a table with a larger bet has a lower house edge, it is named too.
    """
    cheapest = max(tables, key=lambda odds: odds.visit.expected * odds.bet)
    adjective = "Best" if cheapest.visit.expected > 0 else "Cheapest"
    sentence = f"{adjective} on average: {table_display_name(cheapest.table)}."
    lowest_edge = min(tables, key=lambda odds: odds.house_edge)
    if lowest_edge.house_edge < cheapest.house_edge and lowest_edge.bet > cheapest.bet:
        better_table = table_display_name(lowest_edge.table)
        sentence += (
            f" That is with a smaller bet. The table '{better_table}' has the lower house edge."
        )
    return sentence


def _lay_out_columns(by_heading: Mapping[str, Column], width: int) -> Block:
    """Draw columns of figures side by side under their headings, with row labels on the left.

    Columns that do not fit in the width go below, where the row labels are repeated.
    """
    fullest_first = sorted(by_heading.values(), key=lambda column: -len(column))
    labels = list(dict.fromkeys(label for column in fullest_first for label in column))
    widest_cell = max(
        len(cell) for heading, column in by_heading.items() for cell in (heading, *column.values())
    )
    column_width = widest_cell + 2
    label_width = max(map(len, labels))
    columns_across = max((width - label_width) // column_width, 1)
    blocks = []
    for first in range(0, len(by_heading), columns_across):
        headings = list(by_heading)[first : first + columns_across]
        heading_row = [Text(), *(text(heading, "bold") for heading in headings)]
        rows = [
            [label, *(by_heading[heading].get(label, "-") for heading in headings)]
            for label in labels
        ]
        alignments = [f">{column_width}"] * len(headings)
        blocks.append(align_columns([heading_row, *rows], "<", *alignments))
    return stack_blocks(*blocks)


def _visit_in_words(request: OddsRequest, bet: int | None) -> str:
    """Describe the visit: `200 rounds of $10 (2 hours at 100 rounds an hour), with $300`.

    `bet` is in cents. With None, the `of $10` is left out.
    """
    hours = f"{request.rounds / request.pace:,.1f}".removesuffix(".0")
    stake = f" of {cash(bet)}" if bet else ""
    bankroll = f", with {cash(request.bankroll)}" if request.bankroll else ""
    if hours == "0":
        length = ""
    elif hours == "1":
        length = "1 hour "
    else:
        length = f"{hours} hours "
    pace = f"({length}at {request.pace} rounds an hour)"
    return f"{plural(request.rounds, 'round')}{stake} {pace}{bankroll}"


def _results_histogram(visit: VisitOdds, bet: int, width: int) -> Block:
    """Draw a bar for the chance of each range of results, and one for going broke if possible."""
    rows = [] if visit.chance_broke is None else [("broke", visit.chance_broke, BAD)]
    for band, share in enumerate(visit.bands, start=visit.lowest_band):
        if band < 0:
            style = BAD
        elif band > 0:
            style = GOOD
        else:
            style = ACCENT
        rows.append((format_bets_as_money(band * visit.band, bet), share, style))
    label_width = max(len(label) for label, *_ in rows)
    largest_share = max(share for _, share, _ in rows)
    longest_bar = max(width - label_width - 6, 0)
    lines = [text("Chance of each result, roughly", QUIET)]
    for label, share, style in rows:
        lines.append(
            Text.assemble(
                f"{label:>{label_width}} ",
                (f"{format_chance(share):>4} ", QUIET),
                (horizontal_bar(share / largest_share, longest_bar), style),
            )
        )
    return lines


def _visit_column(visit: VisitOdds, bet: int, request: OddsRequest) -> Column:
    """Return a visit's figures by label: the average, bad and good results, and the chances."""
    worst, *_, best = (
        _WHOLE_BANKROLL
        if _loses_whole_bankroll(result, bet, request)
        else format_bets_as_money(result, bet)
        for result in visit.percentiles
    )
    column = {
        "Average result": _format_average_result(visit, bet, request),
        "Worst 1 in 20": worst,
        "Best 1 in 20": best,
        "Leave ahead": format_chance(visit.chance_ahead),
    }
    if visit.chance_broke is not None:
        column |= {
            "Go broke": format_chance(visit.chance_broke),
            "Rounds played": f"{visit.rounds:,.0f}",
        }
    return column


def _bet_limit_notes(odds: TableOdds) -> Block:
    """Warn if the bet is outside the table's limits, or a counter's bets are not as asked."""
    if odds.counter:
        return counting.bets_notes(odds.counter)
    if odds.table.rules.nearest_bet(odds.bet) == odds.bet:
        return []
    elsewhere = f"These odds are for a table with the same rules that takes {cash(odds.bet)}."
    return [text(f"{describe_bet_limits(odds.table)}. {elsewhere}")]


def _loses_whole_bankroll(result_in_bets: float, bet: int, request: OddsRequest) -> bool:
    """Whether this result loses at least all the money that the player brings.

    A last double or split can take a loss past the bankroll.
    """
    return request.bankroll is not None and round(-result_in_bets * bet) >= request.bankroll


def _format_average_result(visit: VisitOdds, bet: int, request: OddsRequest) -> str:
    """Write a visit's average result as money, at `bet` cents a bet, with no cents from $100 up.

    A loss of the whole bankroll is written as `all of it`.
    """
    if _loses_whole_bankroll(visit.expected, bet, request):
        return _WHOLE_BANKROLL
    if abs(visit.expected * bet) < 100_00:
        return format_expected_value(visit.expected, bet)
    return format_bets_as_money(visit.expected, bet)


def _table_column(
    odds: TableOdds, house_edge: float, visit: VisitOdds, request: OddsRequest
) -> Column:
    """Return one table's figures by label: its edge or a counter's win, then the visit's odds."""
    visit_figures = _visit_column(visit, odds.bet, request)
    if odds.counter:
        shown = {
            label: visit_figures[label] for label in _COUNTER_VISIT_LABELS if label in visit_figures
        }
        return counting.counter_column(odds.counter, request) | shown
    column = {"House edge": f"{house_edge:.2%}"}
    if odds.cut_card:
        column["Cut card adds"] = f"{odds.cut_card:.2%}"
    return column | visit_figures


def _flat_bet_footnotes(odds: TableOdds, request: OddsRequest, *, on_screen: bool) -> list[str]:
    """Return notes on the player's own mistakes, and on how to see the chance of going broke.

    With `on_screen`, for the full-screen page, they name no commands or options.
    """
    if odds.own is None:
        notes = ["After more practice, this will also show what your own mistakes cost."]
    else:
        notes = ["* This is an estimate, from the mistakes that you make in practice."]
        leak = odds.own.top_leak
        if leak and leak.per_round > 0:
            rounds = odds.own.visit.rounds
            saving = format_cost(leak.per_round * rounds, odds.bet)
            # Name the rounds, since a player who lost less would go broke later and play more.
            if request.bankroll is not None:
                saving += f" in {plural(round(rounds), 'round')}"
            ending = "." if on_screen else f". Run: {drill_command(leak.item.cell)}"
            notes.append(f"Getting {leak.item} right would save {saving}{ending}")
    if odds.cut_card:
        notes.append(_CUT_CARD_MEANING)
    if request.bankroll is None:
        example_bankroll = 30 * odds.bet // 100 or 1  # 30 bets, in whole dollars
        how = "say what you bring" if on_screen else f"add --bankroll {example_bankroll}"
        notes.append(f"For the chance of going broke, {how}.")
    return notes
