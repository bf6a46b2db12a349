"""An import is all or nothing, leaves nothing behind, and survives a spreadsheet."""

import csv
import re
import shutil
import sqlite3
from contextlib import closing
from functools import partial
from pathlib import Path

import pytest

from tests.forking import start, status_of
from tests.helpers import DATA, always_stand
from tests.storage.mishaps import die_at_commit
from tests.terminal import unix_only


@unix_only
def test_a_killed_import_is_seen_whole_or_not_at_all(coach, home):
    coach("drill", "16", "--vs", "7-9", "-n", 12, "--json", "--seed", 1, replies=always_stand)
    new = coach("stats", "--json").json
    coach("history", "export", "all.csv")
    coach("history", "reset", "--yes")
    old, seen = coach("stats", "--json").json, []
    for commit in range(1, 99):
        importing = start("history", "import", "all.csv", prepare=partial(die_at_commit, commit))
        if status_of(importing) == 0:
            break
        seen.append([old, new].index(coach("stats", "--json").json))
        coach("history", "reset", "--yes")
    assert (seen[0], seen[-1], seen == sorted(seen)) == (0, 1, True)
    assert list(home.glob("*.csv")) == []


def test_importing_a_backup_leaves_nothing_beside_it(coach, home):
    home.mkdir()
    with closing(sqlite3.connect(home / "history.sqlite3")) as db:
        db.executescript((DATA / "released" / "v1" / "history.sql").read_text())
        db.execute("PRAGMA journal_mode = WAL")
    Path("moved").mkdir()
    copied = shutil.copy(home / "history.sqlite3", "moved")
    coach("stats")
    for backup in (next((home / "backups").iterdir()), Path(copied)):
        assert coach("history", "import", backup, "--json").json["already_here"] == 4
        assert list(backup.parent.iterdir()) == [backup]


def through_a_spreadsheet(path):
    """Excel reads a number, a space and an A as a time of day."""
    rows = list(csv.reader(path.read_text().splitlines()))
    times = [[re.sub(r"(?i)^(\d+) a$", r"\1:00 AM", cell) for cell in row] for row in rows]
    with path.open("w", newline="") as file:
        csv.writer(file).writerows(times)
    return times != rows


@pytest.mark.parametrize("is_older", [False, True])
def test_an_export_that_a_spreadsheet_has_saved_still_imports(coach, is_older):
    coach("play", "--cards", "9,6,A,10", "--json", replies=["10", "stand"])
    before, export = coach("stats", "--json").json, Path("all.csv")
    coach("history", "export", export)
    if is_older:
        export.write_text(export.read_text().replace("9+A", "9 A"))
    assert through_a_spreadsheet(export) == is_older
    coach("history", "reset", "--yes")
    assert coach("history", "import", export).status == 0
    assert coach("stats", "--json").json == before
