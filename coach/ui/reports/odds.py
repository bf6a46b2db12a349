"""How a visit may go, in words, dollars and one picture."""

from collections.abc import Sequence

from rich.text import Text

from coach.app.odds import ROUNDS_AN_HOUR, Odds, Question
from coach.game.money import averaged, dollars, priced
from coach.odds.visit import Visit
from coach.ui.layout import ACCENT, BAD, GOOD, QUIET, Block, bar, flow, side_by_side, stacked, text
from coach.ui.phrases import drill_command, plural

_NO_SYSTEM = "A good night is luck, and no pattern of bets changes the edge."


def odds_report(odds: Odds, question: Question, width: int) -> Block:
    visit, bet = odds.visit, odds.bet
    columns = {"Perfect" if odds.own else "": (odds.house_edge, visit)}
    if odds.own:
        columns["You"] = odds.own.house_edge, odds.own.visit
    figures = [_figures(name, edge, found, bet) for name, (edge, found) in columns.items()]
    table = side_by_side([_labels(visit), *figures], 1)
    verb = "wins" if visit.expected > 0 else "costs"
    low, *_, high = (money(result, bet) for result in visit.percentiles)
    summary = (
        f"Played by the chart, it {verb} {priced(abs(visit.expected), bet)} on average. "
        f"Ordinary luck, 9 visits in 10, leaves you between {low} and {high}."
    )
    return stacked(
        [text(odds.table.title, "bold"), text(visit_in_words(question, bet), QUIET)],
        [text(summary)],
        flow([picture(visit, bet, min(width, 38)), table], width, gap=4),
        [*map(text, _notes(odds, question)), text(_NO_SYSTEM, QUIET)],
    )


def comparison(tables: Sequence[Odds], question: Question, width: int) -> Block:
    """As many tables side by side as fit, and then the labels again for the rest."""
    labels = [*_labels(tables[0].visit), text("Bet")]
    if any(odds.own for odds in tables):
        labels.append(text("With your misses"))
    columns = [
        [
            *_figures(_heading(n, odds), odds.house_edge, odds.visit, odds.bet, 11),
            text(f"{dollars(odds.bet):>11}"),
            *([text(f"{_cents(odds.own.visit.expected, odds.bet):>11}")] if odds.own else []),
        ]
        for n, odds in enumerate(tables, start=1)
    ]
    across = max((width - 16) // 12, 1)
    bands = [
        side_by_side([labels, *columns[n : n + across]], 1) for n in range(0, len(columns), across)
    ]
    key = [
        text(f"table {n}: {o.table.title}", QUIET)
        for n, o in enumerate(tables, start=1)
        if _heading(n, o) != o.table.name
    ]
    cheapest = max(tables, key=lambda odds: odds.visit.expected * odds.bet)
    notes = [note for odds in tables for note in limit_note(odds)]
    return stacked(
        [text(visit_in_words(question, None), QUIET)],
        *bands,
        key,
        [
            text(f"Cheapest on average: {cheapest.table.title}.", "bold"),
            *map(text, notes),
            text(_NO_SYSTEM, QUIET),
        ],
    )


def visit_in_words(question: Question, bet: int | None) -> str:
    hours = f"{question.rounds / ROUNDS_AN_HOUR:,.1f}".removesuffix(".0")
    stake = f" of {dollars(bet)}" if bet else ""
    bankroll = f", with {dollars(question.bankroll)}" if question.bankroll else ""
    length = f"{hours} hour{'' if hours == '1' else 's'} at {ROUNDS_AN_HOUR} an hour"
    length = f" ({length})" if hours != "0" else ""
    return f"{plural(question.rounds, 'round')}{stake}{length}{bankroll}"


def picture(visit: Visit, bet: int, width: int) -> Block:
    labels = [money((visit.lowest_band + n) * visit.band, bet) for n in range(len(visit.bands))]
    room = max(map(len, labels))
    lines = [text("How it may end, roughly", QUIET)]
    for number, (label, share) in enumerate(zip(labels, visit.bands, strict=True)):
        band = visit.lowest_band + number
        length = bar(share / max(visit.bands), max(width - room - 6, 0))
        style = BAD if band < 0 else GOOD if band > 0 else ACCENT
        lines.append(
            Text.assemble(f"{label:>{room}} ", (f"{chance(share):>4} ", QUIET), (length, style))
        )
    return lines


def money(bets: float, bet: int) -> str:
    """Whole dollars, once cents no longer matter."""
    cents = bets * bet
    return dollars(100 * round(cents / 100) if abs(cents) >= 10_00 else round(cents), signed=True)


def chance(share: float) -> str:
    return "<1%" if share < 0.005 else ">99%" if share > 0.995 else f"{share:.0%}"


def limit_note(odds: Odds) -> list[str]:
    rules = odds.table.rules
    if rules.min_bet <= odds.bet <= rules.max_bet:
        return []
    return [f"{odds.table.title} takes only {dollars(rules.min_bet)} to {dollars(rules.max_bet)}."]


def _heading(number: int, odds: Odds) -> str:
    return odds.table.name if len(odds.table.name) <= 11 else f"table {number}"


def _cents(bets: float, bet: int) -> str:
    return averaged(bets, bet) if abs(bets * bet) < 100_00 else money(bets, bet)


def _labels(visit: Visit) -> Block:
    labels = ["", "House edge", "Average result", "Worst 1 in 20", "Best 1 in 20", "Leave ahead"]
    return [*map(text, labels), *([text("Go broke")] if visit.chance_broke is not None else [])]


def _figures(heading: str, edge: float, visit: Visit, bet: int, room: int = 9) -> Block:
    figures = [
        f"{edge:.2%}",
        _cents(visit.expected, bet),
        money(visit.percentiles[0], bet),
        money(visit.percentiles[-1], bet),
        chance(visit.chance_ahead),
        *([] if visit.chance_broke is None else [chance(visit.chance_broke)]),
    ]
    return [text(f"{heading:>{room}}", "bold"), *(text(f"{figure:>{room}}") for figure in figures)]


def _notes(odds: Odds, question: Question) -> list[str]:
    notes = limit_note(odds)
    if odds.own is None:
        notes.append("Practise a little more, and this also shows what your own mistakes cost.")
    elif (leak := odds.own.top_leak) and leak.per_round > 0:
        saved = priced(leak.per_round * question.rounds, odds.bet)
        notes.append(f"Mending {leak.item} would save {saved}: {drill_command(leak.item.cell)}")
    if question.bankroll is None:
        notes.append("For the chance of going broke, add --bankroll 300.")
    return notes
