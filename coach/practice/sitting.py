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
# What to call a sitting when refusing a hint or an undo in it.
_MODE_NAMES = {
    Mode.EXAM: "An exam",
    Mode.SPRINT: "A sprint",
    Mode.STREAK: "A streak",
    Mode.RECALL: "Recall",
    Mode.LEARN: "This lesson",
}


class Exercise(Hashable, Protocol[R, A]):
    """One question, whose response has type R and is logged as an answer of type A.

    Two exercises that compare equal are the same question.
    """

    @property
    def prompt(self) -> Prompt:
        """What the front end shows to ask the question."""

    def hint(self) -> Notice:
        """Return a hint, or raise `CoachError` if this exercise has none."""

    def accept(self, response: Response) -> R:
        """Return the response, narrowed to the type `R` that this exercise takes, such as a move.

        Raise `CoachError` if it does not answer the question.
        """

    def grade(self, response: R | None, stamp: AnswerStamp, context: AnswerContext) -> A:
        """Judge the response, and return the answer to log. A `response` of None is a time-out.

        `stamp` (id, time and so on) and `context` (such as the lesson or bet) go into the answer.
        """

    def explain(self, answer: A, learner: LearnerModel) -> Explanation:
        """Return what to show the player with the verdict on this answer.

        `learner` is what is known of the player, so that repeated misses can get more help.
        """


@dataclass(frozen=True)
class SittingOptions:
    """How a run of questions goes: when it ends, what help it allows, and what it shows."""

    mode: Mode
    count: int | None = None  # the number of answers at which it ends
    seconds: float | None = None  # for the whole sitting
    miss_seconds: float = 0  # taken off the sitting's time for each miss
    time_limit: float | None = None  # seconds for each question
    to_beat: int | None = None  # the record score
    silent: bool = False  # no verdict is shown after an answer
    hints: bool = True
    undo: bool = True
    totals: bool = True  # each hand's total is shown with its cards
    stakes: bool = False  # rounds are played for money, and a miss does not stop them
    about: str = ""  # said under the title, in place of the table's rules
    two_tables: bool = False  # the hands come from two tables, mixed
    seeded: bool = False  # the player gave a seed, so the deal must be repeatable
    context: AnswerContext = field(default_factory=AnswerContext)  # logged with each answer


class NoResponse(Enum):
    """Why a question came back with no response."""

    UNDONE = auto()  # an answer was taken back instead
    TIMED_OUT = auto()


class QuitCoach(Exception):  # noqa: N818 - a request, not an error
    """The player wants to leave coach altogether."""


def new_id() -> str:
    """Return a random id for an answer or a sitting."""
    # The letter keeps a spreadsheet from reading an exported id as a number.
    return "a" + os.urandom(12).hex()


