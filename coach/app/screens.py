"""The interface to the full-screen display: the screens it can show, and what each returns.

The player may leave coach from any screen, which raises `QuitCoach`.
"""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from typing import TYPE_CHECKING, Generic, NamedTuple, Protocol, TypeAlias

from coach.app.progress.overview import Overview, ProgressChange
from coach.app.progress.player_chart import PlayerChart
from coach.app.progress.student import TripPlan
from coach.app.stage import Run, Stage, T
from coach.learning.stats import Tally
from coach.strategy.chart import Cell
from coach.strategy.table import Table

if TYPE_CHECKING:  # a plain drill does without these
    from coach.app.progress.odds import OddsReport
    from coach.app.progress.stats_report import StatsReport
    from coach.app.progress.trip import TripReport
    from coach.app.tables.assumptions import TableReport

Activity = Callable[[], object]  # what a menu entry does when it is chosen
Report: TypeAlias = "StatsReport | TableReport | OddsReport | TripReport"


class MenuEntry(NamedTuple, Generic[T]):
    """One thing that the player can choose."""

    key: str  # the shortcut key; in a menu, it may be empty
    label: str
    value: T  # returned when the entry is chosen
    about: str = ""  # a description
    record: Tally | None = None  # the player's recent answers on the hands that it deals
    figure: str = ""  # shown in place of the record, such as their highest score
    is_empty: bool = False  # it has nothing to practise, and choosing it says why
    is_done: bool = False


class Menu(NamedTuple, Generic[T]):
    title: str
    entries: Sequence[MenuEntry[T]]
    first: int = 0  # the index of the entry that the cursor starts on
    extras: Sequence[MenuEntry[T]] = ()  # listed at the foot, and chosen only by their keys
    about: str = ""  # text shown above the entries
    figures: str = ""  # a caption for the figures beside the entries


class MarkedCells(NamedTuple):
    """The cells that the player selected on the chart, to practise next."""

    cells: frozenset[Cell]
    to_recall: bool = False  # fill them in from memory, in place of a drill


class FullScreenStage(Stage, Protocol):
    """A `Stage` that fills the terminal, and can also show menus, reports and results.

    What is passed to `show` and `advise` waits for the next `offer`. Any that is left is printed at
    the end. A function among the arguments is called after the first frame is drawn, so it may be
    slow.
    """

    def home(
        self,
        menu: Menu[T],
        table: Table,
        house_edge: float,
        trip: TripPlan | None,
        overview: Callable[[], Overview],
    ) -> T:
        """Show the home screen, and return the value of the menu entry that is chosen.

        It also shows the table, any practice plan for a `trip`, and the progress from `overview`.
        """

    def pick(self, menu: Menu[T], completed: Callable[[], Menu[T]] | None = None) -> T | None:
        """Show a menu, and return the chosen entry's value, or None to go back.

        `completed` returns the same menu with the player's records filled in.
        """

    def offer(self, offers: Sequence[MenuEntry[T]]) -> T | None:
        """Show the summaries and advice that are waiting, with a key for each of the `offers`.

        Returns the chosen offer's value, or None to go to the home screen.
        """

    def results(
        self,
        run: Run,
        offers: Sequence[MenuEntry[T]],
        change: Callable[[], ProgressChange | None],
    ) -> T | None:
        """Show a finished run's results and the progress it made, with a key for each offer.

        Returns the chosen offer's value, or None to go to the home screen.
        """

    def read(self, title: str, report: Report, offers: Sequence[MenuEntry[T]] = ()) -> T | None:
        """Show a report, and return the value of the offer chosen, or None to go back."""

    def mark_cells(self, chart: PlayerChart) -> MarkedCells | None:
        """Let the player select cells of their chart to practise. Returns None to go back."""

    def ask_for(self, title: str, label: str, hint: str) -> str | None:
        """Ask the player to type a short text, and return it, or None to go back."""

    def leave_full_screen(self) -> None:
        """Leave full-screen mode until the next screen, so that line-by-line prompts can run."""


class OuterStage(Stage, Protocol):
    """The `Stage` on which coach starts: the standard streams, at a terminal or piped."""

    def full_screen(self) -> AbstractContextManager[FullScreenStage | None]:
        """A context manager that gives the full-screen stage, or None if there is no terminal.

        The full screen opens only when it is first drawn on.
        """
