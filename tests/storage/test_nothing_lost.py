"""An answer whose verdict was shown is stored, or the player is told."""

import json
import re
import shutil
import signal
import sqlite3
import subprocess
import sys
import time
from contextlib import closing, contextmanager
from pathlib import Path, PureWindowsPath
from random import Random

import platformdirs
import pytest

from coach.formats.exports import write_export
from coach.storage import places
from coach.storage.database import read_only_uri
from coach.storage.importing import import_records
from tests.bench.history import a_year_of
from tests.helpers import always_stand, assert_refused, here
from tests.storage.test_history import run_sql, start_drill
from tests.terminal import COACH, Terminal, unix_only


@contextmanager
def locked(home):
    with closing(sqlite3.connect(home / "history.sqlite3", isolation_level=None)) as db:
        db.execute("BEGIN IMMEDIATE")
        yield


def answer(drill):
    assert json.loads(drill.stdout.readline())["type"] == "question"
    drill.stdin.write("s\n")
    assert json.loads(drill.stdout.readline())["type"] == "verdict"


def stored(coach):
    return coach("stats", "--json").json["answers"]


def test_answers_are_held_while_the_history_is_busy_and_stored_without_another_key(coach, home):
    coach("stats")
    with start_drill() as drill:
        with locked(home):
            for _ in range(3):
                answer(drill)
            assert "Another program" in drill.stderr.readline()
        assert "now saved" in drill.stderr.readline()
        assert stored(coach) == 3
        drill.communicate("q\n")
    assert drill.returncode == 0


def test_a_drill_that_ends_while_the_history_is_busy_waits_for_it(coach, home):
    coach("stats")
    with start_drill() as drill:
        with locked(home):
            drill.stdin.write("s\ns\nu\ns\nq\n")
            while "Waiting" not in (line := drill.stderr.readline()):
                assert line
        drill.communicate()
    assert (drill.returncode, stored(coach)) == (0, 2)


def test_the_screen_says_that_answers_are_held_until_they_are_stored(coach, home):
    coach("stats")
    with Terminal("drill", "8,8") as terminal:
        terminal.expect("q quit")
        with locked(home):
            terminal.press("p", then="Another program")
        terminal.until(lambda text: "Another program" not in text)
        assert stored(coach) == 1


def test_an_import_locks_nothing_while_it_reads_and_a_drill_goes_on_beside_it(coach):
    def records():
        for number, record in enumerate(a_year_of(3000)):
            if number == 1500:
                assert coach("drill", "8,8", replies="ppp").err == ""
            yield record

    with here().history() as log:
        assert import_records(log, records()) == (3000, 0)
    assert stored(coach) == 3003


@pytest.mark.slow
def test_answers_given_during_an_import_are_all_stored(coach):
    write_export(Path("year.jsonl"), a_year_of(8000))
    coach("stats")
    given = 0
    command = [*COACH, "history", "import", "year.jsonl"]
    with start_drill() as drill, subprocess.Popen(command, stdout=subprocess.DEVNULL) as importing:
        while importing.poll() is None:
            answer(drill)
            given += 1
            time.sleep(0.05)
        drill.communicate("q\n")
    assert (drill.returncode, importing.returncode, stored(coach)) == (0, 0, 8000 + given)


@unix_only
def test_a_home_deleted_during_a_drill(coach, home):
    with start_drill() as drill:
        answer(drill)
        shutil.rmtree(home)
        answer(drill)
        _, err = drill.communicate("q\n")
    assert (drill.returncode, "moved or deleted" in err) == (1, True)
    coach("history", "import", re.search(r'import "(.*)"', err)[1])
    assert stored(coach) == 1


@pytest.mark.parametrize(
    "options", ["--bankroll 200", "-t casino --bankroll 1", "-t single-deck --cards A,A,A,A,A"]
)
def test_fresh_wipes_the_saved_bankroll_only_to_play_with_it(coach, options):
    coach("play", "--cards", "A,9,K,7", replies=["10"])
    coach("play", "--fresh", *options.split())
    assert coach("play", "--json").json["bankroll"] == "1015.00"


def test_two_runs_that_lose_the_same_money():
    with here().history() as log:
        for net, balance in ((-800_00, 200_00), (-800_00, 0), (700_00, 100_00)):
            log.add_to_bankroll(net)
            assert log.bankroll() == balance


