"""Opening the SQLite file safely: its version, its migration, and what its failures mean."""

import os
import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path, PurePath
from urllib.parse import quote

from coach.errors import UPGRADE, BusyError, CoachError, NotSavedError, StorageError
from coach.formats.files import NO_ROOM, reason
from coach.storage import places
from coach.storage.schema import APPLICATION_ID, MIGRATIONS, VERSION

BUSY_SECONDS = 10
_SMALLEST_PAGE = 512
_OLDEST_SQLITE = (3, 24)  # for ON CONFLICT

_CANNOT_WRITE = {
    sqlite3.SQLITE_CANTOPEN: "the history cannot be opened",
    sqlite3.SQLITE_FULL: "the disk is full",
    sqlite3.SQLITE_IOERR: "the disk is full or failing",
    sqlite3.SQLITE_PERM: "the history may not be written to",
    sqlite3.SQLITE_READONLY: "the history may not be written to",
}
_FORBIDDEN = (sqlite3.SQLITE_PERM, sqlite3.SQLITE_READONLY)
_CORRUPT = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


class BadValueError(Exception):
    """A stored value is out of range. Raised in a transaction, it is reported as damage."""


def whole(value: object, least: int = 0, most: int = 2**63) -> int:
    """A stored whole number, checked."""
    if not isinstance(value, int) or not least <= value <= most:
        raise BadValueError
    return value


@contextmanager
def in_range() -> Iterator[None]:
    """Around nothing but the decoding of stored values."""
    try:
        yield
    except (ValueError, TypeError, LookupError, AttributeError, CoachError):
        raise BadValueError from None


def read_only_uri(path: PurePath) -> str:
    """Unlike `as_uri`, this keeps a network share's host in the path, where SQLite wants it."""
    posix = path.as_posix()
    return f"file://{'' if posix.startswith('/') else '/'}{quote(os.fsencode(posix))}?mode=ro"


