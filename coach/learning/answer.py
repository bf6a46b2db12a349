"""Graded answers, as the log keeps them."""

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
from coach.strategy.prose import signed

LONGEST_MS = 30_000  # an answer that takes this long was interrupted, and its time says nothing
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
    HURRIED = "hurried"  # the same in a sprint, where it counts towards the score and nothing else
    ROW = "row"  # a row of the chart, from memory
    CELL = "cell"  # no question: it marks a cell that was missed in such a row
    PRIMER = "primer"  # a try after a page of reading
    LESSON = "lesson"  # no question: it marks a lesson as passed
    INDEX = "index"  # a decision, at a count
    RUNNING = "running"
    DECKS = "decks"
    TRUE = "true"
    BET = "bet"
    TEST_OUT = "test-out"  # no question: it marks how one went

    @property
    def is_decision(self) -> bool:
        return self in (Skill.HAND, Skill.HURRIED, Skill.CELL, Skill.INDEX)


COUNTS = (Skill.RUNNING, Skill.DECKS, Skill.TRUE)  # answered with a number
COUNTING = (*COUNTS, Skill.BET, Skill.INDEX)


class CountValue(NamedTuple):
    """What a bet or a play goes by: the true count, or in an unbalanced system the running one."""

    value: int
    is_true: bool = True

    @property
    def name(self) -> str:
        return "true count" if self.is_true else "running count"

    def __str__(self) -> str:
        return signed(self.value)


class AnswerContext(NamedTuple):
    """What surrounded an answer, where it applies."""

    bet: int | None = None  # that prices a miss
    at_count: CountValue | None = None
    system: str | None = None  # of counting
    lesson: str | None = None
    questions: int | None = None  # in the exam
    unit: int | None = None  # of a counter's bets
    grouping: str | None = None  # in which cards went by, to be counted against the clock
    to_drill: str | None = None  # the fault that a test-out pointed to
    drill: str | None = None  # the same for every sitting that deals the same hands in the same way
    drill_name: str | None = None  # to show beside a record


class AnswerStamp(TypedDict):
    """The part of an answer that the sitting knows."""

    id: str
    at: datetime
    sitting: str
    mode: Mode
    rules: str
    hinted: bool
    ms: int


@dataclass(frozen=True, kw_only=True)
class Answer:
    id: str
    at: datetime  # the player's local time, with its offset from UTC
    sitting: str
    mode: Mode
    rules: str  # the table's key
    hinted: bool
    ms: int
    skill: Skill
    context: AnswerContext
    expected: str
    chosen: str | None  # None when time ran out
    result: Grade
    cost: float | None = None  # in initial bets

    @property
    def right(self) -> bool:
        return self.result is not Grade.WRONG

    @property
    def was_interrupted(self) -> bool:
        return self.ms >= LONGEST_MS

    @property
    def day(self) -> int:
        """The player's local day, as an ordinal."""
        return self.at.toordinal()


@dataclass(frozen=True, kw_only=True)
class PlainAnswer(Answer):
    """A number or a choice."""

    shown: str = ""  # the question, in short

    def __str__(self) -> str:
        return f"your answer of {self.chosen}"


@dataclass(frozen=True, kw_only=True)
class HandAnswer(Answer):
    situation: Situation
    expected: Action
    chosen: Action | None
    fallback: bool
    share: float  # the part of a full double or full insurance that was staked; otherwise 1
    when: HandCondition = ALWAYS  # of the cell that held the play

    @cached_property
    def item(self) -> Item:
        row, upcard = cell_of(self.situation)
        cell = Cell(row._replace(when=self.when), upcard)
        if self.skill is not Skill.INDEX:
            return Item(cell, self.expected, self.fallback)
        system = (self.context.system or "?").replace(" ", "_")
        return Item(cell, self.expected, system=system, cards=min(len(self.situation.cards), 3))

    @property
    def is_timed(self) -> bool:
        """Whether its time shows how quickly the player knows the play."""
        is_unhurried = self.skill is not Skill.HURRIED
        return self.right and is_unhurried and not (self.hinted or self.was_interrupted)

    def ms_for_two_cards(self, pace: float | None) -> int:
        """Its time, shortened in step with the extra time that a longer hand is allowed."""
        allowed = pace or USUAL_PACE
        extra = _SECONDS_PER_EXTRA_CARD * (len(self.situation.cards) - 2)
        return ceil(self.ms * allowed / (allowed + extra)) if extra else self.ms

    def is_slow(self, pace: float | None) -> bool:
        """Right, but over the `pace`: the seconds allowed for two cards, or None for no limit."""
        return pace is not None and self.is_timed and self.ms_for_two_cards(pace) / 1000 > pace

    @property
    def cents(self) -> float:
        """What the miss cost, at the bet that was made or usually is."""
        return (self.cost or 0) * (self.context.bet or 0)

    def __str__(self) -> str:
        return f"{self.chosen} on {self.situation}"


@dataclass(frozen=True, kw_only=True)
class RowAnswer(PlainAnswer):
    """A row from memory. What was expected and chosen is each a letter for every upcard."""

    chosen: str
    asked: RowToRecall
    misses: tuple[HandAnswer, ...]  # each of which the log keeps on a line of its own

    @property
    def cells(self) -> list[tuple[int, str, str]]:
        """For each upcard: the upcard, the right letter, and the player's."""
        return list(zip(self.asked.upcards, self.expected, self.chosen, strict=True))
