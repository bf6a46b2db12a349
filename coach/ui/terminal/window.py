"""One page in the middle of the terminal, kept drawn while it waits for a key."""

from collections.abc import Callable
from math import inf
from typing import NamedTuple

from rich.text import Text

from coach.ui.layout import MAX_PAGE_WIDTH, Block, text, wrap_lines
from coach.ui.terminal.keyboard import Keyboard
from coach.ui.terminal.terminal import Terminal

_TICK = 0.1  # seconds between looks at the clock and the window's size
_MIN_COLUMNS = 38
_MIN_ROWS = 12
_MAX_PAGE_HEIGHT = 30  # rows
_MARGINS = 2  # columns, for both sides together


class PageSize(NamedTuple):
    """The columns and rows in which a page may be drawn."""

    width: int  # limited, so that text is easy to read
    height: int
    is_large: bool  # the terminal fits a page of the maximum width and height
    full_width: int  # all that the terminal has, less the margins, for a page that needs more
    full_height: int


Layout = Callable[[PageSize], Block]  # returns a page's lines, given its size


def centred_page(page: Layout, columns: int, rows: int) -> Block:
    """Draw a page in the middle of a terminal of this size, as one line for each row.

    If the terminal is too small, the lines say so instead.
    """
    if _is_too_small(columns, rows):
        message = f"This window is too small. coach needs {_MIN_COLUMNS} columns and "
        message += f"{_MIN_ROWS} rows. Make it larger, or press q to quit."
        lines = wrap_lines([text(message)], max(columns - 1, 1))
        return (lines + [Text()] * rows)[:rows]
    size = _page_size_for(columns, rows)
    lines = page(size)
    margin = " " * ((columns - max(line.cell_len for line in lines)) // 2)
    above = [Text()] * ((rows - len(lines)) // 2)
    lines = [Text.assemble(margin, line) if line else line for line in lines]
    return (above + lines + [Text()] * rows)[:rows]


def _page_size_for(columns: int, rows: int) -> PageSize:
    """The size of a page in a terminal with so many columns and rows."""
    is_large = columns >= MAX_PAGE_WIDTH and rows >= _MAX_PAGE_HEIGHT
    width = min(columns, MAX_PAGE_WIDTH) - _MARGINS
    height = min(rows, _MAX_PAGE_HEIGHT)
    return PageSize(width, height, is_large, full_width=columns - _MARGINS, full_height=rows)


def _is_too_small(columns: int, rows: int) -> bool:
    """Whether a terminal of this size is too narrow or too short to draw a page in."""
    return columns < _MIN_COLUMNS or rows < _MIN_ROWS


class Window:
    """Shows one page at a time on the terminal, and redraws it while waiting for a key."""

    def __init__(self, terminal: Terminal) -> None:
        """Set up to draw centred pages on `terminal` and read its keys. Nothing is drawn yet."""
        self.terminal = terminal
        self.keyboard = Keyboard(terminal.read, terminal.clock)
        self._page: Layout = lambda size: [Text()]
        self._size = terminal.size
        self._seconds_hidden = 0.0

    def clock(self) -> float:
        """The time for deadlines, in seconds. It stands still while the window is too small."""
        return self.terminal.clock() - self._seconds_hidden

    @property
    def is_open(self) -> bool:
        """Whether the full screen is being shown."""
        return self.terminal.is_taken

    @property
    def page_size(self) -> PageSize:
        """The size that a page may fill, given the terminal's size when it was last drawn on."""
        return _page_size_for(*self._size)

    def draw(self, page: Layout) -> None:
        """Draw a page in the middle of the terminal, and keep it for redrawing."""
        self._page = page
        self._size = self.terminal.size
        self.terminal.show(centred_page(page, *self._size))

    def wait(
        self,
        listen: Callable[[float], str | None],
        deadline: float = inf,
        changing: Callable[[], object] = lambda: None,
    ) -> str | None:
        """Wait for `listen` to return a key, and return it, or None at the deadline.

        The page is redrawn whenever the window is resized or `changing()` returns a new value.
        """
        drawn_state = changing()
        while (seconds_left := deadline - self.clock()) > 0:
            if _is_too_small(*self._size):
                key = self._listen_while_hidden()
            else:
                key = listen(min(_TICK, seconds_left))
            if key:
                return key
            state = changing()
            if state != drawn_state or self.terminal.size != self._size:
                drawn_state = state
                self.draw(self._page)
        return None

    def _listen_while_hidden(self) -> str | None:
        """Wait briefly for `q`, ignoring other keys, while the window is too small for the page.

        A question that cannot be seen must not be answered, so the time is kept off its clock too.
        """
        started = self.terminal.clock()
        key = self.keyboard.read_any_key(_TICK)
        self._seconds_hidden += self.terminal.clock() - started
        return key if key == "q" else None

    def close(self) -> None:
        """Leave the full screen, until the next page is drawn."""
        self.terminal.give_back()
