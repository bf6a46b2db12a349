"""What a player's answers say of the player, and so of decisions that they have not been asked.

A mistake starts from what draws anyone to it. That is scaled by how this player fared, against the
same expectation, on all others, on those of its sort, in its family and in the cells that touch it.
"""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from itertools import pairwise

from coach.learning.decisions import Decision
from coach.learning.memory import FAILED, Memory
from coach.learning.mistakes import Mistake, MistakeReason
from coach.strategy.chart import Cell
from coach.strategy.neighbours import beside

# The chance of each sort of mistake, before anything is known of the player.
_PRIORS = {
    **dict.fromkeys((MistakeReason.TEMPTING, MistakeReason.NEXT_UPCARD), 0.15),
    MistakeReason.RIVAL: 0.08,
    **dict.fromkeys((MistakeReason.UNTAUGHT, MistakeReason.NEXT_ROW), 0.02),
    MistakeReason.NONE: 0.01,
}
PLAIN = 0.1  # what is left of a chance on a plain hand
_SURE = 0.9  # that no guess passes

# The expected misses that weigh as much as what was believed before. A player's level, and their
# weakness for a sort of mistake, show quickly; one hand says less about others that look like it.
_LEVEL, _LIKENESS = 0.5, 3.0

# The chance of a miss after a miss, and after a right answer, until the player's own rates tell.
_AFTER_A_MISS, _SLIP = 0.6, 0.005
_ANSWERS = 10  # that weigh as much as those


@dataclass(slots=True)
class _Misses:
    """The misses among some answers, and how many were expected."""

    missed: float = 0.0
    expected: float = 0.0

    def add(self, missed: float, expected: float) -> None:
        self.missed += missed
        self.expected += expected

    def factor(self, believed: float, weight: float) -> float:
        """Misses for each one expected: the mean of a gamma distribution, after these answers."""
        return (weight + self.missed) / (weight / believed + self.expected)


class Traits:
    def __init__(self) -> None:
        self._overall = _Misses()
        self._among: dict[Hashable, _Misses] = defaultdict(_Misses)
        self._after = {True: _Misses(), False: _Misses()}  # by whether the last answer failed
        self._known: dict[Hashable, float] = {}  # since the last answer

    def count(
        self, decision: Decision, mistakes: Sequence[Mistake], memory: Memory, sign: int
    ) -> None:
        """Add a decision's record to the evidence, or with a `sign` of -1 take it out."""
        self._known.clear()
        if memory.has_failed or not decision.obvious:
            for last, mark in pairwise(memory.marks):
                self._after[last in FAILED].add(sign * (mark in FAILED), sign)
        # A hint or a time-out names no play, so it stands for the likeliest.
        made = min(mistakes, key=lambda mistake: (mistake.play != memory.mistake, mistake.reason))
        for mistake in mistakes:
            if memory.has_met(mistake.play):
                record = sign * (memory.has_failed and mistake is made), sign * _prior(mistake)
                near = [(mistake.play, mistake.plain, cell) for cell in beside(decision.item.cell)]
                self._overall.add(*record)
                for kin in ((mistake.plain, mistake.reason), mistake.family, *near):
                    self._among[kin].add(*record)

    @property
    def missed(self) -> float:
        """How many decisions have a miss among their last answers."""
        return self._overall.missed

    def guess(self, mistake: Mistake, cell: Cell) -> float:
        """Its chance, going only by how the player fared on other decisions."""
        key = mistake.reason, mistake.family
        if (factor := self._known.get(key)) is None:
            factor = self._level() ** (2 if mistake.plain else 1)  # only the weak miss plain hands
            factor = self._among[mistake.plain, mistake.reason].factor(factor, _LEVEL)
            factor = self._known[key] = self._among[mistake.family].factor(factor, _LIKENESS)
        if near := self._among.get((mistake.play, mistake.plain, cell)):
            factor = near.factor(factor, _LIKENESS)
        return min(factor * _prior(mistake), _SURE)

    def rate(self, memory: Memory) -> float:
        """How often the player's next answer has been a miss, after a last one like this."""
        failed = bool(memory.failures_in_a_row)
        assumed = self._assumed(failed=failed)
        return self._after[failed].factor(assumed, _ANSWERS * assumed)

    def misses_behind(self, memory: Memory | None) -> tuple[Hashable, float]:
        """Which of the player's rates a decision goes by, and how many misses that rests on."""
        if memory is None:
            return None, self._overall.missed + _LEVEL
        failed = bool(memory.failures_in_a_row)
        return failed, self._after[failed].missed + _ANSWERS * self._assumed(failed=failed)

    def _assumed(self, *, failed: bool) -> float:
        return _AFTER_A_MISS if failed else _SLIP * min(self._level(), 1)

    def _level(self) -> float:
        """The player's misses, for each one expected of anyone."""
        return self._overall.factor(1.0, _LEVEL)


def _prior(mistake: Mistake) -> float:
    return _PRIORS[mistake.reason] * (PLAIN if mistake.plain else 1)
