"""Items as a table poses them: how often, in which spots, and what each mistake would cost."""

from collections import defaultdict
from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from functools import cached_property

from coach.game.actions import Action
from coach.strategy.chart import Kind, Row
from coach.strategy.grading import Grader
from coach.training.answer import Item
from coach.training.spots import Spot

_LEAST_COST = 0.003  # a toss-up, or a cell that the solver disputes, is still worth learning
_CLOSE = 0.05  # a rival play this near makes a real decision of an otherwise plain hand


@dataclass(eq=False, frozen=True)
class Topic:
    item: Item
    spots: list[Spot]
    frequency: float  # times per round
    costs: dict[Action, float]  # of each wrong action, on the commonest hand that allows it

    @cached_property
    def margin(self) -> float:
        return min(self.costs.values())

    @cached_property
    def obvious(self) -> bool:
        """A hand that hardly anyone gets wrong: hit 8 or less, stand on a made hand."""
        return _plain_play(self.item.cell.row) is self.item.play and self.margin >= _CLOSE

    @cached_property
    def family(self) -> Hashable:
        """Shared by items that tend to be known, or not, together."""
        (row, upcard), play, fallback = self.item
        return row.kind, play, fallback, self.obvious, 2 <= upcard <= 6


def _plain_play(row: Row) -> Action | None:
    """What anyone would do with a total too low to bust or too good to touch."""
    if row.kind is Kind.HARD and row.number <= 8:
        return Action.HIT
    made = {Kind.HARD: 17, Kind.SOFT: 19, Kind.PAIRS: 10}.get(row.kind)
    return Action.STAND if made and row.number >= made else None


def topics_of(grader: Grader, spots: Iterable[Spot]) -> list[Topic]:
    by_item: dict[Item, list[Spot]] = defaultdict(list)
    for spot in spots:
        by_item[spot.item].append(spot)
    return [_topic(grader, item, spots) for item, spots in by_item.items()]


def _topic(grader: Grader, item: Item, spots: list[Spot]) -> Topic:
    costs: dict[Action, float] = {}
    for spot in sorted(spots, key=lambda spot: -spot.frequency):
        if len(spot.example.legal) > len(costs) + 1:
            costs = grader.costs(spot.example) | costs
    return Topic(
        item,
        spots,
        sum(spot.frequency for spot in spots),
        {action: max(cost, _LEAST_COST) for action, cost in costs.items()},
    )
