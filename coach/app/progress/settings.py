"""Changing the settings."""

from typing import Any

from coach.app.counting.systems import find_system
from coach.app.home import Home
from coach.app.progress.student import TripPlan, student_at, trip_plan
from coach.app.tables.finding import table_in_use
from coach.errors import CoachError


def change_settings(home: Home, changes: dict[str, Any]) -> TripPlan | None:
    """Check and save changes to the settings. Return the practice plan, if a trip is set.

    `changes` is keyed by the fields of `Settings`.
    """
    day = changes.get("trip")
    if day and day < home.clock.now().date():
        remedy = "Give today or a later day, or none."
        raise CoachError(f"{day} has passed.", remedy, argument="trip")
    if "system" in changes:
        changes = changes | {"system": find_system(home, changes["system"]).name}
    if any(getattr(home.settings, key) != value for key, value in changes.items()):
        home.update_settings(**changes)
    if not home.settings.trip:
        return None
    with student_at(home, table_in_use(home, None)) as student:
        return trip_plan(student)
