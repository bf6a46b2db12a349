"""An index play, as a table holds it: a cell whose play turns on the count."""

from typing import NamedTuple

from coach.game.actions import Action
from coach.game.cards import ACE
from coach.strategy.chart import INSURANCE_ROW, Cell
from coach.strategy.prose import sentence_case, signed

INSURANCE_CELL = Cell(INSURANCE_ROW, ACE)
# A cell is a ladder of yes-or-no questions, and each index answers one: that of its bolder play.
BOLDNESS = (
    Action.DECLINE,
    Action.HIT,
    Action.STAND,
    Action.DOUBLE,
    Action.SPLIT,
    Action.SURRENDER,
    Action.INSURE,
)

FARTHEST_COUNT = 40  # a bet or a play can be given for any count this near to 0


class IndexPlay(NamedTuple):
    cell: Cell
    at: int  # the count
    at_or_above: Action
    below: Action

    @property
    def bold(self) -> Action:
        return max(self.at_or_above, self.below, key=BOLDNESS.index)

    def play(self, count: int) -> Action:
        return self.at_or_above if count >= self.at else self.below

    @property
    def plays(self) -> str:
        return f"{self.at_or_above} at {signed(self.at)} or more, else {self.below}"

    def __str__(self) -> str:
        return f"{sentence_case(str(self.cell))}: {self.plays}."
