"""An item: one thing to know about the chart."""

from functools import cache
from typing import NamedTuple

from coach.game.actions import Action, Situation
from coach.game.cards import UPCARDS
from coach.strategy.chart import INSURANCE_ROW, ROWS, Cell, HandCondition, Row, RowKind
from coach.strategy.grading import Grader


class Item(NamedTuple):
    """One thing to know. It names no table, so it carries to wherever the play is the same."""

    cell: Cell
    play: Action
    fallback: bool = False  # the cell's first choice is not allowed on this hand
    system: str = ""  # for a play at a count, which is apart from basic strategy
    cards: int = 2  # the fewest that its hands hold, where longer hands are an item of their own

    @property
    def is_variant(self) -> bool:
        """Whether it is something besides what the cell gives two fresh cards."""
        return self.fallback or self.cards > 2

    @property
    def key(self) -> str:
        (kind, number, when), upcard = self.cell
        row = f"{number}:{when.tag}".rstrip(":")
        return f"{kind} {row} {upcard} {self.play} {self.is_variant:d} {self.system}".rstrip()

    def __str__(self) -> str:
        return f"{self.cell}, fallback" if self.is_variant else str(self.cell)


@cache
def item_from_key(key: str) -> Item:
    kind, label, upcard, play, variant, *system = key.split()
    number, _, tag = label.partition(":")
    row = Row(RowKind(kind), int(number), HandCondition.tagged(tag))
    if row.plain not in (*ROWS, INSURANCE_ROW) or int(upcard) not in UPCARDS:
        raise ValueError(key)
    item = Item(Cell(row, int(upcard)), Action(play), system="".join(system))
    if variant != "1":
        return item
    return item._replace(cards=3) if system else item._replace(fallback=True)


def item_at(grader: Grader, situation: Situation) -> Item:
    return Item(
        grader.chart.cell_for(situation), grader.play(situation), grader.is_fallback(situation)
    )
