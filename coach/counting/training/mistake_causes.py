"""Blames each of a counter's mistakes at the table on their counting, betting or playing."""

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
    """One wrong bet or play at the table, with its cost and its cause."""

    round: int  # how many were settled before it
    cents: float
    cause: MistakeCause | None  # None for one that a fair reading of the tray would excuse
    # Whether it would have been right for a player whose running count was off by so much.
    is_right_if_off_by: Callable[[float], bool]


class MistakeTracker:
    """Collects a counter's mistakes, and blames on the count those that a miscount explains."""

    def __init__(self) -> None:
        self.unchecked: list[CounterMistake] = []  # made since the count was last asked for
        self._checked: list[CounterMistake] = []

    def blame_miscount(self, *count_errors: float) -> None:
        """After a count check, blame counting for each new mistake that a miscount explains.

        Each of `count_errors` is an amount by which the player's running count may have been off.
        """
        for mistake in self.unchecked:
            if any(error and mistake.is_right_if_off_by(error) for error in count_errors):
                mistake.cause = MistakeCause.COUNTING
        self._checked += self.unchecked
        self.unchecked = []

    def in_settled_rounds(self, ledger: Ledger) -> list[CounterMistake]:
        """The mistakes made so far, leaving out those of a round that was not finished.

        `ledger` says how many rounds have been settled.
        """
        return [
            mistake for mistake in self._checked + self.unchecked if mistake.round < ledger.rounds
        ]

    def costs(self, ledger: Ledger) -> dict[MistakeCause, int]:
        """The cents lost to mistakes, split by cause.

        The largest part takes up the rounding, so that they add up to the ledger's figure.
        """
        mistakes = self.in_settled_rounds(ledger)
        costs = {
            cause: round(sum(mistake.cents for mistake in mistakes if mistake.cause is cause))
            for cause in MistakeCause
        }
        largest = max(costs, key=costs.__getitem__)
        costs[largest] += ledger.mistakes - sum(costs.values())
        return costs
