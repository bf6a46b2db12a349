"""History as CSV or JSON Lines: one line for each answer, with the columns of `AnswerRecord`."""

import csv
import io
import json
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import Any

from coach.errors import CoachError, located
from coach.formats.export_line import BEFORE_A_NAME, REMEDY, VERSION, record_in
from coach.formats.files import encoding_of, is_file, reading, writing
from coach.formats.records import AnswerRecord
from coach.learning.answer import Skill

_COLUMNS = (*AnswerRecord._fields, "version")  # last, so that a line cut short is always noticed
_MAX_BYTES = 2_000_000_000  # about four million answers
_MAX_LINE = 10_000
_TITLE_CELLS = 3  # a line above the header with more than this is not a title
_SAMPLE = 256  # bytes that tell the encoding
_SHOWS_CARDS = (Skill.PRIMER, Skill.RUNNING)


def write_export(path: Path, records: Iterable[AnswerRecord]) -> int:
    """CSV if the name ends in .csv, otherwise JSON Lines. Returns the number written."""
    count = 0
    with writing(path) as file:
        text = io.TextIOWrapper(file, encoding="utf-8", newline="")
        writer = csv.writer(text) if path.suffix.lower() == ".csv" else None
        if writer:
            writer.writerow(_COLUMNS)
        for record in records:
            count += 1
            values = (*_safe_in_a_spreadsheet(record), VERSION)
            if writer:
                writer.writerow(values)
            else:
                text.write(json.dumps(dict(zip(_COLUMNS, values, strict=True))) + "\n")
        text.detach()
    return count


def _safe_in_a_spreadsheet(record: AnswerRecord) -> AnswerRecord:
    """Cards are written like `9+A`, since a spreadsheet takes `9 A` for nine in the morning."""
    shown = record.shown
    if shown and record.kind in _SHOWS_CARDS:
        shown = shown.replace(" ", "+")
    name = BEFORE_A_NAME + record.drill_name if record.drill_name else None
    return record._replace(cards=record.cards.replace(" ", "+"), shown=shown, drill_name=name)


def is_replaceable(path: Path, is_known: Callable[[Iterable[AnswerRecord]], bool]) -> bool:
    """An export may replace an earlier one that it covers, and no other file."""
    try:
        return not is_file(path) or is_known(read_export(path))
    except CoachError:
        return False


def read_export(path: Path) -> Iterator[AnswerRecord]:
    """Streams the file, whichever format it holds."""
    lines = _lines(path)
    first = next(lines, None)
    if first is None:
        return
    parse = _json_fields if first[1].lstrip().startswith("{") else _CsvFields()
    for number, line in chain([first], lines):
        with located(f"{path}, line {number}"):
            if fields := parse(line):
                yield record_in(fields)
    if isinstance(parse, _CsvFields) and not parse.names:
        raise _no_header(f"{path}, line {first[0]}")


def _lines(path: Path) -> Iterator[tuple[int, str]]:
    with reading(path) as file:
        if path.stat().st_size > _MAX_BYTES:
            raise CoachError("The file is over 2 GB.", "Split it, and import each part.", str(path))
        buffered = io.BufferedReader(file)  # type: ignore[type-var]
        encoding = encoding_of(buffered.peek(_SAMPLE)[:_SAMPLE], path)
        text = io.TextIOWrapper(buffered, encoding, errors="replace")
        for number, line in enumerate(iter(lambda: text.readline(_MAX_LINE), ""), start=1):
            if len(line) == _MAX_LINE:
                raise CoachError("This line is too long.", REMEDY, f"{path}, line {number}")
            line = line.removeprefix("\ufeff")
            if line.strip(" \t\n,;\x1a") and not line.startswith("sep="):
                yield number, line


def _json_fields(line: str) -> dict[str, Any]:
    try:
        fields = json.loads(line)
    except (ValueError, RecursionError):
        fields = None
    if not isinstance(fields, dict) or not fields:
        raise CoachError("This line is not a JSON object.", REMEDY)
    return fields


class _CsvFields:
    """Reads lines by their header, whatever a spreadsheet made the separator."""

    def __init__(self) -> None:
        self.names: list[str] = []
        self._delimiter = ","

    def __call__(self, line: str) -> dict[str, Any]:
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
            raise _no_header()
        return {}


def _no_header(place: str = "") -> CoachError:
    return CoachError(
        "A history export starts with a header, and there is none here.",
        "Give a file made by coach history export.",
        place,
    )
