"""A drill is a filter on a table's spots."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

from coach.errors import CoachError
from coach.game.actions import Action, situation_at
from coach.game.cards import UPCARDS
from coach.strategy.audit import is_changed
from coach.strategy.chart import INSURANCE_ROW, ROWS, Cell, Row
from coach.strategy.grading import Grader
from coach.strategy.neighbours import resembling
from coach.strategy.prose import upcard_list
from coach.training.answer import Item
from coach.training.memory import Mastery, Memory
from coach.training.spots import Form, Spot, spots_at


class Only(StrEnum):
    WEAK = "weak"
    MISTAKES = "mistakes"


class Order(StrEnum):
    COACHED = "coached"
    NATURAL = "natural"


@dataclass(frozen=True)
class Drill:
    name: str
    about: str = ""
    rows: Collection[Row] = (*ROWS, INSURANCE_ROW)
    upcards: Collection[int] = UPCARDS
    forms: Collection[Form] = tuple(Form)
    plays: Collection[Action] = tuple(Action)
    neighbours: bool = False
    only: Only | None = None
    order: Order = Order.COACHED


class Request(NamedTuple):
    """What was asked for: drills, which add up, and then two ways of narrowing them."""

    drills: Sequence[Drill]
    upcards: Collection[int] = UPCARDS
    unlike: Grader | None = None  # keep only what is played differently at this other table

    @property
    def title(self) -> str:
        names = ", ".join(drill.name for drill in self.drills)
        narrowed = len(self.upcards) < len(UPCARDS)
        title = f"{names} v {upcard_list(list(self.upcards))}" if narrowed else names
        return f"{title} unlike {self.unlike.table.title}" if self.unlike else title


class Selector:
    def __init__(self, grader: Grader, memories: Mapping[Item, Memory], today: int) -> None:
        self._grader = grader
        self._memories = memories
        self._today = today
        self.spots = spots_at(grader)

    def select(self, request: Request) -> tuple[list[Spot], list[CoachError]]:
        """The spots asked for, and why any one drill has none. Raises if none has any."""
        found: dict[Spot, None] = {}
        empty = []
        for drill in request.drills:
            spots = self._narrow(drill, request, self.spots)
            if not spots or drill.only:
                # Hands that only a mistake leads to are dealt if nothing else fits, or if missed.
                items = {spot.item for spot in spots}
                others = self._narrow(drill, request, self._anywhere)
                spots += [spot for spot in others if spot.item not in items]
            if not spots:
                empty.append(self._why_nothing(drill, request))
            found |= dict.fromkeys(spots)
        if not found:
            raise empty[0]
        return list(found), empty

    @cached_property
    def _anywhere(self) -> list[Spot]:
        return spots_at(self._grader, off_chart=True)

    def look_alikes(self, request: Request, asked: Collection[Spot]) -> list[Spot]:
        """Hands that resemble the ones asked for, with another answer where there are any."""
        items = {spot.item for spot in asked}
        others = [
            spot
            for spot in self.spots
            if spot.item not in items and spot.item.cell.upcard in request.upcards
        ]
        cells = {item.cell for item in items}
        if {cell.row for cell in cells} == {INSURANCE_ROW}:
            return [spot for spot in others if spot.example.upcard == "A"]
        near = [spot for spot in others if cells & {spot.item.cell, *resembling(spot.item.cell)}]
        return _bordering(near, asked) or near

    def _narrow(self, drill: Drill, request: Request, spots: list[Spot]) -> list[Spot]:
        asked = set(self._matching(drill, spots))
        return [
            spot
            for spot in spots
            if spot in asked
            and spot.item.cell.upcard in request.upcards
            and (request.unlike is None or self._differs(spot, request.unlike))
        ]

    def _differs(self, spot: Spot, there: Grader) -> bool:
        cards, upcard, hands, *_ = spot.example
        return (
            spot.item.cell.row != INSURANCE_ROW
            and is_changed(spot.item.cell, self._grader.table, there.table)
            and there.play(situation_at(there.rules, cards, upcard, hands)) != spot.item.play
        )

    def _matching(self, drill: Drill, spots: list[Spot]) -> list[Spot]:
        rows = set(drill.rows)
        within = [
            spot
            for spot in spots
            if spot.item.cell.row in rows
            and spot.item.cell.upcard in drill.upcards
            and spot.form in drill.forms
            and (drill.only is None or self._needs_work(spot.item, drill.only))
        ]
        found = [spot for spot in within if spot.item.play in drill.plays]
        if drill.neighbours:
            tempting = [spot for spot in within if set(spot.example.legal) & set(drill.plays)]
            found += _bordering(tempting, found)
        return found

    def _needs_work(self, item: Item, only: Only) -> bool:
        memory = self._memories.get(item)
        if memory is None:
            return False
        if only is Only.MISTAKES:
            return memory.missed_lately
        return memory.as_of(self._today).mastery(self._today) is not Mastery.SOLID

    def _why_nothing(self, drill: Drill, request: Request) -> CoachError:
        spots = self._anywhere
        cause = f"No hand matches {request._replace(drills=[drill]).title} at this table"
        whole = self._matching(drill, spots)
        upcards = sorted({spot.item.cell.upcard for spot in whole})
        if whole and not set(upcards) & set(request.upcards):
            return CoachError(
                f"{cause}: it comes up only against {upcard_list(upcards)}.", "Change or drop --vs."
            )
        if whole:
            return CoachError(
                "Both tables play those hands alike, so --diff leaves nothing to drill.",
                "See what changes with: coach chart --diff TABLE",
            )
        if drill.only:
            what = "missed lately" if drill.only is Only.MISTAKES else "answered slowly or wrongly"
            return CoachError(
                f"{cause}: none that it can deal has been {what}.", "Practise first with: coach"
            )
        if not any(set(spot.example.legal) & set(drill.plays) for spot in spots):
            return CoachError(
                f"{cause}: its rules allow no {' or '.join(drill.plays)}.",
                "Choose another drill, or another --table.",
            )
        if len(drill.plays) < len(Action):
            return CoachError(
                f"{cause}: the chart never says {' or '.join(drill.plays)} on those hands.",
                "Widen the drill's hands, vs or forms.",
            )
        return CoachError(
            f"{cause}: its rules never leave a decision on such a hand.",
            "Widen the drill, or see the rules with: coach table show",
        )


def _bordering(spots: Iterable[Spot], asked: Collection[Spot]) -> list[Spot]:
    """The spots that resemble one of those asked for, yet have another answer."""
    plays: dict[Cell, set[Action]] = {}
    for spot in asked:
        for cell in (spot.item.cell, *resembling(spot.item.cell)):
            plays.setdefault(cell, set()).add(spot.item.play)
    return [spot for spot in spots if plays.get(spot.item.cell, set()) - {spot.item.play}]
