"""A page to read, which scrolls if it must, with a key for each thing that may follow it."""

from collections.abc import Callable, Sequence
from typing import Generic

from coach.app.screens import MenuEntry
from coach.app.stage import T
from coach.ui.layout import QUIET, Block, text, wrap_lines
from coach.ui.screens.pages import PageFrame, index_after_key
from coach.ui.terminal.window import Layout, PageSize


class PageReader(Generic[T]):
    """Shows a page that scrolls, with a key for each of the `offers` of what to do next."""

    def __init__(
        self,
        pages: PageFrame,
        title: str,
        content: Layout,
        offers: Sequence[MenuEntry[T]],
        way_back: str,
    ) -> None:
        """Set up a page on which the player scrolls through `content`, under `title`.

        `offers` are the things to do next, each chosen by its key. One with no label works, but is
        not listed. `way_back` is the label for Escape.
        """
        self._pages = pages
        self._title = title
        self._content = content
        self._offers = {offer.key: offer.value for offer in offers}
        self._keys = {offer.key: offer.label for offer in offers if offer.label} | {"esc": way_back}
        self._laid_out: dict[PageSize, Block] = {}
        self._top = 0  # the index of the first line in view
        self._max_top = 0  # the same, when scrolled to the end
        self._rows = 1  # how many lines are in view

    def draw_preview(self) -> None:
        """Draw the page now, before all its content is ready. The next draw lays it out anew."""
        self._pages.window.draw(self._draw_page)
        self._laid_out.clear()

    def read(self, listen: Callable[[float], str | None] | None = None) -> T | None:
        """Let the player scroll, and return the value of the offer they choose, or None on Escape.

        `listen`, if given, reads the first key within a timeout in seconds. That lets the caller
        ignore a key that was meant for the screen before.
        """
        while (key := self._pages.ask_for_key(self._draw_page, listen)) != "esc":
            if key in self._offers:
                return self._offers[key]
            listen = None  # only the first key could have been meant for something else
            key = "pagedown" if key == "space" else key
            self._top = index_after_key(self._top, key, self._max_top + 1, self._rows)
        return None

    def _draw_page(self, size: PageSize) -> Block:
        """The lines of the whole screen. The content is laid out again only if the size changes."""
        if size not in self._laid_out:
            self._laid_out = {size: wrap_lines(self._content(size), size.width)}
        lines = self._laid_out[size]
        return self._pages.lay_out(
            size, self._title, lambda rows: self._visible_lines(lines, rows), self._keys
        )

    def _visible_lines(self, lines: Block, height: int) -> Block:
        """The lines that fit in `height` as now scrolled, with a note if there are more."""
        if len(lines) <= height:
            self._max_top = 0
            return lines
        self._rows = max(height - 1, 1)
        self._max_top = len(lines) - self._rows
        self._top = min(self._top, self._max_top)
        lines_below = self._max_top - self._top
        note = (
            "arrows scroll; there is more below"
            if lines_below
            else "arrows scroll; this is the end"
        )
        # A space keeps a blank line from being squeezed out, which would make the text jump.
        shown = [line or text(" ") for line in lines[self._top : self._top + self._rows]]
        return [*shown, text(note, f"bold {QUIET}")]
