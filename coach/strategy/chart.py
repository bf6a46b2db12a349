"""A basic-strategy chart, and how a hand is read from it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cache, lru_cache
from itertools import combinations_with_replacement
from typing import NamedTuple

from coach.game.actions import Action, Situation, situation_at
from coach.game.cards import UPCARDS, VALUE, VALUE_RANKS, HandState, rank_worth, state_of
from coach.game.rules import Rules

# A cell's code lists actions in order of preference.
CODES = {
    "H": (Action.HIT,),
    "S": (Action.STAND,),
    "P": (Action.SPLIT,),
    "Dh": (Action.DOUBLE, Action.HIT),
    "Ds": (Action.DOUBLE, Action.STAND),
    "Rh": (Action.SURRENDER, Action.HIT),
    "Rs": (Action.SURRENDER, Action.STAND),
    "Rp": (Action.SURRENDER, Action.SPLIT),
}
_CODE_OF = {actions: code for code, actions in CODES.items()}


class Kind(StrEnum):
    HARD = "hard"
    SOFT = "soft"
    PAIRS = "pairs"
    INSURANCE = "insurance"


class Row(NamedTuple):
    kind: Kind
    number: int  # the total, or the value of the paired card

    @property
    def label(self) -> str:
        """`16` or `8,8`, as printed under a section's heading."""
        if self.kind is Kind.PAIRS:
            return f"{rank_worth(self.number)},{rank_worth(self.number)}"
        return str(self.number)

    def __str__(self) -> str:
        if self.kind is Kind.INSURANCE:
            return "insurance"
        return self.label if self.kind is Kind.PAIRS else f"{self.kind} {self.number}"


class Cell(NamedTuple):
    row: Row
    upcard: int

    def __str__(self) -> str:
        if self.row == INSURANCE_ROW:
            return str(self.row)
        return f"{self.row} v {rank_worth(self.upcard)}"


SECTIONS = {
    Kind.HARD: tuple(Row(Kind.HARD, total) for total in range(4, 21)),
    Kind.SOFT: tuple(Row(Kind.SOFT, total) for total in range(12, 21)),
    Kind.PAIRS: tuple(Row(Kind.PAIRS, value) for value in UPCARDS),
}
ROWS = tuple(row for rows in SECTIONS.values() for row in rows)
CELLS = tuple(Cell(row, upcard) for row in ROWS for upcard in UPCARDS)
INSURANCE_ROW = Row(Kind.INSURANCE, 0)
SOFT_12 = Row(Kind.SOFT, 12)


def code_for(first: Action, fallbacks: Sequence[Action]) -> str:
    """The code that leads with `first`, and has the earliest of the fallbacks that it can."""
    return _CODE_OF.get((first,)) or next(
        _CODE_OF[first, then] for then in fallbacks if (first, then) in _CODE_OF
    )


def row_of_total(total: HandState) -> Row:
    return Row(Kind.SOFT if total.soft else Kind.HARD, total.points)


def total_cell(pair: Cell) -> Cell:
    return Cell(row_of_total(state_of((rank_worth(pair.row.number),) * 2)), pair.upcard)


@lru_cache(maxsize=4096)
def cell_of(situation: Situation) -> Cell:
    """A pair that can be split is read from the pairs; every other hand from its total."""
    if situation.is_insurance:
        row = INSURANCE_ROW
    elif Action.SPLIT in situation.legal:
        row = Row(Kind.PAIRS, VALUE[situation.cards[0]])
    else:
        row = row_of_total(situation.state)
    return Cell(row, VALUE[situation.upcard])


@cache
def two_card_hands(row: Row) -> tuple[tuple[str, str], ...]:
    """The hands that a row stands for: no pairs, unless it has nothing else."""
    if row.kind is Kind.PAIRS:
        return ((rank_worth(row.number),) * 2,)
    ranks = ["A", *reversed(VALUE_RANKS[1:])]
    hands = [
        (first, second)
        for place, first in enumerate(ranks)
        for second in ranks[place:]
        if row_of_total(state_of((first, second))) == row
    ]
    return tuple([hand for hand in hands if hand[0] != hand[1]] or hands)


def three_card_hands(row: Row) -> tuple[tuple[str, ...], ...]:
    hands = combinations_with_replacement(VALUE_RANKS, 3)
    return tuple(cards for cards in hands if row_of_total(state_of(cards)) == row)


def legal_in(rules: Rules, cell: Cell) -> tuple[Action, ...]:
    """What a table allows on the first two cards of this cell."""
    legal = situation_at(rules, two_card_hands(cell.row)[0], rank_worth(cell.upcard)).legal
    return tuple(play for play in legal if play is not Action.SPLIT or cell.row.kind is Kind.PAIRS)


@dataclass(frozen=True)
class Chart:
    codes: Mapping[Cell, str]
    insures: bool | None = None  # None in basic strategy, which never does

    def __getitem__(self, cell: Cell) -> str:
        return self.codes[cell]

    def row(self, row: Row) -> tuple[str, ...]:
        return tuple(self.codes[Cell(row, upcard)] for upcard in UPCARDS)

    def play(self, situation: Situation) -> Action | None:
        """The first action of the hand's cell that is on offer, if any is."""
        if situation.is_insurance:
            return Action.INSURE if self.insures else Action.DECLINE
        code = self.codes.get(cell_of(situation), "S")  # 21 has no row
        for action in CODES[code]:
            if action in situation.in_full:
                return action
        return None

    def plays(self, cell: Cell, rules: Rules) -> tuple[Action, ...]:
        """A cell's actions, less any that this table never allows there."""
        actions = CODES[self.codes[cell]]
        return actions if len(actions) == 1 or actions[0] in legal_in(rules, cell) else actions[1:]

    def bands(self, kind: Kind) -> list[tuple[str, Row]]:
        """A section's lines as on a printed card, where like rows at either end share a line."""
        rows = SECTIONS[kind]
        if kind is Kind.PAIRS:
            return [(row.label, row) for row in rows]
        low, high = 0, len(rows) - 1
        while kind is Kind.HARD and low < 4 and self.row(rows[low + 1]) == self.row(rows[0]):
            low += 1
        while rows[high].number > 17 and self.row(rows[high - 1]) == self.row(rows[-1]):
            high -= 1
        bands = [(row.label, row) for row in rows[low : high + 1]]
        if low:
            bands[0] = (f"{rows[0].label}-{rows[low].label}", rows[low])
        if high < len(rows) - 1:
            bands[-1] = (f"{rows[high].label}+", rows[high])
        return bands
