"""The JSON for `drill --list`."""

from collections.abc import Mapping
from typing import TypedDict

from coach.practice.drills import Drill


class DrillJson(TypedDict):
    name: str
    about: str


class DrillListJson(TypedDict):
    drills: list[DrillJson]


def drill_list_json(drills: Mapping[str, Drill]) -> DrillListJson:
    """Return the JSON that lists each drill's name and description."""
    return {"drills": [{"name": name, "about": drill.about} for name, drill in drills.items()]}
