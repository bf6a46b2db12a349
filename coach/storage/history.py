"""The answer log: append-only facts, from which statistics and schedule both follow."""

import sqlite3
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from typing import Any, NamedTuple

from coach.game.actions import Action
from coach.storage import places
from coach.storage.database import Database
from coach.storage.records import Record, answer_of, record_from_row, record_of, timestamp
from coach.training.answer import LONGEST_MS, Answer, Item, item_from_key
from coach.training.memory import Memory, remember
from coach.training.stats import Counts, Scope, Tally

_FACTS = Record._fields[:-1]  # an undo is a row of its own
_INSERT = f"""
    INSERT INTO answers ({", ".join(_FACTS)}, item, day, is_right)
    VALUES ({", ".join("?" * (len(_FACTS) + 3))}) ON CONFLICT (id) DO NOTHING"""
_UNDO = "INSERT OR IGNORE INTO undos SELECT number, ? FROM answers WHERE id = ?"
_RECORDS = f"""
    SELECT {", ".join(f"answers.{name}" for name in _FACTS)}, undos.at
    FROM answers LEFT JOIN undos ON answer = number"""
_MERGE_CACHE_KB = 64_000  # random ids touch their whole index
_IN_ORDER = "ORDER BY position, id"
_STANDING = "number NOT IN (SELECT answer FROM undos)"
_TALLY = f"count(*), sum(is_right), sum(hinted), sum(min(ms, {LONGEST_MS}))"


class Merged(NamedTuple):
    added: int
    already_here: int


@contextmanager
def open_history() -> Iterator["History"]:
    database = Database(places.home() / "history.sqlite3")
    try:
        yield History(database)
    finally:
        database.close()


class History:
    def __init__(self, database: Database) -> None:
        self.database = database

    def add(self, answer: Answer) -> None:
        item = answer.item
        with self.database.writing() as db:
            (last,) = db.execute("SELECT coalesce(max(position), 0) FROM answers").fetchone()
            position = max(round(answer.at.timestamp() * 1000), last + 1)
            _insert(db, record_of(answer, position), answer)
            row = db.execute("SELECT * FROM memories WHERE item = ?", (item.key,)).fetchone()
            _store(db, item, remember(_memory(row) if row else None, answer))

    def undo(self, answer: Answer, at: datetime) -> None:
        with self.database.writing() as db:
            db.execute(_UNDO, (timestamp(at), answer.id))
            _replay(db, answer.item)

    def memories(self) -> dict[Item, Memory]:
        with self.database.reading() as db:
            rows = db.execute("SELECT * FROM memories").fetchall()
            return {item_from_key(row[0]): _memory(row) for row in rows}

    def counts(self, scope: Scope) -> Counts:
        where = f"WHERE day >= :since AND {_STANDING}"
        where += " AND rules = :rules" if scope.rules else ""
        where += " AND item GLOB :kind || '*'" if scope.kind else ""
        # Each query reads one covering index from end to end.
        by_item = f"FROM answers INDEXED BY answers_by_item {where}"
        by_day = f"FROM answers INDEXED BY answers_by_day {where}"
        given = scope._asdict()
        with self.database.reading() as db:
            items = db.execute(f"SELECT item, {_TALLY} {by_item} GROUP BY item", given).fetchall()
            days = db.execute(f"SELECT day, {_TALLY} {by_day} GROUP BY day", given).fetchall()
            (marks,) = db.execute(
                f"SELECT group_concat(is_right, '') "
                f"FROM (SELECT is_right {by_day} ORDER BY position)",
                given,
            ).fetchone()
            return Counts(
                {item_from_key(key): Tally(*tally) for key, *tally in items},
                {day: Tally(*tally) for day, *tally in days},
                marks or "",
            )

    def size(self) -> int:
        with self.database.reading() as db:
            return int(db.execute(f"SELECT count(*) FROM answers WHERE {_STANDING}").fetchone()[0])

    def has_all(self, records: Iterable[Record]) -> bool:
        with self.database.reading() as db:
            query = "SELECT 1 FROM answers WHERE id = ?"
            return all(db.execute(query, (record.id,)).fetchone() for record in records)

    def export(self, write: Callable[[Iterable[Record]], int]) -> int:
        """Hand every record, undone ones too, to `write`, and return what it counted."""
        with self.database.reading() as db:
            return write(_all_records(db))

    def merge(self, records: Iterable[Record]) -> Merged:
        """Add what is new. If reading `records` fails, nothing changes."""
        added = seen = 0
        touched: set[Item] = set()
        with self.database.writing() as db:
            db.execute(f"PRAGMA cache_size = -{_MERGE_CACHE_KB}")
            for record in records:
                answer = answer_of(record)
                new = _insert(db, record, answer)
                seen, added = seen + 1, added + new
                if record.undone_at:
                    db.execute(_UNDO, (record.undone_at, record.id))
                if new or record.undone_at:
                    touched.add(answer.item)
            for item in touched:
                _replay(db, item)
        return Merged(added, seen - added)

    def reset(self, back_up: Callable[[Iterable[Record]], int]) -> int:
        """One transaction, so that no answer can arrive between the backup and the clearing."""
        with self.database.writing() as db:
            count = back_up(_all_records(db))
            for table in ("undos", "memories", "answers"):
                db.execute(f"DELETE FROM {table}")
        return count


def _all_records(db: sqlite3.Connection) -> Iterator[Record]:
    return map(record_from_row, db.execute(f"{_RECORDS} {_IN_ORDER}"))


def _insert(db: sqlite3.Connection, record: Record, answer: Answer) -> bool:
    return (
        db.execute(_INSERT, (*record[:-1], answer.item.key, answer.day, answer.right)).rowcount > 0
    )


def _replay(db: sqlite3.Connection, item: Item) -> None:
    memory = None
    for row in db.execute(f"{_RECORDS} WHERE item = ? AND answer IS NULL {_IN_ORDER}", (item.key,)):
        memory = remember(memory, answer_of(Record(*row)))
    _store(db, item, memory)


def _store(db: sqlite3.Connection, item: Item, memory: Memory | None) -> None:
    if memory:
        db.execute("REPLACE INTO memories VALUES (?, ?, ?, ?, ?, ?, ?, ?)", (item.key, *memory))
    else:
        db.execute("DELETE FROM memories WHERE item = ?", (item.key,))


def _memory(row: Sequence[Any]) -> Memory:
    _, marks, mistake, stumbled, *rest = row
    return Memory(marks, Action(mistake) if mistake else None, bool(stumbled), *rest)
