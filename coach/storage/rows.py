"""Converting answers to and from database rows, and checking each stored value on the way."""

import sqlite3
from collections.abc import Iterator, Sequence
from datetime import date
from typing import Any

from coach.formats.records import AnswerRecord, answer_of
from coach.learning.answer import Answer, HandAnswer
from coach.learning.item import Item, item_from_key
from coach.storage.database import BadValueError, checked_int, decoding_stored_values

# `undone_at` is kept in the `undos` table. The last three columns follow from the others, and are
# stored so that they can be indexed.
_RECORD_COLUMNS = tuple(name for name in AnswerRecord._fields if name != "undone_at")
_BOOLEAN_FIELDS = ("fallback", "hinted", "free")
COLUMNS = (*_RECORD_COLUMNS, "item", "day", "is_right")
_SELECTED_COLUMNS = (
    "undos.at" if name == "undone_at" else f"answers.{name}" for name in AnswerRecord._fields
)
SELECT_RECORDS = (
    f"SELECT {', '.join(_SELECTED_COLUMNS)} FROM answers LEFT JOIN undos ON answer = number"
)
OLDEST_FIRST = "ORDER BY position, id"
NOT_UNDONE = "number NOT IN (SELECT answer FROM undos)"
INSERT_ANSWER = (
    f"INSERT INTO answers ({', '.join(COLUMNS)}) VALUES ({', '.join('?' * len(COLUMNS))}) "
    "ON CONFLICT (id) DO NOTHING"
)
INSERT_UNDO = "INSERT OR IGNORE INTO undos SELECT number, ? FROM answers WHERE id = ?"


def row_to_insert(record: AnswerRecord, answer: Answer) -> tuple[object, ...]:
    """The values to insert for an answer, in the order of `COLUMNS`.

    `record` is the same answer in its stored form. `answer` supplies the derived columns.
    """
    item = answer.item.key if isinstance(answer, HandAnswer) else ""
    return (*[getattr(record, name) for name in _RECORD_COLUMNS], item, answer.day, answer.right)


def record_from_row(row: Sequence[Any]) -> AnswerRecord:
    """Decode a row as an `AnswerRecord`. Raises `BadValueError` if it holds any raw bytes."""
    record = AnswerRecord(*row)
    if any(isinstance(value, bytes) for value in row):
        raise BadValueError
    flags: dict[str, Any] = {name: bool(getattr(record, name)) for name in _BOOLEAN_FIELDS}
    return record._replace(**flags)


def all_records(db: sqlite3.Connection) -> Iterator[AnswerRecord]:
    """Every answer in the log, undone ones too, oldest first."""
    return map(record_from_row, db.execute(f"{SELECT_RECORDS} {OLDEST_FIRST}"))


def answer_from_row(row: Sequence[Any]) -> Answer:
    """Decode a row as an `Answer`. Raises `BadValueError` if its values make no sense."""
    record = AnswerRecord(*row)
    checked_int(record.ms)
    with decoding_stored_values():
        answer = answer_of(record)
        if isinstance(answer, HandAnswer):
            item_from_key(answer.item.key)  # raises unless the key can be read back
    return answer


def item_from_stored_key(key: str) -> Item:
    """Decode a stored key as an `Item` (a chart cell and its play), or raise `BadValueError`."""
    with decoding_stored_values():
        return item_from_key(key)


def checked_day(day: object) -> int:
    """Return a stored day if it is a possible date ordinal, or raise `BadValueError`."""
    return checked_int(day, 1, date(9900, 1, 1).toordinal())
