"""What a player's answers show."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple, TypeVar

from coach.learning.answer import LONGEST_MS, Answer
from coach.learning.decisions import Decision
from coach.learning.item import Item
from coach.learning.learner import Learner
from coach.learning.memory import Mastery
from coach.strategy.chart import Cell, Kind

ENOUGH_COVERAGE = 0.6  # of the real decisions that come up in play
_LEAKS_SHOWN = 5
K = TypeVar("K")


class Tally(NamedTuple):
    answers: int = 0
    right: int = 0
    hinted: int = 0
    ms: int = 0  # with each answer capped at LONGEST_MS

    @property
    def accuracy(self) -> float | None:
        return self.right / self.answers if self.answers else None

    @property
    def pace(self) -> float | None:
        """Seconds an answer."""
        return self.ms / self.answers / 1000 if self.answers else None


def tally_of(answers: Iterable[Answer]) -> Tally:
    return summed(Tally(1, int(a.right), int(a.hinted), min(a.ms, LONGEST_MS)) for a in answers)


def summed(tallies: Iterable[Tally]) -> Tally:
    return Tally(*map(sum, zip(*tallies, strict=True)))


class Scope(NamedTuple):
    """Which answers to count."""

    rules: str | None  # a table's key, or None for every table
    since: int = 0  # the first day
    kind: Kind | None = None


class Counts(NamedTuple):
    """The log's answers within a scope."""

    by_item: Mapping[Item, Tally]
    by_day: Mapping[int, Tally]
    marks: str  # 1 for right and 0 for wrong, in the order given


class Edges(NamedTuple):
    perfect: float
    chart: float  # of the table's chart, as written


class Leak(NamedTuple):
    item: Item
    per_round: float  # in bets


class Stats:
    def __init__(
        self,
        scope: Scope,
        counts: Counts,
        decisions: Sequence[Decision],
        learner: Learner,
        today: int,
    ) -> None:
        self.scope = scope
        self.today = today
        self.by_day = counts.by_day
        self.overall = summed(counts.by_item.values())
        self.by_kind = _grouped(counts, lambda item: item.cell.row.kind)
        self.by_action = _grouped(counts, lambda item: item.play)
        self.by_upcard = _grouped(counts, lambda item: item.cell.upcard)
        runs = counts.marks.split("0")
        self.streak, self.best_streak = len(runs[-1]), max(map(len, runs))

        self._learner = learner
        self._decisions = [t for t in decisions if scope.kind in (None, t.item.cell.row.kind)]
        self._seen = {
            decision: memory
            for decision in self._decisions
            if (memory := learner.memories.get(decision.item)) and memory.day >= scope.since
        }

    @property
    def days_in_a_row(self) -> int:
        """Today's practice may be still to come, so yesterday keeps a run alive."""
        day = last = self.today if self.today in self.by_day else self.today - 1
        while day in self.by_day:
            day -= 1
        return last - day

    def heat_map(self) -> dict[Cell, Mastery]:
        """Each cell at the weakest of its items that have been answered."""
        states: dict[Cell, list[Mastery]] = {decision.item.cell: [] for decision in self._decisions}
        for decision, memory in self._seen.items():
            states[decision.item.cell].append(memory.mastery(self.today))
        weakest_first = (Mastery.MISSED, Mastery.SHAKY, Mastery.SOLID)
        return {
            cell: min(found, key=weakest_first.index, default=Mastery.UNSEEN)
            for cell, found in states.items()
        }

    def leaks(self) -> list[Leak]:
        found = [
            Leak(decision.item, self._loss(decision))
            for decision, memory in self._seen.items()
            if memory.mastery(self.today) is not Mastery.SOLID
        ]
        ranked = sorted((leak for leak in found if leak.per_round), key=lambda k: -k.per_round)
        return ranked[:_LEAKS_SHOWN]

    def coverage(self) -> float:
        """The share of real decisions, by how often they come up, that have been answered."""
        real = [decision for decision in self._decisions if not decision.obvious]
        seen = sum(decision.frequency for decision in real if decision in self._seen)
        return seen / sum(decision.frequency for decision in real)

    def player_edge(self, edges: Edges) -> float | None:
        """The house edge as this player plays, or None with too few answers to say."""
        if self.coverage() < ENOUGH_COVERAGE:
            return None
        return edges.chart + sum(
            self._loss(decision)
            if decision in self._seen
            else self._learner.expected_loss(decision)
            for decision in self._decisions
        )

    def due(self, by_day: int) -> int:
        return sum(
            memory.due <= by_day
            for decision in self._decisions
            if (memory := self._learner.memories.get(decision.item))
            and (memory.mistake or not decision.obvious)
        )

    def _loss(self, decision: Decision) -> float:
        return (
            decision.frequency
            * self._seen[decision].miss_rate
            * self._learner.mistake_cost(decision)
        )


def _grouped(counts: Counts, key: Callable[[Item], K]) -> dict[K, Tally]:
    groups: dict[K, list[Tally]] = defaultdict(list)
    for item, tally in counts.by_item.items():
        groups[key(item)].append(tally)
    return {name: summed(tallies) for name, tallies in groups.items()}
