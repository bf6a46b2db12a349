"""Changing a file without losing anything: a lock for one writer at a time, and a backup."""

import shutil
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from coach.errors import BusyError
from coach.formats.files import not_saved_error, open_for_atomic_write, open_for_reading
from coach.storage import places

_LOCK_TIMEOUT_SECONDS = 30


@contextmanager
def sole_writer(path: Path, timeout: float = _LOCK_TIMEOUT_SECONDS) -> Iterator[None]:
    """Hold a lock that keeps every other running coach from changing this file or folder.

    Do not read the file until the lock is held. The system releases the lock if the process is
    killed. `BusyError` is raised after `timeout` seconds, and -1 waits for ever.
    """
    from filelock import FileLock, Timeout

    with ExitStack() as stack:
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            lock_file = path.with_name(f".{path.name}.lock")
            stack.enter_context(FileLock(lock_file, timeout=timeout))
        except Timeout:
            cause = "Not saved: another coach is changing this."
            raise BusyError(cause, "Try again when that has finished.", str(path)) from None
        except OSError as error:
            raise not_saved_error(error, path) from None
        yield


def back_up(home: Path, path: Path) -> Path:
    """Copy a file that is about to be replaced into `home/backups`, and return the copy's path."""
    copy = places.new_backup_path(home, path.name)
    with open_for_reading(path) as old, open_for_atomic_write(copy) as file:
        shutil.copyfileobj(old, file)
    return copy
