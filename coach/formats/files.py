"""Reading text however it was saved, and writing so that a crash leaves the old file whole."""

import errno
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from coach.errors import CoachError, NotSavedError, quoted

MAX_BYTES = 1_000_000
_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
_BAD_NAME = (errno.EINVAL, errno.ENAMETOOLONG, errno.EISDIR, errno.EILSEQ)


def encoding_of(data: bytes, path: Path) -> str:
    # Our own files are plain ASCII, and loading the decoder for them would slow every launch.
    if data.isascii() and b"\0" not in data:
        return "utf-8"
    import chardet

    found = chardet.detect(
        data, max_bytes=len(data), include_encodings=_ENCODINGS, no_match_encoding="cp1252"
    )
    if found["encoding"] is None:
        raise _not_text(path)
    return found["encoding"]


def is_file(path: Path) -> bool:
    return os.path.isfile(path)  # noqa: PTH113 - Path's own raises on an overlong name


def is_yaml(path: Path) -> bool:
    return path.suffix.lower() in (".yaml", ".yml")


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
    text = data.decode(encoding_of(data, path), "replace")
    if "\0" in text:
        raise _not_text(path)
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
        raise not_saved(error, path) from None
    finally:
        with suppress(OSError):
            partial.unlink()


def write_text(path: Path, text: str) -> None:
    with writing(path) as file:
        file.write(text.encode(errors="replace"))


def write_edited(path: Path, text: str) -> None:
    """Write a file that may be there already, with the line endings that it has."""
    if is_file(path):
        with reading(path) as file:
            if b"\r\n" in file.read(MAX_BYTES):
                text = text.replace("\n", "\r\n")
    write_text(path, text)


def not_saved(error: OSError, path: Path) -> NotSavedError:
    return NotSavedError(f"Not saved: {reason(error).lower()}.", _remedy(error), str(path))


def reason(error: OSError) -> str:
    return error.strerror or str(error)


def _remedy(error: OSError) -> str:
    if error.errno in NO_ROOM:
        return "Free some space, and try again."
    if error.errno in _BAD_NAME:
        return "This system takes no file of that name. Choose another."
    return "Check the name, and that the folder can be written to."


def _not_text(path: Path) -> CoachError:
    return CoachError(
        "This is not a text file.", "Save it as CSV, TSV or YAML, not as a workbook.", str(path)
    )
