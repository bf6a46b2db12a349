"""Schedulers for a chosen drill, which make sure that it deals every kind of hand it names.

Left alone, `Scheduler` asks what costs most. A drill of doubles would then have no soft double.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from math import sqrt
from random import Random
from typing import NamedTuple

from coach.game.actions import Action
from coach.learning.answer import HandAnswer
from coach.learning.decisions import Decision
from coach.learning.learner import LearnerModel
from coach.learning.scheduler import WINDOW, Scheduler

_SHARED_OUT = 0.8  # of the hands are shared among the families; the rest go to the costliest
_LONGEST_LEAD = 4  # hands by which one half of a drill may get ahead of the other


class _Family(NamedTuple):
    """Hands that a player would call one kind, such as the soft doubles."""

    soft: bool
    play: Action
    fallback: bool


def _family_of(decision: Decision) -> _Family:
    """The kind of hand that a decision is: soft or hard, its play, and whether a fallback.

    A fallback is the play for when the chart's first choice is not allowed.
    """
    hand = decision.groups[0].example
    return _Family(hand.state.soft, decision.item.play, decision.item.fallback)


class EveryKindScheduler:
    """Lets the scheduler choose, unless some kind of hand has had less than its share."""

    def __init__(
        self,
        learner: LearnerModel,
        decisions: Sequence[Decision],
        rng: Random,
        look_alikes: Sequence[Decision] = (),
    ) -> None:
        """Give each kind of hand among `decisions`, such as the soft doubles, a share of the drill.

        `look_alikes` are similar hands from outside the drill, which are mixed in.
        """
        self._scheduler = Scheduler(learner, decisions, rng, look_alikes)
        self._rng = rng
        self._family_by_item = {decision.item: _family_of(decision) for decision in decisions}
        self._members: dict[_Family, list[Decision]] = defaultdict(list)
        for decision in decisions:
            self._members[self._family_by_item[decision.item]].append(decision)
        # The square root gives a small family a real share.
        weights = {family: sqrt(len(members)) for family, members in self._members.items()}
        total = sum(weights.values())
        self._shares = {family: _SHARED_OUT * weight / total for family, weight in weights.items()}

    def count_by_family(self, answers: Sequence[HandAnswer]) -> Counter[_Family]:
        """How many of the latest answers were on each kind of hand in this drill."""
        items = (answer.item for answer in answers[-WINDOW:])
        return Counter(self._family_by_item[item] for item in items if item in self._family_by_item)

    def pick(self, answers: Sequence[HandAnswer]) -> Decision:
        """Choose the next decision, from the kind of hand furthest behind its share if any is."""
        asked = self.count_by_family(answers)
        # The random part keeps the player from predicting the next play from the last few.
        owed = {
            family: share * asked.total() - asked[family] - self._rng.random()
            for family, share in self._shares.items()
        }
        family = max(owed, key=owed.__getitem__)
        among = self._members[family] if owed[family] > 0 else ()
        return self._scheduler.pick(answers, among)


class HalfAndHalfScheduler:
    """Picks a hand whose play is one of `plays` half of the time, and another hand otherwise.

    Which comes next is left to chance, with a pull towards whichever half has fallen behind.
    """

    def __init__(
        self,
        learner: LearnerModel,
        decisions: Sequence[Decision],
        plays: Collection[Action],
        rng: Random,
    ) -> None:
        """Divide the decisions in two: those whose correct play is one of `plays`, and the rest.

        If either half would be empty, both have all the decisions.
        """
        taking = [decision for decision in decisions if decision.item.play in plays]
        others = [decision for decision in decisions if decision.item.play not in plays]
        self._taking = EveryKindScheduler(learner, taking or others, rng)
        self._others = EveryKindScheduler(learner, others or taking, rng)
        self._rng = rng

    def pick(self, answers: Sequence[HandAnswer]) -> Decision:
        """Choose the next decision, about half the time one whose play is one of the drill's.

        Which half it comes from is random, favouring the one that has had fewer of the `answers`.
        """
        asked_taking = self._taking.count_by_family(answers).total()
        asked_others = self._others.count_by_family(answers).total()
        lead = asked_taking - asked_others
        chance = 0.5 - lead / (2 * _LONGEST_LEAD)
        half = self._taking if self._rng.random() < chance else self._others
        return half.pick(answers)
