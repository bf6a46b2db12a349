"""The line front end, for pipes and for terminals that cannot be drawn on."""

import sys

from coach.errors import StorageError
from coach.game.cards import ranks_of, total_of
from coach.game.money import dollars
from coach.game.round import View
from coach.strategy.chart import cell_of
from coach.strategy.neighbours import rows_around
from coach.strategy.table import Table
from coach.training.answer import Mode
from coach.training.ports import BetPrompt, Feedback, Notice, Question
from coach.training.replies import KEYS
from coach.ui import phrases
from coach.ui.charts import row_strip
from coach.ui.layout import make_console, show, text
from coach.ui.line_reader import LineReader
from coach.ui.streams import warn


class Lines:
    def __init__(self, table: Table, title: str, mode: Mode, *, totals: bool) -> None:
        self._table = table
        self._mode = mode
        self._totals = totals
        self._console = make_console()
        self._reader = LineReader()
        self._say(f"{title} ({table.key})")

    def ask(self, question: Question) -> str | None:
        situation, progress = question.situation, question.progress
        number = f"{progress.answers + 1}{f'/{progress.length}' if progress.length else ''}."
        notes = [str(situation.total)] * self._totals
        if situation.hands > 1:
            notes.append(f"hand {question.view.active + 1} of {situation.hands}")
        hand = f"{number} {situation}" + (f" ({', '.join(notes)})" if notes else "")
        if situation.is_insurance:
            hand += f" {phrases.insurance_offer(question.view)}"
        keys = ", ".join(f"{KEYS[action]} {action}" for action in situation.legal)
        if question.less_up_to:
            keys += f"; {'y' if situation.is_insurance else 'd'} AMOUNT for less"
        hint = "? hint, " * (self._mode is not Mode.EXAM)
        self._say("", hand, f"{keys}; {hint}u undo, q quit")
        reply = self._reader.read(question.seconds)
        if reply is None and sys.stdin.isatty():
            # The line being typed was meant for this hand, and must not answer the next.
            self._say("", "Time is up. Press Enter to go on.")
            self._reader.read()
        return reply

    def answered(self, feedback: Feedback | None) -> None:
        if feedback is None:
            return
        self._say(phrases.verdict(feedback), *feedback.reasons, *filter(None, [feedback.warning]))
        cell = cell_of(feedback.answer.situation)
        if feedback.reteach and (rows := rows_around(cell.row)):
            show(
                self._console,
                lambda _: [text(phrases.RETEACH), *row_strip(self._table.chart, rows, cell)],
            )

    def notice(self, kind: Notice, message: str) -> None:
        self._say(message)

    def saving(self, trouble: StorageError | None) -> None:
        warn(phrases.not_saving(trouble) if trouble else "The held answers are now stored.")

    def ask_bet(self, prompt: BetPrompt) -> str:
        self._say(
            "",
            f"{'New shoe. ' * prompt.shuffled}Bankroll {dollars(prompt.bankroll)}. "
            f"Bet {dollars(prompt.least)} to {dollars(prompt.most)}; "
            f"Enter bets {dollars(prompt.usual)}; q quit",
        )
        return self._reader.read() or ""

    def round_over(self, view: View, bankroll: int) -> None:
        assert view.settlement is not None
        dealer = ranks_of(view.dealer)
        self._say(f"Dealer {','.join(dealer)} ({total_of(dealer).points})")
        for hand, (outcome, net) in zip(view.hands, view.settlement.payouts, strict=True):
            cards = ",".join(ranks_of(hand.cards))
            self._say(
                f"You    {cards} ({hand.total.points}): {outcome} {dollars(net, signed=True)}"
            )
        self._say(phrases.round_result(view))

    def last_look(self, why: str) -> None:
        self._say(why)

    def _say(self, *lines: str) -> None:
        show(self._console, lambda _: [text(line) for line in lines])
