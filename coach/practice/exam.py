"""Setting the exam."""

from collections.abc import Hashable, Sequence
from random import Random

from coach.errors import CoachError
from coach.game.actions import Situation
from coach.learning.decisions import Decision, decisions_of
from coach.learning.mistakes import most_tempting
from coach.practice.dealing import find_hand
from coach.strategy.chart import RowKind
from coach.strategy.grading import Grader


def set_paper(
    grader: Grader, decisions: Sequence[Decision], count: int | None, rng: Random
) -> list[Situation]:
    """One hand for each decision worth asking, or a sample of `count` of them, shuffled."""
    real = sorted(filter(_is_examined, decisions), key=lambda t: (t.item.play, t.item.cell))
    paper = {d: hand for d in real if (hand := clear_cut_hand(grader, d, rng))}
    if not paper:
        raise CoachError(
            "No cell of this chart is right for its rules.", "Check the chart, and repair it."
        )
    asked = _sample([*paper], count, rng) if count and count < len(paper) else [*paper]
    rng.shuffle(asked)
    return [paper[decision] for decision in asked]


def _sample(decisions: list[Decision], count: int, rng: Random) -> list[Decision]:
    """Each temptation, one of each family of play that those leave out, and a share of the rest."""
    tempting = [decision for decision, _ in most_tempting(decisions)]
    families = {_family(decision): decision for decision in rng.sample(decisions, len(decisions))}
    for decision in tempting:
        families.pop(_family(decision), None)
    sure = [*tempting, *families.values()]
    if count <= len(sure):
        return rng.sample(sure, count)
    # Equal steps through the sorted paper give each play and section its share.
    rest, steps, start = [d for d in decisions if d not in sure], count - len(sure), rng.random()
    return sure + [rest[int((start + step) * len(rest) / steps)] for step in range(steps)]


def _family(decision: Decision) -> Hashable:
    return decision.item.cell.row.kind, decision.item.play, decision.item.fallback


def _is_examined(decision: Decision) -> bool:
    row = decision.item.cell.row
    return not (decision.obvious and row.kind is RowKind.HARD and not 8 <= row.number <= 17)


def clear_cut_hand(grader: Grader, decision: Decision, rng: Random) -> Situation | None:
    """Two fresh cards where the item has them, so that the cell's first choice is on offer."""
    for candidate in (*decisions_of(grader, decision.openings), decision):
        if hand := find_hand(grader.rules, candidate, rng, grader.is_clear_cut):
            return hand
    return None
