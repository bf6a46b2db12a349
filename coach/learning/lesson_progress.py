"""Which lessons a player's answers show to be known."""

from collections.abc import Collection, Mapping, Sequence
from math import ceil

from coach.game.cards import UPCARDS
from coach.learning.decisions import Decision
from coach.learning.item import Item
from coach.learning.memory import Memory
from coach.strategy.lessons import Lesson

_SHARE_ASKED = 0.25  # of a lesson's cells: one rule covers them, so a sample is enough


def decisions_in(lesson: Lesson, decisions: Sequence[Decision]) -> list[Decision]:
    cells = set(lesson.cells)
    return [d for d in decisions if d.item.cell in cells and d.item.play is lesson.action]


def end_upcards(own: Sequence[Decision]) -> set[int]:
    upcards = sorted((decision.item.cell.upcard for decision in own), key=UPCARDS.index)
    return {upcards[0], upcards[-1]}


def share_known(own: Sequence[Decision], memories: Mapping[Item, Memory]) -> float:
    """1 once a sample is right, with every row and both end upcards in it, and none is in doubt."""
    met = {d.item: memories[d.item] for d in own if d.item in memories}
    known = [item for item, memory in met.items() if memory.holds]
    rows_left = {d.item.cell.row for d in own} - {item.cell.row for item in known}
    ends_left = end_upcards(own) - {item.cell.upcard for item in known}
    sample = min(len(own), max(3, ceil(_SHARE_ASKED * len(own))))
    return len(known) / max(sample, len(met), len(known) + len(rows_left) + len(ends_left))


def lessons_done(
    lessons: Sequence[Lesson],
    passed: Collection[str],
    decisions: Sequence[Decision],
    memories: Mapping[Item, Memory],
) -> set[Lesson]:
    def is_known(lesson: Lesson) -> bool:
        own = decisions_in(lesson, decisions)
        return bool(own) and share_known(own, memories) == 1

    return {lesson for lesson in lessons if lesson.key in passed or is_known(lesson)}
