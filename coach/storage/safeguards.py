"""What keeps a change to a file from losing anything: one writer at a time, and a copy first."""

import shutil
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from coach.errors import BusyError
from coach.formats.files import not_saved, reading, writing
from coach.storage import places

_PATIENCE = 30  # seconds


@contextmanager
def sole_writer(path: Path, patience: float = _PATIENCE) -> Iterator[None]:
    """Keep every other coach from changing this file or folder. Read it only once inside.

    The system lets go of the lock if the process is killed. A `patience` of -1 has no end.
    """
    from filelock import FileLock, Timeout

    with ExitStack() as held:
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            held.enter_context(FileLock(path.with_name(f".{path.name}.lock"), timeout=patience))
        except Timeout:
            cause = "Not saved: another coach is changing this."
            raise BusyError(cause, "Try again when that has finished.", str(path)) from None
        except OSError as error:
            raise not_saved(error, path) from None
        yield


def back_up(home: Path, path: Path) -> Path:
    """Copy a file that is about to be replaced into the home's backups, and return the copy."""
    copy = places.new_backup(home, path.name)
    with reading(path) as old, writing(copy) as file:
        shutil.copyfileobj(old, file)
    return copy
