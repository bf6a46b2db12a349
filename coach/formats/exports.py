"""History as CSV or JSON Lines: one line for each answer, with the columns of `Record`."""

import csv
import io
import json
import math
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping
from datetime import datetime
from enum import StrEnum
from functools import lru_cache
from itertools import chain
from pathlib import Path
from typing import Any

from coach.errors import CoachError, NewerVersionError, located, quoted
from coach.formats.files import encoding_of, is_file, reading, writing
from coach.formats.records import Record, position_at, timestamp
from coach.game.actions import INSURANCE, Action
from coach.game.cards import is_pair, state_of
from coach.game.money import decimal
from coach.game.shorthand import shorthand
from coach.learning.answer import Mode, Skill
from coach.notation.cards import parse_ranks, parse_upcard
from coach.notation.money import parse_money
from coach.notation.rules import parse_rules
from coach.notation.words import parse_flag
from coach.strategy.chart import When
from coach.strategy.grading import Result

VERSION = 5
_COLUMNS = (*Record._fields, "version")  # last, so that a line cut short is always noticed
_MAX_BYTES = 2_000_000_000  # about four million answers
_MAX_LINE = 10_000
_TITLE_CELLS = 3  # a line above the header with more than this is not a title
_SAMPLE = 256  # bytes that tell the encoding
_ADDED_IN = {
    **dict.fromkeys(("kind", "bet", "true_count", "system", "lesson", "questions", "shown"), 2),
    **dict.fromkeys(("free", "special"), 3),
    "running_count": 4,
    "drill": 5,
}
_MAY_BE_EMPTY = {"chosen", "cost", "undone_at", *_ADDED_IN} - {"kind", "free"}
_SHOWS_CARDS = (Skill.PRIMER, Skill.RUNNING)
_REMEDY = "Nothing was imported. Mend or remove that line, or export again."


def write_export(path: Path, records: Iterable[Record]) -> int:
    """CSV if the name ends in .csv, otherwise JSON Lines. Returns the number written."""
    count = 0
    with writing(path) as file:
        text = io.TextIOWrapper(file, encoding="utf-8", newline="")
        writer = csv.writer(text) if path.suffix.lower() == ".csv" else None
        if writer:
            writer.writerow(_COLUMNS)
        for record in records:
            count += 1
            values = (*_with_cards_joined(record), VERSION)
            if writer:
                writer.writerow(values)
            else:
                text.write(json.dumps(dict(zip(_COLUMNS, values, strict=True))) + "\n")
        text.detach()
    return count


def _with_cards_joined(record: Record) -> Record:
    """Cards are written like `9+A`, since a spreadsheet takes `9 A` for nine in the morning."""
    shown = record.shown
    if shown and record.kind in _SHOWS_CARDS:
        shown = shown.replace(" ", "+")
    return record._replace(cards=record.cards.replace(" ", "+"), shown=shown)


def _spaced(cards: str) -> str:
    """Cards with spaces between, even where a spreadsheet has made a time of an older export's."""
    return re.sub(r"(?i)^0?(\d+):00(:00)? ?AM$", r"\1 A", cards).replace("+", " ")


def is_replaceable(path: Path, is_known: Callable[[Iterable[Record]], bool]) -> bool:
    """An export may replace an earlier one that it covers, and no other file."""
    try:
        return not is_file(path) or is_known(read_export(path))
    except CoachError:
        return False


def read_export(path: Path) -> Iterator[Record]:
    """Streams the file, whichever format it holds."""
    lines = _lines(path)
    first = next(lines, None)
    if first is None:
        return
    parse = _json_fields if first[1].lstrip().startswith("{") else _CsvFields()
    for number, line in chain([first], lines):
        with located(f"{path}, line {number}"):
            if fields := parse(line):
                yield _record(fields)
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
                raise CoachError("This line is too long.", _REMEDY, f"{path}, line {number}")
            line = line.removeprefix("\ufeff")
            if line.strip(" \t\n,;\x1a") and not line.startswith("sep="):
                yield number, line


def _json_fields(line: str) -> dict[str, Any]:
    try:
        fields = json.loads(line)
    except (ValueError, RecursionError):
        fields = None
    if not isinstance(fields, dict) or not fields:
        raise CoachError("This line is not a JSON object.", _REMEDY)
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
            raise CoachError("This line is not CSV.", _REMEDY) from None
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


def _record(fields: Mapping[str, Any]) -> Record:
    if (version := _field(fields, "version", _whole)) > VERSION:
        raise NewerVersionError(version)
    if re.fullmatch(r"\d([.,]\d+)?E\+?\d+", str(fields.get("position")).strip().upper()):
        # A spreadsheet has rounded it, but it came from the time.
        fields = {
            **fields,
            "position": position_at(datetime.fromisoformat(_field(fields, "at", _time))),
        }
    skill = _field(fields, "kind", _skill) if version > 1 else Skill.HAND
    readers = _READERS if skill.is_decision else _PLAIN_READERS
    names = [name for name in readers if version >= _ADDED_IN.get(name, 0)]
    record = Record(**{name: _field(fields, name, readers[name]) for name in names})
    if skill.is_decision and (fault := _contradiction(record)):
        raise CoachError(fault, _REMEDY)
    return record


