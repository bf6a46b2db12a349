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
from coach.learning.lesson_progress import lessons_shown_known, lessons_that_come_up
from coach.learning.memory import ItemMemory
from coach.learning.mistakes import COSTLY_LOSS
from coach.learning.readiness import NextStep, Readiness, assess_readiness, minutes_a_day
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
from coach.practice.last_lessons import LAST_LESSON_KEYS
from coach.practice.primer import primer
from coach.storage.history import History
from coach.storage.settings import ExperienceLevel
from coach.storage.trip_plan import SavedTripPlan, load_plan, save_plan
from coach.strategy.grading import Grader
from coach.strategy.lessons import Syllabus, lessons_of
from coach.strategy.table import Table

_SHORTFALL_FACTOR = 1.5  # a plan falls short once this many times its minutes are needed
_SHOWS_EXPERIENCE = 20  # items answered right that show someone has played before


class Student:
    """The player at one table: its grader and decisions, and what their history shows of them."""

    def __init__(self, home: Home, table: Table, history: History) -> None:
        """Load what the player knows from their history, to judge it against this table's chart."""
        self.home = home
        self.history = history
        self.load(table, history.memories())

    def load(self, table: Table, memories: Mapping[Item, ItemMemory]) -> None:
        """Switch to this table and these memories, taking today's date and the settings afresh.

        `memories` says how well the player knows each chart cell's play.
        """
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
        """Make the `HandSelector` that finds hands to drill at the grader's table.

        It goes by what the player knows now.
        """
        groups = survey_for(self.home, grader).groups
        memories = self.learner.memories
        pace = self.settings.pace
        return HandSelector(grader, groups, memories, self.today, pace, self.history.items_missed)

    @cached_property
    def passed_lessons(self) -> set[str]:
        """The keys of the lessons that the player has passed, read once from the history.

        Callers add a newly passed lesson to this set, since its write may still be queued.
        """
        return self.history.lessons_passed()

    @property
    def has_begun_counting_course(self) -> bool:
        """Whether the player has passed any lesson on counting, whose keys all begin alike."""
        return any(key.startswith("counting") for key in self.passed_lessons)

    @property
    def primer_bet(self) -> int:
        """The bet for the beginner's lessons, in cents: the player's usual bet at this table.

        If that is an odd number of cents, with no exact half to insure with, the default bet is
        used.
        """
        bet = self.home.bet_at(self.table.rules)
        return USUAL_BET if bet % 2 else bet

    @property
    def syllabus(self) -> Syllabus:
        """The lessons on this table's chart, in the order in which they are taught."""
        return syllabus_for(self.home, self.table)

    @property
    def edges(self) -> HouseEdges:
        """The house edge with perfect play, and with the table's chart as written."""
        as_written = house_edge(self.home, self.table)
        return HouseEdges(min(self.grader.solution.house_edge, as_written), as_written)

    def readiness(self, learner: LearnerModel, exams: list[PastSitting], days: int) -> Readiness:
        """Judge readiness for a real table from this knowledge, exams and days of practice."""
        chart_loss = self.edges.chart - self.edges.perfect
        return assess_readiness(
            learner, self.decisions, exams, days, self.today, chart_loss, self.settings.pace
        )

    def readiness_now(self) -> Readiness:
        """Judge whether the player is ready for a real table, from all their history so far."""
        return self.readiness(self.learner, self.exams(), self.history.days_practised())

    def exams(self) -> list[PastSitting]:
        """The player's past basic-strategy exams at this table, oldest first."""
        sittings = self.history.past_sittings(Skill.HAND, Mode.EXAM, self.table.key)
        return [exam for exam in sittings if exam.questions]

    def best_pace(self, drill: str | None = None, *, besides: str = "") -> float | None:
        """The fewest seconds a hand in any past drill that counts for a record, or None.

        `drill` narrows it to the drill with that key. `besides` is the id of a run to leave out. A
        run counts if it was long and accurate enough, and had a mix of right plays.
        """
        past = self.history.past_sittings(Skill.HAND, Mode.DRILL, self.table.key)
        eligible = [run for run in past if run.id != besides and counts_for_pace(run.tally)]
        for sitting in sorted(eligible, key=lambda run: run.tally.pace or 0):
            key, plays = self.history.drill_key_and_plays(sitting.id, self.table.key)
            if drill in (None, key) and is_varied(plays):
                return sitting.tally.pace
        return None

    def past_runs(self, mode: Mode, drill: str | None) -> list[PastRun]:
        """The past sprints, streaks or recalls of the drill with this key here, oldest first."""
        return [run for run in self.history.scored_runs(mode, self.table.key) if run.drill == drill]

    def stats(self, scope: StatsFilter) -> Stats:
        """The player's basic-strategy statistics, over the answers that pass this filter."""
        tallies = self.history.tallies(scope)
        return Stats(scope, tallies, self.decisions, self.learner, self.today, self.edges)


