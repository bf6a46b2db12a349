"""The JSON for `settings` and `history`."""

from datetime import date
from pathlib import Path
from typing import TypedDict

from coach.app.home import Home
from coach.app.progress.student import TripPlan
from coach.game.money import format_decimal


class TripPlanJson(TypedDict):
    trip: str | None
    minutes_a_day: int | None


def trip_plan_json(trip: TripPlan | None) -> TripPlanJson:
    """Return the JSON for a casino trip's date and minutes of daily practice, null if no trip."""
    if trip is None:
        return {"trip": None, "minutes_a_day": None}
    return {"trip": str(date.fromordinal(trip.day)), "minutes_a_day": trip.minutes}


class SettingsJson(TripPlanJson):
    table: str
    bet: str
    currency: str
    totals: bool
    pace: float | None
    ascii: bool
    home: str
    system: str | None
    indices: int | None


def settings_json(home: Home, trip: TripPlan | None) -> SettingsJson:
    """Return the JSON for the player's settings, their data folder and any planned casino trip."""
    return {
        "table": home.table_name,
        "bet": format_decimal(home.settings.bet),
        "currency": home.currency,
        "totals": home.settings.totals,
        "pace": home.settings.pace,
        "ascii": home.settings.ascii,
        "home": str(home.folder),
        "system": home.settings.system,
        "indices": home.settings.indices,
        **trip_plan_json(trip),
    }


class ExportJson(TypedDict):
    exported: int
    file: str
    backup: str | None


def export_json(answers: int, file: Path, backup: Path | None) -> ExportJson:
    """Return the JSON that reports how many answers were exported from the history, and where.

    `backup` is the copy kept of a file that the export replaced, if there was one.
    """
    return {"exported": answers, "file": str(file), "backup": str(backup) if backup else None}


class ImportJson(TypedDict):
    imported: int
    already_here: int


def import_json(added: int, already_here: int) -> ImportJson:
    """Return the JSON that reports how many answers an import added, and how many were not new."""
    return {"imported": added, "already_here": already_here}


class ResetJson(TypedDict):
    cleared: int
    backup: str | None


def reset_json(answers: int, backup: Path | None) -> ResetJson:
    """Return the JSON for a reset of the history: how many answers were cleared, and the backup."""
    return {"cleared": answers, "backup": str(backup) if backup else None}
