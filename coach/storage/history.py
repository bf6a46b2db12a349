"""The answer log: append-only facts, from which statistics and schedule both follow."""

import sqlite3
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import date, datetime
from typing import Any, NamedTuple

from coach.game.actions import Action
from coach.storage import places
from coach.storage.database import BUSY_SECONDS, BadValueError, Database, whole
from coach.storage.records import (
    Record,
    answer_of,
    in_range,
    record_from_row,
    record_of,
    stored_answer,
    timestamp,
)
from coach.training.answer import LONGEST_MS, Answer, Item, item_from_key
from coach.training.memory import MARKS, Memory, remember
from coach.training.stats import Counts, Scope, Tally

_FACTS = Record._fields[:-1]  # an undo is a row of its own
_COLUMNS = ", ".join((*_FACTS, "item", "day", "is_right"))
_SLOTS = ", ".join("?" * (len(_FACTS) + 3))
_INSERT = f"INSERT INTO answers ({_COLUMNS}) VALUES ({_SLOTS}) ON CONFLICT (id) DO NOTHING"
_UNDO = "INSERT OR IGNORE INTO undos SELECT number, ? FROM answers WHERE id = ?"
_RECORDS = f"""
    SELECT {", ".join(f"answers.{name}" for name in _FACTS)}, undos.at
    FROM answers LEFT JOIN undos ON answer = number"""
_MERGE_CACHE_KB = 64_000  # random ids touch their whole index
_BATCH = 2000  # answers imported in one transaction
# An import rests now and then, for longer than a waiting writer sleeps between its tries.
_TURN_SECONDS, _REST_SECONDS = 0.4, 0.11
_IN_ORDER = "ORDER BY position, id"
_STANDING = "number NOT IN (SELECT answer FROM undos)"
_TALLY = f"count(*), sum(is_right), sum(hinted), sum(min(ms, {LONGEST_MS}))"


class Merged(NamedTuple):
    added: int
    already_here: int


@contextmanager
def open_history(patience: float = BUSY_SECONDS) -> Iterator["History"]:
    database = Database(places.home() / "history.sqlite3", patience)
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
            record = record_of(answer)
            record = record._replace(position=max(record.position, whole(last) + 1))
            db.execute(_INSERT, _row(record, answer))
            row = db.execute("SELECT * FROM memories WHERE item = ?", (item.key,)).fetchone()
            _store(db, item, remember(_memory(row) if row else None, answer))

    def undo(self, answer: Answer, at: datetime) -> None:
        with self.database.writing() as db:
            db.execute(_UNDO, (timestamp(at), answer.id))
            _replay(db, answer.item)

    def memories(self) -> dict[Item, Memory]:
        with self.database.reading() as db:
            rows = db.execute("SELECT * FROM memories").fetchall()
            return {_item(row[0]): _memory(row) for row in rows}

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
                {_item(key): Tally(*map(whole, tally)) for key, *tally in items},
                {_day(day): Tally(*map(whole, tally)) for day, *tally in days},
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
        """Add what is new. If reading `records` fails, nothing changes.

        They are all read into a temporary table first, which locks nothing, and then moved across
        in short transactions, so that a drill can go on saving.
        """
        with self.database.writing():
            pass  # a history that cannot be written is found out before the long part
        with self.database.reading() as db:
            db.execute(f"PRAGMA cache_size = -{_MERGE_CACHE_KB}")
            db.execute("DROP TABLE IF EXISTS temp.incoming")
            db.execute(f"CREATE TEMP TABLE incoming ({_COLUMNS}, undone_at)")
            rows = ((*_row(record, answer_of(record)), record.undone_at) for record in records)
            seen = db.executemany(f"INSERT INTO incoming VALUES ({_SLOTS}, ?)", rows).rowcount
            db.execute("CREATE INDEX temp.incoming_by_item ON incoming (item)")
            sizes = db.execute("SELECT item, count(*) FROM incoming GROUP BY item").fetchall()
        added, rested = 0, time.monotonic()
        for key, size in sizes:
            for start in range(0, size, _BATCH):
                with self.database.writing() as db:
                    added += _move_in(db, key, start)
                    if start + _BATCH >= size:
                        _replay(db, item_from_key(key))
                if time.monotonic() - rested > _TURN_SECONDS:
                    time.sleep(_REST_SECONDS)
                    rested = time.monotonic()
        return Merged(added, max(seen, 0) - added)

    def reset(self, back_up: Callable[[Iterable[Record]], int]) -> int:
        """One transaction, so that no answer can arrive between the backup and the clearing."""
        with self.database.writing() as db:
            count = back_up(_all_records(db))
            for table in ("undos", "memories", "answers"):
                db.execute(f"DELETE FROM {table}")
        return count


def _all_records(db: sqlite3.Connection) -> Iterator[Record]:
    return map(record_from_row, db.execute(f"{_RECORDS} {_IN_ORDER}"))


def _row(record: Record, answer: Answer) -> tuple[object, ...]:
    return (*record[:-1], answer.item.key, answer.day, answer.right)


def _move_in(db: sqlite3.Connection, key: str, start: int) -> int:
    """Copy one batch of an item's incoming answers, and return how many were new."""
    query = "SELECT * FROM incoming WHERE item = ? ORDER BY rowid LIMIT ? OFFSET ?"
    rows = db.execute(query, (key, _BATCH, start)).fetchall()
    added = db.executemany(_INSERT, [row[:-1] for row in rows]).rowcount
    db.executemany(_UNDO, [(undone_at, id_) for id_, *_, undone_at in rows if undone_at])
    return added


def _replay(db: sqlite3.Connection, item: Item) -> None:
    memory = None
    for row in db.execute(f"{_RECORDS} WHERE item = ? AND answer IS NULL {_IN_ORDER}", (item.key,)):
        memory = remember(memory, stored_answer(row))
    _store(db, item, memory)


def _store(db: sqlite3.Connection, item: Item, memory: Memory | None) -> None:
    if memory:
        db.execute("REPLACE INTO memories VALUES (?, ?, ?, ?, ?, ?, ?, ?)", (item.key, *memory))
    else:
        db.execute("DELETE FROM memories WHERE item = ?", (item.key,))


def _memory(row: Sequence[Any]) -> Memory:
    _, marks, mistake, stumbled, day, due, stability, difficulty = row
    with in_range():
        if not (
            marks and set(marks) <= set(MARKS) and 1e-4 < stability < 1e9 and 0 < difficulty < 11
        ):
            raise BadValueError
        chosen = Action(mistake) if mistake else None
    return Memory(marks, chosen, bool(stumbled), _day(day), _day(due), stability, difficulty)


def _item(key: str) -> Item:
    with in_range():
        return item_from_key(key)


def _day(day: object) -> int:
    return whole(day, 1, date(9900, 1, 1).toordinal())
