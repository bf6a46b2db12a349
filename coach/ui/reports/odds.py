"""How a visit may go, in words, dollars and one picture."""

from collections.abc import Mapping, Sequence

from rich.text import Text

from coach.app.odds import Odds, Question
from coach.game.money import averaged, dollars, priced
from coach.odds.visit import Visit
from coach.strategy.prose import listed
from coach.strategy.table import Table
from coach.ui.layout import ACCENT, BAD, GOOD, QUIET, Block, bar, flow, side_by_side, stacked, text
from coach.ui.phrases import drill_command, plural

Column = Mapping[str, str]  # figures by their labels

_NO_SYSTEM = "A good night is luck, and no pattern of bets changes the edge."
_ALL = "all of it"
_WIDEST_HEADING = 11


def odds_report(odds: Odds, question: Question, width: int) -> Block:
    visit, bet = odds.visits.real, odds.bet
    columns = {"Perfect" if odds.own else "": _column(odds, odds.house_edge, visit, question)}
    if own := odds.own:
        columns["You*"] = _column(odds, own.house_edge, own.visits.real, question)
    verb = "wins" if visit.expected > 0 else "costs"
    average = f"Played by the chart, it {verb} {priced(abs(visit.expected), bet)} on average."
    if _is_all(visit.expected, bet, question):
        average = "Played by the chart, it costs about all that you bring."
    return stacked(
        [text(odds.table.title, "bold"), text(visit_in_words(question, bet), QUIET)],
        [*map(text, _limit_note(odds)), text(f"{average} {luck(visit, bet)}")],
        flow([picture(visit, bet, min(width, 36)), in_columns(columns, width)], width, gap=4),
        [
            *map(text, _notes(odds, question)),
            text(f"{assumptions(question, odds.table)} {_NO_SYSTEM}", QUIET),
        ],
    )


def odds_compared(tables: Sequence[Odds], question: Question, width: int) -> Block:
    columns = []
    for odds in tables:
        column = {**_column(odds, odds.house_edge, odds.visits.real, question)}
        column["Bet"] = dollars(odds.bet)
        if odds.own:
            column["You, roughly"] = _average(odds.own.visits.real, odds.bet, question)
        columns.append((odds.table, column))
    cheapest = max(tables, key=lambda odds: odds.visits.real.expected * odds.bet)
    best = "Best" if cheapest.visits.real.expected > 0 else "Cheapest"
    return stacked(
        [text(note) for odds in tables for note in _limit_note(odds)],
        side_by_side_tables(columns, question, width),
        [
            text(f"{best} on average: {called(cheapest.table)}.", "bold"),
            text(f"{assumptions(question)} {_NO_SYSTEM}", QUIET),
        ],
    )


def side_by_side_tables(
    tables: Sequence[tuple[Table, Column]], question: Question, width: int
) -> Block:
    columns, key = {}, []
    for number, (table, column) in enumerate(tables, start=1):
        heading = table.name
        if len(heading) > _WIDEST_HEADING or heading in columns:
            heading = f"table {number}"
            key.append(text(f"{heading}: {called(table)}", QUIET))
        depth = table.rules.depth(question.seats)
        columns[heading] = {**column, "Shuffled after": f"{depth:.0%}" if depth else "each round"}
    return stacked([text(visit_in_words(question, None), QUIET)], in_columns(columns, width), key)


