"""One graded decision as the log keeps it, and the item of knowledge that it tested."""

from datetime import datetime
from enum import StrEnum
from functools import cache
from typing import NamedTuple

from coach.game.actions import Action, Situation
from coach.game.cards import UPCARDS
from coach.strategy.chart import INSURANCE_ROW, ROWS, Cell, Kind, Row, cell_of
from coach.strategy.grading import Grader, Result

LONGEST_MS = 30_000  # counted towards pace, so that a tea break does not pass for thinking
_QUICK_MS = 4000  # for two cards
_MS_PER_EXTRA_CARD = 1000


class Mode(StrEnum):
    DRILL = "drill"
    EXAM = "exam"
    PLAY = "play"


class Item(NamedTuple):
    """One thing to know. It names no table, so it carries to wherever the play is the same."""

    cell: Cell
    play: Action
    fallback: bool = False  # the cell's first choice is not allowed on this hand

    @property
    def key(self) -> str:
        (kind, number), upcard = self.cell
        return f"{kind} {number} {upcard} {self.play} {self.fallback:d}"

    def __str__(self) -> str:
        return f"{self.cell}, fallback" if self.fallback else str(self.cell)


@cache
def item_from_key(key: str) -> Item:
    kind, number, upcard, play, fallback = key.split()
    row = Row(Kind(kind), int(number))
    if row not in (*ROWS, INSURANCE_ROW) or int(upcard) not in UPCARDS:
        raise ValueError(key)
    return Item(Cell(row, int(upcard)), Action(play), fallback == "1")


def item_at(grader: Grader, situation: Situation) -> Item:
    return Item(cell_of(situation), grader.play(situation), grader.is_fallback(situation))


class Answer(NamedTuple):
    id: str
    at: datetime  # the player's local time, with its offset from UTC
    run: str
    mode: Mode
    rules: str  # the table's key
    situation: Situation
    expected: Action
    fallback: bool
    chosen: Action | None  # None when time ran out
    share: float  # the part of a full double or full insurance that was staked; otherwise 1
    result: Result
    cost: float | None
    hinted: bool
    ms: int

    @property
    def item(self) -> Item:
        return Item(cell_of(self.situation), self.expected, self.fallback)

    @property
    def right(self) -> bool:
        return self.result is not Result.WRONG

    @property
    def slow(self) -> bool:
        return self.ms > _QUICK_MS + _MS_PER_EXTRA_CARD * (len(self.situation.cards) - 2)

    @property
    def day(self) -> int:
        """The player's local day, as an ordinal."""
        return self.at.toordinal()
