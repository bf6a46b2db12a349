"""A player's own list of indices: a line for each, or a chart with counts in its cells.

Above the first of them, a line may be a title. From there on, each is read or is an error.
"""

import re
from pathlib import Path
from typing import NamedTuple

from coach.errors import CoachError, located, quoted
from coach.formats.card_lines import DELIMITERS, Header, Line, cells_of, filled_lines, header_in
from coach.formats.files import is_yaml, read_text
from coach.formats.index_lines import WrittenIndex
from coach.formats.index_words import (
    REMEDY,
    RUNNING,
    Heading,
    indices_in,
    looks_like_a_play,
    plays_on,
    rows_named,
)
from coach.formats.table_file import read_card
from coach.formats.written_chart import is_blank, meaning
from coach.game.actions import Action
from coach.strategy.chart import Cell, Kind
from coach.strategy.typed_hand import AGAINST
from coach.typed import tidy

# What a list's columns may be called, in the order in which a line is put together from them.
_COLUMNS = {
    "kind": r"section|type|kind|hand type",
    "hand": r"(player'?s?|your|my)( hand| total| cards)?|hand|total|cards|row|hand vs?\.? \w+",
    "upcard": r"dealer'?s?( ?up)?( ?card| shows)?|up( ?card)?|vs?\.?|against",
    "play": r"play|action|decision|move|deviation|do|at or above",
    "count": r"(hi lo )?(index|indices)|(true |running )?count|[tr]c|at|from",
    "other": r"below|else|otherwise",
    "aside": r"#|no\.?|order|rank|number|id|notes?|comments?|remarks?|gain|value|source|basic.*",
}
_HEADINGS = {
    r"hard( totals| hands)?": Kind.HARD,
    r"soft( totals| hands)?": Kind.SOFT,
    r"pairs?( splitting)?|splits?|splitting": Kind.PAIRS,
    r"(the )?(fab(ulous)? (4|four)( surrenders?)?|(late |early )?surrenders?)": Action.SURRENDER,
    r"(the )?(illustrious (18|eighteen)|i18|indices|index plays|deviations)": None,
    r"(hit|stand|doubl(e|es|ing)|others?)( plays| hands)?": None,
}
_QUOTE = 'Put quotes round a hand, like "8,8", or give the row a cell for each upcard.'
_KNOWN = "Call it Notes to leave it out. The rest are Hand, Upcard, Index and Play."


class IndexList(NamedTuple):
    indices: list[WrittenIndex]
    titles: list[str]  # that were passed over
    system: str | None = None
    running: str = ""  # the place of the first line that speaks of a running count


def read_index_list(path: Path) -> IndexList:
    text, reader, found = read_text(path), _Reader(), IndexList([], [])
    if is_yaml(path) and re.search(r"(?m)^rules:", text) and (table := read_card(path)).indices:
        return IndexList([*table.indices], [], table.system)
    for place, line in filled_lines(text, path):
        with located(place):
            indices = reader.read(line, place)
            if indices is None and found.indices:
                raise _unread(line)
        if indices is None:
            found.titles.append(line.strip(f" {DELIMITERS}"))
        elif RUNNING.search(tidy(line)) and not line.lstrip().startswith("#"):
            found = found._replace(running=found.running or place)
        found.indices.extend(indices or ())
    if not found.indices:
        cause = "No line of this file is an index play."
        raise CoachError(cause, "Give a hand, an upcard and a count: 16 v 10: 0", str(path))
    return found


