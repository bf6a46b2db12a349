"""The saved plan of how many minutes a day to practise before a casino trip.

It is kept so that a player who follows the plan is never told a higher figure.
"""

from contextlib import suppress
from datetime import date
from pathlib import Path
from typing import Annotated, NamedTuple

from pydantic import Field

from coach.errors import NotSavedError
from coach.formats.files import write_text
from coach.formats.yaml_model import FileModel, from_text
from coach.notation.words import parse_date
from coach.storage.small_files import is_from_a_newer_coach, read_optional_file

VERSION = 1
_MOST_MINUTES = 8 * 60  # more than the largest course would take in a single day


class _PlanFile(FileModel):
    trip: Annotated[date, from_text(parse_date)]
    until: Annotated[date, from_text(parse_date)]
    minutes: Annotated[int, Field(ge=1, le=_MOST_MINUTES), from_text()]


class SavedTripPlan(NamedTuple):
    trip: date
    until: date  # the plan lapses if this day passes with no practice
    minutes: int  # of practice a day


def load_plan(path: Path) -> SavedTripPlan | None:
    """Read the saved plan, or return None if the file is missing or damaged.

    That is no error, since a plan can be worked out afresh.
    """
    saved = read_optional_file(path, _PlanFile, VERSION)
    return SavedTripPlan(**dict(saved)) if saved else None


def save_plan(path: Path, plan: SavedTripPlan) -> None:
    """Write the plan, ignoring any failure to do so. A newer coach's file is left alone."""
    fields = {"version": VERSION, **plan._asdict()}
    if not is_from_a_newer_coach(path, _PlanFile, VERSION):
        with suppress(NotSavedError):
            write_text(path, "".join(f"{name}: {value}\n" for name, value in fields.items()))


def delete_plan(path: Path) -> None:
    """Delete the saved plan, unless the file is a newer coach's."""
    if not is_from_a_newer_coach(path, _PlanFile, VERSION):
        path.unlink(missing_ok=True)
