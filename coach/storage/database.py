"""Opening the SQLite history safely: its version, its migration, and readable errors."""

import os
import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path, PurePath
from urllib.parse import quote

from coach.errors import HOW_TO_UPGRADE, BusyError, CoachError, NotSavedError, StorageError
from coach.formats.files import DISK_FULL_ERRNOS, os_error_reason
from coach.storage import places
from coach.storage.schema import APPLICATION_ID, MIGRATIONS, VERSION

BUSY_TIMEOUT_SECONDS = 10  # how long to wait for another writer, by default
_SMALLEST_PAGE_BYTES = 512
_OLDEST_SQLITE = (3, 24)  # for ON CONFLICT

_WRITE_FAILURE_REASONS = {
    sqlite3.SQLITE_CANTOPEN: "the history cannot be opened",
    sqlite3.SQLITE_FULL: "the disk is full",
    sqlite3.SQLITE_IOERR: "the disk is full or failing",
    sqlite3.SQLITE_PERM: "the history may not be written to",
    sqlite3.SQLITE_READONLY: "the history may not be written to",
}
_PERMISSION_CODES = (sqlite3.SQLITE_PERM, sqlite3.SQLITE_READONLY)
_CORRUPTION_CODES = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


class BadValueError(Exception):
    """A stored value is out of range. Raised in a transaction, it is reported as damage."""


def checked_int(value: object, minimum: int = 0, maximum: int = 2**63) -> int:
    """Return a stored value if it is an int in this inclusive range, or raise `BadValueError`."""
    if not isinstance(value, int) or not minimum <= value <= maximum:
        raise BadValueError
    return value


@contextmanager
def decoding_stored_values() -> Iterator[None]:
    """Turn any error from decoding stored values into `BadValueError`.

    Put nothing but the decoding inside, or a bug would be reported as a damaged history.
    """
    try:
        yield
    except (ValueError, TypeError, LookupError, AttributeError, CoachError):
        raise BadValueError from None


def read_only_uri(path: PurePath) -> str:
    """The `file:` URI with which SQLite opens this path read-only.

    Unlike `Path.as_uri`, it keeps a network share's host in the path, where SQLite wants it.
    """
    posix = path.as_posix()
    leading_slash = "" if posix.startswith("/") else "/"
    return f"file://{leading_slash}{quote(os.fsencode(posix))}?mode=ro"


