"""What a counter wins in the long run, and the risk of never getting there."""

from collections.abc import Sequence
from enum import StrEnum
from math import exp, log, sqrt
from pathlib import Path
from typing import NamedTuple

from coach.counting.bets import Bets
from coach.counting.counter import Counting
from coach.counting.indices import Index
from coach.errors import CoachError
from coach.game.money import dollars

ACCEPTED_RUIN = 0.05
KELLYS_RUIN = 0.135  # betting more than this risks makes a bankroll grow more slowly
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
    by_count: list[tuple[int, float, float]]  # each count, its frequency and a hand's edge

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

    @property
    def n0(self) -> float | None:
        """The rounds that it takes for the expected win to equal one standard deviation."""
        return (self.sd / self.win) ** 2 if self.win > 0 else None

    @property
    def score(self) -> float | None:
        """The dollars won in 100 rounds with $10,000, bet at Kelly's risk."""
        return self.n0 and 1e6 / self.n0


class Trial(NamedTuple):
    """All that the cards of a simulation depend on, besides the table and the system."""

    indices: Sequence[Index]
    lowest: int  # the counts run from here, and the ends hold all beyond them
    hands: Sequence[int]  # played at each
    seats: int
    seed: int
    most_cards: int

    @property
    def counts(self) -> range:
        return range(self.lowest, self.lowest + len(self.hands))


class Return(NamedTuple):
    """What the rounds at one count come to, with one unit on each hand."""

    at: int
    frequency: float
    edge: float  # on each hand
    square: float  # the mean square of a round's result


class Returns(NamedTuple):
    """From these follows the long run of any amounts on the same hands."""

    by_count: Sequence[Return]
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


class CounterOdds(NamedTuple):
    counting: Counting
    bets: Bets  # as the table's limits allow them, or as they were chosen for a risk
    were_cut: bool  # to those limits
    are_saved: bool
    long_run: LongRun
    bankroll: int | None
    risk: float | None  # that the bets were chosen for
    lacks: int | None  # the bankroll that it would take, where this one is too small for the risk
    backup: Path | None = None  # of the saved bets that these replaced

    @property
    def ruin(self) -> float | None:
        """Over a lifetime."""
        return None if self.bankroll is None else self.long_run.ruin(self.bankroll / self.bets.unit)

    @property
    def misses_risk(self) -> bool:
        return self.risk is not None and (self.ruin is None or self.ruin > self.risk)

    @property
    def is_reckless(self) -> bool:
        return self.risk is None and (self.ruin or 0) > KELLYS_RUIN

    def why_no_bets(self) -> CoachError:
        """Where they miss the risk."""
        game = f"{self.counting.table.title} with {self.counting.system.title}"
        risk = f"a {100 * (self.risk or 0):g}% chance of ruin"
        if self.lacks is None or self.long_run.verdict is not Finding.WINS:
            return CoachError(
                f"No bets within the spread are shown to win at {game}, so no bankroll has {risk}.",
                "Widen the spread, sit out bad counts, or find a better game.",
            )
        return CoachError(
            f"No bets from {dollars(self.bets.unit)} at {game} keep {dollars(self.bankroll or 0)} "
            f"to {risk}.",
            f"That takes a bankroll of {dollars(self.lacks)}. Sitting out may need less.",
        )
