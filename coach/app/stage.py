"""`Stage`, through which a use case talks to the player, and the summaries that it can show."""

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
# Given a label, shows a progress bar for as long as its context is open.
Waiting = Callable[[str], AbstractContextManager[ProgressCallback]]


class DrillOver(NamedTuple):
    """The summary of a finished drill."""

    hands: Sequence[HandAnswer]
    pace: float | None  # the player's target seconds a hand


class ExamOver(NamedTuple):
    """The summary of an exam that has ended."""

    hands: Sequence[HandAnswer]
    questions: int
    pace: float | None  # the player's target seconds a hand


class ChallengeOver(NamedTuple):
    """The summary of a finished sprint or streak."""

    hands: Sequence[HandAnswer]
    pace: float | None  # the player's target seconds a hand
    mode: Mode
    earlier: Sequence[PastRun]  # earlier runs of the same drill, oldest first
    no_record: str | None  # why this run cannot set a record, if it cannot
    reasons: Mapping[str, Sequence[str]]  # the explanation of each miss, by the answer's id

    @property
    def score(self) -> int:
        """The number of hands answered right."""
        return sum(answer.right for answer in self.hands)

    @property
    def best(self) -> int | None:
        """The highest score before this run, or None if there was no earlier run."""
        run = best_run(self.earlier)
        return run.score if run else None


class RecallOver(NamedTuple):
    """The summary of filling in rows of the chart from memory."""

    rows: Sequence[RowToRecall]  # all that were to be asked
    done: Sequence[RowAnswer]  # the answers given
    best: float | None  # the fewest seconds before this run, with every cell right

    @property
    def hands(self) -> list[HandAnswer]:
        """The cells that were filled in wrongly, each as an answer on a hand."""
        return [miss for answer in self.done for miss in answer.misses]

    @property
    def cells(self) -> int:
        """The number of cells that the player filled in."""
        return sum(len(answer.cells) for answer in self.done)

    @property
    def seconds(self) -> float:
        """The total time that the answers took."""
        return sum(answer.ms for answer in self.done) / 1000


class PlayOver(NamedTuple):
    """The summary of playing whole rounds for play money."""

    play: TablePlay
    sitting: Sitting
    house_edge: float


class LessonOver(NamedTuple):
    """The summary of a lesson that has ended."""

    step: CourseStep
    hands: Sequence[HandAnswer]
    passed: bool


class NoLessonLeft(NamedTuple):
    """Shown in place of a lesson when the course is finished."""


class TableDraft(NamedTuple):
    """The rules of a table that is being set up."""

    rules: Rules
    assumed: frozenset[str]  # the keys of the rules that the player has not confirmed


Run = DrillOver | ExamOver | ChallengeOver | RecallOver  # each is shown on the results screen
Summary = Run | LessonOver | NoLessonLeft
# Everything that `Stage.show` can display.
News: TypeAlias = "Summary | PlayOver | CountingNews | TableNews"


class Stage(Protocol):
    """The user interface as a use case sees it: it shows results and asks questions."""

    on_screen: bool  # whether a person is at a terminal, and so can be offered a choice

    def front_end(
        self, table: Table, title: str, options: SittingOptions
    ) -> AbstractContextManager[FrontEnd]:
        """Open the display that asks one run of questions and reads the player's replies."""

    def show(self, news: News) -> None:
        """Display a result, such as a finished drill's summary or a table that was saved."""

    def advise(self, *sentences: str) -> None:
        """Show the player a tip, such as what to do next. JSON output leaves it out."""

    def choose(
        self,
        question: str,
        choices: Mapping[str, T],
        *,
        keep: bool = True,
        hint: str = "",
        first: object = None,
    ) -> T:
        """Ask a multiple-choice question, and return the value for the label that is chosen.

        It needs a terminal: see `on_screen`. The cursor starts on the choice whose value is
        `first`, if there is one. With `keep`, the question and its answer stay on the screen.
        `hint` is a line of help to show with the question.
        """

    def ask_rule_value(self, rule: Rule) -> object:
        """Ask the player to type a table rule's value. Returns None if they do not know it."""

    def pick_rule(
        self, draft: TableDraft, house_edge: float, last: Rule | None, news: str
    ) -> Rule | None:
        """List a draft table's rules, and return the one to change next, or None to save.

        The cursor starts on `last`. `news` is a sentence about the last change, or is empty.
        """

    def waiting(self, label: str) -> AbstractContextManager[ProgressCallback]:
        """Show a progress bar during slow work. The context gives the function that moves it."""

    def warn(self, trouble: str | CoachError) -> None:
        """Tell the player of a problem that does not stop the command."""
