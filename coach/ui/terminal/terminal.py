"""The player's terminal, taken over for a full screen and then given back."""

import time
from contextlib import ExitStack, suppress
from typing import TYPE_CHECKING

from rich.control import Control
from rich.segment import ControlType

from coach.ui.layout import Block, make_console, window_size
from coach.ui.terminal.device import single_keys, suspend

if TYPE_CHECKING:
    from coach.ui.terminal.key_reader import KeyReader

_ERASE_TO_THE_RIGHT = Control((ControlType.ERASE_IN_LINE, 0)).segment


class Terminal:
    def __init__(self) -> None:
        self._console = make_console()
        self._to_undo = ExitStack()
        self._reader: KeyReader | None = None
        self._shown: Block = []
        self.is_taken = False

    def clock(self) -> float:
        """The time by which keys are told apart, in seconds."""
        return time.monotonic()

    @property
    def size(self) -> tuple[int, int]:
        """Columns and rows."""
        return window_size(self._console)

    def show(self, lines: Block) -> None:
        """Fill the screen, with a line for each row. Only those that have changed are sent."""
        if not self.is_taken:
            self.is_taken = True
            self._to_undo.enter_context(single_keys())
            self._to_undo.enter_context(self._console.screen())
        console = self._console
        if console.size != self.size or len(lines) != len(self._shown):
            console.size = self.size
            self._shown = []
        with console:  # which sends it all at once
            for row, line in enumerate(lines):
                if not self._shown or line != self._shown[row]:
                    segments = [*line.render(console), _ERASE_TO_THE_RIGHT]
                    console.update_screen_lines([segments], 0, row)
        self._shown = lines

    def read(self, timeout: float) -> list[str]:
        """The keys that arrive together within `timeout` seconds. Ctrl-Z and Ctrl-L act here."""
        if self._reader is None:
            if not (self.is_taken and timeout):
                return []
            # prompt_toolkit is slow to load, so the first frame does not wait for it.
            from coach.ui.terminal.key_reader import reading_keys

            self._reader = self._to_undo.enter_context(reading_keys())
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
        """Leave the terminal as it was found. The next `show` takes it again."""
        self.is_taken = False
        self._reader = None
        self._shown = []
        with suppress(OSError):  # after a hang-up, there is nothing to write to
            self._to_undo.close()
