"""Every way that a visit can end, carried on past its first rounds, and summed up."""

from math import ceil, erfc, exp, floor, inf, pi, sqrt
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from coach.odds.visit import PERCENTILES, VisitLimits, VisitOdds

Floats = NDArray[np.float64]

FIRST_ROUNDS = 1000  # are followed one by one; after them, the walk is smooth enough
REACH = 7  # standard deviations, past which no result is worth counting
ROUNDING = 1e-6  # of a bet
_STARTS, _FINISHES = 400, 2000  # points at which the smooth walk is worked out
_ROWS = 9  # of the picture


class VisitOutcomes(NamedTuple):
    results: Floats
    chances: Floats
    rounds: float  # played, on average


def is_broke(results: Floats, limits: VisitLimits) -> NDArray[np.bool_]:
    return results + (inf if limits.bankroll is None else limits.bankroll) < limits.least - ROUNDING


def carried_on(first: VisitOutcomes, limits: VisitLimits, mean: float, sd: float) -> VisitOutcomes:
    """The whole stay, from its first rounds. Nobody who is broke comes back, so nothing jumps."""
    rounds, broke = limits.rounds - FIRST_ROUNDS, is_broke(first.results, limits)
    if rounds <= 0 or not first.chances[~broke].any():
        return first
    starts, weights = _gathered(first.results[~broke], first.chances[~broke])
    spread, drift = (sd or 1e-9) * sqrt(rounds), mean * rounds
    bottom = -inf if limits.bankroll is None else -limits.bankroll
    if first.chances[broke].any():  # a last loss passes the line by as much later as it did so far
        bottom = float(np.average(first.results[broke], weights=first.chances[broke]))

    lowest = max(starts[0] + drift - REACH * spread, bottom)
    step = (max(starts[-1] + drift, lowest) + REACH * spread - lowest) / _FINISHES
    finishes: Floats = float(step) * (np.arange(_FINISHES, dtype=float) + ceil(lowest / step))
    reached = np.exp(-(((finishes - starts[:, None] - drift) / spread) ** 2) / 2)
    if limits.bankroll is None:
        return VisitOutcomes(finishes, weights @ _as_chances(reached), limits.rounds)

    rooms = np.maximum(starts - bottom, 0)
    reached *= 1 - np.exp(-2 * rooms[:, None] * (finishes - bottom) / spread**2)  # never broke
    reached[:, is_broke(finishes, limits)] = 0
    ruin, lasted = np.transpose([_fall(room / spread, drift / spread) for room in rooms.tolist()])
    survivors = (weights * (1 - ruin)) @ _as_chances(reached)
    return VisitOutcomes(
        np.concatenate([first.results[broke], [bottom], finishes]),
        np.concatenate([first.chances[broke], [weights @ ruin], survivors]),
        first.rounds + rounds * float(weights @ lasted),
    )


def summed_up(ends: VisitOutcomes, limits: VisitLimits) -> VisitOdds:
    order = np.argsort(ends.results, kind="stable")
    results, chances = ends.results[order], ends.chances[order] / ends.chances.sum()
    below, broke = np.cumsum(chances), is_broke(results, limits)
    return VisitOdds(
        float(chances @ results),
        [float(results[np.searchsorted(below, share / 100)]) for share in PERCENTILES],
        min(float(chances[results > ROUNDING].sum()), 1.0),
        None if limits.bankroll is None else min(float(chances[broke].sum()), 1.0),
        ends.rounds,
        *_bands(results[~broke], chances[~broke], limits),
    )


def _bands(results: Floats, chances: Floats, limits: VisitLimits) -> tuple[float, int, list[float]]:
    """Their width, the number of the lowest, and the chance of each."""
    if not chances.any():
        return 1.0, 0, []
    rows = _ROWS if limits.bankroll is None else _ROWS - 1  # going broke has a row of its own
    mean = float(np.average(results, weights=chances))
    sd = sqrt(np.average((results - mean) ** 2, weights=chances))
    width = _round_sum(max(5 * sd / rows, 1) * limits.bet) / limits.bet
    lowest = round(mean / width) - rows // 2
    if limits.bankroll is not None:
        lowest = max(lowest, floor(-limits.bankroll / width) + 1)
    nearest = np.trunc(results / width + np.sign(results) / 2)  # a half goes away from $0
    places = np.clip(nearest - lowest, 0, rows - 1).astype(int)
    return width, lowest, np.bincount(places, chances, rows).tolist()


def _round_sum(cents: float) -> float:
    steps = (step * 10.0**power for power in range(20) for step in (1, 2, 2.5, 5))
    return next(step for step in steps if step >= 0.9 * cents and step == int(step))


def _gathered(results: Floats, chances: Floats) -> tuple[Floats, Floats]:
    """Fewer results that stand for these, in order, with their chances. Gains keep to gains."""
    groups = np.ceil(results / (np.ptp(results) / _STARTS or 1)).astype(int)
    groups -= groups.min()
    weights, sums = np.bincount(groups, chances), np.bincount(groups, chances * results)
    met = weights > 0
    return sums[met] / weights[met], weights[met].astype(float)


def _as_chances(rows: Floats) -> Floats:
    scaled: Floats = rows / np.maximum(rows.sum(axis=1, keepdims=True), 1e-300)
    return scaled


def _fall(room: float, drift: float) -> tuple[float, float]:
    """The chance that a smooth walk falls by `room`, and the share of its time that it lasts.

    Both arguments are in standard deviations of the whole walk. The time of the fall has an
    inverse Gaussian distribution.
    """
    drift = drift if abs(drift) > 1e-6 else 1e-6
    ends_below = _normal_below(-room - drift)
    if room - drift < 30:
        comes_back = exp(-2 * room * drift) * _normal_below(drift - room)
    else:  # the same product, whose factors would overflow
        comes_back = exp(-((room + drift) ** 2) / 2) / (sqrt(2 * pi) * (room - drift))
    ruin = min(ends_below + comes_back, 1.0)
    return ruin, 1 - ruin + room / drift * (comes_back - ends_below)


def _normal_below(z: float) -> float:
    return erfc(-z / sqrt(2)) / 2
