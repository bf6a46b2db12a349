"""The screen during a run of questions: the header, the cards, coach's messages and the keys."""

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
    join_with_dots,
    stack_blocks,
    text,
    width_of,
    wrap_lines,
)
from coach.ui.live.cards import draw_cards
from coach.ui.live.felt import Felt, FeltScale, scales_to_try
from coach.ui.live.tray import tray_line, tray_stack
from coach.ui.phrases import format_minutes
from coach.ui.terminal.parts import (
    assemble_page,
    centre_block,
    key_line,
    progress_rule,
    title_line,
    visible_slice,
)
from coach.ui.terminal.window import PageSize

_NARROW_WIDTH = 60  # columns, under which a page says less, and its words take more lines
# Lines kept free under the table in play for money, so that a verdict does not shrink the cards.
_MESSAGE_LINES = 5
_NARROW_MESSAGE_LINES = 8
_TABLE_WIDTHS = (100, 100, 120, 150)  # in a large window, by the number of other players
_MAX_TABLE_HEIGHT = 40  # rows


class Question(NamedTuple):
    """What the player is being asked for."""

    lines: Sequence[Text] = ()
    plays: Mapping[str, str] = {}  # the keys that answer, with their labels; under the question
    others: Mapping[str, str] = {}  # any other keys, with their labels; in the footer


class RecallGrid(NamedTuple):
    """The drawn section of the chart that the player is filling in from memory."""

    headings: Block
    lines: Block
    current_row: int  # the index in `lines` of the row being typed, which must stay in view

    def visible_lines(self, height: int) -> Block:
        """The headings, and as many rows around the current one as fit in `height` lines."""
        rows = max(height - len(self.headings), 1)
        return self.headings + self.lines[visible_slice(self.current_row, len(self.lines), rows)]


