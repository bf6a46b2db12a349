"""What is known of the player at one table, where they stand, and what they should do next."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from datetime import date
from functools import cached_property
from typing import NamedTuple

from coach.app.home import Home
from coach.app.solutions import grader_for, house_edge, survey_for, syllabus_for
from coach.game.money import USUAL_BET
from coach.learning.answer import Mode, Skill
from coach.learning.item import Item
from coach.learning.learner import LearnerModel
from coach.learning.lesson_progress import as_met, lessons_shown
from coach.learning.memory import ItemMemory
from coach.learning.mistakes import COSTLY
from coach.learning.readiness import NextStep, Readiness, minutes_a_day, readiness
from coach.learning.records import PastRun
from coach.learning.stats import (
    HouseEdges,
    PastSitting,
    Stats,
    StatsFilter,
    counts_for_pace,
    is_varied,
)
from coach.practice.drills import HandSelector
from coach.practice.last_lessons import LAST_KEYS
from coach.practice.primer import primer
from coach.storage.history import History
from coach.storage.settings import ExperienceLevel
from coach.storage.trip_plan import SavedTripPlan, load_plan, save_plan
from coach.strategy.grading import Grader
from coach.strategy.lessons import Syllabus, lessons_of
from coach.strategy.table import Table

_WELL_OVER = 1.5  # times the plan
_SHOWS_EXPERIENCE = 20  # items known, by which someone has plainly played before


class Student:
    def __init__(self, home: Home, table: Table, history: History) -> None:
        self.home = home
        self.history = history
        self.load(table, history.memories())

    def load(self, table: Table, memories: Mapping[Item, ItemMemory]) -> None:
        home = self.home
        self.table = table
        self.grader = grader_for(home, table)
        self.settings = home.settings
        self.today = home.clock.now().toordinal()
        self.survey = survey_for(home, self.grader)
        self.decisions = self.survey.decisions
        trip = self.settings.trip.toordinal() if self.settings.trip else 0
        self.trip = trip if trip >= self.today else None
        self.learner = LearnerModel(
            self.survey, memories, self.today, self.trip, self.settings.pace
        )

    def selector_at(self, grader: Grader) -> HandSelector:
        """Finds the hands for a drill at a table, by what the player knows now."""
        groups = survey_for(self.home, grader).groups
        memories = self.learner.memories
        pace = self.settings.pace
        return HandSelector(grader, groups, memories, self.today, pace, self.history.items_missed)

    @cached_property
    def passed(self) -> set[str]:
        """The lessons passed. One passed now is added here, since the log may be holding it."""
        return self.history.lessons_passed()

    @property
    def primer_bet(self) -> int:
        """The player's usual bet at this table, unless it has no exact half to insure with."""
        bet = self.home.bet_at(self.table.rules)
        return USUAL_BET if bet % 2 else bet

    @property
    def syllabus(self) -> Syllabus:
        return syllabus_for(self.home, self.table)

    @property
    def edges(self) -> HouseEdges:
        as_written = house_edge(self.home, self.table)
        return HouseEdges(min(self.grader.solution.house_edge, as_written), as_written)

    def readiness(self, learner: LearnerModel, exams: list[PastSitting], days: int) -> Readiness:
        chart_loss = self.edges.chart - self.edges.perfect
        return readiness(
            learner, self.decisions, exams, days, self.today, chart_loss, self.settings.pace
        )

    def readiness_now(self) -> Readiness:
        return self.readiness(self.learner, self.exams(), self.history.days_practised())

    def exams(self) -> list[PastSitting]:
        sittings = self.history.sittings(Skill.HAND, Mode.EXAM, self.table.key)
        return [exam for exam in sittings if exam.questions]

    def best_pace(self, drill: str | None = None, *, besides: str = "") -> float | None:
        """The record in the drill with this key, or in any. `besides` is a sitting to leave out."""
        past = self.history.sittings(Skill.HAND, Mode.DRILL, self.table.key)
        good = [one for one in past if one.id != besides and counts_for_pace(one.tally)]
        for sitting in sorted(good, key=lambda one: one.tally.pace or 0):
            key, plays = self.history.what_was_dealt(sitting.id, self.table.key)
            if drill in (None, key) and is_varied(plays):
                return sitting.tally.pace
        return None

    def past_runs(self, mode: Mode, drill: str | None) -> list[PastRun]:
        """At this table, of the drill with this key. The oldest first."""
        return [run for run in self.history.runs(mode, self.table.key) if run.drill == drill]

    def stats(self, scope: StatsFilter) -> Stats:
        tallies = self.history.tallies(scope)
        return Stats(scope, tallies, self.decisions, self.learner, self.today, self.edges)


