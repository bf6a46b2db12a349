"""The basic-strategy and counting courses, with how far the player is in each."""

from typing import NamedTuple

from coach.app.counting.course import counting_lessons
from coach.app.practice.course import BASIC_COURSE, course_steps
from coach.app.progress.student import Student, outlook
from coach.practice.lessons import CourseStep
from coach.strategy.table import Table


class Courses(NamedTuple):
    table: Table
    start_edge: float  # the house edge before the first lesson
    basic: list[CourseStep]
    counting: list[CourseStep]
    offers_counting: bool  # True once the player is ready for that course, or has begun it


def courses(student: Student, system: str | None = None) -> Courses:
    """List the lessons of the basic-strategy and counting courses, with which are done.

    `system` names a counting system to use in place of the player's usual one.
    """
    basic = course_steps(student, BASIC_COURSE)
    counting = course_steps(
        student, BASIC_COURSE._replace(readings=counting_lessons(student, system))
    )
    offered = any(step.done for step in counting) or outlook(student).readiness.ready
    return Courses(student.table, student.syllabus.edges[0], basic, counting, offered)
