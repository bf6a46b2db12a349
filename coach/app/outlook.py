"""Where a player stands, and what they should do next."""

from typing import NamedTuple

from coach.app.student import Student
from coach.learning.answer import Mode, Skill
from coach.learning.lesson_progress import lessons_shown
from coach.learning.readiness import Next, Readiness, minutes_a_day, readiness
from coach.learning.stats import PastSitting, best_pace
from coach.practice.primer import primer
from coach.storage.settings import Level
from coach.strategy.lessons import lessons_of

_SHOWS_EXPERIENCE = 20  # items known, by which someone has plainly played before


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
    return left
