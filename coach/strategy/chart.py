"""A basic-strategy chart, and how a hand is read from it."""

import re
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cache, cached_property, lru_cache
from itertools import combinations_with_replacement, pairwise
from typing import NamedTuple

from coach.game.actions import Action, Situation, situation_at, usual_footings
from coach.game.cards import TEN, UPCARDS, VALUE, VALUE_RANKS, HandState, rank_worth, state_of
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


class RowKind(StrEnum):
    HARD = "hard"
    SOFT = "soft"
    PAIRS = "pairs"
    INSURANCE = "insurance"


class HandCondition(NamedTuple):
    """Which hands a special row is for. A plain row is for any that has no special one."""

    free: bool = False
    cards: int = 0  # any number
    or_more: bool = False

    def fits(self, cards: int, *, free: bool) -> bool:
        longer = self.or_more and cards > self.cards
        return free == self.free and (self.cards in (0, cards) or longer)

    @property
    def tag(self) -> str:
        """As it is stored: `free`, `4-cards` or `free-4-or-more-cards`."""
        length = f"{self.cards}{'-or-more' * self.or_more}-cards" if self.cards else ""
        return "-".join(filter(None, ("free" * self.free, length)))

    @classmethod
    def tagged(cls, tag: str) -> "HandCondition":
        when = cls("free" in tag, int(re.sub(r"\D", "", tag) or 0), "more" in tag)
        if when.tag != tag or when.cards not in (0, *range(3, 7)):
            raise ValueError(tag)
        return when

    def __str__(self) -> str:
        length = f", {self.cards}{'+' * self.or_more} cards" if self.cards else ""
        return ", free hand" * self.free + length


ALWAYS = HandCondition()


class Row(NamedTuple):
    kind: RowKind
    number: int  # the total, or the value of the paired card
    when: HandCondition = ALWAYS

    @property
    def is_special(self) -> bool:
        return any(self.when)

    @property
    def plain(self) -> "Row":
        return Row(self.kind, self.number)

    @property
    def label(self) -> str:
        """`16` or `8,8`, as printed under a section's heading."""
        if self.kind is RowKind.PAIRS:
            return f"{rank_worth(self.number)},{rank_worth(self.number)}"
        return str(self.number)

    @property
    def spelled(self) -> str:
        """As a file labels it, with no heading to help: `pair 8,8` or `free hard 17`."""
        free, cards, or_more = self.when
        length = f" with {cards}{'+' * or_more} cards" if cards else ""
        return f"{'free ' * free}{self.kind.removesuffix('s')} {self.label}{length}"

    def __str__(self) -> str:
        if self.kind is RowKind.INSURANCE:
            return "insurance"
        hand = self.label if self.kind is RowKind.PAIRS else f"{self.kind} {self.number}"
        return f"{hand}{self.when}"


class Cell(NamedTuple):
    row: Row
    upcard: int

    @property
    def plain(self) -> "Cell":
        return Cell(self.row.plain, self.upcard)

    @property
    def broader(self) -> "Cell":
        """The cell that this special one departs from."""
        free, cards, _ = self.row.when
        return Cell(
            Row(self.row.kind, self.row.number, HandCondition(free and cards > 0)), self.upcard
        )

    def __str__(self) -> str:
        if self.row == INSURANCE_ROW:
            return str(self.row)
        return f"{self.row.plain} v {rank_worth(self.upcard)}{self.row.when}"


class RowToRecall(NamedTuple):
    """One line of a chart that is to be filled in. It may stand for several like rows."""

    label: str  # under its section's title
    row: Row
    upcards: tuple[int, ...]

    @property
    def name(self) -> str:
        """`hard 4-8` or `8,8`, which needs no title."""
        return str(self.row).replace(self.row.label, self.label, 1)


SECTIONS = {
    RowKind.HARD: tuple(Row(RowKind.HARD, total) for total in range(4, 21)),
    RowKind.SOFT: tuple(Row(RowKind.SOFT, total) for total in range(12, 21)),
    RowKind.PAIRS: tuple(Row(RowKind.PAIRS, value) for value in UPCARDS),
}
ROWS = tuple(row for rows in SECTIONS.values() for row in rows)
CELLS = tuple(Cell(row, upcard) for row in ROWS for upcard in UPCARDS)
INSURANCE_ROW = Row(RowKind.INSURANCE, 0)
SOFT_12 = Row(RowKind.SOFT, 12)


