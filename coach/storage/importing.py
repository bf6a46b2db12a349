"""Adding a file's answers to the history: all of them, or none.

They go in by short transactions, so that a drill can go on saving beside a long import. To make
that safe, they are first written whole to one file beside the history. If an import is cut short
before that file is there, nothing has changed. If it is cut short later, the next command finishes
it.
"""

import sqlite3
import time
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, closing, suppress
from pathlib import Path

from coach.errors import HOW_TO_UPGRADE, CoachError, NotSavedError, StorageError
from coach.formats.exports import read_export, write_export
from coach.formats.files import is_file, open_for_reading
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
    answer_from_row,
    item_from_stored_key,
    record_from_row,
    row_to_insert,
)
from coach.storage.safeguards import sole_writer

_CACHE_KB = 64_000  # SQLite's page cache: random ids are inserted all over their index
_BATCH = 5000  # answers added in one transaction
_WORK_SECONDS = 0.4  # how long an import writes before it pauses to let other writers in
_PAUSE_SECONDS = 0.11  # longer than a waiting writer sleeps between its tries


def read_records(path: Path) -> Iterator[AnswerRecord]:
    """Yield the answer records in an export file, or in another history's SQLite file.

    The second may be the backup that a migration leaves.
    """
    if not _is_sqlite_file(path):
        yield from read_export(path)
        return
    try:
        with closing(Database(path, read_only=True)) as other, other.reading() as db:
            for record in all_records(db):
                answer_from_row(record)  # raises on a damaged record, before any is added
                yield record
    except StorageError as error:
        remedy = (
            HOW_TO_UPGRADE
            if error.remedy == HOW_TO_UPGRADE
            else (
                "Nothing was imported. Give a backup of coach's, or a file made by coach history "
                "export."
            )
        )
        raise CoachError(error.cause, remedy, str(path)) from None


def import_records(history: History, records: Iterable[AnswerRecord]) -> tuple[int, int]:
    """Import records into the history. Return how many were new, and how many it already had."""
    with history.writing():
        pass  # fail now, before the slow part, if the history cannot be written
    unfinished = history.database.path.with_name(UNFINISHED_IMPORT)
    with sole_writer(unfinished, timeout=-1):
        # Another import may have died while this one waited for the lock.
        _import_leftover_file(history, unfinished)
        total = _fill_incoming_table(history, records)
        with history.database.reading() as db:
            rows = db.execute(f"SELECT {', '.join(AnswerRecord._fields)} FROM incoming")
            write_export(unfinished, map(record_from_row, rows))
        added = _add_incoming_answers(history, total)
        unfinished.unlink()
    return added, total - added


def finish_import(history: History) -> None:
    """Finish an import that was cut short, unless it still runs or nothing can be written."""
    unfinished = history.database.path.with_name(UNFINISHED_IMPORT)
    with suppress(NotSavedError), sole_writer(unfinished, timeout=0):
        _import_leftover_file(history, unfinished)


def _import_leftover_file(history: History, unfinished: Path) -> None:
    """Import the file that an interrupted import left, if there is one, and then delete it."""
    if is_file(unfinished):
        total = _fill_incoming_table(history, read_export(unfinished))
        _add_incoming_answers(history, total)
        unfinished.unlink()


def _is_sqlite_file(path: Path) -> bool:
    if not is_file(path):  # a pipe can be read only once
        return False
    with open_for_reading(path) as file:
        return file.read(16) == b"SQLite format 3\0"


def _fill_incoming_table(history: History, records: Iterable[AnswerRecord]) -> int:
    """Load records into the temporary table `incoming`, and return how many there are.

    A temporary table takes no lock on the history.
    """
    with history.database.reading() as db:
        db.execute(f"PRAGMA cache_size = -{_CACHE_KB}")
        db.execute("DROP TABLE IF EXISTS temp.incoming")
        db.execute(f"CREATE TEMP TABLE incoming ({', '.join(COLUMNS)}, undone_at)")
        rows = ((*row_to_insert(record, answer_of(record)), record.undone_at) for record in records)
        insert = f"INSERT INTO incoming VALUES ({'?, ' * len(COLUMNS)}?)"
        return max(db.executemany(insert, rows).rowcount, 0)


def _add_incoming_answers(history: History, row_count: int) -> int:
    """Copy the `incoming` table into the log in batches, and return how many answers were new.

    `row_count` is the number of rows in that table. The record of how well the player knows each
    chart cell that they are about is then rebuilt.
    """
    with history.database.reading() as db:
        item_keys = db.execute("SELECT DISTINCT item FROM incoming WHERE item != ''").fetchall()
    transactions = _transactions_with_pauses(history)
    added = 0
    for start in range(0, row_count, _BATCH):
        with next(transactions) as db:
            batch_query = "SELECT * FROM incoming WHERE rowid > ? LIMIT ?"
            rows = db.execute(batch_query, (start, _BATCH)).fetchall()
            answers = [row[:-1] for row in rows]  # the last column is `undone_at`
            added += db.executemany(INSERT_ANSWER, answers).rowcount
            undos = [(undone_at, answer_id) for answer_id, *_, undone_at in rows if undone_at]
            db.executemany(INSERT_UNDO, undos)
    for (key,) in item_keys:
        with next(transactions) as db:
            memories.rebuild_item(db, item_from_stored_key(key), history.pace())
    return added


def _transactions_with_pauses(
    history: History,
) -> Iterator[AbstractContextManager[sqlite3.Connection]]:
    """Yield write transactions without end, pausing now and then to let other writers in."""
    while True:
        started = time.monotonic()
        while time.monotonic() - started < _WORK_SECONDS:
            yield history.writing()
        time.sleep(_PAUSE_SECONDS)
