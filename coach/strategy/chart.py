"""A basic-strategy chart, and how a hand is looked up in it.

A cell is a row, such as hard 16, against an upcard. It holds a code such as `Dh`: double if that
is allowed, or else hit. The code's second action is called its fallback.

Every chart has all the plain cells. At some tables it also has special cells, which are exceptions
for a free hand (one whose stake the house put up) or for a hand with a certain number of cards.
"""

import re
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cache, cached_property, lru_cache
from itertools import combinations_with_replacement, pairwise
from typing import NamedTuple

from coach.game.actions import Action, Situation, situation_at, usual_after_hit_rules
from coach.game.cards import TEN, UPCARDS, VALUE, VALUE_RANKS, HandState, rank_of_value, state_of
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
    """Which hands a special row is for: free hands, hands with a number of cards, or both.

    A plain row has the empty condition, `ALWAYS`, and is for any hand without a special row.
    """

    free: bool = False  # the house put up the hand's stake
    cards: int = 0  # 0 means any number of cards
    or_more: bool = False  # longer hands count too

    def fits(self, cards: int, *, free: bool) -> bool:
        """Whether a hand with this many cards, free or not, meets the condition.

        `free` means that the house staked the hand, in Free Bet, and it must equal the condition's
        own flag. A condition with no number of cards takes any number.
        """
        longer = self.or_more and cards > self.cards
        return free == self.free and (self.cards in (0, cards) or longer)

    @property
    def tag(self) -> str:
        """The condition as it is stored: `free`, `4-cards` or `free-4-or-more-cards`."""
        if not self.cards:
            return "free" if self.free else ""
        length = f"{self.cards}-or-more-cards" if self.or_more else f"{self.cards}-cards"
        return f"free-{length}" if self.free else length

    @classmethod
    def from_tag(cls, tag: str) -> "HandCondition":
        """Read a stored condition, such as `free-4-cards`. Raises ValueError if it is not one."""
        digits = re.sub(r"\D", "", tag)
        condition = cls(free="free" in tag, cards=int(digits or 0), or_more="more" in tag)
        if condition.tag != tag or condition.cards not in (0, *range(3, 7)):
            raise ValueError(tag)
        return condition

    def __str__(self) -> str:
        """The words to append to a row or cell's name: `, free hand, 4+ cards`."""
        text = ", free hand" if self.free else ""
        if self.cards:
            plus = "+" if self.or_more else ""
            text += f", {self.cards}{plus} cards"
        return text


ALWAYS = HandCondition()


class Row(NamedTuple):
    """A row of the chart, such as hard 16, soft 18 or 8,8."""

    kind: RowKind
    number: int  # the total, or the value of the paired card
    when: HandCondition = ALWAYS

    @property
    def is_special(self) -> bool:
        """Whether the row is only for house-staked hands, or for a certain number of cards."""
        return any(self.when)

    @property
    def plain(self) -> "Row":
        """The same row without any condition on free hands or on the number of cards."""
        return Row(self.kind, self.number)

    @property
    def label(self) -> str:
        """The row's short label, as printed under its section's heading: `16` or `8,8`."""
        if self.kind is RowKind.PAIRS:
            return f"{rank_of_value(self.number)},{rank_of_value(self.number)}"
        return str(self.number)

    @property
    def full_label(self) -> str:
        """The row's full label, as a file has it: `pair 8,8` or `free hard 17 with 3 cards`."""
        free, cards, or_more = self.when
        text = f"{self.kind.removesuffix('s')} {self.label}"
        if free:
            text = f"free {text}"
        if cards:
            plus = "+" if or_more else ""
            text += f" with {cards}{plus} cards"
        return text

    def __str__(self) -> str:
        """The row's name in a sentence: `hard 16`, `8,8`, `insurance` or `hard 16, 4 cards`."""
        if self.kind is RowKind.INSURANCE:
            return "insurance"
        hand = self.label if self.kind is RowKind.PAIRS else f"{self.kind} {self.number}"
        return f"{hand}{self.when}"


class Cell(NamedTuple):
    """A place in the chart: a row against the value of the dealer's upcard, with an ace as 1."""

    row: Row
    upcard: int

    @property
    def plain(self) -> "Cell":
        """The same cell without any condition on free hands or on the number of cards."""
        return Cell(self.row.plain, self.upcard)

    @property
    def broader(self) -> "Cell":
        """The cell with one condition fewer, to which this cell is an exception.

        A cell may be limited to free hands, which the house staked, or to a number of cards, or
        both. With both, the number of cards is dropped. Otherwise the result has no condition.
        """
        free, cards, _ = self.row.when
        condition = HandCondition(free=free and cards > 0)
        return Cell(Row(self.row.kind, self.row.number, condition), self.upcard)

    def __str__(self) -> str:
        """The cell's name: `hard 16 v 10`, `hard 16 v 10, 4 cards` or `insurance`."""
        if self.row == INSURANCE_ROW:
            return str(self.row)
        return f"{self.row.plain} v {rank_of_value(self.upcard)}{self.row.when}"


