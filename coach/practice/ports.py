"""What a sitting needs from outside, and the prompts, replies and events that pass between.

A sitting is one run of questions. It needs a front end, a log for the answers, and a clock.
"""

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
    """Asks how to play a hand."""

    situation: Situation
    view: TableView
    less_up_to: int | None  # the most that can be staked, where staking less is allowed
    table: Table
    at_count: CountValue | None = None  # the count, if the player is told it
    coaching: str = ""  # what the player is told before they decide


class Tray(NamedTuple):
    """The discard tray, which a player sees but cannot count."""

    discards: int
    decks: int  # in the whole shoe


class BetPrompt(NamedTuple):
    """Asks for the next round's bet. Money is in cents."""

    bankroll: int
    least: int  # the table's minimum bet
    limit: int  # the table's maximum bet
    usual: Bet  # what Enter bets
    shuffled: bool  # there is a shuffle to announce
    counted: bool = False  # the bet is graded, and a bet of 0 sits the round out
    result: int = 0  # won or lost in the sitting so far
    others: int = 0  # how many other players are at the table
    tray: Tray | None = None

    @property
    def largest_bet(self) -> int:
        """The largest bet that both the table and the bankroll allow."""
        return min(self.limit, self.bankroll)

    def capped_bet(self, bet: Bet) -> Bet:
        """Return the bet if the table's maximum and the bankroll allow it, or else a smaller one.

        That is a bet on one hand only, of the same amount a hand or the most allowed if that is
        less.
        """
        if bet.total <= self.bankroll and bet.cents <= self.limit:
            return bet
        return Bet(min(bet.cents, self.largest_bet))

    def refusal(self, bet: str) -> CoachError:
        """Return the error for a bet that cannot be made, which gives the limits and bankroll."""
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
    view: TableView | None = None  # a finished round to show above the text


class ChoicePrompt(NamedTuple):
    """Asks a multiple-choice question."""

    question: str
    options: Sequence[str]
    cards: tuple[Card, ...] = ()

    @property
    def options_by_letter(self) -> dict[str, str]:
        """The options by the letter that chooses each: a, b, c and so on."""
        return dict(zip("abcdef", self.options, strict=False))


class RunningCountPrompt(NamedTuple):
    """Asks for the running count, after showing any cards a group at a time."""

    groups: tuple[tuple[Card, ...], ...] = ()
    pace: float | None = None  # seconds a card; None if the player turns them


class DecksLeftPrompt(NamedTuple):
    """Asks how many decks are left, judging by the discard tray."""

    tray: Tray


class TrueCountPrompt(NamedTuple):
    """Asks for the true count, given the running count and the decks left."""

    running: float
    decks_left: float


class RowPrompt(NamedTuple):
    """Asks for the next row of a chart that is being filled in from memory."""

    rows: Sequence[RowToRecall]
    done: Sequence[RowAnswer]
    table: Table

    @property
    def row(self) -> RowToRecall:
        """The row to fill in now."""
        return self.rows[len(self.done)]


CountPrompt = RunningCountPrompt | DecksLeftPrompt | TrueCountPrompt
Prompt = HandPrompt | BetPrompt | Page | ChoicePrompt | RowPrompt | CountPrompt


class Command(Enum):
    """A reply that does not answer the question."""

    HINT = auto()
    UNDO = auto()
    QUIT = auto()
    TIME_UP = auto()


class ChoiceReply(NamedTuple):
    letter: str


class PageRead(NamedTuple):
    """The reply that the player has read a page and wants to go on."""


class NumberReply(NamedTuple):
    value: float


class RowReply(NamedTuple):
    """The player's plays for a row of the chart, one for each upcard asked."""

    plays: tuple[Action, ...]


Response = Move | Bet | ChoiceReply | NumberReply | RowReply | PageRead
Reply = Response | Command


class SittingProgress(NamedTuple):
    """How far a run of questions has got, and its score so far."""

    answers: int = 0
    streak: int = 0
    length: int | None = None  # the number of answers at which the sitting ends
    seconds_left: float | None = None  # until the sitting's time is up
    done: float | None = None  # from 0 to 1, if the sitting has an end
    right: int = 0


