"""`learn --list`."""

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


def courses_json(found: Courses) -> CoursesJson:
    lessons: list[ChartLessonJson] = [
        {
            **_lesson(step),
            "cells": coded_cells_json(found.table, step.cells),
            "house_edge": step.house_edge,
        }
        for step in found.basic
    ]
    return {
        "table": found.table.name,
        "start_edge": found.start_edge,
        "lessons": lessons,
        "counting": [_lesson(step) for step in found.counting],
    }


def _lesson(step: CourseStep) -> LessonJson:
    return {"number": step.number, "title": step.content.title, "done": step.done}
