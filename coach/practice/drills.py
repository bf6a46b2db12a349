"""What a drill is, and how its hands are selected from all the hands at a table."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

from coach.errors import CoachError
from coach.game.actions import Action, is_free_split, situation_at
from coach.game.cards import UPCARDS
from coach.game.payout import is_finished
from coach.learning.hand_groups import HandForm, HandGroup, find_hand_groups
from coach.learning.item import Item
from coach.learning.memory import ItemMemory, Mastery
from coach.learning.speed import slow_hands
from coach.practice.near_misses import near_misses
from coach.strategy.audit import is_changed
from coach.strategy.chart import INSURANCE_ROW, ROWS, SECTIONS, SOFT_12, Cell, Row
from coach.strategy.grading import Grader
from coach.strategy.neighbours import similar_cells
from coach.strategy.prose import row_list, upcard_list


class ProgressFilter(StrEnum):
    """A way to narrow a drill by how the player has done on each hand."""

    WEAK = "weak"
    MISTAKES = "mistakes"
    SLOW = "slow"


class DealOrder(StrEnum):
    """Whether the coach chooses each hand, or hands come as often as a shoe deals them."""

    COACHED = "coached"
    NATURAL = "natural"


@dataclass(frozen=True)
class Drill:
    """A named filter on a table's hands. A hand must fit every field to be dealt."""

    name: str
    about: str = ""
    rows: Collection[Row] = (*ROWS, INSURANCE_ROW)
    upcards: Collection[int] = UPCARDS
    forms: Collection[HandForm] = tuple(HandForm)
    plays: Collection[Action] = tuple(Action)
    neighbours: bool = False  # also deal hands on which those plays are tempting but wrong
    special: bool = False  # only plays for a free hand, or for a certain number of cards
    cells: Collection[Cell] | None = None  # only these, which the player marked on the chart
    only: ProgressFilter | None = None
    order: DealOrder = DealOrder.COACHED


EVERYTHING = Drill("hands", "Hands due for review, then your costliest")


class DrillRequest(NamedTuple):
    """The drills that a player asked for, whose hands add up, and two ways to narrow them."""

    drills: Sequence[Drill]
    upcards: Collection[int] = UPCARDS
    unlike: Grader | None = None  # keep only what is played differently at this other table

    @property
    def is_everything(self) -> bool:
        """Whether this asks for today's practice: the whole chart, not narrowed in any way."""
        return self == DrillRequest([EVERYTHING])

    @property
    def title(self) -> str:
        """The request in words, such as "doubles, surrender v 10"."""
        if self.is_everything:
            return "today's practice"
        names = ", ".join(drill.name for drill in self.drills)
        is_narrowed = len(self.upcards) < len(UPCARDS)
        title = f"{names} v {upcard_list(list(self.upcards))}" if is_narrowed else names
        return f"{title} played differently at {self.unlike.table.title}" if self.unlike else title


def request_for_marked_cells(cells: frozenset[Cell]) -> DrillRequest:
    """Make a request to drill just the cells that the player marked on the chart.

    If every marked row has the same upcards marked, the drill is named after those rows, or after
    their section if they fill it. Otherwise, or if a row is only for Free Bet hands or for a number
    of cards, it is called "marked hands".
    """
    rows = {cell.row for cell in cells}
    upcards = {cell.upcard for cell in cells}
    is_a_block = len(cells) == len(rows) * len(upcards)
    if not is_a_block or any(row.is_special for row in rows):
        return DrillRequest([Drill("marked hands", cells=cells)])
    # A section counts as whole with or without soft 12.
    whole_sections = (
        kind for kind, section in SECTIONS.items() if rows | {SOFT_12} == {*section, SOFT_12}
    )
    name = next(whole_sections, None) or row_list(sorted(rows, key=ROWS.index))
    return DrillRequest([Drill(name, cells=cells)], upcards)


class HandSelection(NamedTuple):
    """The hands that were found for a request."""

    by_drill: dict[Drill, list[HandGroup]]  # without any drill that has no hands
    notes: list[str]  # tell the player how this differs from what they asked for

    @property
    def groups(self) -> list[HandGroup]:
        """The groups of hands of all the drills, each once."""
        return list(dict.fromkeys(group for groups in self.by_drill.values() for group in groups))

    @property
    def is_natural(self) -> bool:
        """Whether the hands are to come as often as a shoe deals them."""
        return all(drill.order is DealOrder.NATURAL for drill in self.by_drill)


class NoHandsError(CoachError):
    """Nothing can be dealt for what was asked."""


