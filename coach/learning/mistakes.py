"""Each decision's wrong plays: what draws a player to one, and what habit it would reveal.

A habit is one wrong play made over some stretch of the chart. It is one of these:

- A rule of the chart ignored, so that the player does what the dealer would.
- An edge of a rule moved, by a row or by one or two upcards.
- A tempting play: splitting tens or fives, doubling hard 7 or 8 or soft 19 or 20, hitting hard 17,
  standing on nines, on hard 16, on soft 17 or on soft 18 against a 9 or a 10, or taking insurance.
  `coach.strategy.temptations` lists them. In a special cell, the ordinary cell's play is tempting
  too.

Habits that show only on long hands or after a split are in `probes.py`.
"""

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
from coach.strategy.neighbours import adjoining_cells, cells_either_side
from coach.strategy.temptations import TEMPTING_PLAYS

# The loss that counts as costly, in bets per round: a tenth of the house edge at an ordinary table.
COSTLY_LOSS = 0.0004


class MistakeReason(IntEnum):
    """What draws a player to a wrong play. Where several apply, the first listed is used."""

    TEMPTING = auto()  # a well-known mistake, against the upcard where it costs least
    NEXT_UPCARD = auto()  # the right play one column along
    RIVAL = auto()  # the second best play, counting surrender or not, since many forget it
    UNTAUGHT = auto()  # what the dealer would do, or a well-known mistake against another upcard
    NEXT_ROW = auto()  # the right play one row up or down
    NONE = auto()


class Lean(StrEnum):
    """Whether a mistake is timid or bold. Most players make far more of one than the other."""

    TIMID = "timid"  # stands too soon, insures, or hits where the chart has a further move
    BOLD = "bold"  # draws once too often, or doubles, splits or surrenders where the chart does not


class MistakeGroups(NamedTuple):
    """The names of the groups of similar mistakes that one mistake belongs to.

    Those in one group tend to be made by the same players. The names are strings because choosing
    each question looks up every mistake, and a string is the quickest key.
    """

    reason: str  # the same `MistakeReason`
    family: str  # the same wrong play for the same right one, in a section, on low or high upcards
    row: str  # the same wrong play in the same row
    cell: str  # the same wrong play in the same cell


class Mistake(NamedTuple):
    """One wrong play at one decision, with what the model of the player needs to know about it."""

    play: Action
    reason: MistakeReason
    lean: Lean
    is_on_obvious_hand: (
        bool  # the hand is obvious, and nothing in particular draws a player to this play
    )
    loss: float  # bets a round, if it is made whenever this decision allows it
    habit_loss: float  # bets a round, for the costliest habit that would show here first; or 0
    groups: MistakeGroups


class WrongPlay(NamedTuple):
    """A decision, and a play that is wrong there."""

    decision: Decision
    play: Action

    @property
    def cost(self) -> float:
        """The bets lost each time that this play is made."""
        return self.decision.costs[self.play]

    @property
    def tempts(self) -> bool:
        """Whether this is a well-known mistake, or ignores an exception that the chart makes here.

        An example of the second is making a total's usual play where 4 cards or more call for
        another.
        """
        return (
            self.play is self.decision.ordinary_play
            or (self.play, self.decision.item.cell) in TEMPTING_PLAYS
        )

    @property
    def lean(self) -> Lean:
        """Whether this wrong play is timid or bold.

        It is timid to stand, to take insurance, or to hit where the chart doubles, splits or
        surrenders. Any other wrong play is bold.
        """
        passes_up_a_move = self.play is Action.HIT and self.decision.item.play is not Action.STAND
        is_timid = passes_up_a_move or self.play in (Action.STAND, Action.INSURE)
        return Lean.TIMID if is_timid else Lean.BOLD

    @property
    def copies_the_dealer(self) -> bool:
        """Whether this play is a hit under 17 or a stand from 17, as a dealer would play."""
        draws = self.decision.groups[0].example.state.points < 17
        return self.play is (Action.HIT if draws else Action.STAND)


# For each wrong play, the adjoining cells in which it is the right one.
_Edges = dict[WrongPlay, list[Cell]]


def mistakes_of(decisions: Sequence[Decision]) -> dict[Item, list[Mistake]]:
    """Describe every wrong play at each of these decisions, keyed by the decision's item."""
    edges = _find_edges(decisions)
    tempting = most_tempting(decisions)
    habit_losses = _habit_losses(edges)
    mistakes: dict[Item, list[Mistake]] = {decision.item: [] for decision in decisions}
    for wrong, right_in in edges.items():
        decision, play = wrong
        reason = MistakeReason.TEMPTING if wrong in tempting else _reason_for(wrong, right_in)
        on_obvious_hand = (
            decision.obvious and reason > MistakeReason.NEXT_UPCARD and not wrong.tempts
        )
        groups = _groups_for(wrong, reason, plain=on_obvious_hand)
        mistakes[decision.item].append(
            Mistake(
                play,
                reason,
                wrong.lean,
                on_obvious_hand,
                decision.losses[play],
                habit_losses[wrong],
                groups,
            )
        )
    return mistakes


def cell_group_name(cell: Cell, play: Action, *, plain: bool) -> str:
    """The key under which evidence on this wrong play in this chart cell is counted.

    `plain` is whether the mistake is on a hand that hardly anyone gets wrong. Such mistakes get a
    key of their own.
    """
    return intern(f"{cell} {play} {plain:d}")


