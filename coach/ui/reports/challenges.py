"""The results of a sprint, a streak, or filling in the chart from memory (a recall)."""

from rich.text import Text

from coach.app.stage import ChallengeOver, RecallOver
from coach.learning.answer import Mode
from coach.strategy.prose import plural, sentence_case
from coach.ui.layout import (
    BAD,
    GOOD,
    QUIET,
    Block,
    flow_blocks,
    glyphs_or_ascii,
    stack_blocks,
    text,
    width_of,
)
from coach.ui.phrases import format_minutes, hand_name, play_correction
from coach.ui.recall_grid import group_by_section, recall_grid, row_correction

_EARLIER_SCORES_SHOWN = 8


def challenge_score(summary: ChallengeOver) -> Block:
    """Show a sprint's or streak's score, how it compares with the record, and earlier scores."""
    score = summary.score
    best = summary.best
    is_record = not summary.no_record and score > (best or 0)
    if summary.no_record:
        comparison = summary.no_record
    elif is_record and best:
        comparison = f"A new record! Your best was {best}."
    elif is_record:
        comparison = "That is your first record."
    elif score == best:
        comparison = "That equals your record."
    elif best:
        comparison = f"That is {best - score} short of your record, {best}."
    else:
        comparison = ""
    style = f"bold {GOOD}" if is_record else ""
    lines = [Text.assemble((f"Score: {score}. ", style or "bold"), text(comparison, style))]
    if earlier := summary.earlier[-_EARLIER_SCORES_SHOWN:]:
        scores = ", ".join(str(run.score) for run in earlier)
        lines.append(text(f"Your earlier scores: {scores}", QUIET))
    return lines


def misses_explained(summary: ChallengeOver) -> Block:
    """List the wrong answers of a sprint or streak, each with the right play and one reason.

    A mistake that was made more than once is listed once.
    """
    distinct_misses = {(miss.item, miss.chosen): miss for miss in summary.hands if not miss.right}
    lines = []
    for miss in distinct_misses.values():
        hand = sentence_case(hand_name(miss.situation))
        lines.append(
            text(f"{glyphs_or_ascii('✗')} {hand}: {play_correction(miss)}.", f"bold {BAD}")
        )
        lines += map(text, summary.reasons[miss.id][:1])
    if lines and summary.mode is Mode.SPRINT:
        lines.append(
            text("A sprint is hurried, so its answers do not count in your progress.", QUIET)
        )
    return lines


def recall_report(summary: RecallOver, width: int) -> Block:
    """Report on filling in the chart from memory: the score, the chart, and the corrections."""
    if not summary.done:
        return [text("No row was filled in.")]
    corrections = [text(row_correction(answer)) for answer in summary.done if not answer.right]
    return stack_blocks(
        _recall_score(summary), _chart_with_misses_marked(summary, width), corrections
    )


def _recall_score(summary: RecallOver) -> Block:
    """Say how many chart cells were recalled right, and how the time compares with the best."""
    missed_cells = summary.hands
    right = summary.cells - len(missed_cells)
    time_taken = format_minutes(round(summary.seconds))
    lines = [text(f"{right} of {plural(summary.cells, 'cell')} right, in {time_taken}.", "bold")]
    is_finished = len(summary.done) == len(summary.rows)
    if not is_finished:
        lines.append(text(f"You stopped after {len(summary.done)} of {len(summary.rows)} rows."))
    best_time = None if summary.best is None else format_minutes(round(summary.best))
    is_perfect = is_finished and not missed_cells
    is_fastest = summary.best is None or summary.seconds < summary.best
    if is_perfect and is_fastest:
        record = "your best time yet" if best_time else "that is now your time to beat"
        lines.append(text(f"Every cell is right, and {record}.", f"bold {GOOD}"))
    elif best_time:
        lines.append(text(f"Your best time with every cell right is {best_time}."))
    return lines


def _chart_with_misses_marked(summary: RecallOver, width: int) -> Block:
    """Draw the chart rows that the player filled in from memory, with the wrong cells marked.

    The chart's sections stand side by side, in narrower cells if they would not otherwise fit.
    """
    sections = group_by_section([answer.asked for answer in summary.done])
    grids = [recall_grid(section, summary.done) for section in sections]
    total_width = sum(width_of(grid) + 1 for grid in grids) - 1
    if total_width > width and len(grids) > 1:
        grids = [recall_grid(section, summary.done, cell_width=2) for section in sections]
    lines = flow_blocks(grids, width, gap=1)
    if summary.hands:
        lines.append(
            text(
                f"{glyphs_or_ascii('✗')} marks a mistake. The letter beside it is the right play.",
                QUIET,
            )
        )
    return lines
