"""What the practice loop needs from outside: a front end, a log and a clock."""

import time
from datetime import datetime
from enum import StrEnum
from typing import NamedTuple, Protocol

from coach.errors import StorageError
from coach.game.actions import Situation
from coach.game.round import View
from coach.training.answer import Answer

IDLE_SECONDS = 60  # a longer wait for a key is a break, and does not use up a timed run


class Progress(NamedTuple):
    answers: int
    streak: int
    length: int | None  # answers that end the run
    seconds_left: float | None  # until the run's time is up
    done: float | None  # the share of the run behind us, if it has an end


class Question(NamedTuple):
    situation: Situation
    view: View
    progress: Progress
    seconds: float | None  # left to answer in
    charted: bool  # the hand's row gives its play
    less_up_to: int | None  # the most that can be staked, where staking less is allowed


class Feedback(NamedTuple):
    answer: Answer
    progress: Progress
    bet: int
    reasons: list[str]  # none for a plain right answer
    warning: str | None  # the solver disputes this cell of the chart
    reteach: bool  # the item keeps failing


class BetPrompt(NamedTuple):
    bankroll: int
    least: int
    most: int
    usual: int  # what Enter bets
    shuffled: bool


class Notice(StrEnum):
    INVALID = "invalid"
    HINT = "hint"
    UNDONE = "undone"
    ASIDE = "aside"  # for people only


class FrontEnd(Protocol):
    """Replies are the text that a player would type. End of input raises EOFError."""

    def ask(self, question: Question) -> str | None:
        """None if time ran out."""

    def answered(self, feedback: Feedback | None) -> str | None:
        """Show the verdict, unless the run is silent. A pause may end in `u` or `q`."""

    def notice(self, kind: Notice, message: str) -> None: ...

    def saving(self, trouble: StorageError | None) -> None:
        """Why answers are being held, or None once they are stored. Called from any thread."""

    def ask_bet(self, prompt: BetPrompt) -> str: ...

    def round_over(self, view: View, bankroll: int) -> None: ...

    def last_look(self, why: str) -> None:
        """Play has ended by itself. A screen that is about to close waits first."""


class Log(Protocol):
    """What it cannot write yet it holds, and says so itself."""

    def add(self, answer: Answer) -> None: ...

    def undo(self, answer: Answer, at: datetime) -> None: ...


class Clock:
    def now(self) -> datetime:
        return datetime.now().astimezone()

    def seconds(self) -> float:
        """For intervals: unlike `now`, it never jumps."""
        return time.monotonic()
