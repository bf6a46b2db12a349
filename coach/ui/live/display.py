"""Drawing a `Frame` in the window, and waiting for a key or a few typed characters."""

from collections.abc import Callable, Collection, Mapping
from functools import partial
from math import inf

from coach.notation.replies import CHART_LETTERS, COMMANDS
from coach.practice.ports import Command, StopSitting
from coach.ui.layout import Block
from coach.ui.live.frame import Frame, Question
from coach.ui.terminal.parts import apply_key_to_text, text_field
from coach.ui.terminal.window import Window


class Display:
    """Draws the screen for a run of questions, and reads the player's input to it."""

    def __init__(self, frame: Frame, window: Window) -> None:
        """Set up to draw `frame`, the contents of the screen, in `window` and to read keys."""
        self.frame = frame
        self.keyboard = window.keyboard
        self.clock = window.clock
        self._window = window

    @property
    def width(self) -> int:
        """The number of columns in the page that is drawn, without its margins."""
        return self._window.page_size.width

    def draw(self, question: Question | None = None) -> None:
        """Draw the frame with a new question, or with the last one if none is given."""
        self.frame.asking = question or self.frame.asking
        self._window.draw(self.frame.lines)

    def ask_for_key(
        self,
        question: Question,
        deadline: float = inf,
        listen: Callable[[float], str | None] | None = None,
    ) -> str | None:
        """Draw a question, and return the next key, or None at the deadline.

        `listen`, given a timeout in seconds, reads the key in place of the usual reader. The keys
        that show and hide the explanation of the last answer are handled here. An Escape that has
        no other use raises `StopSitting`, which ends the run of questions.
        """
        frame = self.frame
        frame.seconds_to_answer = lambda: deadline - self.clock()
        while True:
            self.draw(question)
            key = self._window.wait(
                listen or self.keyboard.read_answer_key, deadline, frame.live_texts
            )
            if frame.details and (key == "w" or (key == "esc" and frame.shows_details)):
                frame.shows_details = not frame.shows_details
            elif key == "esc" and "esc" not in question.others:
                raise StopSitting
            else:
                return key

    def wait(self, deadline: float, listen: Callable[[float], str | None]) -> str | None:
        """Wait for `listen` to return a key, with no new question. None at the deadline."""
        return self._window.wait(listen, deadline, self.frame.live_texts)

    def wait_for_one_of(
        self, keys: Collection[str], question: Question, deadline: float = inf
    ) -> str | None:
        """Draw a question, and wait for one of `keys`, ignoring others. None at the deadline."""
        while True:
            key = self.ask_for_key(question, deadline)
            if key is None or key in keys:
                return key

    def ask_for_text(
        self, label: str, keys: Mapping[str, str], deadline: float = inf
    ) -> str | Command | None:
        """Show a text field, and return what has been typed when Enter is pressed.

        `keys` are offered while the field is empty, and one that is a command returns that command.
        `q` returns `QUIT` at any time, the deadline returns `TIME_UP`, and an Escape that cancels
        the field returns None.
        """
        typed = ""
        while True:
            line: Block = [text_field(label, typed)]
            others = {"enter": "confirm", "esc": "cancel"} if typed else keys
            listen = self.keyboard.read_any_key if typed else self.keyboard.read_answer_key
            question = Question(line, others=others)
            key = self.ask_for_key(question, deadline, partial(listen, text=True))
            if key is None:
                return Command.TIME_UP
            if key == "enter":
                return typed
            if key == "esc":
                return None
            if key == "q" or (key in keys and key in COMMANDS and not typed):
                return COMMANDS[key]
            # In an empty field, the letter of a play is a late key from the last hand.
            if typed or key not in CHART_LETTERS:
                typed = apply_key_to_text(typed, key)
