"""Where a use case meets the player, and the news that it can have for them."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple, Protocol, TypeVar

from coach.counting.betting.bets import Bets
from coach.counting.model.system import System
from coach.counting.strategy import CountingStrategy, RankedIndex
from coach.counting.training.progress import Bests
from coach.counting.training.test_out_result import TestOutResult
from coach.errors import CoachError
from coach.game.rule import Rule
from coach.game.rules import Rules
from coach.learning.answer import Answer, HandAnswer
from coach.odds.visit import Meter
from coach.practice.lessons import Step
from coach.practice.play import TablePlay
from coach.practice.ports import FrontEnd
from coach.practice.sitting import Sitting, SittingOptions
from coach.strategy.audit import Audit
from coach.strategy.chart import Row
from coach.strategy.index import Index
from coach.strategy.table import Table

T = TypeVar("T")
Waiting = Callable[[str], AbstractContextManager[Meter]]  # shows long work under this label


class DrillOver(NamedTuple):
    hands: Sequence[HandAnswer]


class ExamOver(NamedTuple):
    hands: Sequence[HandAnswer]
    questions: int
    pace: float | None  # that the player aims for


class PlayOver(NamedTuple):
    play: TablePlay
    sitting: Sitting
    house_edge: float


class TestOutOver(NamedTuple):
    counting: CountingStrategy
    result: TestOutResult
    answers: Sequence[Answer]
    system: str | None  # as it was asked for


class CountsOver(NamedTuple):
    answers: Sequence[Answer]
    bests: Bests
    before: Bests


class LessonOver(NamedTuple):
    step: Step
    hands: Sequence[HandAnswer]
    passed: bool


class NoLessonLeft(NamedTuple):
    pass


class CardRead(NamedTuple):
    table: Table
    audit: Audit
    solved_rows: Sequence[Row]  # that the card left out


class IndicesRead(NamedTuple):
    counting: CountingStrategy  # which has them in use
    settled: Sequence[Index]  # by the solver, since their lines could be read either way
    left_out: Sequence[RankedIndex]  # of the solver's most valuable
    titles: Sequence[str]
    not_for_this_table: Sequence[Index]  # of a shipped list: the solver has no such index here


class BetsFate(StrEnum):
    KEPT = "kept"
    OUTSIDE_LIMITS = "outside_limits"  # so they stay filed under the old game
    GAME_HAS_OTHERS = "game_has_others"  # another table has the new game, and bets for it


class BetsAfterChange(NamedTuple):
    """What became of one system's saved bets when their table changed."""

    system: System | None  # None where its file is gone
    bets: Bets
    fate: BetsFate
    # The bankrolls for the usual risk, before and after, if the game itself has changed.
    # None is for bets that are not shown to win.
    bankrolls: tuple[int | None, int | None] | None = None


class TableSaved(NamedTuple):
    table: Table
    path: Path
    audit: Audit  # before any repair
    solved_rows: Sequence[Row]
    repaired: bool
    house_edge: float
    indices: IndicesRead | None = None  # before any repair
    backups: Sequence[Path] = ()  # of the table's old file, and of any bets that were replaced
    saved_bets: Sequence[BetsAfterChange] = ()


class Draft(NamedTuple):
    """A table that is being set up."""

    rules: Rules
    assumed: frozenset[str]


Summary = DrillOver | ExamOver | PlayOver | TestOutOver | CountsOver | LessonOver | NoLessonLeft
News = Summary | CardRead | IndicesRead | TableSaved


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
        apart: bool = False,
        hint: str = "",
        first: object = None,
    ) -> T:
        """From a menu, which only a screen has. It opens at the `first`, if that is a choice."""

    def type_in(self, rule: Rule) -> object:
        """A rule's value, or None from a player who does not know."""

    def pick_rule(
        self, draft: Draft, house_edge: float, last: Rule | None, news: str
    ) -> Rule | None:
        """The rule to change next, or None to save."""

    def waiting(self, label: str) -> AbstractContextManager[Meter]: ...

    def warn(self, trouble: str | CoachError) -> None:
        """Of something that does not stop the use case."""
