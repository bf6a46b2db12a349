"""Whether a player is ready for the table, and what it takes to be so by a given day."""

from collections.abc import Sequence
from enum import Enum, auto
from math import ceil
from typing import NamedTuple

from coach.learning.decisions import Decision
from coach.learning.learner import Learner
from coach.learning.stats import PastSitting, Tally

PASS_MARK = 0.95
FEWEST_HANDS = 40  # from here on, a player who is right 85% of the time passes one exam in 20
DAYS_NEEDED = 3
RETAINED_NEEDED = 0.9  # of the real decisions, by how often they come up
EXAM_LASTS = 30  # days
LONGEST_SITTING = 30  # minutes

# The answers that a simulated beginner needs, rounded up.
_PER_LESSON, _PER_UNSEEN, _PER_UNPROVEN = 15, 3, 2
_SECONDS = 6  # to answer, and to take in the verdict
_LEAST_MINUTES = 5


def passes(tally: Tally, questions: int | None) -> bool:
    """An exam left unfinished is not passed."""
    return tally.answers == questions and tally.right >= PASS_MARK * tally.answers


class Next(Enum):
    """What would do the player most good."""

    LEARN = auto()
    PRACTISE = auto()
    EXAM = auto()
    PLAY = auto()


class Readiness(NamedTuple):
    days: int  # with practice
    retained: float
    exam: PastSitting | None  # the last that was finished, long enough and recent

    @property
    def is_practised(self) -> bool:
        return self.days >= DAYS_NEEDED

    @property
    def is_retained(self) -> bool:
        return self.retained >= RETAINED_NEEDED

    @property
    def is_examined(self) -> bool:
        return self.exam is not None and passes(self.exam.tally, self.exam.questions)

    @property
    def ready(self) -> bool:
        return self.is_practised and self.is_retained and self.is_examined


def readiness(
    learner: Learner,
    decisions: Sequence[Decision],
    exams: Sequence[PastSitting],
    days: int,
    today: int,
) -> Readiness:
    real = [decision for decision in decisions if not decision.obvious]
    retained = sum(d.frequency for d in real if _is_retained(learner, d, today))
    telling = [
        exam
        for exam in exams
        if FEWEST_HANDS <= exam.tally.answers == exam.questions and today - exam.day <= EXAM_LASTS
    ]
    share = retained / sum(decision.frequency for decision in real)
    return Readiness(days, share, telling[-1] if telling else None)


def minutes_a_day(
    learner: Learner,
    decisions: Sequence[Decision],
    lessons_left: int,
    today: int,
    trip: int,
) -> int:
    """What is still to learn and to review, spread over the days before the trip."""
    answers = _PER_LESSON * lessons_left + 2 * FEWEST_HANDS
    for decision in decisions:
        if decision.obvious:
            continue
        if decision.item not in learner.memories:
            answers += _PER_UNSEEN
        elif not _is_retained(learner, decision, today):
            answers += _PER_UNPROVEN
        else:
            answers += learner.is_due(decision, trip - today)
    seconds = answers * _SECONDS
    return max(_LEAST_MINUTES, ceil(seconds / 60 / max(trip - today, 1)))


def _is_retained(learner: Learner, decision: Decision, today: int) -> bool:
    memory = learner.memories.get(decision.item)
    return memory is not None and memory.is_retained(today)