def _field(fields: Mapping[str, Any], name: str, read: Callable[[str], Any]) -> Any:
    if name not in fields:
        raise CoachError(f"This line has no {name}.", _REMEDY)
    text = "" if fields[name] is None else str(fields[name]).strip()
    if not text and name in _MAY_BE_EMPTY:
        return None
    try:
        return read(text)
    except (ValueError, OverflowError, CoachError):
        raise CoachError(f"{name} cannot be {quoted(text)}.", _REMEDY) from None


def _contradiction(record: Record) -> str | None:
    cards, legal = tuple(record.cards.split()), record.legal.split()
    insurance = tuple(legal) == INSURANCE
    if len(cards) < 2 or state_of(cards).points > (21 if insurance else 20):
        return f"The cards {record.cards} hold no decision."
    if not 1 <= record.hands <= 4:
        return f"hands cannot be {record.hands}."
    if (Action.SPLIT in legal and not is_pair(cards)) or (Action.INSURE in legal and not insurance):
        return "The legal actions do not fit the cards."
    misfiled = record.special and (
        insurance or not When.tagged(record.special).fits(len(cards), free=record.free)
    )
    if misfiled or (record.free and record.hands < 2):
        return "free or special does not fit the hand."
    if record.expected not in legal or record.chosen not in (None, *legal):
        return "The expected or chosen action is not among the legal ones."
    as_charted = record.chosen == record.expected and record.share == 1
    if as_charted != (record.result == Result.CORRECT):
        return f"The result {record.result} does not fit the actions."
    return None


def _identifier(text: str) -> str:
    if not re.fullmatch(r"\w[\w-]{0,63}", text, re.ASCII):
        raise ValueError(text)
    return text.lower()


def _whole(text: str) -> int:
    if not (match := re.fullmatch(r"(\d{1,15})([.,]0+)?", text)):
        raise ValueError(text)
    return int(match[1])


def _amount(text: str) -> float:
    amount = float(text.replace(",", "."))
    if not (math.isfinite(amount) and 0 <= amount <= 1e9):
        raise ValueError(text)
    return amount


def _time(text: str) -> str:
    at = datetime.fromisoformat(text.upper())
    if at.tzinfo is None or not 2 <= at.year < 9000:
        raise ValueError(text)
    return timestamp(at)


def _word(choices: type[StrEnum]) -> Callable[[str], str]:
    return lru_cache(lambda text: choices(text.lower()))


def _signed(text: str) -> int:
    return -_whole(text[1:]) if text.startswith("-") else _whole(text)


def _label(text: str) -> str:
    """A name, a number or a few cards: never anything that a spreadsheet would run."""
    text = unicodedata.normalize("NFC", text)
    if not re.fullmatch(r"-?[0-9]+([.,][0-9]+)?|\w[\w .:/-]{0,999}", text):
        raise ValueError(text)
    return text.lower().replace(",", ".")


_skill = _word(Skill)
_READERS: dict[str, Callable[[str], Any]] = {
    "id": _identifier,
    "position": _whole,
    "at": _time,
    "run": _identifier,
    "mode": _word(Mode),
    "rules": lru_cache(lambda text: shorthand(parse_rules(text))),
    "cards": lru_cache(10_000)(lambda text: " ".join(parse_ranks(_spaced(text)))),
    "upcard": lambda text: parse_upcard(text.removesuffix(".0")),
    "hands": _whole,
    "legal": lru_cache(lambda text: " ".join(map(Action, text.lower().split()))),
    "expected": _word(Action),
    "fallback": parse_flag,
    "chosen": _word(Action),
    "share": _amount,
    "result": _word(Result),
    "cost": _amount,
    "hinted": parse_flag,
    "ms": _whole,
    "undone_at": _time,
    "kind": _skill,
    "bet": lru_cache(lambda text: decimal(parse_money(text.replace(",", ".")))),
    "true_count": _signed,
    "system": _label,
    "lesson": _label,
    "questions": _whole,
    "shown": lambda text: _label(_spaced(text) if text[0].isalnum() else text),
    "free": parse_flag,
    "special": lambda text: When.tagged(text.lower()).tag,
    "running_count": _signed,
    "drill": _identifier,
}
_PLAIN_READERS = {
    name: _label if name in ("expected", "chosen") else read
    for name, read in _READERS.items()
    if name not in ("cards", "upcard", "hands", "legal", "fallback", "share", "free", "special")
}
