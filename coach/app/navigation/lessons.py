"""Choosing a lesson from the list of a course."""

from coach.app.practice.course import Course, course_steps, run_course
from coach.app.practice.session import Session
from coach.app.screens import FullScreenStage, Menu, MenuEntry


def choose_lesson(session: Session, screens: FullScreenStage, course: Course) -> None:
    """Let the player pick a lesson from the course's list, and run the course from there."""
    with screens.waiting("Lessons"):  # the first time at a table, the solver puts them in order
        steps = course_steps(session, course)
    entries = [
        MenuEntry("", f"{step.number:>2} {step.content.title}", step.number, is_done=step.done)
        for step in steps
    ]
    first_not_done = next((position for position, step in enumerate(steps) if not step.done), 0)
    if number := screens.pick(Menu("Lessons", entries, first_not_done)):
        run_course(session, course, number)
