"""The short form of `coach stats`: whether the player is ready for a casino, and what to do next.

A leak is a hand that the player has lately played wrong, with what that is expected to cost.
"""

from collections.abc import Sequence
from functools import partial
from textwrap import wrap

from rich.text import Text

from coach.app.progress.stats_report import StatsReport
from coach.game.money import cash, format_cost
from coach.learning.decisions import Decision
from coach.learning.mistakes import COSTLY_LOSS
from coach.learning.readiness import (
    DAYS_NEEDED,
    EXAM_VALID_DAYS,
    FEWEST_EXAM_HANDS,
    Readiness,
)
from coach.learning.stats import ENOUGH_COVERAGE, Leak, Stats, sum_tallies
from coach.ui.counting.exam import counting_readiness_line
from coach.ui.layout import ACCENT, GOOD, QUIET, Block, glyphs_or_ascii, stack_blocks, text
from coach.ui.phrases import (
    NEXT_COMMANDS,
    drill_command,
    format_score,
    percent,
    too_slow_phrase,
    trip_line,
)
from coach.ui.reports.speed import newest_record_line, slow_hands_line

FULL_DETAIL_WIDTH = 60  # in a narrower window, a report keeps to its main points to fit one screen
_COMMAND_BESIDE_LEAK_WIDTH = 66  # the columns that a leak and its drill command need on one line
_LEAKS_SHOWN = 3


def outlook_report(report: StatsReport, width: int) -> Block:
    """Sum up in one screen the player's readiness, accuracy, costliest mistakes and next step."""
    stats = report.stats
    outlook = report.outlook
    title = report.table.title
    bet = report.bet
    tally = stats.overall
    next_steps = _next_step_lines(report)
    trip = [text(trip_line(outlook.trip))] if outlook.trip else []
    records = newest_record_line(report.records)
    if not tally.answers and not stats.coverage():
        nothing_yet = (
            "No hands practised yet."
            if report.records or report.counting_tallies
            else "No hands answered yet."
        )
        return [text(title, "bold"), text(nothing_yet), *records, *trip, *next_steps]
    scores = []
    if tally.accuracy is not None:
        best = f" ({outlook.best_pace:.1f} s in your quickest drill)" if outlook.best_pace else ""
        scores.append(text(f"{format_score(tally)}, {tally.pace:.1f} s a hand{best}"))
    # In a narrow window, the reasons for not being ready push out the less important parts.
    is_crowded = width < FULL_DETAIL_WIDTH and len(reasons_not_ready(outlook.readiness, bet)) > 1
    if not is_crowded or stats.player_edge():
        scores += house_edge_lines(stats)
    details = []
    if not is_crowded:
        # Leave out the leaks that cost less than a cent per 100 rounds.
        leaks = [leak for leak in stats.leaks() if 100 * leak.per_round * bet >= 1]
        commands_fit = width >= _COMMAND_BESIDE_LEAK_WIDTH
        top_leaks = leaks_block(stats, leaks[:_LEAKS_SHOWN], bet, width, commands=commands_fit)
        details = top_leaks + slow_hands_line(stats) + records
    return stack_blocks(
        readiness_block(outlook.readiness, title, bet, width),
        scores,
        details,
        [
            reviews_due_line(stats),
            *trip,
            *next_steps,
            text("For more, run: coach stats --full", QUIET),
        ],
    )


def _next_step_lines(report: StatsReport) -> Block:
    """Name the command to run next, after the counting results of a player who has any."""
    next_line = Text.assemble("Next, run: ", (NEXT_COMMANDS[report.outlook.next], f"bold {ACCENT}"))
    counting = sum_tallies(report.counting_tallies.values())
    if counting.answers:
        return [
            text(
                f"Counting cards, scored separately: {counting.right:,} of {counting.answers:,} "
                "right."
            ),
            counting_readiness_line(report.counting_readiness),
            next_line,
        ]
    if report.outlook.readiness.ready:
        return [next_line, text("To learn to count cards, run: coach learn --counting")]
    return [next_line]


