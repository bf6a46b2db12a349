"""A player's own indices in a table file: `16 v 10: stand at 0`, or `insurance: 3`."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from coach.errors import CoachError, located, quoted
from coach.formats.yaml_file import Node
from coach.game.actions import ACTION_WORDS, INSURANCE, Action
from coach.game.cards import parse_upcards
from coach.strategy.chart import Cell, Chart, Kind
from coach.strategy.counts import signed
from coach.strategy.indices import INSURANCE_CELL, Index, chart_at, is_charted, otherwise
from coach.strategy.labels import parse_rows
from coach.strategy.typed_hand import AGAINST
from coach.typed import tidy

_PLAY = re.compile(
    r"(?:(?P<above>[a-z]+) )?(?:at |from |>= ?|≥ ?)?(?P<index>[+-]?[0-9]{1,2})"
    r"(?:\+| or (?:more|above|higher))?(?:,? (?:else|otherwise) (?P<below>[a-z]+))?"
)
_REMEDY = "Write the play at that count or more, like 16 v 10: stand at 0, else hit."


class WrittenIndex(NamedTuple):
    cell: Cell
    at: int
    at_or_above: Action
    below: Action | None
    place: str


def written_indices(node: Node) -> list[WrittenIndex]:
    found = []
    for label, plays in node.pairs() if node.value else ():
        with located(label.place):
            text = tidy(";".join(entry.text() for entry in plays.entries()))
            for part in re.split(
                r" ?[;,] ?(?! ?(?:else|otherwise))", re.sub("; ?(?=else)", " ", text)
            ):
                found += [_written(cell, part, label.place) for cell in _cells(label.text())]
    return found


def complete_indices(chart: Chart, written: Sequence[WrittenIndex]) -> tuple[Index, ...]:
    """Where no play is given for below the index, it is what the chart would do instead."""
    indices: dict[tuple[Cell, Action], Index] = {}
    places: dict[Index, str] = {}
    for cell, count, above, below, place in written:
        if below is None and above in (Action.HIT, Action.DECLINE):
            below = Action.STAND if above is Action.HIT else Action.INSURE
        index = Index(cell, count, above, below or otherwise(chart, cell, above))
        if is_charted(chart, cell, Action.SPLIT) and index.bold in (Action.STAND, Action.DOUBLE):
            raise CoachError(
                f"The chart splits {cell}, so this would never apply.",
                "Make split one of its plays.",
                place,
            )
        if indices.setdefault((cell, index.bold), index) != index:
            raise CoachError(f"{cell} has two indices to {index.bold}.", "Keep one.", place)
        places[index] = place
    for index, place in places.items():
        _check_other_play(chart, index, list(places), place)
    return tuple(places)


def _check_other_play(chart: Chart, index: Index, indices: list[Index], place: str) -> None:
    """An index decides only whether its bolder play is made, so the other must be the chart's."""
    side = index.at - 1 if index.at_or_above is index.bold else index.at
    mild, usual = index.play(side), otherwise(chart, index.cell, index.bold)
    if mild is not usual and not is_charted(chart_at(chart, indices, side), index.cell, mild):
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
    if tidy(label).startswith("insur"):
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
    match = _PLAY.fullmatch(text)
    word = match and match["above"]
    if insurance and word in (None, "at", "take"):
        word = Action.INSURE
    if not match or word not in ACTION_WORDS or (match["below"] or word) not in ACTION_WORDS:
        raise CoachError(f"{quoted(text)} is not an index play.", _REMEDY)
    above, below = ACTION_WORDS[word], ACTION_WORDS.get(match["below"])
    for action in filter(None, (above, below)):
        unpaired = action is Action.SPLIT and cell.row.kind is not Kind.PAIRS
        if unpaired or above is below or insurance != (action in INSURANCE):
            raise CoachError(f"{quoted(text)} does not fit {cell}.", _REMEDY)
    return WrittenIndex(cell, int(match["index"]), above, below, place)
