"""How a visit may go. Amounts are in bets, so one result serves every size of bet."""

from collections.abc import Callable
from typing import NamedTuple

PERCENTILES = (5, 25, 50, 75, 95)
FEW_DECKS = 4  # with more, a round from a full shoe stands well enough for any

ProgressCallback = Callable[[float], None]  # told the share that is done


class VisitLimits(NamedTuple):
    """What a player means to do."""

    rounds: int
    bankroll: float | None  # None to play every round, whatever is lost
    bet: int  # in cents, which only sets the picture's bands at round sums
    least: float = 1.0  # the smallest bet: with less left, the player is broke


class VisitOdds(NamedTuple):
    expected: float
    percentiles: list[float]
    chance_ahead: float
    chance_broke: float | None  # None for a player who plays every round
    rounds: float  # played, on average
    band: float  # the width of each band of results; one of them is centred on 0
    lowest_band: int
    bands: list[float]  # the chance of ending in each, and not broke; the ends are open
