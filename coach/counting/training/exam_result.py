"""How a counting exam went, and what it takes to pass."""

from collections.abc import Mapping, Sequence
from enum import StrEnum
from math import inf
from typing import NamedTuple

from coach.counting.training.mistake_causes import MistakeCause
from coach.strategy.index import IndexPlay

FEWEST_CARDS = 700  # for an exam to count; about three shoes of six decks
DEALERS_SPEED = 0.6  # seconds a card, which is a deck in about the usual standard of 30
SHARE_NEEDED = 0.9  # of the plan's long-run win, which must be left after the player's mistakes
_CARDS_PER_SLIP = 600  # one slip in the count is allowed for each so many cards
_WRONG_BET_SHARE = 0.05  # the share of rounds on which a wrong bet is allowed


class CountingExamFault(StrEnum):
    """A weakness that the counting exam can find, and so something to drill.

    A count that slips spoils the rest, so it is listed first.
    """

    COUNTING = MistakeCause.COUNTING.value
    BETTING = MistakeCause.BETTING.value
    PLAYING = MistakeCause.PLAYING.value
    PACE = "pace"


class CountingExamResult(NamedTuple):
    """The figures from one counting exam, and the verdict that follows from them."""

    finished: bool
    rounds: int
    cards: int
    tested_count_and_bets: bool  # the count was asked for, and a raise came up if the plan has any
    speed: float  # seconds a card
    lost: Mapping[MistakeCause, float]  # the share of the plan's long-run win lost to each cause
    # The risk of ruin as the player bet and played, on a bankroll with which the plan itself would
    # have the usual risk.
    ruin: float
    count_slips: int  # the fewest miscounted cards that would explain the counts given
    wrong_bets: int  # those that a wrong count does not explain
    wrong_plays: int  # those that a wrong count does not explain
    missed_indices: bool  # some of the wrong plays were index plays
    indices_asked: int  # in the questions at the end
    unknown_indices: Sequence[IndexPlay]  # those missed in the questions at the end
    pace: float  # seconds an answer, on average
    pace_allowed: float | None  # the limit on that, if any
    time_outs: int

    @property
    def share_of_win_kept(self) -> float:
        """The share of the plan's long-run win that is left after the player's mistakes."""
        return max(0.0, 1 - sum(self.lost.values()))

    @property
    def slips_allowed(self) -> int:
        """How many miscounted cards a pass allows, for the number of cards dealt."""
        return self.cards // _CARDS_PER_SLIP

    @property
    def wrong_bets_allowed(self) -> int:
        """How many wrong bets a pass allows: 5% of the rounds, rounded down."""
        return int(_WRONG_BET_SHARE * self.rounds)

    @property
    def costliest_cause(self) -> CountingExamFault | None:
        """The kind of mistake that lost most of the win, or None if nothing was lost."""
        cause = max(self.lost, key=self.lost.__getitem__)
        return CountingExamFault(cause) if self.lost[cause] else None

    @property
    def faults(self) -> list[CountingExamFault]:
        """Each weakness that is bad enough to fail the exam.

        Slips and wrong bets are counted as well as priced, because too big a bet loses none of the
        win, and a short exam meets few of a miscount's costs.
        """
        fails = {
            CountingExamFault.COUNTING: self.count_slips > self.slips_allowed,
            CountingExamFault.BETTING: self.wrong_bets > self.wrong_bets_allowed,
            CountingExamFault.PLAYING: bool(self.unknown_indices),
            CountingExamFault.PACE: self.pace > (self.pace_allowed or inf) or self.time_outs > 0,
        }
        if self.costliest_cause and self.share_of_win_kept < SHARE_NEEDED:
            fails[self.costliest_cause] = True
        return [fault for fault in CountingExamFault if fails[fault]]

    @property
    def to_drill(self) -> CountingExamFault | None:
        """The one weakness to practise next, or None if there is none.

        A fault in counting comes first, then the costliest cause if it is a fault, then any other
        fault. With no fault, it is whatever cost most.
        """
        if CountingExamFault.COUNTING not in self.faults and self.costliest_cause in self.faults:
            return self.costliest_cause
        return next(iter(self.faults), self.costliest_cause)

    @property
    def passed(self) -> bool:
        """Whether the exam was finished, tested both counting and betting, and found no fault."""
        return self.finished and self.tested_count_and_bets and not self.faults

    @property
    def is_conclusive(self) -> bool:
        """Whether the exam counts for or against being ready: finished, long and fast enough."""
        return self.finished and self.cards >= FEWEST_CARDS and self.speed <= DEALERS_SPEED
