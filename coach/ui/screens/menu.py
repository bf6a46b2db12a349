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
    glyphs_or_ascii,
    left_and_right,
    stack_blocks,
    text,
    truncate_line,
    wrap_lines,
)
from coach.ui.phrases import percent
from coach.ui.screens.pages import WIDE_PAGE_WIDTH, PageFrame, index_after_key
from coach.ui.terminal.parts import visible_slice
from coach.ui.terminal.window import Layout, PageSize

_PAGE_STEP = 8  # entries that Page Up and Page Down move by


class MenuList(Generic[T]):
    """A menu on the screen, with a pointer on one of its entries."""

    def __init__(self, menu: Menu[T]) -> None:
        """Set up a list of the menu's entries, with the pointer where the menu says to start."""
        self.menu = menu
        self.pointer = menu.first

    def choose(
        self, pages: PageFrame, page: Layout, *, can_go_back: bool = True
    ) -> MenuEntry[T] | None:
        """Handle keys until an entry is chosen, and return it, or None if the player goes back.

        `page` draws the whole screen, including this list.
        """
        while True:
            key = pages.ask_for_key(page)
            entries = self.menu.entries
            if key == "esc" and can_go_back:
                return None
            if key == "enter":
                return entries[self.pointer]
            for extra in self.menu.extras:
                if extra.key == key:
                    return extra
            for index, entry in enumerate(entries):
                if entry.key == key:
                    self.pointer = index
                    return entry
            self._move_pointer(key)

    def _move_pointer(self, key: str) -> None:
        """Move the pointer for a key such as `up` or `end`. The arrows wrap around at the ends."""
        count = len(self.menu.entries)
        if key == "up" and self.pointer == 0:
            self.pointer = count - 1
        elif key == "down" and self.pointer == count - 1:
            self.pointer = 0
        else:
            self.pointer = index_after_key(self.pointer, key, count, _PAGE_STEP)

    def lines(self, width: int, height: int) -> Block:
        """Draw the entries, scrolled to keep the pointer in view.

        In a narrow window only the entry under the pointer is described, below the list.
        """
        entries = self.menu.entries
        below = []
        if width < WIDE_PAGE_WIDTH:
            current_entry = entries[self.pointer]
            about = wrap_lines(
                [text(current_entry.about or current_entry.label.strip(), QUIET)], width
            )
            below = [*about, text(" ")][:2]
        rows = max(height - len(below), 1)
        indices = range(len(entries))
        if len(entries) > rows:
            indices = indices[visible_slice(self.pointer, len(entries), max(rows - 1, 1))]
            below.insert(0, text(f"  {self.pointer + 1} of {len(entries)}", QUIET))
        return [self._draw_entry(index, width) for index in indices] + below

    def _draw_entry(self, index: int, width: int) -> Text:
        """Draw one entry: any pointer, its key, label and description, and its status."""
        entries = self.menu.entries
        entry = entries[index]
        is_pointed = index == self.pointer
        line = Text(glyphs_or_ascii("▸ ") if is_pointed else "  ")
        if any(other.key for other in entries):
            key_width = 1 if entries[0].key else len("enter")
            key = entry.key
            if not key and is_pointed and key_width > 1:
                key = "enter"  # which chooses an entry that has no key of its own
            line.append(f"{key:>{key_width}}  ", f"bold {ACCENT}")
        if is_pointed:
            label_style = "bold"
        elif entry.is_empty:
            label_style = QUIET
        else:
            label_style = ""
        label = text(entry.label, label_style)
        if width >= WIDE_PAGE_WIDTH and entry.about:
            label_width = min(max(cell_len(other.label) for other in entries), width // 2)
            label = truncate_line(label, label_width)
            label.pad_right(label_width - label.cell_len)
            label = Text.assemble(label, "  ", text(entry.about, "" if is_pointed else QUIET))
        status = _entry_status(entry)
        return left_and_right(
            truncate_line(line + label, width - status.cell_len - 2), status, width
        )


def _entry_status(entry: MenuEntry[T]) -> Text:
    """The text at the right of a menu entry, such as a tick, a score or the player's accuracy."""
    if entry.is_done:
        return text(glyphs_or_ascii("✓"), GOOD)
    if entry.is_empty:
        return text("empty", QUIET)
    if entry.figure:
        return text(entry.figure, "bold")
    if entry.record is None:
        return Text()
    if entry.record.accuracy is None:
        return text("not tried", QUIET)
    return text(percent(entry.record.accuracy), "bold")


def pick(pages: PageFrame, menu: Menu[T], completed: Callable[[], Menu[T]] | None) -> T | None:
    """Show a menu, and return the chosen entry's value, or None if the player goes back.

    `completed` gives the same menu with the player's records. It may be slow, so it is called after
    the first draw. A menu that is shown again, unchanged, opens where the player left it.
    """
    identity = (menu.first, *(entry.key or entry.label for entry in menu.entries))
    choices = MenuList(menu._replace(first=pages.last_pointers.get(identity, menu.first)))
    extras = {entry.key: entry.label for entry in menu.extras}
    keys = {"arrows": "move", "enter": "choose", **extras, "esc": "back"}

    def body(width: int, height: int) -> Block:
        about = wrap_lines([text(menu.about)], width) if menu.about else []
        return stack_blocks(about, choices.lines(width, height - len(about)))

    def page(size: PageSize) -> Block:
        fits = len(menu.title + menu.figures) < size.width - 1
        note = menu.figures if fits else ""
        return pages.lay_out(size, menu.title, partial(body, size.width), keys, note)

    if completed:
        pages.window.draw(page)
        choices.menu = completed()
    entry = choices.choose(pages, page)
    pages.last_pointers[identity] = choices.pointer
    return entry.value if entry else None
