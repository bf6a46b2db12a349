"""What a player loses to mistakes now, with a range."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from math import sqrt
from typing import NamedTuple

from coach.learning.decisions import Decision
from coach.learning.learner import LearnerModel

_NINETY_PERCENT = 1.645  # standard deviations


class Estimate(NamedTuple):
    likely: float
    low: float
    high: float

    def plus(self, edge: float) -> "Estimate":
        return Estimate(*(edge + loss for loss in self))


def estimated_loss(learner: LearnerModel, decisions: Sequence[Decision]) -> Estimate:
    """Bets a round. The range should hold the truth nine times in ten."""
    variance = 0.0
    by_rate: dict[tuple[Hashable, float], float] = defaultdict(float)
    for decision in decisions:
        chances = zip(learner.chances(decision), learner.mistakes(decision), strict=True)
        variance += sum(chance * (1 - chance) * mistake.loss**2 for chance, mistake in chances)
        rate = learner.traits.misses_behind(learner.memories.get(decision.item))
        by_rate[rate] += learner.expected_loss(decision)
    # The rates are in doubt too, and the more so the fewer misses they were learnt from.
    variance += sum(loss**2 / misses for (_, misses), loss in by_rate.items())
    variance += _doubt_about_the_unasked(learner, decisions) ** 2
    likely, spread = sum(by_rate.values()), _NINETY_PERCENT * sqrt(variance)
    return Estimate(likely, max(0.0, likely - spread), likely + spread)


def _doubt_about_the_unasked(learner: LearnerModel, decisions: Sequence[Decision]) -> float:
    """How much more the unasked decisions would lose, if their rows said nothing for them.

    They were left unasked because their rows looked good, which may have been luck.
    """
    traits = learner.traits
    return sum(
        max(traits.guess_by_family(mistake) - traits.guess(mistake), 0) * mistake.loss
        for decision in decisions
        if decision.item not in learner.memories
        for mistake in learner.mistakes(decision)
    )