@pytest.mark.parametrize(
    ("pattern", "resaved"),
    [
        (r",\d{13},", ",1.79819E+12,"),
        (r",\d{13},", ',"1,79819E+12",'),
        (r",\d{4}-\d\d-\d\dT", ",1969-12-31T"),
    ],
)
def test_exports_with_a_rounded_position_or_a_lost_clock_import(coach, pattern, resaved):
    coach("drill", "8,8", replies="psp")
    coach("history", "export", "all.csv")
    coach("history", "reset", "--yes")
    text, changed = re.subn(pattern, resaved, Path("all.csv").read_text())
    Path("all.csv").write_text(text)
    assert (changed, coach("history", "import", "all.csv").status, stored(coach)) == (3, 0, 3)


@unix_only
def test_an_export_keeps_the_mode_of_the_file_it_replaces(coach):
    Path("all.csv").touch(mode=0o600)
    coach("history", "export", "all.csv")
    assert Path("all.csv").stat().st_mode & 0o777 == 0o600


@unix_only
def test_a_home_on_a_network_share(coach, home, monkeypatch):
    share = read_only_uri(PureWindowsPath(r"\\nas\home\my coach\h"))
    assert share == "file:////nas/home/my%20coach/h?mode=ro"
    monkeypatch.setenv("COACH_HOME", f"/{home}/a?b#c")
    assert coach("drill", "8,8", replies="p").status == 0
    uri = read_only_uri(Path(f"/{home}/a?b#c/history.sqlite3"))
    with closing(sqlite3.connect(uri, uri=True)) as db:
        assert db.execute("SELECT count(*) FROM answers").fetchone() == (1,)


def test_a_fault_of_our_own_is_not_called_damage():
    with here().history() as log, pytest.raises(TypeError), log.database.reading():
        raise TypeError


@pytest.mark.parametrize(
    "change",
    [
        "memories SET day = 'x'",
        "memories SET due = -4",
        "memories SET stability = NULL",
        "memories SET marks = 'k'",
        "memories SET item = 'pairs 88 6 split 0'",
        "answers SET day = 99999999",
        "answers SET item = x'00ff'",
        "answers SET item = CAST(x'ff' AS TEXT)",
    ],
)
def test_a_stored_value_out_of_range_is_damage(coach, home, change):
    coach("drill", "8,8", replies="p")
    run_sql(f"UPDATE {change}")(home / "history.sqlite3")
    assert_refused(coach("stats"), "damaged", status=1)


@pytest.mark.slow
def test_no_flipped_bit_gives_a_traceback(coach, home):
    coach("drill", "8,8", "-n", 6, "--json", "--seed", 1, replies=always_stand)
    path, rng = home / "history.sqlite3", Random(0)
    whole, statuses = path.read_bytes(), set()
    rows = [match.start() for match in re.finditer(rb"pairs 8", whole)]
    for _ in range(80):
        data = bytearray(whole)
        data[min(rng.choice(rows) + rng.randrange(-30, 45), len(data) - 1)] ^= 1 << rng.randrange(8)
        path.write_bytes(data)
        statuses |= {coach("stats").status, coach("history", "export", "a", "--force").status}
    assert statuses == {0, 1}


@pytest.mark.parametrize("ending", ["SIGINT", "SIGTERM"])
@unix_only
def test_giving_up_on_a_busy_history_loses_no_answer(coach, home, ending):
    coach("stats")
    with start_drill() as drill:
        with locked(home):
            drill.stdin.write("s\ns\ns\nq\n")
            while "Waiting" not in (line := drill.stderr.readline()):
                assert line
            time.sleep(0.5)  # any moment must do, but this one finds a retry under way
            drill.send_signal(getattr(signal, ending))
            time.sleep(0.2)
        _, err = drill.communicate()
    for rescued in re.findall(r'import "(.*)"', err):
        coach("history", "import", rescued)
    assert ("Traceback" in err, stored(coach)) == (False, 3)


@pytest.mark.parametrize("used", ["Library/Application Support", "shared"])
@pytest.mark.parametrize("offered", ["Library/Application Support", "shared"])
def test_on_macos_the_home_is_the_folder_that_has_the_history(tmp_path, monkeypatch, used, offered):
    (tmp_path / used / "coach").mkdir(parents=True)
    (tmp_path / used / "coach" / "history.sqlite3").touch()
    monkeypatch.delenv("COACH_HOME")
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "shared"))
    monkeypatch.setattr(
        platformdirs, "user_data_path", lambda *_, **__: tmp_path / offered / "coach"
    )
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "darwin")
        found = places.data_folder()
    assert found == tmp_path / used / "coach"
