"""The terminal front end: a full screen, and one key for each answer."""

from math import inf

from rich.text import Text

from coach.game.actions import KEYS, Action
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
from coach.ui.grids import codes_explained, excerpt_strip
from coach.ui.layout import ACCENT, BAD, QUIET, Block, dotted, money_style, text
from coach.ui.live.counts import count_facts, count_question, shuffled
from coach.ui.live.display import Display
from coach.ui.live.frame import Question
from coach.ui.live.pacer import Pacer
from coach.ui.live.page import page_block
from coach.ui.live.row_entry import ask_row
from coach.ui.live.verdict import verdict_block, verdict_details

_LEAD_IN = 0.8  # seconds
_NON_STOP = (Mode.SPRINT, Mode.RECALL)  # against the clock
_ONWARD = ("space", "enter")
_TOO_LATE = 0.6  # seconds after a time-out in which a key was still meant for that hand


class ScreenFrontEnd:
    def __init__(self, display: Display) -> None:
        self._display = display
        self._frame = display.frame
        self._keyboard = display.keyboard
        self._pacer = Pacer(display, may_skip=self._frame.options.mode is not Mode.EXAM)
        self._staking_less = False
        self._flashed: ports.RunningCountPrompt | None = None
        self._codes_explained: set[str] = set()

    def ask(
        self, prompt: ports.Prompt, progress: ports.SittingProgress, seconds: float | None
    ) -> ports.Reply:
        if isinstance(prompt, ports.Page):  # the last card is seen before it is spoken of
            self._pacer.wait()
        self._pacer.end_deal()
        deadline = self._display.clock() + (inf if seconds is None else seconds)
        self._frame.show_progress(progress)
        self._keyboard.drop_type_ahead()
        if (reply := self._reply_to(prompt, deadline)) is Command.TIME_UP:
            self._display.draw(Question([text("Out of time.", "bold")]))
            self._keyboard.ignore(_TOO_LATE)
        return reply

    def _reply_to(self, prompt: ports.Prompt, deadline: float) -> ports.Reply:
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
        self._staking_less, self._flashed = False, None
        frame = self._frame
        stops_at_a_miss = not (frame.options.stakes or frame.options.mode in _NON_STOP)
        pauses = feedback is not None and (
            feedback.explanation.linger or (stops_at_a_miss and not feedback.answer.right)
        )
        frame.say([])
        if feedback:
            frame.say(verdict_block(feedback, self._display.width), verdict_details(feedback))
            frame.show_progress(feedback.progress)
        if frame.earlier:  # under the next question, this verdict would seem to answer it
            frame.earlier = [Text()]
            if not pauses:
                frame.earlier = [Text("Last: ") + said for said in frame.message]
                frame.say([])
        elif frame.message and not (pauses or frame.options.stakes):  # it is under the next hand
            frame.message[0] = Text.assemble(("Last: ", QUIET), frame.message[0])
        if feedback and pauses:
            frame.message += self._strip(feedback.explanation.excerpt, feedback.answer)
        self._display.draw(self._pause_keys(feedback.answer) if feedback and pauses else None)
        if self._keyboard.was_held():
            return Command.UNDO
        return self._pause(feedback.answer) if feedback and pauses else None

    def tell(self, event: ports.Event) -> None:
        frame = self._frame
        match event:
            case ports.Notice(ports.NoticeKind.ASIDE, message):
                frame.message = [*frame.message, text(message, QUIET)]
            case ports.Notice(kind, message, excerpt):
                if kind is ports.NoticeKind.UNDONE and frame.earlier:
                    frame.earlier = [Text()]
                style = BAD if kind is ports.NoticeKind.INVALID else ""
                frame.say([text(message, style), *self._strip(excerpt)])
            case ports.RoundOver(view, bankroll, result):
                self._pacer.wait()
                frame.view = view
                frame.bankroll = bankroll
                frame.result = result
                frame.status = [_result_line(view)]
            case ports.PlayEnded(why):
                self._keyboard.drop_type_ahead()
                asking = Question([text(why)], others={"space": "summary"})
                if self._display.one_of((*_ONWARD, "q"), asking) == "q":
                    raise QuitCoach
            case ports.Shuffled():
                frame.message = [*frame.message, text(shuffled(event), f"bold reverse {ACCENT}")]
            case ports.CardDealt(view, seconds):
                self._pacer.land(view, seconds)
            case ports.TableCleared(seconds):
                self._pacer.hold(seconds)
                frame.view = TableView.empty(frame.others)
            case ports.SaveStatus(trouble):
                frame.not_saving = phrases.saving(event) if trouble else ""

    def _ask_move(self, prompt: ports.HandPrompt, deadline: float) -> ports.Reply:
        self._frame.view, insured = prompt.view, prompt.view.insurance
        self._frame.status = [text(f"Insured for {cash(insured)}.", QUIET)] if insured else []
        if prompt.situation.hands > 1 and not self._frame.has_stakes:
            self._frame.status = [text(f"You have split to {prompt.situation.hands} hands.", QUIET)]
        if prompt.situation.free and not self._frame.has_stakes:
            said = f"A free hand, after a split to {prompt.situation.hands}."
            self._frame.status = [text(said, f"bold {ACCENT}")]
        if count := prompt.at_count:  # a hand on its own, which ends any play from the shoe
            self._frame.tray = self._frame.bankroll = None
            self._frame.is_hand_alone = True
            self._frame.status = [text(f"{sentence_case(count.name)} {count}", f"bold {ACCENT}")]
        if self._frame.options.two_tables:
            self._frame.table = prompt.table
            self._frame.status += [text(f"Table: {prompt.table.title}", f"bold reverse {ACCENT}")]
        if self._staking_less and (reply := self._ask_less(prompt)):  # that amount was refused
            return reply
        while key := self._display.key(self._move_keys(prompt), deadline):
            if key == "l" and prompt.less_up_to:
                if reply := self._ask_less(prompt):
                    return reply
            elif len(key) == 1:
                return parse_reply(prompt, key)
        return Command.TIME_UP

    def _ask_less(self, prompt: ports.HandPrompt) -> ports.Reply | None:
        action = Action.INSURE if prompt.situation.is_insurance else Action.DOUBLE
        label = f"{action.title()} for up to {cash(prompt.less_up_to or 0)}"
        amount = self._display.typed(label, {"esc": "back"})
        self._staking_less = bool(amount)
        if isinstance(amount, Command):
            return amount
        return Move(action, parse_money(amount)) if amount else None

    def _ask_bet(self, prompt: ports.BetPrompt, deadline: float) -> ports.Reply:
        frame = self._frame
        frame.bankroll = prompt.bankroll
        frame.result = prompt.result
        frame.others = prompt.others
        frame.tray = prompt.tray
        frame.view = frame.view or TableView.empty(prompt.others)
        limits = f"Bet {cash(prompt.least)} to {cash(prompt.most)}"
        label = dotted("New shoe" if prompt.shuffled else "", limits)
        counted = {"0": "sit out", **self._hint_key} if prompt.counted else {}
        keys = {"enter": f"bet {prompt.usual}", **counted, **self._undo_key}
        while (amount := self._display.typed(label, keys, deadline)) is None:
            pass
        frame.say([])
        return amount if isinstance(amount, Command) else parse_reply(prompt, amount)

    def _show_page(self, page: ports.Page) -> ports.Reply:
        frame = self._frame
        frame.view = page.view
        frame.tray = None
        frame.cards = ()
        frame.status = [_result_line(page.view)] if page.view else []
        frame.say(page_block(page))
        key = self._display.one_of((*_ONWARD, "q"), Question(others={"space": "go on"}))
        frame.say([])
        return Command.QUIT if key == "q" else ports.PageRead()

    def _ask_choice(self, prompt: ports.ChoicePrompt) -> ports.Reply:
        frame = self._frame
        options = [
            Text.assemble((letter, f"bold {ACCENT}"), f"  {option}")
            for letter, option in prompt.lettered.items()
        ]
        frame.view, frame.cards = None, prompt.cards
        frame.status = [text(prompt.question, "bold"), *options]
        asking = Question(others={" ".join(prompt.lettered): "answer"})
        while len(key := self._display.key(asking) or "") != 1 or key == "u":
            pass
        return parse_reply(prompt, key)

    def _ask_count(self, prompt: ports.CountPrompt, deadline: float) -> ports.Reply:
        frame = self._frame
        if isinstance(prompt, ports.DecksLeftPrompt):
            frame.tray = prompt.tray
        elif isinstance(prompt, ports.TrueCountPrompt):
            frame.status = count_facts(prompt, "bold")
        if not isinstance(prompt, ports.RunningCountPrompt):
            frame.earlier = frame.earlier or [Text()]
        elif prompt.groups and prompt is not self._flashed:
            self._flashed = prompt
            if not self._flash(prompt):
                return Command.QUIT
        keys = self._hint_key | self._undo_key
        while not (typed := self._display.typed(count_question(prompt), keys, deadline)):
            pass
        return typed if isinstance(typed, Command) else parse_reply(prompt, typed)

    def _flash(self, prompt: ports.RunningCountPrompt) -> bool:
        """Show the cards a group at a time; with no pace, each waits for a key. False to quit."""
        frame, display, (groups, pace) = self._frame, self._display, prompt
        heard = ("q",) if pace else (*_ONWARD, "q")
        keys = Question(others={} if pace else {"space": "next"})
        frame.say([])
        frame.cards = ()
        frame.status = [text("Count from 0.")]
        if pace and display.one_of(heard, keys, self._display.clock() + _LEAD_IN):
            return False
        for number, group in enumerate(groups, start=1):
            frame.cards, frame.status = group, [text(f"{number} of {len(groups)}", QUIET)]
            seconds = pace * len(group) if pace else inf
            if display.one_of(heard, keys, self._display.clock() + seconds) == "q":
                return False
        frame.cards, frame.status = (), []
        return True

    def _strip(self, excerpt: ports.ChartExcerpt | None, answer: Answer | None = None) -> Block:
        """With the meaning of any code that is new, or whose second choice was the answer."""
        if excerpt is None:
            return []
        new = [code for code in dict.fromkeys(excerpt.codes) if code not in self._codes_explained]
        self._codes_explained.update(new)
        if not new and isinstance(answer, HandAnswer) and answer.fallback:
            new = [excerpt.chart[excerpt.cell]]
        return [
            *([text(phrases.RETEACH, "bold")] if excerpt.with_neighbours else []),
            Text(),
            *excerpt_strip(excerpt),
            *([codes_explained(new)] if new else []),
        ]

    def _pause(self, answer: Answer) -> Command | None:
        asking = self._pause_keys(answer)
        ways_out = {"q", "u"} if "u" in asking.others else {"q"}
        onwards = [*_ONWARD, *([KEYS[answer.expected]] if isinstance(answer, HandAnswer) else [])]
        key = self._display.one_of([*onwards, *ways_out], asking)
        self._frame.say([])
        return COMMANDS[key] if key in ways_out else None

    @property
    def _hint_key(self) -> dict[str, str]:
        return {"?": "hint"} if self._frame.options.hints else {}

    @property
    def _undo_key(self) -> dict[str, str]:
        return {"u": "undo"} if self._frame.options.undo else {}

    def _move_keys(self, prompt: ports.HandPrompt) -> Question:
        situation = prompt.situation
        lines = [text(prompt.coaching), Text()] if prompt.coaching else []
        if situation.is_insurance:
            lines.append(text(phrases.insurance_offer(prompt.view), "bold"))
        plays = {KEYS[play]: phrases.play_name(situation, play) for play in situation.legal}
        others = self._hint_key
        if prompt.less_up_to:
            others["l"] = f"{'insure' if situation.is_insurance else 'double'} for less"
        return Question(lines, plays, others | self._undo_key)

    def _pause_keys(self, answer: Answer) -> Question:
        may_undo = self._frame.options.undo and answer.chosen and not answer.right
        return Question(others={"space": "next", **({"u": "undo a wrong key"} if may_undo else {})})


def _result_line(view: TableView) -> Text:
    style = money_style(view.settlement.net if view.settlement else 0)
    return text(phrases.round_result(view), f"bold {style}")
