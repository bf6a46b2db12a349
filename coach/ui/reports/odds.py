"""How a visit may go, in words, money and one picture."""

from collections.abc import Mapping, Sequence

from rich.text import Text

from coach.app.progress.odds import OddsRequest, TableOdds
from coach.game.money import averaged, cash, priced
from coach.odds.visit import VisitOdds
from coach.strategy.prose import plural
from coach.ui.counting import odds as counting
from coach.ui.layout import ACCENT, BAD, GOOD, QUIET, Block, bar, columns, flow, stacked, text
from coach.ui.phrases import drill_command
from coach.ui.visits import Column, OddsSections, assumptions, called, chance, limits, luck, money

_NO_SYSTEM = "A good night is luck, and no pattern of bets changes the edge."
_ALL = "all of it"
_WIDEST_HEADING = 11
_OF_A_COUNTERS_VISIT = ("Worst 1 in 20", "Best 1 in 20", "Leave ahead", "Go broke")


def odds_report(
    tables: Sequence[TableOdds], request: OddsRequest, width: int, *, on_screen: bool = False
) -> Block:
    """A page `on_screen` has keys, and so names no commands."""
    if len(tables) > 1:
        return _compared(tables, request, width)
    odds, visit = tables[0], tables[0].visit
    if odds.counter:
        said = counting.counter_sections(odds.counter, visit, request)
    else:
        said = _flat_sections(odds, request, width, on_screen=on_screen)
    return stacked(
        [text(said.title, "bold"), text(_visit_in_words(request, said.bet), QUIET)],
        said.lead,
        flow([_picture(visit, odds.bet, min(width, 36)), said.figures], width, gap=4),
        said.notes,
    )


def _flat_sections(
    odds: TableOdds, request: OddsRequest, width: int, *, on_screen: bool
) -> OddsSections:
    visit, bet = odds.visit, odds.bet
    headed = {"Perfect" if odds.own else "": _column(odds, odds.house_edge, visit, request)}
    if own := odds.own:
        headed["You*"] = _column(odds, own.house_edge, own.visit, request)
    verb = "wins" if visit.expected > 0 else "costs"
    average = f"Played by the chart, it {verb} {priced(abs(visit.expected), bet)} on average."
    if _is_all(visit.expected, bet, request):
        average = "Played by the chart, it costs about all that you bring."
    assumed = text(f"{assumptions(request, odds.table)} {_NO_SYSTEM}", QUIET)
    return OddsSections(
        title=odds.table.title,
        bet=bet,
        lead=[*_limit_note(odds), text(f"{average} {luck(visit, bet)}")],
        figures=_in_columns(headed, width),
        notes=[*map(text, _notes(odds, request, on_screen=on_screen)), assumed],
    )


def _compared(tables: Sequence[TableOdds], request: OddsRequest, width: int) -> Block:
    counters = [odds.counter for odds in tables if odds.counter]
    headed, key = {}, []
    for number, odds in enumerate(tables, start=1):
        heading, name = odds.table.name, called(odds.table)
        column, hands = _column(odds, odds.house_edge, odds.visit, request), 1
        if odds.counter:
            name, hands = counting.name_among(odds.counter, counters), odds.counter.bets.most_hands
            heading = heading if name == called(odds.table) else name
        else:
            column["Bet"] = cash(odds.bet)
        if len(heading) > _WIDEST_HEADING or heading in headed:
            heading = f"table {number}"
            key.append(text(f"{heading}: {name}", QUIET))
        if odds.own:
            column["You, roughly"] = _average(odds.own.visit, odds.bet, request)
        depth = odds.table.rules.depth(request.seats, hands)
        headed[heading] = {**column, "Shuffled after": f"{depth:.0%}" if depth else "each round"}
    visit = _visit_in_words(request, None)
    if counters:
        visit = counting.what_they_share(counters) + visit
        assumed = assumptions(request, None, *counting.assumed_of_counters(counters))
        key += [*counting.comparison_notes(counters), text(assumed, QUIET)]
        verdict = []
    else:
        assumed = f"{assumptions(request)} {_NO_SYSTEM}"
        verdict = [text(_cheapest(tables), "bold"), text(assumed, QUIET)]
    return stacked(
        [note for odds in tables for note in _limit_note(odds)],
        [text(visit, QUIET)],
        _in_columns(headed, width),
        key,
        verdict,
    )


def _cheapest(tables: Sequence[TableOdds]) -> str:
    cheapest = max(tables, key=lambda odds: odds.visit.expected * odds.bet)
    best = "Best" if cheapest.visit.expected > 0 else "Cheapest"
    return f"{best} on average: {called(cheapest.table)}."


