"""Graded answers, in the form in which the history stores them."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from functools import cached_property
from math import ceil
from typing import NamedTuple, TypedDict

from coach.game.actions import Action, Situation
from coach.learning.item import Item
from coach.strategy.chart import ALWAYS, Cell, HandCondition, RowToRecall, cell_of
from coach.strategy.grading import Grade
from coach.strategy.prose import format_signed

INTERRUPTED_MS = 30_000  # an answer that takes this long was interrupted, and its time says nothing
USUAL_PACE = 4.0  # seconds a hand, which a player aims for unless they choose otherwise
_SECONDS_PER_EXTRA_CARD = 1


class Mode(StrEnum):
    """The command, or the kind of drill, that an answer was given in."""

    DRILL = "drill"
    EXAM = "exam"
    PLAY = "play"
    LEARN = "learn"
    COUNT = "count"
    SPRINT = "sprint"
    STREAK = "streak"
    RECALL = "recall"


class Skill(StrEnum):
    """The kind of exercise. Each kind has figures of its own."""

    HAND = "hand"  # a decision, by basic strategy
    HURRIED = "hurried"  # a decision in a sprint, which counts towards the score and nothing else
    ROW = "row"  # a row of the chart, from memory
    CELL = "cell"  # not a question: records a cell that was missed in such a row
    PRIMER = "primer"  # a question within a written or guided lesson
    LESSON = "lesson"  # not a question: records that a lesson was passed
    INDEX = "index"  # a decision, at a count
    RUNNING = "running"  # the running count
    DECKS = "decks"  # the decks left, judged from the discard tray
    TRUE = "true"  # the true count
    BET = "bet"  # a counter's bet
    COUNTING_EXAM = "test-out"  # not a question: records the result of a counting exam

    @property
    def is_decision(self) -> bool:
        """Whether answers of this kind are plays on a hand, and so are `HandAnswer`s."""
        return self in (Skill.HAND, Skill.HURRIED, Skill.CELL, Skill.INDEX)


NUMBER_SKILLS = (Skill.RUNNING, Skill.DECKS, Skill.TRUE)  # answered with a number
COUNTING_SKILLS = (*NUMBER_SKILLS, Skill.BET, Skill.INDEX)


class CountValue(NamedTuple):
    """The count that decides a bet or a play.

    That is the true count, or the running count in an unbalanced system.
    """

    value: int
    is_true: bool = True

    @property
    def name(self) -> str:
        """Which count this is, in words: "true count" or "running count"."""
        return "true count" if self.is_true else "running count"

    def __str__(self) -> str:
        return format_signed(self.value)


class AnswerContext(NamedTuple):
    """Extra facts stored with an answer. Each is None where it does not apply."""

    bet: int | None = None  # in cents: the bet at which a miss is priced
    at_count: CountValue | None = None
    system: str | None = None  # the key of the counting system
    lesson: str | None = None  # the key of the lesson that the answer was given in
    questions: int | None = None  # how many were set, as in an exam
    unit: int | None = None  # a counter's betting unit, in cents
    grouping: str | None = None  # how cards were shown in a timed running-count drill
    to_drill: str | None = None  # the weakness that a counting exam found
    drill: str | None = None  # a key, shared by drills that deal the same hands in the same way
    drill_name: str | None = None  # to show beside a record


class AnswerStamp(TypedDict):
    """The fields of an `Answer` that the `Sitting` fills in. The exercise supplies the rest."""

    id: str
    at: datetime
    sitting: str
    mode: Mode
    rules: str
    hinted: bool
    ms: int


@dataclass(frozen=True, kw_only=True)
class Answer:
    """One graded answer to a question of any kind."""

    id: str
    at: datetime  # the player's local time, with its offset from UTC
    sitting: str  # the id of the run of questions that it was given in
    mode: Mode
    rules: str  # the table's key
    hinted: bool
    ms: int  # the time taken to answer
    skill: Skill
    context: AnswerContext
    expected: str
    chosen: str | None  # None when time ran out
    result: Grade
    cost: float | None = None  # in initial bets

    @property
    def right(self) -> bool:
        """Whether the answer is accepted: correct, or an allowed exception, even with a hint."""
        return self.result is not Grade.WRONG

    @property
    def was_interrupted(self) -> bool:
        """Whether the answer took 30 seconds or more, so that the player was probably away."""
        return self.ms >= INTERRUPTED_MS

    @property
    def day(self) -> int:
        """The player's local day, as an ordinal."""
        return self.at.toordinal()