@contextmanager
def student_at(home: Home, table: Table) -> Iterator[Student]:
    with home.history() as history:
        yield Student(home, table, history)


class TripPlan(NamedTuple):
    day: int
    days_left: int
    minutes: int  # a day
    falls_short: bool  # the plan is held, though what is left would now take longer


class Outlook(NamedTuple):
    readiness: Readiness
    exams: list[PastSitting]
    best_pace: float | None
    trip: TripPlan | None
    next: NextStep


def outlook(student: Student) -> Outlook:
    exams = student.exams()
    found = student.readiness(student.learner, exams, student.history.days_practised())
    is_exam_done = found.is_examined and found.is_quick
    was_examined_today = found.exam is not None and found.exam.day == student.today
    if is_in_course(student) or (not found.days and student.settings.level is None):
        step = NextStep.LEARN
    elif not found.is_near:
        step = NextStep.PRACTISE
    elif not (is_exam_done or was_examined_today):
        step = NextStep.EXAM
    else:
        due = any(map(student.learner.is_due, student.decisions))
        step = NextStep.PLAY if found.ready and not due else NextStep.PRACTISE
    return Outlook(found, exams, student.best_pace(), trip_plan(student), step)


def is_in_course(student: Student) -> bool:
    return student.settings.level is ExperienceLevel.NEW and bool(lessons_left(student))


def trip_plan(student: Student) -> TripPlan | None:
    """It holds or falls while the player practises each day, and is made afresh after a day off."""
    if student.trip is None:
        return None
    days, kept = student.trip - student.today, load_plan(student.home.plan_file)
    needed = _minutes_needed(student, days)
    if kept and kept.trip.toordinal() == student.trip and student.today <= kept.until.toordinal():
        unproven = sum(map(student.learner.unproven, student.decisions))
        falls_short = unproven >= COSTLY and needed > _WELL_OVER * kept.minutes
        return TripPlan(student.trip, days, kept.minutes, falls_short)
    return TripPlan(student.trip, days, needed, falls_short=False)


def keep_plan(student: Student, followed: TripPlan) -> None:
    """After some practice, for tomorrow."""
    minutes = min(followed.minutes, _minutes_needed(student, followed.days_left - 1))
    trip, tomorrow = map(date.fromordinal, (followed.day, student.today + 1))
    save_plan(student.home.plan_file, SavedTripPlan(trip, tomorrow, minutes))


def _minutes_needed(student: Student, days: int) -> int:
    level = student.settings.level
    is_new = level is ExperienceLevel.NEW or (level is None and not student.learner.memories)
    lessons = len(lessons_left(student)) if is_new else 0
    return minutes_a_day(student.learner, student.decisions, lessons, days)


def lessons_left(student: Student) -> set[str]:
    """The keys of the lessons that are not done. This needs no order, and so no solver."""
    history, level = student.history, student.settings.level
    course = lessons_of(student.table.chart, student.table.rules)
    to_learn = as_met(course, student.decisions).keys() - student.passed
    lessons = [one for one in course if one.key in to_learn]
    with history.evidence() as answers:
        left = to_learn - lessons_shown(lessons, student.decisions, answers)
    if level is ExperienceLevel.NEW or (
        level is None and history.items_known() < _SHOWS_EXPERIENCE
    ):
        readings = primer(student.table, student.primer_bet)
        left |= {reading.key for reading in readings} - student.passed
    return left | (LAST_KEYS - student.passed)
