"""What a player loses to mistakes now, with a range.

The scheduler asks a miss until it is right, so an item's own record says little. Instead each item
is in a state (new, just missed, corrected or clean), and the player's latest answers show how
often an item in that state is missed next.
"""

from collections import defaultdict
from collections.abc import Sequence
from enum import Enum, auto
from math import inf, sqrt
from typing import NamedTuple

from coach.learning.decisions import Decision
from coach.learning.item import Item
from coach.learning.learner import Learner
from coach.learning.memory import MISSED

RECENT = 2000  # answers that are looked at
_HALF_LIFE = 60  # answers
_PRIOR = 3  # answers that weigh as much as what is assumed without any
_OBVIOUS_SLIPS = 0.1  # for each slip on a real decision
_NINETY_PERCENT = 1.645  # standard deviations


class _State(Enum):
    NEW = auto()
    MISSED = auto()
    CORRECTED = auto()  # right now, but missed once
    CLEAN = auto()


class _Rate(NamedTuple):
    mean: float
    answers: float

    @property
    def variance(self) -> float:
        """Of the mean. Even a run with no miss leaves some doubt."""
        return (self.mean + 0.5 / (self.answers + 1)) * (1 - self.mean) / (self.answers + 1)


class Range(NamedTuple):
    likely: float
    low: float
    high: float

    def plus(self, edge: float) -> "Range":
        return Range(*(edge + loss for loss in self))


class Estimate:
    def __init__(
        self, learner: Learner, decisions: Sequence[Decision], recent: Sequence[tuple[Item, bool]]
    ) -> None:
        """`recent` holds the latest answers' items and whether each was right, oldest first."""
        self._learner = learner
        obvious = {decision.item for decision in decisions if decision.obvious}
        states: dict[Item, _State] = {}
        tests: list[tuple[_State, bool, int]] = []
        now = 0  # time passes only with fresh questions, and not while misses are retried
        for item, right in recent:
            state = states.get(item, _State.NEW)
            now += state is not _State.MISSED
            if state is _State.MISSED or item not in obvious:
                tests.append((state, right, now))
            clean = state in (_State.NEW, _State.CLEAN)
            states[item] = (
                _State.MISSED if not right else _State.CLEAN if clean else _State.CORRECTED
            )

        def rate(assumed: float, *among: _State, half_life: float = _HALF_LIFE) -> _Rate:
            aged = [(0.5 ** ((now - at) / half_life), ok) for was, ok, at in tests if was in among]
            weight = sum(weight for weight, _ in aged) + _PRIOR
            missed = sum(weight for weight, ok in aged if not ok) + _PRIOR * assumed
            return _Rate(missed / weight, weight)

        fresh = rate(0.05, _State.NEW, _State.CLEAN, _State.CORRECTED)
        held = rate(fresh.mean / 20, _State.CLEAN, _State.CORRECTED, half_life=2 * _HALF_LIFE)
        self._rates = {
            _State.NEW: rate(fresh.mean, _State.NEW),
            _State.MISSED: rate(0.6, _State.MISSED),
            _State.CORRECTED: rate(held.mean, _State.CORRECTED),
            _State.CLEAN: held,
        }
        # The learner's analogies rest on every first meeting; the player may have moved on since.
        ever = rate(0.05, _State.NEW, half_life=inf)
        self._progress = min(1.0, self._rates[_State.NEW].mean / ever.mean)

    def total(self, decisions: Sequence[Decision]) -> Range:
        """The range should hold the truth nine times in ten."""
        likely = variance = 0.0
        exposed: dict[_State, float] = defaultdict(float)
        for decision in decisions:
            chance, exposure = self._chance(decision), self._learner.loss_if_wrong(decision)
            likely += chance * exposure
            variance += chance * (1 - chance) * exposure**2
            exposed[self._state(decision)] += 0 if decision.obvious else exposure
        variance += sum(self._rates[state].variance * size**2 for state, size in exposed.items())
        spread = _NINETY_PERCENT * sqrt(variance)
        return Range(likely, max(0.0, likely - spread), likely + spread)

    def _state(self, decision: Decision) -> _State:
        memory = self._learner.memories.get(decision.item)
        if memory is None:
            return _State.NEW
        if memory.marks[-1] == MISSED:
            return _State.MISSED
        return _State.CORRECTED if MISSED in memory.marks else _State.CLEAN

    def _chance(self, decision: Decision) -> float:
        state = self._state(decision)
        if state is _State.NEW:
            return self._learner.by_analogy(decision) * self._progress
        slips = decision.obvious and state is _State.CLEAN
        return self._rates[state].mean * (_OBVIOUS_SLIPS if slips else 1)
