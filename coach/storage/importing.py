"""Adding a file's answers to the history: all of them, or none.

They go in by short transactions, so that a drill can go on saving beside a long import. To make
that safe, they are first written whole to one file in the home. If an import is cut short before
that file is there, nothing has changed. If it is cut short later, the next command finishes it.
"""

import sqlite3
import time
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, closing, suppress
from pathlib import Path

from coach.errors import UPGRADE, CoachError, NotSavedError, StorageError
from coach.formats.exports import read_export, write_export
from coach.formats.files import is_file, reading
from coach.formats.records import AnswerRecord, answer_of
from coach.storage import memories
from coach.storage.database import Database
from coach.storage.history import History
from coach.storage.places import UNFINISHED_IMPORT
from coach.storage.rows import (
    COLUMNS,
    INSERT_ANSWER,
    INSERT_UNDO,
    all_records,
    answer_in,
    item_in,
    record_in,
    row_of,
)
from coach.storage.safeguards import sole_writer

_CACHE_KB = 64_000  # random ids touch their whole index
_BATCH = 5000  # answers added in one transaction
# An import rests now and then, for longer than a waiting writer sleeps between its tries.
_TURN_SECONDS, _REST_SECONDS = 0.4, 0.11


def records_in(path: Path) -> Iterator[AnswerRecord]:
    """Those of an export, or of a history itself, such as the copy that a migration leaves."""
    if not _is_database(path):
        yield from read_export(path)
        return
    try:
        with closing(Database(path, ours=False)) as other, other.reading() as db:
            for record in all_records(db):
                answer_in(record)  # a damaged one is refused before any is added
                yield record
    except StorageError as error:
        remedy = UPGRADE if error.remedy == UPGRADE else "Give an export, or a backup of coach's."
        raise CoachError(error.cause, remedy, str(path)) from None


def merge(history: History, records: Iterable[AnswerRecord]) -> tuple[int, int]:
    """Add what is new, and say how many were new and how many not."""
    with history.writing():
        pass  # a history that cannot be written is found out before the long part
    unfinished = history.database.path.with_name(UNFINISHED_IMPORT)
    with sole_writer(unfinished, patience=-1):
        _finish(history, unfinished)  # that of an import which died while this one waited
        seen = _read_in(history, records)
        with history.database.reading() as db:
            rows = db.execute(f"SELECT {', '.join(AnswerRecord._fields)} FROM incoming")
            write_export(unfinished, map(record_in, rows))
        added = _move_in(history, seen)
        unfinished.unlink()
    return added, seen - added


def finish_import(history: History) -> None:
    """Finish an import that was cut short, unless it is still running or nothing can be written."""
    unfinished = history.database.path.with_name(UNFINISHED_IMPORT)
    with suppress(NotSavedError), sole_writer(unfinished, patience=0):
        _finish(history, unfinished)


def _finish(history: History, unfinished: Path) -> None:
    if is_file(unfinished):
        _move_in(history, _read_in(history, read_export(unfinished)))
        unfinished.unlink()


def _is_database(path: Path) -> bool:
    if not is_file(path):  # a pipe can be read only once
        return False
    with reading(path) as file:
        return file.read(16) == b"SQLite format 3\0"


def _read_in(history: History, records: Iterable[AnswerRecord]) -> int:
    """Fill a temporary table, which takes no lock on the history, and return its size."""
    with history.database.reading() as db:
        db.execute(f"PRAGMA cache_size = -{_CACHE_KB}")
        db.execute("DROP TABLE IF EXISTS temp.incoming")
        db.execute(f"CREATE TEMP TABLE incoming ({', '.join(COLUMNS)}, undone_at)")
        rows = ((*row_of(record, answer_of(record)), record.undone_at) for record in records)
        insert = f"INSERT INTO incoming VALUES ({'?, ' * len(COLUMNS)}?)"
        return max(db.executemany(insert, rows).rowcount, 0)


def _move_in(history: History, size: int) -> int:
    """Add the incoming answers, replay their items, and return how many were new."""
    with history.database.reading() as db:
        keys = db.execute("SELECT DISTINCT item FROM incoming WHERE item != ''").fetchall()
    turns = _turns(history)
    added = 0
    for start in range(0, size, _BATCH):
        with next(turns) as db:
            batch = "SELECT * FROM incoming WHERE rowid > ? LIMIT ?"
            rows = db.execute(batch, (start, _BATCH)).fetchall()
            added += db.executemany(INSERT_ANSWER, [row[:-1] for row in rows]).rowcount
            db.executemany(INSERT_UNDO, [(undone, id_) for id_, *_, undone in rows if undone])
    for (key,) in keys:
        with next(turns) as db:
            memories.replay(db, item_in(key), history.pace())
    return added


def _turns(history: History) -> Iterator[AbstractContextManager[sqlite3.Connection]]:
    """Transactions without end, with a rest now and then for any other writer."""
    while True:
        started = time.monotonic()
        while time.monotonic() - started < _TURN_SECONDS:
            yield history.writing()
        time.sleep(_REST_SECONDS)
