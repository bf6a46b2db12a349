"""One screenful: the header, the cards, what the coach has to say, and the keys."""

import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from math import ceil, inf
from typing import NamedTuple

from rich.text import Text

from coach.game.cards import Card
from coach.game.money import cash
from coach.game.round import TableView
from coach.game.shorthand import rules_in_words
from coach.learning.answer import Mode
from coach.practice.challenges import CHALLENGES, SPRINT_SECONDS
from coach.practice.ports import IDLE_SECONDS, SittingProgress, Tray
from coach.practice.sitting import SittingOptions
from coach.strategy.table import Table
from coach.ui.layout import (
    BAD,
    QUIET,
    Block,
    dotted,
    stacked,
    text,
    width_of,
    wrapped,
)
from coach.ui.live.cards import draw_cards
from coach.ui.live.felt import Felt, FeltScale, scales_to_try
from coach.ui.live.tray import tray_line, tray_stack
from coach.ui.phrases import minutes
from coach.ui.terminal.parts import centred, framed, key_line, rule, scrolled_to, title_line
from coach.ui.terminal.window import PageSize

_NARROW = 60  # columns, under which a page says less, and its words take more lines
_LINES_OF_TALK = 5  # kept under the table in play, so that a verdict does not shrink its cards
_NARROW_LINES_OF_TALK = 8
_WIDTHS_OF_A_TABLE = (100, 100, 120, 150)  # in a large window, by the number of other players
_TALLEST_TABLE = 40  # rows


class Question(NamedTuple):
    """What the player is being asked for."""

    lines: Sequence[Text] = ()
    plays: Mapping[str, str] = {}  # the keys that answer, which are shown under the question
    others: Mapping[str, str] = {}  # the keys that are shown at the foot


class RecallGrid(NamedTuple):
    """A grid that is being filled in."""

    headings: Block
    lines: Block
    pointed: int  # the line that must stay in view

    def within(self, height: int) -> Block:
        rows = max(height - len(self.headings), 1)
        return self.headings + self.lines[scrolled_to(self.pointed, len(self.lines), rows)]


