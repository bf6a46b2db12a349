"""The full screen, as the use cases see it: what it can show, and what it hands back.

At any of these, the player may leave coach. That raises `Quit`.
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

Activity = Callable[[], object]  # what an entry does when it is chosen
Report: TypeAlias = "StatsReport | TableReport | OddsReport | TripReport"


class MenuEntry(NamedTuple, Generic[T]):
    """One thing that the player can choose."""

    key: str  # that chooses it at once; in a menu, it may have none
    label: str
    value: T
    about: str = ""
    record: Tally | None = None  # the player's recent answers there
    figure: str = ""  # shown in place of that, such as their highest score
    is_empty: bool = False  # it has nothing to give, and choosing it says why
    is_done: bool = False


class Menu(NamedTuple, Generic[T]):
    title: str
    entries: Sequence[MenuEntry[T]]
    first: int = 0  # the entry that Enter takes, until the player moves
    extras: Sequence[MenuEntry[T]] = ()  # offered at the foot, by their keys alone
    about: str = ""  # said above the entries
    figures: str = ""  # what the figures beside the entries are


class MarkedCells(NamedTuple):
    """Cells that were chosen on the chart."""

    cells: frozenset[Cell]
    to_recall: bool = False  # to fill in from memory, and not to drill


class FullScreenStage(Stage, Protocol):
    """News and advice wait here for the next `offer`. Any that is left is printed at the end.

    A function among the arguments is called after the first frame is drawn, so it may be slow.
    """

    def home(
        self,
        menu: Menu[T],
        table: Table,
        house_edge: float,
        trip: TripPlan | None,
        overview: Callable[[], Overview],
    ) -> T: ...

    def pick(self, menu: Menu[T], completed: Callable[[], Menu[T]] | None = None) -> T | None:
        """None is to go back. `completed` gives the same entries, with the player's records."""

    def offer(self, offers: Sequence[MenuEntry[T]]) -> T | None:
        """Show the news that is waiting, with a key for each offer. None is to go home."""

    def results(
        self,
        run: Run,
        offers: Sequence[MenuEntry[T]],
        change: Callable[[], ProgressChange | None],
    ) -> T | None:
        """Like `offer`, with a picture of the run and what it changed."""

    def read(self, title: str, report: Report, offers: Sequence[MenuEntry[T]] = ()) -> T | None:
        """None is to go back."""

    def mark_cells(self, chart: PlayerChart) -> MarkedCells | None:
        """Let the player work on their chart, and return what they chose. None is to go back."""

    def ask_for(self, title: str, label: str, hint: str) -> str | None:
        """A few typed characters. None is to go back."""

    def step_aside(self) -> None:
        """Give the terminal back until the next screen, for questions that are asked in lines."""


class OuterStage(Stage, Protocol):
    """The stage on which coach is started: a terminal, or a pair of pipes."""

    def full_screen(self) -> AbstractContextManager[FullScreenStage | None]:
        """The stage to use inside, if there is a screen. It opens when it is first drawn on."""
