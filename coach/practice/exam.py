"""Choose the hands of an exam."""

from collections.abc import Hashable, Sequence
from random import Random

from coach.errors import CoachError
from coach.game.actions import Situation
from coach.learning.decisions import Decision, decisions_of
from coach.learning.mistakes import most_tempting
from coach.practice.dealing import find_hand
from coach.strategy.chart import RowKind
from coach.strategy.grading import Grader


def choose_exam_hands(
    grader: Grader, decisions: Sequence[Decision], count: int | None, rng: Random
) -> list[Situation]:
    """Choose an exam's hands: one for each decision worth asking, or `count` of those, shuffled.

    A decision is left out if no hand is found on which the chart's play is strictly the best.
    """
    examined = sorted(
        filter(_is_worth_examining, decisions),
        key=lambda decision: (decision.item.play, decision.item.cell),
    )
    hands: dict[Decision, Situation] = {}
    for decision in examined:
        if hand := clear_cut_hand(grader, decision, rng):
            hands[decision] = hand
    if not hands:
        raise CoachError(
            "No play on this chart is right for its rules.", "Check the chart, and repair it."
        )
    asked = list(hands)
    if count and count < len(asked):
        asked = _representative_sample(asked, count, rng)
    rng.shuffle(asked)
    return [hands[decision] for decision in asked]


def _representative_sample(decisions: list[Decision], count: int, rng: Random) -> list[Decision]:
    """Choose `count` decisions that cover the chart.

    First come the well-known tempting mistakes, and one decision for each kind of play that those
    leave out. Any places left are spread evenly over the rest.
    """
    tempting = [decision for decision, _ in most_tempting(decisions)]
    shuffled = rng.sample(decisions, len(decisions))
    one_of_each_kind = {_kind_of_play(decision): decision for decision in shuffled}
    for decision in tempting:
        one_of_each_kind.pop(_kind_of_play(decision), None)
    essential = [*tempting, *one_of_each_kind.values()]
    if count <= len(essential):
        return rng.sample(essential, count)
    # The decisions are sorted, so equal steps through them give each play and section its share.
    rest = [decision for decision in decisions if decision not in essential]
    steps = count - len(essential)
    start = rng.random()
    return essential + [rest[int((start + step) * len(rest) / steps)] for step in range(steps)]


def _kind_of_play(decision: Decision) -> Hashable:
    """Return a key that decisions of one kind share, such as all the soft doubles."""
    return decision.item.cell.row.kind, decision.item.play, decision.item.fallback


def _is_worth_examining(decision: Decision) -> bool:
    """Whether an exam asks this decision: True unless it is an obvious play on an extreme total.

    So a plain hit on hard 7 or less is left out, and so is a plain stand on hard 18 or more.
    """
    row = decision.item.cell.row
    is_extreme_total = row.kind is RowKind.HARD and not 8 <= row.number <= 17
    return not (is_extreme_total and decision.obvious)


def clear_cut_hand(grader: Grader, decision: Decision, rng: Random) -> Situation | None:
    """Find a hand of this decision on which the chart's play is strictly the best, or None.

    Opening hands of two cards are tried first, so that the cell's first choice is allowed.
    """
    for candidate in (*decisions_of(grader, decision.openings), decision):
        if hand := find_hand(grader.rules, candidate, rng, grader.is_clear_cut):
            return hand
    return None
