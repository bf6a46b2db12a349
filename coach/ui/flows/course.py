"""Taking lessons, or the placement that skips some."""

from collections.abc import Callable

from coach.app.course import Course, Step, counting_steps, outlook
from coach.errors import CoachError
from coach.learning.answer import Context, Mode
from coach.practice import quiz
from coach.practice.lessons import PLACEMENT_LENGTH, lesson_page, placement, run_lesson
from coach.practice.reading import Reading, run_reading
from coach.practice.sitting import Plan
from coach.ui import menus
from coach.ui.flows.practice import run_and_report
from coach.ui.flows.stage import Ending, Stage
from coach.ui.layout import Block, say, stacked, text
from coach.ui.reports import json_reports, summaries
from coach.ui.reports.course import course_list, lesson_result

_BASIC, _COUNTING = "coach learn", "coach learn --counting"
_TO_TRY = {
    "counting running": ["Practise with: coach count cards"],
    "counting true": ["Practise with: coach count decks", "and with: coach count true"],
    "counting indices": ["See them: coach chart --indices", "Learn them: coach drill indices"],
    "counting risk": ["Your figures: coach odds --counting", "Try it all: coach play --counting"],
}


def list_course(stage: Stage, *, counting: bool) -> None:
    """Counting is listed only for a player who is ready for it, has begun it, or asks."""
    session = stage.session
    course, apart = Course(session), counting_steps(session)
    steps = course.steps()
    offered = counting or any(step.done for step in apart) or outlook(session).readiness.ready

    def page(width: int) -> Block:
        basic = [] if counting else course_list(session.table.title, steps, _BASIC, width)
        return stacked(basic, course_list("Counting", apart, _COUNTING, width) if offered else [])

    stage.show(json_reports.course(session.table, course.syllabus.edges[0], steps, apart), page)


def run_course(stage: Stage, number: int | None) -> None:
    course = Course(stage.session)
    if _run(stage, course.steps, number, _BASIC, course):
        stage.advise("That is the whole chart. To make it stick, practise a little each day: coach")


def run_counting_course(stage: Stage, number: int | None) -> None:
    if _run(stage, lambda: counting_steps(stage.session), number, _COUNTING, None):
        stage.advise("That is all the theory. The rest is practice: coach count")


def run_placement(stage: Stage) -> None:
    session = stage.session
    source = placement(session.grader, session.decisions, session.learner, session.rng)
    plan = Plan(Mode.DRILL, PLACEMENT_LENGTH)
    if run_and_report(stage, "Where do you stand?", plan, session.dealt(source), quiz.run_quiz):
        say(
            "",
            "From now on, coach asks what costs you most.",
            f"For the chart rule by rule, less what your answers tick off: {_BASIC}",
        )


def _run(
    stage: Stage,
    steps: Callable[[], list[Step]],
    number: int | None,
    command: str,
    course: Course | None,
) -> bool:
    """Lesson `number`, or the next; in a terminal, then as many as are wanted. True at the end."""
    at_first = steps()
    length = len(at_first)
    if number is not None and not 1 <= number <= length:
        raise CoachError(
            f"There is no lesson {number}.", f"Use 1 to {length}; see {command} --list"
        )
    step = _following(at_first, 0) if number is None else at_first[number - 1]
    if step is None:
        stage.report(json_reports.summary([]), lambda _: [text("You have done every lesson.")])
    while step:
        _take(stage, course, step, length)
        if stage.ending is not Ending.FINISHED:
            next_up = step == _following(steps(), 0)
            stage.advise(f"To take it again: {command}{'' if next_up else f' {step.number}'}")
            return False
        taken, step = step, _following(steps(), step.number)
        if step and not goes_on(stage, command, pause=bool(taken.cells or step.cells)):
            return False
    return True


def _following(steps: list[Step], after: int) -> Step | None:
    left = [step for step in steps if not step.done]
    return next((step for step in left if step.number > after), left[0] if left else None)


def _take(stage: Stage, course: Course | None, step: Step, length: int) -> None:
    session, content, table = stage.session, step.content, stage.session.table
    # The table's rules are in words that the course has yet to teach.
    plan = Plan(
        Mode.LEARN, about=table.title if course else "Counting", context=Context(lesson=content.key)
    )
    with stage.sitting(f"Lesson {step.number} of {length}", plan) as sitting:
        if isinstance(content, Reading):
            page = content.page._replace(footnotes=_TO_TRY.get(content.key, ()))
            run_reading(sitting, content._replace(page=page))
        elif course:
            place = course.syllabus.lessons.index(content)
            sitting.read(lesson_page(session.grader, course.syllabus, place, session.settings.bet))
            learnt = course.syllabus.lessons[: place + 1]
            run_lesson(
                sitting, session.grader, learnt, session.decisions, session.learner, session.rng
            )
        session.passed.add(content.key)
    passed, hands = stage.ending is Ending.FINISHED, sitting.hands
    stage.report(
        json_reports.summary(hands) | {"lesson": step.number, "passed": passed},
        lambda width: (
            lesson_result(step)
            if passed
            else summaries.drill_summary(hands, width)
            if hands
            else []
        ),
    )


def goes_on(stage: Stage, command: str = _BASIC, *, pause: bool = True) -> bool:
    if not stage.may_offer:
        stage.advise(f"Next: {command}")
        return False
    if not pause:  # pages run on without a break
        return True
    return menus.choose("What next?", {"The next lesson": True, "Stop for now": False}, keep=False)