class Sitting:
    """One run of questions, such as a drill or a lesson: asks them, and keeps score and time."""

    def __init__(
        self,
        options: SittingOptions,
        rules: str,
        learner: LearnerModel,
        front: FrontEnd,
        log: AnswerLog,
        clock: Clock,
    ) -> None:
        """Begin one session of questions, and start its clock.

        `rules` is the key of the table that the answers are filed under. `front` shows the
        questions. Each answer is stored in `log`, and updates `learner`, the model of what the
        player knows.
        """
        self.options = options
        self.front = front
        self.answers: list[Answer] = []
        # Returns the share done, from 0 to 1, for a sitting that ends by neither count nor time.
        self.goal: Callable[[], float] | None = None
        self.hands: list[HandAnswer] = []  # the answers that were on how to play a hand
        self._miss_positions: list[int] = []  # in `answers`, counting from 1
        self._rules = rules
        self._learner = learner
        self._log = log
        self._clock = clock
        self._id = new_id()
        self._seconds_spent = 0.0
        self._clock_last_read = clock.seconds()
        self._reasons_given: set[str] = set()
        self._hinted: set[Hashable] = set()

    @property
    def progress(self) -> SittingProgress:
        """The score so far, and how near the end is. Reading this also updates the time spent."""
        answered = len(self.answers)
        misses = len(self._miss_positions)
        count = self.options.count
        seconds = self.options.seconds
        now = self._clock.seconds()
        self._seconds_spent += min(now - self._clock_last_read, IDLE_SECONDS)
        self._clock_last_read = now
        penalty = self.options.miss_seconds * misses
        seconds_left = max(0.0, seconds - self._seconds_spent - penalty) if seconds else None
        done = None
        if self.goal:
            done = self.goal()
        elif count or seconds:
            done_by_count = answered / count if count else 0
            done_by_time = 1 - (seconds_left or 0) / seconds if seconds else 0
            done = max(done_by_count, done_by_time)
        streak = answered - self._miss_positions[-1] if misses else answered
        return SittingProgress(answered, streak, count, seconds_left, done, answered - misses)

    def start_clock(self) -> None:
        """Start the sitting's time again from zero, so that reading so far does not use it up."""
        self._seconds_spent = 0.0
        self._clock_last_read = self._clock.seconds()

    @property
    def is_over(self) -> bool:
        """Whether the sitting has reached its number of answers, its time limit or its goal."""
        return (self.progress.done or 0) >= 1

    @property
    def has_missed(self) -> bool:
        """Whether any answer in this session, not counting those taken back, was wrong."""
        return bool(self._miss_positions)

    def ask(self, exercise: Exercise[R, A]) -> R | NoResponse:
        """Ask one question, grade and store the answer, and show the verdict.

        Return the response, or a `NoResponse` if time ran out or the player took an answer back.
        """
        is_sprint = self.options.mode is Mode.SPRINT
        limit = self.progress.seconds_left if is_sprint else self.options.time_limit
        asked_at = self._clock.seconds()
        response = self._wait_for_response(
            exercise.prompt, exercise.accept, lambda: self._give_hint(exercise), limit
        )
        if response is NoResponse.UNDONE:
            return response
        if is_sprint and (response is NoResponse.TIMED_OUT or self.is_over):
            # End the sprint. The hand that the end cuts short is neither right nor a miss.
            self._seconds_spent = inf
            return NoResponse.TIMED_OUT
        seconds_taken = self._clock.seconds() - asked_at
        stamp = self._stamp(hinted=exercise in self._hinted, seconds=seconds_taken)
        accepted = None if isinstance(response, NoResponse) else response
        answer = exercise.grade(accepted, stamp, self.options.context)
        self._record(answer)
        feedback = None
        if not self.options.silent:
            explanation = Explanation() if is_sprint else exercise.explain(answer, self._learner)
            feedback = Feedback(answer, self.progress, self._without_repeated_reason(explanation))
        match self.front.answered(feedback):
            case Command.QUIT:
                raise QuitCoach
            case Command.UNDO if answer.chosen:  # the caller has not acted on the move yet
                self.undo()
                return NoResponse.UNDONE
        return response

    def ask_until_answered(self, exercise: Exercise[R, A]) -> R | None:
        """Ask a question, and again after any undo. Return the response, or None on a time-out."""
        while (response := self.ask(exercise)) is NoResponse.UNDONE:
            pass
        return None if isinstance(response, NoResponse) else response

    def ask_ungraded(self, prompt: Prompt, accept: Callable[[Response], R]) -> R:
        """Ask for something that is not graded, such as a bet, until `accept` takes the reply."""

        def no_hint() -> None:
            raise CoachError("There is no hint for this.")

        while True:
            response = self._wait_for_response(prompt, accept, no_hint, limit=None)
            if not isinstance(response, NoResponse):
                return response

    def read(self, page: Page) -> None:
        """Show a page, and wait until the player goes on."""
        self.ask_ungraded(page, lambda reply: reply)

    def log_outcome(
        self, skill: Skill, context: AnswerContext, *, passed: bool = True, shown: str = ""
    ) -> None:
        """Log that a lesson or a test was passed or failed, without counting it in the score.

        `skill` says which kind it was, and `context` holds details such as the lesson's key.
        `shown` is text to store with it, such as the bets that a counting exam set.
        """
        outcome = PlainAnswer(
            **self._stamp(hinted=False, seconds=0),
            skill=skill,
            context=context,
            expected="passed",
            chosen="passed" if passed else "failed",
            result=Grade.CORRECT if passed else Grade.WRONG,
            shown=shown,
        )
        self._log.add(outcome)

    def undo(self) -> None:
        """Take back the last answer. Raise `CoachError` if there is none, or it was a time-out."""
        if not self.answers:
            raise CoachError("There is no answer to take back.")
        if self.answers[-1].chosen is None:
            raise CoachError("You cannot take back running out of time.")
        answer = self.answers.pop()
        if not answer.right:
            self._miss_positions.pop()
        if isinstance(answer, HandAnswer):
            self.hands.pop()
            self._learner.undo_last_answer()
        self._log.undo(answer, self._clock.now())
        self.front.tell(Notice(NoticeKind.UNDONE, f"Taken off your record: {answer}."))

    def _wait_for_response(
        self,
        prompt: Prompt,
        accept: Callable[[Response], R],
        hint: Callable[[], None],
        limit: float | None,
    ) -> R | NoResponse:
        """Prompt until a reply is accepted, an answer is taken back, or `limit` seconds pass.

        After a hint or an invalid reply, the prompt is put again. Quitting raises `QuitCoach`.
        `accept` checks a reply and gives the value to return, and `hint` shows a hint. An undo or a
        time-out returns the `NoResponse` that says which.
        """
        asked_at = self._clock.seconds()
        while True:
            seconds_left = None if limit is None else limit - (self._clock.seconds() - asked_at)
            try:
                match reply := self.front.ask(prompt, self.progress, seconds_left):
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
                if limit is not None and self._clock.seconds() - asked_at >= limit:
                    return NoResponse.TIMED_OUT

    def _give_hint(self, exercise: Exercise[R, A]) -> None:
        """Show the exercise's hint and note that it was used, or raise if hints are off."""
        if not self.options.hints:
            raise CoachError(f"{_MODE_NAMES[self.options.mode]} has no hints.")
        self.front.tell(exercise.hint())
        self._hinted.add(exercise)

    def _why_no_undo(self) -> str:
        """Return the message that refuses an undo in this kind of sitting."""
        if self.options.mode is Mode.EXAM:
            return "The counting exam has no undo, just as a real table has none."
        return f"{_MODE_NAMES[self.options.mode]} has no undo."

    def _without_repeated_reason(self, explanation: Explanation) -> Explanation:
        """Return the explanation, avoiding a first reason that this session has already shown.

        A repeated one is swapped for the explanation's `alternative_reason`, if it has one.
        Otherwise it is kept, and noted as shown.
        """
        if explanation.alternative_reason and explanation.reasons[0] in self._reasons_given:
            return explanation._replace(
                reasons=[explanation.alternative_reason, *explanation.reasons[1:]]
            )
        self._reasons_given.update(explanation.reasons[:1])
        return explanation

    def _stamp(self, *, hinted: bool, seconds: float) -> AnswerStamp:
        """Return the fields that every logged answer has, such as a new id and the time.

        `hinted` says whether a hint was used, and `seconds` is how long the answer took.
        """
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
        """Log an answer, add it to the score, and update the model of what the player knows."""
        self._log.add(answer)
        self.answers.append(answer)
        if not answer.right:
            self._miss_positions.append(len(self.answers))
        if isinstance(answer, RowAnswer):
            for miss in answer.misses:
                self._log.add(miss)
                self._learner.learn(miss)
        if isinstance(answer, HandAnswer):
            self.hands.append(answer)
            # A seeded sitting must repeat, so its own response times may not steer it.
            self._learner.learn(replace(answer, ms=0) if self.options.seeded else answer)
