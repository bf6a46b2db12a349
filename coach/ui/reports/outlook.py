"""The one screen that says where a player stands, and what to do next."""

from collections.abc import Sequence
from functools import partial
from textwrap import wrap

from rich.text import Text

from coach.app.progress.stats_report import StatsReport
from coach.game.money import cash, priced
from coach.learning.decisions import Decision
from coach.learning.mistakes import COSTLY
from coach.learning.readiness import (
    DAYS_NEEDED,
    EXAM_LASTS,
    FEWEST_HANDS,
    Readiness,
)
from coach.learning.stats import ENOUGH_COVERAGE, Leak, Stats, summed
from coach.ui.counting.test_out import readiness_line
from coach.ui.layout import ACCENT, GOOD, QUIET, Block, drawn, stacked, text
from coach.ui.phrases import (
    NEXT_COMMANDS,
    drill_command,
    percent,
    score,
    too_slow,
    trip_line,
)
from coach.ui.reports.speed import records_in_brief, slow_in_brief

ROOMY = 60  # columns, under which one screen holds only the main points
_LEAKS_SHOWN = 3


def outlook_report(found: StatsReport, width: int) -> Block:
    stats, outlook, title, bet = found.stats, found.outlook, found.table.title, found.bet
    tally, counted = stats.overall, summed(found.counted.values())
    onward = [Text.assemble("Next: ", (NEXT_COMMANDS[outlook.next], f"bold {ACCENT}"))]
    if counted.answers:
        right = f"{counted.right:,} of {counted.answers:,} right"
        onward[:0] = [
            text(f"Counting, kept apart: {right}."),
            readiness_line(found.counting_readiness),
        ]
    elif outlook.readiness.ready:
        onward.append(text("Or go further: coach learn --counting"))
    trip = [text(trip_line(outlook.trip))] if outlook.trip else []
    if not tally.answers and not stats.coverage():
        none = "No hands practised yet." if found.records else "No hands answered yet."
        return [text(title, "bold"), text(none), *records_in_brief(found.records), *trip, *onward]
    scores, leaks = [], [leak for leak in stats.leaks() if 100 * leak.per_round * bet >= 1]
    if tally.accuracy is not None:
        best = f"; quickest drill {outlook.best_pace:.1f} s" if outlook.best_pace else ""
        scores.append(text(f"{score(tally)}, {tally.pace:.1f} s a hand{best}"))
    # In a narrow window, what stands in the way takes the place of what matters less.
    crowded = width < ROOMY and len(obstacles(outlook.readiness, bet)) > 1
    top_leaks = leaks_block(stats, leaks[:_LEAKS_SHOWN], bet, width, commands=width >= 66)
    return stacked(
        readiness_block(outlook.readiness, title, bet, width),
        scores + ([] if crowded and not stats.player_edge() else edge_lines(stats)),
        [] if crowded else top_leaks + slow_in_brief(stats) + records_in_brief(found.records),
        [due_line(stats), *trip, *onward, text("More: coach stats --full", QUIET)],
    )


def verdict(found: Readiness, title: str) -> Text:
    said = text("Ready", f"bold {GOOD}") if found.ready else text("Not ready yet", "bold")
    return Text.assemble(said, " for ", text(title))


def obstacles(found: Readiness, bet: int) -> list[str]:
    """A sentence for each thing that stands between the player and ready."""
    said = []
    if found.chart_loss >= COSTLY:
        cost = priced(100 * found.chart_loss, bet)
        said.append(
            f"Your chart has mistakes that cost {cost} per 100 rounds at {cash(bet)}: "
            "see coach chart --check"
        )
    if found.missed:
        said.append(f"Missed, and not yet right twice running: {_some(found.missed)}.")
    if not found.is_practised:
        said.append(f"You have practised {found.days} of {DAYS_NEEDED} days.")
    if found.unproven >= COSTLY:
        count = len(found.to_prove)
        hands = f"{count} hands still need" if count != 1 else "1 hand still needs"
        said.append(f"About {hands} a right answer on a second day.")
    elif found.untested:
        said.append(f"Not yet asked, where a bad habit would be costly: {_some(found.untested)}.")
    if found.unprobed and found.unproven < COSTLY:
        (decision, circumstance), *others = found.unprobed
        more = f", and {len(others)} more" if others else ""
        said.append(
            "Still to get right on a long hand or after a split: "
            f"{decision.item.cell} {circumstance.in_words}{more}."
        )
    if found.exam is None:
        said.append(
            f"You have no exam of {FEWEST_HANDS} hands at this table in the last {EXAM_LASTS} days."
        )
    elif not found.is_examined:
        tally = found.exam.tally
        said.append(f"Your last exam, {tally.right} of {tally.answers}, was not a pass.")
    if found.exam and not found.is_quick:
        said.append(
            f"Your last exam {too_slow(found.exam.tally, found.pace)}. To change the pace: "
            "coach settings --pace"
        )
    return said


