"""The standard streams."""

import errno
import io
import json
import os
import re
import sys
from collections.abc import Mapping
from pathlib import Path

from rich.console import Console

from coach.errors import CoachError

_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def clean(text: str) -> str:
    """Text from outside, with nothing left in it that could drive a terminal."""
    return _CONTROL.sub(" ", text)


def make_forgiving() -> None:
    """A character that a stream cannot carry becomes `?`, and a missing stream is a null one."""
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
    """Windows reports one as an invalid argument."""
    on_windows = platform == "win32" and error.errno == errno.EINVAL and not error.filename
    return on_windows or isinstance(error, BrokenPipeError)


def as_argument(text: str) -> str:
    """Text to type after a command. Double quotes are the ones that every shell takes."""
    return text if re.fullmatch(r"[\w.,/-]+", text) else f'"{text}"'


def emit(document: Mapping[str, object]) -> None:
    print(json.dumps(document), flush=True)


def emit_file(text: str) -> None:
    """A document for redirecting to a file, which is UTF-8 whatever the locale."""
    if isinstance(sys.stdout, io.TextIOWrapper) and not sys.stdout.isatty():
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
    sys.stdout.write(text)


def name_backup(backup: Path) -> None:
    """Say where a replaced file went. The line is not wrapped, so that the path can be copied."""
    print(clean(f"The old file is kept as {backup}"))


def warn(trouble: str | CoachError) -> None:
    lines = [str(trouble)]
    if isinstance(error := trouble, CoachError):
        place = error.place or (error.argument and f"--{error.argument.replace('_', '-')}")
        lines = [": ".join(filter(None, ("coach", place, error.cause))), error.remedy]
    for line in filter(None, lines):
        print(clean(line), file=sys.stderr, flush=True)
