"""Which lessons a player's answers show to be known."""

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
    """An answer that says something about its item."""

    sitting: str
    lesson: str | None  # that it was given in
    item: Item
    known: bool  # right, with no hint


def decisions_in(lesson: ChartRule, decisions: Sequence[Decision]) -> list[Decision]:
    cells = set(lesson.cells)
    return [d for d in decisions if d.item.cell in cells and d.item.play is lesson.action]


def as_met(lessons: Iterable[ChartRule], decisions: Sequence[Decision]) -> dict[str, ChartRule]:
    """Each lesson by its key, less its rows that never come up. One with no other is left out.

    Soft 12 is such a row at most tables: it is two aces that may be drawn to but not split.
    """
    met = {(decision.item.cell.row, decision.item.play) for decision in decisions}
    return {
        lesson.key: lesson._replace(rows=rows)
        for lesson in lessons
        if (rows := tuple(row for row in lesson.rows if (row, lesson.action) in met))
    }


def end_upcards(own: Sequence[Decision]) -> set[int]:
    upcards = sorted((decision.item.cell.upcard for decision in own), key=UPCARDS.index)
    return {upcards[0], upcards[-1]}


def share_known(own: Sequence[Decision], holds: Mapping[Item, bool]) -> float:
    """1 once a sample is right, with every row and both end upcards in it, and none is in doubt."""
    met = [decision.item for decision in own if decision.item in holds]
    known = [item for item in met if holds[item]]
    rows_left = {d.item.cell.row for d in own} - {item.cell.row for item in known}
    ends_left = end_upcards(own) - {item.cell.upcard for item in known}
    sample = min(len(own), max(3, ceil(_SHARE_ASKED * len(own))))
    return len(known) / max(sample, len(met), len(known) + len(rows_left) + len(ends_left))


def lessons_shown(
    lessons: Iterable[ChartRule], decisions: Sequence[Decision], answers: Iterable[LessonEvidence]
) -> set[str]:
    """The keys of those known at the end of some sitting, so that a later miss takes no tick away.

    A lesson's own answers do not count here: it passes by being finished.
    """
    left = {one.key: own for one in lessons if (own := decisions_in(one, decisions))}
    lesson_of = {decision.item: key for key, own in left.items() for decision in own}
    shown: set[str] = set()
    last: dict[Item, bool] = {}
    holds: dict[Item, bool] = {}
    for _, sitting in groupby(answers, key=lambda answer: answer.sitting):
        if len(shown) == len(left):
            break
        touched = set()
        for _, lesson, item, known in sitting:
            if (key := lesson_of.get(item)) and key != lesson:
                holds[item], last[item] = known and last.get(item, True), known
                touched.add(key)
        shown |= {key for key in touched - shown if share_known(left[key], holds) == 1}
    return shown
