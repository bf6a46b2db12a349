"""The stage that the standard streams make: a screen, plain lines or JSON lines."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from coach.app.home import Home
from coach.app.stage import CardRead, IndicesRead, News, TableSaved
from coach.practice.ports import FrontEnd
from coach.practice.sitting import SittingOptions
from coach.strategy.table import Table
from coach.ui import menus
from coach.ui.counting.indices import indices_read
from coach.ui.counting.saved_bets import bets_after_change
from coach.ui.layout import say, show_page
from coach.ui.live.display import open_display
from coach.ui.live.frame import Frame
from coach.ui.live.json_lines import JsonLines
from coach.ui.live.lines import Lines
from coach.ui.live.screen import Screen
from coach.ui.reports import json_reports
from coach.ui.reports.charts import card_report, saved_lines
from coach.ui.reports.summaries import summary_report
from coach.ui.streams import emit, is_interactive, name_backup, warn
from coach.ui.waiting import progress_bar


class StreamStage:
    choose = staticmethod(menus.choose)
    type_in = staticmethod(menus.type_in)
    pick_rule = staticmethod(menus.pick_rule)
    waiting = staticmethod(progress_bar)
    warn = staticmethod(warn)

    def __init__(self, home: Home, *, json: bool) -> None:
        self.on_screen = not json and is_interactive()
        self._home = home
        self._json = json

    @contextmanager
    def front_end(self, table: Table, title: str, options: SittingOptions) -> Iterator[FrontEnd]:
        if self.on_screen:
            with open_display(Frame(table, title, options)) as display:
                yield Screen(display)
        else:
            yield JsonLines() if self._json else Lines(table, title, options)

    def show(self, news: News) -> None:
        if self._json:
            if fields := json_reports.news(news):
                emit(fields)
        elif isinstance(news, CardRead):
            say(*card_report(news, self._home.settings.bet))
        elif isinstance(news, IndicesRead):
            show_page(partial(indices_read, news))
        elif isinstance(news, TableSaved):
            say(*saved_lines(news))
            for backup in news.backups:
                name_backup(backup)
            say(*(bets_after_change(bets, news.table) for bets in news.saved_bets))
        else:
            print(end="" if self.on_screen else "\n")
            show_page(partial(summary_report, news))

    def advise(self, *sentences: str) -> None:
        if not self._json:  # whose last line must stay the summary
            say(*sentences)
