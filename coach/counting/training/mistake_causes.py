"""What a counter's mistakes are put down to."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum

from coach.practice.ledger import Ledger


class MistakeCause(StrEnum):
    COUNTING = "counting"
    BETTING = "betting"
    PLAYING = "playing"


@dataclass
class CounterMistake:
    round: int  # how many were settled before it
    cents: float
    cause: MistakeCause | None  # None for one that a fair reading of the tray would excuse
    is_right_if_off_by: Callable[[float], bool]


class MistakeTracker:
    def __init__(self) -> None:
        self.unchecked: list[CounterMistake] = []  # made since the count was last asked for
        self._checked: list[CounterMistake] = []

    def count_checked(self, *offs: float) -> None:
        """A wrong count takes the blame for each new slip that it explains."""
        for slip in self.unchecked:
            if any(off and slip.is_right_if_off_by(off) for off in offs):
                slip.cause = MistakeCause.COUNTING
        self._checked += self.unchecked
        self.unchecked = []

    def slips(self, ledger: Ledger) -> list[CounterMistake]:
        """Those of the rounds that were settled."""
        return [slip for slip in self._checked + self.unchecked if slip.round < ledger.rounds]

    def costs(self, ledger: Ledger) -> dict[MistakeCause, int]:
        """The ledger's mistakes, by their cause. The largest takes up the rounding."""
        slips = self.slips(ledger)
        costs = {
            cause: round(sum(s.cents for s in slips if s.cause is cause)) for cause in MistakeCause
        }
        largest = max(costs, key=costs.__getitem__)
        costs[largest] += ledger.mistakes - sum(costs.values())
        return costs
