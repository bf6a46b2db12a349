"""Answers as rows of the database, whose values cannot be taken on trust."""

import sqlite3
from collections.abc import Iterator, Sequence
from datetime import date
from typing import Any

from coach.formats.records import AnswerRecord, answer_of
from coach.learning.answer import Answer, HandAnswer
from coach.learning.item import Item, item_from_key
from coach.storage.database import BadValueError, in_range, whole

# An undo is a row of its own, and three columns are derived, to be indexed.
_FACTS = tuple(name for name in AnswerRecord._fields if name != "undone_at")
_FLAGS = ("fallback", "hinted", "free")
COLUMNS = (*_FACTS, "item", "day", "is_right")
_SELECTED = (
    "undos.at" if name == "undone_at" else f"answers.{name}" for name in AnswerRecord._fields
)
RECORDS = f"SELECT {', '.join(_SELECTED)} FROM answers LEFT JOIN undos ON answer = number"
IN_ORDER = "ORDER BY position, id"
STANDING = "number NOT IN (SELECT answer FROM undos)"
INSERT_ANSWER = (
    f"INSERT INTO answers ({', '.join(COLUMNS)}) VALUES ({', '.join('?' * len(COLUMNS))}) "
    "ON CONFLICT (id) DO NOTHING"
)
INSERT_UNDO = "INSERT OR IGNORE INTO undos SELECT number, ? FROM answers WHERE id = ?"


def row_of(record: AnswerRecord, answer: Answer) -> tuple[object, ...]:
    item = answer.item.key if isinstance(answer, HandAnswer) else ""
    return (*[getattr(record, name) for name in _FACTS], item, answer.day, answer.right)


def record_in(row: Sequence[Any]) -> AnswerRecord:
    record = AnswerRecord(*row)
    if any(isinstance(value, bytes) for value in row):
        raise BadValueError
    flags: dict[str, Any] = {name: bool(getattr(record, name)) for name in _FLAGS}
    return record._replace(**flags)


def all_records(db: sqlite3.Connection) -> Iterator[AnswerRecord]:
    return map(record_in, db.execute(f"{RECORDS} {IN_ORDER}"))


def answer_in(row: Sequence[Any]) -> Answer:
    record = AnswerRecord(*row)
    whole(record.ms)
    with in_range():
        answer = answer_of(record)
        if isinstance(answer, HandAnswer):
            item_from_key(answer.item.key)
    return answer


def item_in(key: str) -> Item:
    with in_range():
        return item_from_key(key)


def day_in(day: object) -> int:
    return whole(day, 1, date(9900, 1, 1).toordinal())
