"""What a counter wins in the long run, and the risk of going broke before that."""

from collections.abc import Sequence
from enum import StrEnum
from itertools import accumulate
from math import exp, log, sqrt
from typing import NamedTuple

from coach.counting.betting.bets import Bets
from coach.counting.model.values import SolvedShoes
from coach.strategy.index import IndexPlay

ACCEPTED_RUIN = 0.05  # the lifetime chance of going broke for which a bankroll is sized
KELLYS_RUIN = 0.135  # the chance with full Kelly bets; bolder ones grow a bankroll more slowly
USUAL_MEAN_SQUARE = 1.3  # of one hand's net win on a bet of 1; it varies little with the count
SURE_STANDARD_ERRORS = (
    3  # how many standard errors from 0 a simulated win must be for its sign to be trusted
)


class LongRunVerdict(StrEnum):
    """Whether a counter's bets win or lose in the long run."""

    WINS = "wins"
    LOSES = "loses"
    UNCLEAR = "unclear"  # the simulation cannot tell


class LongRun(NamedTuple):
    """A counter's long-run results per round, in betting units."""

    win: float
    standard_error: float  # of the simulated `win`
    sd: float  # the standard deviation of one round's result
    mean_bet: float
    by_count: list[tuple[int, float, float]]  # each count, its frequency and a hand's edge there

    @property
    def verdict(self) -> LongRunVerdict:
        """Whether the bets win, lose, or come too near to even for the simulation to tell."""
        if abs(self.win) <= SURE_STANDARD_ERRORS * self.standard_error:
            return LongRunVerdict.UNCLEAR
        return LongRunVerdict.WINS if self.win > 0 else LongRunVerdict.LOSES

    @property
    def last_bad_count(self) -> int | None:
        """The count at or below which it gains most to sit out.

        It is None if sitting out the low counts gains nothing, or leaves nothing that wins.
        """
        wins_so_far = list(accumulate(frequency * edge for _, frequency, edge in self.by_count))
        worst = min(wins_so_far)
        if worst < min(wins_so_far[-1], 0):
            count, _, _ = self.by_count[wins_so_far.index(worst)]
            return count
        return None

    def chance_of_ruin(self, bankroll: float) -> float | None:
        """The chance of ever losing a bankroll of so many units. None if the verdict is unclear."""
        if self.verdict is LongRunVerdict.UNCLEAR:
            return None
        return exp(-2 * max(self.win, 0) * bankroll / self.sd**2)

    @property
    def bankroll_needed(self) -> float | None:
        """The bankroll, in units, with a 5% chance of ever being lost. None unless the bets win."""
        if self.verdict is not LongRunVerdict.WINS:
            return None
        return -log(ACCEPTED_RUIN) * self.sd**2 / (2 * self.win)

    @property
    def n0(self) -> float | None:
        """The rounds that it takes for the expected win to equal one standard deviation.

        It is None unless the expected win is above 0.
        """
        return (self.sd / self.win) ** 2 if self.win > 0 else None

    @property
    def score(self) -> float | None:
        """The game's SCORE: dollars won per 100 rounds with $10,000, bet at full Kelly's risk.

        It is None unless the expected win is above 0.
        """
        return None if self.n0 is None else 1e6 / self.n0


class SimulationSpec(NamedTuple):
    """Everything that decides how a simulation's cards fall, besides the table and the system."""

    indices: Sequence[IndexPlay]
    lowest: int  # the lowest count that is told apart
    hands: Sequence[int]  # how many are played at each count, from `lowest` up
    seats: int  # other players
    seed: int
    most_cards: int  # the simulation stops early once it has shuffled so many

    @property
    def counts(self) -> range:
        """The counts that the simulation tells apart. The two ends include all beyond them."""
        return range(self.lowest, self.lowest + len(self.hands))


class CountResult(NamedTuple):
    """The long-run result of the rounds that start at one count, with one unit on each hand."""

    at: int  # the count
    frequency: float  # its share of all rounds
    edge: float  # the player's expected win on each hand
    square: float  # the mean square of a round's net win


def rough_results(shoes: SolvedShoes) -> tuple[CountResult, ...]:
    """Estimate each count's frequency, edge and mean square, without a simulation.

    The edges are interpolated between `shoes`, which are solved exactly at a few true counts.
    """
    return tuple(
        CountResult(count, frequency, shoes.edge(count), USUAL_MEAN_SQUARE)
        for count, frequency in shoes.counts.frequencies.items()
    )


class ResultsByCount(NamedTuple):
    """The simulated results at each count, from which the long run of any bets can be worked out.

    Other amounts, or another bankroll, need no new simulation, as long as the same number of hands
    is played at each count.
    """

    by_count: Sequence[CountResult]
    # [count, count]: the covariances of the simulation's errors in each count's part of the win
    errors: Sequence[Sequence[float]]

    def edge_at(self, count: int) -> float:
        """The player's edge on a hand at this count, or at the nearest count that came up."""
        return min(self.by_count, key=lambda row: abs(row.at - count)).edge

    def long_run(self, bets: Bets) -> LongRun:
        """Work out the win per round, its standard deviation and its error, with these bets."""
        rows = self.by_count
        units_per_hand = [bets.at(row.at).cents / bets.unit for row in rows]
        win = sum(row.frequency * row.edge * bets.units(row.at) for row in rows)
        mean_square = sum(
            row.frequency * row.square * units**2
            for row, units in zip(rows, units_per_hand, strict=True)
        )
        error_variance = sum(
            units_per_hand[m] * units_per_hand[n] * covariance
            for m, covariances in enumerate(self.errors)
            for n, covariance in enumerate(covariances)
        )
        return LongRun(
            win=win,
            standard_error=sqrt(max(error_variance, 0)),
            sd=sqrt(max(mean_square - win**2, 0)),
            mean_bet=sum(row.frequency * bets.units(row.at) for row in rows),
            by_count=[(row.at, row.frequency, row.edge) for row in rows],
        )
