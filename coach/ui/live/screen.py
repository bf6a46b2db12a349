"""The terminal front end: a full screen, and one key for each answer."""

from math import inf

from rich.text import Text

from coach.game.actions import ACTION_KEYS, Action
from coach.game.money import cash
from coach.game.round import TableView
from coach.game.seat import Move
from coach.learning.answer import Answer, HandAnswer, Mode
from coach.notation.money import parse_money
from coach.notation.replies import COMMANDS, parse_reply
from coach.practice import ports
from coach.practice.ports import Command
from coach.practice.sitting import QuitCoach
from coach.strategy.prose import sentence_case
from coach.ui import phrases
from coach.ui.grids import code_legend, draw_chart_excerpt
from coach.ui.layout import ACCENT, BAD, QUIET, Block, join_with_dots, money_style, text
from coach.ui.live.counts import count_facts, count_question, shuffle_message
from coach.ui.live.display import Display
from coach.ui.live.frame import Question
from coach.ui.live.pacer import Pacer
from coach.ui.live.page import page_block
from coach.ui.live.row_entry import ask_row
from coach.ui.live.verdict import verdict_block, verdict_details

_LEAD_IN_SECONDS = 0.8  # before the first of the cards to count is shown
_NON_STOP_MODES = (
    Mode.SPRINT,
    Mode.RECALL,
)  # played against the clock, so a miss does not pause them
_CONTINUE_KEYS = ("space", "enter")
_LATE_KEY_SECONDS = 0.6  # for this long after a time-out, a key was still meant for that hand