class ChartExcerpt(NamedTuple):
    """A cell to point at, in its row of a chart."""

    chart: Chart
    cell: Cell
    with_neighbours: bool = False  # add the rows above and below, for a hand often missed

    @property
    def rows(self) -> tuple[Row, ...]:
        """The rows to show: the cell's own, and those above and below it if asked for."""
        return rows_around(self.cell.row) if self.with_neighbours else (self.cell.row,)

    @property
    def codes(self) -> list[str]:
        """The chart's code, such as "H", for every cell in the rows shown."""
        return [code for row in self.rows for code in self.chart.row(row)]


class CountedCard(NamedTuple):
    """One card in the replay of a count, with its tag and the running count after it."""

    rank: str
    tag: float
    running: float
    suspect: bool  # a slip on this card would explain the answer


class Explanation(NamedTuple):
    """What is shown with the verdict on an answer."""

    reasons: Sequence[str] = ()  # none for a plain right answer
    warning: str | None = None  # the solver disputes this cell of the chart
    excerpt: ChartExcerpt | None = None
    prospects: Sequence[PlayFigures] = ()  # figures that compare the plays
    replay: Sequence[CountedCard] = ()  # a count, gone through card by card
    linger: bool = False  # to be read before going on, even after a right answer
    alternative_reason: str | None = (
        None  # replaces the first reason, if that has been given before
    )


class Feedback(NamedTuple):
    """A graded answer, with all that a front end needs to show its verdict."""

    answer: Answer
    progress: SittingProgress
    explanation: Explanation


class NoticeKind(StrEnum):
    INVALID = "invalid"
    HINT = "hint"
    UNDONE = "undone"
    ASIDE = "aside"  # a remark for a person, which a program reading the output can do without


class Notice(NamedTuple):
    """A message for the player that needs no reply."""

    kind: NoticeKind
    message: str
    excerpt: ChartExcerpt | None = None


class RoundOver(NamedTuple):
    """A round of play has been settled. Money is in cents."""

    view: TableView
    bankroll: int
    result: int  # won or lost in the sitting so far


class PlayEnded(NamedTuple):
    """Play has ended without the player asking. A screen that is about to close waits first."""

    why: str


class SaveStatus(NamedTuple):
    """Why answers cannot be saved yet, or None once they are. It may come from any thread."""

    trouble: StorageError | None


class CardsSeen(NamedTuple):
    """Cards that have just been turned up. Each card is reported exactly once."""

    cards: tuple[Card, ...]


class Shuffled(NamedTuple):
    """The shoe has been shuffled, so the running count begins again at `start`."""

    start: float


class CardDealt(NamedTuple):
    """The table as a card lands, and the time until the next one does."""

    view: TableView
    seconds: float


class TableCleared(NamedTuple):
    """The finished round stays on the table for `seconds`, and then its cards are taken away."""

    seconds: float


Event = (
    Notice | RoundOver | PlayEnded | SaveStatus | CardsSeen | Shuffled | CardDealt | TableCleared
)


class StopSitting(Exception):  # noqa: N818 - a request, not an error
    """The player wants to end the sitting, but not to leave coach."""


class FrontEnd(Protocol):
    """Shows a sitting to the player, and reads their replies.

    Any method that waits for a key may raise `StopSitting`.
    """

    def ask(self, prompt: Prompt, progress: SittingProgress, seconds: float | None) -> Reply:
        """Show the prompt and return the player's reply, which may be a command such as quit.

        `progress` is the score so far, to show with it. If `seconds` is given and runs out, the
        reply is `Command.TIME_UP`. Raises `CoachError` if what was typed is no reply, and
        `EOFError` at the end of input.
        """

    def answered(self, feedback: Feedback | None) -> Command | None:
        """Show the verdict on an answer. `feedback` is None if the sitting gives no verdicts.

        Return the command, such as undo, that the player gave during any pause for reading.
        """

    def tell(self, event: Event) -> None:
        """Pass on something that has happened, and needs no reply."""


class AnswerLog(Protocol):
    """Stores answers. One that cannot be written yet is kept, and the log itself reports that."""

    def add(self, answer: Answer) -> None:
        """Store an answer."""

    def undo(self, answer: Answer, at: datetime) -> None:
        """Record that the player took this answer back, and when."""


class Clock:
    def now(self) -> datetime:
        """Return the local date and time, with its time zone."""
        return datetime.now().astimezone()

    def seconds(self) -> float:
        """Return a time in seconds for measuring intervals. Unlike `now`, it never jumps."""
        return time.monotonic()
