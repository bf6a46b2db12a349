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
_OBVIOUS = 0.04
_HIT_OR_STAND = 0.2
_BOLD_PLAY = 0.35  # double, split or surrender, and any fallback
_LEAST_UNSEEN, _MOST_UNSEEN = 0.1, 0.9  # however well the rest went, it is still worth asking

# The chance of a miss on an item's own record.
_AFTER_MISS = 0.6
_NOT_HOLDING = 0.08
_AFTER_SLOW = 0.1
_UNPROVEN = 0.3  # times the same, for an item not yet known on a second day
_SLIP = 0.005  # times the estimate for an unseen item

_EVIDENCE = 0.5  # expected misses that weigh as much as what was believed before
_TEMPTATION = 0.25  # a mistake that costs this much more is e times less tempting
_LEAST_REACH = 0.1

_LAST_DAYS = 3
_TRIP_RECALL = 0.97


class Learner:
    def __init__(
        self,
        decisions: Iterable[Decision],
        memories: Mapping[Item, Memory],
        today: int,
        trip: int | None = None,
    ) -> None:
        """`trip` is the day on which the player wants to be strongest."""
        self._trip = trip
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

    def due_day(self, decision: Decision) -> int | None:
        """When to review it. None if it is unseen, or too plain to need a review."""
        memory = self.memories.get(decision.item)
        if memory is None or (decision.obvious and not memory.mistake):
            return None
        if self._trip is None:
            return memory.due
        # Whatever would have slipped by the trip gets a last look, spread over the days before it.
        (row, upcard), *_ = decision.item
        last_look = self._trip - 1 - (row.number + upcard) % _LAST_DAYS
        slips = memory.day < last_look and memory.recall(self._trip) < _TRIP_RECALL
        return min(memory.due, last_look) if slips else memory.due

    def is_due(self, decision: Decision, days_ahead: int = 0) -> bool:
        day = self.due_day(decision)
        return day is not None and day <= self._today + days_ahead

    def expected_loss(self, decision: Decision) -> float:
        """Bets lost per round to this item."""
        return self.miss_chance(decision) * self.loss_if_wrong(decision)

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
            chance += doubt * (1 - memory.recall(self._today) + _UNPROVEN * (not memory.recalled))
        if not memory.holds:
            chance += _NOT_HOLDING
        if memory.marks[-1] == SLOW:
            chance += _AFTER_SLOW * (doubt if decision.obvious else 1)
        return min(chance, _AFTER_MISS)

    def loss_if_wrong(self, decision: Decision) -> float:
        """Bets lost per round to the mistake that this player would likely make."""
        memory = self.memories.get(decision.item)
        if memory and memory.mistake in decision.costs:
            return decision.losses[memory.mistake]
        family, margin = decision.family, decision.margin
        # The better the player, the nearer the plays that tempt them.
        reach = _TEMPTATION * min(1.0, max(self._factor(None, 1.0), _LEAST_REACH))
        total = weights = 0.0
        for action, cost in decision.costs.items():
            weight = exp((margin - cost) / reach) + self._mistakes[family, action] / 2
            total, weights = total + weight * decision.losses[action], weights + weight
        return total / weights

    def by_analogy(self, decision: Decision) -> float:
        """The chance of a miss, going only by how the player fared on other items."""
        factor = 1.0
        for kin in (None, decision.family, (decision.item.play, decision.item.cell)):
            factor = self._factor(kin, factor)
        if decision.obvious:  # only a player who misses much else misses these
            factor *= min(1.0, self._factor(None, 1.0))
        return min(_prior(decision) * factor, _MOST_UNSEEN)

    def _unseen_chance(self, decision: Decision) -> float:
        return max(self.by_analogy(decision), 0 if decision.obvious else _LEAST_UNSEEN)

    def _factor(self, kin: object, believed: float) -> float:
        """Misses among these items, over those expected."""
        return (_EVIDENCE + self._missed[kin]) / (_EVIDENCE / believed + self._expected[kin])

    def _set(self, item: Item, memory: Memory | None) -> None:
        if old := self.memories.pop(item, None):
            self._count(item, old, -1)
        if memory:
            self.memories[item] = memory
            self._count(item, memory, +1)

    def _count(self, item: Item, memory: Memory, sign: int) -> None:
        """Add an item's record to the evidence about others, or take it out."""
        if decision := self._decisions.get(item):
            self._mistakes[decision.family, memory.mistake] += sign
            missed, expected = sign * memory.stumbled, sign * _prior(decision)
            for kin in (None, decision.family, *[(item.play, cell) for cell in beside(item.cell)]):
                self._missed[kin] += missed
                self._expected[kin] += expected


def _prior(decision: Decision) -> float:
    if decision.obvious:
        return _OBVIOUS
    simple = decision.item.play in (Action.HIT, Action.STAND) and not decision.item.is_variant
    return _HIT_OR_STAND if simple else _BOLD_PLAY
