"""Reading text however it was saved, and writing so that a crash leaves the old file whole."""

import codecs
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from coach.errors import CoachError, NotSavedError, quoted

MAX_BYTES = 1_000_000
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def encoding_of(start: bytes) -> str:
    """From a byte-order mark, or from the zero bytes that UTF-16 puts beside plain letters."""
    for mark, encoding in _MARKS:
        if start.startswith(mark):
            return encoding
    if len(start) > 1 and 0 in start[:2]:
        return "utf-16-be" if start[0] == 0 else "utf-16-le"
    return "utf-8-sig"


@contextmanager
def reading(path: Path) -> Iterator[BinaryIO]:
    if "\0" in str(path):
        raise CoachError(f"{quoted(str(path))} cannot be a file's name.", "Retype it.")
    try:
        with path.open("rb") as file:
            yield file
    except OSError as error:
        raise CoachError(f"{reason(error)}.", "Check the file's name.", str(path)) from None


def read_text(path: Path) -> str:
    """A small file as text with plain newlines."""
    with reading(path) as file:
        data = file.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise CoachError("The file is over 1 MB.", "Check that it is the right one.", str(path))
    try:
        text = data.decode(encoding_of(data))
    except UnicodeDecodeError:
        text = data.removeprefix(codecs.BOM_UTF8).decode("cp1252", errors="replace")
    if "\0" in text:
        raise CoachError(
            "This is not a text file.", "Save it as CSV, TSV or YAML, not as a workbook.", str(path)
        )
    text = text.replace("\r\n", "\n").replace("\r", "\n").replace("\xa0", " ")
    return text.replace("\ufeff", "").replace("\u200b", "").rstrip("\x1a")


@contextmanager
def writing(path: Path, *, durable: bool = True) -> Iterator[BinaryIO]:
    """Write beside the file, and put the result in its place only when it is complete."""
    target = Path(os.path.realpath(path))  # a link stays a link
    partial = target.parent / f".{target.name}.{os.getpid()}.tmp"
    try:
        if path.exists() and not path.is_file():  # a pipe or a device must not be replaced
            with path.open("wb") as file:
                yield file
            return
        target.parent.mkdir(parents=True, exist_ok=True)
        with partial.open("wb") as file:
            with suppress(FileNotFoundError):
                shutil.copymode(target, partial)
            yield file
            if durable:
                file.flush()
                os.fsync(file.fileno())
        partial.replace(target)
    except OSError as error:
        raise NotSavedError(
            f"Not saved: {reason(error).lower()}.",
            "Free some space, or check that the folder can be written to.",
            str(path),
        ) from None
    finally:
        with suppress(OSError):
            partial.unlink()


def write_text(path: Path, text: str) -> None:
    with writing(path) as file:
        file.write(text.encode(errors="replace"))


def reason(error: OSError) -> str:
    return error.strerror or str(error)
