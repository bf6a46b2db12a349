"""The wrong plays that people make on purpose, because they look like good ideas."""

from typing import NamedTuple

from coach.game.actions import Action
from coach.game.cards import ACE, TEN, UPCARDS, WEAK_UPCARDS
from coach.strategy.chart import INSURANCE_ROW, Cell, Row, RowKind

_STRONG_UPCARDS = (7, 8, 9, TEN, ACE)


class Temptation(NamedTuple):
    """A well-known mistake: this play, on this row, against these upcards.

    At some tables it is the right play against some of the upcards, and so is no mistake there.
    """

    play: Action
    row: Row
    upcards: tuple[int, ...]

    @property
    def cells(self) -> list[Cell]:
        """The cells of the chart in which players are tempted to make this wrong play."""
        return [Cell(self.row, upcard) for upcard in self.upcards]


TEMPTATIONS = (
    Temptation(Action.SPLIT, Row(RowKind.PAIRS, TEN), WEAK_UPCARDS),
    Temptation(Action.SPLIT, Row(RowKind.PAIRS, 5), (*WEAK_UPCARDS, 7, 8, 9)),
    Temptation(Action.HIT, Row(RowKind.HARD, 17), _STRONG_UPCARDS),
    Temptation(Action.STAND, Row(RowKind.HARD, 16), _STRONG_UPCARDS),
    Temptation(Action.DOUBLE, Row(RowKind.HARD, 7), (5, 6)),
    Temptation(Action.DOUBLE, Row(RowKind.HARD, 8), WEAK_UPCARDS),
    Temptation(Action.DOUBLE, Row(RowKind.SOFT, 19), WEAK_UPCARDS),
    Temptation(Action.DOUBLE, Row(RowKind.SOFT, 20), WEAK_UPCARDS),
    Temptation(Action.STAND, Row(RowKind.PAIRS, 9), (*WEAK_UPCARDS, 7, 8, 9)),
    Temptation(Action.STAND, Row(RowKind.SOFT, 17), UPCARDS),
    Temptation(Action.STAND, Row(RowKind.SOFT, 18), (9, TEN)),
    Temptation(Action.INSURE, INSURANCE_ROW, (ACE,)),
)
TEMPTING_PLAYS = frozenset(
    (temptation.play, cell) for temptation in TEMPTATIONS for cell in temptation.cells
)
