"""The limits of a visit, which is one stay at a real table, and the odds of how it ends.

Amounts are in bets, so one result serves every size of bet.
"""

from collections.abc import Callable
from typing import NamedTuple

PERCENTILES = (5, 25, 50, 75, 95)
FEW_DECKS = 4  # with more decks than this, any round is much like one from a full shoe

ProgressCallback = Callable[[float], None]  # called with the share of the work that is done


class VisitLimits(NamedTuple):
    """How long a player means to play, and with how much money."""

    rounds: int
    bankroll: float | None  # None to play every round, whatever is lost
    bet: int  # in cents; used only to make the histogram's bands round sums of money
    least: float = 1.0  # the smallest bet: with less left, the player is broke


class VisitOdds(NamedTuple):
    """How a visit is likely to end: summary figures, and a histogram of the net win."""

    expected: float  # the mean net win
    percentiles: list[float]  # the net win at each of `PERCENTILES`
    chance_ahead: float
    chance_broke: float | None  # None for a player who plays every round
    rounds: float  # played, on average
    band: float  # the width of each band of the histogram; band number 0 is centred on 0
    lowest_band: int  # the number of the first of `bands`
    bands: list[float]  # the chance of ending in each, not broke; the outer two are open-ended
