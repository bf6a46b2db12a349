"""The decisions at one table: how often each comes up, and what each wrong play costs."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import cached_property

from coach.game.actions import Action, Situation
from coach.learning.circumstances import Circumstance
from coach.learning.hand_groups import HandForm, HandGroup
from coach.learning.item import Item
from coach.strategy.chart import CODES, Cell, Row, RowKind
from coach.strategy.grading import Grader

# Both are in bets. No wrong play is priced under the first, since a toss-up, or a cell that the
# solver disputes, is still worth learning.
_LEAST_COST = 0.003
_CLOSE_CALL = 0.05  # a hand is not obvious if some wrong play costs less than this


@dataclass(eq=False, frozen=True)
class Decision:
    """One item (a chart cell and its correct play) as it comes up at one table."""

    item: Item
    groups: list[HandGroup]  # the hands on which it comes up
    frequency: float  # times per round
    costs: dict[Action, float]  # bets lost by each wrong play, on the commonest hand that allows it
    # For a special cell, such as one for 4 cards or more: the ordinary cell's play, wrong here.
    ordinary_play: Action | None = None

    @cached_property
    def obvious(self) -> bool:
        """Whether hardly anyone gets this wrong: a hit on hard 8 or less, a stand on a made hand.

        A made hand is hard 17 or more, soft 19 or more, or 10,10. A decision is never obvious if
        some wrong play costs under 0.05 bets, or if it is a counter's index play. Those that are
        not obvious are called the real decisions.
        """
        if self.item.system or _obvious_play(self.item.cell.row) is not self.item.play:
            return False
        return min(self.costs.values()) >= _CLOSE_CALL

    @property
    def openings(self) -> list[HandGroup]:
        """The groups of hands in which this decision comes up on the first two cards dealt."""
        return [group for group in self.groups if group.form is HandForm.OPENING]

    @cached_property
    def rare(self) -> bool:
        """Whether this decision comes up only after a re-split, or on five cards or more.

        It is never rare if the chart makes an exception for it, such as a different play on five
        cards or more. The chart has an exception only where it matters, so its cost alone decides
        how much it is asked.
        """
        return not self.ordinary_play and all(is_rare(group.example) for group in self.groups)

    @cached_property
    def losses(self) -> dict[Action, float]:
        """For each wrong play, the bets lost per round by making it whenever it is allowed."""
        return {
            mistake: cost * sum([g.frequency for g in self.groups if mistake in g.example.legal])
            for mistake, cost in self.costs.items()
        }

    @cached_property
    def circumstances(self) -> set[Circumstance]:
        """The circumstances, such as after a split, in which this decision can be asked."""
        return {
            circumstance
            for circumstance in Circumstance
            if any(group.can_test(circumstance) for group in self.groups)
        }


def is_rare(hand: Situation) -> bool:
    """Whether the hand follows a re-split, or has five cards or more."""
    return hand.hands > 2 or len(hand.cards) > 4


def _obvious_play(row: Row) -> Action | None:
    """Hit for hard 8 or less; stand from hard 17, from soft 19 and on 10,10; otherwise None."""
    if row.is_special:
        return None
    if row.kind is RowKind.HARD and row.number <= 8:
        return Action.HIT
    stands_from = {RowKind.HARD: 17, RowKind.SOFT: 19, RowKind.PAIRS: 10}.get(row.kind)
    return Action.STAND if stands_from and row.number >= stands_from else None


def decisions_of(grader: Grader, groups: Iterable[HandGroup]) -> list[Decision]:
    """Gather groups of hands into one decision for each chart cell and correct play."""
    by_item: dict[Item, list[HandGroup]] = defaultdict(list)
    for group in groups:
        by_item[group.item].append(group)
    return [_build_decision(grader, item, groups) for item, groups in by_item.items()]


def _build_decision(grader: Grader, item: Item, groups: list[HandGroup]) -> Decision:
    """Make the `Decision` for a chart cell and its correct play, from the hands where it comes up.

    Its frequency is the groups' total. Each wrong play is priced on the commonest group that allows
    it.
    """
    costs: dict[Action, float] = {}
    for group in sorted(groups, key=lambda group: -group.frequency):
        if len(group.example.legal) > len(costs) + 1:  # it allows a wrong play not yet priced
            costs = grader.costs(group.example) | costs
    return Decision(
        item,
        groups,
        sum(group.frequency for group in groups),
        {action: max(cost, _LEAST_COST) for action, cost in costs.items()},
        _ordinary_cells_play(grader, item.cell, costs) if item.cell.row.is_special else None,
    )


def _ordinary_cells_play(
    grader: Grader, cell: Cell, wrong_plays: Collection[Action]
) -> Action | None:
    """The play that the chart would make without this cell's exception, if that is wrong here.

    `cell` is an exception to a broader cell, such as one for 4 cards or more. The result is the
    first of the broader cell's plays that is among `wrong_plays`, or None.
    """
    return next((play for play in CODES[grader.chart[cell.broader]] if play in wrong_plays), None)
