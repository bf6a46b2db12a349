"""The courses, on the chart and on counting, and the placement that skips some lessons."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from coach.app.practice.drills import practise, run_exam
from coach.app.practice.results import lead_on, run_hands
from coach.app.practice.session import Ending, Session
from coach.app.progress.student import Student, lessons_left
from coach.app.screens import Entry
from coach.app.stage import LessonOver, NoLessonLeft
from coach.errors import OverridableError
from coach.learning.answer import Context, Mode, Skill
from coach.learning.readiness import DAYS_NEEDED, FEWEST_HANDS, passes
from coach.learning.stats import tally_of
from coach.practice.last_lessons import TEMPTING_KEY, last_lessons
from coach.practice.lessons import (
    PLACEMENT_LENGTH,
    Step,
    lesson_page,
    placement,
    run_lesson,
    run_temptations,
)
from coach.practice.primer import primer
from coach.practice.reading import Reading, run_reading
from coach.practice.sitting import Sitting, SittingOptions
from coach.strategy.lessons import Lesson

_SMALL = 0.0002  # of a bet, each round


class Course(NamedTuple):
    command: str  # that goes on with it
    closing: str
    readings: Sequence[Reading] = ()  # of the course on counting; the chart's come from the table
    footnotes: Mapping[str, Sequence[str]] = {}  # under the pages with these keys

    @property
    def is_counting(self) -> bool:
        return bool(self.readings)


BASIC = Course(
    "coach learn",
    "That is the whole course. To make it stick, practise a little each day: coach",
)


def steps_of(student: Student, course: Course) -> list[Step]:
    """The course's lessons in order, each marked as done or not."""
    edges: dict[Reading | Lesson, float]  # the house edge that is left after each
    if course.is_counting:
        edges = dict.fromkeys(course.readings, 0)
        left = {reading.key for reading in course.readings} - student.passed
    else:
        lessons, (start, *after) = student.syllabus
        edges = dict.fromkeys(primer(student.table.rules, student.settings.bet), start)
        edges.update(zip(lessons, after, strict=True))
        edges.update(dict.fromkeys(last_lessons(student.grader), [start, *after][-1]))
        left = lessons_left(student)
    return [
        Step(number, content, edge, content.key not in left)
        for number, (content, edge) in enumerate(edges.items(), start=1)
    ]


def run_course(session: Session, course: Course = BASIC, number: int | None = None) -> None:
    """Teach lesson `number`, or else the next. On a screen, go on while the player wants."""
    stage = session.stage
    steps = steps_of(session, course)
    if number is not None and not 1 <= number <= len(steps):
        raise OverridableError(f"There is no lesson {number}.", f"Use 1 to {len(steps)};")
    step = _following(steps, 0) if number is None else steps[number - 1]
    if step is None:
        stage.show(NoLessonLeft())
    # The table's rules are in words that the course has yet to teach.
    about = "Counting" if course.is_counting else session.table.title
    while step:
        session.catch_up()
        options = SittingOptions(Mode.LEARN, about=about, context=Context(lesson=step.content.key))
        with session.sitting(f"Lesson {step.number} of {len(steps)}", options) as sitting:
            _teach(session, sitting, step.content, course.footnotes.get(step.content.key, ()))
        passed = session.ending is Ending.FINISHED
        stage.show(LessonOver(step, sitting.hands, passed))
        steps = steps_of(session, course)
        if not passed:
            if not session.may_offer:
                which = "" if step == _following(steps, 0) else f" {step.number}"
                stage.advise(f"To take it again: {course.command}{which}")
            return
        taken, step = step, _following(steps, step.number)
        if step:
            pause = not _run_together(steps, taken, step)
            if not _goes_on(session, course, step, pause=pause):
                return
    stage.advise(course.closing, *(() if course.is_counting else _offers(session)))


def run_placement(session: Session) -> None:
    source = placement(session.grader, session.decisions, session.learner, session.rng)
    options = SittingOptions(Mode.DRILL, PLACEMENT_LENGTH, about=session.table.title)
    run = run_hands(session, "Where do you stand?", options, session.dealt(source))
    tally = tally_of(run.hands)
    if passes(tally, PLACEMENT_LENGTH) and not tally.hinted:
        session.stage.advise(
            "You play like someone who knows this chart, so skip the lessons. Ready takes an exam, "
            f"and {DAYS_NEEDED} days with some practice.",
        )
        if lead_on(session, run, "take the exam now", options):
            run_exam(session, FEWEST_HANDS, None)
    elif tally.answers:
        session.stage.advise("From now on, coach asks first for the hands that cost you most.")
        if lead_on(session, run, "practise", options):
            practise(session, None)


def _offers(session: Session) -> list[str]:
    to_plan = [] if session.trip else ["To plan for a visit: coach trip YYYY-MM-DD"]
    return ["The chart on one card: coach chart", *to_plan]


def _goes_on(session: Session, course: Course, step: Step, *, pause: bool) -> bool:
    """Whether to start this next lesson. With a `pause`, the player is asked first."""
    if not session.may_offer:
        session.stage.advise(f"Next: {course.command}")
        return False
    if not pause:
        return True
    session.stage.advise("", f"Next is lesson {step.number}: {step.content.title}")
    return bool(session.offer([Entry("enter", "the next lesson", True)]))


def _run_together(steps: list[Step], *pair: Step) -> bool:
    """Whether the next lesson follows this one without a pause between them.

    That is so for two pages of reading, and for two lessons that each save little.
    """
    saved = [steps[step.number - 2].house_edge - step.house_edge for step in pair if step.cells]
    return not saved or (len(saved) == len(pair) and max(saved) < _SMALL)


def _following(steps: list[Step], after: int) -> Step | None:
    left = [step for step in steps if not step.done]
    return next((step for step in left if step.number > after), left[0] if left else None)


def _teach(
    session: Session, sitting: Sitting, content: Reading | Lesson, footnotes: Sequence[str]
) -> None:
    if isinstance(content, Reading):
        run_reading(sitting, content, footnotes)
        if content.key == TEMPTING_KEY:
            run_temptations(
                sitting, session.grader, session.decisions, session.learner, session.rng
            )
    else:
        grader, syllabus = session.grader, session.syllabus
        place = syllabus.lessons.index(content)
        sitting.read(lesson_page(grader, syllabus, place, session.settings.bet))
        learnt = syllabus.lessons[: place + 1]
        run_lesson(sitting, grader, learnt, session.decisions, session.learner, session.rng)
    sitting.mark(Skill.LESSON, Context(lesson=content.key))
    session.passed.add(content.key)
