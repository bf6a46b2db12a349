"""Read a player's own list of index plays: a line for each, or a chart with counts in its cells.

Above the first play, an unrecognised line is taken for a title. Below it, such a line is an error.
A "header" names the columns or lists the upcards. A "heading" names a section, such as "Soft".
"""

import csv
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from itertools import pairwise
from pathlib import Path

from coach.errors import CoachError, errors_located_at, quoted
from coach.formats.card_file import read_card
from coach.formats.card_lines import (
    CardLine,
    UpcardHeader,
    check_length,
    has_content,
    parse_upcard_header,
    split_cells,
)
from coach.formats.files import is_yaml, read_text
from coach.notation.cards import AGAINST
from coach.notation.index_headings import Section, guess_heading, parse_column_name, parse_heading
from coach.notation.index_lines import (
    REMEDY,
    RUNNING_COUNT,
    Heading,
    looks_like_a_play,
    parse_index_line,
    parse_loose_plays,
    rows_under_heading,
    unreadable_line_error,
)
from coach.notation.index_plays import WrittenIndex
from coach.notation.plays import cell_code, is_blank
from coach.notation.words import DELIMITERS, tidy
from coach.strategy.chart import Cell, RowKind
from coach.strategy.index import INSURANCE_CELL

_COLUMN_ROLES = ("kind", "hand", "upcard", "play", "count", "other", "aside")
_QUOTE_HAND_REMEDY = (
    'If it is a pair, put quotes round it, like "8,8". If not, give the row a cell for each upcard.'
)
_UNKNOWN_COLUMN_REMEDY = "Call it Notes to leave it out. The rest are Hand, Upcard, Index and Play."
# What a broken formula leaves in a cell. At the start of a line, it could pass for a comment.
_SPREADSHEET_ERROR = re.compile(r'[\s"]*(#(?:N/A|NAME\?|(?:DIV/0|NULL|NUM|REF|SPILL|VALUE)!))')
_ParseUnderHeading = Callable[[Heading], list[WrittenIndex] | None]


@dataclass
class IndexList:
    """The index plays in a player's file, and what its other lines say."""

    indices: list[WrittenIndex] = field(default_factory=list)
    titles: list[str] = field(default_factory=list)  # lines that were skipped as titles
    system: str | None = None  # the counting system, if the file is a table's and names one
    running_count_place: str = (
        ""  # the file and line number of the first mention of a running count
    )
    # The lines that hold no play, above the first play and below it, keyed by file and line
    # number. They may name the counting system.
    other_lines_above: dict[str, str] = field(default_factory=dict)
    other_lines_below: dict[str, str] = field(default_factory=dict)


def read_index_list(path: Path) -> IndexList:
    """Read the index plays from a player's list or chart, or from a table's YAML file."""
    text = read_text(path)
    if is_yaml(path) and re.search(r"(?m)^rules:", text):
        table = read_card(path)
        if table.indices:
            return IndexList([*table.indices], system=table.system)

    reader = _IndexListReader()
    result = IndexList()
    for place, line, follows_a_gap in _logical_lines(text, path):
        with errors_located_at(place):
            indices = reader.read(line, place, follows_a_gap=follows_a_gap)
            if indices is None and result.indices:
                raise unreadable_line_error(line, heading=None)
        if indices is None:
            result.titles.append(line.strip(f" {DELIMITERS}"))
        elif RUNNING_COUNT.search(tidy(line)) and not line.lstrip().startswith("#"):
            result.running_count_place = result.running_count_place or place
        if indices:
            result.indices.extend(indices)
        elif result.indices:
            result.other_lines_below[place] = line
        else:
            result.other_lines_above[place] = line
    if not result.indices:
        raise CoachError("No line of this file is an index play.", REMEDY, str(path))
    return result


