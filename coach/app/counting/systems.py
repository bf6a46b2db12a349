"""Finding a counting system by its name, its file or its tags."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from coach.app.home import Home
from coach.counting.model.system import CountingSystem
from coach.errors import CoachError, quoted, suggest_choices
from coach.formats.system_file import read_system
from coach.notation.systems import SYSTEM_ALIASES, bare_system_name, name_key, name_keys_in
from coach.notation.words import tidy
from coach.storage import places
from coach.strategy.table import Table

DEFAULT_SYSTEM = "hi-lo"


def system_files(home: Home) -> dict[str, Path]:
    """The files of the shipped counting systems and the player's own, by name."""
    return places.yaml_files(places.SHIPPED_SYSTEMS, home.folder / "systems")


def find_system(home: Home, text: str) -> CountingSystem:
    """Load a counting system by any spelling of its name, or from a file. Raises if not found."""
    files = system_files(home)
    names = _names_by_spelling(home)
    name = tidy(text) if tidy(text) in files else names.get(name_key(text))
    if name:
        return read_system(files[name])
    if file := places.path_if_file_like(text):
        return replace(read_system(file), name=str(file.absolute()))
    remedy = f"{suggest_choices(bare_system_name(text), files)} Or give a file with its tags."
    raise CoachError(f"There is no counting system {quoted(text)}.", remedy)


def systems_named_in(home: Home, title: str) -> list[str]:
    """The counting systems that a title mentions: `My Hi-Opt II indices` gives `hi-opt-2`."""
    names = _names_by_spelling(home)
    return list(dict.fromkeys(names[key] for key in name_keys_in(title) if key in names))


def system_with_key(home: Home, table: Table, key: str) -> CountingSystem | None:
    """Find the counting system whose card tags give this key, or return None.

    The table's system is tried first, then the player's, and then any that has a file.
    """
    for name in filter(None, (table.system, home.settings.system, *system_files(home))):
        with suppress(CoachError):
            system = find_system(home, name)
            if system.key == key:
                return system
    return None


def system_in_use(home: Home, requested: str | None, table: Table) -> CountingSystem:
    """The counting system `requested`, or else the table's, or else the player's, or else Hi-Lo."""
    tables_system = table.system
    if not tables_system and table.indices:  # indices with no system named are in Hi-Lo
        tables_system = DEFAULT_SYSTEM
    return find_system(home, requested or tables_system or home.settings.system or DEFAULT_SYSTEM)


def _names_by_spelling(home: Home) -> dict[str, str]:
    """Map each accepted spelling, as `name_key` normalises it, to a counting system's name."""
    return SYSTEM_ALIASES | {name_key(name): name for name in system_files(home)}
