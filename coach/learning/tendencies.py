"""What a player's answers say about the player, and so about decisions not yet asked.

A mistake's chance starts from what draws anyone to it, and from whether it is timid or bold. That
is scaled by how this player fared, against the same expectation, in ever narrower groups: on all
mistakes, on those that lean the same way, on those with the same reason, in its family, in its row,
and in the cells that touch it. Each group starts from what the wider one found. `MistakeGroups`
defines the groups.

Four in five of a new player's mistakes are expected to be timid, as Carlin and Robinson found in a
casino (Judgment and Decision Making, 2009; we have the figure second-hand). A few misses of either
kind change that.
"""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from itertools import pairwise

from coach.learning.decisions import Decision
from coach.learning.memory import FAILED, ItemMemory
from coach.learning.mistakes import Lean, Mistake, MistakeReason, cell_group_name
from coach.strategy.neighbours import surrounding_cells

# The chance of each sort of mistake, before anything is known of the player.
_PRIORS = {
    MistakeReason.NEXT_UPCARD: 0.25,
    MistakeReason.TEMPTING: 0.15,
    MistakeReason.RIVAL: 0.05,
    MistakeReason.UNTAUGHT: 0.03,
    MistakeReason.NEXT_ROW: 0.03,
    MistakeReason.NONE: 0.015,
}
# These factors make four in five of the mistakes expected of a new player timid.
_LEAN_FACTORS = {Lean.TIMID: 1.7, Lean.BOLD: 0.4}
OBVIOUS_FACTOR = 0.1  # multiplies the chance of a mistake on an obvious hand
_HIGHEST_GUESS = 0.9

# The weight of the earlier belief about a group, as a number of misses. The lower it is, the
# further each real answer moves the estimate.
_LEVEL_WEIGHT = (
    0.25  # for all mistakes, for the timid or the bold ones, and for those with one reason
)
_ROW_WEIGHT = 0.25  # for one row, which many people play alike against every upcard
_LIKENESS_WEIGHT = 1.5  # for a family, and for the cells that touch

# The chances of a miss that are assumed until the player's own answers outweigh them.
_MISS_AFTER_MISS = 0.6
_MISS_AFTER_RIGHT = 0.005
_ASSUMED_ANSWERS = 10  # those two chances weigh as much as this many real answers


@dataclass(slots=True)
class _Misses:
    """The misses among some answers, and how many were expected."""

    missed: float = 0.0
    expected: float = 0.0

    def add(self, missed: float, expected: float) -> None:
        """Add to the number of misses that were made, and to the number that were expected."""
        self.missed += missed
        self.expected += expected

    def factor(self, believed: float, weight: float) -> float:
        """Estimate the real misses for each one expected, from an earlier belief and these answers.

        `believed` is the earlier estimate, and `weight` is how many misses it counts for. The
        result is the mean of the posterior gamma distribution.
        """
        return (weight + self.missed) / (weight / believed + self.expected)


