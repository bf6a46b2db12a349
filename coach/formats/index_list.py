"""A player's own list of indices: a line for each, or a chart with counts in its cells.

Above the first of them, a line may be a title. From there on, each is read or is an error.
"""

import csv
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from itertools import pairwise
from pathlib import Path

from coach.errors import CoachError, located, quoted
from coach.formats.card_file import read_card
from coach.formats.card_lines import (
    CardLine,
    UpcardHeader,
    cells_of,
    check_length,
    header_in,
    is_filled,
)
from coach.formats.files import is_yaml, read_text
from coach.notation.cards import AGAINST
from coach.notation.index_headings import Section, guess_heading, parse_column_name, parse_heading
from coach.notation.index_lines import (
    REMEDY,
    RUNNING_COUNT,
    Heading,
    indices_in,
    looks_like_a_play,
    parse_loose_plays,
    rows_under_heading,
    why_unread,
)
from coach.notation.index_plays import WrittenIndex
from coach.notation.plays import cell_code, is_blank
from coach.notation.words import DELIMITERS, tidy
from coach.strategy.chart import Cell, RowKind
from coach.strategy.index import INSURANCE_CELL

_PARTS = ("kind", "hand", "upcard", "play", "count", "other", "aside")  # that columns can hold
_QUOTE = 'Put quotes round a hand, like "8,8", or give the row a cell for each upcard.'
_KNOWN = "Call it Notes to leave it out. The rest are Hand, Upcard, Index and Play."
# What a broken formula leaves in a cell. At the start of a line, it could pass for a comment.
_SPREADSHEET_ERROR = re.compile(r'[\s"]*(#(?:N/A|NAME\?|(?:DIV/0|NULL|NUM|REF|SPILL|VALUE)!))')
_Reading = Callable[[Heading], list[WrittenIndex] | None]


@dataclass
class IndexList:
    indices: list[WrittenIndex] = field(default_factory=list)
    titles: list[str] = field(default_factory=list)  # that were passed over
    system: str | None = None
    running: str = ""  # the place of the first line that speaks of a running count
    # The lines that hold no play, by their place. They may name the system.
    above: dict[str, str] = field(default_factory=dict)
    further_down: dict[str, str] = field(default_factory=dict)


def read_index_list(path: Path) -> IndexList:
    text = read_text(path)
    if is_yaml(path) and re.search(r"(?m)^rules:", text) and (table := read_card(path)).indices:
        return IndexList([*table.indices], system=table.system)
    reader, found = _Reader(), IndexList()
    for place, line, follows_a_gap in _lines(text, path):
        with located(place):
            indices = reader.read(line, place, follows_a_gap=follows_a_gap)
            if indices is None and found.indices:
                raise why_unread(line, None)
        if indices is None:
            found.titles.append(line.strip(f" {DELIMITERS}"))
        elif RUNNING_COUNT.search(tidy(line)) and not line.lstrip().startswith("#"):
            found.running = found.running or place
        if not indices:
            (found.further_down if found.indices else found.above)[place] = line
        found.indices.extend(indices or ())
    if not found.indices:
        raise CoachError("No line of this file is an index play.", REMEDY, str(path))
    return found


def _lines(text: str, path: Path) -> Iterator[tuple[str, str, bool]]:
    """Each filled line, with its place and whether a gap sets it apart from the one before.

    A cell in quotes may run over several lines. In a file that is double-spaced, a gap is wider.
    """
    check_length(text, path)
    lines = text.split("\n")
    reader = csv.reader(lines, delimiter=max(DELIMITERS, key=text.count), skipinitialspace=True)
    try:
        ends = [0, *(reader.line_num for _ in reader)]
    except csv.Error:
        raise CoachError("A cell of this file is too long.", REMEDY, str(path)) from None
    spans = [(start, end) for start, end in pairwise(ends) if is_filled("".join(lines[start:end]))]
    gaps = [start - end for (_, end), (start, _) in pairwise(spans)]
    for (start, end), gap in zip(spans, [0, *gaps], strict=False):
        place, line = f"{path}, line {start + 1}", " ".join(lines[start:end])
        if line.count('"') % 2 and is_filled("".join(lines[start + 1 : end])):
            raise CoachError("A quotation mark here is never closed.", "Remove it.", place)
        yield place, line, gap > min(gaps, default=0)


