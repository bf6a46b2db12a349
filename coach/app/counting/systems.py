"""Finding a counting system by its name, its file or its tags."""

import re
from contextlib import suppress
from pathlib import Path

from coach.app.home import Home
from coach.counting.model.system import System
from coach.errors import CoachError, quoted, suggestion
from coach.formats.system_file import read_system
from coach.storage import places
from coach.strategy.table import Table
from coach.typed import tidy

DEFAULT_SYSTEM = "hi-lo"
_ALSO_CALLED = {"knockout": "ko", "wonghalves": "halves"}


def system_files(home: Home) -> dict[str, Path]:
    return places.yaml_files(places.SHIPPED_SYSTEMS, home.folder / "systems")


def find_system(home: Home, text: str) -> System:
    files, names = system_files(home), _spellings(home)
    if name := (tidy(text) if tidy(text) in files else names.get(_squashed(text))):
        return read_system(files[name])
    if file := places.as_file(text):
        return read_system(file)._replace(name=str(file.absolute()))
    remedy = f"{suggestion(_numbered(text), files)} Or give a file with its tags."
    raise CoachError(f"There is no counting system {quoted(text)}.", remedy)


def systems_named_in(home: Home, title: str) -> list[str]:
    """As `hi-opt-2` is in `My Hi-Opt II indices`."""
    names, words = _spellings(home), re.findall(r"[^\W_]+", tidy(title[:200]))
    runs = (words[start : start + size] for size in (3, 2, 1) for start in range(len(words)))
    return list(dict.fromkeys(filter(None, (names.get(_squashed(" ".join(run))) for run in runs))))


def system_with_key(home: Home, table: Table, key: str) -> System | None:
    """The one that has these tags: the table's, the player's, or any that has a file."""
    for name in filter(None, (table.system, home.settings.system, *system_files(home))):
        with suppress(CoachError):
            if (system := find_system(home, name)).key == key:
                return system
    return None


def system_in_use(home: Home, given: str | None, table: Table) -> System:
    own = table.system or (DEFAULT_SYSTEM if table.indices else None)
    return find_system(home, given or own or home.settings.system or DEFAULT_SYSTEM)


def _spellings(home: Home) -> dict[str, str]:
    return _ALSO_CALLED | {_squashed(name): name for name in system_files(home)}


def _numbered(name: str) -> str:
    plain = re.sub(r"^the |\W*(count(ing)?)?\W*(system)?$", "", tidy(name))
    return re.sub(r"(?:\b|(?<=opt)|(?<=omega))i{1,3}$", lambda roman: str(len(roman[0])), plain)


def _squashed(name: str) -> str:
    """`Hi-Opt I`, `hi opt 1` and `hiopt1` are one name; so are `Hi-Lo` and `the high-low count`."""
    return re.sub(r"[\W_]|(?<=hi)gh|(?<=lo)w", "", _numbered(name))