def in_chart_order(cell: Cell) -> tuple[HandCondition, int, int]:
    return cell.row.when, ROWS.index(cell.row.plain), UPCARDS.index(cell.upcard)


def code_for(first: Action, fallbacks: Sequence[Action]) -> str:
    """The code that leads with `first`, and has the earliest of the fallbacks that it can."""
    return _CODE_OF.get((first,)) or next(
        _CODE_OF[first, then] for then in fallbacks if (first, then) in _CODE_OF
    )


def row_of_total(total: HandState) -> Row:
    return Row(RowKind.SOFT if total.soft else RowKind.HARD, total.points)


def total_cell(pair: Cell) -> Cell:
    total = row_of_total(state_of((rank_worth(pair.row.number),) * 2))
    return Cell(total._replace(when=pair.row.when), pair.upcard)


@lru_cache(maxsize=4096)
def cell_of(situation: Situation) -> Cell:
    """The plain cell. A pair that can be split is read from the pairs, and all else by total."""
    if situation.is_insurance:
        row = INSURANCE_ROW
    elif Action.SPLIT in situation.legal:
        row = Row(RowKind.PAIRS, VALUE[situation.cards[0]])
    else:
        row = row_of_total(situation.state)
    return Cell(row, VALUE[situation.upcard])


@cache
def two_card_hands(row: Row) -> tuple[tuple[str, str], ...]:
    """The hands that a row stands for: no pairs, unless it has nothing else."""
    if row.kind is RowKind.PAIRS:
        return ((rank_worth(row.number),) * 2,)
    ranks = ["A", *reversed(VALUE_RANKS[1:])]
    hands = [
        (first, second)
        for place, first in enumerate(ranks)
        for second in ranks[place:]
        if row_of_total(state_of((first, second))) == row
    ]
    return tuple([hand for hand in hands if hand[0] != hand[1]] or hands)


@cache
def hands_in(row: Row) -> tuple[tuple[str, ...], ...]:
    """Of two cards, unless the row is for more."""
    if not row.when.cards:
        return two_card_hands(row.plain)
    return tuple(_hands_of(row.when.cards).get(row.plain, ()))


@cache
def _hands_of(cards: int) -> dict[Row, list[tuple[str, ...]]]:
    found = defaultdict(list)
    for ranks in combinations_with_replacement(VALUE_RANKS, cards):
        if sum(map(VALUE.__getitem__, ranks)) < 21:
            found[row_of_total(state_of(ranks))].append(ranks)
    return found


def rows_set_apart(rules: Rules) -> list[Row]:
    """The special rows that these rules can have, each after any that it departs from."""
    whens = [
        HandCondition(free, cards, or_more=cards == rules.long_hand)
        for free, _ in usual_footings(rules)
        for cards in (0, *rules.card_counts)
    ]
    rows = (row._replace(when=when) for when in whens if any(when) for row in ROWS)
    return list(filter(hands_in, rows))


def split_card_first(cards: tuple[str, ...]) -> tuple[str, ...]:
    """As a free hand: not led by an ace, which has its own rules, or a ten, which is paid for."""
    return tuple(sorted(cards, key=lambda rank: (rank == "A", VALUE[rank] == TEN)))


def posed(rules: Rules, cell: Cell, cards: tuple[str, ...]) -> Situation:
    """These cards as a hand of the cell, so a pair is not split unless it is among the pairs."""
    free = cell.row.when.free
    held = split_card_first(cards) if free else cards
    hand = situation_at(rules, held, rank_worth(cell.upcard), 1 + free, free=free)
    if Action.SPLIT in hand.legal and cell.row.kind is not RowKind.PAIRS:
        return hand._replace(legal=tuple(play for play in hand.legal if play is not Action.SPLIT))
    return hand


def legal_in(rules: Rules, cell: Cell) -> tuple[Action, ...]:
    return posed(rules, cell, hands_in(cell.row)[0]).legal


def plays_of(code: str, rules: Rules, cell: Cell) -> tuple[Action, ...]:
    """A code's actions, less any that this table never allows in the cell."""
    actions = CODES[code]
    return actions if len(actions) == 1 or actions[0] in legal_in(rules, cell) else actions[1:]


