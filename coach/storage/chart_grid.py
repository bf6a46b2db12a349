"""Find the chart in a spreadsheet's text, among its titles, headings and footers."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from coach.errors import CoachError, quoted
from coach.game.cards import UPCARDS, VALUE, parse_upcard
from coach.storage.files import read_text
from coach.storage.written_chart import WrittenRow, meaning
from coach.strategy.chart import CODES, Kind
from coach.strategy.labels import parse_rows, tidy

_HEADING = re.compile(
    r"(?:(?:player'?s?|your|late|early) )?(hard|soft|pair|split|surrender)(?:s|ting)?"
    r"(?: (?:totals?|hands?|split(?:s|ting)?|pairs?|strategy))*:?"
)
_SECTIONS = {"hard": Kind.HARD, "soft": Kind.SOFT, "pair": Kind.PAIRS, "split": Kind.PAIRS}
_END_OF_LABEL = re.compile(r"[at]|\d+(\+|-\d+)?")


class _Line(NamedTuple):
    cells: list[str]
    place: str


class _Header(NamedTuple):
    start: int
    upcards: list[int]  # one for each column from `start` on


def read_grid(path: Path) -> list[WrittenRow]:
    text = read_text(path)
    grids = [_split(text, delimiter, path) for delimiter in ",;\t| "]
    # Last, because a column of pairs, A,A down to 2,2, can pass for the upcards.
    transposed = (_transposed(grid, path) for grid in grids)
    for grid in chain(grids, transposed):
        if any(_header(line.cells) for line in grid):
            return list(_rows(grid))
    raise CoachError(
        "No line lists the dealer's upcards.",
        "Head the ten columns 2, 3, ... 10, A, with each row's hand to their left.",
        str(path),
    )


def _split(text: str, delimiter: str, path: Path) -> list[_Line]:
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    try:
        return [
            _Line([cell.strip(" \t*") for cell in cells], f"{path}, line {reader.line_num}")
            for cells in reader
        ]
    except csv.Error:
        return []


def _transposed(lines: list[_Line], path: Path) -> list[_Line]:
    """For a card with the upcards down the side."""
    width = min(max((len(line.cells) for line in lines), default=0), 60)
    return [
        _Line([_at(line.cells, column) for line in lines[:60]], f"{path}, column {column + 1}")
        for column in range(width)
    ]


def _header(cells: list[str]) -> _Header | None:
    for start in range(min(len(cells) - 9, 5)):
        upcards = []
        for cell in cells[start : start + 13]:
            try:
                upcards.append(
                    VALUE[parse_upcard(re.sub(r"^(vs?\.?|dealer) ?|\.0+$", "", tidy(cell)))]
                )
            except CoachError:
                break
        if set(upcards) == set(UPCARDS) and len(upcards) - upcards.count(10) == 9:
            # A header typed without a corner cell still has labels below it.
            return _Header(max(start, 1), upcards)
    return None


def _rows(lines: list[_Line]) -> Iterator[WrittenRow]:
    header: _Header | None = None
    heading = ""
    for cells, place in lines:
        if found := _header(cells):
            header, heading = found, _heading(cells) or heading
        elif header and (row := _row(cells, header, place)):
            margin, label, plays = row
            heading = _heading(margin) or heading
            yield WrittenRow(label, _SECTIONS.get(heading), plays, place, heading == "surrender")
        elif sum(map(bool, cells)) == 1:  # a legend also says "split", but beside other words
            heading = _heading(cells) or heading


def _heading(cells: list[str]) -> str | None:
    return next((found[1] for cell in cells if (found := _HEADING.fullmatch(tidy(cell)))), None)


def _row(cells: list[str], header: _Header, place: str) -> tuple[list[str], str, list[str]] | None:
    """What stands left of the label, the label and the plays; or None if this is no row."""
    cells = _label_first(cells, header)
    *margin, label = [cell for cell in cells[: header.start] if cell] or [""]
    *plays, extra = (_at(cells, header.start + n) for n in range(len(header.upcards) + 1))
    # A line of plays is a row even under a label that we cannot read, which is then an error.
    looks_played = sum(map(bool, map(meaning, plays))) > len(plays) / 2 and len(set(plays)) < 6
    if not (looks_played or (any(plays) and parse_rows(label) is not None)):
        return None
    if meaning(extra) in CODES:
        raise CoachError(
            f"The row {quoted(label)} has more than one cell for each upcard.",
            "Remove the extra cell.",
            place,
        )
    return margin, label, _in_chart_order(label, plays, header, place)


def _label_first(cells: list[str], header: _Header) -> list[str]:
    """Bring a label that is out of place into the one cell left of the plays."""
    start, width = header.start, len(header.upcards)
    if start == 1 and meaning(_at(cells, 0)):  # the labels are on the right
        return [_at(cells, width), *cells[:width]]
    # `A,7` typed without quotes, or `soft 18` between spaces, falls into two cells.
    if _END_OF_LABEL.fullmatch(tidy(_at(cells, start))) and meaning(_at(cells, start + width)):
        label = f"{cells[start - 1]} {cells[start]}"
        if parse_rows(label) is not None:
            return [*cells[: start - 1], label, *cells[start + 1 :]]
    return cells


def _in_chart_order(label: str, plays: list[str], header: _Header, place: str) -> list[str]:
    by_upcard: dict[int, str] = {}
    for upcard, play in zip(header.upcards, plays, strict=True):
        first = by_upcard.setdefault(upcard, play)
        if (meaning(first) or first) != (meaning(play) or play):
            raise CoachError(
                f"The row {label} plays 10, J, Q and K differently.",
                "They count the same, so give them one play.",
                place,
            )
    return [by_upcard[upcard] for upcard in UPCARDS]


def _at(cells: list[str], column: int) -> str:
    return cells[column] if column < len(cells) else ""
