"""What is known of the player at one table, where they stand, and what they should do next."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import NamedTuple

from coach.app.home import Home
from coach.app.solutions import grader_for, house_edge, syllabus_for
from coach.counting.indices import IndexedTable
from coach.learning.answer import Mode, Skill
from coach.learning.decisions import decisions_of
from coach.learning.learner import Learner
from coach.learning.lesson_progress import lessons_shown
from coach.learning.readiness import Next, Readiness, minutes_a_day, readiness
from coach.learning.stats import Edges, PastSitting, Scope, Stats, best_pace
from coach.practice.drills import Selector
from coach.practice.last_lessons import LAST_KEYS
from coach.practice.primer import primer
from coach.storage.history import History
from coach.storage.settings import Level
from coach.strategy.lessons import Syllabus, lessons_of

_SHOWS_EXPERIENCE = 20  # items known, by which someone has plainly played before


class Student:
    def __init__(self, home: Home, table: IndexedTable, history: History) -> None:
        self.home = home
        self.table = table
        self.history = history
        self.grader = grader_for(home, table)
        self.settings = home.settings
        self.today = home.clock.now().toordinal()
        memories = history.memories()
        self.selector = Selector(self.grader, memories, self.today)
        self.decisions = decisions_of(self.grader, self.selector.groups)
        trip = self.settings.trip.toordinal() if self.settings.trip else 0
        self.trip = trip if trip >= self.today else None
        self.learner = Learner(self.decisions, memories, self.today, self.trip)

    @cached_property
    def passed(self) -> set[str]:
        """The lessons passed. One passed now is added here, since the log may be holding it."""
        return self.history.lessons_passed()

    @cached_property
    def syllabus(self) -> Syllabus:
        return syllabus_for(self.home, self.table)

    def stats(self, scope: Scope) -> Stats:
        edges = Edges(self.grader.solution.house_edge, house_edge(self.home, self.table))
        tallies = self.history.tallies(scope)
        return Stats(scope, tallies, self.decisions, self.learner, self.today, edges)


@contextmanager
def student_at(home: Home, table: IndexedTable) -> Iterator[Student]:
    with home.history() as history:
        yield Student(home, table, history)


class Trip(NamedTuple):
    day: int
    days_left: int
    minutes: int  # a day


class Outlook(NamedTuple):
    readiness: Readiness
    exams: list[PastSitting]
    best_pace: float | None
    trip: Trip | None
    next: Next


def outlook(student: Student) -> Outlook:
    history, key = student.history, student.table.key
    exams = [exam for exam in history.sittings(Skill.HAND, Mode.EXAM, key) if exam.questions]
    found = readiness(
        student.learner, student.decisions, exams, history.days_practised(), student.today
    )
    if is_in_course(student) or (not found.days and student.settings.level is None):
        step = Next.LEARN
    elif not (found.is_practised and found.is_retained):
        step = Next.PRACTISE
    elif not found.is_examined and not (found.exam and found.exam.day == student.today):
        step = Next.EXAM
    else:
        due = any(map(student.learner.is_due, student.decisions))
        step = Next.PLAY if found.ready and not due else Next.PRACTISE
    pace = best_pace(history.sittings(Skill.HAND, Mode.DRILL, key))
    return Outlook(found, exams, pace, trip_plan(student), step)


def is_in_course(student: Student) -> bool:
    return student.settings.level is Level.NEW and bool(lessons_left(student))


def trip_plan(student: Student) -> Trip | None:
    if student.trip is None:
        return None
    lessons = len(lessons_left(student)) if student.settings.level is Level.NEW else 0
    minutes = minutes_a_day(
        student.learner, student.decisions, lessons, student.today, student.trip
    )
    return Trip(student.trip, student.trip - student.today, minutes)


def lessons_left(student: Student) -> set[str]:
    """The keys of the lessons that are not done. This needs no order, and so no solver."""
    history, level = student.history, student.settings.level
    lessons = [one for one in lessons_of(student.table.chart) if one.key not in student.passed]
    with history.evidence() as answers:
        left = {one.key for one in lessons} - lessons_shown(lessons, student.decisions, answers)
    if level is Level.NEW or (level is None and history.items_known() < _SHOWS_EXPERIENCE):
        readings = primer(student.table.rules, student.settings.bet)
        left |= {reading.key for reading in readings} - student.passed
    return left | (LAST_KEYS - student.passed)
