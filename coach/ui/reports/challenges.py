"""How a sprint, a streak or a recall went."""

from rich.text import Text

from coach.app.stage import ChallengeOver, RecallOver
from coach.learning.answer import Mode
from coach.strategy.prose import plural, sentence_case
from coach.ui.layout import BAD, GOOD, QUIET, Block, drawn, flow, stacked, text, width_of
from coach.ui.phrases import correction, hand_name, minutes
from coach.ui.recall_grid import in_sections, recall_grid, row_correction

_EARLIER_SHOWN = 8


def challenge_score(over: ChallengeOver) -> Block:
    """The score, and how it stands against the record."""
    score, best = over.score, over.best
    is_record = not over.no_record and score > (best or 0)
    if over.no_record:
        standing = over.no_record
    elif is_record:
        standing = f"A new record! Your best was {best}." if best else "That is your first record."
    elif score == best:
        standing = "That equals your record."
    else:
        standing = f"That is {best - score} short of your record, {best}." if best else ""
    style = f"bold {GOOD}" if is_record else ""
    lines = [Text.assemble((f"Score: {score}. ", style or "bold"), text(standing, style))]
    if earlier := over.earlier[-_EARLIER_SHOWN:]:
        scores = ", ".join(str(run.score) for run in earlier)
        lines.append(text(f"Your earlier scores: {scores}", QUIET))
    return lines


def misses_explained(over: ChallengeOver) -> Block:
    """Each with its first reason. The same slip made twice is told once."""
    slips = {(miss.item, miss.chosen): miss for miss in over.hands if not miss.right}
    lines = []
    for miss in slips.values():
        hand = sentence_case(hand_name(miss.situation))
        lines.append(text(f"{drawn('✗')} {hand}: {correction(miss)}.", f"bold {BAD}"))
        lines += map(text, over.reasons[miss.id][:1])
    if lines and over.mode is Mode.SPRINT:
        lines.append(text("A sprint is hurried, so it leaves your accuracy as it was.", QUIET))
    return lines


def recall_report(over: RecallOver, width: int) -> Block:
    if not over.done:
        return [text("No row was filled in.")]
    corrections = [text(row_correction(answer)) for answer in over.done if not answer.right]
    return stacked(_recall_score(over), _marked_chart(over, width), corrections)


def _recall_score(over: RecallOver) -> Block:
    right = over.cells - len(over.hands)
    taken = minutes(round(over.seconds))
    lines = [text(f"{right} of {plural(over.cells, 'cell')} right, in {taken}.", "bold")]
    is_finished = len(over.done) == len(over.rows)
    if not is_finished:
        lines.append(text(f"You stopped after {len(over.done)} of {len(over.rows)} rows."))
    best = None if over.best is None else minutes(round(over.best))
    if is_finished and not over.hands and (over.best is None or over.seconds < over.best):
        news = "your best time yet" if best else "that is now your time to beat"
        lines.append(text(f"Every cell is right, and {news}.", f"bold {GOOD}"))
    elif best:
        lines.append(text(f"Your best time with every cell right is {best}."))
    return lines


def _marked_chart(over: RecallOver, width: int) -> Block:
    """The sections stand side by side, in narrower cells if that is what it takes."""
    sections = in_sections([answer.asked for answer in over.done])
    grids = [recall_grid(section, over.done) for section in sections]
    if sum(width_of(grid) + 1 for grid in grids) - 1 > width and len(grids) > 1:
        grids = [recall_grid(section, over.done, cell_width=2) for section in sections]
    key = [text(f"{drawn('✗')} marks a miss, beside the right play.", QUIET)] if over.hands else []
    return flow(grids, width, gap=1) + key
