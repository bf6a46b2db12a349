"""The one loop behind all practice: ask an exercise, grade it, store it, and only then tell."""

import os
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from math import inf
from typing import Protocol, TypeVar

from coach.errors import CoachError
from coach.learning.answer import (
    Answer,
    AnswerContext,
    AnswerStamp,
    HandAnswer,
    Mode,
    PlainAnswer,
    RowAnswer,
    Skill,
)
from coach.learning.learner import LearnerModel
from coach.practice.ports import (
    IDLE_SECONDS,
    AnswerLog,
    Clock,
    Command,
    Explanation,
    Feedback,
    FrontEnd,
    Notice,
    NoticeKind,
    Page,
    Prompt,
    Response,
    SittingProgress,
)
from coach.strategy.grading import Grade

R = TypeVar("R")
A = TypeVar("A", bound=Answer)
# The sittings that may be without hints or undo, by the names that their refusals use.
_WITHOUT_HELP = {
    Mode.EXAM: "An exam",
    Mode.SPRINT: "A sprint",
    Mode.STREAK: "A streak",
    Mode.RECALL: "Recall",
    Mode.LEARN: "This lesson",
}


class Exercise(Hashable, Protocol[R, A]):
    """One question, answered by an R and logged as an A. Equal ones are the same question."""

    @property
    def prompt(self) -> Prompt: ...

    def hint(self) -> Notice: ...

    def accept(self, response: Response) -> R:
        """Raises CoachError if this does not answer the question."""

    def grade(self, response: R | None, stamp: AnswerStamp, context: AnswerContext) -> A:
        """The response is None when time ran out."""

    def explain(self, answer: A, learner: LearnerModel) -> Explanation: ...


@dataclass(frozen=True)
class SittingOptions:
    mode: Mode
    count: int | None = None
    seconds: float | None = None  # for the whole sitting
    miss_seconds: float = 0  # that a miss takes off those
    time_limit: float | None = None  # for each question
    to_beat: int | None = None  # the record score
    silent: bool = False
    hints: bool = True
    undo: bool = True
    totals: bool = True
    stakes: bool = False  # rounds are played for money, and a miss does not stop them
    about: str = ""  # said under the title, in place of the table's rules
    two_tables: bool = False
    seeded: bool = False
    context: AnswerContext = field(default_factory=AnswerContext)


class NoResponse(Enum):
    UNDONE = auto()  # an answer was taken back instead
    TIMED_OUT = auto()


class QuitCoach(Exception):  # noqa: N818 - a request, not an error
    pass


def new_id() -> str:
    # The letter keeps a spreadsheet from reading an exported id as a number.
    return "a" + os.urandom(12).hex()