def _in_columns(headed: Mapping[str, Column], width: int) -> Block:
    """As many side by side as fit, and then the labels again for the rest."""
    fullest_first = sorted(headed.values(), key=lambda column: -len(column))
    labels = list({label: None for column in fullest_first for label in column})
    room = max(len(cell) for name, column in headed.items() for cell in (name, *column.values()))
    across = max((width - max(map(len, labels))) // (room + 2), 1)
    bands = []
    for first in range(0, len(headed), across):
        names = list(headed)[first : first + across]
        rows = [[label, *(headed[name].get(label, "-") for name in names)] for label in labels]
        headings = [Text(), *(text(name, "bold") for name in names)]
        bands.append(columns([headings, *rows], "<", *[f">{room + 2}"] * len(names)))
    return stacked(*bands)


def _visit_in_words(request: OddsRequest, bet: int | None) -> str:
    hours = f"{request.rounds / request.pace:,.1f}".removesuffix(".0")
    stake = f" of {cash(bet)}" if bet else ""
    bankroll = f", with {cash(request.bankroll)}" if request.bankroll else ""
    length = "" if hours == "0" else f"{hours} hour{'' if hours == '1' else 's'} "
    pace = f"({length}at {request.pace} an hour)"
    return f"{plural(request.rounds, 'round')}{stake} {pace}{bankroll}"


def _picture(visit: VisitOdds, bet: int, width: int) -> Block:
    rows = [] if visit.chance_broke is None else [("broke", visit.chance_broke, BAD)]
    for band, share in enumerate(visit.bands, start=visit.lowest_band):
        style = BAD if band < 0 else GOOD if band > 0 else ACCENT
        rows.append((money(band * visit.band, bet), share, style))
    room, most = max(len(label) for label, *_ in rows), max(share for _, share, _ in rows)
    lines = [text("How it may end, roughly", QUIET)]
    for label, share, style in rows:
        length = bar(share / most, max(width - room - 6, 0))
        lines.append(
            Text.assemble(f"{label:>{room}} ", (f"{chance(share):>4} ", QUIET), (length, style))
        )
    return lines


def _visit_column(visit: VisitOdds, bet: int, request: OddsRequest) -> Column:
    worst, *_, best = (
        _ALL if _is_all(result, bet, request) else money(result, bet)
        for result in visit.percentiles
    )
    column = {
        "Average result": _average(visit, bet, request),
        "Worst 1 in 20": worst,
        "Best 1 in 20": best,
        "Leave ahead": chance(visit.chance_ahead),
    }
    if visit.chance_broke is not None:
        column |= {"Go broke": chance(visit.chance_broke), "Rounds played": f"{visit.rounds:,.0f}"}
    return column


def _limit_note(odds: TableOdds) -> Block:
    if odds.counter:
        return counting.bets_notes(odds.counter)
    if odds.table.rules.nearest_bet(odds.bet) == odds.bet:
        return []
    elsewhere = f"This is for its rules at one that takes {cash(odds.bet)}."
    return [text(f"{limits(odds.table)}. {elsewhere}")]


def _is_all(bets: float, bet: int, request: OddsRequest) -> bool:
    """A last double or split can take a loss past the bankroll."""
    return request.bankroll is not None and round(-bets * bet) >= request.bankroll


def _average(visit: VisitOdds, bet: int, request: OddsRequest) -> str:
    if _is_all(visit.expected, bet, request):
        return _ALL
    return (averaged if abs(visit.expected * bet) < 100_00 else money)(visit.expected, bet)


def _column(odds: TableOdds, edge: float, visit: VisitOdds, request: OddsRequest) -> Column:
    if odds.counter:
        this_visit = _visit_column(visit, odds.bet, request)
        shown = {label: this_visit[label] for label in _OF_A_COUNTERS_VISIT if label in this_visit}
        return counting.counter_column(odds.counter, request) | shown
    cut_card = {"Cut card adds": f"{odds.cut_card:.2%}"} if odds.cut_card else {}
    return {"House edge": f"{edge:.2%}", **cut_card, **_visit_column(visit, odds.bet, request)}


def _notes(odds: TableOdds, request: OddsRequest, *, on_screen: bool) -> list[str]:
    if odds.own is None:
        notes = ["Practise a little more, and this also shows what your own mistakes cost."]
    else:
        notes = ["* Approximate: your estimated edge, with the swings of perfect play."]
        if (leak := odds.own.top_leak) and leak.per_round > 0:
            rounds = odds.own.visit.rounds
            saved = priced(leak.per_round * rounds, odds.bet)
            if request.bankroll is not None:  # without the leak, the visit would last longer
                saved += f" in {plural(round(rounds), 'round')}"
            how = "." if on_screen else f": {drill_command(leak.item.cell)}"
            notes.append(f"Mending {leak.item} would save {saved}{how}")
    if request.bankroll is None:
        flag = f"add --bankroll {30 * odds.bet // 100 or 1}"
        notes.append(
            f"For the chance of going broke, {'say what you bring' if on_screen else flag}."
        )
    return notes