def readiness_verdict(readiness: Readiness, table_title: str) -> Text:
    """Return `Ready for <table>` or `Not ready yet for <table>`."""
    status = text("Ready", f"bold {GOOD}") if readiness.ready else text("Not ready yet", "bold")
    return Text.assemble(status, " for ", text(table_title))


def reasons_not_ready(readiness: Readiness, bet: int) -> list[str]:
    """Return a sentence for each reason that the player is not yet ready to play in a casino.

    `bet`, in cents, is used to show the cost of any mistakes in their chart as money.
    """
    reasons = []
    if readiness.chart_loss >= COSTLY_LOSS:
        cost = format_cost(100 * readiness.chart_loss, bet)
        reasons.append(
            f"Your chart has mistakes that cost {cost} per 100 rounds at {cash(bet)}. To see "
            "them, run: coach chart --check"
        )
    if readiness.missed:
        cells = _name_cells_briefly(readiness.missed)
        is_one_cell = len({decision.item.cell for decision in readiness.missed}) == 1
        which = "it" if is_one_cell else "each"
        reasons.append(f"You missed {cells}. Get {which} right twice in a row.")
    if not readiness.is_practised:
        reasons.append(f"You have practised on {readiness.days} of the {DAYS_NEEDED} days needed.")
    if readiness.unproven >= COSTLY_LOSS:
        count = len(readiness.to_prove)
        hands = f"{count} hands still need" if count != 1 else "1 hand still needs"
        reasons.append(f"About {hands} a right answer on a second day.")
    elif readiness.untested:
        cells = _name_cells_briefly(readiness.untested)
        reasons.append(f"coach has yet to ask you {cells}, where a bad habit would be costly.")
    if readiness.unprobed and readiness.unproven < COSTLY_LOSS:
        # Decisions that have yet to be shown on a hand of several cards, or after a split.
        (decision, circumstance), *others = readiness.unprobed
        more = f", and {len(others)} more like it" if others else ""
        reasons.append(
            f"You have yet to get {decision.item.cell} right {circumstance.in_words}{more}."
        )
    if readiness.exam is None:
        reasons.append(
            f"You have not finished an exam of {FEWEST_EXAM_HANDS} hands here in the last "
            f"{EXAM_VALID_DAYS} days."
        )
    elif not readiness.has_passed_exam:
        tally = readiness.exam.tally
        reasons.append(f"You did not pass your last exam: {tally.right} of {tally.answers} right.")
    if readiness.exam and not readiness.is_quick:
        reasons.append(
            f"Your last exam {too_slow_phrase(readiness.exam.tally, readiness.pace)}. To allow "
            "longer, run: coach settings --pace SECONDS"
        )
    return reasons


def bullets(sentences: Sequence[str], width: int) -> Block:
    """Draw the sentences as a bulleted list, wrapped to the width."""
    wrap_bullet = partial(wrap, initial_indent=glyphs_or_ascii(" · "), subsequent_indent="   ")
    return [text(line) for sentence in sentences for line in wrap_bullet(sentence, max(width, 4))]


def readiness_block(readiness: Readiness, table_title: str, bet: int, width: int) -> Block:
    """Say whether the player is ready for this table in a casino, and list the reasons.

    `bet`, in cents, is used to show the cost of any mistakes in their chart as money.
    """
    reasons = reasons_not_ready(readiness, bet)
    if readiness.ready and readiness.exam:
        tally = readiness.exam.tally
        reasons = [
            f"You passed the exam, {tally.right} of {tally.answers}, and have no costly mistake "
            "left to put right."
        ]
    return [readiness_verdict(readiness, table_title), *bullets(reasons, width)]


def _name_cells_briefly(decisions: Sequence[Decision]) -> str:
    """Name the decisions' chart cells briefly: one or two in full, or the first `and 3 more`."""
    first, *rest = dict.fromkeys(decision.item.cell for decision in decisions)
    if len(rest) == 1:
        return f"{first} and {rest[0]}"
    return f"{first} and {len(rest)} more" if rest else str(first)