class RowToRecall(NamedTuple):
    """One line of a chart to fill in from memory. It may stand for several rows that are alike."""

    label: str  # as printed under its section's heading, such as `4-8`
    row: Row
    upcards: tuple[int, ...]

    @property
    def name(self) -> str:
        """The line's name, which makes sense without a section heading: `hard 4-8` or `8,8`."""
        return str(self.row).replace(self.row.label, self.label, 1)


SECTIONS = {
    RowKind.HARD: tuple(Row(RowKind.HARD, total) for total in range(4, 21)),
    RowKind.SOFT: tuple(Row(RowKind.SOFT, total) for total in range(12, 21)),
    RowKind.PAIRS: tuple(Row(RowKind.PAIRS, value) for value in UPCARDS),
}
ROWS = tuple(row for rows in SECTIONS.values() for row in rows)
CELLS = tuple(Cell(row, upcard) for row in ROWS for upcard in UPCARDS)
INSURANCE_ROW = Row(RowKind.INSURANCE, 0)
SOFT_12 = Row(RowKind.SOFT, 12)  # two aces that cannot be split


def in_chart_order(cell: Cell) -> tuple[HandCondition, int, int]:
    """A sort key for cells: plain ones before special ones, then by row, then by column.

    A special cell is one only for hands that the house staked, or with a certain number of cards.
    Those are grouped by that condition first.
    """
    return cell.row.when, ROWS.index(cell.row.plain), UPCARDS.index(cell.upcard)


def code_for(first: Action, fallbacks: Sequence[Action]) -> str:
    """The chart code, such as `S` or `Dh`, whose first choice is `first`.

    A double or a surrender needs a second choice: the earliest of `fallbacks` that makes a code.

    So a double with the fallbacks split, stand and hit gives `Ds`: double, or else stand.
    """
    if (first,) in _CODE_OF:
        return _CODE_OF[(first,)]
    return next(_CODE_OF[first, second] for second in fallbacks if (first, second) in _CODE_OF)


def row_of_total(total: HandState) -> Row:
    """The hard or soft row for a hand's total."""
    return Row(RowKind.SOFT if total.soft else RowKind.HARD, total.points)


def total_cell(pair: Cell) -> Cell:
    """The cell for a pair's total, against the same upcard: 8,8 v 10 gives hard 16 v 10.

    A,A gives soft 12.
    """
    rank = rank_of_value(pair.row.number)
    total_row = row_of_total(state_of((rank, rank)))
    return Cell(total_row._replace(when=pair.row.when), pair.upcard)


@lru_cache(maxsize=4096)
def cell_of(situation: Situation) -> Cell:
    """The plain chart cell for a hand: among the pairs if it can be split, or else by its total.

    Plain means that exceptions for house-staked hands or for a number of cards are ignored. An
    insurance decision has a cell of its own.
    """
    if situation.is_insurance:
        row = INSURANCE_ROW
    elif Action.SPLIT in situation.legal:
        row = Row(RowKind.PAIRS, VALUE[situation.cards[0]])
    else:
        row = row_of_total(situation.state)
    return Cell(row, VALUE[situation.upcard])


@cache
def two_card_hands(row: Row) -> tuple[tuple[str, str], ...]:
    """The two-card hands in a row. A total's row leaves out pairs, unless only a pair makes it."""
    if row.kind is RowKind.PAIRS:
        return ((rank_of_value(row.number),) * 2,)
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
    """The hands, as ranks, that a row stands for: of two cards, unless the row is for more.

    A row such as "hard 16 with 4 cards" gives every four-card hard 16. Of two-card hands, a total's
    row leaves out pairs, unless only a pair makes it.
    """
    if not row.when.cards:
        return two_card_hands(row.plain)
    return tuple(_hands_by_row(row.when.cards).get(row.plain, ()))


@cache
def _hands_by_row(card_count: int) -> dict[Row, list[tuple[str, ...]]]:
    """Every hand with this many cards and a hard total under 21, grouped by its total's row."""
    by_row = defaultdict(list)
    for ranks in combinations_with_replacement(VALUE_RANKS, card_count):
        if sum(map(VALUE.__getitem__, ranks)) < 21:
            by_row[row_of_total(state_of(ranks))].append(ranks)
    return by_row


