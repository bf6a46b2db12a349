"""Read text in whatever encoding it has, and write so that a crash leaves the old file whole."""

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
DISK_FULL_ERRNOS = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
_BAD_NAME_ERRNOS = (errno.EINVAL, errno.ENAMETOOLONG, errno.EISDIR, errno.EILSEQ)


def encoding_of(data: bytes, path: Path) -> str:
    """Detect the text encoding of a file's bytes, or raise `CoachError` if they are not text.

    `path` only names the file in the error.
    """
    # Our own files are plain ASCII, and loading the decoder for them would slow every launch.
    if data.isascii() and b"\0" not in data:
        return "utf-8"
    import chardet

    detected = chardet.detect(
        data, max_bytes=len(data), include_encodings=_ENCODINGS, no_match_encoding="cp1252"
    )
    if detected["encoding"] is None:
        raise _not_text_error(path)
    return detected["encoding"]


def is_file(path: Path) -> bool:
    """Whether a regular file is at this path. A name that is too long gives False, not an error."""
    return os.path.isfile(path)  # noqa: PTH113 - Path's own raises on an overlong name


def is_yaml(path: Path) -> bool:
    """Whether the file's name ends in .yaml or .yml, in any case. The file is not read."""
    return path.suffix.lower() in (".yaml", ".yml")


@contextmanager
def open_for_reading(path: Path) -> Iterator[BinaryIO]:
    """Open a file to read its bytes, turning any `OSError` into a `CoachError` for the user."""
    if "\0" in str(path):
        raise CoachError(f"{quoted(str(path))} cannot be a file's name.", "Retype it.")
    try:
        with path.open("rb") as file:
            yield file
    except OSError as error:
        raise CoachError(
            f"{os_error_reason(error)}.", "Check the file's name.", str(path)
        ) from None


def read_text(path: Path) -> str:
    """Read a text file of up to 1 MB, in any common encoding.

    Line endings and no-break spaces become plain ones, and invisible marks are dropped.
    """
    with open_for_reading(path) as file:
        data = file.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise CoachError("The file is over 1 MB.", "Check that it is the right one.", str(path))
    text = data.decode(encoding_of(data, path), "replace")
    if "\0" in text:
        raise _not_text_error(path)
    text = text.replace("\r\n", "\n").replace("\r", "\n").replace("\xa0", " ")
    return text.replace("\ufeff", "").replace("\u200b", "").rstrip("\x1a")


@contextmanager
def open_for_atomic_write(path: Path, *, durable: bool = True) -> Iterator[BinaryIO]:
    """Open a file to write bytes, so that it is replaced only once the writing is complete.

    The bytes go to a temporary file beside it. With `durable`, they are flushed to the disk
    before the swap. Any `OSError` becomes a `NotSavedError`.
    """
    target = Path(os.path.realpath(path))  # a link stays a link
    temporary = target.parent / f".{target.name}.{os.getpid()}.tmp"
    try:
        if path.exists() and not path.is_file():  # a pipe or a device must not be replaced
            with path.open("wb") as file:
                yield file
            return
        target.parent.mkdir(parents=True, exist_ok=True)
        with temporary.open("wb") as file:
            with suppress(FileNotFoundError):
                shutil.copymode(target, temporary)
            yield file
            if durable:
                file.flush()
                os.fsync(file.fileno())
        temporary.replace(target)
    except OSError as error:
        raise not_saved_error(error, path) from None
    finally:
        with suppress(OSError):
            temporary.unlink()


def write_text(path: Path, text: str) -> None:
    """Write text to a file as UTF-8, replacing the file only once the writing is complete."""
    with open_for_atomic_write(path) as file:
        file.write(text.encode(errors="replace"))


def write_keeping_line_endings(path: Path, text: str) -> None:
    """Write text to a file, keeping Windows line endings if the existing file has them."""
    if is_file(path):
        with open_for_reading(path) as file:
            if b"\r\n" in file.read(MAX_BYTES):
                text = text.replace("\n", "\r\n")
    write_text(path, text)


def not_saved_error(error: OSError, path: Path) -> NotSavedError:
    """Build the error that tells the user why a file could not be written, and what to do."""
    return NotSavedError(
        f"Not saved: {os_error_reason(error).lower()}.", _remedy_for_failed_save(error), str(path)
    )


def os_error_reason(error: OSError) -> str:
    """Return the system's words for an error, such as "Permission denied"."""
    return error.strerror or str(error)


def _remedy_for_failed_save(error: OSError) -> str:
    """Return advice on what to do about an error in writing a file."""
    if error.errno in DISK_FULL_ERRNOS:
        return "Free some space, and try again."
    if error.errno in _BAD_NAME_ERRNOS:
        return "This system takes no file of that name. Choose another."
    return "Check that each folder in that path exists, and that you may save files there."


def _not_text_error(path: Path) -> CoachError:
    """Build the error for a file that is not text, such as a spreadsheet's workbook."""
    return CoachError(
        "This is not a text file.",
        "Check that it is the right file. If it is a spreadsheet or a workbook, use Save As and "
        "choose CSV.",
        str(path),
    )
