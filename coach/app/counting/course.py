"""The course on counting, in the system that the player uses."""

from coach.app.counting.systems import system_in_use
from coach.app.progress.student import Student
from coach.counting.training.course import counting_course
from coach.practice.written_lesson import WrittenLesson


def counting_lessons(student: Student, system: str | None) -> list[WrittenLesson]:
    """The written lessons of the card-counting course, in the player's counting system.

    `system` names one to use in place of their usual one.
    """
    in_use = system_in_use(student.home, system, student.table)
    return counting_course(in_use, student.table.rules.decks)
