"""The drill that was last chosen in the picker, which is where the picker opens."""

from contextlib import suppress
from pathlib import Path
from typing import Annotated

from coach.errors import CoachError, NewerVersionError
from coach.formats.files import writing
from coach.formats.yaml_file import read_yaml, scalar
from coach.formats.yaml_model import FileModel, from_text

VERSION = 1


class _LastDrillFile(FileModel):
    drill: Annotated[str, from_text()]


def load_last_drill(path: Path) -> str | None:
    """None if the file is missing or damaged."""
    with suppress(CoachError):
        return _read(path)
    return None


def save_last_drill(path: Path, name: str) -> None:
    """Failing to do so is no reason to stop a drill. A newer coach's file is left alone."""
    try:
        if _read(path) == name:
            return
    except NewerVersionError:
        return
    except CoachError:
        pass
    with suppress(CoachError), writing(path, durable=False) as file:
        file.write(f"version: {VERSION}\ndrill: {scalar(name)}\n".encode())


def _read(path: Path) -> str:
    return _LastDrillFile.from_file(read_yaml(path), VERSION).drill
