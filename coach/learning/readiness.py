"""Whether a player is ready for the table, and what it takes to be so by a given day."""

from collections.abc import Sequence
from enum import Enum, auto
from itertools import accumulate
from math import ceil, log2
from typing import NamedTuple

from coach.learning.answer import USUAL_PACE
from coach.learning.circumstances import Circumstance
from coach.learning.decisions import Decision
from coach.learning.learner import LearnerModel
from coach.learning.mistakes import COSTLY_LOSS
from coach.learning.stats import PastSitting, Tally

PASS_MARK = 0.95  # the share of an exam that must be right
# The shortest exam that counts. A player who is right 85% of the time passes it one time in 20.
FEWEST_EXAM_HANDS = 40
DAYS_NEEDED = 3
_NEAR_LOSS = 3 * COSTLY_LOSS  # with less than this unproven, an exam is worth taking
_COSTLY_MISSES = COSTLY_LOSS / 4  # lower, since a miss that was seen has others behind it
_HALVINGS = 6  # from what a new player has unproven, down to what a ready one may
_MOST_PROGRESS_UNREADY = 0.9  # the most progress that is shown for a player who is not ready
EXAM_VALID_DAYS = 30  # days for which an exam counts
LONGEST_SITTING = 30  # minutes

# The answers that a simulated beginner needs, rounded up.
_ANSWERS_PER_LESSON = 15
_ANSWERS_PER_UNSEEN = 5
_ANSWERS_PER_UNPROVEN = 3

_SECONDS_PER_ANSWER = 6  # to answer, and to take in the verdict
_LEAST_MINUTES = 5


def passes_exam(tally: Tally, questions: int | None) -> bool:
    """Whether an exam of this many questions was finished, with at least 95% right.

    `questions` is None for a run that was not an exam, which never passes.
    """
    return tally.answers == questions and tally.right >= PASS_MARK * tally.answers


def keeps_pace(tally: Tally, pace: float | None) -> bool:
    """Whether the answers averaged `pace` seconds or less. With no pace, any time will do."""
    return pace is None or (tally.pace or 0) <= pace


class NextStep(Enum):
    """What would do the player most good."""

    LEARN = auto()
    PRACTISE = auto()
    EXAM = auto()
    PLAY = auto()


class Readiness(NamedTuple):
    """How a player stands against each condition for being ready to play at a real table.

    Losses are in bets per round, and each list has the costliest first.
    """

    days: int  # on which the player has practised
    untested: list[Decision]  # where a costly habit would show, and has had no chance to
    unproven: float  # what the decisions not yet shown to be known may cost
    to_prove: list[Decision]  # the fewest to show known, for `unproven` to stop being costly
    unprobed: list[tuple[Decision, Circumstance]]  # long or split hands that could hide a habit
    missed: list[Decision]  # misses not yet put right; empty if together they cost little
    exam: PastSitting | None  # the last that was finished, long enough and recent
    retained: float  # the share of real decisions, by how often they come up, known days later
    chart_loss: float  # what mistakes in the player's own chart cost
    pace: float | None  # the seconds a hand that the player aims for

    @property
    def is_practised(self) -> bool:
        """Whether the player has practised on three different days or more."""
        return self.days >= DAYS_NEEDED

    @property
    def is_nearly_ready(self) -> bool:
        """Whether the player is near enough to ready for an exam to be worth taking.

        The exam itself proves some of the decisions that are left.
        """
        return (
            self.is_practised
            and not (self.untested or self.unprobed)
            and self.unproven < _NEAR_LOSS
        )

    @property
    def has_passed_exam(self) -> bool:
        """Whether the last finished exam of 40 hands or more, within 30 days, was a pass.

        It is False if there is no such exam.
        """
        return self.exam is not None and passes_exam(self.exam.tally, self.exam.questions)

    @property
    def is_quick(self) -> bool:
        """Whether the exam, if there is one, kept to the player's pace."""
        return self.exam is None or keeps_pace(self.exam.tally, self.pace)

    @property
    def knows_the_hands(self) -> bool:
        """Whether the player has shown that they know every decision that could cost much.

        Those not yet shown known must together risk under `COSTLY_LOSS`. No costly miss may be left
        uncorrected, and no costly habit (one wrong play over several cells) untested.
        """
        return self.unproven < COSTLY_LOSS and not (self.missed or self.untested or self.unprobed)

    @property
    def has_a_sound_chart(self) -> bool:
        """Whether any mistakes in the player's own chart cost too little to matter."""
        return self.chart_loss < COSTLY_LOSS

    @property
    def ready(self) -> bool:
        """Whether every condition is met: chart, hands, days of practice, exam and pace."""
        is_prepared = self.has_a_sound_chart and self.knows_the_hands and self.is_practised
        return is_prepared and self.has_passed_exam and self.is_quick

    @property
    def progress_to_ready(self) -> float:
        """Progress towards being ready, from 0 for a new player to 1 for a ready one only.

        The hands make up three fifths of it, with a step for each halving of what the unproven ones
        may cost. The days and the exam make up a fifth each.
        """
        if self.ready:
            return 1.0
        halvings_left = log2(max(self.unproven / COSTLY_LOSS, 1))
        hands = max(0.0, 1 - halvings_left / _HALVINGS)
        days = min(self.days / DAYS_NEEDED, 1)
        exam = float(self.has_passed_exam and self.is_quick)
        return min(0.6 * hands + 0.2 * days + 0.2 * exam, _MOST_PROGRESS_UNREADY)


