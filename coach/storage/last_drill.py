"""The name of the drill that the player last chose, at which the menu of drills opens."""

from contextlib import suppress
from pathlib import Path
from typing import Annotated

from coach.errors import CoachError
from coach.formats.files import open_for_atomic_write
from coach.formats.yaml_file import to_yaml_scalar
from coach.formats.yaml_model import FileModel, from_text
from coach.storage.small_files import is_from_a_newer_coach, read_optional_file

VERSION = 1


class _LastDrillFile(FileModel):
    drill: Annotated[str, from_text()]


def load_last_drill(path: Path) -> str | None:
    """The name of the drill last chosen, or None if the file is missing or damaged."""
    saved = read_optional_file(path, _LastDrillFile, VERSION)
    return saved.drill if saved else None


def save_last_drill(path: Path, name: str) -> None:
    """Save the name of the drill just chosen, ignoring any failure to write it.

    Such a failure is no reason to stop a drill. A newer coach's file is left alone.
    """
    if load_last_drill(path) == name or is_from_a_newer_coach(path, _LastDrillFile, VERSION):
        return
    with suppress(CoachError), open_for_atomic_write(path, durable=False) as file:
        file.write(f"version: {VERSION}\ndrill: {to_yaml_scalar(name)}\n".encode())
