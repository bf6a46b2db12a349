"""Choosing a lesson from the list of a course."""

from coach.app.practice.course import Course, run_course, steps_of
from coach.app.practice.session import Session
from coach.app.screens import FullScreenStage, Menu, MenuEntry


def choose_lesson(session: Session, screens: FullScreenStage, course: Course) -> None:
    with screens.waiting("Lessons"):  # the first time at a table, the solver puts them in order
        steps = steps_of(session, course)
    entries = [
        MenuEntry("", f"{step.number:>2} {step.content.title}", step.number, is_done=step.done)
        for step in steps
    ]
    first = next((place for place, step in enumerate(steps) if not step.done), 0)
    if number := screens.pick(Menu("Lessons", entries, first)):
        run_course(session, course, number)
