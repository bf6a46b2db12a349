"""The stage that the standard streams make: a screen, plain lines or JSON lines."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from coach.app.home import Home
from coach.app.stage import CourseDone, News, Summary
from coach.errors import CoachError
from coach.game.rules import Rules
from coach.practice.ports import FrontEnd
from coach.practice.sitting import Plan
from coach.strategy.table import Table
from coach.ui import menus
from coach.ui.layout import show_page
from coach.ui.live.display import open_display
from coach.ui.live.frame import Frame
from coach.ui.live.json_lines import JsonLines
from coach.ui.live.lines import Lines
from coach.ui.live.screen import Screen
from coach.ui.reports.json_news import news_fields
from coach.ui.reports.news import news_report
from coach.ui.streams import emit, is_interactive, warn
from coach.ui.waiting import progress_bar


class StreamStage:
    choose = staticmethod(menus.choose)
    waiting = staticmethod(progress_bar)
    warn = staticmethod(warn)

    def __init__(self, home: Home, *, json: bool) -> None:
        self.on_screen = not json and is_interactive()
        self._home = home
        self._json = json

    @contextmanager
    def front_end(self, table: Table, title: str, plan: Plan) -> Iterator[FrontEnd]:
        if self.on_screen:
            with open_display(Frame(table, title, plan)) as display:
                yield Screen(display)
        else:
            yield JsonLines() if self._json else Lines(table, title, plan)

    def show(self, news: News) -> None:
        if self._json:
            if fields := news_fields(news):
                emit(fields)
            return
        ends_a_sitting = isinstance(news, Summary) or (
            isinstance(news, CourseDone) and news.already
        )
        if ends_a_sitting and not self.on_screen:
            print()
        show_page(partial(news_report, news, self._home))

    def ask_rules(self) -> tuple[Rules, frozenset[str]]:
        if not self.on_screen:
            remedy = 'Give them, like --rules "6D H17 DAS LS".'
            raise CoachError("There is no terminal to ask for the rules.", remedy)
        return menus.ask_rules()