def _logical_lines(text: str, path: Path) -> Iterator[tuple[str, str, bool]]:
    """Yield (file and line number, line, whether a gap comes before it) for each non-empty line.

    Lines that a quoted cell runs over are joined into one. A gap is more blank lines than the
    fewest between any two lines, so that a double-spaced file does not have gaps everywhere.
    """
    check_length(text, path)
    lines = text.split("\n")
    reader = csv.reader(lines, delimiter=max(DELIMITERS, key=text.count), skipinitialspace=True)
    try:
        ends = [0, *(reader.line_num for _ in reader)]
    except csv.Error:
        raise CoachError("A cell of this file is too long.", REMEDY, str(path)) from None
    # Each span is the range of the file's lines that make up one CSV record.
    spans = [
        (start, end) for start, end in pairwise(ends) if has_content("".join(lines[start:end]))
    ]
    gaps = [start - end for (_, end), (start, _) in pairwise(spans)]
    for (start, end), gap in zip(spans, [0, *gaps], strict=False):
        place = f"{path}, line {start + 1}"
        line = " ".join(lines[start:end])
        if line.count('"') % 2 and has_content("".join(lines[start + 1 : end])):
            raise CoachError("A quotation mark here is never closed.", "Remove it.", place)
        yield place, line, gap > min(gaps, default=0)


