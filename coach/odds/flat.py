"""A visit at flat bets. Only the shape of one round is simulated; the rest is worked out."""

from bisect import bisect_left
from math import ceil, sqrt
from typing import NamedTuple

import numpy as np

from coach.odds.lookups import LookupTables, SimulatedStrategy
from coach.odds.simulator import SimulatedShoes, batches
from coach.odds.visit import FEW_DECKS, ProgressCallback, VisitLimits, VisitOdds
from coach.odds.visit_outcomes import (
    FIRST_ROUNDS,
    REACH,
    Floats,
    VisitOutcomes,
    carried_on,
    summed_up,
)
from coach.strategy.chart import Chart
from coach.strategy.values import ActionValues

_ROUNDS = 3_000_000  # the spread then has a standard error of about 0.05%
_MOST_CARDS = 120_000_000
_WORST = 9  # bets that no round can lose or win
_FINEST = 20  # steps to a bet
_HI_LO = np.array([-1, 1, 1, 1, 1, 1, 0, 0, 0, -1], dtype=np.int8)


class RoundDistribution(NamedTuple):
    """The chance of each result of a round, in equal steps from -_WORST bets to +_WORST."""

    steps: int  # to a bet
    chances: Floats

    @classmethod
    def of(cls, steps: int, chances: list[float]) -> "RoundDistribution":
        return cls(steps, np.array(chances))

    @property
    def results(self) -> Floats:
        return np.linspace(-_WORST, _WORST, len(self.chances))

    @property
    def mean(self) -> float:
        return float(self.chances @ self.results)

    @property
    def sd(self) -> float:
        return sqrt(self.chances @ (self.results - self.mean) ** 2)

    def tilted(self, mean: float) -> "RoundDistribution":
        """The nearest shape with this mean. Sliding it instead would turn pushes into losses."""
        shape = self
        for _ in range(30):
            tilt = np.clip((mean - shape.mean) / shape.sd**2, -0.5, 0.5)
            chances = shape.chances * np.exp(tilt * self.results)
            shape = RoundDistribution(self.steps, chances / chances.sum())
        return shape


class SimulatedRounds(NamedTuple):
    steps: int  # these two are as in `RoundDistribution`
    chances: list[float]
    cut_card: float  # what it adds to the house edge


def simulate(
    values: ActionValues,
    chart: Chart,
    seats: int,
    seed: int,
    most_cards: int,
    progress: ProgressCallback,
) -> SimulatedRounds:
    """The shape of one round, and the effect of the cut card.

    A cut card lets fewer rounds be dealt from a shoe that is rich in high cards. That is lost in
    the noise of the results, but plain in the mean count, and the results show what a count is
    worth.
    """
    lookups = LookupTables(SimulatedStrategy(values, [chart], others=[chart] * seats))
    size = 2 * _WORST * lookups.bet + 1
    seen, products = np.zeros(size), np.zeros((3, 3))
    for played, spent in batches(lookups, seed, min(most_cards, _MOST_CARDS)):
        nets = played.nets[played.dealt]
        seen += np.bincount(nets.astype(int) + size // 2, minlength=size)
        if lookups.depth and lookups.rules.decks <= FEW_DECKS:
            figures = np.array([np.ones(len(nets)), _true_counts(played), nets / lookups.bet])
            products += figures @ figures.T
        progress(max(seen.sum() / _ROUNDS, spent))
        if seen.sum() >= _ROUNDS:
            break
    (_, count, net), (_, squared, together), _ = products / seen.sum()
    cut_card = -count * (together - count * net) / (squared - count**2) if squared else 0.0
    steps = min(lookups.bet, _FINEST)  # an odd payout is moved to the nearest step
    nearest = np.rint(np.arange(size) * steps / lookups.bet).astype(int)
    return SimulatedRounds(steps, np.bincount(nearest, seen / seen.sum()).tolist(), float(cut_card))


def visit(shape: RoundDistribution, limits: VisitLimits) -> VisitOdds:
    if limits.bankroll is None:
        ends = _after(shape, limits.rounds)
    else:
        first = _until_broke(shape, min(limits.rounds, FIRST_ROUNDS), limits.bankroll)
        ends = carried_on(first, limits, shape.mean, shape.sd)
    found = summed_up(ends, limits)
    return found._replace(expected=shape.mean * found.rounds)


def bankroll_to_last(shape: RoundDistribution, rounds: int, chance: float) -> tuple[int, float]:
    """The fewest whole bets that last so many rounds with this chance, and the chance with them."""

    def chance_to_last(bets: int) -> float:
        return 1 - (visit(shape, VisitLimits(rounds, bets, bet=100)).chance_broke or 0)

    enough = ceil(REACH * shape.sd * sqrt(rounds) + abs(shape.mean) * rounds)
    bets = bisect_left(range(enough), chance, lo=1, key=chance_to_last)
    return bets, chance_to_last(bets)


def _true_counts(played: SimulatedShoes) -> Floats:
    """In Hi-Lo, unrounded, as each round began."""
    tags = _HI_LO.take(played.shoes)
    before = np.cumsum(tags, axis=1, dtype=np.int16) - tags
    starts = played.starts[played.dealt]
    counts: Floats = 52 * before[np.nonzero(played.dealt)[1], starts] / (tags.shape[1] - starts)
    return counts


def _after(shape: RoundDistribution, rounds: int) -> VisitOutcomes:
    """With no bankroll. The convolution wraps round, on a circle wider than any luck."""
    reach = ceil((REACH * shape.sd * sqrt(rounds) + 2 * _WORST) * shape.steps)
    size = 1 << (2 * reach).bit_length()
    one = np.roll(np.pad(shape.chances, (0, size - len(shape.chances))), -_WORST * shape.steps)
    chances = np.maximum(np.fft.irfft(np.fft.rfft(one) ** rounds, size), 0)
    totals = round(shape.mean * rounds * shape.steps) + np.arange(-size // 2, size // 2)
    return VisitOutcomes(totals / shape.steps, chances[totals % size], rounds)


def _until_broke(shape: RoundDistribution, rounds: int, bankroll: float) -> VisitOutcomes:
    """Round by round, setting aside those who have less than one bet left."""
    worst = _WORST * shape.steps
    reach = ceil((REACH * shape.sd * sqrt(rounds) + abs(shape.mean) * rounds) * shape.steps) + worst
    room = min(int((bankroll - 1) * shape.steps + 1e-9), reach)  # steps that may be lost
    playing, gone, played = np.zeros(room + reach + 1), np.zeros(worst), 0.0
    playing[room] = 1.0
    for _ in range(rounds):
        played += 1 - gone.sum()
        spread = np.convolve(playing, shape.chances)
        gone, playing = gone + spread[:worst], spread[worst:-worst]
    results = np.arange(-room - worst, reach + 1) / shape.steps
    return VisitOutcomes(results, np.concatenate([gone, playing]), float(played))
