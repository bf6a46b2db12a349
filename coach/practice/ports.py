"""What a sitting needs from outside, and the prompts, replies and events that pass between."""

import time
from collections.abc import Collection, Sequence
from datetime import datetime
from enum import Enum, StrEnum, auto
from typing import NamedTuple, Protocol

from coach.errors import CoachError, StorageError
from coach.game.actions import Action, Situation
from coach.game.bet import Bet
from coach.game.cards import Card
from coach.game.money import cash
from coach.game.round import TableView
from coach.game.seat import Move
from coach.learning.answer import Answer, CountValue, RowAnswer
from coach.strategy.chart import Cell, Chart, Row, RowToRecall
from coach.strategy.explain import PlayFigures
from coach.strategy.neighbours import rows_around
from coach.strategy.table import Table

IDLE_SECONDS = 60  # a longer wait for a key is a break, and does not use up a timed sitting


class HandPrompt(NamedTuple):
    situation: Situation
    view: TableView
    less_up_to: int | None  # the most that can be staked, where staking less is allowed
    table: Table
    at_count: CountValue | None = None  # where the player is told it
    coaching: str = ""  # what the player is told before they decide


class Tray(NamedTuple):
    """The discard tray, which a player sees but cannot count."""

    discards: int
    decks: int  # in the whole shoe


class BetPrompt(NamedTuple):
    bankroll: int
    least: int
    limit: int  # the table's
    usual: Bet  # what Enter bets
    shuffled: bool
    counted: bool = False  # the bet is graded, and a bet of 0 sits the round out
    result: int = 0  # of the sitting so far
    others: int = 0  # players at the table
    tray: Tray | None = None

    @property
    def most(self) -> int:
        return min(self.limit, self.bankroll)

    def nearest(self, bet: Bet) -> Bet:
        """The bet, or where the money does not run to it, the most of it that one hand can take."""
        return (
            bet
            if bet.total <= self.bankroll and bet.cents <= self.limit
            else Bet(min(bet.cents, self.most))
        )

    def refusal(self, bet: str) -> CoachError:
        limits = f"{cash(self.least)} to {cash(self.limit)}"
        return CoachError(
            f"Cannot bet {bet}.",
            f"The table takes {limits}, and you have {cash(self.bankroll)}.",
        )


class Highlight(NamedTuple):
    """Some cells, shown in their rows of a chart."""

    chart: Chart
    cells: Sequence[Cell]
    later: Collection[Cell]  # not taught yet, and so not shown


class Page(NamedTuple):
    """Something to read."""

    title: str
    paragraphs: Sequence[str]
    highlight: Highlight | None = None
    footnotes: Sequence[str] = ()
    view: TableView | None = None  # a finished round that it speaks of, which is shown above it


class ChoicePrompt(NamedTuple):
    question: str
    options: Sequence[str]
    cards: tuple[Card, ...] = ()

    @property
    def lettered(self) -> dict[str, str]:
        return dict(zip("abcdef", self.options, strict=False))


class RunningCountPrompt(NamedTuple):
    """Cards to show a group at a time, if any, and then: what is the running count?"""

    groups: tuple[tuple[Card, ...], ...] = ()
    pace: float | None = None  # seconds a card; None if the player turns them


class DecksLeftPrompt(NamedTuple):
    tray: Tray


class TrueCountPrompt(NamedTuple):
    running: float
    decks_left: float


class RowPrompt(NamedTuple):
    """The next row of a chart that is being filled in from memory."""

    rows: Sequence[RowToRecall]
    done: Sequence[RowAnswer]
    table: Table

    @property
    def row(self) -> RowToRecall:
        return self.rows[len(self.done)]


CountPrompt = RunningCountPrompt | DecksLeftPrompt | TrueCountPrompt
Prompt = HandPrompt | BetPrompt | Page | ChoicePrompt | RowPrompt | CountPrompt


class Command(Enum):
    HINT = auto()
    UNDO = auto()
    QUIT = auto()
    TIME_UP = auto()


class ChoiceReply(NamedTuple):
    letter: str


