"""A player's own indices in a table file: `16 v 10: stand at 0`, or `insurance: 3`."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from coach.counting.model.indices import chart_at, chart_has, indices_on, otherwise
from coach.errors import CoachError, located, quoted
from coach.formats.yaml_file import Node
from coach.game.actions import ACTION_WORDS, INSURANCE, Action
from coach.game.cards import parse_upcards
from coach.strategy.chart import CODES, Cell, Chart, Kind
from coach.strategy.index import INSURANCE_CELL, Index
from coach.strategy.labels import parse_rows
from coach.strategy.prose import signed
from coach.strategy.typed_hand import AGAINST
from coach.typed import tidy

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
_REMEDY = "Write it like 16 v 10: stand at 0 or more, or 13 v 2: hit below -1."
SolversIndices = Callable[[], Sequence[Index]]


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


def written_indices(node: Node) -> list[WrittenIndex]:
    found = []
    for label, plays in node.pairs() if node.value else ():
        with located(label.place):
            text = tidy(";".join(entry.text() for entry in plays.entries()))
            found += written_on(_cells(label.text()), text, label.place)
    return found


def written_on(cells: Sequence[Cell], text: str, place: str) -> list[WrittenIndex]:
    """`stand at 0`, or several such, for each of these cells."""
    parts = re.split(r" ?[;,] ?(?! ?(?:else|otherwise))", re.sub("; ?(?=else)", " ", text))
    return [_written(cell, part, place) for part in parts for cell in cells]


def complete_indices(
    chart: Chart, written: Sequence[WrittenIndex], solvers: SolversIndices
) -> tuple[Index, ...]:
    return tuple(lines_by_index(chart, written, solvers))


def lines_by_index(
    chart: Chart, written: Sequence[WrittenIndex], solvers: SolversIndices
) -> dict[Index, WrittenIndex]:
    """Where no play is given for below the index, it is what the chart would do instead."""
    indices: dict[tuple[Cell, Action], Index] = {}
    lines: dict[Index, WrittenIndex] = {}
    for line in written:
        cell, count, above, below, place, *_ = line
        if above is None:
            above, below = _solvers_plays(chart, line, solvers)
        index = Index(cell, count, above, below or _other_play(chart, cell, above))
        if chart_has(chart, cell, Action.SPLIT) and index.bold in (Action.STAND, Action.DOUBLE):
            raise CoachError(
                f"The chart splits {cell}, so this would never apply.",
                "Make split one of its plays.",
                place,
            )
        if indices.setdefault((cell, index.bold), index) != index:
            raise CoachError(f"{cell} has two indices to {index.bold}.", "Keep one.", place)
        lines[index] = line
    for index, line in lines.items():
        _check_other_play(chart, index, list(lines), line.place)
    return lines


def _other_play(chart: Chart, cell: Cell, play: Action) -> Action:
    bolder = {Action.HIT: Action.STAND, Action.DECLINE: Action.INSURE}
    return bolder.get(play) or otherwise(chart, cell, play)


def _solvers_plays(
    chart: Chart, line: WrittenIndex, solvers: SolversIndices
) -> tuple[Action, Action]:
    """The plays of the solver's nearest index on the cell that fits what was written."""
    cell, count, _, below, place, _, about, *_ = line
    here = indices_on(chart, cell, solvers())
    fitting = [i for i in here if below in (None, i.below) and about in (None, i.bold)]
    fitting.sort(key=lambda index: abs(index.at - count))
    if not fitting and below:
        first = Action.DECLINE if cell == INSURANCE_CELL else CODES[chart[cell]][0]
        return _other_play(chart, cell, below) if first is below else first, below
    if not fitting:
        raise CoachError(f"The solver has no index for {cell}, so name the play.", _REMEDY, place)
    nearest, *others = fitting
    if others and abs(others[0].at - count) <= abs(nearest.at - count) + 1:
        plays = f"{nearest.bold} or to {others[0].bold}"
        raise CoachError(f"On {cell}, this could be to {plays}.", _REMEDY, place)
    return nearest.at_or_above, nearest.below


def _check_other_play(chart: Chart, index: Index, indices: list[Index], place: str) -> None:
    """An index decides only whether its bolder play is made, so the other must be the chart's."""
    side = index.at - 1 if index.at_or_above is index.bold else index.at
    mild, usual = index.play(side), otherwise(chart, index.cell, index.bold)
    if mild is not usual and not chart_has(chart_at(chart, indices, side), index.cell, mild):
        raise CoachError(
            f"Where it does not {index.bold} on {index.cell}, the chart says {usual}, not {mild}.",
            "Change that play, or give it an index of its own.",
            place,
        )


def index_lines(indices: Sequence[Index]) -> list[str]:
    by_cell: dict[Cell, list[str]] = {}
    for cell, index, above, below in indices:
        by_cell.setdefault(cell, []).append(f"{above} at {signed(index)}, else {below}")
    return [f"  {cell}: {'; '.join(plays)}" for cell, plays in by_cell.items()]


def _cells(label: str) -> list[Cell]:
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
        raise CoachError(f"{quoted(text)} is not a play and a whole count.", _REMEDY)
    play, other = (ACTION_WORDS.get(word) for word in words)
    side = match["before"] or match["after"] or ""
    upward, shift = next((found for said, found in _SIDES if said.fullmatch(side)), (True, 0))
    if insurance and upward:
        play = play or Action.INSURE
    for action in filter(None, (play, other)):
        unpaired = action is Action.SPLIT and cell.row.kind is not Kind.PAIRS
        if unpaired or play is other or insurance != (action in INSURANCE):
            raise CoachError(f"{quoted(text)} does not fit {cell}.", _REMEDY)
    above, below = (play, other) if upward else (other, play)
    said_from = re.search(r"\bfrom\b", spelled)
    either_way = bool(play and not (side or said_from or insurance))
    either_way |= side == "-" and not int(match["index"])
    says_at = bool(re.search(r"\b(at|on)\b|[@=]", spelled))
    count = int(match["index"]) + shift
    return WrittenIndex(cell, count, above, below, place, either_way, says_at=says_at)
