"""What a player's answers show."""

from collections import Counter, defaultdict
from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from typing import NamedTuple, TypeVar

from coach.learning.answer import LONGEST_MS, Answer
from coach.learning.decisions import Decision
from coach.learning.estimate import Estimate, estimated_loss
from coach.learning.item import Item
from coach.learning.learner import LearnerModel
from coach.learning.memory import HINTED, MISSED, ItemMemory, Mastery
from coach.learning.speed import SlowHand, slow_hands
from coach.strategy.chart import Cell, RowKind

ENOUGH_COVERAGE = 0.6  # of the real decisions that come up in play
_LEAKS_SHOWN = 5
_PACE_HANDS, _PACE_ACCURACY = 20, 0.95
_ANSWERS_TO_AN_INTERRUPTION = 20  # at the least, for it to be left out of a pace
ONE_KEY = 0.9  # of the hands; where one play answers so many, no record is set
K = TypeVar("K")


class Tally(NamedTuple):
    answers: int = 0
    right: int = 0
    hinted: int = 0
    ms: int = 0  # with each answer capped at LONGEST_MS
    interrupted: int = 0  # the answers that reached that cap

    @property
    def misses(self) -> int:
        return self.answers - self.right

    @property
    def accuracy(self) -> float | None:
        return self.right / self.answers if self.answers else None

    @property
    def pace(self) -> float | None:
        """Seconds an answer. A few interruptions are left out, but many are how one plays."""
        if not self.answers:
            return None
        left_out = min(self.interrupted, self.answers // _ANSWERS_TO_AN_INTERRUPTION)
        return (self.ms - left_out * LONGEST_MS) / (self.answers - left_out) / 1000


def tally_of(answers: Iterable[Answer]) -> Tally:
    return summed(
        Tally(1, int(a.right), int(a.hinted), min(a.ms, LONGEST_MS), int(a.was_interrupted))
        for a in answers
    )


def recent_tally(memories: Mapping[Item, ItemMemory], items: Iterable[Item]) -> Tally:
    """The last few answers to each of these items, at any table, without their times."""
    marks = "".join(memories[item].marks_on_hands for item in items if item in memories)
    return Tally(len(marks), len(marks) - marks.count(MISSED), marks.count(HINTED))


def days_in_a_row(days: Container[int], today: int) -> int:
    """Today's practice may be still to come, so yesterday keeps a run alive."""
    day = last = today if today in days else today - 1
    while day in days:
        day -= 1
    return last - day


def summed(tallies: Iterable[Tally]) -> Tally:
    return Tally(*map(sum, zip(*tallies, strict=True)))


class PastSitting(NamedTuple):
    id: str
    day: int
    tally: Tally
    questions: int | None  # in an exam


def counts_for_pace(tally: Tally) -> bool:
    """Speed counts only over a fair number of hands, nearly all right and none hinted."""
    return (
        tally.answers >= _PACE_HANDS
        and not tally.hinted
        and (tally.accuracy or 0) >= _PACE_ACCURACY
    )


def is_varied(plays: Iterable[str]) -> bool:
    """Whether these right plays took any thought: no one key answers nearly all of them."""
    counts = Counter(plays)
    return max(counts.values(), default=0) < ONE_KEY * counts.total()


class StatsFilter(NamedTuple):
    """Which answers to count."""

    rules: str | None  # a table's key, or None for every table
    since: int = 0  # the first day
    kind: RowKind | None = None


class Tallies(NamedTuple):
    """The log's answers within a scope."""

    by_item: Mapping[Item, Tally]
    by_day: Mapping[int, Tally]
    marks: str  # 1 for right and 0 for wrong, in the order given


class HouseEdges(NamedTuple):
    perfect: float
    chart: float  # of the table's chart, as written


class Leak(NamedTuple):
    item: Item
    per_round: float  # in bets


class Stats:
    def __init__(
        self,
        scope: StatsFilter,
        tallies: Tallies,
        decisions: Sequence[Decision],
        learner: LearnerModel,
        today: int,
        edges: HouseEdges,
    ) -> None:
        self.scope = scope
        self.edges = edges
        self.today = today
        self.pace = learner.pace
        self.by_day = tallies.by_day
        self.overall = summed(tallies.by_item.values())
        self.by_kind = _grouped(tallies, lambda item: item.cell.row.kind)
        self.by_action = _grouped(tallies, lambda item: item.play)
        self.by_upcard = _grouped(tallies, lambda item: item.cell.upcard)
        runs = tallies.marks.split("0")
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
        return days_in_a_row(self.by_day, self.today)

    def heat_map(self) -> dict[Cell, Mastery]:
        """Each cell at the weakest of its items answered. A fallback alone is not the cell."""
        states: dict[Cell, list[Mastery]] = {d.item.cell.plain: [] for d in self._decisions}
        for decision, memory in self._seen.items():
            states[decision.item.cell.plain].append(memory.mastery(self.today, self.pace))
        for item in (decision.item for decision in self._decisions):
            found = states[item.cell.plain]
            if found and not item.fallback and item not in self._learner.memories:
                found.append(Mastery.SHAKY)
        weakest_first = (Mastery.MISSED, Mastery.SHAKY, Mastery.SOLID)
        return {
            cell: min(found, key=weakest_first.index, default=Mastery.UNSEEN)
            for cell, found in states.items()
        }

    def leaks(self) -> list[Leak]:
        found = [
            Leak(decision.item, memory.miss_rate * self._learner.loss_if_wrong(decision))
            for decision, memory in self._seen.items()
            if memory.missed_lately
        ]
        ranked = sorted((leak for leak in found if leak.per_round), key=lambda k: -k.per_round)
        return ranked[:_LEAKS_SHOWN]

    def slowest(self) -> list[SlowHand]:
        items = (decision.item for decision in self._seen)
        return slow_hands(self._learner.memories, items, self.pace)

    def coverage(self) -> float:
        """The share of real decisions, by how often they come up, that have been answered."""
        real = [decision for decision in self._decisions if not decision.obvious]
        seen = sum(decision.frequency for decision in real if decision in self._seen)
        return seen / sum(decision.frequency for decision in real)

    def player_edge(self) -> Estimate | None:
        """The house edge as this player plays, or None with too few answers to say."""
        if self.coverage() < ENOUGH_COVERAGE:
            return None
        return estimated_loss(self._learner, self._decisions).plus(self.edges.chart)

    def guessed_loss(self) -> float:
        """The part of the player's edge that comes from decisions never asked."""
        unasked = [d for d in self._decisions if d.item not in self._learner.memories]
        return sum(map(self._learner.expected_loss, unasked))

    def due(self, days_ahead: int = 0) -> int:
        return sum(self._learner.is_due(decision, days_ahead) for decision in self._decisions)


def _grouped(tallies: Tallies, key: Callable[[Item], K]) -> dict[K, Tally]:
    groups: dict[K, list[Tally]] = defaultdict(list)
    for item, tally in tallies.by_item.items():
        groups[key(item)].append(tally)
    return {name: summed(group) for name, group in groups.items()}


class CountAttempt(NamedTuple):
    """One answer in a drill on the count."""

    grouping: str | None  # None where the cards were not shown against a clock
    right: bool
    ms: int


class PastTestOut(NamedTuple):
    day: int
    passed: bool
    system: str  # its key
    bets: str  # as `label_of` gives them
    to_drill: str | None
    indices_asked: int
