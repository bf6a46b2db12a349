"""The player's few preferences, in a file that they may edit."""

import re
from datetime import date
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from coach.errors import located, quoted
from coach.formats.files import write_text
from coach.formats.yaml_file import check_version, read_yaml, scalar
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


def settings_path() -> Path:
    return places.home() / "settings.yaml"


def load_settings() -> Settings:
    settings, path = Settings(), settings_path()
    if path not in places.yaml_files(path.parent).values():
        return settings
    fields = read_yaml(path).fields(("version", *Settings._fields))
    check_version(fields, VERSION)
    if "table" in fields:
        settings = settings._replace(table=fields["table"].text() or None)
    if "bet" in fields:
        with located(fields["bet"].place):
            settings = settings._replace(bet=parse_money(fields["bet"].text()))
    if "totals" in fields:
        settings = settings._replace(totals=fields["totals"].flag())
    if "level" in fields and fields["level"].text():
        settings = settings._replace(level=fields["level"].choice(Level))
    if "trip" in fields and fields["trip"].text():
        with located(fields["trip"].place):
            settings = settings._replace(trip=parse_trip(fields["trip"].text()))
    if "system" in fields:
        settings = settings._replace(system=fields["system"].text() or None)
    if "indices" in fields and (text := fields["indices"].text()):
        if not re.fullmatch("[0-9]{1,3}", text):
            raise fields["indices"].error(
                f"{quoted(text)} is not a number of plays.", "Use 0 to 999."
            )
        settings = settings._replace(indices=int(text))
    return settings


def parse_trip(text: str) -> date | None:
    return None if text.strip().lower() == "none" else parse_date(text)


def save_settings(settings: Settings) -> None:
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
    write_text(settings_path(), "\n".join(lines) + "\n")