class Database:
    """A connection to the history's SQLite file, whose failures are raised as `StorageError`.

    A file that cannot be written can still be read, and `unwritable` then says why.
    """

    def __init__(
        self, path: Path, timeout: float = BUSY_TIMEOUT_SECONDS, *, read_only: bool = False
    ) -> None:
        """Open the file, creating or migrating it if need be, unless it is `read_only`.

        `timeout` is the seconds to wait for another writer.
        """
        self.path = path
        self.unwritable: NotSavedError | None = None
        self._timeout = timeout
        self._read_only = read_only
        self._lock = threading.RLock()  # queued writes are retried from another thread
        if read_only:
            self._open_to_read(NotSavedError("The file cannot be opened.", "Copy it.", str(path)))
            return
        try:
            self._open_to_write()
        except NotSavedError as error:
            self._open_to_read(error)
            self.unwritable = error

    def close(self) -> None:
        with self._lock:
            self._connection.close()

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        """Open a read transaction, in which every query sees the same snapshot.

        Temporary tables may be written in it.
        """
        with self._lock, self._translating_errors(), _transaction(self._connection, "BEGIN"):
            yield self._connection

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """Open a write transaction, first trying to reopen a file that was unwritable."""
        with self._lock:
            if self.unwritable:
                reader = self._connection
                self._open_to_write()
                reader.close()
                self.unwritable = None
            # A plain BEGIN would fail, not wait, on meeting another writer.
            with self._translating_errors(), _transaction(self._connection, "BEGIN IMMEDIATE"):
                self._check_file_still_there()
                yield self._connection

    def _open_to_write(self) -> None:
        """Connect for writing, creating the file or migrating it to the current version."""
        with self._translating_errors(), ExitStack() as on_failure:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            if self.path.exists() and 0 < self.path.stat().st_size < _SMALLEST_PAGE_BYTES:
                raise self._damaged_error("it is cut short")  # SQLite might take it for a new one
            db = on_failure.enter_context(closing(self._connect(self.path)))
            with _transaction(db, "BEGIN"):
                version = self._checked_version(db)  # before anything is written
            _use_write_ahead_log(db)
            db.execute("PRAGMA synchronous = FULL")
            if version < VERSION:
                self._migrate(db, back_up=True)
            self._file_stat = self.path.stat()
            self._connection = db
            on_failure.pop_all()

    def _connect(self, name: Path | str, *, uri: bool = False) -> sqlite3.Connection:
        """Open an autocommit connection that any thread may use. With `uri`, `name` is a URI."""
        return sqlite3.connect(
            name, timeout=self._timeout, isolation_level=None, check_same_thread=False, uri=uri
        )

    def _checked_version(self, db: sqlite3.Connection) -> int:
        """Return the schema version. Raises if the file is another program's or a newer coach's."""
        (version,) = db.execute("PRAGMA user_version").fetchone()
        (application_id,) = db.execute("PRAGMA application_id").fetchone()
        (table_count,) = db.execute("SELECT count(*) FROM sqlite_master").fetchone()
        if table_count and (application_id != APPLICATION_ID or version < 1):
            raise StorageError(
                "This is another program's database; it is left untouched.",
                "Rename that file, or set COACH_HOME to another folder.",
                str(self.path),
            )
        if version > VERSION:
            raise StorageError(
                f"This history is from a newer coach (format {version}); it is left untouched.",
                HOW_TO_UPGRADE,
                str(self.path),
            )
        return int(version)

    def _migrate(self, db: sqlite3.Connection, *, back_up: bool = False) -> None:
        """Bring the schema up to date, and with `back_up`, copy the old file first.

        It is one transaction, so that a crash or a full disk leaves the old version as it was.
        """
        with ExitStack() as on_failure:
            with _transaction(db, "BEGIN IMMEDIATE"):
                version = self._checked_version(db)
                if back_up and 0 < version < VERSION:
                    backup = self._back_up(version)
                    on_failure.callback(backup.unlink)
                for migration in MIGRATIONS[version:]:
                    for statement in migration:
                        db.execute(statement)
                db.execute(f"PRAGMA user_version = {VERSION}")
            on_failure.pop_all()

    def _back_up(self, version: int) -> Path:
        """Copy the database into the backups folder, and return the copy's path."""
        path = places.new_backup_path(self.path.parent, f"history.v{version}.sqlite3")
        partial = path.with_name(".history.tmp")  # a fixed name, so leftovers do not pile up
        path.parent.mkdir(exist_ok=True)
        try:
            partial.unlink(missing_ok=True)
            with closing(self._connect(self.path)) as old, closing(self._connect(partial)) as copy:
                old.backup(copy)
                copy.execute("PRAGMA journal_mode = DELETE")  # so that it stays one file
            return partial.replace(path)
        finally:
            partial.unlink(missing_ok=True)

    def _open_to_read(self, write_error: NotSavedError) -> None:
        """Connect for reading only. Raises `write_error` if the file exists but cannot be read.

        An empty history in memory stands in only where there is no file, never for one that cannot
        be opened. `write_error` is usually the error from a failed attempt to open it for writing.
        """
        on_disk = None
        if os.path.exists(self.path):  # noqa: PTH110 - Path.exists raises without permission
            on_disk = self._connect_read_only(write_error)
        with self._translating_errors():
            up_to_date = on_disk if on_disk and self._checked_version(on_disk) == VERSION else None
            self._connection = up_to_date or self._connect(":memory:")
            self._connection.execute("PRAGMA temp_store = MEMORY")  # the disk may be full
            if up_to_date:
                return
            if on_disk:  # an older version is migrated in memory, until the file can be
                with closing(on_disk):
                    on_disk.backup(self._connection)
            self._migrate(self._connection)

    def _connect_read_only(self, write_error: NotSavedError) -> sqlite3.Connection:
        """Open a read-only connection to the file, or raise `write_error` if that fails."""
        # Read-only mode needs to create a file beside the database. Immutable mode does not,
        # but it cannot see answers that are still in the write-ahead log.
        log = Path(f"{self.path}-wal")
        uri = read_only_uri(self.path.absolute())
        is_busy = isinstance(write_error, BusyError)
        may_have_answers_in_log = is_busy or (log.exists() and log.stat().st_size > 0)
        uris_to_try = [uri] if may_have_answers_in_log else [uri, f"{uri}&immutable=1"]
        if self._read_only and not log.exists():  # nobody has it open, so leave nothing beside it
            uris_to_try.reverse()
        for name in uris_to_try:
            with suppress(NotSavedError), self._translating_errors():
                db = self._connect(name, uri=True)
                self._checked_version(db)
                return db
        raise write_error

    def _check_file_still_there(self) -> None:
        """Raise `NotSavedError` if the file was moved, deleted or replaced since it was opened.

        SQLite would go on writing to a file that has been deleted.
        """
        with suppress(FileNotFoundError):
            if os.path.samestat(self._file_stat, self.path.stat()):
                return
        raise NotSavedError(
            "Answers are not being saved: the history was moved or deleted.",
            "Put it back, or start coach again for a new one.",
            str(self.path),
        )

    @contextmanager
    def _translating_errors(self) -> Iterator[None]:
        """Re-raise errors from SQLite, the system or bad stored values as `StorageError`."""
        try:
            yield
        except BrokenPipeError:
            raise
        except OSError as error:
            why = os_error_reason(error).lower()
            raise self._not_saved_error(why, no_room=error.errno in DISK_FULL_ERRNOS) from None
        except (BadValueError, UnicodeDecodeError):
            raise self._damaged_error("a stored value is out of range") from None
        except sqlite3.DatabaseError as error:
            raise self._translate_sqlite_error(error) from None

    def _translate_sqlite_error(self, error: sqlite3.DatabaseError) -> StorageError:
        """Translate an SQLite error into one that tells the player the cause and a remedy."""
        extended_code = getattr(error, "sqlite_errorcode", None) or 0
        code = extended_code & 0xFF  # the low byte is SQLite's primary result code
        if code == sqlite3.SQLITE_BUSY:
            return BusyError(
                "The history is busy: another program is writing to it.",
                "Try again when that has finished.",
                str(self.path),
            )
        if code in _WRITE_FAILURE_REASONS:
            why = _WRITE_FAILURE_REASONS[code]
            return self._not_saved_error(why, no_room=code not in _PERMISSION_CODES)
        if code in _CORRUPTION_CODES or "decode to UTF-8" in str(error):
            why = "it cannot be read" if code else "a stored value is out of range"
            return self._damaged_error(why)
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

    def _damaged_error(self, why: str) -> StorageError:
        """Build the error which says that the history is damaged."""
        return StorageError(
            f"The history is damaged ({why}) and has been left untouched.",
            "To start afresh, rename that file. If you saved a copy with coach history export, "
            "bring it back with coach history import.",
            str(self.path),
        )

    def _not_saved_error(self, why: str, *, no_room: bool) -> NotSavedError:
        """Build the error which says that answers are not being saved.

        `why` is the cause. With `no_room`, the remedy also suggests freeing disk space.
        """
        remedy_start = "Free some space, or set" if no_room else "Set"
        return NotSavedError(
            f"Answers are not being saved: {why}.",
            f"{remedy_start} COACH_HOME to a folder that you can write to.",
            str(self.path),
        )


@contextmanager
def _transaction(db: sqlite3.Connection, begin: str) -> Iterator[None]:
    """Start a transaction with the statement `begin`. Commit it, or roll back on an error."""
    with db:
        db.execute(begin)
        yield


def _use_write_ahead_log(db: sqlite3.Connection) -> None:
    """Switch the database to WAL mode, retrying for about a second while it is busy."""
    # This one statement does not wait for the busy timeout, so two first runs can collide.
    for _ in range(50):
        try:
            db.execute("PRAGMA journal_mode = WAL")
            return
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise
            time.sleep(0.02)