def leaks_block(
    stats: Stats, leaks: Sequence[Leak], bet: int, width: int, *, commands: bool = True
) -> Block:
    """List hands that the player has lately played wrong, with their cost per 100 hands.

    With `commands`, each is followed by the command that drills it. Costs are at `bet` cents a
    hand. With no `leaks`, a message based on `stats` is shown instead.
    """
    if not leaks:
        return [text(_no_leaks_message(stats))]
    lines = [
        Text.assemble(
            ("Your costliest mistakes", "bold"), (f" per 100 hands at {cash(bet)}", QUIET)
        )
    ]
    name_width = max(24, *(len(str(leak.item)) for leak in leaks))
    for item, per_round in leaks:
        line = text(f"{item!s:<{name_width}}{format_cost(100 * per_round, bet):>11}")
        command = text(f"  {drill_command(item.cell)}", ACCENT)
        if not commands:
            lines.append(line)
        elif width >= _COMMAND_BESIDE_LEAK_WIDTH:
            lines.append(line + command)
        else:
            lines += [line, command]
    if any(leak.item.fallback for leak in leaks):
        lines.append(
            text("The second choice is the play when you may not double or surrender.", QUIET)
        )
    return lines


def _no_leaks_message(stats: Stats) -> str:
    """Return what to say when there are no recently missed hands to list.

    Only recent misses count as leaks, so the player's house edge may still be well above their
    chart's. If it is, the message says so.
    """
    player_edge = stats.player_edge()
    if not player_edge or player_edge.likely - stats.edges.chart < COSTLY_LOSS:
        return "You have no costly mistakes in the hands answered so far."
    return (
        f"No one hand stands out, but your house edge is still about "
        f"{player_edge.likely - stats.edges.chart:.2%} above your chart's. To bring it down, "
        "keep practising each day."
    )


def house_edge_lines(stats: Stats) -> Block:
    """Compare the house edge as the player plays with that of perfect play.

    With too few answers for an estimate, say so. A chart that is worse than perfect play gets its
    own figure too.
    """
    edges = stats.edges
    if player_edge := stats.player_edge():
        scope_note = f", counting mistakes on {stats.scope.kind} only" if stats.scope.kind else ""
        message = (
            f"As you play now{scope_note}, the house edge is about {player_edge.likely:.2%} "
            f"(between {player_edge.low:.2%} and {player_edge.high:.2%}). With perfect play it is "
            f"{edges.perfect:.2%}."
        )
        message += _explain_extra_edge(player_edge.likely - edges.chart, stats.loss_on_unasked())
    else:
        message = (
            f"With perfect play the house edge is {edges.perfect:.2%}. To estimate yours, coach "
            f"must ask {ENOUGH_COVERAGE:.0%} of the harder decisions that you will meet. So far "
            "it has asked "
            f"{percent(stats.coverage())}."
        )
    if edges.chart > edges.perfect + 1e-9:
        message += (
            f" Your chart, as written, gives {edges.chart:.2%}. To see why, run: coach chart "
            "--check"
        )
    return [text(message)]


def _explain_extra_edge(extra_edge: float, from_unasked: float) -> str:
    """Say how the house edge that the player adds to their chart's divides between two causes.

    Of `extra_edge`, `from_unasked` is the estimate for hands that they have not been asked yet, and
    the rest is from mistakes on those asked. The list of costliest mistakes holds only recent ones,
    so it does not account for the whole estimate.
    """
    parts = [
        (from_unasked, "hands not yet asked"),
        (extra_edge - from_unasked, "mistakes on those asked"),
    ]
    phrases = [f"{edge:.2%} for {cause}" for edge, cause in parts if round(100 * edge, 2) > 0]
    return f" The estimate adds {' and '.join(phrases)}." if phrases else ""


def reviews_due_line(stats: Stats) -> Text:
    """Say how many hands are due for review today, and by tomorrow."""
    return text(f"Hands to review: {stats.count_due()} today, {stats.count_due(1)} by tomorrow.")
