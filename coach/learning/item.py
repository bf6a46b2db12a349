"""The item, which is the unit of learning: one cell of the chart and its correct play."""

from functools import cache
from typing import NamedTuple

from coach.game.actions import Action, Situation
from coach.game.cards import UPCARDS
from coach.strategy.chart import INSURANCE_ROW, ROWS, Cell, HandCondition, Row, RowKind
from coach.strategy.grading import Grader


class Item(NamedTuple):
    """One thing to learn: a chart cell and its correct play, such as "hard 16 v 10, hit".

    A cell's fallback, its second choice, is an item of its own: soft 18 v 4 is a double, but on
    three cards a stand. So is each special play, and each play at a count.

    An item names no table, so what a player knows carries over to any table where the play is the
    same.
    """

    cell: Cell
    play: Action
    fallback: bool = False  # the cell's first choice is not allowed on this hand
    system: str = ""  # the counting system, for a play at a count; empty for basic strategy
    cards: int = 2  # 3 for a play at a count on three cards or more, which is learnt separately

    @property
    def is_variant(self) -> bool:
        """Whether this is a secondary play of its chart cell, learnt apart from the main one.

        That is a fallback for when the first choice is not allowed, or a counter's index play on
        three cards or more.
        """
        return self.fallback or self.cards > 2

    @property
    def key(self) -> str:
        """The text that the history stores for this item, such as `hard 16 10 hit 0`.

        The fields are the kind of hand, its number, the upcard, the play, and 1 or 0 for
        `is_variant`. An index play adds its counting system.
        """
        (kind, number, when), upcard = self.cell
        row = f"{number}:{when.tag}".rstrip(":")
        return f"{kind} {row} {upcard} {self.play} {self.is_variant:d} {self.system}".rstrip()

    def __str__(self) -> str:
        return f"{self.cell}, second choice" if self.is_variant else str(self.cell)


@cache
def item_from_key(key: str) -> Item:
    """Parse an `Item.key` back into its item. Raises ValueError if it is not a valid key."""
    kind, label, upcard, play, variant, *system = key.split()
    number, _, tag = label.partition(":")
    row = Row(RowKind(kind), int(number), HandCondition.from_tag(tag))
    if row.plain not in (*ROWS, INSURANCE_ROW) or int(upcard) not in UPCARDS:
        raise ValueError(key)
    item = Item(Cell(row, int(upcard)), Action(play), system="".join(system))
    if variant != "1":
        return item
    return item._replace(cards=3) if system else item._replace(fallback=True)


def item_at(grader: Grader, situation: Situation) -> Item:
    """The chart cell and correct play for this hand."""
    return Item(
        grader.chart.cell_for(situation), grader.play(situation), grader.is_fallback(situation)
    )
