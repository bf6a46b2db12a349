"""Changing the settings, and the plan for a trip that follows from them."""

from typing import Any

from coach.app.counting import find_system
from coach.app.home import Home
from coach.app.student import Trip, student_at, trip_plan
from coach.app.tables import table_in_use
from coach.errors import CoachError


def change_settings(home: Home, changes: dict[str, Any]) -> Trip | None:
    """`changes` are by the fields of `Settings`."""
    settings = home.settings._replace(**changes)
    if (day := changes.get("trip")) and day < home.clock.now().date():
        remedy = "Give today or a later day, or none."
        raise CoachError(f"{day} has passed.", remedy, argument="trip")
    if "system" in changes:
        settings = settings._replace(system=find_system(home, changes["system"]).name)
    if settings != home.settings:
        home.save(settings)
    if not settings.trip:
        return None
    with student_at(home, table_in_use(home, None)) as student:
        return trip_plan(student)
