"""The one loop behind drills, exams and play: ask, grade, store, and only then tell."""

import os
from dataclasses import dataclass
from enum import Enum, auto

from coach.errors import CoachError
from coach.game.actions import Action, Situation
from coach.game.money import USUAL_BET
from coach.game.round import Move, Round, View
from coach.strategy.explain import dispute, exception_reason, hint, reasons
from coach.strategy.grading import Grader, Result
from coach.training.answer import Answer, Mode
from coach.training.learner import Learner
from coach.training.ports import (
    IDLE_SECONDS,
    Clock,
    Feedback,
    FrontEnd,
    Log,
    Notice,
    Progress,
    Question,
)
from coach.training.replies import Command, parse_command, parse_move
from coach.training.scheduler import RETEACH_AFTER


@dataclass(frozen=True)
class Plan:
    mode: Mode
    count: int | None = None
    seconds: float | None = None  # for the whole run
    time_limit: float | None = None  # for each hand
    silent: bool = False
    seeded: bool = False
    usual_bet: int = USUAL_BET  # prices the mistakes made where nothing is bet


class NoMove(Enum):
    UNDONE = auto()  # an answer was taken back instead
    TIMED_OUT = auto()


class Quit(Exception):  # noqa: N818 - a request, not an error
    pass


def new_id() -> str:
    # The letter keeps a spreadsheet from reading an exported id as a number.
    return "a" + os.urandom(12).hex()


class Sitting:
    def __init__(
        self, plan: Plan, grader: Grader, learner: Learner, front: FrontEnd, log: Log, clock: Clock
    ) -> None:
        self.plan = plan
        self.grader = grader
        self.front = front
        self.answers: list[Answer] = []
        self.bets: dict[str, int] = {}  # by answer
        self._learner = learner
        self._log = log
        self._clock = clock
        self._run = new_id()
        self._spent, self._looked = 0.0, clock.seconds()
        self._hinted: set[tuple[Round, View]] = set()

    @property
    def progress(self) -> Progress:
        marks = "".join(["+" if answer.right else "x" for answer in self.answers])
        count, seconds = self.plan.count, self.plan.seconds
        now = self._clock.seconds()
        self._spent, self._looked = self._spent + min(now - self._looked, IDLE_SECONDS), now
        left = max(0.0, seconds - self._spent) if seconds else None
        done = len(marks) / count if count else 1 - (left or 0) / seconds if seconds else None
        streak = len(marks) - len(marks.rstrip("+"))
        return Progress(len(marks), streak, count, left, done)

    @property
    def over(self) -> bool:
        return (self.progress.done or 0) >= 1

    def decide(self, round_: Round) -> Move | NoMove:
        """Put the round's decision to the player. Applying the move is left to the caller."""
        situation = round_.situation
        assert situation is not None
        asked = self._clock.seconds()
        move = self._get_move(round_, situation, asked)
        if move is NoMove.UNDONE:
            return move
        answer = self._record(round_, situation, move if isinstance(move, Move) else None, asked)
        reply = self.front.answered(None if self.plan.silent else self._feedback(answer))
        match parse_command(reply or ""):
            case Command.QUIT:
                raise Quit
            case Command.UNDO if answer.chosen:  # no card has been seen, so the move is withdrawn
                self.undo()
                return NoMove.UNDONE
        return move

    def undo(self) -> None:
        if not self.answers:
            raise CoachError("There is no answer to take back.")
        if self.answers[-1].chosen is None:
            raise CoachError("A time-out cannot be taken back.")
        answer = self.answers.pop()
        self._learner.unlearn()
        self._log.undo(answer, self._clock.now())
        what = f"{answer.chosen} on {answer.situation}"
        self.front.notice(Notice.UNDONE, f"Taken off your record: {what}.")

    def _get_move(self, round_: Round, situation: Situation, asked: float) -> Move | NoMove:
        while (reply := self._ask(round_, situation, asked)) is not None:
            try:
                match parse_command(reply):
                    case Command.QUIT:
                        raise Quit
                    case Command.UNDO:
                        self.undo()
                        return NoMove.UNDONE
                    case Command.HINT:
                        self._hint(round_, situation)
                    case None:
                        return self._checked(parse_move(reply, situation.legal), round_)
            except CoachError as error:
                self.front.notice(Notice.INVALID, str(error))
        return NoMove.TIMED_OUT

    def _ask(self, round_: Round, situation: Situation, asked: float) -> str | None:
        limit = self.plan.time_limit
        seconds = None if limit is None else limit - (self._clock.seconds() - asked)
        less = None
        if self.plan.mode is Mode.PLAY:
            if situation.is_insurance:
                less = round_.most(Action.INSURE)
            elif Action.DOUBLE in situation.legal and self.grader.rules.double_for_less:
                less = round_.most(Action.DOUBLE)
        charted = self.grader.is_charted(situation)
        return self.front.ask(
            Question(situation, round_.view, self.progress, seconds, charted, less)
        )

    def _checked(self, move: Move, round_: Round) -> Move:
        if move.amount is not None and self.plan.mode is not Mode.PLAY:
            raise CoachError("Amounts belong to coach play.", f"Answer just: {move.action}")
        round_.stake(move)
        return move

    def _hint(self, round_: Round, situation: Situation) -> None:
        if self.plan.mode is Mode.EXAM:
            raise CoachError("An exam has no hints.")
        self._hinted.add((round_, round_.view))
        self.front.notice(Notice.HINT, hint(self.grader, situation))

    def _record(
        self, round_: Round, situation: Situation, move: Move | None, asked: float
    ) -> Answer:
        share = round_.share(move) if move else 1.0
        verdict = self.grader.grade(situation, move.action if move else None, share)
        answer = Answer(
            id=new_id(),
            at=self._clock.now(),
            run=self._run,
            mode=self.plan.mode,
            rules=self.grader.table.key,
            situation=situation,
            expected=verdict.expected,
            fallback=self.grader.is_fallback(situation),
            chosen=move.action if move else None,
            share=share,
            result=verdict.result,
            cost=verdict.cost,
            hinted=(round_, round_.view) in self._hinted,
            ms=round(1000 * (self._clock.seconds() - asked)),
        )
        self._log.add(answer)
        self.answers.append(answer)
        self.bets[answer.id] = round_.bet if self.plan.mode is Mode.PLAY else self.plan.usual_bet
        # A seeded run must repeat, so its own response times may not steer it.
        self._learner.learn(answer._replace(ms=0) if self.plan.seeded else answer)
        return answer

    def _feedback(self, answer: Answer) -> Feedback:
        said: list[str] = []
        if answer.result is Result.WRONG:
            said = reasons(self.grader, answer.situation, answer.chosen)
        elif answer.result is Result.EXCEPTION and answer.chosen:
            said = [exception_reason(self.grader, answer.situation, answer.chosen)]
        memory = self._learner.memories.get(answer.item)
        failures = memory.failures_in_a_row if memory and not answer.right else 0
        warning = dispute(self.grader, answer.situation)
        bet = self.bets[answer.id]
        return Feedback(
            answer,
            self.progress,
            bet,
            said,
            warning,
            failures >= RETEACH_AFTER and self.grader.is_charted(answer.situation),
        )
