"""Taking lessons, or the placement that skips some."""

from coach.app.course import Course, Step
from coach.errors import CoachError
from coach.learning.answer import Context, Mode
from coach.practice import quiz
from coach.practice.lessons import PLACEMENT_LENGTH, lesson_page, placement, run_lesson
from coach.practice.reading import Reading, run_reading
from coach.practice.sitting import Plan
from coach.ui import menus
from coach.ui.flows.practice import run_quiz
from coach.ui.flows.stage import Ending, Stage
from coach.ui.layout import say, text
from coach.ui.reports import json_reports
from coach.ui.reports.course import course_list, lesson_result


def list_course(stage: Stage) -> None:
    course, table = Course(stage.session), stage.session.table
    steps = course.steps()
    stage.show(
        json_reports.course(table, course.ladder.edges[0], steps),
        lambda width: course_list(table.title, steps, "coach learn", width),
    )


def run_course(stage: Stage, number: int | None) -> None:
    """Lesson `number`, or the next one; in a terminal, then as many more as are wanted."""
    course = Course(stage.session)
    steps = course.steps()
    if number and number > len(steps):
        raise CoachError(
            f"There is no lesson {number}.", f"Use 1 to {len(steps)}; see coach learn --list"
        )
    step = steps[number - 1] if number else _following(course)
    if step is None:
        stage.report(json_reports.summary([]), lambda _: [text("You have done every lesson.")])
    while step:
        _take(stage, course, step, len(steps))
        if stage.ending is not Ending.FINISHED:
            stage.advise("To pick up where you left off: coach learn")
            return
        taken, step = step, _following(course, step.number)
        if step and not _goes_on(stage, taken, step):
            return
    stage.advise("That is the whole chart. To make it stick, practise a little each day: coach")


def run_placement(stage: Stage) -> None:
    session = stage.session
    source = placement(session.grader, session.decisions, session.learner, session.rng)
    plan = Plan(Mode.DRILL, PLACEMENT_LENGTH)
    if run_quiz(stage, "Where do you stand?", plan, session.dealt(source), quiz.run_quiz):
        say(
            "",
            "From now on, coach asks what costs you most.",
            "For the chart rule by rule: coach learn",
        )


def _following(course: Course, after: int = 0) -> Step | None:
    left = [step for step in course.steps() if not step.done]
    return next((step for step in left if step.number > after), left[0] if left else None)


def _take(stage: Stage, course: Course, step: Step, length: int) -> None:
    session, content = stage.session, step.content
    plan = Plan(Mode.LEARN, context=Context(lesson=content.key))
    with stage.sitting(f"Lesson {step.number} of {length}", plan) as sitting:
        if isinstance(content, Reading):
            run_reading(sitting, content)
        else:
            place = course.ladder.lessons.index(content)
            sitting.read(lesson_page(session.grader, course.ladder, place, session.settings.bet))
            learnt = course.ladder.lessons[: place + 1]
            run_lesson(
                sitting, session.grader, learnt, session.decisions, session.learner, session.rng
            )
        session.passed.add(content.key)
    passed = stage.ending is Ending.FINISHED
    stage.report(
        json_reports.summary(sitting.hands) | {"lesson": step.number, "passed": passed},
        lambda _: lesson_result(step) if passed else [],
    )


def _goes_on(stage: Stage, taken: Step, step: Step) -> bool:
    if not stage.may_offer:
        stage.advise("Next: coach learn")
        return False
    if not taken.cells and not step.cells:  # the primer runs on without a break
        return True
    return menus.choose("What next?", {f"Lesson {step.number}": True, "Stop for now": False})
