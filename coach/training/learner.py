"""A model of the player: for each item, how likely a miss is and what it would cost.

An item's own answers speak for it. An item never asked starts from how tempting its mistakes are,
scaled by how this player fared, against the same expectation, on similar items and on the cells
that touch it.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from math import exp

from coach.game.actions import Action
from coach.strategy.neighbours import beside
from coach.training.answer import Answer, Item
from coach.training.memory import SLOW, Memory, remember
from coach.training.topics import Topic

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
    def __init__(self, topics: Iterable[Topic], memories: Mapping[Item, Memory], today: int):
        self.memories: dict[Item, Memory] = {}
        self._today = today
        self._topics = {topic.item: topic for topic in topics}
        self._missed: defaultdict[object, float] = defaultdict(float)
        self._expected: defaultdict[object, float] = defaultdict(float)
        self._mistakes: Counter[tuple[object, Action | None]] = Counter()
        self._before: list[tuple[Item, Memory | None]] = []
        for item, memory in memories.items():
            self._set(item, memory.as_of(today))

    def learn(self, answer: Answer) -> None:
        memory = self.memories.get(answer.item)
        self._before.append((answer.item, memory))
        self._set(answer.item, remember(memory, answer))

    def unlearn(self) -> None:
        """Forget the last answer."""
        self._set(*self._before.pop())

    def expected_loss(self, topic: Topic) -> float:
        """Bets lost per round to this item."""
        return topic.frequency * self.miss_chance(topic) * self.mistake_cost(topic)

    def miss_chance(self, topic: Topic) -> float:
        memory = self.memories.get(topic.item)
        if memory is None:
            return self._unseen_chance(topic)
        if memory.failures_in_a_row:
            return _AFTER_MISS
        # What was never missed is forgotten only as far as it was ever likely to be missed.
        doubt = 1.0 if memory.mistake else self._unseen_chance(topic)
        chance = doubt * _SLIP
        if memory.day < self._today:
            chance += doubt * (1 - memory.recall(self._today))
        if not memory.holds:
            chance += _NOT_HOLDING
        if memory.marks[-1] == SLOW:
            chance += _AFTER_SLOW * (doubt if topic.obvious else 1)
        return min(chance, _AFTER_MISS)

    def mistake_cost(self, topic: Topic) -> float:
        """The cost of the mistake that this player would likely make."""
        memory = self.memories.get(topic.item)
        if memory and memory.mistake in topic.costs:
            return topic.costs[memory.mistake]
        family, margin = topic.family, topic.margin
        total = weights = 0.0
        for action, cost in topic.costs.items():
            weight = exp((margin - cost) / _TEMPTATION) + self._mistakes[family, action] / 2
            total, weights = total + weight * cost, weights + weight
        return total / weights

    def _unseen_chance(self, topic: Topic) -> float:
        prior, factor = _prior(topic), 1.0
        for group in (None, topic.family, (topic.item.play, topic.item.cell)):
            factor = (_EVIDENCE + self._missed[group]) / (
                _EVIDENCE / factor + self._expected[group]
            )
        lowest, highest = _UNSEEN_RANGE
        return min(max(prior * factor, 0 if topic.obvious else lowest), highest)

    def _set(self, item: Item, memory: Memory | None) -> None:
        if old := self.memories.pop(item, None):
            self._count(item, old, -1)
        if memory:
            self.memories[item] = memory
            self._count(item, memory, +1)

    def _count(self, item: Item, memory: Memory, sign: int) -> None:
        """Add an item's record to the evidence about others, or take it out."""
        if topic := self._topics.get(item):
            family, missed, expected = topic.family, sign * memory.stumbled, sign * _prior(topic)
            self._mistakes[family, memory.mistake] += sign
            for group in (None, family, *[(item.play, cell) for cell in beside(item.cell)]):
                self._missed[group] += missed
                self._expected[group] += expected


def _prior(topic: Topic) -> float:
    if topic.obvious:
        return _OBVIOUS
    simple = topic.item.play in (Action.HIT, Action.STAND) and not topic.item.fallback
    return _HIT_OR_STAND if simple else _BOLD_PLAY
