"""Small files that coach keeps for itself, and can do without if they are missing or damaged."""

from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from coach.errors import CoachError, NewerVersionError
from coach.formats.yaml_file import read_yaml
from coach.formats.yaml_model import FileModel

_Model = TypeVar("_Model", bound=FileModel)


def read_optional_file(path: Path, model: type[_Model], version: int) -> _Model | None:
    """Read a YAML file into this model, or return None if it is missing, damaged or too new.

    `version` is the newest format of the file that can be read.
    """
    with suppress(CoachError):
        return model.from_file(read_yaml(path), version)
    return None


def is_from_a_newer_coach(path: Path, model: type[FileModel], version: int) -> bool:
    """Whether the file's format is newer than `version`, so that it must be left alone.

    `model` is the class that parses the file. False if the file is missing or damaged.
    """
    try:
        model.from_file(read_yaml(path), version)
    except CoachError as error:
        return isinstance(error, NewerVersionError)
    return False
