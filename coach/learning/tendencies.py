"""What a player's answers say of the player, and so of decisions that they have not been asked.

A mistake's chance starts from what draws anyone to it, and from whether it is timid or bold. That
is scaled by how this player fared, against the same expectation, in ever narrower groups: on all
mistakes, on those that lean the same way, on those of its sort, in its family, in its row, and in
the cells that touch it. Each group starts from what the wider one found.
"""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from itertools import pairwise

from coach.learning.decisions import Decision
from coach.learning.memory import FAILED, ItemMemory
from coach.learning.mistakes import Lean, Mistake, MistakeReason, in_cell
from coach.strategy.neighbours import beside

# The chance of each sort of mistake, before anything is known of the player.
_PRIORS = {
    MistakeReason.NEXT_UPCARD: 0.25,
    MistakeReason.TEMPTING: 0.15,
    MistakeReason.RIVAL: 0.05,
    MistakeReason.UNTAUGHT: 0.03,
    MistakeReason.NEXT_ROW: 0.03,
    MistakeReason.NONE: 0.015,
}
# Four in five of the misplays in a casino were too cautious (Carlin and Robinson, 2009). These
# factors make that so of the mistakes that are expected of a new player.
_LEANS = {Lean.TIMID: 1.7, Lean.BOLD: 0.4}
PLAIN = 0.1  # what is left of a chance on a plain hand
_SURE = 0.9  # that no guess passes

# The expected misses that weigh as much as what was believed before. The fewer, the more one tells.
_LEVEL = 0.25  # for a player's level, their lean, and their weakness for a sort of mistake
_ROW = 0.25  # for one row, which many people play alike against every upcard
_LIKENESS = 1.5  # for a family, and for the cells that touch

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


class PlayerTendencies:
    def __init__(self) -> None:
        self._overall = _Misses()
        self._among: dict[str, _Misses] = defaultdict(_Misses)
        self._after = {True: _Misses(), False: _Misses()}  # by whether the last answer failed
        # For each sort and family, its prior and its factor. They hold until the next answer.
        self._families: dict[tuple[str, str], tuple[float, float]] = {}

    def count(
        self, decision: Decision, mistakes: Sequence[Mistake], memory: ItemMemory, sign: int
    ) -> None:
        """Add a decision's record to the evidence, or with a `sign` of -1 take it out."""
        self._families.clear()
        marks = memory.marks_on_hands
        has_failed = not set(marks).isdisjoint(FAILED)
        if has_failed or not decision.obvious:
            for last, mark in pairwise(marks):
                self._after[last in FAILED].add(sign * (mark in FAILED), sign)
        # A hint or a time-out names no play, so it stands for the likeliest.
        made = min(mistakes, key=lambda mistake: (mistake.play != memory.mistake, mistake.reason))
        touching = beside(decision.item.cell)
        for mistake in mistakes:
            if memory.has_met(mistake.play):
                record = sign * (has_failed and mistake is made), sign * _prior(mistake)
                sort, family, row, _ = mistake.kin
                near = [in_cell(cell, mistake.play, plain=mistake.plain) for cell in touching]
                self._overall.add(*record)
                for group in (mistake.lean, sort, family, row, *near):
                    self._among[group].add(*record)

    @property
    def missed(self) -> float:
        """How many decisions have a miss among their last answers."""
        return self._overall.missed

    def guess(self, mistake: Mistake) -> float:
        """Its chance, going only by how the player fared on other decisions."""
        sort, family, row, cell = mistake.kin
        if (known := self._families.get((sort, family))) is None:
            known = self._families[sort, family] = _prior(mistake), self._family_factor(mistake)
        prior, factor = known
        if in_row := self._among.get(row):
            factor = in_row.factor(factor, _ROW)
        if near := self._among.get(cell):
            factor = near.factor(factor, _LIKENESS)
        return min(factor * prior, _SURE)

    def guess_by_family(self, mistake: Mistake) -> float:
        """Like `guess`, without what its own row and the cells that touch it say."""
        return min(self._family_factor(mistake) * _prior(mistake), _SURE)

    def _family_factor(self, mistake: Mistake) -> float:
        # Skill carries over to both leans, but timid misses are no sign of bold ones.
        factor = self._among[mistake.lean].factor(min(self._level(), 1), _LEVEL)
        if mistake.plain:  # only the weak miss plain hands
            factor *= min(factor, 1)
        factor = self._among[mistake.kin.sort].factor(factor, _LEVEL)
        return self._among[mistake.kin.family].factor(factor, _LIKENESS)

    def rate(self, memory: ItemMemory) -> float:
        """How often the player's next answer has been a miss, after a last one like this."""
        failed = bool(memory.failures_in_a_row)
        assumed = self._assumed(failed=failed)
        return self._after[failed].factor(assumed, _ANSWERS * assumed)

    def misses_behind(self, memory: ItemMemory | None) -> tuple[Hashable, float]:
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
    return _PRIORS[mistake.reason] * _LEANS[mistake.lean] * (PLAIN if mistake.plain else 1)
