"""The end of a test-out: the most valuable indices, each asked on both sides of its number.

A few shoes bring an index up once or twice at most, which cannot show whether it is known.
"""

from collections.abc import Sequence
from random import Random

from coach.counting.strategy import CountingStrategy, RankedIndex
from coach.counting.training.hand_exercise import HandAtCountExercise
from coach.counting.training.index_drill import groups_that_turn
from coach.game.actions import Situation
from coach.learning.hand_groups import HandGroup
from coach.practice.dealing import deal, sample_hand
from coach.practice.sitting import Sitting
from coach.strategy.grading import Grade
from coach.strategy.index import INSURANCE_CELL, IndexPlay

_MOST_VALUABLE = 6  # that are asked besides insurance
_FARTHEST = 2  # counts from its number at which an index may be asked
_TRIES = 20  # hands at each of those counts
_Question = tuple[IndexPlay, int]  # an index, and the count next to its number on one side


def indices_to_test(counting: CountingStrategy, groups: Sequence[HandGroup]) -> list[RankedIndex]:
    """Of those in use. Where the player's own is wrong, the solver's is what must be known."""
    counting = counting.mended()
    in_use = [e for e in counting.ranked if e.in_use and groups_that_turn(counting, e.play, groups)]
    insurance = [entry for entry in in_use if entry.play.cell == INSURANCE_CELL]
    return insurance + [entry for entry in in_use if entry not in insurance][:_MOST_VALUABLE]


class IndexQuestions:
    def __init__(
        self, counting: CountingStrategy, groups: Sequence[HandGroup], rng: Random
    ) -> None:
        self.tested = indices_to_test(counting, groups)
        self.unknown: list[RankedIndex] = []
        self._counting = counting.mended()
        self._groups = groups
        self._rng = rng

    def run(self, sitting: Sitting) -> None:
        """One slip is asked again, on both sides and twice over, so that a guess seldom passes."""
        missed = self._missed(sitting, [entry.play for entry in self.tested])
        if len(missed) == 1:
            missed = self._missed(sitting, missed * 2)
        self.unknown = [entry for entry in self.tested if entry.play in missed]

    def _missed(self, sitting: Sitting, indices: Sequence[IndexPlay]) -> list[IndexPlay]:
        """Ask each on both sides. One that is wrong on both is listed twice."""
        questions = [(index, count) for index in indices for count in (index.at, index.at - 1)]
        self._rng.shuffle(questions)
        return [question[0] for question in questions if not self._is_right(sitting, question)]

    def _is_right(self, sitting: Sitting, question: _Question) -> bool:
        hand, count = self._telling_hand(question)
        round_ = deal(self._counting.table.rules, hand, self._rng)
        sitting.insist(HandAtCountExercise.of(self._counting, round_, [count], staked=False))
        return sitting.hands[-1].result is Grade.CORRECT

    def _telling_hand(self, question: _Question) -> tuple[Situation, int]:
        """Cards on which any other play is a miss, as near to the index as there are any."""
        index, nearest = question
        groups = groups_that_turn(self._counting, index, self._groups)
        outward = 1 if nearest == index.at else -1
        for count in range(nearest, nearest + outward * (_FARTHEST + 1), outward):
            grader = self._counting.grader_at(count)
            for group in self._rng.choices(groups, [g.frequency for g in groups], k=_TRIES):
                hand = sample_hand(grader.rules, group, self._rng)
                if grader.play(hand) is index.play(count) and grader.is_clear_cut(hand):
                    return hand, count
        return groups[0].example, nearest