class PageRead(NamedTuple):
    """The page has been read."""


class NumberReply(NamedTuple):
    value: float


class RowReply(NamedTuple):
    """One for each upcard of a row."""

    plays: tuple[Action, ...]


Response = Move | Bet | ChoiceReply | NumberReply | RowReply | PageRead
Reply = Response | Command


class SittingProgress(NamedTuple):
    answers: int = 0
    streak: int = 0
    length: int | None = None  # answers that end the sitting
    seconds_left: float | None = None  # until the sitting's time is up
    done: float | None = None  # the share of the sitting behind us, if it has an end
    right: int = 0


class ChartExcerpt(NamedTuple):
    """A cell to point at, in its row of a chart."""

    chart: Chart
    cell: Cell
    with_neighbours: bool = False  # for an item that keeps failing

    @property
    def rows(self) -> tuple[Row, ...]:
        return rows_around(self.cell.row) if self.with_neighbours else (self.cell.row,)

    @property
    def codes(self) -> list[str]:
        return [code for row in self.rows for code in self.chart.row(row)]


class CountedCard(NamedTuple):
    """One card of a count that is gone through again."""

    rank: str
    tag: float
    running: float
    suspect: bool  # a slip on this card would explain the answer


class Explanation(NamedTuple):
    reasons: Sequence[str] = ()  # none for a plain right answer
    warning: str | None = None  # the solver disputes this cell of the chart
    excerpt: ChartExcerpt | None = None
    prospects: Sequence[PlayFigures] = ()
    replay: Sequence[CountedCard] = ()
    linger: bool = False  # to be read before going on, even after a right answer
    second_time: str | None = None  # to say in place of a first reason that was given before


class Feedback(NamedTuple):
    answer: Answer
    progress: SittingProgress
    explanation: Explanation


class NoticeKind(StrEnum):
    INVALID = "invalid"
    HINT = "hint"
    UNDONE = "undone"
    ASIDE = "aside"  # for people only


class Notice(NamedTuple):
    kind: NoticeKind
    message: str
    excerpt: ChartExcerpt | None = None


class RoundOver(NamedTuple):
    view: TableView
    bankroll: int
    result: int  # of the sitting so far


class PlayEnded(NamedTuple):
    """Play has ended by itself. A screen that is about to close waits first."""

    why: str


class SaveStatus(NamedTuple):
    """Why answers are being held, or None once they are stored. It may come from any thread."""

    trouble: StorageError | None


class CardsSeen(NamedTuple):
    """Cards just turned up. Each is told exactly once."""

    cards: tuple[Card, ...]


class Shuffled(NamedTuple):
    """The count starts again."""

    start: float


class CardDealt(NamedTuple):
    """The table as a card lands, and the time until the next one does."""

    view: TableView
    seconds: float


class TableCleared(NamedTuple):
    """The finished round lies there for so long, and then its cards are taken away."""

    seconds: float


Event = (
    Notice | RoundOver | PlayEnded | SaveStatus | CardsSeen | Shuffled | CardDealt | TableCleared
)


class StopSitting(Exception):  # noqa: N818 - a request, not an error
    """The player wants to end the sitting, but not to leave coach."""


class FrontEnd(Protocol):
    """Any of these may raise `StopSitting`, if it waits for a key."""

    def ask(self, prompt: Prompt, progress: SittingProgress, seconds: float | None) -> Reply:
        """Raises CoachError if what was typed is no reply, and EOFError at the end of input."""

    def answered(self, feedback: Feedback | None) -> Command | None:
        """Show the verdict, unless the sitting is silent. A pause may end in a command."""

    def tell(self, event: Event) -> None: ...


class AnswerLog(Protocol):
    """What it cannot write yet it holds, and says so itself."""

    def add(self, answer: Answer) -> None: ...

    def undo(self, answer: Answer, at: datetime) -> None: ...


class Clock:
    def now(self) -> datetime:
        return datetime.now().astimezone()

    def seconds(self) -> float:
        """For intervals: unlike `now`, it never jumps."""
        return time.monotonic()
