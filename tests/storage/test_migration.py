"""Version 1 histories open whole, and a migration that fails leaves them as they were."""

import csv
import signal
import sqlite3
import subprocess
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

import pytest

from coach.learning.answer import AnswerContext, CountValue, Mode, PlainAnswer, Skill
from coach.storage import memories
from coach.strategy.grading import Grade
from tests.forking import start, status_of
from tests.helpers import DATA, assert_refused, here
from tests.storage.mishaps import die_in_the_second_migration
from tests.storage.test_history import as_exported_now, run_sql, start_drill
from tests.storage.test_nothing_lost import locked
from tests.terminal import COACH, unix_only

RELEASED = DATA / "released" / "v1"


def dump(path):
    with closing(sqlite3.connect(path)) as db:
        return db.execute("PRAGMA user_version").fetchone(), list(db.iterdump())


@pytest.fixture
def old(home):
    home.mkdir()
    with closing(sqlite3.connect(home / "history.sqlite3")) as db:
        db.executescript((RELEASED / "history.sql").read_text())
        db.execute("PRAGMA journal_mode = WAL")
    return home / "history.sqlite3"


def answers(coach):
    return coach("stats", "--all-tables", "--json").json["answers"]


def test_it_takes_one_backup_and_exports_keep_their_columns(coach, old):
    before = dump(old)
    assert answers(coach) == answers(coach) == 3
    assert [dump(path) for path in (old.parent / "backups").iterdir()] == [before]
    coach("history", "export", "now.csv")
    was, now = (
        list(csv.DictReader(path.read_text().splitlines()))
        for path in (RELEASED / "export.csv", Path("now.csv"))
    )
    for earlier, later in zip(was, now, strict=True):
        assert later.items() >= as_exported_now(earlier).items()


@unix_only
def test_a_killed_migration(coach, old):
    before = dump(old)
    assert status_of(start("stats", prepare=die_in_the_second_migration)) == -9
    assert dump(old) == before
    assert answers(coach) == 3


@pytest.mark.parametrize("room", [33_000, 36_000])
def test_a_full_disk(coach, old, room):
    resource, before = pytest.importorskip("resource"), dump(old)

    def fill_disk():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))

    with start_drill(preexec_fn=fill_disk) as drill:
        out, err = drill.communicate("s\n")
    assert (drill.returncode, out.count('"verdict"'), "Traceback" in err) == (1, 1, False)
    assert dump(old) == before
    assert answers(coach) == 3


def test_an_old_history_that_is_busy_is_read_meanwhile_and_migrated_when_free(coach, old):
    with locked(old.parent):
        drill = start_drill()
        drill.stdin.write("s\n")
        assert "Another program" in drill.stderr.readline()
    drill.communicate("q\n")
    assert (drill.returncode, answers(coach)) == (0, 4)


def test_memories_from_another_model_are_replayed(coach, home, monkeypatch):
    coach("drill", "8,8", replies="psp")
    with here().history() as log:
        before = log.memories()
    run_sql("UPDATE memories SET marks = 'of another model'")(home / "history.sqlite3")
    monkeypatch.setattr(memories, "MODEL_VERSION", memories.MODEL_VERSION + 1)
    for _ in range(2):
        with here().history() as log:
            assert log.memories() == before


@pytest.mark.parametrize("file", ["all.csv", "all.jsonl"])
def test_another_kind_of_answer_is_kept_with_its_context_and_apart_from_hands(coach, file):
    answer = PlainAnswer(
        id="a1", at=datetime(2026, 3, 2, tzinfo=UTC), sitting="a2", mode=Mode.DRILL,
        rules="6D S17 DAS NS 3:2", hinted=False, ms=900, skill=Skill.PRIMER,
        context=AnswerContext(2500, CountValue(-3), "hi-lo", "totals", 40),
        expected="-2", chosen="1.5",
        result=Grade.WRONG, cost=None, shown="10 k 5",
    )  # fmt: skip
    with here().history() as log:
        log.add(answer)
        before = log.export(list)
    coach("history", "export", file)
    coach("history", "reset", "--yes")
    assert coach("history", "import", file).status == 0
    with here().history() as log:
        assert (log.export(list), log.memories()) == (before, {})
    assert (before[0].bet, before[0].true_count, answers(coach)) == ("25.00", -3, 0)


def test_the_backup_that_a_migration_leaves_can_be_imported(coach, old):
    coach("history", "reset", "--yes")
    (backup,) = (old.parent / "backups").glob("*.sqlite3")
    before = dump(backup)
    assert coach("history", "import", backup).status == 0
    assert (answers(coach), dump(backup)) == (3, before)


@pytest.mark.parametrize(
    ("change", "mention"),
    [
        ("PRAGMA application_id = 7", "another program"),
        ("PRAGMA user_version = 99", "newer coach"),
        ("UPDATE answers SET upcard = 'x' WHERE number = 3", "damaged"),
    ],
)
def test_a_database_that_cannot_be_imported_adds_nothing(coach, old, change, mention):
    run_sql(change)(other := old.rename("other.sqlite3"))
    assert_refused(coach("history", "import", other), "other.sqlite3", mention)
    assert answers(coach) == 0


def test_a_long_old_history_is_read_on_a_full_disk(old):
    resource = pytest.importorskip("resource")
    with closing(sqlite3.connect(old)) as db, db:
        columns = ", ".join([row[1] for row in db.execute("PRAGMA table_info(answers)")][2:])
        copy = f"INSERT INTO answers (id, {columns}) SELECT ?, {columns} FROM answers LIMIT 1"
        db.executemany(copy, [(f"b{n}",) for n in range(10_000)])

    def fill_disk():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (40_000, 40_000))

    command = [*COACH, "stats", "--all-tables", "--json"]
    assert b'"answers": 10003' in subprocess.check_output(command, preexec_fn=fill_disk)
