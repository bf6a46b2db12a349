"""The full-screen interface, which keeps one screen open until the player leaves coach."""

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
from coach.ui.phrases import format_score, hints_and_pace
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

_Message: TypeAlias = "News | str"  # the outcome of an activity, or a sentence of advice


class TerminalStage:
    """Shows the use cases' menus, questions and results on the full screen.

    While the screen is open, outcomes and advice are queued for the next page of results. While it
    is not, they go straight to `outside`, which prints them.
    """

    on_screen = True
    choose = staticmethod(menus.choose)
    ask_rule_value = staticmethod(menus.ask_rule_value)
    pick_rule = staticmethod(menus.pick_rule)

    def __init__(self, outside: Stage, window: Window) -> None:
        """Set up the full-screen interface in `window`. `outside` prints while it is closed."""
        self._outside = outside
        self._window = window
        self._pages = PageFrame(window)
        self._title = ""  # of the latest run of questions
        self._unseen: list[_Message] = []
        self._hands: list[HandAnswer] = []  # every hand answered since coach was started
        self._has_shown_news = False
        self._cursors: dict[str, ChartCursor] = {}  # by the table's fingerprint

    def close(self) -> None:
        """Leave the full screen, and print any warnings and outcomes that are still queued.

        If results were shown on the screen, the total score is printed too.
        """
        try:
            if self._window.is_open:
                with suppress(EOFError):
                    self._window.keyboard.swallow_habitual_enter()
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
            self._outside.advise(
                f"In all, since you started: {format_score(tally)}{hints_and_pace(tally)}."
            )

    def leave_full_screen(self) -> None:
        """Leave the full screen until the next page is drawn, so that lines can be printed."""
        self._window.close()

    @contextmanager
    def front_end(self, table: Table, title: str, options: SittingOptions) -> Iterator[FrontEnd]:
        """Yield the front end that asks one run of questions on the full screen."""
        frame = Frame(table, title, options)
        frame.set_message([text(notice, f"bold {NEAR}") for notice in self._pages.notices])
        self._pages.notices = []
        self._title = title
        yield ScreenFrontEnd(Display(frame, self._window))

    def show(self, news: News) -> None:
        """Queue an activity's outcome for the next page, or print it if the screen is closed."""
        if isinstance(news, DrillOver | ExamOver | ChallengeOver | LessonOver):
            self._hands += news.hands
        elif isinstance(news, PlayOver):
            self._hands += news.sitting.hands
        if self._window.is_open:
            self._unseen.append(news)
        else:
            self._outside.show(news)

    def advise(self, *sentences: str) -> None:
        """Queue advice for the next page, or print it if the screen is closed."""
        if self._window.is_open:
            self._unseen += sentences
        else:
            self._outside.advise(*sentences)

    def warn(self, trouble: str | CoachError) -> None:
        """Queue a warning, to be shown on the next screen or printed on leaving."""
        self._pages.notices.append(str(trouble))

    def waiting(self, label: str) -> AbstractContextManager[ProgressCallback]:
        """A context manager for long work, which yields a function to report its progress."""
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
        """Show the home screen, and return the value of the menu entry that is chosen.

        `overview` may be slow, so it is called after the screen is first drawn.
        """
        self._unseen = []
        return home_screen(self._pages, menu, table, house_edge, trip, overview)

    def pick(self, menu: Menu[T], completed: Callable[[], Menu[T]] | None = None) -> T | None:
        """Show a menu, and return the chosen entry's value, or None if the player goes back.

        `completed` gives the same menu with the player's records, and is called after the first
        draw.
        """
        self._unseen = []
        return pick(self._pages, menu, completed)

    def offer(self, offers: Sequence[MenuEntry[T]]) -> T | None:
        """Show the queued outcomes and advice, with a key for each thing to do next.

        Returns the value of the chosen offer, or None to go home.
        """
        if not (self._unseen or offers):
            return None
        page = partial(_news_page, self._take_unseen())
        reader = PageReader(self._pages, self._title, page, offers, "home")
        return reader.read(self._fresh_key_listener())

    def results(
        self,
        run: Run,
        offers: Sequence[MenuEntry[T]],
        change: Callable[[], ProgressChange | None],
    ) -> T | None:
        """Show the results of a run, and return the chosen offer's value, or None to go home.

        `change` works out the progress made. It may be slow, so it is called after the first draw.
        """
        remarks = [news for news in self._take_unseen() if isinstance(news, str)]
        progress_change = None
        reader = PageReader(
            self._pages,
            self._title,
            lambda size: results_page(run, remarks, progress_change, size),
            offers,
            "home",
        )
        listen = self._fresh_key_listener()
        reader.draw_preview()
        progress_change = change()
        return reader.read(listen)

    def read(self, title: str, report: Report, offers: Sequence[MenuEntry[T]] = ()) -> T | None:
        """Show a report to scroll through. Return the chosen offer's value, or None to go back."""
        from coach.ui.screens.reports import report_page

        return PageReader(self._pages, title, partial(report_page, report), offers, "back").read()

    def mark_cells(self, chart: PlayerChart) -> MarkedCells | None:
        """Show the chart, and return the cells chosen for practice, or None to go back.

        The cursor and the view are as the player last left them at this table.
        """
        self._unseen = []
        cursor = self._cursors.setdefault(chart.table.fingerprint, ChartCursor(chart))
        cursor.chart = chart
        return chart_screen(self._pages, cursor)

    def ask_for(self, title: str, label: str, hint: str) -> str | None:
        """Ask for a short piece of text, and return it, or None if the player goes back."""
        return ask_for(self._pages, title, label, hint)

    def _take_unseen(self) -> list[_Message]:
        """Empty the queue of outcomes and advice, and return what it held, to be shown now."""
        unseen = self._unseen
        self._unseen = []
        self._has_shown_news = True
        return unseen

    def _fresh_key_listener(self) -> Callable[[float], str | None]:
        """Drop the keys typed so far, and return a function that reads the next key.

        The function ignores late presses that were meant for the last hand.
        """
        self._window.keyboard.drop_type_ahead()
        return self._window.keyboard.read_answer_key


def _news_page(messages: Sequence[_Message], size: PageSize) -> Block:
    """The lines of a page that shows outcomes and sentences of advice, in order."""
    lines: Block = []
    for message in messages:
        if isinstance(message, str):
            lines.append(text(message))
        elif isinstance(message, Summary):
            lines += summary_report(message, size.width)
        else:
            from coach.ui.news import news_report

            lines += news_report(message, size.width)
    return lines
