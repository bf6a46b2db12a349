"""Where a use case meets the player, and the news that it can have for them."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager
from typing import TYPE_CHECKING, NamedTuple, Protocol, TypeAlias, TypeVar

from coach.errors import CoachError
from coach.game.rule import Rule
from coach.game.rules import Rules
from coach.learning.answer import HandAnswer, Mode, RowAnswer
from coach.learning.records import PastRun, best_run
from coach.odds.visit import ProgressCallback
from coach.practice.lessons import CourseStep
from coach.practice.play import TablePlay
from coach.practice.ports import FrontEnd
from coach.practice.sitting import Sitting, SittingOptions
from coach.strategy.chart import RowToRecall
from coach.strategy.table import Table

if TYPE_CHECKING:  # these load counting, which a plain drill does without
    from coach.app.counting.news import CountingNews
    from coach.app.tables.news import TableNews

T = TypeVar("T")
Waiting = Callable[
    [str], AbstractContextManager[ProgressCallback]
]  # shows long work under this label


class DrillOver(NamedTuple):
    hands: Sequence[HandAnswer]
    pace: float | None  # that the player aims for


class ExamOver(NamedTuple):
    hands: Sequence[HandAnswer]
    questions: int
    pace: float | None  # that the player aims for


class ChallengeOver(NamedTuple):
    """A sprint or a streak."""

    hands: Sequence[HandAnswer]
    pace: float | None  # that the player aims for
    mode: Mode
    earlier: Sequence[PastRun]  # on the same hands, the oldest first
    no_record: str | None  # why this run sets none
    reasons: Mapping[str, Sequence[str]]  # for each miss, by its id

    @property
    def score(self) -> int:
        return sum(answer.right for answer in self.hands)

    @property
    def best(self) -> int | None:
        """The record before this run."""
        run = best_run(self.earlier)
        return run.score if run else None


class RecallOver(NamedTuple):
    rows: Sequence[RowToRecall]
    done: Sequence[RowAnswer]
    best: float | None  # the fewest seconds before this run, with every cell right

    @property
    def hands(self) -> list[HandAnswer]:
        """One for each cell that was missed."""
        return [miss for answer in self.done for miss in answer.misses]

    @property
    def cells(self) -> int:
        return sum(len(answer.cells) for answer in self.done)

    @property
    def seconds(self) -> float:
        return sum(answer.ms for answer in self.done) / 1000


class PlayOver(NamedTuple):
    play: TablePlay
    sitting: Sitting
    house_edge: float


class LessonOver(NamedTuple):
    step: CourseStep
    hands: Sequence[HandAnswer]
    passed: bool


class NoLessonLeft(NamedTuple):
    pass


class TableDraft(NamedTuple):
    """A table that is being set up."""

    rules: Rules
    assumed: frozenset[str]


Run = DrillOver | ExamOver | ChallengeOver | RecallOver  # which ends on the results screen
Summary = Run | LessonOver | NoLessonLeft
News: TypeAlias = "Summary | PlayOver | CountingNews | TableNews"


class Stage(Protocol):
    on_screen: bool  # a person at a terminal, who can be offered a choice

    def front_end(
        self, table: Table, title: str, options: SittingOptions
    ) -> AbstractContextManager[FrontEnd]: ...

    def show(self, news: News) -> None: ...

    def advise(self, *sentences: str) -> None:
        """A pointer, for people only."""

    def choose(
        self,
        question: str,
        choices: Mapping[str, T],
        *,
        keep: bool = True,
        hint: str = "",
        first: object = None,
    ) -> T:
        """From a menu, which only a screen has. It opens at the `first`, if that is a choice."""

    def type_in(self, rule: Rule) -> object:
        """A rule's value, or None from a player who does not know."""

    def pick_rule(
        self, draft: TableDraft, house_edge: float, last: Rule | None, news: str
    ) -> Rule | None:
        """The rule to change next, or None to save."""

    def waiting(self, label: str) -> AbstractContextManager[ProgressCallback]: ...

    def warn(self, trouble: str | CoachError) -> None:
        """Of something that does not stop the use case."""
