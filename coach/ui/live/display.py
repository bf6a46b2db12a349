"""A sitting's frame in the window: waiting on it for a key, or for a few typed characters."""

from collections.abc import Callable, Collection, Mapping
from functools import partial
from math import inf

from coach.notation.replies import CHART_LETTERS, COMMANDS
from coach.practice.ports import Command, StopSitting
from coach.ui.layout import Block
from coach.ui.live.frame import Frame, Question
from coach.ui.terminal.parts import edited, field
from coach.ui.terminal.window import Window


class Display:
    def __init__(self, frame: Frame, window: Window) -> None:
        self.frame = frame
        self.keyboard = window.keyboard
        self.clock = window.clock
        self._window = window

    @property
    def width(self) -> int:
        return self._window.room.width

    def draw(self, asking: Question | None = None) -> None:
        """With nothing new to ask, the last question stays."""
        self.frame.asking = asking or self.frame.asking
        self._window.draw(self.frame.lines)

    def key(
        self,
        asking: Question,
        deadline: float = inf,
        listen: Callable[[float], str | None] | None = None,
    ) -> str | None:
        """Draw, and wait for a key. Raises `StopSitting` on an Escape that has no other use."""
        frame = self.frame
        frame.seconds_to_answer = lambda: deadline - self.clock()
        while True:
            self.draw(asking)
            key = self._window.wait(listen or self.keyboard.answer, deadline, frame.changing)
            if frame.details and (key == "w" or (key == "esc" and frame.shows_details)):
                frame.shows_details = not frame.shows_details
            elif key == "esc" and "esc" not in asking.others:
                raise StopSitting
            else:
                return key

    def wait(self, deadline: float, listen: Callable[[float], str | None]) -> str | None:
        """Wait on what is drawn already, for any key that `listen` gives."""
        return self._window.wait(listen, deadline, self.frame.changing)

    def one_of(self, keys: Collection[str], asking: Question, deadline: float = inf) -> str | None:
        """Wait for one of these keys, and pass over any other."""
        while (key := self.key(asking, deadline)) is not None and key not in keys:
            pass
        return key

    def typed(
        self, label: str, keys: Mapping[str, str], deadline: float = inf
    ) -> str | Command | None:
        """What was typed, a command among the `keys`, or None on Escape."""
        typed = ""
        while True:
            line: Block = [field(label, typed)]
            others = {"enter": "confirm", "esc": "cancel"} if typed else keys
            listen = self.keyboard.any_key if typed else self.keyboard.answer
            key = self.key(Question(line, others=others), deadline, partial(listen, text=True))
            if key is None:
                return Command.TIME_UP
            if key == "enter":
                return typed
            if key == "esc":
                return None
            if key == "q" or (key in keys and key in COMMANDS and not typed):
                return COMMANDS[key]
            if typed or key not in CHART_LETTERS:  # not a play that was made too late
                typed = edited(typed, key)