@dataclass(frozen=True, kw_only=True)
class PlainAnswer(Answer):
    """An answer that is a number or a choice, and not a play on a hand."""

    shown: str = ""  # the question, in short

    def __str__(self) -> str:
        return f"your answer of {self.chosen}"


@dataclass(frozen=True, kw_only=True)
class HandAnswer(Answer):
    """An answer that is a play on a hand."""

    situation: Situation
    expected: Action
    chosen: Action | None
    fallback: bool  # the chart's first choice was not allowed on this hand
    share: float  # the part of a full double or full insurance that was staked; otherwise 1
    when: HandCondition = ALWAYS  # the condition on the chart's cell, such as 4 cards or more

    @cached_property
    def item(self) -> Item:
        """The chart cell and correct play that this answer tested."""
        row, upcard = cell_of(self.situation)
        cell = Cell(row._replace(when=self.when), upcard)
        if self.skill is not Skill.INDEX:
            return Item(cell, self.expected, self.fallback)
        system = (self.context.system or "?").replace(" ", "_")
        return Item(cell, self.expected, system=system, cards=min(len(self.situation.cards), 3))

    @property
    def is_timed(self) -> bool:
        """Whether the time taken shows how quickly the player knows the play.

        It does not if the answer was wrong, had a hint, was given in a sprint, or took 30 seconds
        or more.
        """
        is_unhurried = self.skill is not Skill.HURRIED
        return self.right and is_unhurried and not (self.hinted or self.was_interrupted)

    def ms_for_two_cards(self, pace: float | None) -> int:
        """The time taken, scaled down to what it would be on a hand of two cards.

        Each card past two is allowed one more second. So at a `pace` of 4 seconds a hand, 5,000 ms
        on three cards counts as 4,000. A `pace` of None is taken as 4.
        """
        allowed = pace or USUAL_PACE
        extra = _SECONDS_PER_EXTRA_CARD * (len(self.situation.cards) - 2)
        return ceil(self.ms * allowed / (allowed + extra)) if extra else self.ms

    def is_slow(self, pace: float | None) -> bool:
        """Whether the answer was right, but took longer than the `pace`.

        The pace is the seconds allowed for a hand of two cards, or None for no limit. An answer
        that is not timed is never slow.
        """
        return pace is not None and self.is_timed and self.ms_for_two_cards(pace) / 1000 > pace

    @property
    def cost_in_cents(self) -> float:
        """What a miss cost in cents, at the round's bet or else the player's usual one.

        It is 0 if the answer has no cost, or no bet was stored with it.
        """
        return (self.cost or 0) * (self.context.bet or 0)

    def __str__(self) -> str:
        return f"{self.chosen} on {self.situation}"


@dataclass(frozen=True, kw_only=True)
class RowAnswer(PlainAnswer):
    """A row of the chart, filled in from memory.

    `expected` and `chosen` each have one letter for every upcard.
    """

    chosen: str
    asked: RowToRecall
    misses: tuple[HandAnswer, ...]  # the wrong cells, each also stored as an answer of its own

    @property
    def cells(self) -> list[tuple[int, str, str]]:
        """For each cell of the chart row: its upcard, the right play's letter, and the player's."""
        return list(zip(self.asked.upcards, self.expected, self.chosen, strict=True))