class _Reader:
    """Keeps the header and the heading that a line stands under."""

    def __init__(self) -> None:
        self._delimiter = ","
        self._columns: list[str | None] = []  # None for one that is not known
        self._upcards: Header | None = None
        self._width = 0  # of the header of a chart, with any empty cells
        self._heading: Heading = None

    def read(self, line: str, place: str) -> list[WrittenIndex] | None:
        """None for a line that is no index, and no part of the layout either."""
        if self._takes_header(line, place) or self._takes_heading(line):
            return []
        if re.fullmatch(r'[\s"]*(#.*|sep=.*|```\w*|[-=|:+\s]*)', line):
            return []
        cells = _split(line, self._delimiter)
        if self._upcards and (row := self._row(cells, self._upcards, place)) is not None:
            return row
        text = self._in_order(cells) if self._columns else None
        # A comma in a pair, or a space in a hand, puts the cells out of step with the header.
        if text is None and self._columns and not self._is_in_order:
            raise CoachError(f"{quoted(line)} does not fit the header above it.", REMEDY)
        found = indices_in(text or line, self._heading, place)
        if found is None and text and self._is_in_order:
            found = indices_in(line, self._heading, place)
        if found is None and (self._columns or looks_like_a_play(line)):
            raise _unread(line)
        return found

    def _takes_heading(self, line: str) -> bool:
        words = " ".join(re.sub(r"[\W_]", " ", tidy(line)).split())
        for pattern, heading in _HEADINGS.items():
            if re.fullmatch(pattern, words):
                self._heading = heading
                return True
        return False

    def _takes_header(self, line: str, place: str) -> bool:
        for delimiter in (*DELIMITERS, "  ", " "):
            cells = _split(line, delimiter)
            columns = [_column(cell) for cell in cells]
            named = set(columns)
            is_header = {"hand", "upcard"} <= named or (
                "count" in named and {"hand", "play"} & named
            )
            if is_header and not (None in named and delimiter == " "):
                if unknown := [c for c, known in zip(cells, columns, strict=True) if not known]:
                    raise CoachError(f"The column {quoted(unknown[0])} is not known.", _KNOWN)
                self._delimiter, self._columns, self._upcards = delimiter, columns, None
                return True
            if (header := header_in(Line(cells, place))) and self._heads_a_chart(header, cells):
                self._takes_heading(" ".join(cells[: header.start]))
                self._delimiter, self._columns, self._upcards = delimiter[0], [], header
                self._width = len(cells)
                return True
        return False

    def _heads_a_chart(self, header: Header, cells: list[str]) -> bool:
        """`9,2,3` is a play, so only a block of surrenders may have as few upcards as that."""
        corner = tidy(" ".join(cells[: header.start]))
        if re.search(r"\b\d", corner):  # a line of upcards with a gap in it
            return False
        return len(header.upcards) >= (2 if "surrender" in corner or not any(cells[:1]) else 5)

    @property
    def _is_in_order(self) -> bool:
        columns = [column for column in self._columns if column not in ("kind", "aside")]
        return "upcard" not in columns or columns.index("upcard") == 1

    def _in_order(self, cells: list[str]) -> str | None:
        """The cells as one line, whatever the order of the columns."""
        width = max(n for n, column in enumerate(self._columns, start=1) if column != "aside")
        if any(cells[len(self._columns) :]) or (self._delimiter == " " and len(cells) < width):
            return None
        said = dict.fromkeys(_COLUMNS, "")
        for column, cell in zip(self._columns, cells, strict=False):
            said[column or "aside"] += f" {cell}" * (not is_blank(cell))
        against = " v" * bool(said["upcard"] and said["hand"])
        kind = said["kind"] * (tidy(said["kind"]) not in tidy(said["hand"]))
        other = said["other"] and f" else{said['other']}"
        return f"{kind}{said['hand']}{against}{said['upcard']}{said['play']}{said['count']}{other}"

    def _row(self, cells: list[str], header: Header, place: str) -> list[WrittenIndex] | None:
        """Of a chart, whose plain plays are no indices. None if the line is no row."""
        width, is_spaced = len(header.upcards), self._delimiter == " "
        start = max(len(cells) - width if is_spaced else header.start, 1)
        if self._delimiter == "," and len(cells) != self._width and _is_two_cards(cells[:2]):
            if len(cells) != self._width + 1:
                raise CoachError(
                    f"{','.join(cells[:2])} may be a hand, or a total and its count.", _QUOTE
                )
            cells = [",".join(cells[:2]), *cells[2:]]
        label, entries = " ".join(filter(None, cells[:start])), cells[start:]
        rows = rows_named(label, self._heading)
        if rows is None or (is_spaced and AGAINST.search(tidy(" ".join(cells)))):
            return None
        if any(entries[width:]) or (is_spaced and len(entries) != width):
            cause = f"The row {quoted(label)} has {len(entries)} cells, under {width} upcards."
            raise CoachError(cause, "Give it one for each upcard, with - in each empty cell.")
        found = []
        for upcard, entry in zip(header.upcards, entries, strict=False):
            if not (is_blank(entry) or meaning(entry)):
                found += plays_on([Cell(row, upcard) for row in rows], entry, self._heading, place)
        return found


def _is_two_cards(cells: list[str]) -> bool:
    return bool(re.fullmatch(r"(10|[2-9ta]),\1|a,[2-9]", tidy(",".join(cells))))


def _split(line: str, delimiter: str) -> list[str]:
    if " " in delimiter:
        return re.split(f" {{{len(delimiter)},}}", line.strip())
    return cells_of(line.strip("| ") if delimiter == "|" and "|" in line[:2] else line, delimiter)


def _column(heading: str) -> str | None:
    words = " ".join(re.sub(r"[_-]|\(.*\)|:", " ", tidy(heading[:60])).split())
    named = (column for column, names in _COLUMNS.items() if re.fullmatch(names, words))
    return next(named, None) if words else "aside"


def _unread(line: str) -> CoachError:
    return CoachError(f"{quoted(line.strip())} is not a hand, an upcard and a whole count.", REMEDY)
