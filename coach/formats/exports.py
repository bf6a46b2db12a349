"""Export and import the history of answers, as CSV or JSON Lines.

There is one line for each answer, with the columns of `AnswerRecord`.
"""

import csv
import io
import json
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import Any

from coach.errors import CoachError, errors_located_at
from coach.formats.export_line import DRILL_NAME_PREFIX, REMEDY, VERSION, parse_record
from coach.formats.files import encoding_of, is_file, open_for_atomic_write, open_for_reading
from coach.formats.records import AnswerRecord
from coach.learning.answer import Skill

# The version comes last, so that a line that was cut short is always noticed.
_COLUMNS = (*AnswerRecord._fields, "version")
_MAX_BYTES = 2_000_000_000  # about four million answers
_MAX_LINE = 10_000
_TITLE_CELLS = 3  # a line above the header with more filled cells than this is not a title
_ENCODING_SAMPLE_BYTES = 256  # read from the start of a file, to detect its encoding
_SKILLS_THAT_SHOW_CARDS = (Skill.PRIMER, Skill.RUNNING)


def write_export(path: Path, records: Iterable[AnswerRecord]) -> int:
    """Write the records to a file, and return how many there were.

    The format is CSV if the name ends in .csv, and otherwise JSON Lines.
    """
    count = 0
    with open_for_atomic_write(path) as file:
        text = io.TextIOWrapper(file, encoding="utf-8", newline="")
        writer = csv.writer(text) if path.suffix.lower() == ".csv" else None
        if writer:
            writer.writerow(_COLUMNS)
        for record in records:
            count += 1
            values = (*_make_spreadsheet_safe(record), VERSION)
            if writer:
                writer.writerow(values)
            else:
                text.write(json.dumps(dict(zip(_COLUMNS, values, strict=True))) + "\n")
        text.detach()
    return count


def _make_spreadsheet_safe(record: AnswerRecord) -> AnswerRecord:
    """Rewrite a record's cards and drill name so that a spreadsheet will not reinterpret them.

    Cards are written like `9+A`, since a spreadsheet takes `9 A` for nine in the morning. The
    drill's name gets the word "drill" before it.
    """
    shown = record.shown
    if shown and record.kind in _SKILLS_THAT_SHOW_CARDS:
        shown = shown.replace(" ", "+")
    name = DRILL_NAME_PREFIX + record.drill_name if record.drill_name else None
    return record._replace(cards=record.cards.replace(" ", "+"), shown=shown, drill_name=name)


def is_replaceable(path: Path, history_has_all: Callable[[Iterable[AnswerRecord]], bool]) -> bool:
    """Whether a new export can be written to this path without losing anything.

    It can if no file is there, or the file is an export whose answers are all in the history.
    """
    try:
        return not is_file(path) or history_has_all(read_export(path))
    except CoachError:
        return False


def read_export(path: Path) -> Iterator[AnswerRecord]:
    """Yield the records of an exported history one by one, whether it is CSV or JSON Lines."""
    lines = _numbered_lines(path)
    first = next(lines, None)
    if first is None:
        return
    first_number, first_line = first
    parse = _parse_json_line if first_line.lstrip().startswith("{") else _CsvLineParser()
    for number, line in chain([first], lines):
        with errors_located_at(f"{path}, line {number}"):
            if fields := parse(line):
                yield parse_record(fields)
    if isinstance(parse, _CsvLineParser) and not parse.names:
        raise _no_header_error(f"{path}, line {first_number}")


def _numbered_lines(path: Path) -> Iterator[tuple[int, str]]:
    """Yield each line of the file with its number, skipping empty ones and Excel's `sep=` line."""
    with open_for_reading(path) as file:
        if path.stat().st_size > _MAX_BYTES:
            raise CoachError("The file is over 2 GB.", "Split it, and import each part.", str(path))
        buffered = io.BufferedReader(file)  # type: ignore[type-var]
        encoding = encoding_of(buffered.peek(_ENCODING_SAMPLE_BYTES)[:_ENCODING_SAMPLE_BYTES], path)
        text = io.TextIOWrapper(buffered, encoding, errors="replace")
        for number, line in enumerate(iter(lambda: text.readline(_MAX_LINE), ""), start=1):
            if len(line) == _MAX_LINE:
                raise CoachError("This line is too long.", REMEDY, f"{path}, line {number}")
            line = line.removeprefix("\ufeff")
            if line.strip(" \t\n,;\x1a") and not line.startswith("sep="):
                yield number, line


def _parse_json_line(line: str) -> dict[str, Any]:
    """Parse one line as a JSON object, and raise `CoachError` if it is not one, or is empty."""
    try:
        fields = json.loads(line)
    except (ValueError, RecursionError):
        fields = None
    if not isinstance(fields, dict) or not fields:
        raise CoachError("This line is not a JSON object.", REMEDY)
    return fields


class _CsvLineParser:
    """Parses the lines of a CSV export in turn, with whatever separator a spreadsheet gave it."""

    def __init__(self) -> None:
        """Start with no header seen: no column names, and a comma as the separator."""
        self.names: list[str] = []
        self._delimiter = ","

    def __call__(self, line: str) -> dict[str, Any]:
        """Return a data line's cells by column name. A header, or a title above it, gives `{}`.

        The header's names and separator are remembered for the lines that follow.
        """
        if not self.names:
            self._delimiter = max(",;\t|", key=line.count)
        try:
            cells = next(csv.reader([line], delimiter=self._delimiter, skipinitialspace=True))
        except csv.Error:
            raise CoachError("This line is not CSV.", REMEDY) from None
        if self.names and "id" not in cells:
            return dict(zip(self.names, cells, strict=False))
        names = [re.sub("[ -]", "_", cell.strip().lower()) for cell in cells]
        if "id" in names:
            self.names = names
        elif sum(map(bool, names)) > _TITLE_CELLS:
            raise _no_header_error()
        return {}


def _no_header_error(place: str = "") -> CoachError:
    """Build the error for a history export with no header line. `place` names the file or line."""
    return CoachError(
        "A history export starts with a header, and there is none here.",
        "Give a file made by coach history export.",
        place,
    )
