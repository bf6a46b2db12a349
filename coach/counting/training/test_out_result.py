"""How a test-out went, and what it takes to pass."""

from collections.abc import Mapping, Sequence
from enum import StrEnum
from math import inf
from typing import NamedTuple

from coach.counting.training.mistake_causes import MistakeCause
from coach.strategy.index import IndexPlay

FEWEST_CARDS = 700  # three shoes of six decks
DEALERS_SPEED = 0.6  # seconds a card, which is a deck in about the usual standard of 30
SHARE_NEEDED = 0.9
_CARDS_TO_A_SLIP = 600
_WRONG_BETS = 0.05


class TestOutFault(StrEnum):
    """What to drill. A count that slips spoils the rest, so it comes first."""

    COUNTING = MistakeCause.COUNTING.value
    BETTING = MistakeCause.BETTING.value
    PLAYING = MistakeCause.PLAYING.value
    PACE = "pace"


class TestOutResult(NamedTuple):
    finished: bool
    rounds: int
    cards: int
    is_telling: bool  # the count was asked for, and called for a raise
    speed: float
    lost: Mapping[MistakeCause, float]  # shares of the plan's win
    ruin: float  # as the player bet and played, with a bankroll that gives the plan the usual risk
    count_slips: int  # the fewest cards that would explain the counts given
    wrong_bets: int  # that a wrong count does not explain
    wrong_plays: int  # the same
    missed_indices: bool  # some of those were index plays
    indices_asked: int  # at the end
    unknown_indices: Sequence[IndexPlay]  # of those
    pace: float
    pace_allowed: float | None  # seconds an answer, on average
    time_outs: int

    @property
    def survives(self) -> float:
        return max(0.0, 1 - sum(self.lost.values()))

    @property
    def slips_allowed(self) -> int:
        return self.cards // _CARDS_TO_A_SLIP

    @property
    def wrong_bets_allowed(self) -> int:
        return int(_WRONG_BETS * self.rounds)

    @property
    def dearest(self) -> TestOutFault | None:
        cause = max(self.lost, key=self.lost.__getitem__)
        return TestOutFault(cause) if self.lost[cause] else None

    @property
    def faults(self) -> list[TestOutFault]:
        """Too big a bet loses no win, and a short test meets few of a miscount's costs."""
        found = {
            TestOutFault.COUNTING: self.count_slips > self.slips_allowed,
            TestOutFault.BETTING: self.wrong_bets > self.wrong_bets_allowed,
            TestOutFault.PLAYING: bool(self.unknown_indices),
            TestOutFault.PACE: self.pace > (self.pace_allowed or inf) or self.time_outs > 0,
        }
        if self.dearest and self.survives < SHARE_NEEDED:
            found[self.dearest] = True
        return [fault for fault in TestOutFault if found[fault]]

    @property
    def to_drill(self) -> TestOutFault | None:
        if TestOutFault.COUNTING not in self.faults and self.dearest in self.faults:
            return self.dearest
        return next(iter(self.faults), self.dearest)

    @property
    def passed(self) -> bool:
        return self.finished and self.is_telling and not self.faults

    @property
    def is_conclusive(self) -> bool:
        """Whether it counts, for or against being ready."""
        return self.finished and self.cards >= FEWEST_CARDS and self.speed <= DEALERS_SPEED
