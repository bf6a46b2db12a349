"""What the practice loop needs from outside: a front end, a log and a clock."""

import time
from datetime import datetime
from enum import StrEnum
from typing import NamedTuple, Protocol

from coach.game.actions import Situation
from coach.game.round import View
from coach.training.answer import Answer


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
    NOT_SAVED = "not saved"


class FrontEnd(Protocol):
    """Replies are the text that a player would type. End of input raises EOFError."""

    def ask(self, question: Question) -> str | None:
        """None if time ran out."""

    def answered(self, feedback: Feedback | None) -> str | None:
        """Show the verdict, unless the run is silent. A pause may end in `u` or `q`."""

    def notice(self, kind: Notice, message: str) -> None: ...

    def ask_bet(self, prompt: BetPrompt) -> str: ...

    def round_over(self, view: View, bankroll: int) -> None: ...

    def last_look(self, why: str) -> None:
        """Play has ended by itself. A screen that is about to close waits first."""


class Log(Protocol):
    """Both raise NotSavedError if the write fails."""

    def add(self, answer: Answer) -> None: ...

    def undo(self, answer: Answer, at: datetime) -> None: ...


class Clock:
    def now(self) -> datetime:
        return datetime.now().astimezone()

    def seconds(self) -> float:
        """For intervals: unlike `now`, it never jumps."""
        return time.monotonic()