class Sitting:
    def __init__(
        self,
        options: SittingOptions,
        rules: str,
        learner: LearnerModel,
        front: FrontEnd,
        log: AnswerLog,
        clock: Clock,
    ) -> None:
        """`rules` is the key of the table that the answers are filed under."""
        self.options = options
        self.front = front
        self.answers: list[Answer] = []
        self.goal: Callable[[], float] | None = None  # the share done, where no plan can tell
        self.hands: list[HandAnswer] = []  # those of the answers that were decisions
        self._misses_at: list[int] = []  # how many answers had been given at each
        self._rules = rules
        self._learner = learner
        self._log = log
        self._clock = clock
        self._id = new_id()
        self._spent, self._looked = 0.0, clock.seconds()
        self._said: set[str] = set()
        self._hinted: set[Hashable] = set()

    @property
    def progress(self) -> SittingProgress:
        given, count, seconds = len(self.answers), self.options.count, self.options.seconds
        now = self._clock.seconds()
        self._spent, self._looked = self._spent + min(now - self._looked, IDLE_SECONDS), now
        lost = self.options.miss_seconds * len(self._misses_at)
        left = max(0.0, seconds - self._spent - lost) if seconds else None
        done = None
        if self.goal:
            done = self.goal()
        elif count or seconds:
            done = max(given / count if count else 0, 1 - (left or 0) / seconds if seconds else 0)
        streak = given - self._misses_at[-1] if self._misses_at else given
        return SittingProgress(given, streak, count, left, done, given - len(self._misses_at))

    def start_clock(self) -> None:
        """What has been read so far does not use up the sitting's time."""
        self._spent = 0.0
        self._looked = self._clock.seconds()

    @property
    def over(self) -> bool:
        return (self.progress.done or 0) >= 1

    @property
    def has_missed(self) -> bool:
        return bool(self._misses_at)

    def ask(self, exercise: Exercise[R, A]) -> R | NoResponse:
        is_sprint = self.options.mode is Mode.SPRINT
        limit = self.progress.seconds_left if is_sprint else self.options.time_limit
        asked = self._clock.seconds()
        response = self._listen(
            exercise.prompt, exercise.accept, lambda: self._hint(exercise), limit
        )
        if response is NoResponse.UNDONE:
            return response
        if is_sprint and (response is NoResponse.TIMED_OUT or self.over):
            self._spent = inf  # the hand that the end cuts short is neither right nor a miss
            return NoResponse.TIMED_OUT
        stamp = self._stamp(hinted=exercise in self._hinted, seconds=self._clock.seconds() - asked)
        given = None if isinstance(response, NoResponse) else response
        answer = exercise.grade(given, stamp, self.options.context)
        self._record(answer)
        feedback = None
        if not self.options.silent:
            why = Explanation() if is_sprint else exercise.explain(answer, self._learner)
            feedback = Feedback(answer, self.progress, self._afresh(why))
        match self.front.answered(feedback):
            case Command.QUIT:
                raise QuitCoach
            case Command.UNDO if answer.chosen:  # nothing has followed from it yet
                self.undo()
                return NoResponse.UNDONE
        return response

    def insist(self, exercise: Exercise[R, A]) -> R | None:
        """Ask until it is answered, whatever is taken back meanwhile. None if time runs out."""
        while (response := self.ask(exercise)) is NoResponse.UNDONE:
            pass
        return None if isinstance(response, NoResponse) else response

    def request(self, prompt: Prompt, accept: Callable[[Response], R]) -> R:
        """Ask for something that is not graded."""

        def no_hint() -> None:
            raise CoachError("There is no hint for this.")

        while isinstance(response := self._listen(prompt, accept, no_hint, None), NoResponse):
            pass
        return response

    def read(self, page: Page) -> None:
        self.request(page, lambda onward: onward)

    def mark(
        self, skill: Skill, context: AnswerContext, *, passed: bool = True, shown: str = ""
    ) -> None:
        """That a lesson or a test is over. It goes in the log, but is not among the answers."""
        mark = PlainAnswer(
            **self._stamp(hinted=False, seconds=0),
            skill=skill,
            context=context,
            expected="passed",
            chosen="passed" if passed else "failed",
            result=Grade.CORRECT if passed else Grade.WRONG,
            shown=shown,
        )
        self._log.add(mark)

    def undo(self) -> None:
        if not self.answers:
            raise CoachError("There is no answer to take back.")
        if self.answers[-1].chosen is None:
            raise CoachError("A time-out cannot be taken back.")
        answer = self.answers.pop()
        if not answer.right:
            self._misses_at.pop()
        if isinstance(answer, HandAnswer):
            self.hands.pop()
            self._learner.unlearn()
        self._log.undo(answer, self._clock.now())
        self.front.tell(Notice(NoticeKind.UNDONE, f"Taken off your record: {answer}."))

    def _listen(
        self,
        prompt: Prompt,
        accept: Callable[[Response], R],
        hint: Callable[[], None],
        limit: float | None,
    ) -> R | NoResponse:
        asked = self._clock.seconds()
        while True:
            seconds = None if limit is None else limit - (self._clock.seconds() - asked)
            try:
                match reply := self.front.ask(prompt, self.progress, seconds):
                    case Command.QUIT:
                        raise QuitCoach
                    case Command.TIME_UP:
                        return NoResponse.TIMED_OUT
                    case Command.UNDO if not self.options.undo:
                        raise CoachError(self._why_no_undo())
                    case Command.UNDO:
                        self.undo()
                        return NoResponse.UNDONE
                    case Command.HINT:
                        hint()
                    case _:
                        return accept(reply)
            except CoachError as error:
                self.front.tell(Notice(NoticeKind.INVALID, str(error)))
                if limit is not None and self._clock.seconds() - asked >= limit:
                    return NoResponse.TIMED_OUT

    def _hint(self, exercise: Exercise[R, A]) -> None:
        if not self.options.hints:
            raise CoachError(f"{_WITHOUT_HELP[self.options.mode]} has no hints.")
        self.front.tell(exercise.hint())
        self._hinted.add(exercise)

    def _why_no_undo(self) -> str:
        if self.options.mode is Mode.EXAM:
            return "A test-out has no undo, as a real table has none."
        return f"{_WITHOUT_HELP[self.options.mode]} has no undo."

    def _afresh(self, why: Explanation) -> Explanation:
        """A reason that has not helped once gives way to something else."""
        if why.second_time and why.reasons[0] in self._said:
            return why._replace(reasons=[why.second_time, *why.reasons[1:]])
        self._said.update(why.reasons[:1])
        return why

    def _stamp(self, *, hinted: bool, seconds: float) -> AnswerStamp:
        return AnswerStamp(
            id=new_id(),
            at=self._clock.now(),
            sitting=self._id,
            mode=self.options.mode,
            rules=self._rules,
            hinted=hinted,
            ms=round(1000 * seconds),
        )

    def _record(self, answer: Answer) -> None:
        self._log.add(answer)
        self.answers.append(answer)
        if not answer.right:
            self._misses_at.append(len(self.answers))
        if isinstance(answer, RowAnswer):
            for miss in answer.misses:
                self._log.add(miss)
                self._learner.learn(miss)
        if isinstance(answer, HandAnswer):
            self.hands.append(answer)
            # A seeded sitting must repeat, so its own response times may not steer it.
            self._learner.learn(replace(answer, ms=0) if self.options.seeded else answer)