def in_columns(columns: Mapping[str, Column], width: int) -> Block:
    """As many side by side as fit, and then the labels again for the rest."""
    fullest_first = sorted(columns.values(), key=lambda column: -len(column))
    labels = list({label: None for column in fullest_first for label in column})
    cells = [
        [heading, *(column.get(label, "-") for label in labels)]
        for heading, column in columns.items()
    ]
    room = max(len(cell) for column in cells for cell in column)
    blocks = [
        [text(cell.rjust(room), "" if line else "bold") for line, cell in enumerate(column)]
        for column in cells
    ]
    across = max((width - max(map(len, labels))) // (room + 2), 1)
    bands = [blocks[first : first + across] for first in range(0, len(blocks), across)]
    return stacked(*(side_by_side([[Text(), *map(text, labels)], *band], 2) for band in bands))


def visit_in_words(question: Question, bet: int | None) -> str:
    hours = f"{question.rounds / question.pace:,.1f}".removesuffix(".0")
    stake = f" of {dollars(bet)}" if bet else ""
    bankroll = f", with {dollars(question.bankroll)}" if question.bankroll else ""
    length = "" if hours == "0" else f"{hours} hour{'' if hours == '1' else 's'} "
    pace = f"({length}at {question.pace} an hour)"
    return f"{plural(question.rounds, 'round')}{stake} {pace}{bankroll}"


def luck(visit: Visit, bet: int) -> str:
    """The range of results; or, where going broke is within that range, how long money lasts."""
    if visit.chance_broke is not None and visit.chance_broke >= 0.05:
        return (
            f"You go broke on {chance(visit.chance_broke)} of visits, so you play "
            f"{plural(round(visit.rounds), 'round')} on average."
        )
    low, *_, high = (money(result, bet) for result in visit.percentiles)
    return f"Ordinary luck, 9 visits in 10, leaves you between {low} and {high}."


def assumptions(question: Question, table: Table | None = None, *more: str) -> str:
    said = [*more, plural(question.seats, "other player") if question.seats else "no other players"]
    if table:
        depth = table.rules.depth(question.seats)
        dealt = f"{depth:.0%} of the cards dealt" if depth else "a shuffle every round"
        if depth < table.rules.penetration:
            dealt = f"a shuffle once {depth:.0%} of the cards are out, so that none run short"
        said.append(dealt)
    if question.bankroll is None:
        return f"Assumes {listed([*said, 'money for every round'])}."
    return f"Assumes {listed(said)}. You leave when broke, but can always double or split."


def picture(visit: Visit, bet: int, width: int) -> Block:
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


def visit_column(visit: Visit, bet: int, question: Question) -> Column:
    worst, *_, best = (
        _ALL if _is_all(result, bet, question) else money(result, bet)
        for result in visit.percentiles
    )
    column = {
        "Average result": _average(visit, bet, question),
        "Worst 1 in 20": worst,
        "Best 1 in 20": best,
        "Leave ahead": chance(visit.chance_ahead),
    }
    if visit.chance_broke is not None:
        column |= {"Go broke": chance(visit.chance_broke), "Rounds played": f"{visit.rounds:,.0f}"}
    return column


def money(bets: float, bet: int) -> str:
    """Whole dollars, once cents no longer matter."""
    cents = bets * bet
    return dollars(100 * round(cents / 100) if abs(cents) >= 10_00 else round(cents), signed=True)


def chance(share: float) -> str:
    return "<1%" if share < 0.005 else ">99%" if share > 0.995 else f"{share:.0%}"


def called(table: Table) -> str:
    """One given by its rules keeps the words typed, which may tell it from another."""
    return table.name if table.title == table.key else table.title


def limits(table: Table) -> str:
    rules = table.rules
    return f"{table.title} takes only {dollars(rules.min_bet)} to {dollars(rules.max_bet)}"


def _limit_note(odds: Odds) -> list[str]:
    if odds.table.rules.nearest_bet(odds.bet) == odds.bet:
        return []
    return [f"{limits(odds.table)}. This is for its rules at one that takes {dollars(odds.bet)}."]


def _is_all(bets: float, bet: int, question: Question) -> bool:
    """A last double or split can take a loss past the bankroll."""
    return question.bankroll is not None and round(-bets * bet) >= question.bankroll


def _average(visit: Visit, bet: int, question: Question) -> str:
    if _is_all(visit.expected, bet, question):
        return _ALL
    return (averaged if abs(visit.expected * bet) < 100_00 else money)(visit.expected, bet)


def _column(odds: Odds, edge: float, visit: Visit, question: Question) -> Column:
    cut_card = {"Cut card adds": f"{odds.cut_card:.2%}"} if odds.cut_card else {}
    return {"House edge": f"{edge:.2%}", **cut_card, **visit_column(visit, odds.bet, question)}


def _notes(odds: Odds, question: Question) -> list[str]:
    if odds.own is None:
        notes = ["Practise a little more, and this also shows what your own mistakes cost."]
    else:
        notes = ["* Approximate: your estimated edge, with the swings of perfect play."]
        if (leak := odds.own.top_leak) and leak.per_round > 0:
            rounds = odds.own.visits.real.rounds
            saved = priced(leak.per_round * rounds, odds.bet)
            if question.bankroll is not None:  # without the leak, the visit would last longer
                saved += f" in {plural(round(rounds), 'round')}"
            notes.append(f"Mending {leak.item} would save {saved}: {drill_command(leak.item.cell)}")
    if question.bankroll is None:
        notes.append(f"For the chance of going broke, add --bankroll {30 * odds.bet // 100 or 1}.")
    return notes
