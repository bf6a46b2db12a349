"""The minutes a day that the player was told, kept so that following a plan never raises it."""

from contextlib import suppress
from datetime import date
from pathlib import Path
from typing import Annotated, NamedTuple

from pydantic import Field

from coach.errors import NotSavedError
from coach.formats.files import write_text
from coach.formats.yaml_model import FileModel, from_text
from coach.notation.words import parse_date
from coach.storage.small_files import is_from_a_newer_coach, read_note

VERSION = 1
_MOST_MINUTES = 8 * 60  # more than the largest course would take in a single day


class _PlanFile(FileModel):
    trip: Annotated[date, from_text(parse_date)]
    until: Annotated[date, from_text(parse_date)]
    minutes: Annotated[int, Field(ge=1, le=_MOST_MINUTES), from_text()]


class SavedTripPlan(NamedTuple):
    trip: date
    until: date  # it lapses if this day passes with no practice
    minutes: int


def load_plan(path: Path) -> SavedTripPlan | None:
    """None if the file is missing or damaged, since a plan can be worked out afresh."""
    found = read_note(path, _PlanFile, VERSION)
    return SavedTripPlan(**dict(found)) if found else None


def save_plan(path: Path, plan: SavedTripPlan) -> None:
    fields = {"version": VERSION, **plan._asdict()}
    if not is_from_a_newer_coach(path, _PlanFile, VERSION):
        with suppress(NotSavedError):
            write_text(path, "".join(f"{name}: {value}\n" for name, value in fields.items()))


def forget_plan(path: Path) -> None:
    if not is_from_a_newer_coach(path, _PlanFile, VERSION):
        path.unlink(missing_ok=True)
