"""Items as a table poses them: how often, in which groups, and what each mistake would cost."""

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

_LEAST_COST = 0.003  # a toss-up, or a cell that the solver disputes, is still worth learning
_CLOSE = 0.05  # a rival play this near makes a real decision of an otherwise plain hand


@dataclass(eq=False, frozen=True)
class Decision:
    item: Item
    groups: list[HandGroup]
    frequency: float  # times per round
    costs: dict[Action, float]  # of each wrong action, on the commonest hand that allows it
    usual: Action | None = None  # in a special cell, the play that it departs from

    @cached_property
    def obvious(self) -> bool:
        """A hand that hardly anyone gets wrong: hit 8 or less, stand on a made hand."""
        plain = _plain_play(self.item.cell.row) is self.item.play and not self.item.system
        return plain and min(self.costs.values()) >= _CLOSE

    @property
    def openings(self) -> list[HandGroup]:
        return [group for group in self.groups if group.form is HandForm.OPENING]

    @cached_property
    def rare(self) -> bool:
        """The chart has a special cell only where it matters, so what that costs decides."""
        return not self.usual and all(is_rare(group.example) for group in self.groups)

    @cached_property
    def losses(self) -> dict[Action, float]:
        """Bets lost a round by making each mistake wherever it is allowed."""
        return {
            mistake: cost * sum([g.frequency for g in self.groups if mistake in g.example.legal])
            for mistake, cost in self.costs.items()
        }

    @cached_property
    def circumstances(self) -> set[Circumstance]:
        """Those in which it can be asked."""
        return {one for one in Circumstance if any(group.can_test(one) for group in self.groups)}


def is_rare(hand: Situation) -> bool:
    """A hand after a re-split, or one of five cards or more."""
    return hand.hands > 2 or len(hand.cards) > 4


def _plain_play(row: Row) -> Action | None:
    """What anyone would do with a total too low to bust or too good to touch."""
    if row.is_special:
        return None
    if row.kind is RowKind.HARD and row.number <= 8:
        return Action.HIT
    made = {RowKind.HARD: 17, RowKind.SOFT: 19, RowKind.PAIRS: 10}.get(row.kind)
    return Action.STAND if made and row.number >= made else None


def decisions_of(grader: Grader, groups: Iterable[HandGroup]) -> list[Decision]:
    by_item: dict[Item, list[HandGroup]] = defaultdict(list)
    for group in groups:
        by_item[group.item].append(group)
    return [_decision(grader, item, groups) for item, groups in by_item.items()]


def _decision(grader: Grader, item: Item, groups: list[HandGroup]) -> Decision:
    costs: dict[Action, float] = {}
    for group in sorted(groups, key=lambda group: -group.frequency):
        if len(group.example.legal) > len(costs) + 1:
            costs = grader.costs(group.example) | costs
    return Decision(
        item,
        groups,
        sum(group.frequency for group in groups),
        {action: max(cost, _LEAST_COST) for action, cost in costs.items()},
        _usual_play(grader, item.cell, costs) if item.cell.row.is_special else None,
    )


def _usual_play(grader: Grader, cell: Cell, wrong: Collection[Action]) -> Action | None:
    return next((play for play in CODES[grader.chart[cell.broader]] if play in wrong), None)