@contextmanager
def student_at(home: Home, table: Table) -> Iterator[Student]:
    """Open the player's history, and yield the `Student` for this table."""
    with home.history() as history:
        yield Student(home, table, history)


class TripPlan(NamedTuple):
    """How much to practise each day, to be ready for a casino trip."""

    day: int  # of the trip, as a date ordinal
    days_left: int
    minutes: int  # of practice a day
    falls_short: bool  # the saved figure is kept, though what is left now needs far more


class Outlook(NamedTuple):
    """How ready the player is for a real table, and what they should do next."""

    readiness: Readiness
    exams: list[PastSitting]
    best_pace: float | None  # the fewest seconds a hand in a drill
    trip: TripPlan | None
    next: NextStep


def outlook(student: Student) -> Outlook:
    """Judge the player's readiness, and choose their next step: learn, practise, exam or play."""
    exams = student.exams()
    current = student.readiness(student.learner, exams, student.history.days_practised())
    is_exam_done = current.has_passed_exam and current.is_quick
    was_examined_today = current.exam is not None and current.exam.day == student.today
    is_newcomer = not current.days and student.settings.level is None
    if is_in_course(student) or is_newcomer:
        step = NextStep.LEARN
    elif not current.is_nearly_ready:
        step = NextStep.PRACTISE
    elif not (is_exam_done or was_examined_today):
        step = NextStep.EXAM
    else:
        has_reviews_due = any(map(student.learner.is_due, student.decisions))
        step = NextStep.PLAY if current.ready and not has_reviews_due else NextStep.PRACTISE
    return Outlook(current, exams, student.best_pace(), trip_plan(student), step)


def is_in_course(student: Student) -> bool:
    """Whether the player said that they were new to the game, and still has lessons left."""
    return student.settings.level is ExperienceLevel.NEW and bool(lessons_left(student))


def trip_plan(student: Student) -> TripPlan | None:
    """How many minutes a day to practise before the player's trip, or None if none is ahead.

    While they practise every day, the figure stays the same or falls. After a day off, it is worked
    out afresh.
    """
    if student.trip is None:
        return None
    days_left = student.trip - student.today
    saved = load_plan(student.home.plan_file)
    needed = _daily_minutes_needed(student, days_left)
    if (
        saved
        and saved.trip.toordinal() == student.trip
        and student.today <= saved.until.toordinal()
    ):
        unproven_cost = sum(map(student.learner.unproven_loss, student.decisions))
        falls_short = unproven_cost >= COSTLY_LOSS and needed > _SHORTFALL_FACTOR * saved.minutes
        return TripPlan(student.trip, days_left, saved.minutes, falls_short)
    return TripPlan(student.trip, days_left, needed, falls_short=False)


def save_plan_for_tomorrow(student: Student, followed: TripPlan) -> None:
    """Save how many minutes to practise tomorrow for a casino trip, after some practice today.

    They are worked out afresh, but are never more than in `followed`, which is today's plan.
    """
    minutes = min(followed.minutes, _daily_minutes_needed(student, followed.days_left - 1))
    trip = date.fromordinal(followed.day)
    tomorrow = date.fromordinal(student.today + 1)
    save_plan(student.home.plan_file, SavedTripPlan(trip, tomorrow, minutes))


def _daily_minutes_needed(student: Student, days: int) -> int:
    """The minutes of practice a day that would make the player ready in this many days.

    A beginner's remaining lessons are included.
    """
    level = student.settings.level
    is_new = level is ExperienceLevel.NEW or (level is None and not student.learner.memories)
    lessons = len(lessons_left(student)) if is_new else 0
    return minutes_a_day(student.learner, student.decisions, lessons, days)


def lessons_left(student: Student) -> set[str]:
    """The keys of the lessons that the player has neither passed nor shown that they know.

    It does not put the lessons in order, and so does not need the solver.
    """
    history = student.history
    level = student.settings.level
    course = lessons_of(student.table.chart, student.table.rules)
    to_learn = lessons_that_come_up(course, student.decisions).keys() - student.passed_lessons
    lessons = [lesson for lesson in course if lesson.key in to_learn]
    with history.lesson_evidence() as answers:
        left = to_learn - lessons_shown_known(lessons, student.decisions, answers)
    seems_new = level is None and history.count_items_answered_right() < _SHOWS_EXPERIENCE
    if level is ExperienceLevel.NEW or seems_new:
        readings = primer(student.table, student.primer_bet)
        left |= {reading.key for reading in readings} - student.passed_lessons
    return left | (LAST_LESSON_KEYS - student.passed_lessons)