class ScreenFrontEnd:
    """Asks a run of questions on the full screen, and shows the verdict on each answer."""

    def __init__(self, display: Display) -> None:
        """Set up to ask questions on the full screen. Deals can be hurried, except in an exam."""
        self._display = display
        self._frame = display.frame
        self._keyboard = display.keyboard
        self._pacer = Pacer(display, may_skip=self._frame.options.mode is not Mode.EXAM)
        # These two are for a question that is asked again, as after a reply that was refused.
        self._staking_less = False  # the reply was an amount to double or insure for
        self._flashed: ports.RunningCountPrompt | None = None  # its cards were already shown
        self._codes_explained: set[str] = set()

    def ask(
        self, prompt: ports.Prompt, progress: ports.SittingProgress, seconds: float | None
    ) -> ports.Reply:
        """Show a prompt and return the player's reply, or `TIME_UP` once `seconds` have passed."""
        if isinstance(prompt, ports.Page):  # let the last card be seen before a page discusses it
            self._pacer.wait()
        self._pacer.end_deal()
        deadline = self._display.clock() + (inf if seconds is None else seconds)
        self._frame.set_progress(progress)
        self._keyboard.drop_type_ahead()
        reply = self._reply_to(prompt, deadline)
        if reply is Command.TIME_UP:
            self._display.draw(Question([text("Out of time.", "bold")]))
            self._keyboard.ignore_keys_for(_LATE_KEY_SECONDS)
        return reply

    def _reply_to(self, prompt: ports.Prompt, deadline: float) -> ports.Reply:
        """Ask the prompt in the way that suits its type, and return the reply."""
        match prompt:
            case ports.HandPrompt():
                return self._ask_move(prompt, deadline)
            case ports.BetPrompt():
                return self._ask_bet(prompt, deadline)
            case ports.RowPrompt():
                return ask_row(self._display, prompt)
            case ports.Page():
                return self._show_page(prompt)
            case ports.ChoicePrompt():
                return self._ask_choice(prompt)
            case _:
                return self._ask_count(prompt, deadline)

    def answered(self, feedback: ports.Feedback | None) -> Command | None:
        """Show the verdict on an answer, if there is one, and pause if it needs to be read.

        Returns `UNDO` if the answer came from a key held down, or any command given in the pause.
        """
        self._staking_less = False
        self._flashed = None
        frame = self._frame
        pauses = feedback is not None and self._should_pause(feedback)
        frame.set_message([])
        if feedback:
            verdict = verdict_block(feedback, self._display.width)
            frame.set_message(verdict, verdict_details(feedback))
            frame.set_progress(feedback.progress)
        self._label_verdict_as_last(pauses=pauses)
        pause_question = None
        if feedback and pauses:
            frame.message += self._draw_excerpt(feedback.explanation.excerpt, feedback.answer)
            pause_question = self._pause_question(feedback.answer)
        self._display.draw(pause_question)
        if self._keyboard.was_held():
            return Command.UNDO
        return self._pause_on_verdict(feedback.answer) if feedback and pauses else None

    def _should_pause(self, feedback: ports.Feedback) -> bool:
        """Whether this verdict waits for a key before the next question is asked.

        It does if its explanation is marked as one to be read, or after a wrong answer, except in
        play for money and in a sprint or chart recall, which are against the clock.
        """
        options = self._frame.options
        stops_at_a_miss = not (options.stakes or options.mode in _NON_STOP_MODES)
        return feedback.explanation.linger or (stops_at_a_miss and not feedback.answer.right)

    def _label_verdict_as_last(self, *, pauses: bool) -> None:
        """Put `Last:` before a verdict that will still be showing with the next question.

        `pauses` means that the verdict waits for a key before that question, so it gets no label.
        """
        frame = self._frame
        if frame.last_verdict:
            # Under the next question the verdict would seem to answer it, so it moves above.
            frame.last_verdict = [Text()]
            if not pauses:
                frame.last_verdict = [Text("Last: ") + line for line in frame.message]
                frame.set_message([])
        elif frame.message and not (pauses or frame.options.stakes):
            frame.message[0] = Text.assemble(("Last: ", QUIET), frame.message[0])

    def tell(self, event: ports.Event) -> None:
        """Update the screen for an event, such as a notice, a card dealt or the end of a round."""
        frame = self._frame
        match event:
            case ports.Notice(ports.NoticeKind.ASIDE, message):
                frame.message = [*frame.message, text(message, QUIET)]
            case ports.Notice(kind, message, excerpt):
                if kind is ports.NoticeKind.UNDONE and frame.last_verdict:
                    frame.last_verdict = [Text()]
                style = BAD if kind is ports.NoticeKind.INVALID else ""
                frame.set_message([text(message, style), *self._draw_excerpt(excerpt)])
            case ports.RoundOver(view, bankroll, result):
                self._pacer.wait()
                frame.view = view
                frame.bankroll = bankroll
                frame.result = result
                frame.status = [_result_line(view)]
            case ports.PlayEnded(why):
                self._keyboard.drop_type_ahead()
                question = Question([text(why)], others={"space": "summary"})
                if self._display.wait_for_one_of((*_CONTINUE_KEYS, "q"), question) == "q":
                    raise QuitCoach
            case ports.Shuffled():
                frame.message = [
                    *frame.message,
                    text(shuffle_message(event), f"bold reverse {ACCENT}"),
                ]
            case ports.CardDealt(view, seconds):
                self._pacer.show_card(view, seconds)
            case ports.TableCleared(seconds):
                self._pacer.hold(seconds)
                frame.view = TableView.empty(frame.others)
            case ports.SaveStatus(trouble):
                frame.save_warning = phrases.save_status_message(event) if trouble else ""

    def _ask_move(self, prompt: ports.HandPrompt, deadline: float) -> ports.Reply:
        """Show a hand, and wait for the key of a play or a command."""
        self._set_up_hand(prompt)
        if self._staking_less:  # the amount that was typed last was refused, so ask for another
            reply = self._ask_smaller_stake(prompt)
            if reply:
                return reply
        while key := self._display.ask_for_key(self._move_question(prompt), deadline):
            if key == "l" and prompt.less_up_to:
                if reply := self._ask_smaller_stake(prompt):
                    return reply
            elif len(key) == 1:
                return parse_reply(prompt, key)
        return Command.TIME_UP

    def _set_up_hand(self, prompt: ports.HandPrompt) -> None:
        """Put a hand in the frame, with a note of any insurance, split, count or table."""
        frame = self._frame
        frame.view = prompt.view
        insured = prompt.view.insurance
        frame.status = [text(f"Insured for {cash(insured)}.", QUIET)] if insured else []
        if prompt.situation.hands > 1 and not frame.has_stakes:
            frame.status = [text(f"You have split to {prompt.situation.hands} hands.", QUIET)]
        if prompt.situation.free and not frame.has_stakes:
            note = (
                f"You have split to {prompt.situation.hands} hands. The casino put up this one's "
                "bet."
            )
            frame.status = [text(note, f"bold {ACCENT}")]
        # A hand whose count is given stands alone, so any play from the shoe is over.
        if count := prompt.at_count:
            frame.tray = None
            frame.bankroll = None
            frame.is_hand_alone = True
            frame.status = [text(f"{sentence_case(count.name)} {count}", f"bold {ACCENT}")]
        if frame.options.two_tables:
            frame.table = prompt.table
            frame.status += [text(f"Table: {prompt.table.title}", f"bold reverse {ACCENT}")]

    def _ask_smaller_stake(self, prompt: ports.HandPrompt) -> ports.Reply | None:
        """Ask how much to double or insure for. None if the player gives no amount."""
        action = Action.INSURE if prompt.situation.is_insurance else Action.DOUBLE
        label = f"{action.title()} for up to {cash(prompt.less_up_to or 0)}"
        amount = self._display.ask_for_text(label, {"esc": "back"})
        self._staking_less = bool(amount)
        if isinstance(amount, Command):
            return amount
        return Move(action, parse_money(amount)) if amount else None

    def _ask_bet(self, prompt: ports.BetPrompt, deadline: float) -> ports.Reply:
        """Ask the player to type a bet, or to press Enter for the usual one."""
        frame = self._frame
        frame.bankroll = prompt.bankroll
        frame.result = prompt.result
        frame.others = prompt.others
        frame.tray = prompt.tray
        frame.view = frame.view or TableView.empty(prompt.others)
        limits = f"Bet {cash(prompt.least)} to {cash(prompt.largest_bet)}"
        label = join_with_dots("New shoe" if prompt.shuffled else "", limits)
        counting_keys = {"0": "sit out", **self._hint_key} if prompt.counted else {}
        keys = {"enter": f"bet {prompt.usual}", **counting_keys, **self._undo_key}
        amount = None
        while amount is None:  # Escape only clears what was typed
            amount = self._display.ask_for_text(label, keys, deadline)
        frame.set_message([])
        return amount if isinstance(amount, Command) else parse_reply(prompt, amount)

    def _show_page(self, page: ports.Page) -> ports.Reply:
        """Show a page of a lesson, and wait for the player to go on or quit."""
        frame = self._frame
        frame.view = page.view
        frame.tray = None
        frame.cards = ()
        frame.status = [_result_line(page.view)] if page.view else []
        frame.set_message(page_block(page))
        key = self._display.wait_for_one_of(
            (*_CONTINUE_KEYS, "q"), Question(others={"space": "go on"})
        )
        frame.set_message([])
        return Command.QUIT if key == "q" else ports.PageRead()

    def _ask_choice(self, prompt: ports.ChoicePrompt) -> ports.Reply:
        """Show a multiple-choice question, and wait for the letter of an option."""
        frame = self._frame
        options = [
            Text.assemble((letter, f"bold {ACCENT}"), f"  {option}")
            for letter, option in prompt.options_by_letter.items()
        ]
        frame.view = None
        frame.cards = prompt.cards
        frame.status = [text(prompt.question, "bold"), *options]
        question = Question(others={" ".join(prompt.options_by_letter): "answer"})
        while True:
            key = self._display.ask_for_key(question) or ""
            if len(key) == 1 and key != "u":  # undo is not offered here
                return parse_reply(prompt, key)

    def _ask_count(self, prompt: ports.CountPrompt, deadline: float) -> ports.Reply:
        """Ask the player to type the running count, the decks left or the true count."""
        frame = self._frame
        if isinstance(prompt, ports.DecksLeftPrompt):
            frame.tray = prompt.tray
        elif isinstance(prompt, ports.TrueCountPrompt):
            frame.status = count_facts(prompt, "bold")
        if not isinstance(prompt, ports.RunningCountPrompt):
            frame.last_verdict = frame.last_verdict or [Text()]
        elif prompt.groups and prompt is not self._flashed:
            self._flashed = prompt
            if not self._flash_cards(prompt):
                return Command.QUIT
        keys = self._hint_key | self._undo_key
        typed = None
        while not typed:
            typed = self._display.ask_for_text(count_question(prompt), keys, deadline)
        return typed if isinstance(typed, Command) else parse_reply(prompt, typed)

    def _flash_cards(self, prompt: ports.RunningCountPrompt) -> bool:
        """Show the cards to count, a group at a time. Returns False if the player quits.

        Each group stays for the prompt's seconds a card or, if it sets none, until a key.
        """
        frame = self._frame
        display = self._display
        groups, pace = prompt
        keys = ("q",) if pace else (*_CONTINUE_KEYS, "q")
        question = Question(others={} if pace else {"space": "next"})
        frame.set_message([])
        frame.cards = ()
        frame.status = [text("Count from 0.")]
        if pace and display.wait_for_one_of(keys, question, display.clock() + _LEAD_IN_SECONDS):
            return False
        for number, group in enumerate(groups, start=1):
            frame.cards = group
            frame.status = [text(f"{number} of {len(groups)}", QUIET)]
            seconds = pace * len(group) if pace else inf
            if display.wait_for_one_of(keys, question, display.clock() + seconds) == "q":
                return False
        frame.cards = ()
        frame.status = []
        return True

    def _draw_excerpt(
        self, excerpt: ports.ChartExcerpt | None, answer: Answer | None = None
    ) -> Block:
        """Draw the chart rows that go with a hint or a verdict, and explain any new codes.

        If no code is new but the right play was the cell's second choice, as the hit in `Dh`,
        that cell's code is explained again.
        """
        if excerpt is None:
            return []
        codes = dict.fromkeys(excerpt.codes)
        to_explain = [code for code in codes if code not in self._codes_explained]
        self._codes_explained.update(to_explain)
        if not to_explain and isinstance(answer, HandAnswer) and answer.fallback:
            to_explain = [excerpt.chart[excerpt.cell]]
        lines = [text(phrases.RETEACH_INTRO, "bold")] if excerpt.with_neighbours else []
        lines += [Text(), *draw_chart_excerpt(excerpt)]
        if to_explain:
            lines.append(code_legend(to_explain))
        return lines

    def _pause_on_verdict(self, answer: Answer) -> Command | None:
        """Wait on a verdict until a key is pressed. Returns `QUIT`, `UNDO`, or None to go on.

        After a hand, the key of the right play goes on too.
        """
        question = self._pause_question(answer)
        command_keys = {"q", "u"} if "u" in question.others else {"q"}
        continue_keys = list(_CONTINUE_KEYS)
        if isinstance(answer, HandAnswer):
            continue_keys.append(ACTION_KEYS[answer.expected])
        key = self._display.wait_for_one_of([*continue_keys, *command_keys], question)
        self._frame.set_message([])
        return COMMANDS[key] if key in command_keys else None

    @property
    def _hint_key(self) -> dict[str, str]:
        """The hint key and its label, for the footer. Empty if hints are off."""
        return {"?": "hint"} if self._frame.options.hints else {}

    @property
    def _undo_key(self) -> dict[str, str]:
        """The undo key and its label, for the footer. Empty if undo is off."""
        return {"u": "undo"} if self._frame.options.undo else {}

    def _move_question(self, prompt: ports.HandPrompt) -> Question:
        """The question for a hand: any coaching, and the keys for its plays and commands."""
        situation = prompt.situation
        lines = [text(prompt.coaching), Text()] if prompt.coaching else []
        if situation.is_insurance:
            lines.append(text(phrases.insurance_offer(prompt.view), "bold"))
        plays = {ACTION_KEYS[play]: phrases.play_name(situation, play) for play in situation.legal}
        others = self._hint_key
        if prompt.less_up_to:
            others["l"] = f"{'insure' if situation.is_insurance else 'double'} for less"
        return Question(lines, plays, others | self._undo_key)

    def _pause_question(self, answer: Answer) -> Question:
        """The keys to offer while paused on a verdict: next, and undo after a wrong answer."""
        keys = {"space": "next"}
        if self._frame.options.undo and answer.chosen and not answer.right:
            keys["u"] = "undo a mistyped key"
        return Question(others=keys)


def _result_line(view: TableView) -> Text:
    """What the player won or lost on a finished round, as a line in green or red."""
    style = money_style(view.settlement.net if view.settlement else 0)
    return text(phrases.round_result(view), f"bold {style}")
