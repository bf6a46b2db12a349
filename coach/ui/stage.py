"""The interface on the standard streams: plain lines or JSON lines. It opens the full screen."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import partial

from coach.app.home import Home
from coach.app.screens import FullScreenStage
from coach.app.stage import News, Summary
from coach.practice.ports import FrontEnd
from coach.practice.sitting import SittingOptions
from coach.strategy.table import Table
from coach.ui import menus
from coach.ui.json.summaries import summary_json
from coach.ui.layout import print_lines, show_summary
from coach.ui.live.json_lines import JsonFrontEnd
from coach.ui.live.lines import LineFrontEnd
from coach.ui.reports.summaries import summary_report
from coach.ui.screen_stage import TerminalStage
from coach.ui.streams import emit_json, is_interactive, warn
from coach.ui.terminal.terminal import Terminal
from coach.ui.terminal.window import Window
from coach.ui.waiting import progress_bar


class StreamStage:
    """Shows the use cases' questions and results as printed lines, either plain or JSON."""

    choose = staticmethod(menus.choose)
    ask_rule_value = staticmethod(menus.ask_rule_value)
    pick_rule = staticmethod(menus.pick_rule)
    waiting = staticmethod(progress_bar)
    warn = staticmethod(warn)

    def __init__(self, home: Home, *, json: bool) -> None:
        """Set up output to the standard streams: as lines of JSON if `json`, or else for a person.

        `home` is the player's data folder, with their settings.
        """
        self.on_screen = not json and is_interactive()
        self._home = home
        self._json = json

    @contextmanager
    def front_end(self, table: Table, title: str, options: SittingOptions) -> Iterator[FrontEnd]:
        """Yield the front end that asks one run of questions, in plain or JSON lines."""
        yield JsonFrontEnd() if self._json else LineFrontEnd(table, title, options)

    @contextmanager
    def full_screen(self) -> Iterator[FullScreenStage | None]:
        """Yield the full-screen interface, or None for JSON or where there is no terminal."""
        if not self.on_screen:
            yield None
            return
        with closing(TerminalStage(self, Window(Terminal()))) as terminal_stage:
            yield terminal_stage

    def show(self, news: News) -> None:
        """Print the outcome of an activity, as JSON or for a person to read."""
        if not isinstance(news, Summary):
            from coach.ui.news import emit_news, show_news

            if self._json:
                emit_news(news)
            else:
                show_news(self._home, news)
        elif self._json:
            emit_json(summary_json(news))
        else:
            show_summary(partial(summary_report, news))

    def advise(self, *sentences: str) -> None:
        """Print advice for a person. Nothing is printed if the output is JSON."""
        if not self._json:  # the last line of JSON output must be the summary
            print_lines(*sentences)
