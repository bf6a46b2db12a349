"""Asking a counter at the table for the running count."""

from random import Random

from coach.counting.count_exercise import running_count
from coach.counting.system import System
from coach.practice.ports import RunningPrompt
from coach.practice.sitting import Sitting

_CHECK_CHANCE = 0.25  # of being asked for the count after a round
_LONGEST_UNCHECKED = 6  # rounds


class CountChecks:
    def __init__(self, system: System, rng: Random) -> None:
        self._system = system
        self._rng = rng
        self._unchecked = 0  # rounds

    def after_round(self, sitting: Sitting, running: int, *, slipped: bool) -> int | None:
        """How far off the player is, if they are asked: always after a slip, and now and then."""
        self._unchecked += 1
        by_chance = self._rng.random() < _CHECK_CHANCE
        if sitting.over or not (by_chance or slipped or self._unchecked >= _LONGEST_UNCHECKED):
            return None
        given = sitting.insist(running_count(self._system, RunningPrompt(), running))
        self._unchecked = 0
        return round(given.value) - running
