"""The one screen that says where a player stands, and what to do next."""

from collections.abc import Sequence
from datetime import date

from rich.text import Text

from coach.app.progress import Standing
from coach.app.student import Trip
from coach.game.money import dollars, priced
from coach.learning.readiness import (
    DAYS_NEEDED,
    EXAM_LASTS,
    LONGEST_SITTING,
    RETAINED_NEEDED,
    Readiness,
)
from coach.learning.stats import ENOUGH_COVERAGE, Leak, Stats, summed
from coach.ui.layout import ACCENT, GOOD, QUIET, Block, drawn, stacked, text
from coach.ui.phrases import NEXT_COMMANDS, drill_command, percent, plural, score

_LEAKS_SHOWN = 3


def outlook_report(found: Standing, width: int) -> Block:
    stats, outlook, title, bet = found.stats, found.outlook, found.table.title, found.bet
    tally, counted = stats.overall, summed(found.counted.values())
    onward = [Text.assemble("Next: ", (NEXT_COMMANDS[outlook.next], f"bold {ACCENT}"))]
    if counted.answers:
        right = f"{counted.right:,} of {counted.answers:,} right"
        onward.insert(0, text(f"Counting, kept apart: {right}."))
    elif outlook.readiness.ready:
        onward.append(text("Or go further: coach learn --counting"))
    trip = [text(trip_line(outlook.trip))] if outlook.trip else []
    if not tally.answers and not stats.coverage():
        return [text(title, "bold"), text("No hands answered yet."), *trip, *onward]
    scores, leaks = [], [leak for leak in stats.leaks() if 100 * leak.per_round * bet >= 1]
    if tally.accuracy is not None:
        best = f"; best {outlook.best_pace:.1f} s" if outlook.best_pace else ""
        scores.append(text(f"{score(tally)}, {tally.pace:.1f} s a hand{best}"))
    return stacked(
        _readiness(outlook.readiness, title),
        scores + edge_lines(stats),
        leaks_block(leaks[:_LEAKS_SHOWN], bet, width, commands=width >= 66),
        [due_line(stats), *trip, *onward, text("More: coach stats --full", QUIET)],
    )


def trip_line(trip: Trip) -> str:
    if not trip.days_left:
        return "Your trip is today. A short warm-up is enough."
    day = date.fromordinal(trip.day)
    when = f"{day:%b %d}, in {plural(trip.days_left, 'day')}" if trip.days_left < 300 else day
    parts = ", in several sittings" if trip.minutes > LONGEST_SITTING else ""
    return f"Trip on {when}: practise about {trip.minutes} minutes a day{parts}."


def _readiness(found: Readiness, title: str) -> Block:
    exam = f"none passed in {EXAM_LASTS} days"
    if found.exam:
        mark = f"{found.exam.tally.right} of {found.exam.tally.answers}"
        exam = f"{'passed' if found.is_examined else 'failed'}, {mark}"
    days = str(found.days) if found.is_practised else f"{found.days} of {DAYS_NEEDED}"
    goal = "" if found.is_retained else f", needs {RETAINED_NEEDED:.0%}"
    checks = (
        (found.is_practised, f"Days practised: {days}"),
        (found.is_retained, f"Known days later: {int(100 * found.retained)}%{goal}"),
        (found.is_examined, f"Exam: {exam}"),
    )
    verdict = text("Ready", f"bold {GOOD}") if found.ready else text("Not ready yet", "bold")
    return [
        Text.assemble(verdict, " for ", text(title)),
        *(
            Text.assemble((drawn(" ✓ " if met else " · "), GOOD if met else ""), line)
            for met, line in checks
        ),
    ]


def leaks_block(leaks: Sequence[Leak], bet: int, width: int, *, commands: bool = True) -> Block:
    if not leaks:
        return [text("No leaks to speak of in the hands answered so far.")]
    lines = [Text.assemble(("Top leaks", "bold"), (f" per 100 hands at {dollars(bet)}", QUIET))]
    for item, per_round in leaks:
        leak = text(f"{item!s:<24}{priced(100 * per_round, bet):>11}")
        command = text(f"  {drill_command(item.cell)}", ACCENT)
        lines += [leak] if not commands else [leak + command] if width >= 66 else [leak, command]
    return lines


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