class HandSelector:
    """Finds the hands that fit a drill, for one player at one table."""

    def __init__(
        self,
        grader: Grader,
        groups: Sequence[HandGroup],
        memories: Mapping[Item, ItemMemory],
        today: int,
        pace: float | None,
        ever_missed: Callable[[], Collection[Item]],
    ) -> None:
        """Take the table's hands, and what is known of the player.

        `groups` are the hands that playing by the chart leads to. `today` is a date's ordinal, and
        `pace` is the seconds in which the player aims to answer. `memories` sums up past answers on
        each item (a chart cell and its right play), and `ever_missed` fetches the items that were
        ever answered wrong.
        """
        self._ever_missed = ever_missed
        self._grader = grader
        self._memories = memories
        self._today = today
        self._pace = pace
        self.groups = list(groups)

    def select(self, request: DrillRequest) -> HandSelection:
        """Find the hands for each drill of the request. Raise `NoHandsError` if none has any."""
        by_drill = {}
        notes = []
        errors = []
        for drill in request.drills:
            groups = self._groups_to_deal(drill, request)
            if not groups and drill.only is ProgressFilter.MISTAKES:
                groups = self._older_misses(drill, request)
                if groups:
                    notes.append("You have no recent mistakes, so these are older ones.")
            if groups and not any(group.item.play in drill.plays for group in groups):
                plays = " or ".join(drill.plays)
                notes.append(
                    f"None of these hands calls for a {plays}, though they may look as if they do."
                )
            if groups:
                by_drill[drill] = groups
            else:
                errors.append(self._no_hands_error(drill, request))
        if not by_drill:
            raise errors[0]
        return HandSelection(by_drill, notes + [error.cause for error in errors])

    def groups_in(self, drill: Drill, upcards: Collection[int]) -> list[HandGroup]:
        """Return the drill's hands against these upcards, among those that the chart leads to.

        A drill of mistakes that finds no recent miss takes older ones.
        """
        groups = self._matching_request(drill, DrillRequest([drill], upcards), self.groups)
        if not groups and drill.only is ProgressFilter.MISTAKES:
            missed = self._ever_missed()
            unfiltered = self.groups_in(replace(drill, only=None), upcards)
            return [group for group in unfiltered if group.item in missed]
        return groups

    def _groups_to_deal(self, drill: Drill, request: DrillRequest) -> list[HandGroup]:
        """Return the hands to deal for one drill of a request.

        They are normally hands that playing by the chart leads to. Those that only a mistake leads
        to are added if nothing else fits, or if the drill goes by the player's progress and the
        player has answered such a hand.
        """
        groups = self._matching_request(drill, request, self.groups)
        if not groups or (drill.only and self._has_answered_off_chart):
            items = {group.item for group in groups}
            others = self._matching_request(drill, request, self._all_groups)
            groups += [group for group in others if group.item not in items]
        return groups

    def _older_misses(self, drill: Drill, request: DrillRequest) -> list[HandGroup]:
        """Return the drill's hands that the player has ever missed, however long ago."""
        missed = self._ever_missed()
        groups = self._groups_to_deal(replace(drill, only=None), request)
        return [group for group in groups if group.item in missed]

    @property
    def _has_answered_off_chart(self) -> bool:
        """Whether the player has answered any hand that this chart does not lead to."""
        return not self._memories.keys() <= {group.item for group in self.groups}

    @cached_property
    def _all_groups(self) -> list[HandGroup]:
        """All the table's hands, including those that only a mistake leads to."""
        return find_hand_groups(self._grader, off_chart=True)

    def look_alikes(self, request: DrillRequest, asked: Collection[HandGroup]) -> list[HandGroup]:
        """Return other hands that are easily confused with the `asked` ones.

        Those that take a different play are preferred. For a drill of insurance alone, they are the
        other hands against an ace.
        """
        items = {group.item for group in asked}
        others = [
            group
            for group in self.groups
            if group.item not in items and group.item.cell.upcard in request.upcards
        ]
        cells = {item.cell for item in items}
        if {cell.row for cell in cells} == {INSURANCE_ROW}:
            return [group for group in others if group.example.upcard == "A"]
        similar = [
            group for group in others if cells & {group.item.cell, *similar_cells(group.item.cell)}
        ]
        return _similar_with_other_play(similar, asked) or similar

    def _matching_request(
        self, drill: Drill, request: DrillRequest, groups: list[HandGroup]
    ) -> list[HandGroup]:
        """Keep the groups that fit the drill, and are against one of the request's upcards.

        If the request names another table as `unlike`, keep only those played differently there.
        """
        in_drill = set(self._matching_drill(drill, groups))
        return [
            group
            for group in groups
            if group in in_drill
            and group.item.cell.upcard in request.upcards
            and (request.unlike is None or self._is_played_differently(group, request.unlike))
        ]

    def _is_played_differently(self, group: HandGroup, other: Grader) -> bool:
        """Whether the other table's chart differs on this hand, and gives it another play.

        Insurance never counts, nor does a hand that leaves nothing to decide at the other table.
        """
        cards, upcard, hands, *_ = group.example
        free = group.example.free and is_free_split(other.rules, cards[0])
        hand = situation_at(other.rules, cards, upcard, hands, free=free)
        our_cell = group.item.cell
        their_cell = other.chart.cell_for(hand)
        cells = (our_cell, their_cell) if their_cell.row.is_special else (our_cell,)
        return (
            our_cell.row != INSURANCE_ROW
            and any(is_changed(cell, self._grader.table, other.table) for cell in cells)
            and not is_finished(other.rules, hand.state)
            and other.play(hand) != group.item.play
        )

    def _matching_drill(self, drill: Drill, groups: list[HandGroup]) -> list[HandGroup]:
        """Keep the groups that fit the drill, and add its near misses if it asks for them.

        Near misses are hands on which one of the drill's plays is tempting but wrong.
        """
        rows = set(drill.rows)
        candidates = [
            group
            for group in groups
            if group.item.cell.row.plain in rows
            and group.item.cell.upcard in drill.upcards
            and group.form in drill.forms
            and (drill.cells is None or group.item.cell in drill.cells)
            and (group.item.cell.row.is_special or not drill.special)
            and (drill.only is None or self._needs_work(group.item, drill.only))
        ]
        with_play = [group for group in candidates if group.item.play in drill.plays]
        near_miss_groups = []
        if drill.neighbours:
            for play in drill.plays:
                right = [group for group in with_play if group.item.play is play]
                near_miss_groups += near_misses(self._grader, right, candidates, play)
        return list(dict.fromkeys(with_play + near_miss_groups))

    def _needs_work(self, item: Item, only: ProgressFilter) -> bool:
        """Whether past answers on this item (a chart cell and its play) pass the filter `only`.

        MISTAKES needs a wrong answer among the last three, and SLOW needs right but slow answers.
        WEAK takes any item not rated solid. An item never answered gives False.
        """
        memory = self._memories.get(item)
        if memory is None:
            return False
        if only is ProgressFilter.MISTAKES:
            return memory.missed_lately
        if only is ProgressFilter.SLOW:
            return item in self._slow_items
        return memory.as_of(self._today).mastery(self._today, self._pace) is not Mastery.SOLID

    @cached_property
    def _slow_items(self) -> set[Item]:
        """The items (each a chart cell and its play) that the player gets right but slowly.

        Slow is slower than their target pace. With no target, these are their 20 slowest.
        """
        items = (group.item for group in self.groups)
        return {hand.item for hand in slow_hands(self._memories, items, self._pace)}

    def _no_hands_error(self, drill: Drill, request: DrillRequest) -> NoHandsError:
        """Work out why a drill has no hands, and return an error that says what to change."""
        groups = self._all_groups
        cause = f"No hand matches {request._replace(drills=[drill]).title} at this table"
        in_drill = self._matching_drill(drill, groups)
        upcards = sorted({group.item.cell.upcard for group in in_drill})
        if in_drill and not set(upcards) & set(request.upcards):
            return NoHandsError(
                f"{cause}: it comes up only against {upcard_list(upcards)}.",
                "Choose other upcards, or leave them out.",
                argument="vs",
            )
        if in_drill:
            return NoHandsError(
                "Your table and that one play these hands alike, which leaves nothing to drill.",
                "Name another table to compare with, or choose more hands.",
                argument="diff",
            )
        if drill.only:
            slow = f"usually takes you over {self._pace:g} s" if self._pace else "has been timed"
            criteria = {
                ProgressFilter.MISTAKES: "has been missed",
                ProgressFilter.WEAK: (
                    "has been missed lately, is usually slow, or may have been forgotten"
                ),
                ProgressFilter.SLOW: slow,
            }
            return NoHandsError(
                f"The drill {drill.name} has nothing yet: no hand here {criteria[drill.only]}.",
                "To practise first, run: coach",
            )
        if drill.special and not self._grader.chart.special_cells:
            return NoHandsError(
                f"{cause}: it has no free hands, and no play that depends on the number of cards.",
                "Choose another drill, or another table.",
            )
        if not any(set(group.example.legal) & set(drill.plays) for group in groups):
            return NoHandsError(
                f"{cause}: its rules allow no {' or '.join(drill.plays)}.",
                "Choose another drill, or another table.",
            )
        hands = self._matching_drill(replace(drill, plays=tuple(Action)), groups)
        if hands and not any(set(group.example.legal) & set(drill.plays) for group in hands):
            return NoHandsError(
                f"{cause}: its rules allow no {' or '.join(drill.plays)} on those hands.",
                "Choose another drill, or another table.",
            )
        if len(drill.plays) < len(Action):
            return NoHandsError(
                f"{cause}: the chart never says {' or '.join(drill.plays)} on those hands.",
                "Allow more in the drill's hands, vs or forms.",
            )
        return NoHandsError(
            f"{cause}: its rules never leave a decision on such a hand.",
            "Choose other hands. To see the rules, run: coach table show",
        )


def _similar_with_other_play(
    groups: Iterable[HandGroup], asked: Collection[HandGroup]
) -> list[HandGroup]:
    """Keep the groups that resemble one of the `asked` groups, yet take a different play.

    Hands resemble each other if their chart cells are the same, touch, or have the same total and
    upcard, as 8,8 v 9 and hard 16 v 9 do.
    """
    plays: dict[Cell, set[Action]] = {}
    for group in asked:
        for cell in (group.item.cell, *similar_cells(group.item.cell)):
            plays.setdefault(cell, set()).add(group.item.play)
    return [group for group in groups if plays.get(group.item.cell, set()) - {group.item.play}]