def possible_special_rows(rules: Rules) -> list[Row]:
    """Every row for free hands or for a number of cards that a chart can have under these rules.

    Each comes after any row that it is an exception to.

    A free hand is one that the house staked, in Free Bet. An ordinary table has no such rows.
    """
    conditions = [
        HandCondition(free, cards, or_more=cards == rules.long_hand)
        for free, _ in usual_after_hit_rules(rules)
        for cards in (0, *rules.charted_card_counts)
    ]
    rows = (row._replace(when=when) for when in conditions if when != ALWAYS for row in ROWS)
    return [row for row in rows if hands_in(row)]


def split_card_first(cards: tuple[str, ...]) -> tuple[str, ...]:
    """Reorder cards so that the first could be the card that a free split left in this hand.

    Aces go last, because split aces have rules of their own. Tens go just before them, because
    they never split free.

    A free split is one that the house pays for, in Free Bet. For example, A,10,6 becomes 6,10,A.
    """
    return tuple(sorted(cards, key=lambda rank: (rank == "A", VALUE[rank] == TEN)))


def situation_in_cell(rules: Rules, cell: Cell, cards: tuple[str, ...]) -> Situation:
    """The decision that these cards pose as an example of this cell.

    A pair may be split only if the cell is in the pairs section.
    """
    free = cell.row.when.free
    held = split_card_first(cards) if free else cards
    hand_count = 2 if free else 1  # a free hand always comes from a split
    hand = situation_at(rules, held, rank_of_value(cell.upcard), hand_count, free=free)
    if Action.SPLIT in hand.legal and cell.row.kind is not RowKind.PAIRS:
        return hand._replace(legal=tuple(play for play in hand.legal if play is not Action.SPLIT))
    return hand


def legal_in(rules: Rules, cell: Cell) -> tuple[Action, ...]:
    """The actions that this table allows on the hands of a cell."""
    return situation_in_cell(rules, cell, hands_in(cell.row)[0]).legal


def plays_of(code: str, rules: Rules, cell: Cell) -> tuple[Action, ...]:
    """A code's actions in order, without a first choice that is never legal in this cell.

    `Dh` gives double and then hit, or only hit where the table forbids that double.
    """
    actions = CODES[code]
    if len(actions) == 1 or actions[0] in legal_in(rules, cell):
        return actions
    return actions[1:]


