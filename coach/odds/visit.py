"""How a visit may go. Amounts are in bets, so one result serves every size of bet."""

from enum import StrEnum
from math import exp, log
from typing import NamedTuple

PERCENTILES = (5, 25, 50, 75, 95)
ACCEPTED_RUIN = 0.05
SURE = 3  # standard errors


class Stay(NamedTuple):
    """What a player means to do."""

    rounds: int
    bankroll: float | None  # None to play every round, whatever is lost
    bet: int  # in cents, which only sets the picture's bands at round sums
    least: float = 1.0  # the smallest bet: with less left, the player is broke


class Visit(NamedTuple):
    expected: float
    percentiles: list[float]
    chance_ahead: float
    chance_broke: float | None  # None for a player who plays every round
    rounds: float  # played, on average
    band: float  # the width of each band of results; one of them is centred on 0
    lowest_band: int
    bands: list[float]  # the chance of ending in each, and not broke; the ends are open


class Visits(NamedTuple):
    whole: Visit  # every round is played
    stopping: Visit | None  # the player leaves when broke

    @property
    def real(self) -> Visit:
        return self.stopping or self.whole


class Verdict(StrEnum):
    WINS = "wins"
    LOSES = "loses"
    UNCLEAR = "unclear"  # the simulation cannot tell


class LongRun(NamedTuple):
    """A counter's results a round, in units."""

    win: float
    standard_error: float
    sd: float
    mean_bet: float
    by_count: list[tuple[int, float, float]]  # each count, its frequency and its edge

    @property
    def verdict(self) -> Verdict:
        if abs(self.win) <= SURE * self.standard_error:
            return Verdict.UNCLEAR
        return Verdict.WINS if self.win > 0 else Verdict.LOSES

    def ruin(self, bankroll: float) -> float | None:
        """The chance of ever losing it all."""
        if self.verdict is Verdict.UNCLEAR:
            return None
        return exp(-2 * max(self.win, 0) * bankroll / self.sd**2)

    @property
    def bankroll_needed(self) -> float | None:
        """For a lifetime chance of ruin of `ACCEPTED_RUIN`."""
        if self.verdict is not Verdict.WINS:
            return None
        return -log(ACCEPTED_RUIN) * self.sd**2 / (2 * self.win)
