"""Which lessons on the chart a player's answers show that they know.

A lesson's cells are known once both of these hold:

- A quarter of them, and at least three if it has so many, are right. Those take in all the lesson's
  rows, and its lowest and highest upcards.
- Every miss among them has since been right twice running.

Answers given outside the lesson tick it off if that is so at the end of a sitting. Passing the
lesson itself takes more, which `coach.practice.lessons` checks.
"""

from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby
from math import ceil
from typing import NamedTuple

from coach.game.cards import UPCARDS
from coach.learning.decisions import Decision
from coach.learning.item import Item
from coach.strategy.lessons import ChartRule

_SHARE_ASKED = 0.25  # of a lesson's cells: one rule covers them, so a sample is enough


class LessonEvidence(NamedTuple):
    """A past answer, cut down to what is needed to tell which lessons are known."""

    sitting: str
    lesson: str | None  # the key of the lesson that it was given in, if any
    item: Item
    known: bool  # right, with no hint


def decisions_in(lesson: ChartRule, decisions: Sequence[Decision]) -> list[Decision]:
    """The decisions that the lesson teaches: those in its cells that take its play."""
    cells = set(lesson.cells)
    return [d for d in decisions if d.item.cell in cells and d.item.play is lesson.action]


def lessons_that_come_up(
    lessons: Iterable[ChartRule], decisions: Sequence[Decision]
) -> dict[str, ChartRule]:
    """Map each lesson's key to the lesson, without the rows that never come up at this table.

    A lesson with no row left is dropped. Soft 12 is such a row at most tables: it is two aces that
    may be drawn to but not split.
    """
    occurring = {(decision.item.cell.row, decision.item.play) for decision in decisions}
    by_key = {}
    for lesson in lessons:
        rows = tuple(row for row in lesson.rows if (row, lesson.action) in occurring)
        if rows:
            by_key[lesson.key] = lesson._replace(rows=rows)
    return by_key


def end_upcards(decisions: Sequence[Decision]) -> set[int]:
    """The first and last upcards among these decisions, in the order of the chart's columns.

    That order is 2 to 10 and then the ace, which is 1.
    """
    upcards = sorted((decision.item.cell.upcard for decision in decisions), key=UPCARDS.index)
    return {upcards[0], upcards[-1]}


def share_known(decisions: Sequence[Decision], is_known: Mapping[Item, bool]) -> float:
    """How far one lesson's decisions are towards being known, from 0 to 1.

    `is_known` says, for each chart cell and play that has been answered, whether it is known. The
    result is 1 once all those answered are known, and they are a large enough sample: a quarter of
    the decisions, at least three if there are so many, with every row and the first and last
    upcards among them.
    """
    answered = [decision.item for decision in decisions if decision.item in is_known]
    known = [item for item in answered if is_known[item]]
    rows = {decision.item.cell.row for decision in decisions}
    rows_left = rows - {item.cell.row for item in known}
    ends_left = end_upcards(decisions) - {item.cell.upcard for item in known}
    sample_size = min(len(decisions), max(3, ceil(_SHARE_ASKED * len(decisions))))
    needed = max(sample_size, len(answered), len(known) + len(rows_left) + len(ends_left))
    return len(known) / needed


def lessons_shown_known(
    lessons: Iterable[ChartRule], decisions: Sequence[Decision], answers: Iterable[LessonEvidence]
) -> set[str]:
    """The keys of the lessons that the answers showed to be known at the end of any practice run.

    `answers` has the oldest first. A lesson that was once known stays so, despite a later miss.
    Answers given within a lesson do not count towards it here, since that way it is passed by being
    finished.
    """
    by_lesson = {rule.key: taught for rule in lessons if (taught := decisions_in(rule, decisions))}
    lesson_of = {decision.item: key for key, taught in by_lesson.items() for decision in taught}
    known_lessons: set[str] = set()
    was_right_last_time: dict[Item, bool] = {}
    is_known: dict[Item, bool] = {}
    for _, sitting in groupby(answers, key=lambda answer: answer.sitting):
        if len(known_lessons) == len(by_lesson):
            break
        touched = set()
        for _, given_in, item, is_right in sitting:
            key = lesson_of.get(item)
            if key and key != given_in:
                is_known[item] = is_right and was_right_last_time.get(item, True)
                was_right_last_time[item] = is_right
                touched.add(key)
        known_lessons |= {
            key for key in touched - known_lessons if share_known(by_lesson[key], is_known) == 1
        }
    return known_lessons
