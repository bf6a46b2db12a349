"""Setting the exam."""

from collections.abc import Sequence
from random import Random

from coach.errors import CoachError
from coach.game.actions import Situation
from coach.learning.decisions import Decision, decisions_of
from coach.practice.dealing import find_hand
from coach.strategy.chart import Kind
from coach.strategy.grading import Grader


def set_paper(
    grader: Grader, decisions: Sequence[Decision], count: int | None, rng: Random
) -> list[Situation]:
    """One hand for each decision worth asking, or an even sample of `count` of them, shuffled."""
    real = sorted(filter(_is_examined, decisions), key=lambda t: (t.item.play, t.item.cell))
    paper = [hand for decision in real if (hand := _clear_cut_hand(grader, decision, rng))]
    if not paper:
        raise CoachError(
            "No cell of this chart is right for its rules.", "Check the chart, and repair it."
        )
    if count and count < len(paper):
        # Equal steps through the sorted paper give each play and section its share.
        start = rng.random()
        paper = [paper[int((start + step) * len(paper) / count)] for step in range(count)]
    rng.shuffle(paper)
    return paper


def _is_examined(decision: Decision) -> bool:
    row = decision.item.cell.row
    return not (decision.obvious and row.kind is Kind.HARD and not 8 <= row.number <= 17)


def _clear_cut_hand(grader: Grader, decision: Decision, rng: Random) -> Situation | None:
    """Two fresh cards where the item has them, so that the cell's first choice is on offer."""
    for candidate in (*decisions_of(grader, decision.openings), decision):
        if hand := find_hand(grader.rules, candidate, rng, grader.is_clear_cut):
            return hand
    return None
