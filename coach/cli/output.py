"""`--output`: a report written to a file, since a shell's `>` may not write UTF-8."""

import io
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from enum import StrEnum
from pathlib import Path
from typing import Annotated, TypeVar

from coach.app.home import Home
from coach.cli.options import option, switch
from coach.errors import CoachError
from coach.formats.files import is_file, open_for_atomic_write
from coach.storage.places import expand_user
from coach.storage.safeguards import back_up
from coach.ui.menus import confirm
from coach.ui.streams import print_backup_path, replace_control_characters

OutputOption = Annotated[
    str | None, option("--output", "FILE", "Save to this file, in place of printing.")
]
ForceOption = Annotated[
    bool, switch("--force", "Let --output replace an existing file without asking.")
]
_Format = TypeVar("_Format", bound=StrEnum)


def format_for(name: str | None, formats: type[_Format]) -> _Format:
    """The format that a file name's ending stands for, such as `.html`, or else plain text."""
    ending = Path(name or "").suffix.lower().removeprefix(".")
    return formats(ending if ending in list(formats) else "text")


@contextmanager
def written_to(home: Home, name: str | None, *, force: bool) -> Iterator[None]:
    """Send whatever is printed inside to the named file, or with no name to the screen."""
    if name is None:
        yield
        return
    if not name or "\0" in name:
        raise CoachError("That is not a file's name.", "Give one like card.html.", "--output")
    path = expand_user(name)
    question = f"{path} exists. Replace it?"
    if is_file(path) and not force and not confirm(question, "Replace it", "Keep it"):
        remedy = "Choose another name, or add --force to replace it."
        raise CoachError("The file already exists, so nothing was written.", remedy, str(path))
    printed = io.BytesIO()
    with io.TextIOWrapper(printed, "utf-8", "replace", write_through=True) as stream:
        with redirect_stdout(stream):
            yield
        backup = back_up(home.folder, path) if is_file(path) else None
        with open_for_atomic_write(path) as file:
            file.write(printed.getvalue())
    print(replace_control_characters(f"Wrote {path}"))
    if backup:
        print_backup_path(backup)