def assess_readiness(
    learner: LearnerModel,
    decisions: Sequence[Decision],
    exams: Sequence[PastSitting],
    days: int,
    today: int,
    chart_loss: float = 0.0,
    pace: float | None = USUAL_PACE,
) -> Readiness:
    """Assess whether the player is ready, from the model of them and their past exams.

    `exams` has the oldest first, and `days` is the number on which they have practised.
    `chart_loss` is the bets per round lost to mistakes in their own chart.
    """
    untested = {
        d: cost for d in decisions if (cost := learner.untested_habit_loss(d)) >= COSTLY_LOSS
    }
    missed = {d: cost for d in decisions if (cost := _loss_to_uncorrected_miss(learner, d))}
    valid_exams = [
        exam
        for exam in exams
        if FEWEST_EXAM_HANDS <= exam.tally.answers == exam.questions
        and today - exam.day <= EXAM_VALID_DAYS
    ]
    probes = [(d, probe) for d in decisions for probe in learner.open_probes(d)]
    probes.sort(key=lambda pair: -pair[1].habit_loss)
    real = [decision for decision in decisions if not decision.obvious]
    risks = {decision: learner.unproven_loss(decision) for decision in decisions}
    known_frequency = sum(
        decision.frequency for decision in real if learner.is_shown_known(decision)
    )
    return Readiness(
        days=days,
        untested=_costliest_first(untested),
        unproven=sum(risks.values()),
        to_prove=_decisions_to_prove(risks),
        unprobed=[(decision, probe.circumstance) for decision, probe in probes],
        missed=_costliest_first(missed) if sum(missed.values()) >= _COSTLY_MISSES else [],
        exam=valid_exams[-1] if valid_exams else None,
        retained=known_frequency / sum(decision.frequency for decision in real),
        chart_loss=chart_loss,
        pace=pace,
    )


def weakest_decisions(learner: LearnerModel, decisions: Sequence[Decision]) -> list[Decision]:
    """The decisions with a miss or a hint among their last few answers, the costliest first."""
    memories = learner.memories
    missed = [d for d in decisions if d.item in memories and memories[d.item].has_recent_failure]
    return _costliest_first(
        {d: learner.expected_loss(d) + learner.unproven_loss(d) for d in missed}
    )


def minutes_a_day(
    learner: LearnerModel, decisions: Sequence[Decision], lessons_left: int, days: int
) -> int:
    """The minutes of practice needed each day, to be ready in this many days.

    It counts the lessons left, two short exams, the decisions still to prove and the reviews that
    will fall due.
    """
    answers = _ANSWERS_PER_LESSON * lessons_left + 2 * FEWEST_EXAM_HANDS
    to_prove = set(
        _decisions_to_prove({decision: learner.unproven_loss(decision) for decision in decisions})
    )
    for decision in decisions:
        if decision in to_prove:
            answers += (
                _ANSWERS_PER_UNPROVEN if decision.item in learner.memories else _ANSWERS_PER_UNSEEN
            )
        elif learner.is_due(decision, days):
            answers += 1
    return max(_LEAST_MINUTES, ceil(answers * _SECONDS_PER_ANSWER / 60 / max(days, 1)))


def _decisions_to_prove(risks: dict[Decision, float]) -> list[Decision]:
    """The decisions that must still be shown to be known, the costliest first.

    `risks` is the bets that each may cost a round. The cheapest are left out, as many as together
    stay under `COSTLY_LOSS`.
    """
    cheapest_first = _costliest_first(risks)[::-1]
    totals = accumulate(risks[decision] for decision in cheapest_first)
    pairs = zip(cheapest_first, totals, strict=True)
    return [decision for decision, total in pairs if total >= COSTLY_LOSS][::-1]


def _loss_to_uncorrected_miss(learner: LearnerModel, decision: Decision) -> float:
    """The bets per round lost to the last miss here, or 0 if there is none to put right.

    If the miss suggests a habit, the same wrong play over several cells, and that would lose more,
    that loss is given instead.
    """
    memory = learner.memories.get(decision.item)
    if memory is None or memory.has_no_open_miss:
        return 0.0
    habits = [m.habit_loss for m in learner.mistakes(decision) if m.play is memory.mistake]
    return max([learner.loss_if_wrong(decision), *habits])


def _costliest_first(costs: dict[Decision, float]) -> list[Decision]:
    return sorted(costs, key=lambda decision: -costs[decision])
