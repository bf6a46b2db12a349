"""Where things are kept."""

import os
import sys
from datetime import datetime
from pathlib import Path

import platformdirs

from coach.formats.files import is_file, is_yaml

_PACKAGE = Path(__file__).parent.parent
HISTORY = "history.sqlite3"
SHIPPED_SYSTEMS = _PACKAGE / "counting" / "systems"
SHIPPED_LISTS = _PACKAGE / "counting" / "lists"  # of indices

UNFINISHED_IMPORT = "unfinished-import.csv"


def data_folder() -> Path:
    if chosen := os.environ.get("COACH_HOME"):
        return expanded(chosen)
    folders = [platformdirs.user_data_path("coach", appauthor=False)]
    if sys.platform == "darwin":  # only later versions of platformdirs follow XDG_DATA_HOME there
        folders.append(expanded("~/Library/Application Support/coach"))
        if shared := os.environ.get("XDG_DATA_HOME", "").strip():
            folders.append(Path(shared) / "coach")
    return max(folders, key=lambda folder: (is_file(folder / HISTORY), bool(yaml_files(folder))))


def cache_folder() -> Path:
    if os.environ.get("COACH_HOME"):
        return data_folder() / "cache"
    return platformdirs.user_cache_path("coach", appauthor=False)


def new_backup(home: Path, name: str = "history.jsonl") -> Path:
    """A place in the home's backups for a file of this name, with the time put into it."""
    stem, dot, endings = name.partition(".")
    return home / "backups" / f"{stem}-{datetime.now():%Y%m%d-%H%M%S-%f}{dot}{endings}"


def shipped(folder: str) -> Path:
    """`charts` or `drills`: inside an installed package, or else at the checkout's root."""
    installed = _PACKAGE / "_data" / folder
    return installed if installed.is_dir() else _PACKAGE.parent / folder


def yaml_files(*folders: Path) -> dict[str, Path]:
    """Files by their lower-case names. A later folder's file hides an earlier one's."""
    found: dict[str, Path] = {}
    for folder in folders:
        try:
            paths = sorted(folder.iterdir())
        except OSError:
            continue
        found |= {p.stem.lower(): p for p in paths if is_yaml(p) and not p.name.startswith(".")}
    return found


def expanded(text: str) -> Path:
    return Path(os.path.expanduser(text))  # noqa: PTH111 - Path's own raises on an unknown user


def as_file(text: str) -> Path | None:
    """The path, if the text names a file or is plainly meant to."""
    path = expanded(text)
    return path if is_file(path) or is_yaml(path) or {"/", os.sep} & set(text) else None
