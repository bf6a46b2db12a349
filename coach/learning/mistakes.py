"""Each decision's wrong plays: what draws a player to one, and what habit it would give away."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from enum import IntEnum, StrEnum, auto
from sys import intern
from typing import NamedTuple

from coach.game.actions import Action
from coach.game.cards import WEAK_UPCARDS
from coach.learning.decisions import Decision
from coach.learning.item import Item
from coach.strategy.chart import Cell
from coach.strategy.neighbours import adjoining, either_side
from coach.strategy.temptations import TEMPTING

COSTLY = 0.0004  # of a bet, each round: a tenth of the edge at an ordinary table


class MistakeReason(IntEnum):
    """Of several, the first counts."""

    TEMPTING = auto()  # a well-known mistake, against the upcard where it costs least
    NEXT_UPCARD = auto()  # the right play one column along
    RIVAL = auto()  # the second best play, with or without surrender, which many forget
    UNTAUGHT = auto()  # what the dealer would do, or a well-known mistake against another upcard
    NEXT_ROW = auto()  # the right play one row up or down
    NONE = auto()


class Lean(StrEnum):
    """Which way a mistake errs. Most players make far more of one sort than of the other."""

    TIMID = "timid"  # stands too soon, insures, or hits where the chart has a further move
    BOLD = "bold"  # draws once too often, or doubles, splits or surrenders where the chart does not


class MistakeGroups(NamedTuple):
    """The groups that a mistake is in. Those in one group tend to be made by the same players.

    Each is named by a string, since every pick looks up every mistake, and a string is quickest.
    """

    sort: str  # the same reason
    family: str  # the same wrong play for the same right one, in a section, on low or high upcards
    row: str  # the same wrong play in the same row
    cell: str  # the same wrong play in the same cell


class Mistake(NamedTuple):
    play: Action
    reason: MistakeReason
    lean: Lean
    plain: bool  # on a hand that hardly anyone gets wrong, and no temptation there
    loss: float  # bets a round, if it is made whenever this decision allows it
    habit: float  # bets a round, for the dearest habit that would show here first; or 0
    kin: MistakeGroups


class WrongPlay(NamedTuple):
    decision: Decision
    play: Action

    @property
    def cost(self) -> float:
        return self.decision.costs[self.play]

    @property
    def tempts(self) -> bool:
        """So does the ordinary chart's play, where a special cell departs from it."""
        return self.play is self.decision.usual or (self.play, self.decision.item.cell) in TEMPTING

    @property
    def lean(self) -> Lean:
        passes_up_a_move = self.play is Action.HIT and self.decision.item.play is not Action.STAND
        is_timid = passes_up_a_move or self.play in (Action.STAND, Action.INSURE)
        return Lean.TIMID if is_timid else Lean.BOLD

    @property
    def copies_the_dealer(self) -> bool:
        draws = self.decision.groups[0].example.state.points < 17
        return self.play is (Action.HIT if draws else Action.STAND)


_Edges = dict[
    WrongPlay, list[Cell]
]  # the adjoining cells in which each wrong play is the right one


def mistakes_of(decisions: Sequence[Decision]) -> dict[Item, list[Mistake]]:
    edges, tempting = _edges(decisions), most_tempting(decisions)
    habits = _habits(edges)
    found: dict[Item, list[Mistake]] = {decision.item: [] for decision in decisions}
    for wrong, across in edges.items():
        decision, play = wrong
        reason = MistakeReason.TEMPTING if wrong in tempting else _reason_for(wrong, across)
        plain = decision.obvious and reason > MistakeReason.NEXT_UPCARD and not wrong.tempts
        kin = _kin(wrong, reason, plain=plain)
        found[decision.item].append(
            Mistake(play, reason, wrong.lean, plain, decision.losses[play], habits[wrong], kin)
        )
    return found


def in_cell(cell: Cell, play: Action, *, plain: bool) -> str:
    """The name that a `MistakeGroups` has for this wrong play in this cell."""
    return intern(f"{cell} {play} {plain:d}")


