"""The line front end, for pipes and for terminals that cannot be drawn on."""

import sys
from math import ceil

from coach.game.actions import ACTION_KEYS
from coach.game.cards import rank_of_value, ranks_of, state_of
from coach.game.money import cash
from coach.game.round import TableView
from coach.learning.answer import Mode
from coach.notation.replies import parse_reply
from coach.practice import ports
from coach.practice.sitting import SittingOptions
from coach.strategy.prose import sentence_case
from coach.strategy.table import Table
from coach.ui import phrases
from coach.ui.grids import draw_chart_excerpt
from coach.ui.layout import print_lines, show_page
from coach.ui.live.counts import count_facts, count_question, replay_block, shuffle_message
from coach.ui.live.line_reader import LineReader
from coach.ui.live.page import page_block
from coach.ui.live.tray import tray_line
from coach.ui.live.verdict import headline
from coach.ui.streams import warn


class LineFrontEnd:
    """Asks a run of questions in plain printed lines, and reads a line for each reply."""

    def __init__(self, table: Table, title: str, options: SittingOptions) -> None:
        """Set up to ask questions as plain lines, and print `title` with the table's title."""
        self._options = options
        self._reader = LineReader()
        print_lines(title if title == table.title else f"{title} ({table.title})")
        if options.mode is Mode.COUNT:
            print_lines(f"{options.about}.")

    def ask(
        self, prompt: ports.Prompt, progress: ports.SittingProgress, seconds: float | None
    ) -> ports.Reply:
        """Print a prompt and return the reply that is typed, or `TIME_UP` after `seconds`."""
        match prompt:
            case ports.HandPrompt():
                print_lines(
                    "", *filter(None, [prompt.coaching]), *self._hand_prompt_lines(prompt, progress)
                )
            case ports.BetPrompt():
                if prompt.counted and prompt.tray:
                    print_lines(tray_line(prompt.tray))
                print_lines("", _bet_prompt_line(prompt))
            case ports.RowPrompt():
                print_lines("", *_row_prompt_lines(prompt))
            case ports.Page():
                finished_round = _finished_round_lines(prompt.view) if prompt.view else []
                print_lines("", *finished_round, *page_block(prompt), "", "Enter to go on, q quit")
            case ports.ChoicePrompt(question, _, cards):
                options = [
                    f"{letter}) {option}" for letter, option in prompt.options_by_letter.items()
                ]
                print_lines("", *filter(None, [",".join(ranks_of(cards)), question]), *options)
            case _:
                print_lines("", *count_facts(prompt), f"{count_question(prompt)}?")
        line = self._reader.read(seconds)
        if line is None and sys.stdin.isatty():
            # The line being typed was meant for this hand, and must not answer the next.
            print_lines("", "Time is up. Press Enter to go on.")
            self._reader.read()
        return parse_reply(prompt, line)

    def answered(self, feedback: ports.Feedback | None) -> None:
        """Print the verdict on an answer, with its explanation. None prints nothing."""
        if feedback is None:
            return
        explanation = feedback.explanation
        print_lines(
            headline(feedback),
            *phrases.explanation_sentences(feedback),
            *filter(None, [phrases.chart_warning(explanation)]),
        )
        show_page(lambda width: replay_block(explanation.replay, width))
        excerpt = explanation.excerpt
        if excerpt and excerpt.with_neighbours:
            print_lines(phrases.RETEACH_INTRO, *draw_chart_excerpt(excerpt))

    def tell(self, event: ports.Event) -> None:
        """Print an event, such as a notice, a shuffle or the end of a round."""
        match event:
            case ports.Notice(_, message) | ports.PlayEnded(message):
                print_lines(message)
            case ports.RoundOver(view):
                print_lines(*_finished_round_lines(view))
            case ports.CardsSeen(cards):
                print_lines(f"Cards turned up: {' '.join(ranks_of(cards))}")
            case ports.Shuffled():
                print_lines(shuffle_message(event))
            case ports.SaveStatus():
                warn(phrases.save_status_message(event))

    def _hand_prompt_lines(
        self, prompt: ports.HandPrompt, progress: ports.SittingProgress
    ) -> tuple[str, str]:
        """The two lines that ask how to play a hand: the numbered hand, and the keys to type."""
        situation = prompt.situation
        out_of = f"/{progress.length}" if progress.length else ""
        notes = [phrases.hand_kind(situation.cards)] if self._options.totals else []
        if len(prompt.view.hands) > 1:
            notes.append(f"hand {prompt.view.active + 1} of {len(prompt.view.hands)}")
        if situation.free:
            notes.append("free hand")
        if prompt.at_count:
            notes.append(f"{prompt.at_count.name} {prompt.at_count}")
        if self._options.mode is Mode.SPRINT:
            notes.append(f"{ceil(progress.seconds_left or 0)} s left")
        hand = f"{progress.answers + 1}{out_of}. {situation}"
        if notes:
            hand += f" ({', '.join(notes)})"
        if situation.is_insurance:
            hand += f" {phrases.insurance_offer(prompt.view)}"
        keys = ", ".join(
            f"{ACTION_KEYS[play]} {phrases.play_name(situation, play)}" for play in situation.legal
        )
        if prompt.less_up_to:
            keys += f"; {'y' if situation.is_insurance else 'd'} AMOUNT to stake less"
        hint = "? hint, " if self._options.hints else ""
        undo = "u undo, " if self._options.undo else ""
        return hand, f"{keys}; {hint}{undo}q quit"


def _row_prompt_lines(prompt: ports.RowPrompt) -> tuple[str, str]:
    """The two lines that ask for a chart row from memory: the row, and the letters to type."""
    upcards = " ".join(map(rank_of_value, prompt.row.upcards))
    number = f"{len(prompt.done) + 1}/{len(prompt.rows)}."
    return (
        f"{number} {sentence_case(prompt.row.name)} against {upcards}",
        "A letter for each: h hit, s stand, d double, p split, r surrender; q quit",
    )


def _bet_prompt_line(prompt: ports.BetPrompt) -> str:
    """The line that asks for a bet, with the bankroll and the limits."""
    new_shoe = "New shoe. " if prompt.shuffled else ""
    sit_out = "0 sits out; " if prompt.counted else ""
    return (
        f"{new_shoe}Bankroll {cash(prompt.bankroll)}. "
        f"Bet {cash(prompt.least)} to {cash(prompt.largest_bet)}; "
        f"Enter bets {prompt.usual}; {sit_out}q quit"
    )


def _finished_round_lines(view: TableView) -> list[str]:
    """The lines that report a finished round: everyone's cards, and the player's result."""
    assert view.settlement is not None
    dealer = ranks_of(view.dealer)
    lines = [f"Dealer {','.join(dealer)} ({state_of(dealer).points})"]
    for number, seat in enumerate(view.others, start=1):
        lines += [
            f"Seat {number} {','.join(ranks_of(hand.cards))} ({hand.state.points})" for hand in seat
        ]
    for hand, payout in zip(view.hands, view.settlement.payouts, strict=True):
        cards = ",".join(ranks_of(hand.cards))
        net = cash(payout.net, signed=True)
        lines.append(f"You    {cards} ({hand.state.points}): {payout.outcome} {net}")
    return [*lines, phrases.round_result(view)]
