"""A page to read, which scrolls if it must, with a key for each thing that may follow it."""

from collections.abc import Callable, Sequence
from typing import Generic

from coach.app.screens import MenuEntry
from coach.app.stage import T
from coach.ui.layout import QUIET, Block, text, wrapped
from coach.ui.screens.pages import PageFrame, moved
from coach.ui.terminal.window import Layout, PageSize


class PageReader(Generic[T]):
    def __init__(
        self,
        pages: PageFrame,
        title: str,
        content: Layout,
        offers: Sequence[MenuEntry[T]],
        way_back: str,
    ) -> None:
        """`way_back` says where Escape leads. An offer with no label is taken, but not shown."""
        self._pages = pages
        self._title = title
        self._content = content
        self._offers = {offer.key: offer.value for offer in offers}
        self._keys = {offer.key: offer.label for offer in offers if offer.label} | {"esc": way_back}
        self._laid_out: dict[PageSize, Block] = {}
        self._top = 0
        self._last_top = 0
        self._rows = 1

    def show_first(self) -> None:
        """Draw it now, though more of the content is still to come."""
        self._pages.window.draw(self._page)
        self._laid_out.clear()

    def read(self, listen: Callable[[float], str | None] | None = None) -> T | None:
        """The offer that is taken, or None on Escape."""
        while (key := self._pages.key(self._page, listen)) != "esc":
            if key in self._offers:
                return self._offers[key]
            listen = None  # only the first key could have been meant for something else
            key = "pagedown" if key == "space" else key
            self._top = moved(self._top, key, self._last_top + 1, self._rows)
        return None

    def _page(self, room: PageSize) -> Block:
        if room not in self._laid_out:
            self._laid_out = {room: wrapped(self._content(room), room.width)}
        lines = self._laid_out[room]
        return self._pages.frame(
            room, self._title, lambda rows: self._part(lines, rows), self._keys
        )

    def _part(self, lines: Block, height: int) -> Block:
        if len(lines) <= height:
            self._last_top = 0
            return lines
        self._rows = max(height - 1, 1)
        self._last_top = len(lines) - self._rows
        self._top = min(self._top, self._last_top)
        below = self._last_top - self._top
        more = "arrows scroll; there is more below" if below else "arrows scroll; this is the end"
        # A space keeps a blank line from being squeezed out, which would make the text jump.
        shown = [line or text(" ") for line in lines[self._top : self._top + self._rows]]
        return [*shown, text(more, f"bold {QUIET}")]
