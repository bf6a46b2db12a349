"""The minutes a day that the player was told, kept so that following a plan never raises it."""

from contextlib import suppress
from datetime import date
from pathlib import Path
from typing import NamedTuple

from coach.errors import CoachError, NewerVersionError, NotSavedError
from coach.formats.files import write_text
from coach.formats.yaml_file import Node, read_yaml
from coach.notation.words import parse_date

VERSION = 1
_MOST_MINUTES = 8 * 60  # more than the largest course would take in a single day


class KeptPlan(NamedTuple):
    trip: date
    until: date  # it lapses if this day passes with no practice
    minutes: int


def load_plan(path: Path) -> KeptPlan | None:
    """A missing or damaged one is only worked out afresh."""
    with suppress(CoachError, KeyError, ValueError):
        fields = _fields(path)
        trip, until, minutes = (fields[name].text() for name in KeptPlan._fields)
        if 1 <= int(minutes) <= _MOST_MINUTES:
            return KeptPlan(parse_date(trip), parse_date(until), int(minutes))
    return None


def save_plan(path: Path, plan: KeptPlan) -> None:
    fields = {"version": VERSION, **plan._asdict()}
    if not _is_newer(path):
        with suppress(NotSavedError):
            write_text(path, "".join(f"{name}: {value}\n" for name, value in fields.items()))


def forget_plan(path: Path) -> None:
    if not _is_newer(path):
        path.unlink(missing_ok=True)


def _fields(path: Path) -> dict[str, Node]:
    return read_yaml(path).versioned(KeptPlan._fields, VERSION)


def _is_newer(path: Path) -> bool:
    try:
        _fields(path)
    except CoachError as error:
        return isinstance(error, NewerVersionError)
    return False
