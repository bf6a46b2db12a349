"""The paths of coach's folders and files: the player's data, the cache and what is shipped."""

import os
import sys
from datetime import datetime
from pathlib import Path

import platformdirs

from coach.formats.files import is_file, is_yaml

_PACKAGE = Path(__file__).parent.parent
HISTORY = "history.sqlite3"
SHIPPED_SYSTEMS = _PACKAGE / "counting" / "systems"
SHIPPED_LISTS = _PACKAGE / "counting" / "lists"  # lists of index plays

UNFINISHED_IMPORT = "unfinished-import.csv"


def data_folder() -> Path:
    """The folder for the player's data: `COACH_HOME`, or else the platform's usual place.

    On macOS there may be several usual places. One that has a history is preferred, and then one
    that has YAML files.
    """
    if coach_home := os.environ.get("COACH_HOME"):
        return expand_user(coach_home)
    folders = [platformdirs.user_data_path("coach", appauthor=False)]
    if sys.platform == "darwin":  # only later versions of platformdirs follow XDG_DATA_HOME there
        folders.append(expand_user("~/Library/Application Support/coach"))
        if xdg_data_home := os.environ.get("XDG_DATA_HOME", "").strip():
            folders.append(Path(xdg_data_home) / "coach")
    return max(folders, key=lambda folder: (is_file(folder / HISTORY), bool(yaml_files(folder))))


def cache_folder() -> Path:
    """The folder for cached results: `cache` in `COACH_HOME`, or else the platform's own."""
    if os.environ.get("COACH_HOME"):
        return data_folder() / "cache"
    return platformdirs.user_cache_path("coach", appauthor=False)


def new_backup_path(home: Path, name: str = "history.jsonl") -> Path:
    """A path for a new backup in `home/backups`: this file name with the time put into it."""
    stem, dot, suffixes = name.partition(".")
    return home / "backups" / f"{stem}-{datetime.now():%Y%m%d-%H%M%S-%f}{dot}{suffixes}"


def shipped_folder(folder: str) -> Path:
    """The path of the `charts` or `drills` folder that comes with coach.

    It is inside an installed package, or else at the checkout's root.
    """
    installed = _PACKAGE / "_data" / folder
    return installed if installed.is_dir() else _PACKAGE.parent / folder


def yaml_files(*folders: Path) -> dict[str, Path]:
    """The YAML files in these folders, by their lower-case names without the suffix.

    A later folder's file hides an earlier one's. Hidden files and unreadable folders are skipped.
    """
    files: dict[str, Path] = {}
    for folder in folders:
        try:
            paths = sorted(folder.iterdir())
        except OSError:
            continue
        for path in paths:
            if is_yaml(path) and not path.name.startswith("."):
                files[path.stem.lower()] = path
    return files


def expand_user(text: str) -> Path:
    """The path that was typed, with a leading `~` replaced by the user's home folder."""
    return Path(os.path.expanduser(text))  # noqa: PTH111 - Path's method raises on an unknown user


def path_if_file_like(text: str) -> Path | None:
    """The text as a path, if it names a file or looks like a path. Otherwise None.

    It looks like one if it has a slash or a YAML suffix.
    """
    path = expand_user(text)
    has_separator = "/" in text or os.sep in text
    return path if is_file(path) or is_yaml(path) or has_separator else None
