"""The player's few preferences, in a file that they may edit."""

import re
from collections.abc import Callable
from datetime import date
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from coach.errors import quoted
from coach.formats.files import write_text
from coach.formats.yaml_file import Node, read_fields, read_yaml, scalar
from coach.game.money import USUAL_BET, decimal, parse_money
from coach.storage import places
from coach.typed import parse_date

VERSION = 2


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


def load_settings(path: Path) -> Settings:
    if path not in places.yaml_files(path.parent).values():
        return Settings()
    fields = read_yaml(path).versioned(_READERS, VERSION)
    return Settings(**read_fields(fields, _READERS))


def parse_trip(text: str) -> date | None:
    return None if text.strip().lower() == "none" else parse_date(text)


def save_settings(path: Path, settings: Settings) -> None:
    lines = [
        f"version: {VERSION}",
        f"table: {scalar(settings.table or '')}",
        f"bet: {decimal(settings.bet)}",
        f"totals: {'yes' if settings.totals else 'no'}",
        f"level: {settings.level or ''}".rstrip(),
        f"trip: {settings.trip or 'none'}",
    ]
    if settings.system:
        lines.append(f"system: {scalar(settings.system)}")
    if settings.indices is not None:
        lines.append(f"indices: {settings.indices}")
    write_text(path, "\n".join(lines) + "\n")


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
}
