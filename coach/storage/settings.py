"""The player's few preferences, in a file that they may edit."""

import re
from collections.abc import Callable, Mapping
from datetime import date
from enum import StrEnum
from pathlib import Path
from typing import Any, NamedTuple

from coach.errors import CoachError, quoted
from coach.formats.files import write_edited
from coach.formats.yaml_edit import with_value
from coach.formats.yaml_file import Node, parse_yaml, read_fields, scalar, yaml_text
from coach.game.money import USUAL_BET, decimal
from coach.learning.answer import USUAL_PACE
from coach.notation.money import parse_money
from coach.notation.numbers import parse_pace
from coach.notation.words import parse_trip
from coach.storage import places
from coach.storage.safeguards import sole_writer

VERSION = 3  # which added the pace and the plain drawing
_IN_A_NEW_FILE = ("table", "bet", "totals", "level", "trip")


class Level(StrEnum):
    """What the player said that they knew at first."""

    NEW = "new"
    SOME = "some"
    CHART = "chart"


class Settings(NamedTuple):
    table: str | None = None  # None until one has been chosen
    bet: int = USUAL_BET
    totals: bool = True
    level: Level | None = None
    trip: date | None = None
    system: str | None = None  # of counting
    indices: int | None = None  # how many index plays are in use
    pace: float | None = USUAL_PACE  # seconds a hand; None for a player who need not be quick
    ascii: bool = False  # draw with plain characters, whatever the terminal takes


def load_settings(path: Path) -> Settings:
    return _parsed(yaml_text(path), path) if _exists(path) else Settings()


def save_settings(path: Path, changes: Mapping[str, Any]) -> Settings:
    """Change these fields of `Settings` in the file, and return all that it then holds."""
    with sole_writer(path):
        text = yaml_text(path) if _exists(path) else ""
        settings = _parsed(text, path)._replace(**changes)
        text = with_value(text, ["version"], str(VERSION))
        for key in changes if _exists(path) else dict.fromkeys([*_IN_A_NEW_FILE, *changes]):
            text = with_value(text, [key], _spelled(key, getattr(settings, key)))
        if _parsed(text, path) != settings:
            cause = "That would not read back as it was given, so it is not saved."
            raise CoachError(cause, "Give a name with no spaces at its ends.", str(path))
        write_edited(path, text)
    return settings


def _exists(path: Path) -> bool:
    return path in places.yaml_files(path.parent).values()


def _parsed(text: str, path: Path) -> Settings:
    fields = parse_yaml(text, path).versioned(_READERS, VERSION)
    return Settings(**read_fields(fields, _READERS))


def _spelled(key: str, value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if value is None:
        return "none" if key in ("trip", "pace") else ""
    return decimal(value) if key == "bet" else scalar(str(value))


def _plays_in_use(node: Node) -> int | None:
    if not re.fullmatch("[0-9]{0,3}", text := node.text()):
        raise node.error(f"{quoted(text)} is not a number of plays.", "Use 0 to 999.")
    return int(text) if text else None


_READERS: dict[str, Callable[[Node], object]] = {
    "table": lambda node: node.text() or None,
    "bet": lambda node: parse_money(node.text()),
    "totals": Node.flag,
    "level": lambda node: node.choice(Level) if node.text() else None,
    "trip": lambda node: parse_trip(node.text() or "none"),
    "system": lambda node: node.text() or None,
    "indices": _plays_in_use,
    "pace": lambda node: parse_pace(node.text()) if node.text() else USUAL_PACE,
    "ascii": Node.flag,
}
