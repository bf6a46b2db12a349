"""The courses, on the chart and on counting, and the placement that skips some lessons."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from coach.app.practice.drills import practise, run_exam
from coach.app.practice.results import lead_on, run_hands
from coach.app.practice.session import Ending, Session
from coach.app.practice.trip import ask_about_trip
from coach.app.progress.student import Student, lessons_left
from coach.app.screens import MenuEntry
from coach.app.stage import LessonOver, NoLessonLeft
from coach.errors import OverridableError
from coach.learning.answer import AnswerContext, HandAnswer, Mode, Skill
from coach.learning.readiness import DAYS_NEEDED, FEWEST_HANDS, passes
from coach.learning.stats import tally_of
from coach.practice.chart_lessons import ChartLesson, chart_lessons, lesson_page
from coach.practice.guided_round import play_guided
from coach.practice.last_lessons import TEMPTING_KEY, last_lessons
from coach.practice.lessons import (
    PLACEMENT_LENGTH,
    CourseStep,
    placement,
    run_lesson,
    run_temptations,
)
from coach.practice.primer import primer
from coach.practice.sitting import Sitting, SittingOptions
from coach.practice.written_lesson import WrittenLesson, run_reading


class Course(NamedTuple):
    command: str  # that goes on with it
    closing: str
    readings: Sequence[
        WrittenLesson
    ] = ()  # of the course on counting; the chart's come from the table
    footnotes: Mapping[str, Sequence[str]] = {}  # under the pages with these keys

    @property
    def is_counting(self) -> bool:
        return bool(self.readings)


BASIC = Course(
    "coach learn",
    "That is the whole course. To make it stick, practise a little each day: coach",
)


def steps_of(student: Student, course: Course) -> list[CourseStep]:
    """The course's lessons in order, each marked as done or not."""
    contents: list[
        tuple[WrittenLesson | ChartLesson, float]
    ]  # with the house edge that each leaves
    if course.is_counting:
        contents = [(reading, 0) for reading in course.readings]
        left = {reading.key for reading in course.readings} - student.passed
    else:
        syllabus = student.syllabus
        contents = [
            *((one, syllabus.edges[0]) for one in primer(student.table, student.primer_bet)),
            *((one, one.edge_after) for one in chart_lessons(syllabus, student.decisions)),
            *((one, syllabus.edges[-1]) for one in last_lessons(student.grader)),
        ]
        left = lessons_left(student)
    return [
        CourseStep(number, content, edge, done=left.isdisjoint(_keys_of(content)))
        for number, (content, edge) in enumerate(contents, start=1)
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
    while step:
        session.catch_up()
        hands = _teach(session, course, step, f"Lesson {step.number} of {len(steps)}")
        passed = session.ending is Ending.FINISHED
        stage.show(LessonOver(step, hands, passed))
        steps = steps_of(session, course)
        if not passed:
            if not session.may_offer:
                which = "" if step == _following(steps, 0) else f" {step.number}"
                stage.advise(f"To take it again: {course.command}{which}")
            return
        taken = step
        step = _following(steps, taken.number)
        # Lessons that deal no hands of the chart follow one another without a pause.
        if step and not _goes_on(session, course, step, pause=bool(taken.cells or step.cells)):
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


def _goes_on(session: Session, course: Course, step: CourseStep, *, pause: bool) -> bool:
    """Whether to start this next lesson. With a `pause`, the player is asked first."""
    if not session.may_offer:
        session.stage.advise(f"Next: {course.command}")
        return False
    if not pause:
        return True
    session.stage.advise("", f"Next is lesson {step.number}: {step.content.title}")
    # Space has turned every page so far, so it goes on from this one too.
    if not session.offer(
        [MenuEntry("enter", "the next lesson", True), MenuEntry("space", "", True)]
    ):
        return False
    assert session.screens
    ask_about_trip(session, session.screens)
    return True


def _following(steps: list[CourseStep], after: int) -> CourseStep | None:
    left = [step for step in steps if not step.done]
    return next((step for step in left if step.number > after), left[0] if left else None)


def _keys_of(content: WrittenLesson | ChartLesson) -> Collection[str]:
    """What progress in this lesson is filed under."""
    return content.taught.keys() if isinstance(content, ChartLesson) else [content.key]


def _teach(session: Session, course: Course, step: CourseStep, title: str) -> list[HandAnswer]:
    """Give one lesson, until it is passed or the player stops. Returns the hands answered."""
    content = step.content
    # The table's rules are in words that the course has yet to teach.
    about = "Counting" if course.is_counting else f"Your table: {session.table.title}"
    options = SittingOptions(Mode.LEARN, about=about)
    if isinstance(content, ChartLesson):
        return _teach_rules(session, content, title, options)
    options = replace(options, context=AnswerContext(lesson=content.key))
    if content.rounds:
        options = replace(
            options,
            about=content.title,
            totals=content.names_hands,
            stakes=True,
            hints=False,
            undo=False,
        )
    with session.sitting(title, options) as sitting:
        bet = session.primer_bet
        for guided in content.rounds:
            play_guided(sitting, session.table, guided, content.title, bet, session.rng)
        run_reading(sitting, content, course.footnotes.get(content.key, ()))
        if content.key == TEMPTING_KEY:
            run_temptations(
                sitting, session.grader, session.decisions, session.learner, session.rng
            )
        _pass(session, sitting, [content.key])
    return sitting.hands


def _teach_rules(
    session: Session, lesson: ChartLesson, title: str, options: SittingOptions
) -> list[HandAnswer]:
    """Each part is passed by itself, so a player who stops goes on from there."""
    grader = session.grader
    hands = []
    for part in lesson.parts(lessons_left(session)):
        context = AnswerContext(lesson=next(iter(part.rules)))
        with session.sitting(title, replace(options, context=context)) as sitting:
            sitting.read(lesson_page(grader, lesson, part, session.settings.bet))
            run_lesson(sitting, grader, part, session.decisions, session.learner, session.rng)
            _pass(session, sitting, part.rules)
        hands += sitting.hands
        if session.ending is not Ending.FINISHED:
            break
    return hands


def _pass(session: Session, sitting: Sitting, keys: Collection[str]) -> None:
    for key in keys:
        sitting.mark(Skill.LESSON, AnswerContext(lesson=key))
        session.passed.add(key)
