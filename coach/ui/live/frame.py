"""One screenful: the header, the cards, what the coach has to say, and the keys."""

import time
from collections.abc import Mapping
from dataclasses import dataclass, field

from rich.console import Console
from rich.text import Text

from coach.game.cards import Card
from coach.game.money import dollars
from coach.game.round import View
from coach.game.shorthand import rules_in_words
from coach.practice.ports import IDLE_SECONDS, Progress, Tray
from coach.practice.sitting import SittingOptions
from coach.strategy.table import Table
from coach.ui.layout import (
    ACCENT,
    BAD,
    QUIET,
    Block,
    dotted,
    drawn,
    flow,
    page_width,
    spread,
    stacked,
    text,
    wrapped,
)
from coach.ui.live.counts import tray_line
from coach.ui.live.felt import felt, loose_cards
from coach.ui.phrases import minutes


@dataclass
class Frame:
    table: Table
    title: str
    options: SittingOptions
    progress: Progress = field(default_factory=Progress)
    view: View | None = None
    cards: tuple[Card, ...] = ()  # shown where there is no round
    tray: Tray | None = None
    bankroll: int | None = None
    earlier: Block = field(default_factory=list)  # the verdict on the question before
    status: Block = field(default_factory=list)  # about the round
    message: Block = field(default_factory=list)  # from the coach
    not_saving: str = ""  # why not
    _progress_at: float = field(default_factory=time.monotonic)

    def show_progress(self, progress: Progress) -> None:
        self.progress, self._progress_at = progress, time.monotonic()

    @property
    def has_stakes(self) -> bool:
        """Whether the hand on the table is played for money."""
        return self.bankroll is not None

    @property
    def changing(self) -> tuple[str, str]:
        """The parts that change while no key is pressed."""
        return self._score(), self.not_saving

    def lines(self, console: Console, prompt: Block) -> Block:
        """Cards are drawn in full if the window has room, and the prompt is never pushed off."""
        width = max(page_width(console) - 2, 1)
        for compact in (False, True):
            message = self.message or [Text()]  # its place is kept, so that the keys stay put
            cards = self._cards(width, compact)
            page = stacked(self._header(width), self.earlier, cards, self.status, message, prompt)
            lines = _squeezed(wrapped(console, page, width), console.height)
            if len(lines) <= console.height:
                break
        lines = lines[-console.height :]
        return [Text.assemble(" ", line) for line in lines]

    def _cards(self, width: int, compact: bool) -> Block:
        tray = [Text.assemble(("Tray    ", QUIET), tray_line(self.tray))] if self.tray else []
        if self.view is None:
            return tray + loose_cards(self.cards, compact=compact)
        options = self.options
        return tray + felt(
            self.view, width, totals=options.totals, money=self.has_stakes, compact=compact
        )

    def _header(self, width: int) -> Block:
        rules = self.options.about or dotted(*rules_in_words(self.table.rules, briefly=True))
        filled = round((self.progress.done or 0) * width)
        header = [
            spread(text(self.title, "bold"), text(self._score()), width),
            text(rules if len(rules) <= width or self.options.about else self.table.key, QUIET),
            Text.assemble((drawn("━" * filled), ACCENT), (drawn("─" * (width - filled)), QUIET)),
        ]
        return header + ([text(self.not_saving, f"bold {BAD}")] if self.not_saving else [])

    def _score(self) -> str:
        answers, streak, length, seconds_left, _ = self.progress
        if self.bankroll is not None:
            standing = f"bankroll {dollars(self.bankroll)}"
        elif length:
            standing = f"{answers}/{length}"
        elif seconds_left is None:
            standing = ""
        else:
            waited = min(time.monotonic() - self._progress_at, IDLE_SECONDS)
            state = "paused" if waited == IDLE_SECONDS else "left"
            standing = f"{minutes(max(0, seconds_left - waited))} {state}"
        return dotted(standing, "" if self.options.silent else f"streak {streak}")


def _squeezed(lines: Block, height: int) -> Block:
    """Give up blank lines, the lowest first, until the rest fits."""
    blanks = [number for number, line in enumerate(lines) if not line]
    dropped = blanks[::-1][: max(0, len(lines) - height)]
    return [line for number, line in enumerate(lines) if number not in dropped]


def key_line(keys: Mapping[str, str], width: int, *, quiet: bool = False) -> Block:
    style = QUIET if quiet else ""
    entries = [
        [Text.assemble((key, "bold" if quiet else f"bold {ACCENT}"), " ", label, style=style)]
        for key, label in keys.items()
    ]
    return flow(entries, width, gap=3 if width > 50 else 2, spaced=False)