class _IndexListReader:
    """Parses a list of index plays line by line, remembering the header and heading in force.

    Once a heading has plays under it, it surely applies only as far as the next gap, comment,
    header or insurance line. After that it is unsure: it may or may not still apply.
    """

    def __init__(self) -> None:
        """Start before the file's first line: no header, no heading, and commas between cells."""
        self._delimiter = ","
        self._column_roles: list[str | None] = []  # empty until a header names the columns
        self._chart_header: UpcardHeader | None = None
        self._chart_width = 0  # the cells in a chart's header, counting empty ones
        self._section = Section()
        self._section_has_plays = False

    def read(self, line: str, place: str, *, follows_a_gap: bool) -> list[WrittenIndex] | None:
        """Parse the next line of the file, and return the index plays on it.

        A header, heading, comment or ruled line gives an empty list. An unrecognised line, which
        may be a title, gives None. `place` is the file and line, for errors. `follows_a_gap` means
        that extra blank lines came before it, so the last heading may no longer apply.
        """
        if self._accept_header(line, place) or self._accept_heading(line):
            return []
        if re.fullmatch(r'[\s"]*(sep=.*|```\w*|[-=|:+\s]*)', line):
            return []
        if error := _SPREADSHEET_ERROR.match(line):
            raise CoachError(
                f"{quoted(error[1])} is a spreadsheet's error, not a hand.",
                "Remove the line, or write it like 16 v 10: stand at 0.",
            )
        if re.match(r'[\s"]*#', line):
            self._guess_heading_from(line)
            return []
        cells = _split_line(line, self._delimiter)
        if self._chart_header:
            row_indices = self._parse_under_heading(partial(self._parse_chart_row, cells, place))
            if row_indices is not None:
                self._section_has_plays = True
                return row_indices
        if follows_a_gap:
            self._mark_heading_unsure()
        indices = self._parse_under_heading(partial(self._parse_play_line, line, cells, place))
        if indices is None:
            self._guess_heading_from(line)
        elif indices[0].cell == INSURANCE_CELL:
            self._mark_heading_unsure()
        else:
            self._section_has_plays = True
        return indices

    def _parse_under_heading(self, parse: _ParseUnderHeading) -> list[WrittenIndex] | None:
        """Call `parse` with the current heading, and return the index plays that it finds.

        If a hard, soft or pairs heading was only guessed, or may no longer apply, the line is
        parsed both with it and without. Where the two results differ, each index records both of
        the cells that it could mean.
        """
        heading, is_sure = self._section
        if is_sure:
            return parse(heading)
        if not isinstance(heading, RowKind):
            return parse(None)
        try:
            with_heading = parse(heading)
        except CoachError:
            return parse(None)
        with suppress(CoachError):
            without_heading = parse(None)
            if with_heading is None:
                return without_heading
            if (
                without_heading
                and len(without_heading) == len(with_heading)
                and without_heading != with_heading
            ):
                return [
                    index._replace(cell_without_heading=alternative.cell)
                    for index, alternative in zip(with_heading, without_heading, strict=True)
                ]
        return with_heading

    def _parse_play_line(
        self, line: str, cells: list[str], place: str, heading: Heading
    ) -> list[WrittenIndex] | None:
        """Parse a line that gives a hand, an upcard and a count, using any named columns.

        Returns None if it does not look like a play, and raises if it does but cannot be parsed.
        `cells` is the line split into columns, `place` is the file and line for errors, and
        `heading` is the one that it stands under.
        """
        reordered = self._join_in_standard_order(cells) if self._column_roles else None
        # A comma in a pair, or a space in a hand, puts the cells out of step with the header.
        if reordered is None and self._column_roles and not self._upcard_column_is_in_place:
            raise CoachError(f"{quoted(line)} does not fit the header above it.", REMEDY)
        indices = parse_index_line(reordered or line, heading, place)
        if indices is None and reordered and self._upcard_column_is_in_place:
            indices = parse_index_line(line, heading, place)
        if indices is None and (self._column_roles or looks_like_a_play(line)):
            raise unreadable_line_error(reordered or line, heading)
        return indices

    def _accept_heading(self, line: str) -> bool:
        """If the line is a heading, start its section. Returns whether it was one."""
        section = parse_heading(line)
        if section is None:
            return False
        self._section = section
        self._section_has_plays = False
        return True

    def _guess_heading_from(self, line: str) -> None:
        """Guess the current section from a title or comment, such as `My soft doubles`.

        Such a line may be a heading in unfamiliar words, so the section is marked as unsure. The
        guess does not replace a real heading that has had no plays under it yet.
        """
        self._mark_heading_unsure()
        has_no_sure_heading = self._section.heading is None or not self._section.is_sure
        if has_no_sure_heading and (guessed := guess_heading(line)):
            self._section = guessed

    def _mark_heading_unsure(self) -> None:
        """Note that the current heading may not apply to the lines that follow.

        Does nothing if no index play has been read under that heading yet.
        """
        if self._section_has_plays:
            self._section = self._section._replace(is_sure=False)

    def _accept_header(self, line: str, place: str) -> bool:
        """If the line names columns or lists upcards, adopt that layout. Returns whether it did."""
        for delimiter in (*DELIMITERS, "  ", " "):
            cells = _split_line(line, delimiter)
            roles = [parse_column_name(cell) for cell in cells]
            names_columns = ("hand" in roles and "upcard" in roles) or (
                "count" in roles and ("hand" in roles or "play" in roles)
            )
            may_be_a_sentence = delimiter == " " and None in roles
            if names_columns and not may_be_a_sentence:
                if None in roles:
                    unknown = cells[roles.index(None)]
                    raise CoachError(
                        f"The column {quoted(unknown)} is not known.", _UNKNOWN_COLUMN_REMEDY
                    )
                self._mark_heading_unsure()
                self._delimiter = delimiter
                self._column_roles = roles
                self._chart_header = None
                return True

            header = parse_upcard_header(CardLine(cells, place))
            if header and self._is_chart_header(header, cells):
                self._mark_heading_unsure()
                self._accept_heading(" ".join(cells[: header.start]))
                self._delimiter = delimiter[0]
                self._column_roles = []
                self._chart_header = header
                self._chart_width = len(cells)
                return True
        return False

    def _is_chart_header(self, header: UpcardHeader, cells: list[str]) -> bool:
        """Whether a line that looks like a list of upcards is really the header of a chart.

        `9,2,3` is an index play, so a header needs five upcards. Two are enough for a block of
        surrenders, or if the first cell is empty.
        """
        corner = tidy(" ".join(cells[: header.start]))
        if re.search(r"\b\d", corner):  # a line of upcards with a gap in it
            return False
        may_be_short = "surrender" in corner or not any(cells[:1])
        fewest_upcards = 2 if may_be_short else 5
        return len(header.upcards) >= fewest_upcards

    @property
    def _upcard_column_is_in_place(self) -> bool:
        """Whether the upcard's column, if any, is second, not counting section and note columns.

        A line in that order can be parsed as it stands, without the help of the header.
        """
        roles = [role for role in self._column_roles if role not in ("kind", "aside")]
        return "upcard" not in roles or roles.index("upcard") == 1

    def _join_in_standard_order(self, cells: list[str]) -> str | None:
        """Join a line's cells as text like `16 v 10 stand 0`, whatever the order of the columns.

        Returns None if the cells do not line up with the header.
        """
        needed_cells = max(
            number for number, role in enumerate(self._column_roles, start=1) if role != "aside"
        )
        has_too_many = any(cells[len(self._column_roles) :])
        has_too_few = self._delimiter == " " and len(cells) < needed_cells
        if has_too_many or has_too_few:
            return None
        parts = dict.fromkeys(_COLUMN_ROLES, "")
        for role, cell in zip(self._column_roles, cells, strict=False):
            if not is_blank(cell):
                parts[role or "aside"] += f" {cell}"
        hand = parts["hand"]
        upcard = parts["upcard"]
        kind = "" if tidy(parts["kind"]) in tidy(hand) else parts["kind"]
        against = " v" if hand and upcard else ""
        other_play = f" else{parts['other']}" if parts["other"] else ""
        return f"{kind}{hand}{against}{upcard}{parts['play']}{parts['count']}{other_play}"

    def _parse_chart_row(
        self, cells: list[str], place: str, heading: Heading
    ) -> list[WrittenIndex] | None:
        """Parse a row of a chart into an index for each cell with a count. None if it is no row.

        Cells that hold only a play, such as `H`, are skipped. `place` is the file and line, for
        errors. `heading` gives the section of a bare total: under "Soft", `18` is soft 18.
        """
        header = self._chart_header
        assert header is not None
        width = len(header.upcards)
        is_spaced = self._delimiter == " "
        start = max(len(cells) - width if is_spaced else header.start, 1)
        if (
            self._delimiter == ","
            and len(cells) != self._chart_width
            and _could_be_one_hand(cells[:2])
        ):
            if len(cells) != self._chart_width + 1:
                raise CoachError(
                    f"{','.join(cells[:2])} may be a pair of cards, or a total and then a count.",
                    _QUOTE_HAND_REMEDY,
                )
            cells = [",".join(cells[:2]), *cells[2:]]
        label = " ".join(filter(None, cells[:start]))
        entries = cells[start:]
        rows = rows_under_heading(label, heading)
        if rows is None or (is_spaced and AGAINST.search(tidy(" ".join(cells)))):
            return None
        if any(entries[width:]) or (is_spaced and len(entries) != width):
            cause = f"The row {quoted(label)} has {len(entries)} cells, under {width} upcards."
            raise CoachError(cause, "Give it one for each upcard, with - in each empty cell.")
        indices = []
        for upcard, entry in zip(header.upcards, entries, strict=False):
            if not (is_blank(entry) or cell_code(entry)):
                indices += parse_loose_plays(
                    [Cell(row, upcard) for row in rows], entry, heading, place
                )
        return indices


def _could_be_one_hand(cells: list[str]) -> bool:
    """Whether two cells could be a pair or a soft hand, like `A,7`, that was split at its comma."""
    return bool(re.fullmatch(r"(10|[2-9ta]),\1|a,[2-9]", tidy(",".join(cells))))


def _split_line(line: str, delimiter: str) -> list[str]:
    """Split a line into cells. A delimiter of spaces stands for that many spaces or more."""
    if " " in delimiter:
        return re.split(f" {{{len(delimiter)},}}", line.strip())
    if delimiter == "|" and "|" in line[:2]:  # a row of a Markdown table
        line = line.strip("| ")
    return split_cells(line, delimiter)