def _groups_for(wrong: WrongPlay, reason: MistakeReason, *, plain: bool) -> MistakeGroups:
    """Name the groups of similar mistakes that this wrong play belongs to.

    There is one each for its `reason` (what draws a player to it), its kind of hand, its row and
    its cell. `plain` means that hardly anyone gets the hand wrong, and gives separate groups.
    """
    item = wrong.decision.item
    row, upcard = item.cell
    hands = f"{row.kind} {item.play} {item.is_variant:d} {upcard in WEAK_UPCARDS:d}"
    return MistakeGroups(
        reason=intern(f"{reason.name} {plain:d}"),
        family=intern(f"{hands} {wrong.play} {plain:d}"),
        row=intern(f"{row} {wrong.play} {plain:d}"),
        cell=cell_group_name(item.cell, wrong.play, plain=plain),
    )


def most_tempting(decisions: Iterable[Decision]) -> list[WrongPlay]:
    """Each well-known mistake at this table, against the upcard where it costs least.

    That is where it looks best. A tempting play is left out wherever the chart makes it right.
    """
    rows: dict[Hashable, list[WrongPlay]] = defaultdict(list)
    for decision in decisions:
        for play in decision.costs:
            wrong = WrongPlay(decision, play)
            if wrong.tempts:
                rows[play, decision.item.cell.row].append(wrong)
    return [min(row, key=lambda wrong: wrong.cost) for row in rows.values()]


def _reason_for(wrong: WrongPlay, right_in: list[Cell]) -> MistakeReason:
    """What draws a player to a wrong play that is not one of the `most_tempting`.

    `right_in` has the adjoining cells in which the play is right.
    """
    if _is_right_against_next_upcard(wrong, right_in):
        return MistakeReason.NEXT_UPCARD
    costs_without_surrender = [
        cost for play, cost in wrong.decision.costs.items() if play is not Action.SURRENDER
    ]
    if wrong.cost <= min(costs_without_surrender, default=wrong.cost):
        return MistakeReason.RIVAL
    if wrong.tempts or wrong.copies_the_dealer:
        return MistakeReason.UNTAUGHT
    return MistakeReason.NEXT_ROW if right_in else MistakeReason.NONE


def _find_edges(decisions: Sequence[Decision]) -> _Edges:
    """For every wrong play, find the adjoining cells of the chart in which that play is right."""
    plays: dict[Cell, list[Action]] = defaultdict(list)
    for decision in sorted(decisions, key=lambda decision: decision.item.is_variant):
        plays[decision.item.cell].append(decision.item.play)
    edges: _Edges = {}
    for decision in decisions:
        cells_by_play: dict[Action, list[Cell]] = {
            action: [] for action in (decision.item.play, *decision.costs)
        }
        for cell in adjoining_cells(decision.item.cell):
            if allowed := [play for play in plays[cell] if play in cells_by_play]:
                cells_by_play[allowed[0]].append(cell)
        edges |= {WrongPlay(decision, play): cells_by_play[play] for play in decision.costs}
    return edges


def _habit_losses(edges: _Edges) -> dict[WrongPlay, float]:
    """For each wrong play, the bets per round lost to the costliest habit that shows there first.

    A habit is one wrong play over some cells. It shows first in the cell where it costs least a
    hand. A wrong play at which no habit shows first has 0. `edges` maps each wrong play to the
    adjoining cells in which that play is right.
    """
    extents: dict[Hashable, list[WrongPlay]] = defaultdict(list)
    by_item = {wrong.decision.item: wrong.decision for wrong in edges if not wrong.decision.rare}
    for wrong, right_in in edges.items():
        if wrong.decision.rare:  # too rare a hand to look for a habit on
            continue
        item = wrong.decision.item
        play = wrong.play
        for extent in _habit_extents(wrong, right_in):
            extents[item.play, play, item.is_variant, extent].append(wrong)
        if _is_right_against_next_upcard(wrong, right_in):
            # This edge of a rule may have moved by one column, or by two.
            cells = [item.cell, *cells_either_side(item.cell)]
            alike = filter(None, (by_item.get(item._replace(cell=cell)) for cell in cells))
            extents[wrong] = [wrong]
            extents[wrong, 2] = [WrongPlay(other, play) for other in alike if play in other.costs]
    losses: dict[WrongPlay, float] = defaultdict(float)
    for wrongs in extents.values():
        shows_first = min(wrongs, key=lambda wrong: wrong.cost)
        loss = sum(decision.losses[play] for decision, play in wrongs)
        losses[shows_first] = max(losses[shows_first], loss)
    return losses


def _habit_extents(wrong: WrongPlay, right_in: list[Cell]) -> Iterator[Hashable]:
    """Yield a key for each stretch of the chart over which a player might repeat this wrong play.

    A stretch is a cell, a row, a column or the like, and its key serves only to group wrong plays.
    `right_in` has the adjoining cells in which the play is right.
    """
    cell = wrong.decision.item.cell
    row, upcard = cell
    weak = upcard in WEAK_UPCARDS
    if (
        wrong.play is wrong.decision.ordinary_play
    ):  # all special rows with this condition may be ignored
        yield row.when
    if wrong.tempts:
        yield from (cell, row, (row, weak))
    elif wrong.copies_the_dealer:  # a rule is ignored, along its row or down a column
        yield from (row, (row, weak), (row.kind, upcard))
    for other in right_in:  # the edge of a rule has moved, for all its rows or all its upcards
        if other.row == row:
            yield (row.kind, upcard, other.upcard)
        else:
            yield (row, other.row, weak)


def _is_right_against_next_upcard(wrong: WrongPlay, right_in: list[Cell]) -> bool:
    """Whether this wrong play would be right with the same hand, one upcard along.

    `right_in` has the adjoining cells in which the play is right.
    """
    return any(cell.row == wrong.decision.item.cell.row for cell in right_in)
