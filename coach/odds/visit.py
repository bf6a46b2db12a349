"""How a visit may go. Amounts are in bets, so one result serves every size of bet."""

from math import erfc, exp, log, sqrt
from typing import NamedTuple

PERCENTILES = (5, 25, 50, 75, 95)
ACCEPTED_RUIN = 0.05
BANDS = 9  # of the picture


class Visit(NamedTuple):
    expected: float
    percentiles: list[float]
    chance_ahead: float
    chance_broke: float | None
    band: float  # the width of each band of results; one of them is centred on 0
    lowest_band: int
    bands: list[float]  # the chance of ending in each; the first and last are open-ended


class LongRun(NamedTuple):
    """A counter's results a round, in units."""

    win: float
    standard_error: float
    sd: float
    mean_bet: float
    by_count: list[tuple[int, float, float]]  # each count, its frequency and its edge

    def ruin(self, bankroll: float) -> float:
        """The chance of ever losing it all."""
        return exp(-2 * self.win * bankroll / self.sd**2) if self.win > 0 else 1.0

    @property
    def bankroll_needed(self) -> float | None:
        """For a lifetime chance of ruin of `ACCEPTED_RUIN`."""
        return -log(ACCEPTED_RUIN) * self.sd**2 / (2 * self.win) if self.win > 0 else None


def band_width(sd: float, bet: int) -> float:
    """A round sum of money, in bets, that fits ordinary luck into the picture."""
    cents = max(sd * bet * 5 / BANDS, bet)
    steps = (step * 10.0**power for power in range(20) for step in (1, 2, 2.5, 5))
    return next(step for step in steps if step >= 0.9 * cents and step == int(step)) / bet


def normal_below(z: float) -> float:
    return erfc(-z / sqrt(2)) / 2


def drifting_ruin(room: float, mean: float, sd: float, rounds: int) -> float:
    """The chance that a smooth random walk falls by `room` within so many rounds."""
    spread = sd * sqrt(rounds)
    bounced = normal_below((mean * rounds - room) / spread)
    returns = exp(min(0.0, log(bounced) - 2 * mean * room / sd**2)) if bounced else 0.0
    return min(1.0, normal_below((-mean * rounds - room) / spread) + returns)
