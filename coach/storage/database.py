"""Opening the SQLite file safely: its schema, its version, and what its failures mean."""

import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from coach.errors import NotSavedError, StorageError
from coach.storage.files import reason

_APPLICATION_ID = 0x434F4143  # "COAC"
_BUSY_SECONDS = 10
_SMALLEST_PAGE = 512

# One entry for each version. A later release appends its migration and never edits these.
_MIGRATIONS = (
    (
        """CREATE TABLE answers (
            number INTEGER PRIMARY KEY,
            id TEXT NOT NULL UNIQUE,
            position INTEGER NOT NULL,  -- the time in ms, pushed on if the clock went back
            at TEXT NOT NULL,  -- ISO 8601, local, with its offset from UTC
            run TEXT NOT NULL,
            mode TEXT NOT NULL,
            rules TEXT NOT NULL,
            cards TEXT NOT NULL,
            upcard TEXT NOT NULL,
            hands INTEGER NOT NULL,
            legal TEXT NOT NULL,
            expected TEXT NOT NULL,
            fallback INTEGER NOT NULL,
            chosen TEXT,
            share REAL NOT NULL,
            result TEXT NOT NULL,
            cost REAL,
            hinted INTEGER NOT NULL,
            ms INTEGER NOT NULL,
            -- These follow from the rest, and are here to be indexed.
            item TEXT NOT NULL,
            day INTEGER NOT NULL,
            is_right INTEGER NOT NULL
        )""",
        "CREATE INDEX answers_in_order ON answers (position, id)",
        "CREATE INDEX answers_by_item ON answers (item, rules, day, is_right, hinted, ms)",
        "CREATE INDEX answers_by_day ON answers (rules, day, position, item, is_right, hinted, ms)",
        "CREATE TABLE undos (answer INTEGER PRIMARY KEY REFERENCES answers, at TEXT NOT NULL)",
        # Rebuilt from the answers after an undo or an import; stored because replaying is slow.
        """CREATE TABLE memories (
            item TEXT PRIMARY KEY,
            marks TEXT NOT NULL,
            mistake TEXT,
            stumbled INTEGER NOT NULL,
            day INTEGER NOT NULL,
            due INTEGER NOT NULL,
            stability REAL,
            difficulty REAL
        ) WITHOUT ROWID""",
        "CREATE TABLE bankroll (one INTEGER PRIMARY KEY CHECK (one = 1), cents INTEGER NOT NULL)",
        f"PRAGMA application_id = {_APPLICATION_ID}",
    ),
)
VERSION = len(_MIGRATIONS)

_CANNOT_WRITE = (
    sqlite3.SQLITE_BUSY,
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_PERM,
    sqlite3.SQLITE_READONLY,
)


class Database:
    """Where the file cannot be written, this still reads it, and `unwritable` says why."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.unwritable: NotSavedError | None = None
        try:
            with self._explained():
                path.parent.mkdir(parents=True, exist_ok=True)
                if path.exists() and 0 < path.stat().st_size < _SMALLEST_PAGE:
                    raise self.damaged("it is cut short")  # SQLite might take it for a new one
                self._open("mode=rwc")
                self._prepare()
        except NotSavedError as error:
            self._open_to_read(error)
            self.unwritable = error

    def close(self) -> None:
        self._connection.close()

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        """One snapshot, however many queries."""
        with self._transaction("BEGIN"):
            yield self._connection

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        if self.unwritable:
            raise self.unwritable
        # A plain BEGIN would fail, not wait, on meeting another writer.
        with self._transaction("BEGIN IMMEDIATE"):
            yield self._connection

    def damaged(self, why: object) -> StorageError:
        return StorageError(
            f"The history is damaged ({why}) and has been left untouched.",
            "Move the file aside to start afresh; coach history import restores an export.",
            str(self.path),
        )

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[None]:
        with self._explained(), self._connection:
            self._connection.execute(begin)
            yield

    def _open(self, options: str) -> None:
        uri = f"{self.path.absolute().as_uri()}?{options}"
        self._connection = sqlite3.connect(uri, _BUSY_SECONDS, isolation_level=None, uri=True)

    def _prepare(self) -> None:
        with self.reading():
            version = self._version()  # before anything is written
        self._use_write_ahead_log()
        self._connection.execute("PRAGMA synchronous = FULL")
        if version < VERSION:
            self._migrate()

    def _version(self) -> int:
        version, owner, tables = (
            int(self._connection.execute(query).fetchone()[0])
            for query in (
                "PRAGMA user_version",
                "PRAGMA application_id",
                "SELECT count(*) FROM sqlite_master",
            )
        )
        if version > VERSION:
            raise StorageError(
                f"This history is from a newer coach (format {version}); it is left untouched.",
                "Upgrade coach, or set COACH_HOME to another folder.",
                str(self.path),
            )
        if tables and (owner != _APPLICATION_ID or version < 1):
            raise self.damaged("it is another program's database")
        return version

    def _use_write_ahead_log(self) -> None:
        # This one statement does not wait for the busy timeout, so two first runs can collide.
        for _ in range(100):
            try:
                self._connection.execute("PRAGMA journal_mode = WAL")
                return
            except sqlite3.OperationalError as error:
                if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                    raise
                time.sleep(0.02)

    def _migrate(self) -> None:
        with self.writing() as connection:
            for migration in _MIGRATIONS[self._version() :]:
                for statement in migration:
                    connection.execute(statement)
            connection.execute(f"PRAGMA user_version = {VERSION}")

    def _open_to_read(self, why: NotSavedError) -> None:
        """An empty history stands in only where there is none, never for one out of reach."""
        if os.path.exists(self.path):  # noqa: PTH110 - Path's own raises without permission
            # Read-only mode needs to create a file beside the database. Immutable mode does not,
            # but it cannot see answers that are still in the write-ahead log.
            log = Path(f"{self.path}-wal")
            pending = log.exists() and log.stat().st_size
            for options in ("mode=ro",) if pending else ("mode=ro", "immutable=1&mode=ro"):
                with suppress(NotSavedError), self._explained():
                    self._open(options)
                    if self._version():
                        return
                    break
            else:
                raise why
        self._open("mode=memory")
        self._migrate()

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except BrokenPipeError:
            raise
        except OSError as error:
            raise self._not_saved(reason(error).lower()) from None
        except sqlite3.DatabaseError as error:
            if getattr(error, "sqlite_errorcode", 0) & 0xFF in _CANNOT_WRITE:
                raise self._not_saved(error) from None
            raise self.damaged(error) from None
        except (ValueError, TypeError) as error:
            raise self.damaged("a stored row cannot be read") from error

    def _not_saved(self, why: object) -> NotSavedError:
        return NotSavedError(
            f"Answers are not being saved: {why}.",
            "Free some space, or set COACH_HOME to a folder that you can write to.",
            str(self.path),
        )
