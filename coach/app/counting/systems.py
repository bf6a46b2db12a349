"""Finding a counting system by its name, its file or its tags."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from coach.app.home import Home
from coach.counting.model.system import CountingSystem
from coach.errors import CoachError, quoted, suggestion
from coach.formats.system_file import read_system
from coach.notation.systems import ALSO_CALLED, name_key, name_keys_in, without_frills
from coach.notation.words import tidy
from coach.storage import places
from coach.strategy.table import Table

DEFAULT_SYSTEM = "hi-lo"


def system_files(home: Home) -> dict[str, Path]:
    return places.yaml_files(places.SHIPPED_SYSTEMS, home.folder / "systems")


def find_system(home: Home, text: str) -> CountingSystem:
    files, names = system_files(home), _spellings(home)
    if name := (tidy(text) if tidy(text) in files else names.get(name_key(text))):
        return read_system(files[name])
    if file := places.as_file(text):
        return replace(read_system(file), name=str(file.absolute()))
    remedy = f"{suggestion(without_frills(text), files)} Or give a file with its tags."
    raise CoachError(f"There is no counting system {quoted(text)}.", remedy)


def systems_named_in(home: Home, title: str) -> list[str]:
    """The systems that a title names, as `My Hi-Opt II indices` names `hi-opt-2`."""
    names = _spellings(home)
    return list(dict.fromkeys(names[key] for key in name_keys_in(title) if key in names))


def system_with_key(home: Home, table: Table, key: str) -> CountingSystem | None:
    """The one that has these tags: the table's, the player's, or any that has a file."""
    for name in filter(None, (table.system, home.settings.system, *system_files(home))):
        with suppress(CoachError):
            if (system := find_system(home, name)).key == key:
                return system
    return None


def system_in_use(home: Home, given: str | None, table: Table) -> CountingSystem:
    own = table.system or (DEFAULT_SYSTEM if table.indices else None)
    return find_system(home, given or own or home.settings.system or DEFAULT_SYSTEM)


def _spellings(home: Home) -> dict[str, str]:
    return ALSO_CALLED | {name_key(name): name for name in system_files(home)}