@dataclass
class Frame:
    """Everything on the screen during a run of questions. `lines` draws it."""

    table: Table
    title: str
    options: SittingOptions
    progress: SittingProgress = field(default_factory=SittingProgress)
    view: TableView | None = None
    cards: tuple[Card, ...] = ()  # shown where there is no round
    recall_grid: RecallGrid | None = None  # shown in place of any cards
    tray: Tray | None = None
    others: int = 0  # the number of other players at the table
    bankroll: int | None = None
    result: int = 0  # cents won or lost so far
    is_hand_alone: bool = False  # the hand is asked after the rounds, and is not played for money
    # The verdict on the previous question, drawn at the top. A blank line reserves its place.
    last_verdict: Block = field(default_factory=list)
    status: Block = field(default_factory=list)  # about the round
    message: Block = field(default_factory=list)  # from the coach
    details: Block = field(default_factory=list)  # more of the message, which `w` shows
    shows_details: bool = False
    asking: Question = field(default_factory=Question)
    seconds_to_answer: Callable[[], float] = field(default=lambda: inf)
    save_warning: str = ""  # why answers cannot be saved, if they cannot
    _progress_at: float = field(default_factory=time.monotonic)

    def set_progress(self, progress: SittingProgress) -> None:
        """Set the progress that the header shows, and note the time for its countdown."""
        self.progress = progress
        self._progress_at = time.monotonic()

    @property
    def has_stakes(self) -> bool:
        """Whether the hand on the table is played for money."""
        return self.options.stakes and not self.is_hand_alone

    def set_message(self, message: Block, details: Block | None = None) -> None:
        """Replace coach's message, and the details that stay hidden until they are asked for."""
        self.message = message
        self.details = details or []
        self.shows_details = False

    def live_texts(self) -> tuple[str, str, str]:
        """The texts that can change without a key press: score, countdown and save warning."""
        return self._score_text(is_narrow=False), self._time_left(), self.save_warning

    def lines(self, size: PageSize) -> Block:
        """Draw the whole screen, with the cards as large as will fit."""
        width, height = self._drawing_size(size)
        header = wrap_lines(self._header(width), width)
        footer = self._footer(width)
        last_verdict = centre_block(self.last_verdict, width)
        message = self.message or [Text()]  # its place is kept, so that the keys stay put
        if self.shows_details:
            message = message + self.details
        text_blocks = (self.status, message, self._draw_question(size.width))
        below = [centre_block(wrap_lines(block, size.width), width) for block in text_blocks]
        body_height = height - len(header) - len(footer)
        if self.recall_grid:
            grid_height = body_height - sum(map(len, below))
            grid = centre_block(self.recall_grid.visible_lines(grid_height), width)
            return assemble_page(header, stack_blocks(grid, *below), footer, height)
        reserved_lines = _NARROW_MESSAGE_LINES if width < _NARROW_WIDTH else _MESSAGE_LINES
        scales = scales_to_try(
            is_large=size.is_large,
            has_others=bool(self.view and self.view.others),
            has_tray=self.tray is not None,
        )
        for scale in scales:
            cards = self._draw_cards(width, scale)
            body = stack_blocks(last_verdict, wrap_lines(cards, width), *below)
            # Blank lines may be dropped to keep the cards large, but not while the details show,
            # since those are hard to read without them.
            needed_height = len(body) if self.shows_details else sum(map(bool, body))
            if self.has_stakes:
                needed_height = max(needed_height, len(cards) + reserved_lines)
            if needed_height <= body_height and width_of(cards) <= width:
                break
        return assemble_page(header, body, footer, height)

    def _drawing_size(self, size: PageSize) -> tuple[int, int]:
        """The width and height to draw in. Play for money spreads out in a large window."""
        if not (size.is_large and self.bankroll is not None):
            return size.width, size.height
        width = _TABLE_WIDTHS[min(self.others, len(_TABLE_WIDTHS) - 1)]
        height = _MAX_TABLE_HEIGHT if self.others else size.height
        return min(width, size.full_width), min(height, size.full_height)

    def _draw_cards(self, width: int, scale: FeltScale) -> Block:
        """Draw the round on the table; or without one, the discard tray or the loose cards."""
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
            return centre_block(tray_stack(self.tray, marked=False), width)
        if self.tray:
            return centre_block([tray_line(self.tray)], width)
        return centre_block(draw_cards(self.cards, scale.cards), width) if self.cards else []

    def _draw_question(self, width: int) -> Block:
        """Draw the current question: any countdown, its text, and the keys that answer it."""
        lines, plays, _ = self.asking
        time_left = self._time_left()
        keys = key_line(plays, width)
        countdown = centre_block([text(time_left, "bold")], width_of(keys)) if time_left else []
        return [*countdown, *lines, *keys]

    def _time_left(self) -> str:
        """The countdown for the current question, such as `3 s left`. Empty if it has none."""
        seconds = self.seconds_to_answer()
        if seconds == inf or not self.asking.plays:
            return ""
        return f"{max(0, ceil(seconds))} s left"

    def _footer(self, width: int) -> Block:
        """Draw the keys at the bottom of the screen, such as hint, stop and quit."""
        keys = {**self.asking.others}
        if self.shows_details:
            keys["esc"] = "show less"
        elif self.details:
            keys["w"] = "why"
        keys.setdefault("esc", "stop")
        keys["q"] = "quit"
        return key_line(keys, width, quiet=bool(self.asking.plays))

    def _header(self, width: int) -> Block:
        """Draw the title and score, the table's rules, the progress bar and any save warning."""
        header = [
            title_line(self.title, self._score_text(is_narrow=width < _NARROW_WIDTH), width),
            text(self._subtitle(width), QUIET),
            progress_rule(width, self._share_done()),
        ]
        if self.save_warning:
            header.append(text(self.save_warning, f"bold {BAD}"))
        return header

    def _subtitle(self, width: int) -> str:
        """The line under the title: the table's rules in words, or its name if they do not fit."""
        if self.options.about:
            return self.options.about
        rules = join_with_dots(*rules_in_words(self.table.rules, briefly=True))
        if len(rules) <= width:
            return rules
        return "" if self.title == self.table.title else self.table.title

    def _share_done(self) -> float:
        """The fraction of the run that is done. In a sprint, it grows as the time runs down."""
        done = self.progress.done or 0
        seconds_left = self.seconds_to_answer()
        if self.options.mode is Mode.SPRINT and seconds_left < inf:
            return max(done, 1 - max(seconds_left, 0) / SPRINT_SECONDS)
        return done

    def _score_text(self, *, is_narrow: bool) -> str:
        """The text at the top right, such as `3/20 · 2 in a row`, the bankroll or the time left."""
        answers, streak, length, seconds_left, _, right = self.progress
        if self.options.mode is Mode.RECALL:
            return f"row {min(answers + 1, length or 0)} of {length}"
        if self.options.mode is Mode.LEARN:
            return ""
        if self.options.mode in CHALLENGES:
            return join_with_dots(f"score {right}", _record_note(self.options.to_beat, right))
        if self.bankroll is not None:
            so_far = f"so far {cash(self.result, signed=True)}"
            if is_narrow:
                return join_with_dots(cash(self.bankroll), so_far)
            standing = join_with_dots(f"bankroll {cash(self.bankroll)}", so_far)
        elif length:
            standing = f"{answers}/{length}"
        elif seconds_left is None:
            standing = ""
        else:
            waited = min(time.monotonic() - self._progress_at, IDLE_SECONDS)
            state = "paused" if waited == IDLE_SECONDS else "left"
            standing = f"{format_minutes(max(0, seconds_left - waited))} {state}"
        if self.options.silent:
            return standing
        return join_with_dots(
            standing, f"{streak} in a row" if is_narrow else f"{streak} right in a row"
        )


def _record_note(record: int | None, score: int) -> str:
    """The record to beat, as `record 12`, or `new record` once `score` has passed it.

    Empty if there is no record.
    """
    if record is None:
        return ""
    return "new record" if score > record else f"record {record}"
