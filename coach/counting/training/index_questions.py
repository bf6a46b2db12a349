"""The last part of the counting exam: the most valuable indices, each asked on both sides.

A few shoes bring an index up once or twice at most, which cannot show whether it is known.
"""

from collections.abc import Sequence
from random import Random

from coach.counting.strategy import CountingStrategy, RankedIndex
from coach.counting.training.hand_exercise import HandAtCountExercise
from coach.counting.training.index_drill import groups_changed_by_index
from coach.game.actions import Situation
from coach.learning.hand_groups import HandGroup
from coach.practice.dealing import deal_to_decision, sample_hand
from coach.practice.sitting import Sitting
from coach.strategy.grading import Grade
from coach.strategy.index import INSURANCE_CELL, IndexPlay

_MOST_VALUABLE = 6  # how many indices are asked besides insurance
_FARTHEST = 2  # how many counts further from its number an index may be asked
_TRIES = 20  # hands tried at each of those counts
_Question = tuple[IndexPlay, int]  # an index, and the count next to its number on one side


def indices_to_test(counting: CountingStrategy, groups: Sequence[HandGroup]) -> list[RankedIndex]:
    """The indices that the counting exam asks: insurance and the six most valuable others.

    Only indices in use are taken. Where the player's own is wrong, the solver's is what must be
    known. An index that changes the play of none of the table's hands, given in `groups`, is left
    out.
    """
    counting = counting.with_correct_indices()
    in_use = [
        entry
        for entry in counting.ranked
        if entry.in_use and groups_changed_by_index(counting, entry.play, groups)
    ]
    insurance = [entry for entry in in_use if entry.play.cell == INSURANCE_CELL]
    return insurance + [entry for entry in in_use if entry not in insurance][:_MOST_VALUABLE]


class IndexQuestions:
    """Asks the index questions that end the counting exam, and notes which are not known."""

    def __init__(
        self, counting: CountingStrategy, groups: Sequence[HandGroup], rng: Random
    ) -> None:
        """Choose the indices to ask. `groups` is the table's hands, to deal the questions from."""
        self.tested = indices_to_test(counting, groups)
        self.unknown: list[RankedIndex] = []
        self._counting = counting.with_correct_indices()
        self._groups = groups
        self._rng = rng

    def run(self, sitting: Sitting) -> None:
        """Ask every index at its own count and just below, and put those missed in `unknown`.

        If only one answer in all is wrong, it gets a second chance: that index is asked again, on
        both sides and twice over, so that a guess seldom passes.
        """
        missed = self._ask_both_sides(sitting, [entry.play for entry in self.tested])
        if len(missed) == 1:
            missed = self._ask_both_sides(sitting, missed * 2)
        self.unknown = [entry for entry in self.tested if entry.play in missed]

    def _ask_both_sides(self, sitting: Sitting, indices: Sequence[IndexPlay]) -> list[IndexPlay]:
        """Ask each index at its number and just below, in random order, and return those missed.

        One that is missed on both sides is listed twice.
        """
        questions = [(index, count) for index in indices for count in (index.at, index.at - 1)]
        self._rng.shuffle(questions)
        missed = []
        for index, count in questions:
            if not self._ask_one(sitting, (index, count)):
                missed.append(index)
        return missed

    def _ask_one(self, sitting: Sitting, question: _Question) -> bool:
        """Deal and ask one hand for the question, and return whether it was played correctly.

        The question is an index play, and the count at or near which to ask it.
        """
        hand, count = self._find_clear_cut_hand(question)
        round_ = deal_to_decision(self._counting.table.rules, hand, self._rng)
        sitting.ask_until_answered(
            HandAtCountExercise.of(self._counting, round_, [count], staked=False)
        )
        return sitting.hands[-1].result is Grade.CORRECT

    def _find_clear_cut_hand(self, question: _Question) -> tuple[Situation, int]:
        """Find a hand and a count at which any play but the index's is a miss.

        The count is as near to the index as such a hand is found. If none is, an example hand is
        used at the nearest count.
        """
        index, nearest = question
        groups = groups_changed_by_index(self._counting, index, self._groups)
        outward = 1 if nearest == index.at else -1
        for count in range(nearest, nearest + outward * (_FARTHEST + 1), outward):
            grader = self._counting.grader_at(count)
            for group in self._rng.choices(groups, [g.frequency for g in groups], k=_TRIES):
                hand = sample_hand(grader.rules, group, self._rng)
                if grader.play(hand) is index.play(count) and grader.is_clear_cut(hand):
                    return hand, count
        return groups[0].example, nearest
