"""The minutes a day that the player was told, kept so that following a plan never raises it."""

from contextlib import suppress
from datetime import date
from pathlib import Path
from typing import NamedTuple

from coach.errors import CoachError, NotSavedError
from coach.formats.files import write_text
from coach.formats.yaml_file import read_yaml
from coach.typed import parse_date

VERSION = 1


class KeptPlan(NamedTuple):
    trip: date
    until: date  # it lapses if this day passes with no practice
    minutes: int


def load_plan(path: Path) -> KeptPlan | None:
    """A missing or damaged one is only worked out afresh."""
    with suppress(CoachError, KeyError, ValueError):
        fields = read_yaml(path).versioned(KeptPlan._fields, VERSION)
        trip, until, minutes = (fields[name].text() for name in KeptPlan._fields)
        return KeptPlan(parse_date(trip), parse_date(until), max(int(minutes), 1))
    return None


def save_plan(path: Path, plan: KeptPlan) -> None:
    fields = {"version": VERSION, **plan._asdict()}
    with suppress(NotSavedError):
        write_text(path, "".join(f"{name}: {value}\n" for name, value in fields.items()))