class PlayerTendencies:
    """Counts a player's misses by kind of mistake, and predicts other mistakes from them."""

    def __init__(self) -> None:
        self._overall = _Misses()
        self._by_group: dict[str, _Misses] = defaultdict(_Misses)
        self._by_last_failed = {True: _Misses(), False: _Misses()}
        # The prior chance and the factor for each reason and family, kept until the next answer.
        self._family_cache: dict[tuple[str, str], tuple[float, float]] = {}

    def add_evidence(
        self, decision: Decision, mistakes: Sequence[Mistake], memory: ItemMemory, sign: int
    ) -> None:
        """Add the player's record on a decision to the counts, or with a `sign` of -1 remove it.

        The counts are of misses by kind of mistake. `mistakes` are the wrong plays possible at the
        decision, and `memory` has the player's last few answers to it.
        """
        self._family_cache.clear()
        marks = memory.marks_on_hands
        has_recent_failure = not set(marks).isdisjoint(FAILED)
        if has_recent_failure or not decision.obvious:
            for last, mark in pairwise(marks):
                self._by_last_failed[last in FAILED].add(sign if mark in FAILED else 0, sign)
        # A hint or a time-out names no wrong play, so the one with the first reason is blamed.
        made = min(mistakes, key=lambda mistake: (mistake.play != memory.mistake, mistake.reason))
        touching = surrounding_cells(decision.item.cell)
        for mistake in mistakes:
            if memory.was_offered(mistake.play):
                missed = sign if has_recent_failure and mistake is made else 0
                expected = sign * _prior_chance(mistake)
                reason, family, row, _ = mistake.groups
                near = [
                    cell_group_name(cell, mistake.play, plain=mistake.is_on_obvious_hand)
                    for cell in touching
                ]
                self._overall.add(missed, expected)
                for group in (mistake.lean, reason, family, row, *near):
                    self._by_group[group].add(missed, expected)

    @property
    def decisions_missed(self) -> float:
        """How many decisions have a miss or a hint among their last few answers."""
        return self._overall.missed

    def chance_of(self, mistake: Mistake) -> float:
        """The chance that the player makes this mistake, from how they did on similar ones."""
        reason, family, row, cell = mistake.groups
        cached = self._family_cache.get((reason, family))
        if cached is None:
            cached = (_prior_chance(mistake), self._family_factor(mistake))
            self._family_cache[reason, family] = cached
        prior, factor = cached
        if in_row := self._by_group.get(row):
            factor = in_row.factor(factor, _ROW_WEIGHT)
        if near := self._by_group.get(cell):
            factor = near.factor(factor, _LIKENESS_WEIGHT)
        return min(factor * prior, _HIGHEST_GUESS)

    def chance_by_family(self, mistake: Mistake) -> float:
        """The chance of this mistake, ignoring the evidence from its row and nearby cells.

        So it goes only by wider groups of mistakes, the narrowest being the same wrong play for the
        same right one on similar hands.
        """
        return min(self._family_factor(mistake) * _prior_chance(mistake), _HIGHEST_GUESS)

    def _family_factor(self, mistake: Mistake) -> float:
        """How many times likelier than a new player this one is to make mistakes like this one.

        Its family is the same wrong play for the same right one, in one section of the chart,
        against either the low upcards or the high ones.
        """
        # Skill carries over to both leans, but timid misses are no sign of bold ones.
        factor = self._by_group[mistake.lean].factor(min(self._overall_factor(), 1), _LEVEL_WEIGHT)
        if mistake.is_on_obvious_hand:  # only weak players miss obvious hands
            factor *= min(factor, 1)
        factor = self._by_group[mistake.groups.reason].factor(factor, _LEVEL_WEIGHT)
        return self._by_group[mistake.groups.family].factor(factor, _LIKENESS_WEIGHT)

    def next_miss_rate(self, memory: ItemMemory) -> float:
        """The chance of missing an item next time, given whether it was missed last time.

        That is how often, over all items, the player's next answer has been a miss after a miss, or
        after a right answer.
        """
        failed = bool(memory.failures_in_a_row)
        assumed = self._assumed_miss_rate(failed=failed)
        return self._by_last_failed[failed].factor(assumed, _ASSUMED_ANSWERS * assumed)

    def evidence_for_rate(self, memory: ItemMemory | None) -> tuple[Hashable, float]:
        """Which miss rate applies to an item with this memory, and how many misses it rests on.

        The first value is None for an item never asked, and otherwise whether its last answer
        failed. The second includes the misses assumed before any answer.
        """
        if memory is None:
            return None, self._overall.missed + _LEVEL_WEIGHT
        failed = bool(memory.failures_in_a_row)
        return failed, self._by_last_failed[
            failed
        ].missed + _ASSUMED_ANSWERS * self._assumed_miss_rate(failed=failed)

    def _assumed_miss_rate(self, *, failed: bool) -> float:
        """The starting assumption for the chance of a miss, after a failure or a right answer."""
        return _MISS_AFTER_MISS if failed else _MISS_AFTER_RIGHT * min(self._overall_factor(), 1)

    def _overall_factor(self) -> float:
        """The player's misses over all decisions, for each one expected of a new player."""
        return self._overall.factor(1.0, _LEVEL_WEIGHT)


def _prior_chance(mistake: Mistake) -> float:
    """The chance of this mistake before anything is known about the player."""
    return (
        _PRIORS[mistake.reason]
        * _LEAN_FACTORS[mistake.lean]
        * (OBVIOUS_FACTOR if mistake.is_on_obvious_hand else 1)
    )
