"""The answer log: append-only facts, from which statistics and schedule both follow."""

import sqlite3
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, closing, contextmanager, suppress
from datetime import datetime
from pathlib import Path

from coach.counting.progress import Attempt
from coach.counting.showing import PastTestOut
from coach.errors import UPGRADE, CoachError, NotSavedError, StorageError
from coach.formats.exports import read_export
from coach.formats.files import is_file, reading
from coach.formats.records import Record, answer_of, record_of, timestamp
from coach.learning.answer import COUNTING, COUNTS, LONGEST_MS, Answer, HandAnswer, Mode, Skill
from coach.learning.item import Item
from coach.learning.lesson_progress import Evidence
from coach.learning.memory import Memory
from coach.learning.stats import PastSitting, Scope, Tallies, Tally
from coach.practice.play import FRESH_BANKROLL
from coach.storage import memories
from coach.storage.database import BUSY_SECONDS, Database, whole
from coach.storage.rows import (
    COLUMNS,
    IN_ORDER,
    RECORDS,
    STANDING,
    answer_in,
    day_in,
    item_in,
    record_in,
    row_of,
)

_COLUMNS, _SLOTS = ", ".join(COLUMNS), ", ".join("?" * len(COLUMNS))
_INSERT = f"INSERT INTO answers ({_COLUMNS}) VALUES ({_SLOTS}) ON CONFLICT (id) DO NOTHING"
_UNDO = "INSERT OR IGNORE INTO undos SELECT number, ? FROM answers WHERE id = ?"
_MERGE_CACHE_KB = 64_000  # random ids touch their whole index
_BATCH = 5000  # answers imported in one transaction
# An import rests now and then, for longer than a waiting writer sleeps between its tries.
_TURN_SECONDS, _REST_SECONDS = 0.4, 0.11
_TALLY = f"count(*), sum(is_right), sum(hinted), sum(min(ms, {LONGEST_MS}))"


@contextmanager
def open_history(path: Path, patience: float = BUSY_SECONDS) -> Iterator["History"]:
    with closing(Database(path, patience)) as database:
        yield History(database)


def records_in(path: Path) -> Iterator[Record]:
    """Those of an export, or of a history itself, such as the copy that a migration leaves."""
    if not _is_database(path):
        yield from read_export(path)
        return
    try:
        with closing(Database(path, ours=False)) as other, other.reading() as db:
            for record in _all_records(db):
                answer_in(record)  # a damaged one is refused before any is added
                yield record
    except StorageError as error:
        remedy = UPGRADE if error.remedy == UPGRADE else "Give an export, or a backup of coach's."
        raise CoachError(error.cause, remedy, str(path)) from None


