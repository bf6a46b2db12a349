"""Exporting, importing and clearing the history."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from coach.app.home import Home
from coach.errors import OverridableError
from coach.formats.exports import is_replaceable, write_export
from coach.storage import places
from coach.storage.importing import merge, records_in
from coach.storage.safeguards import back_up
from coach.storage.trip_plan import forget_plan


def export_history(home: Home, path: Path, *, force: bool) -> tuple[int, Path | None]:
    """How many answers were written, and the backup of any other file that was replaced."""
    with home.history() as history:
        backup = None
        if not is_replaceable(path, history.has_all):
            if not force:
                cause = "This file holds something that the export would not."
                raise OverridableError(cause, place=str(path))
            backup = back_up(home.folder, path)
        return history.export(partial(write_export, path)), backup


def import_history(home: Home, path: Path) -> tuple[int, int]:
    with home.history() as history:
        return merge(history, records_in(path))


def reset_history(home: Home, confirm: Callable[[int], bool]) -> tuple[int, Path | None]:
    """How many answers were cleared, and their backup. `confirm` is told how many stand."""
    with home.history() as history:
        if not confirm(history.size()):
            return 0, None
        backup = places.new_backup(home.folder)
        cleared = history.reset(partial(write_export, backup))
    forget_plan(home.plan_file)
    return cleared, backup
