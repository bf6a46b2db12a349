"""The stage that holds one full screen for a whole session."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from functools import partial
from typing import TypeAlias

from coach.app.progress.overview import Overview, ProgressChange
from coach.app.progress.player_chart import PlayerChart
from coach.app.progress.student import TripPlan
from coach.app.screens import MarkedCells, Menu, MenuEntry, Report
from coach.app.stage import (
    ChallengeOver,
    DrillOver,
    ExamOver,
    LessonOver,
    News,
    PlayOver,
    Run,
    Stage,
    Summary,
    T,
)
from coach.errors import CoachError
from coach.learning.answer import HandAnswer
from coach.learning.stats import tally_of
from coach.odds.visit import ProgressCallback
from coach.practice.ports import FrontEnd
from coach.practice.sitting import SittingOptions
from coach.strategy.table import Table
from coach.ui import menus
from coach.ui.layout import NEAR, Block, text
from coach.ui.live.display import Display
from coach.ui.live.frame import Frame
from coach.ui.live.screen import ScreenFrontEnd
from coach.ui.phrases import hints_and_pace, score
from coach.ui.reports.summaries import summary_report
from coach.ui.screens.chart import chart_screen
from coach.ui.screens.chart_cursor import ChartCursor
from coach.ui.screens.home import home_screen
from coach.ui.screens.menu import pick
from coach.ui.screens.pages import PageFrame
from coach.ui.screens.prompts import ask_for, waiting_screen
from coach.ui.screens.reader import PageReader
from coach.ui.screens.results import results_page
from coach.ui.terminal.window import PageSize, Window

_Item: TypeAlias = "News | str"  # news, or a sentence of advice


class TerminalStage:
    """While the screen is not open, news and advice go straight to the stage outside."""

    on_screen = True
    choose = staticmethod(menus.choose)
    type_in = staticmethod(menus.type_in)
    pick_rule = staticmethod(menus.pick_rule)

    def __init__(self, outside: Stage, window: Window) -> None:
        self._outside = outside
        self._window = window
        self._pages = PageFrame(window)
        self._title = ""  # of the last sitting
        self._unseen: list[_Item] = []
        self._hands: list[HandAnswer] = []  # of every sitting
        self._has_shown_news = False
        self._cursors: dict[str, ChartCursor] = {}

    def close(self) -> None:
        """Give the terminal back, and print what the player should take away."""
        try:
            if self._window.is_open:
                with suppress(EOFError):
                    self._window.keyboard.linger()
        finally:
            self._window.close()
        for notice in self._pages.notices:
            self._outside.warn(notice)
        for news in self._unseen:
            if isinstance(news, str):
                self._outside.advise(news)
            else:
                self._outside.show(news)
        if self._has_shown_news and self._hands:
            tally = tally_of(self._hands)
            self._outside.advise(f"In all: {score(tally)}{hints_and_pace(tally)}.")

    def step_aside(self) -> None:
        self._window.close()

    @contextmanager
    def front_end(self, table: Table, title: str, options: SittingOptions) -> Iterator[FrontEnd]:
        frame = Frame(table, title, options)
        frame.say([text(notice, f"bold {NEAR}") for notice in self._pages.notices])
        self._pages.notices = []
        self._title = title
        yield ScreenFrontEnd(Display(frame, self._window))

    def show(self, news: News) -> None:
        if isinstance(news, DrillOver | ExamOver | ChallengeOver | LessonOver):
            self._hands += news.hands
        elif isinstance(news, PlayOver):
            self._hands += news.sitting.hands
        if self._window.is_open:
            self._unseen.append(news)
        else:
            self._outside.show(news)

    def advise(self, *sentences: str) -> None:
        if self._window.is_open:
            self._unseen += sentences
        else:
            self._outside.advise(*sentences)

    def warn(self, trouble: str | CoachError) -> None:
        self._pages.notices.append(str(trouble))

    def waiting(self, label: str) -> AbstractContextManager[ProgressCallback]:
        if self._window.is_open:
            return nullcontext(waiting_screen(self._pages, label))
        return self._outside.waiting(label)

    def home(
        self,
        menu: Menu[T],
        table: Table,
        house_edge: float,
        trip: TripPlan | None,
        overview: Callable[[], Overview],
    ) -> T:
        self._unseen = []
        return home_screen(self._pages, menu, table, house_edge, trip, overview)

    def pick(self, menu: Menu[T], completed: Callable[[], Menu[T]] | None = None) -> T | None:
        self._unseen = []
        return pick(self._pages, menu, completed)

    def offer(self, offers: Sequence[MenuEntry[T]]) -> T | None:
        if not (self._unseen or offers):
            return None
        page = partial(_news_page, self._take_unseen())
        return PageReader(self._pages, self._title, page, offers, "home").read(
            self._after_a_sitting()
        )

    def results(
        self,
        run: Run,
        offers: Sequence[MenuEntry[T]],
        change: Callable[[], ProgressChange | None],
    ) -> T | None:
        remarks = [news for news in self._take_unseen() if isinstance(news, str)]
        found = None
        reader = PageReader(
            self._pages,
            self._title,
            lambda room: results_page(run, remarks, found, room),
            offers,
            "home",
        )
        listen = self._after_a_sitting()
        reader.show_first()
        found = change()
        return reader.read(listen)

    def read(self, title: str, report: Report, offers: Sequence[MenuEntry[T]] = ()) -> T | None:
        from coach.ui.screens.reports import report_page

        return PageReader(self._pages, title, partial(report_page, report), offers, "back").read()

    def mark_cells(self, chart: PlayerChart) -> MarkedCells | None:
        """The cursor and the view are as the player left them at this table."""
        self._unseen = []
        cursor = self._cursors.setdefault(chart.table.fingerprint, ChartCursor(chart))
        cursor.chart = chart
        return chart_screen(self._pages, cursor)

    def ask_for(self, title: str, label: str, hint: str) -> str | None:
        return ask_for(self._pages, title, label, hint)

    def _take_unseen(self) -> list[_Item]:
        unseen = self._unseen
        self._unseen = []
        self._has_shown_news = True
        return unseen

    def _after_a_sitting(self) -> Callable[[float], str | None]:
        """A way of listening that passes over keys that were meant for the last hand."""
        self._window.keyboard.drop_type_ahead()
        return self._window.keyboard.answer


def _news_page(items: Sequence[_Item], room: PageSize) -> Block:
    lines: Block = []
    for item in items:
        if isinstance(item, str):
            lines.append(text(item))
        elif isinstance(item, Summary):
            lines += summary_report(item, room.width)
        else:
            from coach.ui.news import news_report

            lines += news_report(item, room.width)
    return lines
