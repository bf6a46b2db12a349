"""An index as a table's file has it, and as coach writes it.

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
from coach.strategy.prose import signed

_PLAY = re.compile(
    r"(?:(?!(?:at|from|if|when|tc|true|count|above|over|below|under)\b)"
    r"(?P<play>[a-z]+)(?: down)? ?)?"
    r"(?:(?:if|when|at|from|on|with|a|the|tc|true|count|is|of|@) ?)*"
    r"(?P<before>>=|≥|<=|≤|>|<|or above|or below|above|over|below|under|=)? ?(?:tc ?)?"
    r"(?P<index>[+-]?[0-9]{1,2})"
    r" ?(?P<after>\+|-|(?:or|and) (?:more|above|higher|over|up|less|below|lower|under))?"
    r"(?:,? (?:else|otherwise) (?P<other>[a-z]+))?"
)
# Which side of the index the play is on, and how far the index is from the count that was written.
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
HOW_TO_WRITE = "Write it like 16 v 10: stand at 0 or more, or 13 v 2: hit below -1."


class WrittenIndex(NamedTuple):
    cell: Cell
    at: int
    at_or_above: Action | None
    below: Action | None
    place: str
    either_way: bool = False  # it names a play but not its side of the count, or says `0-`
    about: Action | None = None  # the bolder play, where only a heading names it
    says_at: bool = False  # as in `hit at -1`, where the play is made at that very count
    or_cell: Cell | None = None  # what the line is about, if a heading above no longer holds


def written_on(cells: Sequence[Cell], text: str, place: str) -> list[WrittenIndex]:
    """`stand at 0`, or several such, for each of these cells."""
    parts = re.split(r" ?[;,] ?(?! ?(?:else|otherwise))", re.sub("; ?(?=else)", " ", text))
    return [_written(cell, part, place) for part in parts for cell in cells]


def index_lines(indices: Sequence[IndexPlay]) -> list[str]:
    by_cell: dict[Cell, list[str]] = {}
    for cell, index, above, below in indices:
        by_cell.setdefault(cell, []).append(f"{above} at {signed(index)}, else {below}")
    return [f"  {cell}: {'; '.join(plays)}" for cell, plays in by_cell.items()]


def parse_cells(label: str) -> list[Cell]:
    if tidy(label).startswith("ins"):
        return [INSURANCE_CELL]
    hand, *upcards = AGAINST.split(tidy(label), maxsplit=1)
    rows = parse_rows(hand)
    if not rows or not upcards:
        raise CoachError(
            f"{quoted(label)} is not a cell.", "Write it like 16 v 10, A,8 v 6 or 10,10 v 5."
        )
    return [Cell(row, upcard) for row in rows for upcard in sorted(parse_upcards(upcards[0]))]


def _written(cell: Cell, text: str, place: str) -> WrittenIndex:
    insurance = cell == INSURANCE_CELL
    spelled = text
    for short, word in _SHORT_WORDS.items():
        spelled = re.sub(rf"\b(?:{short})\b", word, spelled)
    match = _PLAY.fullmatch(spelled)
    words = [match[name] for name in ("play", "other")] if match else []
    if not match or not set(words) <= {None, *ACTION_WORDS} or (match["before"] and match["after"]):
        raise CoachError(f"{quoted(text)} is not a play and a whole count.", HOW_TO_WRITE)
    play, other = (ACTION_WORDS.get(word) for word in words)
    side = match["before"] or match["after"] or ""
    upward, shift = next((found for said, found in _SIDES if said.fullmatch(side)), (True, 0))
    if insurance and upward:
        play = play or Action.INSURE
    for action in filter(None, (play, other)):
        unpaired = action is Action.SPLIT and cell.row.kind is not RowKind.PAIRS
        if unpaired or play is other or insurance != (action in INSURANCE):
            raise CoachError(f"{quoted(text)} does not fit {cell}.", HOW_TO_WRITE)
    above, below = (play, other) if upward else (other, play)
    said_from = re.search(r"\bfrom\b", spelled)
    either_way = bool(play and not (side or said_from or insurance))
    either_way |= side == "-" and not int(match["index"])
    says_at = bool(re.search(r"\b(at|on)\b|[@=]", spelled))
    count = int(match["index"]) + shift
    return WrittenIndex(cell, count, above, below, place, either_way, says_at=says_at)