def bullets(sentences: Sequence[str], width: int) -> Block:
    marked = partial(wrap, initial_indent=drawn(" · "), subsequent_indent="   ")
    return [text(line) for sentence in sentences for line in marked(sentence, max(width, 4))]


def readiness_block(found: Readiness, title: str, bet: int, width: int) -> Block:
    said = obstacles(found, bet)
    if found.ready and found.exam:
        tally = found.exam.tally
        said = [
            f"You passed the exam, {tally.right} of {tally.answers}, and no costly miss is open."
        ]
    return [verdict(found, title), *bullets(said, width)]


def _some(decisions: Sequence[Decision]) -> str:
    first, *rest = dict.fromkeys(decision.item.cell for decision in decisions)
    if len(rest) == 1:
        return f"{first} and {rest[0]}"
    return f"{first} and {len(rest)} more" if rest else str(first)


def leaks_block(
    stats: Stats, leaks: Sequence[Leak], bet: int, width: int, *, commands: bool = True
) -> Block:
    if not leaks:
        return [text(_with_no_leak(stats))]
    lines = [Text.assemble(("Top leaks", "bold"), (f" per 100 hands at {cash(bet)}", QUIET))]
    room = max(24, *(len(str(leak.item)) for leak in leaks))
    for item, per_round in leaks:
        leak = text(f"{item!s:<{room}}{priced(100 * per_round, bet):>11}")
        command = text(f"  {drill_command(item.cell)}", ACCENT)
        lines += [leak] if not commands else [leak + command] if width >= 66 else [leak, command]
    if any(leak.item.fallback for leak in leaks):
        lines.append(text("Fallback: when you may not double or surrender.", QUIET))
    return lines


def _with_no_leak(stats: Stats) -> str:
    """The leaks are only the recent misses, so the edge may still be well above the best."""
    yours = stats.player_edge()
    if not yours or yours.likely - stats.edges.chart < COSTLY:
        return "No leaks to speak of in the hands answered so far."
    return (
        f"No one hand stands out, but your house edge is still about "
        f"{yours.likely - stats.edges.chart:.2%} above your chart's. To bring it down, keep up "
        "the daily practice: coach"
    )


def edge_lines(stats: Stats) -> Block:
    edges = stats.edges
    if yours := stats.player_edge():
        only = f", counting mistakes on {stats.scope.kind} only" if stats.scope.kind else ""
        edge = (
            f"House edge: about {yours.likely:.2%} as you play{only} "
            f"({yours.low:.2%} to {yours.high:.2%}), {edges.perfect:.2%} at best."
        )
        edge += _gap(yours.likely - edges.chart, stats.guessed_loss())
    else:
        edge = (
            f"Too few answers to estimate your house edge: you have met "
            f"{percent(stats.coverage())} of the decisions, and it takes {ENOUGH_COVERAGE:.0%}. "
            f"Perfect play gives {edges.perfect:.2%}."
        )
    if edges.chart > edges.perfect + 1e-9:
        edge += f" Your chart, as written, gives {edges.chart:.2%}: see coach chart --check"
    return [text(edge)]


def _gap(loss: float, guessed: float) -> str:
    """What the estimate rests on, since the leaks are only the recent misses."""
    parts = (guessed, "hands not yet asked"), (loss - guessed, "slips on those asked")
    said = [f"{part:.2%} for {what}" for part, what in parts if round(100 * part, 2) > 0]
    return f" It allows {' and '.join(said)}." if said else ""


def due_line(stats: Stats) -> Text:
    return text(f"Due: {stats.due()} today, {stats.due(1)} by tomorrow.")
