"""Parse and write index plays in the form that a table's file uses.

    line   = cell : play, ...                     16 v 10: stand at 0     insurance: 3
    cell   = rows against upcards | insurance     A,8 v 6     10,10 v 5-6
    play   = [action] [side] count [side] [else action]
    side   = or more | or less | above | below | >= | <= | + | -

`_SIDES` says which counts each side takes in, and `_SHORT_WORDS` has other spellings of actions.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from coach.errors import CoachError, quoted
from coach.game.actions import INSURANCE, Action
from coach.notation.cards import AGAINST, parse_upcards
from coach.notation.plays import ACTION_WORDS
from coach.notation.rows import parse_rows
from coach.notation.words import tidy
from coach.strategy.chart import Cell, RowKind
from coach.strategy.index import INSURANCE_CELL, IndexPlay
from coach.strategy.prose import format_signed

_PLAY = re.compile(
    r"(?:(?!(?:at|from|if|when|tc|true|count|above|over|below|under)\b)"
    r"(?P<play>[a-z]+)(?: down)? ?)?"
    r"(?:(?:if|when|at|from|on|with|a|the|tc|true|count|is|of|@) ?)*"
    r"(?P<before>>=|≥|<=|≤|>|<|or above|or below|above|over|below|under|=)? ?(?:tc ?)?"
    r"(?P<index>[+-]?[0-9]{1,2})"
    r" ?(?P<after>\+|-|(?:or|and) (?:more|above|higher|over|up|less|below|lower|under))?"
    r"(?:,? (?:else|otherwise) (?P<other>[a-z]+))?"
)
# For each way to word a side: whether the play is for the high counts, and what to add to the
# written count to get the index. `hit at -1 or less` is a play below the index 0. Any other
# wording means "at this count or more".
_SIDES = (
    (re.compile(r"<=|≤|-|(?:or|and) (?:less|below|lower|under)"), (False, 1)),
    (re.compile(r"<|below|under"), (False, 0)),
    (re.compile(r">|above|over"), (True, 1)),
)
_SHORT_WORDS = {
    "take(?: it| insurance)?": "insure",
    "surr?": "surrender",
    "dbl": "double",
    "sp": "split",
}
WHAT_THE_NUMBER_IS = "The last number is the count at which a card counter changes their play."
HOW_TO_WRITE = (
    f"Write it like 16 v 10: stand at 0 or more, or 13 v 2: hit below -1. {WHAT_THE_NUMBER_IS}"
)


class WrittenIndex(NamedTuple):
    """An index play as someone wrote it, which may leave out either of its plays, or both."""

    cell: Cell
    at: int  # the count at which the play changes
    at_or_above: Action | None
    below: Action | None
    place: str  # the file and line, for errors
    # The line names a play but not which side of the count it is for, or it says `0-`.
    side_is_unclear: bool = False
    # The play that the heading above says the line is about: surrender, under "Surrender".
    heading_play: Action | None = None
    says_at: bool = False  # as in `hit at -1`, where the play is made at that very count
    # The other cell that the line could mean, if the heading above it no longer applies.
    cell_without_heading: Cell | None = None


def parse_index_plays(cells: Sequence[Cell], text: str, place: str) -> list[WrittenIndex]:
    """Parse plays like `surrender at 0; stand at +4` into an index for each play and cell.

    `place` is the file and line, kept in each index for later errors.
    """
    text = re.sub("; ?(?=else)", " ", text)
    plays = re.split(r" ?[;,] ?(?! ?(?:else|otherwise))", text)
    return [_parse_one_play(cell, play, place) for play in plays for cell in cells]


def index_lines(indices: Sequence[IndexPlay]) -> list[str]:
    """Format index plays as the lines under `indices:` in a table's file, one line to a cell."""
    by_cell: dict[Cell, list[str]] = {}
    for cell, index, above, below in indices:
        by_cell.setdefault(cell, []).append(f"{above} at {format_signed(index)}, else {below}")
    return [f"  {cell}: {'; '.join(plays)}" for cell, plays in by_cell.items()]


def parse_cells(label: str) -> list[Cell]:
    """Parse a label like `16 v 10`, `10,10 v 5-6` or `insurance` into the chart cells it covers."""
    if tidy(label).startswith("ins"):
        return [INSURANCE_CELL]
    hand, *upcards = AGAINST.split(tidy(label), maxsplit=1)
    rows = parse_rows(hand)
    if not rows or not upcards:
        raise CoachError(
            f"{quoted(label)} is not a hand and an upcard.",
            "Write it like 16 v 10, A,8 v 6 or 10,10 v 5.",
        )
    return [Cell(row, upcard) for row in rows for upcard in sorted(parse_upcards(upcards[0]))]


def _parse_one_play(cell: Cell, text: str, place: str) -> WrittenIndex:
    """Parse one play and its count, such as `stand at 0 or more, else hit`, for this cell.

    `place` is the file and line, kept in the index for later errors.
    """
    is_insurance = cell == INSURANCE_CELL
    spelled_out = text
    for short, word in _SHORT_WORDS.items():
        spelled_out = re.sub(rf"\b(?:{short})\b", word, spelled_out)
    match = _PLAY.fullmatch(spelled_out)
    if (
        not match
        or not {match["play"], match["other"]} <= {None, *ACTION_WORDS}
        or (match["before"] and match["after"])
    ):
        raise CoachError(f"{quoted(text)} is not a play and a whole count.", HOW_TO_WRITE)

    play = ACTION_WORDS.get(match["play"])
    other_play = ACTION_WORDS.get(match["other"])
    written_count = int(match["index"])
    side = match["before"] or match["after"] or ""
    is_for_high_counts, shift = _parse_side(side)
    if is_insurance and is_for_high_counts:
        play = play or Action.INSURE
    for action in filter(None, (play, other_play)):
        splits_a_non_pair = action is Action.SPLIT and cell.row.kind is not RowKind.PAIRS
        if splits_a_non_pair or play is other_play or is_insurance != (action in INSURANCE):
            raise CoachError(f"{quoted(text)} does not fit {cell}.", HOW_TO_WRITE)

    side_is_known = side or re.search(r"\bfrom\b", spelled_out) or is_insurance
    says_zero_minus = side == "-" and written_count == 0
    return WrittenIndex(
        cell,
        at=written_count + shift,
        at_or_above=play if is_for_high_counts else other_play,
        below=other_play if is_for_high_counts else play,
        place=place,
        side_is_unclear=bool(play and not side_is_known) or says_zero_minus,
        says_at=bool(re.search(r"\b(at|on)\b|[@=]", spelled_out)),
    )


def _parse_side(side: str) -> tuple[bool, int]:
    """Read wording like `above` as (whether the play is for high counts, a shift of 0 or 1).

    Adding the shift turns the written count into the index, the lowest count on the high side. So
    `above` gives (True, 1), `or less` (False, 1), `below` (False, 0), and `or more` or no wording
    (True, 0).
    """
    for pattern, meaning in _SIDES:
        if pattern.fullmatch(side):
            return meaning
    return True, 0
