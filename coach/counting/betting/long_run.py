"""What a counter wins in the long run, and the risk of never getting there."""

from collections.abc import Sequence
from enum import StrEnum
from itertools import accumulate
from math import exp, log, sqrt
from typing import NamedTuple

from coach.counting.betting.bets import Bets
from coach.counting.model.values import SolvedShoes
from coach.strategy.index import IndexPlay

ACCEPTED_RUIN = 0.05
KELLYS_RUIN = 0.135  # betting more than this risks makes a bankroll grow more slowly
USUAL_SQUARE = 1.3  # the mean square of one hand's result, which varies little with the count
SURE = 3  # standard errors


class LongRunVerdict(StrEnum):
    WINS = "wins"
    LOSES = "loses"
    UNCLEAR = "unclear"  # the simulation cannot tell


class LongRun(NamedTuple):
    """A counter's results a round, in units."""

    win: float
    standard_error: float
    sd: float
    mean_bet: float
    by_count: list[tuple[int, float, float]]  # each count, its frequency and a hand's edge

    @property
    def verdict(self) -> LongRunVerdict:
        if abs(self.win) <= SURE * self.standard_error:
            return LongRunVerdict.UNCLEAR
        return LongRunVerdict.WINS if self.win > 0 else LongRunVerdict.LOSES

    @property
    def last_bad_count(self) -> int | None:
        """The count up to which sitting out gains most. None if the edge is never the player's."""
        wins = list(accumulate(frequency * edge for _, frequency, edge in self.by_count))
        worst = wins.index(min(wins))
        return self.by_count[worst][0] if wins[worst] < min(wins[-1], 0) else None

    def ruin(self, bankroll: float) -> float | None:
        """The chance of ever losing it all."""
        if self.verdict is LongRunVerdict.UNCLEAR:
            return None
        return exp(-2 * max(self.win, 0) * bankroll / self.sd**2)

    @property
    def bankroll_needed(self) -> float | None:
        """For a lifetime chance of ruin of `ACCEPTED_RUIN`."""
        if self.verdict is not LongRunVerdict.WINS:
            return None
        return -log(ACCEPTED_RUIN) * self.sd**2 / (2 * self.win)

    @property
    def n0(self) -> float | None:
        """The rounds that it takes for the expected win to equal one standard deviation."""
        return (self.sd / self.win) ** 2 if self.win > 0 else None

    @property
    def score(self) -> float | None:
        """The dollars won in 100 rounds with $10,000, bet at Kelly's risk."""
        return self.n0 and 1e6 / self.n0


class SimulationSpec(NamedTuple):
    """All that the cards of a simulation depend on, besides the table and the system."""

    indices: Sequence[IndexPlay]
    lowest: int  # the counts run from here, and the ends hold all beyond them
    hands: Sequence[int]  # played at each
    seats: int
    seed: int
    most_cards: int

    @property
    def counts(self) -> range:
        return range(self.lowest, self.lowest + len(self.hands))


class CountResult(NamedTuple):
    """What the rounds at one count come to, with one unit on each hand."""

    at: int
    frequency: float
    edge: float  # on each hand
    square: float  # the mean square of a round's result


def rough_results(shoes: SolvedShoes) -> tuple[CountResult, ...]:
    """Each count's results from the solved shoes alone, which takes no simulation."""
    return tuple(
        CountResult(count, frequency, shoes.edge(count), USUAL_SQUARE)
        for count, frequency in shoes.counts.frequencies.items()
    )


class ResultsByCount(NamedTuple):
    """From these follows the long run of any amounts on the same hands."""

    by_count: Sequence[CountResult]
    errors: Sequence[Sequence[float]]  # the covariances of the counts' parts of a round's result

    def edge_at(self, count: int) -> float:
        return min(self.by_count, key=lambda row: abs(row.at - count)).edge

    def long_run(self, bets: Bets) -> LongRun:
        rows = self.by_count
        each = [bets.at(row.at).cents / bets.unit for row in rows]
        win = sum(row.frequency * row.edge * bets.units(row.at) for row in rows)
        square = sum(
            row.frequency * row.square * bet**2 for row, bet in zip(rows, each, strict=True)
        )
        error = sum(
            each[m] * each[n] * part
            for m, line in enumerate(self.errors)
            for n, part in enumerate(line)
        )
        return LongRun(
            win=win,
            standard_error=sqrt(max(error, 0)),
            sd=sqrt(max(square - win**2, 0)),
            mean_bet=sum(row.frequency * bets.units(row.at) for row in rows),
            by_count=[(row.at, row.frequency, row.edge) for row in rows],
        )
