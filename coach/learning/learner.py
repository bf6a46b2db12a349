"""A model of the player: for each item, how likely a miss is and what it would cost.

An item's own answers speak for it. An item never asked starts from how tempting its mistakes are,
scaled by how this player fared, against the same expectation, on similar items and on the cells
that touch it.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from math import exp

from coach.game.actions import Action
from coach.learning.answer import HandAnswer
from coach.learning.decisions import Decision
from coach.learning.item import Item
from coach.learning.memory import SLOW, Memory, remember
from coach.strategy.neighbours import beside

# The chance of a miss, before anything is known of the player.
_OBVIOUS = 0.02
_HIT_OR_STAND = 0.2
_BOLD_PLAY = 0.35  # double, split or surrender, and any fallback
_UNSEEN_RANGE = (0.06, 0.9)  # evidence moves it no further, unless the hand is obvious

# The chance of a miss on an item's own record.
_AFTER_MISS = 0.6
_NOT_HOLDING = 0.08
_AFTER_SLOW = 0.1
_SLIP = 0.005  # times the estimate for an unseen item

_EVIDENCE = 0.5  # expected misses that weigh as much as what was believed before
_TEMPTATION = 0.25  # a mistake that costs this much more is e times less tempting


class Learner:
    def __init__(self, decisions: Iterable[Decision], memories: Mapping[Item, Memory], today: int):
        self.memories: dict[Item, Memory] = {}
        self._today = today
        self._decisions = {decision.item: decision for decision in decisions}
        self._missed: defaultdict[object, float] = defaultdict(float)
        self._expected: defaultdict[object, float] = defaultdict(float)
        self._mistakes: Counter[tuple[object, Action | None]] = Counter()
        self._before: list[tuple[Item, Memory | None]] = []
        for item, memory in memories.items():
            self._set(item, memory.as_of(today))

    def learn(self, answer: HandAnswer) -> None:
        memory = self.memories.get(answer.item)
        self._before.append((answer.item, memory))
        self._set(answer.item, remember(memory, answer))

    def unlearn(self) -> None:
        """Forget the last answer."""
        self._set(*self._before.pop())

    def expected_loss(self, decision: Decision) -> float:
        """Bets lost per round to this item."""
        return decision.frequency * self.miss_chance(decision) * self.mistake_cost(decision)

    def miss_chance(self, decision: Decision) -> float:
        memory = self.memories.get(decision.item)
        if memory is None:
            return self._unseen_chance(decision)
        if memory.failures_in_a_row:
            return _AFTER_MISS
        # What was never missed is forgotten only as far as it was ever likely to be missed.
        doubt = 1.0 if memory.mistake else self._unseen_chance(decision)
        chance = doubt * _SLIP
        if memory.day < self._today:
            chance += doubt * (1 - memory.recall(self._today))
        if not memory.holds:
            chance += _NOT_HOLDING
        if memory.marks[-1] == SLOW:
            chance += _AFTER_SLOW * (doubt if decision.obvious else 1)
        return min(chance, _AFTER_MISS)

    def mistake_cost(self, decision: Decision) -> float:
        """The cost of the mistake that this player would likely make."""
        memory = self.memories.get(decision.item)
        if memory and memory.mistake in decision.costs:
            return decision.costs[memory.mistake]
        family, margin = decision.family, decision.margin
        total = weights = 0.0
        for action, cost in decision.costs.items():
            weight = exp((margin - cost) / _TEMPTATION) + self._mistakes[family, action] / 2
            total, weights = total + weight * cost, weights + weight
        return total / weights

    def _unseen_chance(self, decision: Decision) -> float:
        prior, factor = _prior(decision), 1.0
        for kin in (None, decision.family, (decision.item.play, decision.item.cell)):
            factor = (_EVIDENCE + self._missed[kin]) / (_EVIDENCE / factor + self._expected[kin])
        lowest, highest = _UNSEEN_RANGE
        return min(max(prior * factor, 0 if decision.obvious else lowest), highest)

    def _set(self, item: Item, memory: Memory | None) -> None:
        if old := self.memories.pop(item, None):
            self._count(item, old, -1)
        if memory:
            self.memories[item] = memory
            self._count(item, memory, +1)

    def _count(self, item: Item, memory: Memory, sign: int) -> None:
        """Add an item's record to the evidence about others, or take it out."""
        if decision := self._decisions.get(item):
            family, missed, expected = (
                decision.family,
                sign * memory.stumbled,
                sign * _prior(decision),
            )
            self._mistakes[family, memory.mistake] += sign
            for kin in (None, family, *[(item.play, cell) for cell in beside(item.cell)]):
                self._missed[kin] += missed
                self._expected[kin] += expected


def _prior(decision: Decision) -> float:
    if decision.obvious:
        return _OBVIOUS
    simple = decision.item.play in (Action.HIT, Action.STAND) and not decision.item.fallback
    return _HIT_OR_STAND if simple else _BOLD_PLAY
