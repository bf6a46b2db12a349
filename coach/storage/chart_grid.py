"""Find the chart in a spreadsheet's text, among its titles, headings and footers."""

import csv
import io
import re
from collections.abc import Iterator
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
_ONE_CARD = re.compile(r"10|[2-9at]")


class _Line(NamedTuple):
    cells: list[str]
    place: str


class _Header(NamedTuple):
    start: int
    upcards: list[int]  # one for each column from `start` on


def read_grid(path: Path) -> list[WrittenRow]:
    text = read_text(path)
    for delimiter in ",;\t| ":
        lines = _split(text, delimiter, path)
        for grid in (lines, _transposed(lines, path)):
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
        found = _header(cells)
        header = found or header
        if header and not found:
            cells = _rejoin_label(cells, header)
        before = [cell for cell in cells[: header.start if header else None] if cell]
        plays = [_at(cells, header.start + n) for n in range(len(header.upcards))] if header else []
        is_row = header and not found and _is_row(before, plays)
        for cell in before[:-1] if is_row else cells:
            if match := _HEADING.fullmatch(tidy(cell)):
                # A legend also says "split" and "surrender", but beside other words.
                alone = is_row or found or sum(map(bool, cells)) == 1
                heading = match[1] if alone else heading
        if header and is_row:
            label = before[-1] if before else ""
            if meaning(_at(cells, header.start + len(plays))) in CODES:
                raise CoachError(
                    f"The row {quoted(label)} has more than one cell for each upcard.",
                    "Remove the extra cell.",
                    place,
                )
            ordered = _in_chart_order(label, plays, header, place)
            yield WrittenRow(label, _SECTIONS.get(heading), ordered, place, heading == "surrender")


def _rejoin_label(cells: list[str], header: _Header) -> list[str]:
    """`A,7` typed without quotes, or `soft 18` between spaces, falls into two cells."""
    start = header.start
    if _ONE_CARD.fullmatch(tidy(_at(cells, start))) or _at(cells, start).isdigit():
        label = f"{cells[start - 1]} {cells[start]}"
        if meaning(_at(cells, start + len(header.upcards))) and parse_rows(label) is not None:
            return [*cells[: start - 1], label, *cells[start + 1 :]]
    return cells


def _is_row(before: list[str], plays: list[str]) -> bool:
    """A row has a hand's label and some plays, or so many plays that its label must be wrong."""
    labelled = bool(before) and parse_rows(before[-1]) is not None
    known = sum(meaning(play) is not None for play in plays)
    return (labelled and any(plays)) or (known > len(plays) / 2 and len(set(plays)) < 6)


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
