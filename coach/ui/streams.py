"""Setting up standard input, output and error, and writing to them safely."""

import errno
import io
import json
import os
import re
import sys
import textwrap
from collections.abc import Mapping
from pathlib import Path

from rich.console import Console

from coach.errors import CoachError

# Control characters, line and paragraph separators, changes of text direction, and surrogates.
_CONTROL_CHARACTERS = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def replace_control_characters(text: str) -> str:
    """Replace control characters with spaces, so that untrusted text cannot drive a terminal."""
    return _CONTROL_CHARACTERS.sub(" ", text)


def configure_streams() -> None:
    """Set up the standard streams so that a bad character or a missing stream is no error.

    A character that cannot be encoded or decoded is replaced, on output by `?`. A missing stream
    becomes the null device.
    """
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        stream = getattr(sys, name)
        if stream is None:
            setattr(sys, name, open(os.devnull, mode))  # noqa: PTH123, SIM115
        elif isinstance(stream, io.TextIOWrapper):
            # Windows would read a pipe in its own code page, and a BOM there as three letters.
            piped_in = mode == "r" and not stream.isatty()
            stream.reconfigure(encoding="utf-8-sig" if piped_in else None, errors="replace")


def is_interactive() -> bool:
    """Whether there is a person at a terminal that can be drawn on."""
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        return False
    console = Console()
    return console.is_terminal and not console.is_dumb_terminal and not console.legacy_windows


def is_closed_pipe(error: OSError, platform: str = sys.platform) -> bool:
    """Whether the error means that the program reading our output has closed the pipe.

    Windows reports that as an invalid argument.
    """
    on_windows = platform == "win32" and error.errno == errno.EINVAL and not error.filename
    return on_windows or isinstance(error, BrokenPipeError)


def quote_argument(text: str) -> str:
    """Quote text for use as a shell argument, if it needs quoting.

    Double quotes are used because every shell takes them.
    """
    return text if re.fullmatch(r"[\w.,/-]+", text) else f'"{text}"'


def emit_json(document: Mapping[str, object]) -> None:
    """Print a document to standard output as one line of JSON."""
    print(json.dumps(document), flush=True)


def emit_file(text: str) -> None:
    """Write a file's contents to standard output: as UTF-8 if redirected, whatever the locale."""
    if isinstance(sys.stdout, io.TextIOWrapper) and not sys.stdout.isatty():
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
    sys.stdout.write(text)


def print_backup_path(backup: Path) -> None:
    """Print where a replaced file was backed up, unwrapped so that the path can be copied."""
    print(replace_control_characters(f"The old file is kept as {backup}"))


def warn(trouble: str | CoachError) -> None:
    """Print a message to standard error. For a `CoachError`, print its place, cause and remedy."""
    if isinstance(trouble, CoachError):
        place = trouble.place
        if not place and trouble.argument:
            place = f"--{trouble.argument.replace('_', '-')}"
        headline = ": ".join(filter(None, ("coach", place, trouble.cause)))
        lines = [headline, trouble.remedy]
    else:
        lines = [str(trouble)]
    for line in filter(None, lines):
        print(_wrapped_for_terminal(replace_control_characters(line)), file=sys.stderr, flush=True)


def _wrapped_for_terminal(message: str) -> str:
    """Break a message between words to fit the terminal. In a pipe it stays on one line."""
    if not sys.stderr.isatty():
        return message
    width = Console(stderr=True).width
    return textwrap.fill(message, width, break_long_words=False, break_on_hyphens=False)
