"""What a counter wins in the long run, and the risk of never getting there."""

from collections.abc import Sequence
from enum import StrEnum
from math import exp, log
from typing import NamedTuple

from coach.counting.counter import Counting
from coach.counting.indices import Index
from coach.counting.ramp import Ramp
from coach.odds.visit import Stay

ACCEPTED_RUIN = 0.05
SURE = 3  # standard errors


class Finding(StrEnum):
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
    def verdict(self) -> Finding:
        if abs(self.win) <= SURE * self.standard_error:
            return Finding.UNCLEAR
        return Finding.WINS if self.win > 0 else Finding.LOSES

    def ruin(self, bankroll: float) -> float | None:
        """The chance of ever losing it all."""
        if self.verdict is Finding.UNCLEAR:
            return None
        return exp(-2 * max(self.win, 0) * bankroll / self.sd**2)

    @property
    def bankroll_needed(self) -> float | None:
        """For a lifetime chance of ruin of `ACCEPTED_RUIN`."""
        if self.verdict is not Finding.WINS:
            return None
        return -log(ACCEPTED_RUIN) * self.sd**2 / (2 * self.win)


class Trial(NamedTuple):
    """All that a simulation of a counter depends on, besides the table and the system."""

    indices: Sequence[Index]
    ramp: Ramp
    stay: Stay
    seats: int
    seed: int
    most_cards: int


class CounterOdds(NamedTuple):
    counting: Counting
    unit: int
    ramp: Ramp  # as the table's limits allow it
    spread: int  # the top bet that was asked for, in units; 0 where a ramp was
    long_run: LongRun
    ruin: float | None  # over a lifetime, with the bankroll given