class History:
    def __init__(self, database: Database) -> None:
        self.database = database

    def add(self, answer: Answer) -> None:
        with self._writing() as db:
            (last,) = db.execute("SELECT coalesce(max(position), 0) FROM answers").fetchone()
            record = record_of(answer)
            record = record._replace(position=max(record.position, whole(last) + 1))
            db.execute(_INSERT, row_of(record, answer))
            if isinstance(answer, HandAnswer):
                memories.add(db, answer)

    def undo(self, answer: Answer, at: datetime) -> None:
        with self._writing() as db:
            db.execute(_UNDO, (timestamp(at), answer.id))
            if isinstance(answer, HandAnswer):
                memories.replay(db, answer.item)

    def memories(self) -> dict[Item, Memory]:
        with self.database.reading() as db:
            if memories.are_current(db):
                return memories.stored(db)
        with suppress(NotSavedError), self._writing() as db:
            return memories.stored(db)
        with self.database.reading() as db:
            return memories.replayed(db)

    def tallies(self, scope: Scope) -> Tallies:
        where = f"WHERE kind = 'hand' AND {_within(scope)}"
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
            return Tallies(
                {item_in(key): Tally(*map(whole, tally)) for key, *tally in items},
                {day_in(day): Tally(*map(whole, tally)) for day, *tally in days},
                marks or "",
            )

    def sittings(self, skill: Skill, mode: Mode, rules: str) -> list[PastSitting]:
        """The oldest first. `rules` is a table's key."""
        query = f"""
            SELECT run, max(day), max(questions), {_TALLY}
            FROM answers INDEXED BY answers_by_sitting
            WHERE kind = :skill AND mode = :mode AND rules = :rules AND {STANDING}
            GROUP BY run ORDER BY max(position)"""
        with self.database.reading() as db:
            rows = db.execute(query, {"skill": skill, "mode": mode, "rules": rules})
            return [
                PastSitting(run, day_in(day), Tally(*map(whole, tally)), length and whole(length))
                for run, day, length, *tally in rows
            ]

    def attempts(self, system: str | None = None) -> dict[Skill, list[Attempt]]:
        """The answers given in the counting drills, the oldest first.

        The running count's are those in the `system` with this key, if one is given.
        """
        query = f"""
            SELECT lesson, is_right AND NOT hinted, ms FROM answers INDEXED BY answers_by_sitting
            WHERE kind = :skill AND mode = 'count' AND {STANDING}
            AND (kind != 'running' OR system = coalesce(:system, system)) {IN_ORDER}"""
        with self.database.reading() as db:
            return {
                skill: [
                    Attempt(grouping, bool(right), whole(ms))
                    for grouping, right, ms in db.execute(query, {"skill": skill, "system": system})
                ]
                for skill in COUNTS
            }

    def test_outs(self, rules: str) -> list[PastTestOut]:
        """The oldest first. `rules` is a table's key."""
        query = f"""
            SELECT day, is_right, system, shown, lesson FROM answers INDEXED BY answers_by_sitting
            WHERE kind = 'test-out' AND mode = 'exam' AND rules = ? AND {STANDING} {IN_ORDER}"""
        with self.database.reading() as db:
            rows = db.execute(query, (rules,))
            return [PastTestOut(day_in(day), bool(passed), *rest) for day, passed, *rest in rows]

    def counting_tallies(self, scope: Scope) -> dict[Skill, Tally]:
        """For each counting skill that has any answers. Only a play has a kind of hand."""
        query = f"SELECT {_TALLY} FROM answers WHERE kind = :skill AND {_within(scope)}"
        with self.database.reading() as db:
            rows = {
                s: db.execute(query, {"skill": s, **scope._asdict()}).fetchone() for s in COUNTING
            }
            return {skill: Tally(*map(whole, row)) for skill, row in rows.items() if row[0]}

    @contextmanager
    def evidence(self) -> Iterator[Iterator[Evidence]]:
        """The decisions by basic strategy, the oldest first, read only as far as is wanted."""
        query = f"""
            SELECT run, lesson, item, is_right AND NOT hinted
            FROM answers INDEXED BY answers_in_order
            WHERE kind = 'hand' AND result != 'exception' AND {STANDING} {IN_ORDER}"""
        with self.database.reading() as db, closing(db.execute(query)) as rows:
            yield (Evidence(run, lesson, item_in(key), bool(ok)) for run, lesson, key, ok in rows)

    def items_known(self) -> int:
        """How many have ever been answered right, with no hint."""
        return self._count("DISTINCT item", "kind = 'hand' AND is_right AND NOT hinted")

    def days_practised(self) -> int:
        return self._count("DISTINCT day", "kind = 'hand'")

    def lessons_passed(self) -> set[str]:
        query = f"SELECT lesson FROM answers WHERE kind = 'lesson' AND {STANDING}"
        with self.database.reading() as db:
            return {lesson for (lesson,) in db.execute(query)}

    def size(self) -> int:
        return self._count("*", "TRUE")

    def bankroll(self) -> int:
        """The play money that is kept between launches."""
        with self.database.reading() as db:
            row = db.execute("SELECT cents FROM bankroll").fetchone()
            return max(0, whole(row[0], least=-(2**63))) if row else FRESH_BANKROLL

    def bank(self, net: int) -> None:
        """Adds rather than sets, so that two running copies keep each other's results.

        If both lose the same money, the sum goes below zero, and later wins pay that off first.
        """
        with self.database.writing() as db:
            db.execute("INSERT OR IGNORE INTO bankroll VALUES (1, ?)", (FRESH_BANKROLL,))
            db.execute("UPDATE bankroll SET cents = cents + ?", (net,))

    def refill(self) -> None:
        with self.database.writing() as db:
            db.execute("DELETE FROM bankroll")

    def has_all(self, records: Iterable[Record]) -> bool:
        with self.database.reading() as db:
            query = "SELECT 1 FROM answers WHERE id = ?"
            return all(db.execute(query, (record.id,)).fetchone() for record in records)

    def export(self, write: Callable[[Iterable[Record]], int]) -> int:
        """Hand every record, undone ones too, to `write`, and return what it counted."""
        with self.database.reading() as db:
            return write(_all_records(db))

    def merge(self, records: Iterable[Record]) -> tuple[int, int]:
        """Add what is new, and say how many were new and how many not.

        They are all read into a temporary table first, so a fault in them changes nothing. That
        takes no lock, and they are moved across in short transactions, so a drill can go on saving.
        """
        with self._writing():
            pass  # a history that cannot be written is found out before the long part
        with self.database.reading() as db:
            db.execute(f"PRAGMA cache_size = -{_MERGE_CACHE_KB}")
            db.execute("DROP TABLE IF EXISTS temp.incoming")
            db.execute(f"CREATE TEMP TABLE incoming ({_COLUMNS}, undone_at)")
            rows = ((*row_of(record, answer_of(record)), record.undone_at) for record in records)
            seen = db.executemany(f"INSERT INTO incoming VALUES ({_SLOTS}, ?)", rows).rowcount
            keys = db.execute("SELECT DISTINCT item FROM incoming WHERE item != ''").fetchall()
        turns, added = self._turns(), 0
        for start in range(0, seen, _BATCH):
            with next(turns) as db:
                added += _move_in(db, start)
        for (key,) in keys:
            with next(turns) as db:
                memories.replay(db, item_in(key))
        return added, max(seen, 0) - added

    def reset(self, back_up: Callable[[Iterable[Record]], int]) -> int:
        """One transaction, so that no answer can arrive between the backup and the clearing."""
        with self.database.writing() as db:
            count = back_up(_all_records(db))
            for table in ("undos", "memories", "answers"):
                db.execute(f"DELETE FROM {table}")
        return count

    def _count(self, what: str, where: str) -> int:
        with self.database.reading() as db:
            query = f"SELECT count({what}) FROM answers WHERE {where} AND {STANDING}"
            return int(db.execute(query).fetchone()[0])

    def _turns(self) -> Iterator[AbstractContextManager[sqlite3.Connection]]:
        """Transactions without end, with a rest now and then for any other writer."""
        while True:
            started = time.monotonic()
            while time.monotonic() - started < _TURN_SECONDS:
                yield self._writing()
            time.sleep(_REST_SECONDS)

    @contextmanager
    def _writing(self) -> Iterator[sqlite3.Connection]:
        with self.database.writing() as db:
            memories.bring_up_to_date(db)
            yield db


def _within(scope: Scope) -> str:
    """A condition that takes the scope's fields as its parameters."""
    where = f"day >= :since AND {STANDING}"
    where += " AND rules = :rules" if scope.rules else ""
    return where + (" AND item GLOB :kind || '*'" if scope.kind else "")


def _is_database(path: Path) -> bool:
    if not is_file(path):  # a pipe can be read only once
        return False
    with reading(path) as file:
        return file.read(16) == b"SQLite format 3\0"


def _all_records(db: sqlite3.Connection) -> Iterator[Record]:
    return map(record_in, db.execute(f"{RECORDS} {IN_ORDER}"))


def _move_in(db: sqlite3.Connection, start: int) -> int:
    """Copy one batch of the incoming answers, and return how many were new."""
    rows = db.execute("SELECT * FROM incoming WHERE rowid > ? LIMIT ?", (start, _BATCH)).fetchall()
    added = db.executemany(_INSERT, [row[:-1] for row in rows]).rowcount
    db.executemany(_UNDO, [(undone_at, id_) for id_, *_, undone_at in rows if undone_at])
    return added
