"""Run the course on the chart or on counting, and the test that lets a player skip lessons."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from coach.app.practice.drills import practise, run_exam
from coach.app.practice.results import offer_next_step, run_hands
from coach.app.practice.session import Ending, Session
from coach.app.practice.trip import ask_about_trip
from coach.app.progress.student import Student, lessons_left
from coach.app.screens import MenuEntry
from coach.app.stage import LessonOver, NoLessonLeft
from coach.errors import OverridableError
from coach.learning.answer import AnswerContext, HandAnswer, Mode, Skill
from coach.learning.readiness import DAYS_NEEDED, FEWEST_EXAM_HANDS, passes_exam
from coach.learning.stats import tally_of
from coach.practice.chart_lessons import ChartLesson, chart_lessons, lesson_page
from coach.practice.guided_round import play_guided_round
from coach.practice.last_lessons import TEMPTING_KEY, last_lessons
from coach.practice.lessons import (
    PLACEMENT_LENGTH,
    CourseStep,
    placement_source,
    run_lesson,
    run_temptations,
)
from coach.practice.primer import primer
from coach.practice.sitting import Sitting, SittingOptions
from coach.practice.written_lesson import WrittenLesson, run_pages_and_questions


class Course(NamedTuple):
    """The course on the chart, or the one on counting."""

    command: str  # what the player types to go on with the course
    closing: str  # said when every lesson is done
    # Only the course on counting lists its lessons. The chart's are made from the table.
    readings: Sequence[WrittenLesson] = ()
    footnotes: Mapping[str, Sequence[str]] = {}  # for a lesson's first page, by the lesson's key

    @property
    def is_counting(self) -> bool:
        """Whether this is the course on card counting, and not the one on basic strategy."""
        return bool(self.readings)


BASIC_COURSE = Course(
    "coach learn",
    "That is the whole course. To make it stick, practise a little each day. Just run: coach",
)


def course_steps(student: Student, course: Course) -> list[CourseStep]:
    """Return the course's lessons in order, each marked as done or not.

    The course on the chart has the lessons on the game itself, then those made from the table's
    chart, and then the three closing ones.
    """
    # Each lesson, with the house edge once it is learnt.
    contents: list[tuple[WrittenLesson | ChartLesson, float]]
    if course.is_counting:
        contents = [(lesson, 0) for lesson in course.readings]
        keys_left = {lesson.key for lesson in course.readings} - student.passed_lessons
    else:
        syllabus = student.syllabus
        on_the_game = primer(student.table, student.primer_bet)
        on_the_chart = chart_lessons(syllabus, student.decisions)
        contents = [
            *((lesson, syllabus.edges[0]) for lesson in on_the_game),
            *((lesson, lesson.edge_after) for lesson in on_the_chart),
            *((lesson, syllabus.edges[-1]) for lesson in last_lessons(student.grader)),
        ]
        keys_left = lessons_left(student)
    return [
        CourseStep(number, content, edge, done=keys_left.isdisjoint(_progress_keys(content)))
        for number, (content, edge) in enumerate(contents, start=1)
    ]


def run_course(session: Session, course: Course = BASIC_COURSE, number: int | None = None) -> None:
    """Teach lesson `number`, or else the next one. On a screen, go on while the player wants."""
    stage = session.stage
    steps = course_steps(session, course)
    if number is not None and not 1 <= number <= len(steps):
        raise OverridableError(f"There is no lesson {number}.", f"Use 1 to {len(steps)};")
    step = _next_lesson_to_do(steps, after=0) if number is None else steps[number - 1]
    if step is None:
        stage.show(NoLessonLeft())
    while step:
        session.reload_if_stale()
        hands = _teach(session, course, step, f"Lesson {step.number} of {len(steps)}")
        passed = session.ending is Ending.FINISHED
        stage.show(LessonOver(step, hands, passed))
        steps = course_steps(session, course)
        if not passed:
            if not session.may_offer:
                which = "" if step == _next_lesson_to_do(steps, after=0) else f" {step.number}"
                stage.advise(f"To take the lesson again, run: {course.command}{which}")
            return
        taken = step
        step = _next_lesson_to_do(steps, taken.number)
        # Lessons that deal no hands of the chart follow one another without a pause.
        if step:
            pause = bool(taken.cells or step.cells)
            if not _should_start_next(session, course, step, pause=pause):
                return
    advice = [] if course.is_counting else _closing_advice(session)
    stage.advise(course.closing, *advice)


def run_placement(session: Session) -> None:
    """Test what the player already knows, and then offer an exam or practice to suit."""
    source = placement_source(session.grader, session.decisions, session.learner, session.rng)
    options = SittingOptions(Mode.DRILL, PLACEMENT_LENGTH, about=session.table.title)
    run = run_hands(session, "What do you know?", options, session.as_exercises(source))
    tally = tally_of(run.hands)
    if passes_exam(tally, PLACEMENT_LENGTH) and not tally.hinted:
        session.stage.advise(
            "You play like someone who knows this chart, so skip the lessons. To be ready for "
            f"real money, pass the exam and practise on {DAYS_NEEDED} days.",
        )
        if offer_next_step(session, run, "take the exam now", options):
            run_exam(session, FEWEST_EXAM_HANDS, None)
    elif tally.answers:
        session.stage.advise("From now on, coach asks first for the hands that cost you most.")
        if offer_next_step(session, run, "practise", options):
            practise(session, None)


def _closing_advice(session: Session) -> list[str]:
    """Return the commands to suggest at the end of the course on the chart."""
    to_plan = (
        [] if session.trip else ["To plan for the day that you play, run: coach trip YYYY-MM-DD"]
    )
    return ["To see the whole chart, run: coach chart", *to_plan]


def _should_start_next(session: Session, course: Course, step: CourseStep, *, pause: bool) -> bool:
    """Whether to go straight on to the lesson `step`. With `pause`, the player is asked first.

    Where nothing can be offered, this names the command to go on with, and returns False. A
    beginner who agrees to go on may first be asked about a trip.
    """
    if not session.may_offer:
        session.stage.advise(f"Next: {course.command}")
        return False
    if not pause:
        return True
    session.stage.advise("", f"Next is lesson {step.number}: {step.content.title}")
    # Space has turned every page so far, so it goes on from this one too.
    offers = [MenuEntry("enter", "the next lesson", value=True), MenuEntry("space", "", value=True)]
    if not session.offer(offers):
        return False
    assert session.screens
    ask_about_trip(session, session.screens)
    return True


def _next_lesson_to_do(steps: list[CourseStep], after: int) -> CourseStep | None:
    """Return the first lesson not done after number `after`, wrapping round. None if all are."""
    left = [step for step in steps if not step.done]
    if not left:
        return None
    return next((step for step in left if step.number > after), left[0])


def _progress_keys(content: WrittenLesson | ChartLesson) -> Collection[str]:
    """Return the keys that progress in this lesson is stored under.

    A lesson on the chart has one for each rule that it teaches. A written lesson has just its own.
    """
    return content.taught.keys() if isinstance(content, ChartLesson) else [content.key]


def _teach(session: Session, course: Course, step: CourseStep, title: str) -> list[HandAnswer]:
    """Give one lesson, until it is passed or the player stops. Return the hands answered."""
    content = step.content
    # The heading does not list the table's rules, whose words the course has yet to teach.
    about = "Counting" if course.is_counting else f"Your table: {session.table.title}"
    options = SittingOptions(Mode.LEARN, about=about)
    if isinstance(content, ChartLesson):
        return _teach_chart_lesson(session, content, title, options)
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
            play_guided_round(sitting, session.table, guided, content.title, bet, session.rng)
        run_pages_and_questions(sitting, content, course.footnotes.get(content.key, ()))
        if content.key == TEMPTING_KEY:
            run_temptations(
                sitting, session.grader, session.decisions, session.learner, session.rng
            )
        _record_passed(session, sitting, [content.key])
    return sitting.hands


def _teach_chart_lesson(
    session: Session, lesson: ChartLesson, title: str, options: SittingOptions
) -> list[HandAnswer]:
    """Give a lesson on the chart, a page and its practice at a time. Return the hands answered.

    Each part is recorded as passed by itself, so a player who stops goes on from there.
    """
    grader = session.grader
    hands = []
    for part in lesson.parts(lessons_left(session)):
        context = AnswerContext(lesson=next(iter(part.rules)))
        with session.sitting(title, replace(options, context=context)) as sitting:
            sitting.read(lesson_page(grader, lesson, part, session.settings.bet))
            run_lesson(sitting, grader, part, session.decisions, session.learner, session.rng)
            _record_passed(session, sitting, part.rules)
        hands += sitting.hands
        if session.ending is not Ending.FINISHED:
            break
    return hands


def _record_passed(session: Session, sitting: Sitting, keys: Collection[str]) -> None:
    """Log the lessons with these keys as passed.

    A key names no table, so a lesson stays passed at every table that has it.
    """
    for key in keys:
        sitting.log_outcome(Skill.LESSON, AnswerContext(lesson=key))
        session.passed_lessons.add(key)
