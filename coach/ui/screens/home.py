"""The home screen."""

from collections.abc import Callable
from functools import partial

from coach.app.progress.overview import Overview
from coach.app.progress.student import TripPlan
from coach.app.screens import Menu
from coach.app.stage import T
from coach.strategy.table import Table
from coach.ui.layout import Block, fit_title, join_with_dots, stack_blocks, text, wrap_lines
from coach.ui.phrases import trip_line
from coach.ui.pictures import daily_accuracy_chart
from coach.ui.screens.menu import MenuList
from coach.ui.screens.pages import PageFrame
from coach.ui.screens.readiness import readiness_lines, streak_and_reviews_line
from coach.ui.terminal.window import PageSize

_KEYS = {"arrows": "move", "enter": "choose"}


def home_screen(
    pages: PageFrame,
    menu: Menu[T],
    table: Table,
    house_edge: float,
    trip: TripPlan | None,
    load_overview: Callable[[], Overview],
) -> T:
    """Show the home menu with the player's progress, and return the chosen entry's value.

    `load_overview` may be slow, so it is called after the menu is first drawn.
    """
    choices = MenuList(menu)
    overview = None

    def body(size: PageSize, height: int) -> Block:
        entries = choices.lines(size.width, height)
        if overview is None:
            return entries
        return _add_progress(entries, overview, trip, size, height)

    def page(size: PageSize) -> Block:
        note = _table_note(table, house_edge, size.width - len(menu.title) - 2)
        return pages.lay_out(size, menu.title, partial(body, size), _KEYS, note)

    pages.window.draw(page)
    overview = load_overview()
    entry = choices.choose(pages, page, can_go_back=False)
    assert entry is not None
    return entry.value


def _table_note(table: Table, house_edge: float, width: int) -> str:
    """The table's title and house edge for the header, or the title alone if both do not fit."""
    note = join_with_dots(table.title, f"house edge {house_edge:.2%}")
    if text(note).cell_len <= width:
        return note
    return fit_title(text(table.title), width).plain


def _add_progress(
    entries: Block, overview: Overview, trip: TripPlan | None, size: PageSize, height: int
) -> Block:
    """The menu's lines, followed by the player's readiness and a chart of their accuracy.

    Each of the two is added only if it fits in `height`. Readiness matters more, so it is first.
    """
    width = size.width
    summary = readiness_lines(overview.readiness, width)
    if trip:
        summary.append(text(trip_line(trip)))
    if days_line := streak_and_reviews_line(overview):
        summary.append(days_line)
    weeks = daily_accuracy_chart(overview.by_day, overview.today, width, 6 if size.is_large else 3)
    parts = [entries]
    for part in (wrap_lines(summary, width), wrap_lines(weeks, width)):
        if sum(map(len, parts)) + len(part) <= height:
            parts.append(part)
    return stack_blocks(*parts)