@dataclass(frozen=True)
class Chart:
    """A strategy chart: a code for every plain cell, and for each special cell that differs.

    A special cell is held only if it is played differently from the cell it is an exception to.
    """

    codes: Mapping[Cell, str]
    insures: bool | None = None  # whether to insure at a count; None in basic strategy: never

    def __getitem__(self, cell: Cell) -> str:
        """The cell's code, such as `Dh` for double or else hit.

        For a cell with a condition, such as hard 16 v 10 with 4 cards, the chart may hold no
        exception. The code is then that of the nearest cell with fewer conditions.
        """
        return self.codes.get(cell) or self.codes[self.source_cell(cell)]

    @cached_property
    def special_cells(self) -> list[Cell]:
        """The chart's exceptions: cells only for house-staked hands, or for a number of cards.

        Each comes after any cell that it is an exception to.
        """
        cells = [cell for cell in self.codes if cell.row.is_special]
        return sorted(cells, key=in_chart_order)

    @cached_property
    def special_cells_by_plain_cell(self) -> dict[Cell, list[Cell]]:
        """Map each ordinary cell that has exceptions to those exceptions, the most general first.

        An exception is a cell only for hands that the house staked, or with a certain number of
        cards.
        """
        groups: dict[Cell, list[Cell]] = {}
        for cell in self.special_cells:
            groups.setdefault(cell.plain, []).append(cell)
        return groups

    @cached_property
    def special_rows_by_plain_row(self) -> dict[Row, list[Row]]:
        """Map each ordinary row that has exceptions to their rows, the most specific first.

        Such a row is only for hands that the house staked, or with a certain number of cards.
        """
        groups: dict[Row, list[Row]] = {}
        for row in reversed(self.special_rows):
            groups.setdefault(row.plain, []).append(row)
        return groups

    @property
    def special_rows(self) -> list[Row]:
        """The chart's rows that are only for house-staked hands, or for a number of cards.

        Each comes after any row that it is an exception to.
        """
        return list(dict.fromkeys(cell.row for cell in self.special_cells))

    def exception_conditions(self, cells: Collection[Cell]) -> list[HandCondition]:
        """The conditions, such as "with 4 cards", under which any of the cells has an exception."""
        narrower = (cell for cell in self.special_cells if self.source_cell(cell.broader) in cells)
        return list(dict.fromkeys(cell.row.when for cell in narrower))

    def row(self, row: Row) -> tuple[str, ...]:
        """A row's codes, against each upcard from 2 to ace."""
        return tuple(self[Cell(row, upcard)] for upcard in UPCARDS)

    def cell_to_look_up(self, situation: Situation) -> Cell:
        """The cell where a player would look this hand up: in the most specific row that fits it.

        That is "hard 16 with 4 cards" rather than "hard 16", if the chart has such a row, even if
        the row has no code of its own against this upcard.
        """
        plain = cell_of(situation)
        for row in self.special_rows_by_plain_row.get(plain.row, ()):
            if row.when.fits(len(situation.cards), free=situation.free):
                return Cell(row, plain.upcard)
        return plain

    def cell_for(self, situation: Situation) -> Cell:
        """The cell whose code decides this hand: an exception if one applies, or the ordinary cell.

        An exception is a cell only for hands that the house staked, or with a certain number of
        cards.
        """
        return (
            self.source_cell(self.cell_to_look_up(situation))
            if self.special_cells
            else cell_of(situation)
        )

    def play(self, situation: Situation) -> Action | None:
        """The first action in the hand's cell that is legal and fully affordable, or None."""
        if situation.is_insurance:
            return Action.INSURE if self.insures else Action.DECLINE
        code = self.codes.get(self.cell_for(situation), "S")  # 21 has no row, and stands
        for action in CODES[code]:
            if action in situation.fully_affordable:
                return action
        return None

    def plays(self, cell: Cell, rules: Rules) -> tuple[Action, ...]:
        """The cell's actions in order, without a first choice that the table forbids there."""
        return plays_of(self[cell], rules, cell)

    def code_as_played(self, cell: Cell, rules: Rules) -> str:
        """The cell's code as it is shown, such as `Dh` for double or else hit.

        A cell only for house-staked hands, or for a number of cards, drops a first choice that is
        never legal on them, so `Dh` may become `H`. Any other cell's code is left as written.
        """
        return _CODE_OF[self.plays(cell, rules)] if cell.row.is_special else self[cell]

    def row_as_played(self, row: Row, rules: Rules) -> tuple[str, ...]:
        """A row's codes as they are shown, against each upcard from 2 to ace.

        A row only for house-staked hands, or for a number of cards, drops any first choice that is
        never legal on them, so `Dh` may become `H`.
        """
        return tuple(self.code_as_played(Cell(row, upcard), rules) for upcard in UPCARDS)

    def with_special(self, rules: Rules, codes: Mapping[Cell, str]) -> "Chart":
        """A copy of the chart whose exceptions are those in `codes`, in place of its own.

        An exception is a cell only for hands that the house staked, or with a certain number of
        cards. One is left out if, under these rules, its hands would be played the same way without
        it.
        """
        kept = {cell: self.codes[cell] for cell in CELLS}
        for cell in sorted(codes, key=in_chart_order):
            if plays_of(codes[cell], rules, cell) != Chart(kept).plays(cell, rules):
                kept[cell] = codes[cell]
        return Chart(kept)

    def source_cell(self, cell: Cell) -> Cell:
        """The cell that holds the code for this one: itself, or the nearest broader cell.

        A broader cell has fewer conditions: "hard 16 v 10 with 4 cards" gives "hard 16 v 10" unless
        the chart has a code for just those four-card hands.
        """
        while cell not in self.codes and cell.row.is_special:
            cell = cell.broader
        return cell

    def printed_lines(self, kind: RowKind) -> list[tuple[str, Row]]:
        """The lines of a section as on a printed card, each as a label and the row to show.

        Identical rows at either end share one line, such as `4-8` or `17+`.
        """
        rows = SECTIONS[kind]
        if kind is RowKind.PAIRS:
            return [(row.label, row) for row in rows]
        low = 0  # the last row of the first line, which goes no higher than hard 8
        if kind is RowKind.HARD:
            while low < 4 and self.row(rows[low + 1]) == self.row(rows[0]):
                low += 1
        high = len(rows) - 1  # the first row of the last line, which starts no lower than 17
        while rows[high].number > 17 and self.row(rows[high - 1]) == self.row(rows[-1]):
            high -= 1
        lines = [(row.label, row) for row in rows[low : high + 1]]
        if low:
            lines[0] = (f"{rows[0].label}-{rows[low].label}", rows[low])
        if high < len(rows) - 1:
            lines[-1] = (f"{rows[high].label}+", rows[high])
        return lines

    def rows_by_printed_line(self, kind: RowKind) -> list[tuple[Row, ...]]:
        """For each printed line of a section, such as `4-8`, all the rows that it stands for."""
        rows = SECTIONS[kind]
        later_starts = [rows.index(row) for _, row in self.printed_lines(kind)[1:]]
        return [rows[start:end] for start, end in pairwise([0, *later_starts, len(rows)])]
