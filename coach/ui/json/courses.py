"""The JSON for `learn --list`."""

from typing import TypedDict

from coach.app.progress.courses import Courses
from coach.practice.lessons import CourseStep
from coach.ui.json.common import CodedCellJson, coded_cells_json


class LessonJson(TypedDict):
    number: int
    title: str
    done: bool


class ChartLessonJson(LessonJson):
    cells: list[CodedCellJson]
    house_edge: float


class CoursesJson(TypedDict):
    table: str
    start_edge: float
    lessons: list[ChartLessonJson]
    counting: list[LessonJson]


def courses_json(courses: Courses) -> CoursesJson:
    """Return the JSON that lists the basic strategy and counting lessons, and which are done."""
    lessons: list[ChartLessonJson] = [
        {
            **_lesson_json(step),
            "cells": coded_cells_json(courses.table, step.cells),
            "house_edge": step.house_edge,
        }
        for step in courses.basic
    ]
    return {
        "table": courses.table.name,
        "start_edge": courses.start_edge,
        "lessons": lessons,
        "counting": [_lesson_json(step) for step in courses.counting],
    }


def _lesson_json(step: CourseStep) -> LessonJson:
    """Return the JSON for one lesson: its number, its title, and whether it is done."""
    return {"number": step.number, "title": step.content.title, "done": step.done}
