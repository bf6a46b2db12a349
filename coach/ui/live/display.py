"""The full screen: drawing a frame, and waiting on it for a key or a few typed characters."""

import time
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager
from math import inf

from rich.console import Console
from rich.text import Text

from coach.notation.replies import COMMANDS
from coach.practice.ports import Command
from coach.ui.layout import Block, make_console, page_width, text, window_size
from coach.ui.live.frame import Frame, key_line
from coach.ui.live.keyboard import BACKSPACES, ENTER, ESCAPE, Keyboard
from coach.ui.live.terminal import read_characters, single_keys

_TICK = 0.1  # seconds between looks at the clock and the window's size
_LONGEST_TYPED = 12


@contextmanager
def open_display(frame: Frame) -> Iterator["Display"]:
    console, keyboard = make_console(), Keyboard(read_characters)
    with single_keys(), console.screen():
        yield Display(frame, console, keyboard)
        keyboard.linger()


class Display:
    def __init__(self, frame: Frame, console: Console, keyboard: Keyboard) -> None:
        self.frame = frame
        self.keyboard = keyboard
        self._console = console
        self._prompt: Block = []

    def keys(self, keys: Mapping[str, str], *, quiet: bool = False) -> Block:
        return key_line(keys, self.width, quiet=quiet)

    def draw(self, prompt: Block | None = None) -> None:
        """Without a prompt, the last one stays."""
        self._prompt = self._prompt if prompt is None else prompt
        self._console.size = window_size(self._console)
        lines = self.frame.lines(self._console, self._prompt)
        self._console.update_screen(Text("\n", no_wrap=True).join(lines))

    def key(
        self, prompt: Callable[[], Block], deadline: float = inf, *, typing: bool = False
    ) -> str | None:
        """Draw, and wait for a key. Draws again if the prompt or the window changes."""
        shown = None
        while True:
            if (result := (prompt(), window_size(self._console), self.frame.changing)) != shown:
                shown = result
                self.draw(result[0])
            if (left := deadline - time.monotonic()) <= 0:
                return None
            if key := self.keyboard.key(min(_TICK, left), typing=typing):
                return key

    def one_of(self, keys: Collection[str], prompt: Block, deadline: float = inf) -> str | None:
        """Wait for one of these keys, and pass over any other."""
        while (key := self.key(lambda: prompt, deadline)) is not None and key not in keys:
            pass
        return key

    @property
    def width(self) -> int:
        return page_width(self._console) - 2

    def typed(
        self, label: str, keys: Mapping[str, str], deadline: float = inf
    ) -> str | Command | None:
        """What was typed, a command among the `keys`, or None on Escape."""
        typed = ""

        def prompt() -> Block:
            line = Text.assemble(f"{label}: ", text(typed, "bold"), (" ", "reverse"))
            return [line, *self.keys({"enter": "confirm", "esc": "cancel"} if typed else keys)]

        while (key := self.key(prompt, deadline, typing=bool(typed))) != ENTER:
            if key is None:
                return Command.TIME_UP
            if key == ESCAPE:
                return None
            if key == "q" or (key in keys and key in COMMANDS and not typed):
                return COMMANDS[key]
            if key in BACKSPACES:
                typed = typed[:-1]
            elif key.isprintable() and (typed or key not in "hsdpr"):  # not a play made too late
                typed = (typed + key).lstrip()[:_LONGEST_TYPED]
        return typed
