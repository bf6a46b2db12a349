"""Whole processes, in the surroundings that break programs."""

import errno
import json
import os
import re
import subprocess
import sys

import pytest

from coach import __version__
from coach.ui.streams import is_closed_pipe
from tests.terminal import AS_INSTALLED, COACH


def launch(arguments, typed="", command=COACH, **environment):
    return subprocess.run(
        [*command, *arguments.split()],
        input=typed.encode("latin-1"),
        capture_output=True,
        env=os.environ | environment,
        timeout=60,
    )


def test_two_launches_with_no_seed_deal_different_hands(home):
    """Other tests seed the cards themselves, so this one starts coach as a player does."""
    deals = []
    for _ in range(2):
        (home / "history.sqlite3").unlink(missing_ok=True)
        ran = launch("drill hard --vs 2-9 -n 10 --json", "s\n" * 10, AS_INSTALLED)
        assert ran.returncode == 0
        lines = map(json.loads, ran.stdout.splitlines())
        deals.append([line["cards"] for line in lines if line["type"] == "question"])
    assert len(deals[0]) == len(deals[1]) == 10
    assert deals[0] != deals[1]


@pytest.mark.parametrize("encoding", ["ascii", "cp1252"])
@pytest.mark.slow
def test_a_narrow_encoding_loses_nothing(encoding):
    for arguments in ("drill 8,8", "stats", "chart", "table show", "hand 10,10 6 --hands 2"):
        ran = launch(arguments, "s\n\xff\n", PYTHONIOENCODING=encoding)
        assert (ran.returncode, ran.stderr) == (0, b"")
        assert b"??" not in ran.stdout


@pytest.mark.parametrize("arguments", ["chart", "chart --json", "drill --json", "drill", "--help"])
def test_a_closed_pipe_is_quiet(arguments):
    reader, writer = os.pipe()
    os.close(reader)
    command = [*COACH, *arguments.split()]
    ran = subprocess.run(command, input=b"", stdout=writer, stderr=subprocess.PIPE, timeout=60)
    os.close(writer)
    assert ran.stderr == b""


def test_help_and_version_work_whatever_is_on_disk(home):
    home.mkdir()
    for name in ("settings.yaml", "history.sqlite3"):
        (home / name).write_bytes(b"\0{[junk")
    assert launch("--version").stdout.decode().split() == ["coach", __version__]
    ran = launch("drill --help", COLUMNS="40")
    assert ran.returncode == 0
    assert max(map(len, ran.stdout.splitlines())) <= 40


def test_a_time_limit_holds_on_a_pipe():
    command = [*COACH, "drill", "8,8", "-n", "2", "--json", "--time-limit", "0.2"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as drill:
        lines = [json.loads(line) for line in drill.stdout]
    assert lines[1].items() >= {"result": "wrong", "chosen": None, "cost": None}.items()
    assert (drill.returncode, lines[-1]["answers"], lines[-1]["correct"]) == (0, 2, 0)


@pytest.mark.parametrize(
    ("typed", "offered"), [("drill su", "surrender"), ("chart -t eu", "european")]
)
def test_completion_offers_drills_and_tables(typed, offered):
    words = f"coach {typed}"
    ran = launch(
        "", _COACH_COMPLETE="complete_bash", COMP_WORDS=words, COMP_CWORD=str(words.count(" "))
    )
    assert ran.stdout.decode().split() == [offered]


def test_a_solved_table_starts_without_the_slow_imports():
    launch("drill -n 1")
    imported = launch("drill -n 1", command=[sys.executable, "-X", "importtime", *COACH[1:]]).stderr
    assert b"coach.practice.sitting" in imported
    assert not any(name in imported for name in (b"numpy", b"prompt_toolkit"))
    assert len(re.findall(rb"coach[a-z_.]*counting", imported)) <= 4


def test_windows_reports_a_closed_pipe_as_an_invalid_argument():
    error = OSError(errno.EINVAL, "Invalid argument")
    assert [is_closed_pipe(error, platform) for platform in ("win32", "linux")] == [True, False]