@dataclass(frozen=True)
class Chart:
    """Every plain cell, and those special ones that are played otherwise than the broader cell."""

    codes: Mapping[Cell, str]
    insures: bool | None = None  # None in basic strategy, which never does

    def __getitem__(self, cell: Cell) -> str:
        return self.codes.get(cell) or self.codes[self.source(cell)]

    @cached_property
    def special(self) -> list[Cell]:
        """The broadest first."""
        cells = [cell for cell in self.codes if cell.row.is_special]
        return sorted(cells, key=in_chart_order)

    @cached_property
    def special_under(self) -> dict[Cell, list[Cell]]:
        """For a plain cell, its special ones, the broadest first."""
        found: dict[Cell, list[Cell]] = {}
        for cell in self.special:
            found.setdefault(cell.plain, []).append(cell)
        return found

    @cached_property
    def rows_under(self) -> dict[Row, list[Row]]:
        """For a plain row, its special ones, the narrowest first."""
        found: dict[Row, list[Row]] = {}
        for row in reversed(self.special_rows):
            found.setdefault(row.plain, []).append(row)
        return found

    @property
    def special_rows(self) -> list[Row]:
        return list(dict.fromkeys(cell.row for cell in self.special))

    def under(self, cells: Collection[Cell]) -> list[HandCondition]:
        """The hands for which any of these cells gives way to a narrower one."""
        narrower = (cell for cell in self.special if self.source(cell.broader) in cells)
        return list(dict.fromkeys(cell.row.when for cell in narrower))

    def row(self, row: Row) -> tuple[str, ...]:
        return tuple(self[Cell(row, upcard)] for upcard in UPCARDS)

    def place_of(self, situation: Situation) -> Cell:
        """Where to look this hand up: in the narrowest row that is for it."""
        plain = cell_of(situation)
        for row in self.rows_under.get(plain.row, ()):
            if row.when.fits(len(situation.cards), free=situation.free):
                return Cell(row, plain.upcard)
        return plain

    def cell_for(self, situation: Situation) -> Cell:
        """The cell that holds this hand's play."""
        return self.source(self.place_of(situation)) if self.special else cell_of(situation)

    def play(self, situation: Situation) -> Action | None:
        """The first action of the hand's cell that is on offer, if any is."""
        if situation.is_insurance:
            return Action.INSURE if self.insures else Action.DECLINE
        code = self.codes.get(self.cell_for(situation), "S")  # 21 has no row
        for action in CODES[code]:
            if action in situation.in_full:
                return action
        return None

    def plays(self, cell: Cell, rules: Rules) -> tuple[Action, ...]:
        return plays_of(self[cell], rules, cell)

    def as_played(self, cell: Cell, rules: Rules) -> str:
        """A special cell's code, without a first choice that its hands never have."""
        return _CODE_OF[self.plays(cell, rules)] if cell.row.is_special else self[cell]

    def row_as_played(self, row: Row, rules: Rules) -> tuple[str, ...]:
        return tuple(self.as_played(Cell(row, upcard), rules) for upcard in UPCARDS)

    def with_special(self, rules: Rules, codes: Mapping[Cell, str]) -> "Chart":
        """With these special cells in place of its own, less any that change nothing."""
        kept = {cell: self.codes[cell] for cell in CELLS}
        for cell in sorted(codes, key=in_chart_order):
            if plays_of(codes[cell], rules, cell) != Chart(kept).plays(cell, rules):
                kept[cell] = codes[cell]
        return Chart(kept)

    def source(self, cell: Cell) -> Cell:
        """The cell itself, or else the broader one that speaks for it."""
        while cell not in self.codes and cell.row.is_special:
            cell = cell.broader
        return cell

    def bands(self, kind: RowKind) -> list[tuple[str, Row]]:
        """A section's lines as on a printed card, where like rows at either end share a line."""
        rows = SECTIONS[kind]
        if kind is RowKind.PAIRS:
            return [(row.label, row) for row in rows]
        low, high = 0, len(rows) - 1
        while kind is RowKind.HARD and low < 4 and self.row(rows[low + 1]) == self.row(rows[0]):
            low += 1
        while rows[high].number > 17 and self.row(rows[high - 1]) == self.row(rows[-1]):
            high -= 1
        bands = [(row.label, row) for row in rows[low : high + 1]]
        if low:
            bands[0] = (f"{rows[0].label}-{rows[low].label}", rows[low])
        if high < len(rows) - 1:
            bands[-1] = (f"{rows[high].label}+", rows[high])
        return bands

    def rows_in_bands(self, kind: RowKind) -> list[tuple[Row, ...]]:
        """For each of a section's `bands`, all the rows that it stands for."""
        rows = SECTIONS[kind]
        starts = [0, *(rows.index(row) for _, row in self.bands(kind)[1:]), len(rows)]
        return [rows[start:end] for start, end in pairwise(starts)]
