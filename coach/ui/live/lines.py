"""The line front end, for pipes and for terminals that cannot be drawn on."""

import sys

from coach.game.actions import KEYS
from coach.game.cards import ranks_of, total_of
from coach.game.money import dollars
from coach.game.round import View
from coach.practice.ports import (
    BetPrompt,
    ChoicePrompt,
    CountPrompt,
    DecksPrompt,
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
    RunningPrompt,
    Saving,
    Seen,
    Shuffled,
    Tray,
    TruePrompt,
)
from coach.practice.sitting import Plan
from coach.strategy.prose import signed
from coach.strategy.table import Table
from coach.ui import phrases
from coach.ui.layout import Block, make_console, show, text
from coach.ui.live.counting import replay_block, tray_line, tray_picture
from coach.ui.live.line_reader import LineReader
from coach.ui.live.page import page_block
from coach.ui.live.replies import parse_reply
from coach.ui.reports.charts import excerpt_strip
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
                show(
                    self._console,
                    lambda _: [text(), *page_block(prompt), text(), text("Enter to go on, q quit")],
                )
            case ChoicePrompt(question, _, cards):
                options = [f"{letter}) {option}" for letter, option in prompt.lettered.items()]
                self._say("", *filter(None, [",".join(ranks_of(cards)), question]), *options)
            case RunningPrompt() | DecksPrompt() | TruePrompt():
                show(self._console, lambda _: [text(), *_count(prompt)])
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
            phrases.verdict(feedback),
            *phrases.reasons(feedback),
            *filter(None, [phrases.warning(why)]),
        )
        show(self._console, lambda width: replay_block(why.replay, width))
        if (excerpt := why.excerpt) and excerpt.with_neighbours:
            show(self._console, lambda _: [text(phrases.RETEACH), *excerpt_strip(excerpt)])

    def tell(self, event: Event) -> None:
        match event:
            case Notice(_, message) | LastLook(message):
                self._say(message)
            case RoundOver(view):
                self._say(*_round(view))
            case Seen(cards):
                self._say(f"Turned up: {' '.join(ranks_of(cards))}")
            case Shuffled():
                self._say(phrases.SHUFFLED)
            case Tray():
                show(self._console, lambda _: [text("Tray ") + tray_line(event)])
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
        show(self._console, lambda _: [text(line) for line in lines])


def _bet(prompt: BetPrompt) -> str:
    return (
        f"{'New shoe. ' if prompt.shuffled else ''}Bankroll {dollars(prompt.bankroll)}. "
        f"Bet {dollars(prompt.least)} to {dollars(prompt.most)}; "
        f"Enter bets {dollars(prompt.usual)}; {'0 sits out; ' if prompt.counted else ''}q quit"
    )


def _count(prompt: CountPrompt) -> Block:
    match prompt:
        case RunningPrompt(groups):
            shown = (
                [text("  ".join(",".join(ranks_of(group)) for group in groups))] if groups else []
            )
        case DecksPrompt(tray):
            shown = tray_picture(tray)
        case TruePrompt():
            shown = [text(phrases.true_count_facts(prompt))]
    return [*shown, text(f"{phrases.count_question(prompt)}?")]


def _round(view: View) -> list[str]:
    assert view.settlement is not None
    dealer = ranks_of(view.dealer)
    lines = [f"Dealer {','.join(dealer)} ({total_of(dealer).points})"]
    for hand, payout in zip(view.hands, view.settlement.payouts, strict=True):
        cards, net = ",".join(ranks_of(hand.cards)), dollars(payout.net, signed=True)
        lines.append(f"You    {cards} ({hand.total.points}): {payout.outcome} {net}")
    return [*lines, phrases.round_result(view)]
