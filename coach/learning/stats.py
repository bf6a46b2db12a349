"""Statistics on a player's answers: accuracy, pace, streaks, costliest mistakes and house edge."""

from collections import Counter, defaultdict
from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from typing import NamedTuple, TypeVar

from coach.learning.answer import INTERRUPTED_MS, Answer
from coach.learning.decisions import Decision
from coach.learning.estimate import Estimate, estimated_loss
from coach.learning.item import Item
from coach.learning.learner import LearnerModel
from coach.learning.memory import HINTED, MISSED, ItemMemory, Mastery
from coach.learning.speed import SlowHand, slow_hands
from coach.strategy.chart import Cell, RowKind

ENOUGH_COVERAGE = 0.6  # the `Stats.coverage` needed before the player's edge is estimated
_LEAKS_SHOWN = 5
# What a run needs for its pace to set a record.
_PACE_HANDS = 20
_PACE_ACCURACY = 0.95
_ANSWERS_PER_INTERRUPTION = 20  # one interruption is left out of an average for each so many
ONE_PLAY_SHARE = 0.9  # no record is set where one play is right for this share of the hands
K = TypeVar("K")


class Tally(NamedTuple):
    """Totals over some answers."""

    answers: int = 0
    right: int = 0
    hinted: int = 0
    ms: int = 0  # with each answer capped at INTERRUPTED_MS
    interrupted: int = 0  # the answers that reached that cap

    @property
    def misses(self) -> int:
        return self.answers - self.right

    @property
    def accuracy(self) -> float | None:
        """The share of the answers that were right, from 0 to 1, or None with no answers."""
        return self.right / self.answers if self.answers else None

    @property
    def pace(self) -> float | None:
        """The average seconds an answer, or None with no answers.

        An answer that took 30 seconds or more was probably interrupted. Up to one answer in 20 is
        left out for that reason, and any more count as 30 seconds, since that is then how the
        player plays.
        """
        if not self.answers:
            return None
        left_out = min(self.interrupted, self.answers // _ANSWERS_PER_INTERRUPTION)
        return (self.ms - left_out * INTERRUPTED_MS) / (self.answers - left_out) / 1000


def tally_of(answers: Iterable[Answer]) -> Tally:
    """Total these answers: how many there are, how many were right or hinted, and their time."""
    return sum_tallies(
        Tally(
            answers=1,
            right=int(answer.right),
            hinted=int(answer.hinted),
            ms=min(answer.ms, INTERRUPTED_MS),
            interrupted=int(answer.was_interrupted),
        )
        for answer in answers
    )


def recent_tally(memories: Mapping[Item, ItemMemory], items: Iterable[Item]) -> Tally:
    """Total the last few answers to each of these items, at any table, without their times."""
    marks = "".join(memories[item].marks_on_hands for item in items if item in memories)
    return Tally(len(marks), len(marks) - marks.count(MISSED), marks.count(HINTED))


def days_in_a_row(days: Container[int], today: int) -> int:
    """The length of the current run of consecutive days with practice.

    Today's practice may be still to come, so a run that reaches yesterday still counts.
    """
    day = last = today if today in days else today - 1
    while day in days:
        day -= 1
    return last - day


def sum_tallies(tallies: Iterable[Tally]) -> Tally:
    """Add the tallies together, field by field."""
    return Tally(*map(sum, zip(*tallies, strict=True)))


class PastSitting(NamedTuple):
    """The totals of one past run of questions, such as an exam."""

    id: str
    day: int
    tally: Tally
    questions: int | None  # how many were set, if it was an exam


def counts_for_pace(tally: Tally) -> bool:
    """Whether a run can set a record for pace: 20 hands or more, 95% right, and no hints."""
    return (
        tally.answers >= _PACE_HANDS
        and not tally.hinted
        and (tally.accuracy or 0) >= _PACE_ACCURACY
    )


def is_varied(plays: Iterable[str]) -> bool:
    """Whether no single play makes up 90% or more of these correct plays.

    A run in which one key answers nearly every hand takes no thought.
    """
    counts = Counter(plays)
    return max(counts.values(), default=0) < ONE_PLAY_SHARE * counts.total()


class StatsFilter(NamedTuple):
    """Which answers to count."""

    rules: str | None  # a table's key, or None for every table
    since: int = 0  # the first day, as a date ordinal
    kind: RowKind | None = None  # one section of the chart, or None for all


class Tallies(NamedTuple):
    """Totals of the stored answers that pass a `StatsFilter`."""

    by_item: Mapping[Item, Tally]
    by_day: Mapping[int, Tally]
    marks: str  # "1" for each right answer and "0" for each wrong one, the oldest first


class HouseEdges(NamedTuple):
    """A table's house edge under perfect play, and when played by its chart."""

    perfect: float
    chart: float  # of the table's chart, as written


class Leak(NamedTuple):
    """An item that the player has missed lately, and what their misses there cost."""

    item: Item
    per_round: float  # in bets


class Stats:
    """The figures on a player's basic strategy, for the answers that pass a filter."""

    def __init__(
        self,
        scope: StatsFilter,
        tallies: Tallies,
        decisions: Sequence[Decision],
        learner: LearnerModel,
        today: int,
        edges: HouseEdges,
    ) -> None:
        """Work out the figures from `tallies`, the totals of the answers that `scope` selects.

        `scope` names a table, a first day and a section of the chart. `decisions` are the table's,
        and `edges` its house edge under perfect play and by its chart. `today` is a date ordinal.
        """
        self.scope = scope
        self.edges = edges
        self.today = today
        self.pace = learner.pace
        self.by_day = tallies.by_day
        self.overall = sum_tallies(tallies.by_item.values())
        self.by_kind = _tallies_by(tallies, lambda item: item.cell.row.kind)
        self.by_action = _tallies_by(tallies, lambda item: item.play)
        self.by_upcard = _tallies_by(tallies, lambda item: item.cell.upcard)
        runs = tallies.marks.split("0")
        self.streak = len(runs[-1])
        self.best_streak = max(map(len, runs))

        self._learner = learner
        self._decisions = [
            decision for decision in decisions if scope.kind in (None, decision.item.cell.row.kind)
        ]
        self._answered = {
            decision: memory
            for decision in self._decisions
            if (memory := learner.memories.get(decision.item)) and memory.day >= scope.since
        }

    @property
    def days_in_a_row(self) -> int:
        """The length of the current run of consecutive days with practice."""
        return days_in_a_row(self.by_day, self.today)

    def heat_map(self) -> dict[Cell, Mastery]:
        """How well each cell of the chart is known, going by the weakest of its answered plays.

        A cell is at best shaky while any of its plays other than a fallback has never been asked.
        """
        by_cell: dict[Cell, list[Mastery]] = {d.item.cell.plain: [] for d in self._decisions}
        for decision, memory in self._answered.items():
            by_cell[decision.item.cell.plain].append(memory.mastery(self.today, self.pace))
        for item in (decision.item for decision in self._decisions):
            masteries = by_cell[item.cell.plain]
            if masteries and not item.fallback and item not in self._learner.memories:
                masteries.append(Mastery.SHAKY)
        weakest_first = (Mastery.MISSED, Mastery.SHAKY, Mastery.SOLID)
        return {
            cell: min(masteries, key=weakest_first.index, default=Mastery.UNSEEN)
            for cell, masteries in by_cell.items()
        }

    def leaks(self) -> list[Leak]:
        """The five items missed lately whose misses cost most per round, the costliest first."""
        leaks = [
            Leak(decision.item, memory.miss_rate * self._learner.loss_if_wrong(decision))
            for decision, memory in self._answered.items()
            if memory.missed_lately
        ]
        ranked = sorted(
            (leak for leak in leaks if leak.per_round), key=lambda leak: -leak.per_round
        )
        return ranked[:_LEAKS_SHOWN]

    def slowest(self) -> list[SlowHand]:
        """The hands that the player knows but answers too slowly, the slowest first."""
        items = (decision.item for decision in self._answered)
        return slow_hands(self._learner.memories, items, self.pace)

    def coverage(self) -> float:
        """The share of non-obvious decisions that have been answered, weighted by frequency."""
        real = [decision for decision in self._decisions if not decision.obvious]
        seen = sum(decision.frequency for decision in real if decision in self._answered)
        return seen / sum(decision.frequency for decision in real)

    def player_edge(self) -> Estimate | None:
        """Estimate the house edge as this player plays, or None while `coverage` is under 60%.

        The estimate has a range that is meant to hold the truth nine times in ten.
        `loss_on_unasked` says how much of it is for hands not yet asked.
        """
        if self.coverage() < ENOUGH_COVERAGE:
            return None
        return estimated_loss(self._learner, self._decisions).plus(self.edges.chart)

    def loss_on_unasked(self) -> float:
        """The bets per round that the player is predicted to lose on decisions never asked.

        This is part of the house edge that `player_edge` estimates.
        """
        unasked = [d for d in self._decisions if d.item not in self._learner.memories]
        return sum(map(self._learner.expected_loss, unasked))

    def count_due(self, days_ahead: int = 0) -> int:
        """How many decisions are due for review today, or within `days_ahead` days."""
        return sum(self._learner.is_due(decision, days_ahead) for decision in self._decisions)


def _tallies_by(tallies: Tallies, key: Callable[[Item], K]) -> dict[K, Tally]:
    """Add up the items' tallies in groups, such as one for each upcard, as named by `key`."""
    groups: dict[K, list[Tally]] = defaultdict(list)
    for item, tally in tallies.by_item.items():
        groups[key(item)].append(tally)
    return {name: sum_tallies(group) for name, group in groups.items()}


class CountAttempt(NamedTuple):
    """One answer in a drill on the running count, the decks left or the true count."""

    grouping: str | None  # a `CardGrouping`, or None if no cards were shown against a clock
    right: bool
    ms: int


class PastCountingExam(NamedTuple):
    """The stored result of a counting exam."""

    day: int
    passed: bool
    system: str  # the key of the counting system
    bets: str  # the betting plan, as `bets_label` writes it
    to_drill: str | None  # the weakness that it found
    indices_asked: int  # how many index plays were asked at its end
