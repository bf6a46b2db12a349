"""The distribution of a visit's net win: extending it past the first rounds, and summarising it.

The first 1,000 rounds are followed one by one, elsewhere. Players who still have money then follow
a smooth random walk (Brownian motion with drift), and those who are broke stay broke. So the chance
of going broke grows with the length of the visit, and has no jump where the method changes.
"""

from math import ceil, erfc, exp, floor, inf, pi, sqrt
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from coach.odds.visit import PERCENTILES, VisitLimits, VisitOdds

Floats = NDArray[np.float64]

FIRST_ROUNDS = 1000  # so many rounds are followed one by one; after them, the walk is smooth enough
TAIL_SDS = 7  # standard deviations from the mean, past which a result is too rare to count
TOLERANCE = 1e-6  # of a bet, to allow for floating-point error in comparing amounts
_WALK_STARTS = 400  # about how many net wins the smooth walk starts from
_WALK_FINISHES = 2000  # how many net wins it may finish at
_HISTOGRAM_ROWS = 9


class VisitOutcomes(NamedTuple):
    """Each net win with which a visit may end, in bets, and its chance."""

    results: Floats
    chances: Floats
    rounds: float  # played, on average


def is_broke(results: Floats, limits: VisitLimits) -> NDArray[np.bool_]:
    """Whether each net win leaves the player with less than the smallest bet."""
    bankroll = inf if limits.bankroll is None else limits.bankroll
    return results + bankroll < limits.least - TOLERANCE


def extend_to_whole_visit(
    first: VisitOutcomes, limits: VisitLimits, mean: float, sd: float
) -> VisitOutcomes:
    """Extend the outcomes of the first 1,000 rounds to the whole visit, by a smooth random walk.

    `mean` and `sd` are those of one round. Nobody who is already broke plays on.
    """
    rounds_left = limits.rounds - FIRST_ROUNDS
    broke = is_broke(first.results, limits)
    if rounds_left <= 0 or not first.chances[~broke].any():
        return first
    starts, weights = _merge_close_results(first.results[~broke], first.chances[~broke])
    walk_sd = (sd or 1e-9) * sqrt(rounds_left)
    drift = mean * rounds_left
    broke_at = -inf if limits.bankroll is None else -limits.bankroll
    if first.chances[broke].any():
        # A last loss can overshoot. Those who go broke later are taken to end where these did.
        broke_at = float(np.average(first.results[broke], weights=first.chances[broke]))

    lowest = max(starts[0] + drift - TAIL_SDS * walk_sd, broke_at)
    highest = max(starts[-1] + drift, lowest) + TAIL_SDS * walk_sd
    step = (highest - lowest) / _WALK_FINISHES
    finishes: Floats = float(step) * (np.arange(_WALK_FINISHES, dtype=float) + ceil(lowest / step))
    # [start, finish]: a normal density, which is scaled to chances below
    density = np.exp(-(((finishes - starts[:, None] - drift) / walk_sd) ** 2) / 2)
    if limits.bankroll is None:
        return VisitOutcomes(finishes, weights @ _normalise_rows(density), limits.rounds)

    cushions = np.maximum(starts - broke_at, 0)  # what can be lost from each start
    # Keep only the share of the walks from each start to each finish that never go broke.
    density *= 1 - np.exp(-2 * cushions[:, None] * (finishes - broke_at) / walk_sd**2)
    density[:, is_broke(finishes, limits)] = 0
    ruin, share_played = np.transpose(
        [_ruin_and_duration(cushion / walk_sd, drift / walk_sd) for cushion in cushions.tolist()]
    )
    survivors = (weights * (1 - ruin)) @ _normalise_rows(density)
    return VisitOutcomes(
        np.concatenate([first.results[broke], [broke_at], finishes]),
        np.concatenate([first.chances[broke], [weights @ ruin], survivors]),
        first.rounds + rounds_left * float(weights @ share_played),
    )


