"""A visit at flat bets. Only the shape of one round is simulated; the rest is worked out."""

from collections.abc import Callable
from math import ceil, sqrt
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from coach.odds.simulator import Played, batches
from coach.odds.tables import Strategy, Tables
from coach.odds.visit import BANDS, PERCENTILES, Visit, band_width, drifting_ruin

Floats = NDArray[np.float64]

_ROUNDS = 3_000_000  # the spread then has a standard error of about 0.05%
_WORST = 9  # bets that no round can lose or win
_FINEST = 20  # steps to a bet
_REACH = 9  # standard deviations, past which no result is worth counting
_EXACT_ROUNDS = 1000  # of the walk towards going broke; after them it is smooth enough
_OVERSHOOT = 0.5826  # standard deviations by which a walk in jumps passes a line (Siegmund)


class Shape(NamedTuple):
    """The chance of each result of a round, in equal steps from -_WORST bets to +_WORST."""

    steps: int  # to a bet
    chances: Floats

    @classmethod
    def of(cls, steps: int, chances: list[float]) -> "Shape":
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

    def tilted(self, mean: float) -> "Shape":
        """The nearest shape with this mean. Sliding it instead would turn pushes into losses."""
        shape = self
        for _ in range(30):
            tilt = np.clip((mean - shape.mean) / shape.sd**2, -0.5, 0.5)
            chances = shape.chances * np.exp(tilt * self.results)
            shape = Shape(self.steps, chances / chances.sum())
        return shape


def round_shape(strategy: Strategy, seed: int, progress: Callable[[float], None]) -> Shape:
    tables = Tables(strategy)
    size = 2 * _WORST * tables.bet + 1

    def tally(played: Played) -> Floats:
        return np.bincount(
            played.nets[played.dealt].astype(int) + size // 2, minlength=size
        ).astype(float)

    seen = np.zeros(size)
    for batch in batches(tables, seed, tally):
        seen += batch
        progress(seen.sum() / _ROUNDS)
        if seen.sum() >= _ROUNDS:
            break
    steps = min(tables.bet, _FINEST)  # an odd payout is moved to the nearest step
    nearest = np.rint(np.arange(size) * steps / tables.bet).astype(int)
    return Shape(steps, np.bincount(nearest, seen / seen.sum()).astype(float))


def visit(shape: Shape, rounds: int, bankroll: float | None, bet: int) -> Visit:
    """`bankroll` is in bets. `bet` only sets the picture's bands at round sums."""
    broke = None if bankroll is None else _chance_broke(shape, rounds, bankroll)
    return summed_up(*_after(shape, rounds), bet)._replace(chance_broke=broke)


def summed_up(results: Floats, chances: Floats, bet: int) -> Visit:
    """From every result, in order, and its chance."""
    below, mean = np.cumsum(chances), float(chances @ results)
    band = band_width(sqrt(chances @ (results - mean) ** 2), bet)
    lowest = round(mean / band) - BANDS // 2
    places = np.clip(np.rint(results / band) - lowest, 0, BANDS - 1).astype(int)
    return Visit(
        expected=mean,
        percentiles=[float(results[np.searchsorted(below, p / 100)]) for p in PERCENTILES],
        chance_ahead=float(chances[results > 0].sum()),
        chance_broke=None,
        band=band,
        lowest_band=lowest,
        bands=np.bincount(places, chances, BANDS).tolist(),
    )


def _after(shape: Shape, rounds: int) -> tuple[Floats, Floats]:
    """Each total and its chance. The convolution wraps round, on a circle wider than any luck."""
    reach = ceil((_REACH * shape.sd * sqrt(rounds) + 2 * _WORST) * shape.steps)
    size = 1 << (2 * reach).bit_length()
    one = np.roll(np.pad(shape.chances, (0, size - len(shape.chances))), -_WORST * shape.steps)
    chances = np.maximum(np.fft.irfft(np.fft.rfft(one) ** rounds, size), 0)
    totals = round(shape.mean * rounds * shape.steps) + np.arange(-size // 2, size // 2)
    return totals / shape.steps, chances[totals % size] / chances.sum()


def _chance_broke(shape: Shape, rounds: int, bankroll: float) -> float:
    """Broke is having less than one bet left, after any round."""
    room = int((bankroll - 1) * shape.steps + 1e-9)  # steps that may be lost
    exact, worst = min(rounds, _EXACT_ROUNDS), _WORST * shape.steps
    reach = ceil((_REACH * shape.sd * sqrt(exact) + abs(shape.mean) * exact) * shape.steps) + worst
    lowest = min(room, reach)
    alive = np.zeros(lowest + reach + 1)
    alive[lowest], broke = 1.0, 0.0
    for _ in range(exact):
        spread = np.convolve(alive, shape.chances)
        broke += spread[:worst].sum() if room <= reach else 0.0
        alive = spread[worst:-worst]
    if rounds > exact:
        rooms = (np.arange(len(alive)) + room - lowest + 0.5) / shape.steps + _OVERSHOOT * shape.sd
        mean, sd = shape.mean, shape.sd
        later = [drifting_ruin(left, mean, sd, rounds - exact) for left in rooms.tolist()]
        broke += float(alive @ later)
    return min(float(broke), 1.0)
