"""A card's text as lines of cells, and the lines among them that list the dealer's upcards."""

import csv
import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby, takewhile, zip_longest
from pathlib import Path
from typing import NamedTuple

from coach.errors import CoachError
from coach.game.cards import UPCARDS, VALUE
from coach.notation.cards import parse_upcard
from coach.notation.plays import cell_code, is_blank
from coach.notation.rows import parse_rows
from coach.notation.words import DELIMITERS, tidy

_MOST_LINES = 1000
_MOST_CHARACTERS = 50_000
_MOST_HANDS_ACROSS = 200


class CardLine(NamedTuple):
    cells: list[str]
    place: str
    spaced: bool = False  # split at spaces, so that an empty cell leaves no trace


class UpcardHeader(NamedTuple):
    start: int
    upcards: list[int]  # one for each column from `start` on
    notes: bool  # a titled column follows the upcards


def check_length(text: str, path: Path) -> None:
    filled = [line.rstrip(f" {DELIMITERS}") for line in text.split("\n") if is_filled(line)]
    if len(filled) > _MOST_LINES or sum(map(len, filled)) > _MOST_CHARACTERS:
        raise CoachError(
            f"This is too long for a card: over {_MOST_LINES:,} lines or "
            f"{_MOST_CHARACTERS:,} characters.",
            "Keep just the chart.",
            str(path),
        )


def is_filled(line: str) -> bool:
    return bool(line.strip(f" {DELIMITERS}"))


def card_lines(text: str, path: Path) -> list[CardLine]:
    """Split by whichever separator shows all ten upcards, turning the card if they run down it."""
    check_length(text, path)
    numbered = enumerate(text.split("\n"), start=1)
    filled = [(f"{path}, line {number}", line) for number, line in numbered if is_filled(line)]
    grids = [
        [CardLine(cells_of(line, mark), place) for place, line in filled] for mark in DELIMITERS
    ]
    grids.append([CardLine(_words(line), place, spaced=True) for place, line in filled])
    for grid in _both_ways(grids, path):
        headers = filter(None, map(header_in, grid))
        if {upcard for header in headers for upcard in header.upcards if header.upcards[1:]} == set(
            UPCARDS
        ):
            return grid
    if any(sum(map(_is_one_cell, grid)) > len(UPCARDS) for grid in grids):
        raise CoachError(
            "This has a line for each cell, and coach reads a grid.",
            "Give each hand one line, under a line of upcards: 2, 3, ... 10, A.",
            str(path),
        )
    raise CoachError(
        "No line lists all the dealer's upcards.",
        "Head the ten columns 2, 3, ... 10, A, with each row's hand to their left.",
        str(path),
    )


def header_in(line: CardLine) -> UpcardHeader | None:
    """A line of distinct upcards side by side, with no play and no other hand on it."""
    runs = [
        list(columns)
        for found, columns in groupby(range(len(line.cells)), lambda n: bool(_rank(line.cells[n])))
        if found
    ]
    if sum(len({line.cells[n] for n in run}) >= len(UPCARDS) for run in runs) > 1:
        raise CoachError(
            "This card has blocks side by side.", "Put them one below the other.", line.place
        )
    run = max(runs, key=len, default=[])
    plays = [(n, tidy(cell)) for n, cell in enumerate(line.cells) if cell_code(cell)]
    if not run or any(n > run[0] or word not in ("split", "surrender") for n, word in plays):
        return None  # those two can be the corner's heading
    ranks = [_rank(line.cells[column]) for column in run]
    before, after = line.cells[: run[0]], line.cells[run[-1] + 1 :]
    if len(set(ranks)) < len(ranks) or any(parse_rows(cell) for cell in before[-1:] + after[:1]):
        return None
    return UpcardHeader(run[0], [VALUE[rank] for rank in ranks], notes=any(after))


def cells_of(line: str, delimiter: str) -> list[str]:
    try:
        cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
    except csv.Error:
        cells = [line]
    return [cell.strip(" \t*_`") for cell in cells[:_MOST_CHARACTERS]]


def _words(line: str) -> list[str]:
    """Split at spaces, but keep whatever leads up to the plays or the upcards as one cell."""
    words = [word.strip('*_`"') for word in line.split()]
    plays = (n for n, word in enumerate(words) if n and (cell_code(word) or is_blank(word)))
    start = next(plays, None) or len(list(takewhile(lambda word: not _rank(word), words)))
    return [" ".join(words[:start]), *words[start:]]


def _both_ways(grids: list[list[CardLine]], path: Path) -> Iterator[list[CardLine]]:
    yield from grids
    # Last, because a column of pairs, A,A down to 2,2, can pass for the upcards.
    for grid in grids:
        if all(not any(line.cells[_MOST_HANDS_ACROSS:]) for line in grid):
            rows = (line.cells[:_MOST_HANDS_ACROSS] for line in grid)
            yield [
                CardLine(list(cells), f"{path}, column {number}")
                for number, cells in enumerate(zip_longest(*rows, fillvalue=""), start=1)
            ]


def _is_one_cell(line: CardLine) -> bool:
    plays = sum(bool(cell_code(cell)) for cell in line.cells)
    return plays == 1 and len(line.cells) > 2 and any(map(_rank, line.cells))


@lru_cache(maxsize=1024)
def _rank(cell: str) -> str:
    """The upcard that a cell names, or nothing."""
    word = re.sub(r"^(vs?\.?|dealer) ?|\.0+$", "", tidy(cell[:40]))
    try:
        return parse_upcard("10" if re.fullmatch(r"(10|t)[/,-][/,jqk-]*k", word) else word)
    except CoachError:
        return ""
