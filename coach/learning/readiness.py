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
from coach.learning.mistakes import COSTLY
from coach.learning.stats import PastSitting, Tally

PASS_MARK = 0.95
FEWEST_HANDS = 40  # from here on, a player who is right 85% of the time passes one exam in 20
DAYS_NEEDED = 3
_NEAR = 3 * COSTLY
_COSTLY_MISSES = COSTLY / 4  # lower, since a miss that was seen has others behind it
_HALVINGS = 6  # from what a new player has unproven, down to what a ready one may
_NEAREST_UNREADY = 0.9
EXAM_LASTS = 30  # days
LONGEST_SITTING = 30  # minutes

# The answers that a simulated beginner needs, rounded up.
_PER_LESSON, _PER_UNSEEN, _PER_UNPROVEN = 15, 5, 3
_SECONDS = 6  # to answer, and to take in the verdict
_LEAST_MINUTES = 5


def passes(tally: Tally, questions: int | None) -> bool:
    """An exam left unfinished is not passed."""
    return tally.answers == questions and tally.right >= PASS_MARK * tally.answers


def keeps_pace(tally: Tally, pace: float | None) -> bool:
    return pace is None or (tally.pace or 0) <= pace


class NextStep(Enum):
    """What would do the player most good."""

    LEARN = auto()
    PRACTISE = auto()
    EXAM = auto()
    PLAY = auto()


class Readiness(NamedTuple):
    days: int  # with practice
    untested: list[Decision]  # where a costly habit would show; the dearest first
    unproven: float  # bets a round
    to_prove: list[Decision]  # the fewest whose proof would make that cheap; the dearest first
    unprobed: list[tuple[Decision, Circumstance]]  # where a costly habit could still be hiding
    missed: list[Decision]  # and not since put right, if together they are costly; dearest first
    exam: PastSitting | None  # the last that was finished, long enough and recent
    retained: float  # the share of real decisions, by how often they come up, known days later
    chart_loss: float  # bets a round, to mistakes in the chart that the player goes by
    pace: float | None  # the seconds a hand that the player aims for

    @property
    def is_practised(self) -> bool:
        return self.days >= DAYS_NEEDED

    @property
    def is_near(self) -> bool:
        """Near enough for an exam to be worth taking, since it shows some of what is left."""
        return self.is_practised and not (self.untested or self.unprobed) and self.unproven < _NEAR

    @property
    def is_examined(self) -> bool:
        return self.exam is not None and passes(self.exam.tally, self.exam.questions)

    @property
    def is_quick(self) -> bool:
        """Whether the exam, if there is one, kept to the player's pace."""
        return self.exam is None or keeps_pace(self.exam.tally, self.pace)

    @property
    def knows_the_hands(self) -> bool:
        return self.unproven < COSTLY and not (self.missed or self.untested or self.unprobed)

    @property
    def has_a_sound_chart(self) -> bool:
        return self.chart_loss < COSTLY

    @property
    def ready(self) -> bool:
        is_prepared = self.has_a_sound_chart and self.knows_the_hands and self.is_practised
        return is_prepared and self.is_examined and self.is_quick

    @property
    def nearness(self) -> float:
        """From 0 for a new player, to 1 for one who is ready and for nobody else.

        The hands make up most of it, with a step for each halving of what the unproven ones may
        cost. The days and the exam make up the rest.
        """
        if self.ready:
            return 1.0
        halvings_left = log2(max(self.unproven / COSTLY, 1))
        hands = max(0.0, 1 - halvings_left / _HALVINGS)
        days = min(self.days / DAYS_NEEDED, 1)
        exam = float(self.is_examined and self.is_quick)
        return min(0.6 * hands + 0.2 * days + 0.2 * exam, _NEAREST_UNREADY)


def readiness(
    learner: LearnerModel,
    decisions: Sequence[Decision],
    exams: Sequence[PastSitting],
    days: int,
    today: int,
    chart_loss: float = 0.0,
    pace: float | None = USUAL_PACE,
) -> Readiness:
    untested = {d: cost for d in decisions if (cost := learner.untested(d)) >= COSTLY}
    missed = {d: cost for d in decisions if (cost := _open_miss(learner, d))}
    telling = [
        exam
        for exam in exams
        if FEWEST_HANDS <= exam.tally.answers == exam.questions and today - exam.day <= EXAM_LASTS
    ]
    probes = [(d, probe) for d in decisions for probe in learner.open_probes(d)]
    probes.sort(key=lambda found: -found[1].habit)
    real = [decision for decision in decisions if not decision.obvious]
    risks = {decision: learner.unproven(decision) for decision in decisions}
    return Readiness(
        days,
        _dearest_first(untested),
        sum(risks.values()),
        _to_prove(risks),
        [(decision, probe.circumstance) for decision, probe in probes],
        _dearest_first(missed) if sum(missed.values()) >= _COSTLY_MISSES else [],
        telling[-1] if telling else None,
        sum(d.frequency for d in real if learner.is_shown(d)) / sum(d.frequency for d in real),
        chart_loss,
        pace,
    )


def weakest(learner: LearnerModel, decisions: Sequence[Decision]) -> list[Decision]:
    """Those that the player has missed in their last few answers to them, the dearest first."""
    memories = learner.memories
    missed = [d for d in decisions if d.item in memories and memories[d.item].has_failed]
    return _dearest_first({d: learner.expected_loss(d) + learner.unproven(d) for d in missed})


def minutes_a_day(
    learner: LearnerModel, decisions: Sequence[Decision], lessons_left: int, days: int
) -> int:
    """What is still to learn and to review, spread over so many days."""
    answers = _PER_LESSON * lessons_left + 2 * FEWEST_HANDS
    to_prove = set(_to_prove({decision: learner.unproven(decision) for decision in decisions}))
    for decision in decisions:
        if decision in to_prove:
            answers += _PER_UNPROVEN if decision.item in learner.memories else _PER_UNSEEN
        else:
            answers += learner.is_due(decision, days)
    return max(_LEAST_MINUTES, ceil(answers * _SECONDS / 60 / max(days, 1)))


def _to_prove(risks: dict[Decision, float]) -> list[Decision]:
    """The dearest first. The cheapest, which together are not costly, need never be shown."""
    cheapest_first = _dearest_first(risks)[::-1]
    totals = accumulate(risks[decision] for decision in cheapest_first)
    pairs = zip(cheapest_first, totals, strict=True)
    return [decision for decision, total in pairs if total >= COSTLY][::-1]


def _open_miss(learner: LearnerModel, decision: Decision) -> float:
    """What the last miss costs a round, or the habit that it points to, until it is put right."""
    memory = learner.memories.get(decision.item)
    if memory is None or memory.holds:
        return 0.0
    habits = [m.habit for m in learner.mistakes(decision) if m.play is memory.mistake]
    return max([learner.loss_if_wrong(decision), *habits])


def _dearest_first(costs: dict[Decision, float]) -> list[Decision]:
    return sorted(costs, key=lambda decision: -costs[decision])
