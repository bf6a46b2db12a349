"""The home screen."""

from collections.abc import Callable
from functools import partial

from coach.app.progress.overview import Overview
from coach.app.progress.student import TripPlan
from coach.app.screens import Menu
from coach.app.stage import T
from coach.strategy.table import Table
from coach.ui.layout import Block, dotted, fitted_title, stacked, text, wrapped
from coach.ui.phrases import trip_line
from coach.ui.pictures import weeks_picture
from coach.ui.screens.menu import MenuList
from coach.ui.screens.pages import PageFrame
from coach.ui.screens.readiness import habit_line, readiness_lines
from coach.ui.terminal.window import PageSize

_KEYS = {"arrows": "move", "enter": "choose"}


def home_screen(
    pages: PageFrame,
    menu: Menu[T],
    table: Table,
    house_edge: float,
    trip: TripPlan | None,
    find: Callable[[], Overview],
) -> T:
    choices = MenuList(menu)
    overview = None

    def body(room: PageSize, height: int) -> Block:
        entries = choices.lines(room.width, height)
        if overview is None:
            return entries
        return _with_progress(entries, overview, trip, room, height)

    def page(room: PageSize) -> Block:
        note = _table_note(table, house_edge, room.width - len(menu.title) - 2)
        return pages.frame(room, menu.title, partial(body, room), _KEYS, note)

    pages.window.draw(page)
    overview = find()
    entry = choices.choose(pages, page, can_go_back=False)
    assert entry is not None
    return entry.value


def _table_note(table: Table, house_edge: float, room: int) -> str:
    note = dotted(table.title, f"house edge {house_edge:.2%}")
    if text(note).cell_len <= room:
        return note
    return fitted_title(text(table.title), room).plain


def _with_progress(
    entries: Block, overview: Overview, trip: TripPlan | None, room: PageSize, height: int
) -> Block:
    """Each part is added only if it fits, the most needed first."""
    width = room.width
    standing = readiness_lines(overview.readiness, width)
    if trip:
        standing.append(text(trip_line(trip)))
    if habit := habit_line(overview):
        standing.append(habit)
    weeks = weeks_picture(overview.by_day, overview.today, width, 6 if room.is_large else 3)
    parts = [entries]
    for part in (wrapped(standing, width), wrapped(weeks, width)):
        if sum(map(len, parts)) + len(part) <= height:
            parts.append(part)
    return stacked(*parts)