class _Reader:
    """Keeps the header and the heading that a line stands under.

    A heading is sure as far as the next gap, comment, header or insurance among its plays.
    """

    def __init__(self) -> None:
        self._delimiter = ","
        self._columns: list[str | None] = []  # None for one that is not known
        self._upcards: UpcardHeader | None = None
        self._width = 0  # of the header of a chart, with any empty cells
        self._section = Section()
        self._section_has_plays = False

    def read(self, line: str, place: str, *, follows_a_gap: bool) -> list[WrittenIndex] | None:
        """None for a line that is no index, and no part of the layout either."""
        if self._takes_header(line, place) or self._takes_heading(line):
            return []
        if re.fullmatch(r'[\s"]*(sep=.*|```\w*|[-=|:+\s]*)', line):
            return []
        if error := _SPREADSHEET_ERROR.match(line):
            raise CoachError(
                f"{quoted(error[1])} is a spreadsheet's error, not a hand.",
                "Remove the line, or write it like 16 v 10: stand at 0.",
            )
        if re.match(r'[\s"]*#', line):
            self._takes_hint(line)
            return []
        cells = _split(line, self._delimiter)
        if self._upcards and (row := self._read(partial(self._row, cells, place))) is not None:
            self._section_has_plays = True
            return row
        if follows_a_gap:
            self._doubt_the_heading()
        found = self._read(partial(self._play, line, cells, place))
        if found is None:
            self._takes_hint(line)
        elif found[0].cell == INSURANCE_CELL:
            self._doubt_the_heading()
        else:
            self._section_has_plays = True
        return found

    def _read(self, reading: _Reading) -> list[WrittenIndex] | None:
        """Under a heading that is in doubt, a line is read both with it and without."""
        heading, is_sure = self._section
        if is_sure or not isinstance(heading, RowKind):
            return reading(heading if is_sure else None)
        try:
            under = reading(heading)
        except CoachError:
            return reading(None)
        with suppress(CoachError):
            apart = reading(None)
            if under is None:
                return apart
            if apart and len(apart) == len(under) and apart != under:
                return [
                    one._replace(cell_without_heading=b.cell)
                    for one, b in zip(under, apart, strict=True)
                ]
        return under

    def _play(
        self, line: str, cells: list[str], place: str, heading: Heading
    ) -> list[WrittenIndex] | None:
        text = self._in_order(cells) if self._columns else None
        # A comma in a pair, or a space in a hand, puts the cells out of step with the header.
        if text is None and self._columns and not self._is_in_order:
            raise CoachError(f"{quoted(line)} does not fit the header above it.", REMEDY)
        found = indices_in(text or line, heading, place)
        if found is None and text and self._is_in_order:
            found = indices_in(line, heading, place)
        if found is None and (self._columns or looks_like_a_play(line)):
            raise why_unread(text or line, heading)
        return found

    def _takes_heading(self, line: str) -> bool:
        if section := parse_heading(line):
            self._section, self._section_has_plays = section, False
        return section is not None

    def _takes_hint(self, line: str) -> None:
        """A title or a comment may be a heading in words that are not known."""
        self._doubt_the_heading()
        is_under_none = self._section.heading is None or not self._section.is_sure
        if is_under_none and (hinted := guess_heading(line)):
            self._section = hinted

    def _doubt_the_heading(self) -> None:
        if self._section_has_plays:
            self._section = self._section._replace(is_sure=False)

    def _takes_header(self, line: str, place: str) -> bool:
        for delimiter in (*DELIMITERS, "  ", " "):
            cells = _split(line, delimiter)
            columns = [parse_column_name(cell) for cell in cells]
            named = set(columns)
            is_header = {"hand", "upcard"} <= named or (
                "count" in named and {"hand", "play"} & named
            )
            if is_header and not (None in named and delimiter == " "):
                if unknown := [c for c, known in zip(cells, columns, strict=True) if not known]:
                    raise CoachError(f"The column {quoted(unknown[0])} is not known.", _KNOWN)
                self._doubt_the_heading()
                self._delimiter, self._columns, self._upcards = delimiter, columns, None
                return True
            if (header := header_in(CardLine(cells, place))) and self._heads_a_chart(header, cells):
                self._doubt_the_heading()
                self._takes_heading(" ".join(cells[: header.start]))
                self._delimiter, self._columns, self._upcards = delimiter[0], [], header
                self._width = len(cells)
                return True
        return False

    def _heads_a_chart(self, header: UpcardHeader, cells: list[str]) -> bool:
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
        said = dict.fromkeys(_PARTS, "")
        for column, cell in zip(self._columns, cells, strict=False):
            said[column or "aside"] += f" {cell}" * (not is_blank(cell))
        against = " v" * bool(said["upcard"] and said["hand"])
        kind = said["kind"] * (tidy(said["kind"]) not in tidy(said["hand"]))
        other = said["other"] and f" else{said['other']}"
        return f"{kind}{said['hand']}{against}{said['upcard']}{said['play']}{said['count']}{other}"

    def _row(self, cells: list[str], place: str, heading: Heading) -> list[WrittenIndex] | None:
        """Of a chart, whose plain plays are no indices. None if the line is no row."""
        header = self._upcards
        assert header is not None
        width, is_spaced = len(header.upcards), self._delimiter == " "
        start = max(len(cells) - width if is_spaced else header.start, 1)
        if self._delimiter == "," and len(cells) != self._width and _is_two_cards(cells[:2]):
            if len(cells) != self._width + 1:
                raise CoachError(
                    f"{','.join(cells[:2])} may be a hand, or a total and its count.", _QUOTE
                )
            cells = [",".join(cells[:2]), *cells[2:]]
        label, entries = " ".join(filter(None, cells[:start])), cells[start:]
        rows = rows_under_heading(label, heading)
        if rows is None or (is_spaced and AGAINST.search(tidy(" ".join(cells)))):
            return None
        if any(entries[width:]) or (is_spaced and len(entries) != width):
            cause = f"The row {quoted(label)} has {len(entries)} cells, under {width} upcards."
            raise CoachError(cause, "Give it one for each upcard, with - in each empty cell.")
        found = []
        for upcard, entry in zip(header.upcards, entries, strict=False):
            if not (is_blank(entry) or cell_code(entry)):
                found += parse_loose_plays(
                    [Cell(row, upcard) for row in rows], entry, heading, place
                )
        return found


def _is_two_cards(cells: list[str]) -> bool:
    return bool(re.fullmatch(r"(10|[2-9ta]),\1|a,[2-9]", tidy(",".join(cells))))


def _split(line: str, delimiter: str) -> list[str]:
    if " " in delimiter:
        return re.split(f" {{{len(delimiter)},}}", line.strip())
    return cells_of(line.strip("| ") if delimiter == "|" and "|" in line[:2] else line, delimiter)
