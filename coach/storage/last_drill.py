"""The drill that was last chosen in the picker, which is where the picker opens."""

from contextlib import suppress
from pathlib import Path
from typing import Annotated

from coach.errors import CoachError
from coach.formats.files import writing
from coach.formats.yaml_file import scalar
from coach.formats.yaml_model import FileModel, from_text
from coach.storage.small_files import is_from_a_newer_coach, read_note

VERSION = 1


class _LastDrillFile(FileModel):
    drill: Annotated[str, from_text()]


def load_last_drill(path: Path) -> str | None:
    """None if the file is missing or damaged."""
    found = read_note(path, _LastDrillFile, VERSION)
    return found.drill if found else None


def save_last_drill(path: Path, name: str) -> None:
    """Failing to do so is no reason to stop a drill. A newer coach's file is left alone."""
    if load_last_drill(path) == name or is_from_a_newer_coach(path, _LastDrillFile, VERSION):
        return
    with suppress(CoachError), writing(path, durable=False) as file:
        file.write(f"version: {VERSION}\ndrill: {scalar(name)}\n".encode())
