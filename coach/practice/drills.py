"""A drill is a filter on a table's groups."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

from coach.errors import CoachError
from coach.game.actions import Action, situation_at, splits_free
from coach.game.cards import UPCARDS
from coach.game.payout import is_finished
from coach.learning.hand_groups import HandForm, HandGroup, groups_at
from coach.learning.item import Item
from coach.learning.memory import ItemMemory, Mastery
from coach.learning.speed import slow_hands
from coach.practice.near_misses import near_misses
from coach.strategy.audit import is_changed
from coach.strategy.chart import INSURANCE_ROW, ROWS, SECTIONS, SOFT_12, Cell, Row
from coach.strategy.grading import Grader
from coach.strategy.neighbours import resembling
from coach.strategy.prose import row_list, upcard_list


class ProgressFilter(StrEnum):
    WEAK = "weak"
    MISTAKES = "mistakes"
    SLOW = "slow"


class DealOrder(StrEnum):
    COACHED = "coached"
    NATURAL = "natural"


@dataclass(frozen=True)
class Drill:
    name: str
    about: str = ""
    rows: Collection[Row] = (*ROWS, INSURANCE_ROW)
    upcards: Collection[int] = UPCARDS
    forms: Collection[HandForm] = tuple(HandForm)
    plays: Collection[Action] = tuple(Action)
    neighbours: bool = False  # mix in the near misses of those plays
    special: bool = False  # only the special plays
    cells: Collection[Cell] | None = None  # only these, as marked on the chart
    only: ProgressFilter | None = None
    order: DealOrder = DealOrder.COACHED


EVERYTHING = Drill("hands", "Your reviews, and then what costs you most")


class DrillRequest(NamedTuple):
    """What was asked for: drills, which add up, and then two ways of narrowing them."""

    drills: Sequence[Drill]
    upcards: Collection[int] = UPCARDS
    unlike: Grader | None = None  # keep only what is played differently at this other table

    @property
    def is_everything(self) -> bool:
        return self == DrillRequest([EVERYTHING])

    @property
    def title(self) -> str:
        if self.is_everything:
            return "today's practice"
        names = ", ".join(drill.name for drill in self.drills)
        narrowed = len(self.upcards) < len(UPCARDS)
        title = f"{names} v {upcard_list(list(self.upcards))}" if narrowed else names
        return f"{title} unlike {self.unlike.table.title}" if self.unlike else title


def marked_request(cells: frozenset[Cell]) -> DrillRequest:
    """For just these cells. It is named after them, where a few words can do so."""
    rows = {cell.row for cell in cells}
    upcards = {cell.upcard for cell in cells}
    is_a_block = len(cells) == len(rows) * len(upcards)
    if not is_a_block or any(row.is_special for row in rows):
        return DrillRequest([Drill("marked hands", cells=cells)])
    whole = (kind for kind, section in SECTIONS.items() if rows | {SOFT_12} == {*section, SOFT_12})
    name = next(whole, None) or row_list(sorted(rows, key=ROWS.index))
    return DrillRequest([Drill(name, cells=cells)], upcards)


class HandSelection(NamedTuple):
    by_drill: dict[Drill, list[HandGroup]]  # without any drill that has no hands
    notes: list[str]  # where the player gets something other than what they asked for

    @property
    def groups(self) -> list[HandGroup]:
        return list(dict.fromkeys(group for found in self.by_drill.values() for group in found))

    @property
    def is_natural(self) -> bool:
        """Whether its hands are to come as often as a shoe deals them."""
        return all(drill.order is DealOrder.NATURAL for drill in self.by_drill)


class NoHandsError(CoachError):
    """Nothing can be dealt for what was asked."""


class HandSelector:
    def __init__(
        self,
        grader: Grader,
        groups: Sequence[HandGroup],
        memories: Mapping[Item, ItemMemory],
        today: int,
        pace: float | None,
        ever_missed: Callable[[], Collection[Item]],
    ) -> None:
        """`groups` are those that playing by the chart leads to."""
        self._ever_missed = ever_missed
        self._grader = grader
        self._memories = memories
        self._today = today
        self._pace = pace
        self.groups = list(groups)

    def select(self, request: DrillRequest) -> HandSelection:
        """The groups asked for. Raises `NoHandsError` if no drill has any."""
        by_drill = {}
        notes = []
        errors = []
        for drill in request.drills:
            groups = self._groups_for(drill, request)
            if not groups and drill.only is ProgressFilter.MISTAKES:
                groups = self._older_misses(drill, request)
                if groups:
                    notes.append("There is no recent miss to deal, so these are older ones.")
            if groups and not any(group.item.play in drill.plays for group in groups):
                plays = " or ".join(drill.plays)
                notes.append(f"None of these hands calls for a {plays}, so all are near misses.")
            if groups:
                by_drill[drill] = groups
            else:
                errors.append(self._why_nothing(drill, request))
        if not by_drill:
            raise errors[0]
        return HandSelection(by_drill, notes + [error.cause for error in errors])

    def groups_in(self, drill: Drill, upcards: Collection[int]) -> list[HandGroup]:
        """What the drill asks, among the hands that playing by the chart leads to."""
        groups = self._narrow(drill, DrillRequest([drill], upcards), self.groups)
        if not groups and drill.only is ProgressFilter.MISTAKES:
            missed = self._ever_missed()
            anything = self.groups_in(replace(drill, only=None), upcards)
            return [group for group in anything if group.item in missed]
        return groups

    def _groups_for(self, drill: Drill, request: DrillRequest) -> list[HandGroup]:
        """Hands that only a mistake leads to are dealt if nothing else fits, or if missed."""
        groups = self._narrow(drill, request, self.groups)
        if not groups or (drill.only and self._has_met_others):
            items = {group.item for group in groups}
            others = self._narrow(drill, request, self._anywhere)
            groups += [group for group in others if group.item not in items]
        return groups

    def _older_misses(self, drill: Drill, request: DrillRequest) -> list[HandGroup]:
        missed = self._ever_missed()
        groups = self._groups_for(replace(drill, only=None), request)
        return [group for group in groups if group.item in missed]

    @property
    def _has_met_others(self) -> bool:
        """Whether the player has answered any hand that this chart does not lead to."""
        return not self._memories.keys() <= {group.item for group in self.groups}

    @cached_property
    def _anywhere(self) -> list[HandGroup]:
        return groups_at(self._grader, off_chart=True)

    def look_alikes(self, request: DrillRequest, asked: Collection[HandGroup]) -> list[HandGroup]:
        """Hands that resemble the ones asked for, with another answer where there are any."""
        items = {group.item for group in asked}
        others = [
            group
            for group in self.groups
            if group.item not in items and group.item.cell.upcard in request.upcards
        ]
        cells = {item.cell for item in items}
        if {cell.row for cell in cells} == {INSURANCE_ROW}:
            return [group for group in others if group.example.upcard == "A"]
        near = [
            group for group in others if cells & {group.item.cell, *resembling(group.item.cell)}
        ]
        return _bordering(near, asked) or near

    def _narrow(
        self, drill: Drill, request: DrillRequest, groups: list[HandGroup]
    ) -> list[HandGroup]:
        asked = set(self._matching(drill, groups))
        return [
            group
            for group in groups
            if group in asked
            and group.item.cell.upcard in request.upcards
            and (request.unlike is None or self._differs(group, request.unlike))
        ]

    def _differs(self, group: HandGroup, there: Grader) -> bool:
        cards, upcard, hands, *_ = group.example
        free = group.example.free and splits_free(there.rules, cards[0])
        hand = situation_at(there.rules, cards, upcard, hands, free=free)
        ours, theirs = group.item.cell, there.chart.cell_for(hand)
        cells = (ours, theirs) if theirs.row.is_special else (ours,)
        return (
            ours.row != INSURANCE_ROW
            and any(is_changed(cell, self._grader.table, there.table) for cell in cells)
            and not is_finished(there.rules, hand.state)
            and there.play(hand) != group.item.play
        )

    def _matching(self, drill: Drill, groups: list[HandGroup]) -> list[HandGroup]:
        rows = set(drill.rows)
        within = [
            group
            for group in groups
            if group.item.cell.row.plain in rows
            and group.item.cell.upcard in drill.upcards
            and group.form in drill.forms
            and (drill.cells is None or group.item.cell in drill.cells)
            and (group.item.cell.row.is_special or not drill.special)
            and (drill.only is None or self._needs_work(group.item, drill.only))
        ]
        found = [group for group in within if group.item.play in drill.plays]
        near = []
        for play in drill.plays if drill.neighbours else ():
            right = [group for group in found if group.item.play is play]
            near += near_misses(self._grader, right, within, play)
        return list(dict.fromkeys(found + near))

    def _needs_work(self, item: Item, only: ProgressFilter) -> bool:
        memory = self._memories.get(item)
        if memory is None:
            return False
        if only is ProgressFilter.MISTAKES:
            return memory.missed_lately
        if only is ProgressFilter.SLOW:
            return item in self._slow
        return memory.as_of(self._today).mastery(self._today, self._pace) is not Mastery.SOLID

    @cached_property
    def _slow(self) -> set[Item]:
        items = (group.item for group in self.groups)
        return {hand.item for hand in slow_hands(self._memories, items, self._pace)}

    def _why_nothing(self, drill: Drill, request: DrillRequest) -> NoHandsError:
        groups = self._anywhere
        cause = f"No hand matches {request._replace(drills=[drill]).title} at this table"
        whole = self._matching(drill, groups)
        upcards = sorted({group.item.cell.upcard for group in whole})
        if whole and not set(upcards) & set(request.upcards):
            return NoHandsError(
                f"{cause}: it comes up only against {upcard_list(upcards)}.",
                "Change or drop the upcards.",
                argument="vs",
            )
        if whole:
            return NoHandsError(
                "Both tables play those hands alike, which leaves nothing to drill.",
                "Widen the drill, or compare with another table.",
                argument="diff",
            )
        if drill.only:
            slow = f"usually takes you over {self._pace:g} s" if self._pace else "has been timed"
            what = {
                ProgressFilter.MISTAKES: "has been missed",
                ProgressFilter.WEAK: "has been missed lately, is usually slow, or has faded",
                ProgressFilter.SLOW: slow,
            }
            return NoHandsError(
                f"The drill {drill.name} has nothing yet: no hand here {what[drill.only]}.",
                "Practise first with: coach",
            )
        if drill.special and not self._grader.chart.special:
            return NoHandsError(
                f"{cause}: it has no free hands, and no play that depends on the number of cards.",
                "Choose another drill, or another table.",
            )
        if not any(set(group.example.legal) & set(drill.plays) for group in groups):
            return NoHandsError(
                f"{cause}: its rules allow no {' or '.join(drill.plays)}.",
                "Choose another drill, or another table.",
            )
        hands = self._matching(replace(drill, plays=tuple(Action)), groups)
        if hands and not any(set(group.example.legal) & set(drill.plays) for group in hands):
            return NoHandsError(
                f"{cause}: its rules allow no {' or '.join(drill.plays)} on those hands.",
                "Choose another drill, or another table.",
            )
        if len(drill.plays) < len(Action):
            return NoHandsError(
                f"{cause}: the chart never says {' or '.join(drill.plays)} on those hands.",
                "Widen the drill's hands, vs or forms.",
            )
        return NoHandsError(
            f"{cause}: its rules never leave a decision on such a hand.",
            "Widen the drill, or see the rules with: coach table show",
        )


def _bordering(groups: Iterable[HandGroup], asked: Collection[HandGroup]) -> list[HandGroup]:
    """The groups that resemble one of those asked for, yet have another answer."""
    plays: dict[Cell, set[Action]] = {}
    for group in asked:
        for cell in (group.item.cell, *resembling(group.item.cell)):
            plays.setdefault(cell, set()).add(group.item.play)
    return [group for group in groups if plays.get(group.item.cell, set()) - {group.item.play}]
