"""`--output`: a report written to a file, since a shell's `>` may not write UTF-8."""

import io
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from enum import StrEnum
from pathlib import Path
from typing import Annotated, TypeVar

import typer

from coach.app.home import Home
from coach.cli.options import option
from coach.errors import CoachError
from coach.formats.files import is_file, writing
from coach.storage.places import expanded
from coach.storage.safeguards import back_up
from coach.ui.menus import confirm
from coach.ui.streams import clean, name_backup

OutputOption = Annotated[str | None, option("--output", "FILE", "Write it to this file, in UTF-8.")]
ForceOption = Annotated[
    bool, typer.Option("--force", help="With --output: replace the file unasked.")
]
_Format = TypeVar("_Format", bound=StrEnum)


def format_for(name: str | None, formats: type[_Format]) -> _Format:
    """The one that a file's ending names, or else text."""
    ending = Path(name or "").suffix.lower().removeprefix(".")
    return formats(ending if ending in list(formats) else "text")


@contextmanager
def written_to(home: Home, name: str | None, *, force: bool) -> Iterator[None]:
    """Whatever is printed inside goes to the file with this name, if one is given."""
    if name is None:
        yield
        return
    if not name or "\0" in name:
        raise CoachError("That is not a file's name.", "Give one like card.html.", "--output")
    path = expanded(name)
    question = f"{path} exists. Replace it?"
    if is_file(path) and not (force or confirm(question, "Replace it", "Keep it")):
        remedy = "Choose another name, or add --force to replace it."
        raise CoachError("The file exists, and is left as it was.", remedy, str(path))
    printed = io.BytesIO()
    with io.TextIOWrapper(printed, "utf-8", "replace", write_through=True) as stream:
        with redirect_stdout(stream):
            yield
        backup = back_up(home.folder, path) if is_file(path) else None
        with writing(path) as file:
            file.write(printed.getvalue())
    print(clean(f"Wrote {path}"))
    if backup:
        name_backup(backup)
