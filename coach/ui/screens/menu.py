"""A list to choose from, with the arrow keys or with each entry's own key."""

from collections.abc import Callable
from functools import partial
from typing import Generic

from rich.cells import cell_len
from rich.text import Text

from coach.app.screens import Menu, MenuEntry
from coach.app.stage import T
from coach.ui.layout import (
    ACCENT,
    GOOD,
    QUIET,
    Block,
    drawn,
    shortened,
    spread,
    stacked,
    text,
    wrapped,
)
from coach.ui.phrases import percent
from coach.ui.screens.pages import ROOMY, PageFrame, moved
from coach.ui.terminal.parts import scrolled_to
from coach.ui.terminal.window import Layout, PageSize

_PAGE = 8  # entries


class MenuList(Generic[T]):
    def __init__(self, menu: Menu[T]) -> None:
        self.menu = menu
        self.pointed = menu.first

    def choose(
        self, pages: PageFrame, page: Layout, *, can_go_back: bool = True
    ) -> MenuEntry[T] | None:
        """Keep the page, which holds this list, drawn until the player chooses or goes back."""
        while True:
            key = pages.key(page)
            entries = self.menu.entries
            if key == "esc" and can_go_back:
                return None
            if key == "enter":
                return entries[self.pointed]
            if extra := next((one for one in self.menu.extras if one.key == key), None):
                return extra
            for place, entry in enumerate(entries):
                if entry.key == key:
                    self.pointed = place
                    return entry
            self._move(key)

    def _move(self, key: str) -> None:
        """Past either end of the list is the other end."""
        count = len(self.menu.entries)
        if key == "up" and self.pointed == 0:
            self.pointed = count - 1
        elif key == "down" and self.pointed == count - 1:
            self.pointed = 0
        else:
            self.pointed = moved(self.pointed, key, count, _PAGE)

    def lines(self, width: int, height: int) -> Block:
        """In a narrow window, only the entry pointed at is described, under the list."""
        entries = self.menu.entries
        below = []
        if width < ROOMY:
            pointed = entries[self.pointed]
            about = wrapped([text(pointed.about or pointed.label.strip(), QUIET)], width)
            below = [*about, text(" ")][:2]
        rows = max(height - len(below), 1)
        places = range(len(entries))
        if len(entries) > rows:
            places = places[scrolled_to(self.pointed, len(entries), max(rows - 1, 1))]
            below.insert(0, text(f"  {self.pointed + 1} of {len(entries)}", QUIET))
        return [self._line(place, width) for place in places] + below

    def _line(self, place: int, width: int) -> Text:
        entries = self.menu.entries
        entry = entries[place]
        is_pointed = place == self.pointed
        line = Text(drawn("▸ ") if is_pointed else "  ")
        if any(one.key for one in entries):
            # An entry with no key of its own is taken by Enter, while it is pointed at.
            key_width = 1 if entries[0].key else len("enter")
            key = entry.key or ("enter" if is_pointed and key_width > 1 else "")
            line.append(f"{key:>{key_width}}  ", f"bold {ACCENT}")
        label = text(entry.label, "bold" if is_pointed else QUIET if entry.is_empty else "")
        if width >= ROOMY and entry.about:
            column = min(max(cell_len(one.label) for one in entries), width // 2)
            label = shortened(label, column)
            label.pad_right(column - label.cell_len)
            label = Text.assemble(label, "  ", text(entry.about, "" if is_pointed else QUIET))
        figure = _figure(entry)
        return spread(shortened(line + label, width - figure.cell_len - 2), figure, width)


def _figure(entry: MenuEntry[T]) -> Text:
    if entry.is_done:
        return text(drawn("✓"), GOOD)
    if entry.is_empty:
        return text("empty", QUIET)
    if entry.figure:
        return text(entry.figure, "bold")
    if entry.record is None:
        return Text()
    if entry.record.accuracy is None:
        return text("untried", QUIET)
    return text(percent(entry.record.accuracy), "bold")


def pick(pages: PageFrame, menu: Menu[T], completed: Callable[[], Menu[T]] | None) -> T | None:
    """A menu that is shown again, unchanged, opens where the player left it."""
    identity = (menu.first, *(entry.key or entry.label for entry in menu.entries))
    choices = MenuList(menu._replace(first=pages.last_pointed.get(identity, menu.first)))
    extras = {entry.key: entry.label for entry in menu.extras}
    keys = {"arrows": "move", "enter": "choose", **extras, "esc": "back"}

    def body(width: int, height: int) -> Block:
        about = wrapped([text(menu.about)], width) if menu.about else []
        return stacked(about, choices.lines(width, height - len(about)))

    def page(room: PageSize) -> Block:
        fits = len(menu.title + menu.figures) < room.width - 1
        note = menu.figures if fits else ""
        return pages.frame(room, menu.title, partial(body, room.width), keys, note)

    if completed:
        pages.window.draw(page)
        choices.menu = completed()
    entry = choices.choose(pages, page)
    pages.last_pointed[identity] = choices.pointed
    return entry.value if entry else None
