"""The line front end, for pipes and for terminals that cannot be drawn on."""

import sys

from rich.text import Text

from coach.game.actions import KEYS
from coach.game.cards import ranks_of, total_of
from coach.game.money import dollars
from coach.game.round import View
from coach.practice.ports import (
    BetPrompt,
    ChoicePrompt,
    Event,
    Feedback,
    HandPrompt,
    LastLook,
    Notice,
    Page,
    Progress,
    Prompt,
    Reply,
    RoundOver,
    Saving,
    Seen,
    Shuffled,
    Tray,
)
from coach.practice.sitting import Plan
from coach.strategy.prose import signed
from coach.strategy.table import Table
from coach.ui import phrases
from coach.ui.counting.prompts import SHUFFLED, count_facts, count_question, tray_line
from coach.ui.counting.verdicts import replay_block
from coach.ui.layout import make_console, show, text
from coach.ui.live.line_reader import LineReader
from coach.ui.live.replies import parse_reply
from coach.ui.live.verdict import headline
from coach.ui.reports.charts import excerpt_strip
from coach.ui.reports.course import page_block
from coach.ui.streams import warn


class Lines:
    def __init__(self, table: Table, title: str, plan: Plan) -> None:
        self._plan = plan
        self._console = make_console()
        self._reader = LineReader()
        self._say(f"{title} ({table.key})")

    def ask(self, prompt: Prompt, progress: Progress, seconds: float | None) -> Reply:
        match prompt:
            case HandPrompt():
                self._say("", *self._hand(prompt, progress))
            case BetPrompt():
                self._say("", _bet(prompt))
            case Page():
                self._show(text(), *page_block(prompt), text(), text("Enter to go on, q quit"))
            case ChoicePrompt(question, _, cards):
                options = [f"{letter}) {option}" for letter, option in prompt.lettered.items()]
                self._say("", *filter(None, [",".join(ranks_of(cards)), question]), *options)
            case _:
                self._show(text(), *count_facts(prompt), text(f"{count_question(prompt)}?"))
        line = self._reader.read(seconds)
        if line is None and sys.stdin.isatty():
            # The line being typed was meant for this hand, and must not answer the next.
            self._say("", "Time is up. Press Enter to go on.")
            self._reader.read()
        return parse_reply(prompt, line)

    def answered(self, feedback: Feedback | None) -> None:
        if feedback is None:
            return
        why = feedback.explanation
        self._say(
            headline(feedback),
            *phrases.reasons(feedback),
            *filter(None, [phrases.warning(why)]),
        )
        show(self._console, lambda width: replay_block(why.replay, width))
        if (excerpt := why.excerpt) and excerpt.with_neighbours:
            self._show(text(phrases.RETEACH), *excerpt_strip(excerpt))

    def tell(self, event: Event) -> None:
        match event:
            case Notice(_, message) | LastLook(message):
                self._say(message)
            case RoundOver(view):
                self._say(*_round(view))
            case Seen(cards):
                self._say(f"Turned up: {' '.join(ranks_of(cards))}")
            case Shuffled():
                self._say(SHUFFLED)
            case Tray():
                self._show(text("Tray ") + tray_line(event))
            case Saving():
                warn(phrases.saving(event))

    def _hand(self, prompt: HandPrompt, progress: Progress) -> tuple[str, str]:
        situation = prompt.situation
        number = f"{progress.answers + 1}{f'/{progress.length}' if progress.length else ''}."
        notes = [phrases.hand_kind(situation.cards)] if self._plan.totals else []
        if situation.hands > 1:
            notes.append(f"hand {prompt.view.active + 1} of {situation.hands}")
        if prompt.true_count is not None:
            notes.append(f"true count {signed(prompt.true_count)}")
        hand = f"{number} {situation}" + (f" ({', '.join(notes)})" if notes else "")
        if situation.is_insurance:
            hand += f" {phrases.insurance_offer(prompt.view)}"
        keys = ", ".join(f"{KEYS[action]} {action}" for action in situation.legal)
        if prompt.less_up_to:
            keys += f"; {'y' if situation.is_insurance else 'd'} AMOUNT for less"
        return hand, f"{keys}; {'? hint, ' if self._plan.hints else ''}u undo, q quit"

    def _say(self, *lines: str) -> None:
        self._show(*map(text, lines))

    def _show(self, *lines: Text) -> None:
        show(self._console, lambda _: list(lines))


def _bet(prompt: BetPrompt) -> str:
    return (
        f"{'New shoe. ' if prompt.shuffled else ''}Bankroll {dollars(prompt.bankroll)}. "
        f"Bet {dollars(prompt.least)} to {dollars(prompt.most)}; "
        f"Enter bets {dollars(prompt.usual)}; {'0 sits out; ' if prompt.counted else ''}q quit"
    )


def _round(view: View) -> list[str]:
    assert view.settlement is not None
    dealer = ranks_of(view.dealer)
    lines = [f"Dealer {','.join(dealer)} ({total_of(dealer).points})"]
    for hand, payout in zip(view.hands, view.settlement.payouts, strict=True):
        cards, net = ",".join(ranks_of(hand.cards)), dollars(payout.net, signed=True)
        lines.append(f"You    {cards} ({hand.total.points}): {payout.outcome} {net}")
    return [*lines, phrases.round_result(view)]
