"""The course at a player's table, how far they are with it, and what they should do next."""

from typing import NamedTuple

from coach.app.session import Session
from coach.app.solutions import syllabus_for
from coach.learning.answer import Mode, Skill
from coach.learning.lesson_progress import lessons_shown
from coach.learning.readiness import Next, Readiness, minutes_a_day, readiness
from coach.learning.stats import PastSitting, best_pace
from coach.practice.primer import primer
from coach.practice.reading import Reading
from coach.storage.settings import Level
from coach.strategy.chart import Cell
from coach.strategy.lessons import Lesson, lessons_of

_SHOWS_EXPERIENCE = 20  # items known, by which someone has plainly played before


class Step(NamedTuple):
    number: int
    title: str
    content: Reading | Lesson
    house_edge: float  # once it is learnt
    done: bool

    @property
    def cells(self) -> list[Cell]:
        return self.content.cells if isinstance(self.content, Lesson) else []


class Course:
    def __init__(self, session: Session) -> None:
        self._session = session
        self.syllabus = syllabus_for(session.table)

    def steps(self) -> list[Step]:
        session, (lessons, edges) = self._session, self.syllabus
        left = _left(session)
        contents: list[tuple[str, Reading | Lesson, float]] = [
            *(
                (r.page.title, r, edges[0])
                for r in primer(session.table.rules, session.settings.bet)
            ),
            *((one.title, one, edge) for one, edge in zip(lessons, edges[1:], strict=True)),
        ]
        return [
            Step(number, title, content, edge, content.key not in left)
            for number, (title, content, edge) in enumerate(contents, start=1)
        ]


def counting_steps(session: Session) -> list[Step]:
    """The course on counting, which is apart from the basic one."""
    from coach.app.counting import system_in_use
    from coach.counting.course import counting_course

    readings = counting_course(system_in_use(None, session.table))
    return [
        Step(number, reading.page.title, reading, 0.0, reading.key in session.passed)
        for number, reading in enumerate(readings, start=1)
    ]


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


def outlook(session: Session) -> Outlook:
    history, key = session.history, session.table.key
    exams = [exam for exam in history.sittings(Skill.HAND, Mode.EXAM, key) if exam.questions]
    found = readiness(
        session.learner, session.decisions, exams, history.days_practised(), session.today
    )
    if is_in_course(session) or (not found.days and session.settings.level is None):
        step = Next.LEARN
    elif not (found.is_practised and found.is_retained):
        step = Next.PRACTISE
    elif not found.is_examined and not (found.exam and found.exam.day == session.today):
        step = Next.EXAM
    else:
        due = any(map(session.learner.is_due, session.decisions))
        step = Next.PLAY if found.ready and not due else Next.PRACTISE
    pace = best_pace(history.sittings(Skill.HAND, Mode.DRILL, key))
    return Outlook(found, exams, pace, trip_plan(session), step)


def is_in_course(session: Session) -> bool:
    return session.settings.level is Level.NEW and bool(_left(session))


def trip_plan(session: Session) -> Trip | None:
    if session.trip is None:
        return None
    lessons = len(_left(session)) if session.settings.level is Level.NEW else 0
    minutes = minutes_a_day(
        session.learner, session.decisions, lessons, session.today, session.trip
    )
    return Trip(session.trip, session.trip - session.today, minutes)


def _left(session: Session) -> set[str]:
    """The keys of the lessons that are not done. This needs no order, and so no solver."""
    history, level = session.history, session.settings.level
    lessons = [one for one in lessons_of(session.table.chart) if one.key not in session.passed]
    with history.evidence() as answers:
        left = {one.key for one in lessons} - lessons_shown(lessons, session.decisions, answers)
    if level is Level.NEW or (level is None and history.items_known() < _SHOWS_EXPERIENCE):
        readings = primer(session.table.rules, session.settings.bet)
        left |= {reading.key for reading in readings} - session.passed
    return left