class Database:
    """Where the file cannot be written, this still reads it, and `unwritable` says why."""

    def __init__(self, path: Path, patience: float = BUSY_SECONDS, *, ours: bool = True) -> None:
        """`patience` is the seconds to wait for another writer. A file not `ours` is only read."""
        self.path = path
        self.unwritable: NotSavedError | None = None
        self._patience = patience
        self._is_ours = ours
        self._turn = threading.RLock()  # held writes are made from another thread
        if not ours:
            self._open_to_read(NotSavedError("The file cannot be opened.", "Copy it.", str(path)))
            return
        try:
            self._open_to_write()
        except NotSavedError as error:
            self._open_to_read(error)
            self.unwritable = error

    def close(self) -> None:
        with self._turn:
            self._connection.close()

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        """One snapshot, however many queries. Temporary tables may be written."""
        with self._turn, self._explained(), _transaction(self._connection, "BEGIN"):
            yield self._connection

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        with self._turn:
            if self.unwritable:
                reader = self._connection
                self._open_to_write()
                reader.close()
                self.unwritable = None
            # A plain BEGIN would fail, not wait, on meeting another writer.
            with self._explained(), _transaction(self._connection, "BEGIN IMMEDIATE"):
                self._check_still_there()
                yield self._connection

    def _open_to_write(self) -> None:
        with self._explained(), ExitStack() as on_failure:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            if self.path.exists() and 0 < self.path.stat().st_size < _SMALLEST_PAGE:
                raise self._damaged("it is cut short")  # SQLite might take it for a new one
            db = on_failure.enter_context(closing(self._connect(self.path)))
            with _transaction(db, "BEGIN"):
                version = self._version(db)  # before anything is written
            _use_write_ahead_log(db)
            db.execute("PRAGMA synchronous = FULL")
            if version < VERSION:
                self._migrate(db, back_up=True)
            self._connection, self._file = db, self.path.stat()
            on_failure.pop_all()

    def _connect(self, name: Path | str, *, uri: bool = False) -> sqlite3.Connection:
        return sqlite3.connect(
            name, timeout=self._patience, isolation_level=None, check_same_thread=False, uri=uri
        )

    def _version(self, db: sqlite3.Connection) -> int:
        (version,) = db.execute("PRAGMA user_version").fetchone()
        (owner,) = db.execute("PRAGMA application_id").fetchone()
        (tables,) = db.execute("SELECT count(*) FROM sqlite_master").fetchone()
        if tables and (owner != APPLICATION_ID or version < 1):
            raise StorageError(
                "This is another program's database; it is left untouched.",
                "Move it aside, or set COACH_HOME to another folder.",
                str(self.path),
            )
        if version > VERSION:
            raise StorageError(
                f"This history is from a newer coach (format {version}); it is left untouched.",
                UPGRADE,
                str(self.path),
            )
        return int(version)

    def _migrate(self, db: sqlite3.Connection, *, back_up: bool = False) -> None:
        """One transaction, so that a crash or a full disk leaves the old version as it was."""
        with ExitStack() as on_failure:
            with _transaction(db, "BEGIN IMMEDIATE"):
                version = self._version(db)
                if back_up and 0 < version < VERSION:
                    on_failure.callback(self._back_up(version).unlink)
                for migration in MIGRATIONS[version:]:
                    for statement in migration:
                        db.execute(statement)
                db.execute(f"PRAGMA user_version = {VERSION}")
            on_failure.pop_all()

    def _back_up(self, version: int) -> Path:
        path = places.new_backup(self.path.parent, f"history.v{version}.sqlite3")
        partial = path.with_name(".history.tmp")  # a killed attempt's is used again
        path.parent.mkdir(exist_ok=True)
        try:
            partial.unlink(missing_ok=True)
            with closing(self._connect(self.path)) as old, closing(self._connect(partial)) as copy:
                old.backup(copy)
                copy.execute("PRAGMA journal_mode = DELETE")  # so that it stays one file
            return partial.replace(path)
        finally:
            partial.unlink(missing_ok=True)

    def _open_to_read(self, why: NotSavedError) -> None:
        """An empty history stands in only where there is none, never for one out of reach."""
        stored = None
        if os.path.exists(self.path):  # noqa: PTH110 - Path's own raises without permission
            stored = self._reader(why)
        with self._explained():
            current = stored if stored and self._version(stored) == VERSION else None
            self._connection = current or self._connect(":memory:")
            self._connection.execute("PRAGMA temp_store = MEMORY")  # the disk may be full
            if current:
                return
            if stored:  # an older version is migrated in memory, until the file can be
                with closing(stored):
                    stored.backup(self._connection)
            self._migrate(self._connection)

    def _reader(self, why: NotSavedError) -> sqlite3.Connection:
        # Read-only mode needs to create a file beside the database. Immutable mode does not,
        # but it cannot see answers that are still in the write-ahead log.
        log, uri = Path(f"{self.path}-wal"), read_only_uri(self.path.absolute())
        pending = isinstance(why, BusyError) or (log.exists() and log.stat().st_size)
        ways = [uri] if pending else [uri, f"{uri}&immutable=1"]
        if not (self._is_ours or log.exists()):  # nobody has it open, so leave nothing beside it
            ways.reverse()
        for name in ways:
            with suppress(NotSavedError), self._explained():
                self._version(db := self._connect(name, uri=True))
                return db
        raise why

    def _check_still_there(self) -> None:
        """SQLite would go on writing to a file that has been deleted."""
        with suppress(FileNotFoundError):
            if os.path.samestat(self._file, self.path.stat()):
                return
        raise NotSavedError(
            "Answers are not being saved: the history was moved or deleted.",
            "Put it back, or start coach again for a new one.",
            str(self.path),
        )

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except BrokenPipeError:
            raise
        except OSError as error:
            raise self._not_saved(reason(error).lower(), no_room=error.errno in NO_ROOM) from None
        except (BadValueError, UnicodeDecodeError):
            raise self._damaged("a stored value is out of range") from None
        except sqlite3.DatabaseError as error:
            raise self._meaning(error) from None

    def _meaning(self, error: sqlite3.DatabaseError) -> StorageError:
        code = (getattr(error, "sqlite_errorcode", None) or 0) & 0xFF
        if code == sqlite3.SQLITE_BUSY:
            return BusyError(
                "The history is busy: another program is writing to it.",
                "Try again when that has finished.",
                str(self.path),
            )
        if code in _CANNOT_WRITE:
            return self._not_saved(_CANNOT_WRITE[code], no_room=code not in _FORBIDDEN)
        if code in _CORRUPT or "decode to UTF-8" in str(error):
            return self._damaged("it cannot be read" if code else "a stored value is out of range")
        if sqlite3.sqlite_version_info < _OLDEST_SQLITE:
            return StorageError(
                f"This Python has SQLite {sqlite3.sqlite_version}, which is too old.",
                "Use one with SQLite 3.24 or later.",
            )
        return StorageError(
            "The history is not laid out as coach expects; it is left untouched.",
            "Keep the file. To practise meanwhile, set COACH_HOME to another folder.",
            str(self.path),
        )

    def _damaged(self, why: str) -> StorageError:
        return StorageError(
            f"The history is damaged ({why}) and has been left untouched.",
            "Move the file aside to start afresh; coach history import restores an export.",
            str(self.path),
        )

    def _not_saved(self, why: str, *, no_room: bool) -> NotSavedError:
        first = "Free some space, or set" if no_room else "Set"
        return NotSavedError(
            f"Answers are not being saved: {why}.",
            f"{first} COACH_HOME to a folder that you can write to.",
            str(self.path),
        )


@contextmanager
def _transaction(db: sqlite3.Connection, begin: str) -> Iterator[None]:
    with db:
        db.execute(begin)
        yield


def _use_write_ahead_log(db: sqlite3.Connection) -> None:
    # This one statement does not wait for the busy timeout, so two first runs can collide.
    for _ in range(50):
        try:
            db.execute("PRAGMA journal_mode = WAL")
            return
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise
            time.sleep(0.02)
