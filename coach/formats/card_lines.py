"""Split a strategy card's text into lines of cells, and find the lines that list the upcards."""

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
    """One line of a strategy card, split into cells."""

    cells: list[str]
    place: str  # the file and line, for errors
    spaced: bool = False  # it was split at spaces, so an empty cell leaves no trace


class UpcardHeader(NamedTuple):
    """A header line of a chart: which of its columns is for which dealer upcard."""

    start: int  # the column of the first upcard
    upcards: list[int]  # one for each column from `start` on
    has_notes: bool  # a column with a title, such as "Notes", follows the upcards


def check_length(text: str, path: Path) -> None:
    """Raise `CoachError` if the text has too many lines or characters to be a strategy card.

    `path` only names the file in the error.
    """
    filled = [line.rstrip(f" {DELIMITERS}") for line in text.split("\n") if has_content(line)]
    if len(filled) > _MOST_LINES or sum(map(len, filled)) > _MOST_CHARACTERS:
        raise CoachError(
            f"This is too long for a chart: over {_MOST_LINES:,} lines or "
            f"{_MOST_CHARACTERS:,} characters.",
            "Keep just the chart.",
            str(path),
        )


def has_content(line: str) -> bool:
    """Whether the line holds anything besides spaces and cell separators."""
    return bool(line.strip(f" {DELIMITERS}"))


def card_lines(text: str, path: Path) -> list[CardLine]:
    """Split a strategy card into lines of cells, by whichever separator reveals all ten upcards.

    If the upcards run down the side of the card, it is transposed so that they run across. `path`
    only names the file in errors and in each line's place. Raises `CoachError` if no separator
    works.
    """
    check_length(text, path)
    numbered = enumerate(text.split("\n"), start=1)
    filled = [(f"{path}, line {number}", line) for number, line in numbered if has_content(line)]
    grids = [
        [CardLine(split_cells(line, delimiter), place) for place, line in filled]
        for delimiter in DELIMITERS
    ]
    grids.append([CardLine(_split_at_spaces(line), place, spaced=True) for place, line in filled])
    for grid in _upright_then_transposed(grids, path):
        headers = filter(None, map(parse_upcard_header, grid))
        wide_headers = [header for header in headers if len(header.upcards) > 1]
        listed_upcards = {upcard for header in wide_headers for upcard in header.upcards}
        if listed_upcards == set(UPCARDS):
            return grid
    if any(sum(map(_lists_a_single_play, grid)) > len(UPCARDS) for grid in grids):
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


def parse_upcard_header(line: CardLine) -> UpcardHeader | None:
    """Read the line as a header of dealer upcards, or return None if it is not one.

    A header has distinct upcards side by side, with no play on the line and no hand beside them.
    """
    cells = line.cells
    groups = groupby(range(len(cells)), key=lambda column: bool(_upcard_rank(cells[column])))
    runs = [list(columns) for are_upcards, columns in groups if are_upcards]
    full_runs = [run for run in runs if len({cells[column] for column in run}) >= len(UPCARDS)]
    if len(full_runs) > 1:
        raise CoachError(
            "This chart has sections side by side.", "Put them one below the other.", line.place
        )
    if not runs:
        return None

    longest_run = max(runs, key=len)
    start = longest_run[0]
    for column, cell in enumerate(cells):
        if cell_code(cell):
            # Left of the upcards, these two words can be the block's heading and not a play.
            is_heading = column <= start and tidy(cell) in ("split", "surrender")
            if not is_heading:
                return None

    ranks = [_upcard_rank(cells[column]) for column in longest_run]
    before = cells[:start]
    after = cells[longest_run[-1] + 1 :]
    neighbours = before[-1:] + after[:1]
    if len(set(ranks)) < len(ranks) or any(parse_rows(cell) for cell in neighbours):
        return None
    return UpcardHeader(start, [VALUE[rank] for rank in ranks], has_notes=any(after))


def split_cells(line: str, delimiter: str) -> list[str]:
    """Split a line as CSV does, and strip spaces and Markdown emphasis from each cell."""
    try:
        cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
    except csv.Error:
        cells = [line]
    return [cell.strip(" \t*_`") for cell in cells[:_MOST_CHARACTERS]]


def _split_at_spaces(line: str) -> list[str]:
    """Split a line at spaces, but keep all that comes before the plays or upcards as one cell.

    So `hard 9 H D D` gives "hard 9", "H", "D" and "D".
    """
    words = [word.strip('*_`"') for word in line.split()]
    play_positions = (
        position
        for position, word in enumerate(words)
        if position > 0 and (cell_code(word) or is_blank(word))
    )
    start = next(play_positions, None)
    if start is None:
        words_before_upcards = list(takewhile(lambda word: not _upcard_rank(word), words))
        start = len(words_before_upcards)
    return [" ".join(words[:start]), *words[start:]]


def _upright_then_transposed(grids: list[list[CardLine]], path: Path) -> Iterator[list[CardLine]]:
    """Yield each grid as it is, and then each one transposed, unless it is too wide.

    A grid with over 200 columns is not transposed. `path` only names the file in each transposed
    line's place, for errors.
    """
    yield from grids
    # Transposed grids come last, because a column of pairs, A,A down to 2,2, can pass for upcards.
    for grid in grids:
        if all(not any(line.cells[_MOST_HANDS_ACROSS:]) for line in grid):
            rows = (line.cells[:_MOST_HANDS_ACROSS] for line in grid)
            yield [
                CardLine(list(cells), f"{path}, column {number}")
                for number, cells in enumerate(zip_longest(*rows, fillvalue=""), start=1)
            ]


def _lists_a_single_play(line: CardLine) -> bool:
    """Whether the line looks like `16,10,hit`: one entry of a chart, and not a whole row."""
    plays = sum(bool(cell_code(cell)) for cell in line.cells)
    return plays == 1 and len(line.cells) > 2 and any(map(_upcard_rank, line.cells))


@lru_cache(maxsize=1024)
def _upcard_rank(cell: str) -> str:
    """Return the rank of the upcard that a cell like `vs 6` or `10/J/Q/K` names, or else ""."""
    word = re.sub(r"^(vs?\.?|dealer) ?|\.0+$", "", tidy(cell[:40]))
    if re.fullmatch(r"(10|t)[/,-][/,jqk-]*k", word):
        word = "10"
    try:
        return parse_upcard(word)
    except CoachError:
        return ""