def summarise(outcomes: VisitOutcomes, limits: VisitLimits) -> VisitOdds:
    """Reduce a visit's outcomes to a mean, percentiles, headline chances and a histogram."""
    order = np.argsort(outcomes.results, kind="stable")
    results = outcomes.results[order]
    chances = outcomes.chances[order] / outcomes.chances.sum()
    cumulative = np.cumsum(chances)
    broke = is_broke(results, limits)
    band, lowest_band, bands = _histogram(results[~broke], chances[~broke], limits)
    return VisitOdds(
        expected=float(chances @ results),
        percentiles=[
            float(results[np.searchsorted(cumulative, percent / 100)]) for percent in PERCENTILES
        ],
        chance_ahead=min(float(chances[results > TOLERANCE].sum()), 1.0),
        chance_broke=None if limits.bankroll is None else min(float(chances[broke].sum()), 1.0),
        rounds=outcomes.rounds,
        band=band,
        lowest_band=lowest_band,
        bands=bands,
    )


def _histogram(
    results: Floats, chances: Floats, limits: VisitLimits
) -> tuple[float, int, list[float]]:
    """Group net wins into bands. Return the width, the lowest band's number, and their chances.

    The width is in bets, and is chosen to be a round sum of money at the bet in `limits`. Band
    number n is centred on n widths, and the two outer bands are open-ended.
    """
    if not chances.any():
        return 1.0, 0, []
    rows = _HISTOGRAM_ROWS
    if limits.bankroll is not None:
        rows -= 1  # going broke has a row of its own
    mean = float(np.average(results, weights=chances))
    sd = sqrt(np.average((results - mean) ** 2, weights=chances))
    width = _tidy_amount(max(5 * sd / rows, 1) * limits.bet) / limits.bet
    lowest = round(mean / width) - rows // 2
    if limits.bankroll is not None:
        lowest = max(lowest, floor(-limits.bankroll / width) + 1)
    nearest_band = np.trunc(results / width + np.sign(results) / 2)  # halves round away from 0
    row_of_result = np.clip(nearest_band - lowest, 0, rows - 1).astype(int)
    return width, lowest, np.bincount(row_of_result, chances, rows).tolist()


def _tidy_amount(cents: float) -> float:
    """The first whole amount in 1, 2, 5, 10, 20, 25, 50, 100... that is at least 90% of `cents`."""
    amounts = (digits * 10.0**power for power in range(20) for digits in (1, 2, 2.5, 5))
    return next(amount for amount in amounts if amount >= 0.9 * cents and amount == int(amount))


def _merge_close_results(results: Floats, chances: Floats) -> tuple[Floats, Floats]:
    """Merge neighbouring results into about 400 groups. Return each group's mean and its chance.

    The groups come in order, and a gain is never merged with a loss or with breaking even.
    """
    width = np.ptp(results) / _WALK_STARTS or 1
    groups = np.ceil(results / width).astype(int)
    groups -= groups.min()
    weights = np.bincount(groups, chances)
    sums = np.bincount(groups, chances * results)
    occurs = weights > 0
    return sums[occurs] / weights[occurs], weights[occurs].astype(float)


def _normalise_rows(rows: Floats) -> Floats:
    """Scale each row to add up to 1. A row of zeros stays as it is."""
    scaled: Floats = rows / np.maximum(rows.sum(axis=1, keepdims=True), 1e-300)
    return scaled


def _ruin_and_duration(cushion: float, drift: float) -> tuple[float, float]:
    """The chance that a smooth random walk ever loses `cushion`, and how long it lasts on average.

    The walk has a fixed length, over which its mean gain is `drift`, and it stops early if the
    cushion is lost. Both arguments are in standard deviations of the whole walk, and the duration
    is a share of the whole. The time at which the cushion is lost has an inverse Gaussian
    distribution.
    """
    if abs(drift) <= 1e-6:
        drift = 1e-6  # it is divided by below
    ends_below = _normal_cdf(-cushion - drift)
    if cushion - drift < 30:
        comes_back = exp(-2 * cushion * drift) * _normal_cdf(drift - cushion)
    else:  # the same product, in a form whose factors do not overflow
        comes_back = exp(-((cushion + drift) ** 2) / 2) / (sqrt(2 * pi) * (cushion - drift))
    ruin = min(ends_below + comes_back, 1.0)
    return ruin, 1 - ruin + cushion / drift * (comes_back - ends_below)


def _normal_cdf(z: float) -> float:
    return erfc(-z / sqrt(2)) / 2
