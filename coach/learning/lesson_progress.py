"""Which lessons a player's answers show to be known."""

from collections.abc import Collection, Mapping, Sequence
from math import ceil

from coach.learning.decisions import Decision
from coach.learning.item import Item
from coach.learning.memory import Memory
from coach.strategy.lessons import Lesson

_SHARE_ASKED = 0.25  # of a lesson's cells: one rule covers them, so a sample is enough


def decisions_in(lesson: Lesson, decisions: Sequence[Decision]) -> list[Decision]:
    cells = set(lesson.cells)
    return [d for d in decisions if d.item.cell in cells and d.item.play is lesson.action]


def share_known(own: Sequence[Decision], memories: Mapping[Item, Memory]) -> float:
    """1 once a sample of a lesson's decisions, from all its rows, is right and none is in doubt."""
    met = {d.item: memories[d.item] for d in own if d.item in memories}
    known = [item for item, memory in met.items() if memory.holds]
    rows_left = {d.item.cell.row for d in own} - {item.cell.row for item in known}
    sample = min(len(own), max(2, ceil(_SHARE_ASKED * len(own))))
    return len(known) / max(sample, len(met), len(known) + len(rows_left))


def lessons_done(
    lessons: Sequence[Lesson],
    passed: Collection[str],
    decisions: Sequence[Decision],
    memories: Mapping[Item, Memory],
) -> set[Lesson]:
    """A lesson on hands that the table never deals is done when all the others are."""
    asked = {lesson: own for lesson in lessons if (own := decisions_in(lesson, decisions))}
    done = {lesson for lesson in lessons if lesson.key in passed}
    done |= {lesson for lesson, own in asked.items() if share_known(own, memories) == 1}
    return set(lessons) if done >= set(asked) else done
