"""How often each count comes up at a table, and the true count that each stands for.

A "count" is the whole number that the player goes by: the true count rounded down in a balanced
system, and the running count in an unbalanced one. A running count stands for its mean true count.
"""

from dataclasses import dataclass
from math import ceil, sqrt
from statistics import NormalDist

from coach.counting.model.system import CountingSystem
from coach.game.rules import Rules
from coach.strategy.index import FARTHEST_COUNT

_MIDDLE = 0.5  # counts are rounded down, so +2 stands for everything from +2 to +3
_RAREST = 1e-5  # a share of rounds: a rarer running count is treated as its neighbour


@dataclass(frozen=True)
class CountFrequencies:
    """The counts that come up at one table, with how often each does and what it stands for.

    It is cached with its fields' names, so renaming one needs a higher cache `VERSION`.
    """

    # The rough share of rounds at each usual count. The two ends include all counts beyond them.
    frequencies: dict[int, float]
    trues: dict[int, float]  # the mean true count, for every count that can be valued

    @property
    def usual_counts(self) -> range:
        """The counts that come up often enough to matter."""
        return range(min(self.frequencies), max(self.frequencies) + 1)

    def nearest_valued_count(self, count: int) -> int:
        """The count, clamped to the range of counts for which a mean true count is known."""
        return max(min(self.trues), min(count, max(self.trues)))

    def mean_true_count(self, count: int) -> float:
        """The unrounded true count that this count stands for: 2.5 for a true count of +2."""
        return self.trues[self.nearest_valued_count(count)]


def estimate_count_frequencies(system: CountingSystem, rules: Rules) -> CountFrequencies:
    """Estimate how often each count of this system comes up at this table, without simulating."""
    model = _RunningCountByDepth(system, rules)
    if system.balanced:
        usual = system.true_counts
        true_counts = {count: count + _MIDDLE for count in range(2 * usual[0], 2 * usual[-1] + 1)}
    else:
        true_counts = model.mean_true_counts()
        usual = range(min(true_counts), max(true_counts) + 1)
    below = [0.0, *map(model.share_below, usual[1:]), 1.0]
    frequencies = {count: below[n + 1] - below[n] for n, count in enumerate(usual)}
    return CountFrequencies(frequencies, true_counts)


class _RunningCountByDepth:
    """Models the running count as a normal distribution at each depth where a round may start."""

    def __init__(self, system: CountingSystem, rules: Rules) -> None:
        """Model the running count as normally distributed at every third card, up to the cut."""
        self._system = system
        self._step = system.step
        self._distributions = {}  # keyed by the number of cards unseen
        size = 52 * rules.decks
        deepest = min(ceil(rules.penetration * size), size - 1)
        least_depth = 1 if system.balanced else 13
        for dealt in range(0, max(deepest, least_depth), 3):
            sd = sqrt(system.tag_variance * dealt * (size - dealt) / (size - 1))
            mean = system.starting_count(rules.decks) + system.deck_sum * dealt / 52
            self._distributions[size - dealt] = NormalDist(mean, sd or 1e-9)

    def share_below(self, count: int) -> float:
        """The share of rounds that start with a count lower than this one."""
        total = sum(self._chance_below(count, unseen) for unseen in self._distributions)
        return total / len(self._distributions)

    def mean_true_counts(self) -> dict[int, float]:
        """For each usual running count, its true count averaged over the depths where it occurs."""
        system = self._system
        means = {}
        for count in range(-FARTHEST_COUNT, FARTHEST_COUNT + 1):
            chances = {
                unseen: self._chance_below(count + 1, unseen) - self._chance_below(count, unseen)
                for unseen in self._distributions
            }
            total = sum(chances.values())
            if total > _RAREST * len(chances):
                above_pivot = count + (1 - self._step) / 2 - (system.pivot or 0)
                per_deck = sum(chance * 52 / unseen for unseen, chance in chances.items()) / total
                means[count] = system.deck_sum + above_pivot * per_deck
        usual = [count for count, true in means.items() if abs(true) <= system.true_counts[-1] + 1]
        if not usual:  # the count starts too far out, and the shoe is not dealt far enough
            only_count = -FARTHEST_COUNT if system.deck_sum > 0 else FARTHEST_COUNT
            return {only_count: 0.0}
        return {count: true for count, true in means.items() if usual[0] <= count <= usual[-1]}

    def _chance_below(self, count: int, unseen: int) -> float:
        """The chance that the count is lower than this one, with so many cards unseen."""
        running_needed = count * unseen / 52 if self._system.balanced else count
        # The running count moves in steps, so cut the smooth curve halfway between two of them.
        boundary = self._step * (ceil(running_needed / self._step) - 0.5)
        return self._distributions[unseen].cdf(boundary)
