"""The player's terminal, taken over for a full screen and then given back."""

import time
from contextlib import ExitStack, suppress
from typing import TYPE_CHECKING

from rich.control import Control
from rich.segment import ControlType

from coach.ui.layout import Block, make_console, window_size
from coach.ui.terminal.device import suspend, unbuffered_keys

if TYPE_CHECKING:
    from coach.ui.terminal.key_reader import KeyReader

_ERASE_TO_THE_RIGHT = Control((ControlType.ERASE_IN_LINE, 0)).segment


class Terminal:
    """The real terminal: draws whole screens, reads keys, and restores its modes afterwards."""

    def __init__(self) -> None:
        """Set up to draw on the terminal. The full screen is not opened until the first `show`."""
        self._console = make_console()
        self._cleanup = ExitStack()
        self._reader: KeyReader | None = None
        self._shown: Block = []
        self.is_taken = False  # whether the full screen is open

    def clock(self) -> float:
        """A monotonic time in seconds, for timing key presses."""
        return time.monotonic()

    @property
    def size(self) -> tuple[int, int]:
        """The terminal's columns and rows."""
        return window_size(self._console)

    def show(self, lines: Block) -> None:
        """Draw one line on each row, first opening the full screen if it is closed.

        Only the lines that have changed are sent to the terminal.
        """
        if not self.is_taken:
            self.is_taken = True
            self._cleanup.enter_context(unbuffered_keys())
            self._cleanup.enter_context(self._console.screen())
        console = self._console
        if console.size != self.size or len(lines) != len(self._shown):
            console.size = self.size
            self._shown = []
        with console:  # buffers the output, and sends it all at once
            for row, line in enumerate(lines):
                if not self._shown or line != self._shown[row]:
                    segments = [*line.render(console), _ERASE_TO_THE_RIGHT]
                    console.update_screen_lines([segments], 0, row)
        self._shown = lines

    def read(self, timeout: float) -> list[str]:
        """Wait up to `timeout` seconds, and return the names of the keys that arrive together.

        Ctrl-Z (suspend) and Ctrl-L (redraw) are handled here, and are not returned.
        """
        if self._reader is None:
            if not (self.is_taken and timeout):
                return []
            # prompt_toolkit is slow to load, so the first frame does not wait for it.
            from coach.ui.terminal.key_reader import open_key_reader

            self._reader = self._cleanup.enter_context(open_key_reader())
        keys = self._reader.read(timeout)
        if "c-z" not in keys and "c-l" not in keys:
            return keys
        lines = self._shown
        self._shown = []
        if "c-z" in keys:
            self.give_back()
            suspend()
        self.show(lines)
        return []

    def give_back(self) -> None:
        """Close the full screen and restore the terminal. The next `show` opens it again."""
        self.is_taken = False
        self._reader = None
        self._shown = []
        with suppress(OSError):  # after a hang-up, there is nothing to write to
            self._cleanup.close()