@dataclass
class Frame:
    table: Table
    title: str
    options: SittingOptions
    progress: SittingProgress = field(default_factory=SittingProgress)
    view: TableView | None = None
    cards: tuple[Card, ...] = ()  # shown where there is no round
    sheet: RecallGrid | None = None  # shown in place of any cards
    tray: Tray | None = None
    others: int = 0  # players at the table
    bankroll: int | None = None
    result: int = 0  # of the sitting so far
    is_hand_alone: bool = False  # one that is asked after the rounds, and is not played for money
    earlier: Block = field(default_factory=list)  # the verdict on the question before
    status: Block = field(default_factory=list)  # about the round
    message: Block = field(default_factory=list)  # from the coach
    details: Block = field(default_factory=list)  # more of the message, behind a key
    shows_details: bool = False
    asking: Question = field(default_factory=Question)
    seconds_to_answer: Callable[[], float] = field(default=lambda: inf)
    not_saving: str = ""  # why not
    _progress_at: float = field(default_factory=time.monotonic)

    def show_progress(self, progress: SittingProgress) -> None:
        self.progress, self._progress_at = progress, time.monotonic()

    @property
    def has_stakes(self) -> bool:
        """Whether the hand on the table is played for money."""
        return self.options.stakes and not self.is_hand_alone

    def say(self, message: Block, details: Block | None = None) -> None:
        self.message = message
        self.details = details or []
        self.shows_details = False

    def changing(self) -> tuple[str, str, str]:
        """The parts that change while no key is pressed."""
        return self._score(is_narrow=False), self._time_left(), self.not_saving

    def lines(self, room: PageSize) -> Block:
        """The cards are drawn as large as the room allows."""
        width, height = self._size_in(room)
        header = wrapped(self._header(width), width)
        footer = self._footer(width)
        earlier = centred(self.earlier, width)
        message = self.message or [Text()]  # its place is kept, so that the keys stay put
        if self.shows_details:
            message = message + self.details
        talk = (self.status, message, self._question(room.width))
        below = [centred(wrapped(block, room.width), width) for block in talk]
        space = height - len(header) - len(footer)
        if self.sheet:
            sheet = centred(self.sheet.within(space - sum(map(len, below))), width)
            return framed(header, stacked(sheet, *below), footer, height)
        kept = _NARROW_LINES_OF_TALK if width < _NARROW else _LINES_OF_TALK
        scales = scales_to_try(
            is_large=room.is_large,
            has_others=bool(self.view and self.view.others),
            has_tray=self.tray is not None,
        )
        for scale in scales:
            cards = self._cards(width, scale)
            body = stacked(earlier, wrapped(cards, width), *below)
            # Blank lines may go to keep the cards large, but the details need them to be read.
            needed = len(body) if self.shows_details else sum(map(bool, body))
            if self.has_stakes:
                needed = max(needed, len(cards) + kept)
            if needed <= space and width_of(cards) <= width:
                break
        return framed(header, body, footer, height)

    def _size_in(self, room: PageSize) -> tuple[int, int]:
        """The page's width and height. In a large window, a whole table spreads out."""
        if not (room.is_large and self.bankroll is not None):
            return room.width, room.height
        width = _WIDTHS_OF_A_TABLE[min(self.others, len(_WIDTHS_OF_A_TABLE) - 1)]
        height = _TALLEST_TABLE if self.others else room.height
        return min(width, room.full_width), min(height, room.full_height)

    def _cards(self, width: int, scale: FeltScale) -> Block:
        if self.view:
            felt = Felt(
                self.view,
                self.tray,
                shows_totals=self.options.totals,
                shows_bets=self.has_stakes,
                marks_decks=self.options.mode is not Mode.EXAM,
            )
            return felt.lines(width, scale)
        if self.tray and scale.is_tray_upright:
            return centred(tray_stack(self.tray, marked=False), width)
        if self.tray:
            return centred([tray_line(self.tray)], width)
        return centred(draw_cards(self.cards, scale.cards), width) if self.cards else []

    def _question(self, width: int) -> Block:
        lines, plays, _ = self.asking
        time_left = self._time_left()
        keys = key_line(plays, width)
        countdown = centred([text(time_left, "bold")], width_of(keys)) if time_left else []
        return [*countdown, *lines, *keys]

    def _time_left(self) -> str:
        seconds = self.seconds_to_answer()
        if seconds == inf or not self.asking.plays:
            return ""
        return f"{max(0, ceil(seconds))} s left"

    def _footer(self, width: int) -> Block:
        keys = {**self.asking.others}
        if self.shows_details:
            keys["esc"] = "show less"
        elif self.details:
            keys["w"] = "why"
        keys.setdefault("esc", "stop")
        keys["q"] = "quit"
        return key_line(keys, width, quiet=bool(self.asking.plays))

    def _header(self, width: int) -> Block:
        rules = self.options.about or dotted(*rules_in_words(self.table.rules, briefly=True))
        header = [
            title_line(self.title, self._score(is_narrow=width < _NARROW), width),
            text(rules if len(rules) <= width or self.options.about else self.table.key, QUIET),
            rule(width, self._share_done()),
        ]
        return header + ([text(self.not_saving, f"bold {BAD}")] if self.not_saving else [])

    def _share_done(self) -> float:
        """A sprint's goes on growing while a hand waits."""
        done, left = self.progress.done or 0, self.seconds_to_answer()
        if self.options.mode is Mode.SPRINT and left < inf:
            return max(done, 1 - max(left, 0) / SPRINT_SECONDS)
        return done

    def _score(self, *, is_narrow: bool) -> str:
        answers, streak, length, seconds_left, _, right = self.progress
        if self.options.mode is Mode.RECALL:
            return f"row {min(answers + 1, length or 0)} of {length}"
        if self.options.mode is Mode.LEARN:
            return ""
        if self.options.mode in CHALLENGES:
            return dotted(f"score {right}", _against(self.options.to_beat, right))
        if self.bankroll is not None:
            so_far = f"so far {cash(self.result, signed=True)}"
            if is_narrow:
                return dotted(cash(self.bankroll), so_far)
            standing = dotted(f"bankroll {cash(self.bankroll)}", so_far)
        elif length:
            standing = f"{answers}/{length}"
        elif seconds_left is None:
            standing = ""
        else:
            waited = min(time.monotonic() - self._progress_at, IDLE_SECONDS)
            state = "paused" if waited == IDLE_SECONDS else "left"
            standing = f"{minutes(max(0, seconds_left - waited))} {state}"
        return dotted(standing, "" if self.options.silent else f"streak {streak}")


def _against(record: int | None, score: int) -> str:
    if record is None:
        return ""
    return "new record" if score > record else f"record {record}"
