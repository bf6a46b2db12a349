"""An estimate of what a player now loses to mistakes, with a range."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from math import sqrt
from typing import NamedTuple

from coach.learning.decisions import Decision
from coach.learning.learner import LearnerModel

_NINETY_PERCENT = 1.645  # standard deviations


class Estimate(NamedTuple):
    """A likeliest value, and a range meant to hold the truth nine times in ten."""

    likely: float
    low: float
    high: float

    def plus(self, edge: float) -> "Estimate":
        """The estimate with `edge` added to its likeliest value and to both ends of its range."""
        return Estimate(*(edge + loss for loss in self))


def estimated_loss(learner: LearnerModel, decisions: Sequence[Decision]) -> Estimate:
    """Estimate the bets per round that the player loses to mistakes on these decisions.

    The loss is chance times frequency times cost, summed over every wrong play. The range is meant
    to hold the truth nine times in ten.
    """
    variance = 0.0
    loss_by_rate: dict[tuple[Hashable, float], float] = defaultdict(float)
    for decision in decisions:
        chances = zip(learner.mistake_chances(decision), learner.mistakes(decision), strict=True)
        variance += sum(chance * (1 - chance) * mistake.loss**2 for chance, mistake in chances)
        rate = learner.tendencies.evidence_for_rate(learner.memories.get(decision.item))
        loss_by_rate[rate] += learner.expected_loss(decision)
    # The player's miss rates are uncertain too: the fewer misses behind one, the more so.
    variance += sum(loss**2 / misses for (_, misses), loss in loss_by_rate.items())
    variance += _possible_extra_loss_on_unasked(learner, decisions) ** 2
    likely = sum(loss_by_rate.values())
    spread = _NINETY_PERCENT * sqrt(variance)
    return Estimate(likely, max(0.0, likely - spread), likely + spread)


def _possible_extra_loss_on_unasked(learner: LearnerModel, decisions: Sequence[Decision]) -> float:
    """How much more the unasked decisions would lose, if good answers near them were ignored.

    They were left unasked because their rows looked good, which may have been luck.
    """
    tendencies = learner.tendencies
    return sum(
        max(tendencies.chance_by_family(mistake) - tendencies.chance_of(mistake), 0) * mistake.loss
        for decision in decisions
        if decision.item not in learner.memories
        for mistake in learner.mistakes(decision)
    )
