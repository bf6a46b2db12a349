"""The player's few preferences, in a file that they may edit."""

from collections.abc import Mapping
from datetime import date
from enum import StrEnum
from functools import partial
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field

from coach.errors import CoachError
from coach.formats.files import write_keeping_line_endings
from coach.formats.yaml_edit import with_value
from coach.formats.yaml_file import parse_yaml, to_yaml_scalar, yaml_text
from coach.formats.yaml_model import FileModel, Flag, from_text
from coach.game.money import USUAL_BET, USUAL_SYMBOL, format_decimal, using_symbol
from coach.learning.answer import USUAL_PACE
from coach.notation.money import parse_money, parse_symbol
from coach.notation.numbers import parse_pace
from coach.notation.words import parse_choice, parse_trip_date
from coach.storage import places
from coach.storage.safeguards import sole_writer

VERSION = 3  # version 3 added `pace` and the fields after it
_KEYS_IN_A_NEW_FILE = ("table", "bet", "totals", "level", "trip")


class ExperienceLevel(StrEnum):
    """How much blackjack the player said that they knew, on their first run."""

    NEW = "new"
    SOME = "some"
    CHART = "chart"


class Settings(FileModel):
    """The contents of the settings file."""

    table: Annotated[str | None, from_text(may_be_empty=True)] = None  # None until one is chosen
    bet: Annotated[int, from_text(parse_money)] = USUAL_BET  # in cents
    totals: Flag = True  # show each hand's total
    level: Annotated[
        ExperienceLevel | None, from_text(partial(parse_choice, ExperienceLevel), may_be_empty=True)
    ] = None
    trip: Annotated[date | None, from_text(parse_trip_date, may_be_empty=True)] = None
    system: Annotated[str | None, from_text(may_be_empty=True)] = None  # the counting system
    indices: Annotated[  # how many index plays are in use
        int | None,
        Field(ge=0, le=999, title="a number of plays", description="Use 0 to 999."),
        from_text(may_be_empty=True),
    ] = None
    # The target seconds a hand, or None for a player who need not be quick.
    pace: Annotated[float | None, from_text(parse_pace, may_be_empty=True)] = USUAL_PACE
    ascii: Flag = False  # draw with plain characters, whatever the terminal takes
    currency: Annotated[str | None, from_text(parse_symbol, may_be_empty=True)] = None
    asked_about_trip: Flag = False


def load_settings(path: Path) -> Settings:
    """Read the settings file, or return the defaults if there is none."""
    return _parse_settings(yaml_text(path), path) if _exists(path) else Settings()


def save_settings(path: Path, changes: Mapping[str, Any]) -> Settings:
    """Change these fields of `Settings` in the file, and return all that it then holds."""
    with sole_writer(path):
        text = yaml_text(path) if _exists(path) else ""
        settings = _parse_settings(text, path).model_copy(update=changes)
        text = with_value(text, ["version"], str(VERSION))
        keys_to_write = (
            changes if _exists(path) else dict.fromkeys([*_KEYS_IN_A_NEW_FILE, *changes])
        )
        for key in keys_to_write:
            text = with_value(text, [key], _format_setting(key, getattr(settings, key)))
        if dict(_parse_settings(text, path)) != dict(settings):
            cause = "That name could not be read back from the settings, so it is not saved."
            raise CoachError(cause, "Give a name with no spaces at its ends.", str(path))
        write_keeping_line_endings(path, text)
    return settings


def _exists(path: Path) -> bool:
    """Whether the settings file is listed in its folder. False if the folder cannot be read."""
    return path in places.yaml_files(path.parent).values()


def _parse_settings(text: str, path: Path) -> Settings:
    """Parse the settings file's text. `path` is named in any error."""
    # The player's own currency symbol cannot be used yet: it is in the file that is being read.
    with using_symbol(lambda: USUAL_SYMBOL):
        return Settings.from_file(parse_yaml(text, path), VERSION)


def _format_setting(key: str, value: Any) -> str:
    """Format a setting's value as it is written in the file, such as `yes` for True.

    `key` is the setting's name. None is `none` for `trip` and `pace`, and otherwise blank.
    """
    if isinstance(value, bool):
        return "yes" if value else "no"
    if value is None:
        return "none" if key in ("trip", "pace") else ""
    return format_decimal(value) if key == "bet" else to_yaml_scalar(str(value))
