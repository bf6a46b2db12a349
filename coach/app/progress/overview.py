"""Where the player stands at a glance, and what a sitting changed."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from coach.app.progress.student import Student
from coach.learning.answer import HandAnswer
from coach.learning.item import Item
from coach.learning.learner import LearnerModel
from coach.learning.memory import ItemMemory
from coach.learning.readiness import Readiness
from coach.learning.stats import StatsFilter, Tally, recent_tally


class Overview(NamedTuple):
    readiness: Readiness
    by_day: Mapping[int, Tally]  # at this table
    today: int
    due_today: int
    due_tomorrow: int  # besides those


class ProgressChange(NamedTuple):
    """The counts are of items: a cell of the chart and its play."""

    now: Overview
    readiness_before: Readiness
    record_before: Tally  # on the items that were asked
    first_met: int
    put_right: int  # missed before, and now right twice running
    sped_up: int  # slow before, and now known within the player's pace
    remembered: int  # known on an earlier day, and right throughout this sitting


def overview(student: Student) -> Overview:
    learner = student.learner
    due_days = [day for day in map(learner.due_day, student.decisions) if day is not None]
    return Overview(
        student.readiness_now(),
        student.history.by_day(StatsFilter(student.table.key)),
        student.today,
        sum(day <= student.today for day in due_days),
        due_days.count(student.today + 1),
    )


def change_since(
    student: Student, before: Mapping[Item, ItemMemory], hands: Sequence[HandAnswer]
) -> ProgressChange:
    """`before` is what was known before these hands were answered."""
    after = student.learner.memories
    items = {answer.item for answer in hands} & after.keys()
    met = [(before[item], after[item]) for item in items if item in before]
    today = student.today
    pace = student.settings.pace
    current = overview(student)
    return ProgressChange(
        now=current,
        readiness_before=readiness_before(student, current.readiness, before, hands),
        record_before=recent_tally(before, items),
        first_met=len(items) - len(met),
        put_right=sum(now.holds and not then.holds for then, now in met),
        sped_up=sum(
            then.is_slow(pace) and now.holds and not now.is_slow(pace) for then, now in met
        ),
        remembered=sum(then.day < today and then.holds and now.recalled for then, now in met),
    )


def readiness_before(
    student: Student, now: Readiness, before: Mapping[Item, ItemMemory], hands: Sequence[HandAnswer]
) -> Readiness:
    """How ready the player was with the memories from `before`, and without these hands."""
    sittings = {answer.sitting for answer in hands}
    exams = [exam for exam in student.exams() if exam.id not in sittings]
    days = now.days
    if all(memory.day != student.today for memory in before.values()):
        days = max(days - 1, 0)
    return student.readiness(LearnerModel(student.survey, before, student.today), exams, days)
