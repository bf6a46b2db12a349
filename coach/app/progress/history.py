"""Exporting, importing and clearing the history."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from coach.app.home import Home
from coach.errors import OverridableError
from coach.formats.exports import is_replaceable, write_export
from coach.storage import places
from coach.storage.importing import import_records, read_records
from coach.storage.safeguards import back_up
from coach.storage.trip_plan import delete_plan


def export_history(home: Home, path: Path, *, force: bool) -> tuple[int, Path | None]:
    """Export every answer to a file. Return how many, and the backup of any file replaced.

    An earlier export with no answer that the history lacks is simply overwritten. Any other file
    needs `force`, and is backed up first.
    """
    with home.history() as history:
        backup = None
        if not is_replaceable(path, history.has_all):
            if not force:
                cause = (
                    "This file exists, and holds something that would be lost if it were replaced."
                )
                raise OverridableError(cause, place=str(path))
            backup = back_up(home.folder, path)
        return history.export(partial(write_export, path)), backup


def import_history(home: Home, path: Path) -> tuple[int, int]:
    """Add a file's answers to the history. Return how many were new, and how many were not."""
    with home.history() as history:
        return import_records(history, read_records(path))


def reset_history(home: Home, confirm: Callable[[int], bool]) -> tuple[int, Path | None]:
    """Back up and delete every answer. Return how many, and the path of the backup.

    `confirm` is first given the number of answers, less any undone. If it returns False, nothing
    changes.
    """
    with home.history() as history:
        if not confirm(history.answer_count()):
            return 0, None
        backup = places.new_backup_path(home.folder)
        cleared = history.reset(partial(write_export, backup))
    delete_plan(home.plan_file)
    return cleared, backup
