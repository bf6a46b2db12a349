"""One page in the middle of the terminal, kept drawn while it waits for a key."""

from collections.abc import Callable
from math import inf
from typing import NamedTuple

from rich.text import Text

from coach.ui.layout import WIDEST, Block, text, wrapped
from coach.ui.terminal.keyboard import Keyboard
from coach.ui.terminal.terminal import Terminal

_TICK = 0.1  # seconds between looks at the clock and the window's size
_FEWEST_COLUMNS, _FEWEST_ROWS = 38, 12
_TALLEST = 30  # rows of a page; a window with room for that and the widest is large
_MARGINS = 2  # columns


class PageSize(NamedTuple):
    """The space that a page has."""

    width: int  # at which text is easy to read
    height: int
    is_large: bool
    full_width: int  # for a page that needs more
    full_height: int


Layout = Callable[[PageSize], Block]


def centred_page(page: Layout, columns: int, rows: int) -> Block:
    """A line for each row of the terminal."""
    if _is_too_small(columns, rows):
        said = f"This window is too small. coach needs {_FEWEST_COLUMNS} columns and "
        said += f"{_FEWEST_ROWS} rows. Make it larger, or press q to quit."
        lines = wrapped([text(said)], max(columns - 1, 1))
        return (lines + [Text()] * rows)[:rows]
    room = _room_in(columns, rows)
    lines = page(room)
    margin = " " * ((columns - max(line.cell_len for line in lines)) // 2)
    above = [Text()] * ((rows - len(lines)) // 2)
    lines = [Text.assemble(margin, line) if line else line for line in lines]
    return (above + lines + [Text()] * rows)[:rows]


def _room_in(columns: int, rows: int) -> PageSize:
    is_large = columns >= WIDEST and rows >= _TALLEST
    width = min(columns, WIDEST) - _MARGINS
    return PageSize(width, min(rows, _TALLEST), is_large, columns - _MARGINS, rows)


def _is_too_small(columns: int, rows: int) -> bool:
    return columns < _FEWEST_COLUMNS or rows < _FEWEST_ROWS


class Window:
    def __init__(self, terminal: Terminal) -> None:
        self.terminal = terminal
        self.keyboard = Keyboard(terminal.read, terminal.clock)
        self._page: Layout = lambda room: [Text()]
        self._size = terminal.size
        self._seconds_hidden = 0.0

    def clock(self) -> float:
        """The time for deadlines, in seconds. It stands still while the window is too small."""
        return self.terminal.clock() - self._seconds_hidden

    @property
    def is_open(self) -> bool:
        return self.terminal.is_taken

    @property
    def room(self) -> PageSize:
        return _room_in(*self._size)

    def draw(self, page: Layout) -> None:
        self._page = page
        self._size = self.terminal.size
        self.terminal.show(centred_page(page, *self._size))

    def wait(
        self,
        listen: Callable[[float], str | None],
        deadline: float = inf,
        changing: Callable[[], object] = lambda: None,
    ) -> str | None:
        """The next key that `listen` gives, or None at the deadline.

        The page is drawn again if the window's size changes, or what `changing` returns does.
        """
        drawn_with = changing()
        while (left := deadline - self.clock()) > 0:
            if _is_too_small(*self._size):
                key = self._listen_while_hidden()
            else:
                key = listen(min(_TICK, left))
            if key:
                return key
            if (now := changing()) != drawn_with or self.terminal.size != self._size:
                drawn_with = now
                self.draw(self._page)
        return None

    def _listen_while_hidden(self) -> str | None:
        """A question that cannot be seen is not answered, and its time does not run."""
        started = self.terminal.clock()
        key = self.keyboard.any_key(_TICK)
        self._seconds_hidden += self.terminal.clock() - started
        return key if key == "q" else None

    def close(self) -> None:
        """Give the terminal back, until the next page is drawn."""
        self.terminal.give_back()
