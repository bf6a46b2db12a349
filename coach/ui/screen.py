"""The terminal front end: a full screen, and one key for each answer."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from math import ceil, inf

from rich.console import Console
from rich.text import Text

from coach.errors import StorageError
from coach.game.actions import Action, Situation
from coach.game.money import dollars
from coach.game.round import View
from coach.strategy.chart import ROWS, cell_of
from coach.strategy.neighbours import rows_around
from coach.training.answer import Answer, Mode
from coach.training.ports import BetPrompt, Feedback, Notice, Question
from coach.training.replies import KEYS
from coach.ui import phrases
from coach.ui.charts import row_strip
from coach.ui.felt import money_style
from coach.ui.frame import Frame, key_line
from coach.ui.keyboard import BACKSPACES, ENTER, ESCAPE, Keyboard
from coach.ui.layout import (
    BAD,
    GOOD,
    QUIET,
    Block,
    dotted,
    drawn,
    make_console,
    page_width,
    text,
    window_size,
)
from coach.ui.terminal import read_characters, single_keys

_TICK = 0.1  # seconds between looks at the clock and the window's size
_TOO_LATE = 0.6  # seconds after a time-out in which a key was still meant for that hand
_LONGEST_AMOUNT = 12


@contextmanager
def open_screen(frame: Frame) -> Iterator["Screen"]:
    console, keyboard = make_console(), Keyboard(read_characters)
    with single_keys(), console.screen():
        yield Screen(frame, console, keyboard)
        keyboard.linger()


class Screen:
    def __init__(self, frame: Frame, console: Console, keyboard: Keyboard) -> None:
        self._frame = frame
        self._console = console
        self._keyboard = keyboard
        self._situation: Situation | None = None
        self._prompt: Block = []
        self._staking_less = False
        self._charted = True

    def ask(self, question: Question) -> str | None:
        deadline = time.monotonic() + (inf if question.seconds is None else question.seconds)
        frame, self._situation = self._frame, question.situation
        frame.view, self._charted = question.view, question.charted
        frame.show_progress(question.progress)
        insured = question.view.insurance
        frame.status = [text(f"Insured for {dollars(insured)}.", QUIET)] if insured else []
        if self._keyboard.settle() == "q":
            return "q"
        if self._staking_less and (reply := self._ask_less(question)):  # that amount was refused
            return reply
        while key := self._wait(lambda: self._question_keys(question, deadline), deadline):
            if key == "l" and question.less_up_to:
                if reply := self._ask_less(question):
                    return reply
            elif key not in (ENTER, ESCAPE, " "):
                return key
        self._draw([text("Out of time.", "bold")])
        self._keyboard.ignore(_TOO_LATE)
        return None

    def answered(self, feedback: Feedback | None) -> str | None:
        self._staking_less = False
        self._frame.message = self._verdict(feedback) if feedback else []
        if feedback:
            self._frame.show_progress(feedback.progress)
        if not feedback or feedback.answer.right or self._frame.mode is Mode.PLAY:
            self._draw(self._prompt)
            return self._keyboard.settle()
        self._draw([Text()])
        return self._keyboard.settle() or self._pause(feedback.answer)

    def notice(self, kind: Notice, message: str) -> None:
        if kind is Notice.ASIDE:
            self._frame.message = [*self._frame.message, text(message, QUIET)]
        elif kind is Notice.HINT and self._situation:
            self._frame.message = [text(message), *self._strip(self._situation, wide=False)]
        else:
            self._frame.message = [text(message, BAD if kind is Notice.INVALID else "")]

    def saving(self, trouble: StorageError | None) -> None:
        self._frame.not_saving = phrases.not_saving(trouble) if trouble else ""

    def ask_bet(self, prompt: BetPrompt) -> str:
        self._frame.bankroll = prompt.bankroll
        if self._keyboard.settle() == "q":
            return "q"
        limits = f"Bet {dollars(prompt.least)} to {dollars(prompt.most)}"
        keys = {"enter": f"bet {dollars(prompt.usual)}", "u": "undo", "q": "quit"}
        amount = None
        while amount is None:
            amount = self._read_amount(dotted("New shoe" * prompt.shuffled, limits), keys)
        self._frame.message = []
        return amount

    def round_over(self, view: View, bankroll: int) -> None:
        self._frame.view, self._frame.bankroll = view, bankroll
        if view.settlement:
            net = view.settlement.net
            self._frame.status = [text(phrases.round_result(view), f"bold {money_style(net)}")]

    def last_look(self, why: str) -> None:
        prompt = [text(why), *self._keys({"space": "summary"})]
        while self._wait(lambda: prompt) not in (" ", ENTER, "q"):
            pass

    def _ask_less(self, question: Question) -> str | None:
        action = Action.INSURE if question.situation.is_insurance else Action.DOUBLE
        label = f"{action.title()} for up to {dollars(question.less_up_to or 0)}"
        amount = self._read_amount(label, {"esc": "back"})
        self._staking_less = bool(amount)
        return f"{action} {amount}" if amount and amount != "q" else amount

    def _pause(self, answer: Answer) -> str | None:
        ways_out = {"u": "undo a slip", "q": "quit"} if answer.chosen else {"q": "quit"}
        prompt = self._keys({"space": "next", **ways_out})
        while (key := self._wait(lambda: prompt)) not in (" ", ENTER, KEYS[answer.expected]):
            if key in ways_out:
                return key
        self._frame.message = []
        return None

    def _read_amount(self, label: str, keys: dict[str, str]) -> str | None:
        """What was typed, a one-letter command from `keys`, or None on Escape."""
        typed = ""

        def prompt() -> Block:
            line = Text.assemble(f"{label}: ", text(typed, "bold"), (" ", "reverse"))
            return [line, *self._keys({"enter": "confirm", "esc": "cancel"} if typed else keys)]

        while (key := self._wait(prompt, typing=bool(typed))) != ENTER:
            if key is None or key == ESCAPE:
                return None
            if key == "q" or (key in keys and not typed):
                return key
            if key in BACKSPACES:
                typed = typed[:-1]
            elif key.isprintable() and (typed or key not in "hsdpr"):  # not a play made too late
                typed = (typed + key).lstrip()[:_LONGEST_AMOUNT]
        return typed

    def _wait(
        self, prompt: Callable[[], Block], deadline: float = inf, *, typing: bool = False
    ) -> str | None:
        """Draw, and wait for a key. Draws again if the prompt or the window changes."""
        shown = None
        while True:
            if (showing := (prompt(), window_size(self._console), self._frame.changing)) != shown:
                shown = showing
                self._draw(showing[0])
            if (left := deadline - time.monotonic()) <= 0:
                return None
            if key := self._keyboard.key(min(_TICK, left), typing=typing):
                return key

    def _draw(self, prompt: Block) -> None:
        self._prompt = prompt
        self._console.size = window_size(self._console)
        lines = self._frame.lines(self._console, prompt)
        self._console.update_screen(Text("\n", no_wrap=True).join(lines))

    def _keys(self, keys: dict[str, str], *, quiet: bool = False) -> Block:
        return key_line(keys, page_width(self._console) - 2, quiet=quiet)

    def _question_keys(self, question: Question, deadline: float) -> Block:
        situation = question.situation
        lead = []
        if situation.is_insurance:
            lead.append(phrases.insurance_offer(question.view))
        if deadline < inf:
            lead.append(f"{max(0, ceil(deadline - time.monotonic()))} s")
        others = {"?": "hint"} if self._frame.mode is not Mode.EXAM else {}
        if question.less_up_to:
            others["l"] = f"{'insure' if situation.is_insurance else 'double'} for less"
        return [
            *([text(dotted(*lead), "bold")] if lead else []),
            *self._keys({KEYS[action]: action for action in situation.legal}),
            *self._keys({**others, "u": "undo", "q": "quit"}, quiet=True),
        ]

    def _verdict(self, feedback: Feedback) -> Block:
        answer = feedback.answer
        mark, style = ("✓", GOOD) if answer.right else ("✗", f"bold {BAD}")
        lines = [text(f"{drawn(mark)} {phrases.verdict(feedback)}", style)]
        lines += [text(reason) for reason in feedback.reasons]
        if feedback.warning:
            lines.append(text(feedback.warning, "bold"))
        if not answer.right and self._frame.mode is not Mode.PLAY:
            if feedback.reteach:
                lines.append(text(phrases.RETEACH, "bold"))
            lines += self._strip(answer.situation, wide=feedback.reteach)
        return lines

    def _strip(self, situation: Situation, *, wide: bool) -> Block:
        cell = cell_of(situation)
        if cell.row not in ROWS or not self._charted:
            return []
        rows = rows_around(cell.row) if wide else (cell.row,)
        return [Text(), *row_strip(self._frame.table.chart, rows, cell)]
