"""The counts at one table: how often each comes up, and the true count that it stands for."""

from dataclasses import dataclass
from math import ceil, sqrt
from statistics import NormalDist

from coach.counting.model.system import CountingSystem
from coach.game.rules import Rules
from coach.strategy.index import FARTHEST_COUNT

_MIDDLE = 0.5  # counts are rounded down, so +2 stands for everything from +2 to +3
_RAREST = 1e-5  # of rounds: a running count that is rarer goes with its neighbour


@dataclass(frozen=True)
class CountFrequencies:
    frequencies: dict[int, float]  # of the usual counts, roughly. The ends hold all beyond them.
    trues: dict[int, float]  # for every count that is priced

    @property
    def usual(self) -> range:
        return range(min(self.frequencies), max(self.frequencies) + 1)

    def priced_at(self, count: int) -> int:
        return max(min(self.trues), min(count, max(self.trues)))

    def true(self, count: int) -> float:
        return self.trues[self.priced_at(count)]


def counts_at(system: CountingSystem, rules: Rules) -> CountFrequencies:
    depths = _Depths(system, rules)
    if system.balanced:
        usual = system.true_counts
        trues = {count: count + _MIDDLE for count in range(2 * usual[0], 2 * usual[-1] + 1)}
    else:
        trues = depths.trues()
        usual = range(min(trues), max(trues) + 1)
    below = [0.0, *map(depths.share_below, usual[1:]), 1.0]
    return CountFrequencies(
        {count: below[n + 1] - below[n] for n, count in enumerate(usual)}, trues
    )


class _Depths:
    """The running count is about normal at each depth at which a round may start."""

    def __init__(self, system: CountingSystem, rules: Rules) -> None:
        self._system, size = system, 52 * rules.decks
        self._step = system.step
        self._running = {}  # by the cards unseen
        deepest = min(ceil(rules.penetration * size), size - 1)
        for dealt in range(0, max(deepest, 1 if system.balanced else 13), 3):
            spread = sqrt(system.power * dealt * (size - dealt) / (size - 1)) or 1e-9
            mean = system.start(rules.decks) + system.deck * dealt / 52
            self._running[size - dealt] = NormalDist(mean, spread)

    def share_below(self, count: int) -> float:
        return sum(self._below(count, unseen) for unseen in self._running) / len(self._running)

    def trues(self) -> dict[int, float]:
        """For each usual running count, the mean over the depths at which it comes up."""
        system, found = self._system, {}
        for count in range(-FARTHEST_COUNT, FARTHEST_COUNT + 1):
            shares = {n: self._below(count + 1, n) - self._below(count, n) for n in self._running}
            if (total := sum(shares.values())) > _RAREST * len(shares):
                lead = count + (1 - self._step) / 2 - (system.pivot or 0)
                per_deck = sum(share * 52 / unseen for unseen, share in shares.items()) / total
                found[count] = system.deck + lead * per_deck
        usual = [count for count, true in found.items() if abs(true) <= system.true_counts[-1] + 1]
        if not usual:  # the count starts too far out, and the shoe is not dealt far enough
            return {-FARTHEST_COUNT if system.deck > 0 else FARTHEST_COUNT: 0.0}
        return {count: true for count, true in found.items() if usual[0] <= count <= usual[-1]}

    def _below(self, count: int, unseen: int) -> float:
        least = count * unseen / 52 if self._system.balanced else count
        return self._running[unseen].cdf(self._step * (ceil(least / self._step) - 0.5))