def _kin(wrong: WrongPlay, reason: MistakeReason, *, plain: bool) -> MistakeGroups:
    item = wrong.decision.item
    row, upcard = item.cell
    hands = f"{row.kind} {item.play} {item.is_variant:d} {upcard in WEAK_UPCARDS:d}"
    return MistakeGroups(
        sort=intern(f"{reason.name} {plain:d}"),
        family=intern(f"{hands} {wrong.play} {plain:d}"),
        row=intern(f"{row} {wrong.play} {plain:d}"),
        cell=in_cell(item.cell, wrong.play, plain=plain),
    )


def most_tempting(decisions: Iterable[Decision]) -> list[WrongPlay]:
    """Each well-known mistake that is one at this table, where it costs least and so looks best."""
    rows: dict[Hashable, list[WrongPlay]] = defaultdict(list)
    for wrong in (WrongPlay(decision, play) for decision in decisions for play in decision.costs):
        if wrong.tempts:
            rows[wrong.play, wrong.decision.item.cell.row].append(wrong)
    return [min(row, key=lambda wrong: wrong.cost) for row in rows.values()]


def _reason_for(wrong: WrongPlay, across: list[Cell]) -> MistakeReason:
    if _is_next_upcard(wrong, across):
        return MistakeReason.NEXT_UPCARD
    played_on = [
        cost for play, cost in wrong.decision.costs.items() if play is not Action.SURRENDER
    ]
    if wrong.cost <= min(played_on, default=wrong.cost):
        return MistakeReason.RIVAL
    if wrong.tempts or wrong.copies_the_dealer:
        return MistakeReason.UNTAUGHT
    return MistakeReason.NEXT_ROW if across else MistakeReason.NONE


def _edges(decisions: Sequence[Decision]) -> _Edges:
    plays: dict[Cell, list[Action]] = defaultdict(list)
    for decision in sorted(decisions, key=lambda decision: decision.item.is_variant):
        plays[decision.item.cell].append(decision.item.play)
    found: _Edges = {}
    for decision in decisions:
        across: dict[Action, list[Cell]] = {p: [] for p in (decision.item.play, *decision.costs)}
        for cell in adjoining(decision.item.cell):
            if allowed := [play for play in plays[cell] if play in across]:
                across[allowed[0]].append(cell)
        found |= {WrongPlay(decision, play): across[play] for play in decision.costs}
    return found


def _habits(edges: _Edges) -> dict[WrongPlay, float]:
    """A habit is one wrong play over some cells. It shows first where it costs least a hand."""
    extents: dict[Hashable, list[WrongPlay]] = defaultdict(list)
    by_item = {wrong.decision.item: wrong.decision for wrong in edges if not wrong.decision.rare}
    for wrong, across in edges.items():
        if wrong.decision.rare:  # no place to look for one
            continue
        item, play = wrong.decision.item, wrong.play
        for extent in _extents(wrong, across):
            extents[item.play, play, item.is_variant, extent].append(wrong)
        if _is_next_upcard(wrong, across):  # this edge may have moved by a column, or by two
            cells = [item.cell, *either_side(item.cell)]
            alike = filter(None, (by_item.get(item._replace(cell=cell)) for cell in cells))
            extents[wrong] = [wrong]
            extents[wrong, 2] = [WrongPlay(other, play) for other in alike if play in other.costs]
    found: dict[WrongPlay, float] = defaultdict(float)
    for wrongs in extents.values():
        first = min(wrongs, key=lambda wrong: wrong.cost)
        loss = sum(decision.losses[play] for decision, play in wrongs)
        found[first] = max(found[first], loss)
    return found


def _extents(wrong: WrongPlay, across: list[Cell]) -> Iterator[Hashable]:
    """Names for the stretches of chart over which a habit could take in this wrong play."""
    row, upcard = cell = wrong.decision.item.cell
    weak = upcard in WEAK_UPCARDS
    if wrong.play is wrong.decision.usual:  # every such line of the chart may be ignored
        yield row.when
    if wrong.tempts:
        yield from (cell, row, (row, weak))
    elif wrong.copies_the_dealer:  # a rule is ignored, along its row or down a column
        yield from (row, (row, weak), (row.kind, upcard))
    for other in across:  # the edge of a rule has moved, for all its rows or all its upcards
        yield (row.kind, upcard, other.upcard) if other.row == row else (row, other.row, weak)


def _is_next_upcard(wrong: WrongPlay, across: list[Cell]) -> bool:
    return any(cell.row == wrong.decision.item.cell.row for cell in across)
