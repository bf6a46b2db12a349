"""Where the player stands at a glance, and what one run of questions changed."""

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
    """The player's progress at one table, as the home screen shows it."""

    readiness: Readiness
    by_day: Mapping[int, Tally]  # each day's answers at this table, by date ordinal
    today: int
    due_today: int  # decisions due for review, overdue ones included
    due_tomorrow: int  # not counting today's


class ProgressChange(NamedTuple):
    """What one run of questions changed. The counts are of items: a chart cell and its play."""

    now: Overview
    readiness_before: Readiness
    record_before: Tally  # earlier recent answers on the items that were asked
    first_met: int  # never answered before
    corrected: int  # missed before, and now right twice running
    sped_up: int  # slow before, and now known within the player's pace
    remembered: int  # known on an earlier day, and right throughout today


def overview(student: Student) -> Overview:
    """Sum up the player's readiness, daily practice and reviews due at their table."""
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
    """Work out the progress that the answers in `hands` made, such as misses put right.

    `before` is how well the player knew each chart cell's play before giving them.
    """
    after = student.learner.memories
    items = {answer.item for answer in hands} & after.keys()
    met_before = [(before[item], after[item]) for item in items if item in before]
    today = student.today
    pace = student.settings.pace
    current = overview(student)
    return ProgressChange(
        now=current,
        readiness_before=readiness_before(student, current.readiness, before, hands),
        record_before=recent_tally(before, items),
        first_met=len(items) - len(met_before),
        corrected=sum(new.has_no_open_miss and not old.has_no_open_miss for old, new in met_before),
        sped_up=sum(
            old.is_slow(pace) and new.has_no_open_miss and not new.is_slow(pace)
            for old, new in met_before
        ),
        remembered=sum(
            old.day < today and old.has_no_open_miss and new.recalled for old, new in met_before
        ),
    )


def readiness_before(
    student: Student, now: Readiness, before: Mapping[Item, ItemMemory], hands: Sequence[HandAnswer]
) -> Readiness:
    """How ready for a casino the player was before giving the answers in `hands`.

    `before` is how well they then knew each chart cell's play. `now` is their present readiness,
    from which the days of practice are counted back.
    """
    sitting_ids = {answer.sitting for answer in hands}
    exams = [exam for exam in student.exams() if exam.id not in sitting_ids]
    days = now.days
    is_first_practice_today = all(memory.day != student.today for memory in before.values())
    if is_first_practice_today:
        days = max(days - 1, 0)
    return student.readiness(LearnerModel(student.survey, before, student.today), exams, days)
