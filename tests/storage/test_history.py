import csv
import json
import os
import shutil
import signal
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path

import pytest

from coach.app.counting.systems import find_system
from coach.app.tables.finding import find_table
from tests.helpers import DATA, always_stand, assert_refused, by_the_book, here
from tests.terminal import COACH, unix_only


def everything(coach):
    with here().history() as log:
        schedule = log.memories()
    tables = [coach("stats", "--json", "--table", table).json for table in ("online", "casino")]
    return tables, schedule


@pytest.fixture
def practised(coach):
    coach("drill", "-n", 40, "--json", "--seed", 1, replies=always_stand)
    coach("drill", "8,8", replies=["?", "p", "s", "u", "h"])
    coach("exam", "-n", 10, "--json", replies=by_the_book())
    coach("play", "--table", "casino", "--cards", "6,5,5,10,9,3", replies=["10", "double 4"])
    return everything(coach)


@pytest.mark.parametrize("file", ["all.csv", "all.jsonl"])
def test_export_reset_and_import_give_the_same_statistics_and_schedule(coach, practised, file):
    assert coach("history", "export", file, "--json").json["exported"] == 54
    assert coach("history", "reset", replies=["y"]).status == 0
    assert coach("stats", "--json").json["answers"] == 0
    assert coach("history", "import", file, "--json").json == {"imported": 54, "already_here": 0}
    assert coach("history", "import", file, "--json").json == {"imported": 0, "already_here": 54}
    assert everything(coach) == practised
    coach("history", "export", f"again-{file}")
    assert Path(f"again-{file}").read_bytes() == Path(file).read_bytes()


def test_an_export_resaved_by_a_spreadsheet(coach, practised):
    coach("history", "export", "all.csv")
    header, *lines = (
        Path("all.csv").read_text().replace(",", ";").replace("False", "FALSE").splitlines()
    )
    Path("all.csv").write_text(
        "\r\n".join(["My progress;;;", header.title(), *reversed(lines), ";;;"]), encoding="utf-16"
    )
    coach("history", "reset", "--yes")
    assert coach("history", "import", "all.csv").status == 0
    assert everything(coach) == practised


def test_reset_asks_first_and_keeps_a_backup(coach, practised):
    for replies in ([], ["n"], [""]):
        assert "Nothing was cleared" in coach("history", "reset", replies=replies).out
    assert everything(coach) == practised
    backup = coach("history", "reset", "--json", replies=["yes"]).json["backup"]
    coach("history", "import", backup)
    assert everything(coach) == practised


@pytest.mark.parametrize("file", ["all.csv", "all.jsonl"])
@pytest.mark.parametrize(
    "damage",
    [
        lambda line: line[: len(line) // 2],
        lambda line: line[:-2],
        lambda line: line.replace("drill", "dream"),
        lambda line: line.replace("8D", "9D"),
        lambda line: line.replace("stand", "split", 1).replace("insure", "hit", 1),
        lambda line: "x" * 20_000,
    ],
)
def test_a_damaged_import_names_the_line_and_changes_nothing(coach, file, damage):
    coach("drill", "-n", 9, "--json", "--seed", 1, replies=always_stand)
    coach("history", "export", file)
    coach("history", "reset", "--yes")
    lines = Path(file).read_text().splitlines()
    lines[6] = damage(lines[6])
    Path(file).write_text("\n".join(lines))
    assert_refused(coach("history", "import", file), f"{file}, line 7")
    assert coach("stats", "--json").json["answers"] == 0


def test_an_export_replaces_only_an_export_that_it_covers(coach, practised):
    Path("notes.csv").write_text("shopping")
    assert_refused(coach("history", "export", "notes.csv"), "--force")
    assert [coach("history", "export", "all.csv").status for _ in range(2)] == [0, 0]
    coach("history", "reset", "--yes")
    assert_refused(coach("history", "export", "all.csv"), "--force")
    assert coach("history", "export", "all.csv", "--force").status == 0


def test_an_undo_leaves_no_trace_in_statistics_or_schedule(coach):
    coach("drill", "8,8", "--vs", 6, replies=["p"])
    before = everything(coach)
    ran = coach("drill", "8,8", "--vs", 6, "--json", replies=["h", "s", "u", "u", "u"])
    assert [len(ran.of_type(kind)) for kind in ("undone", "invalid")] == [2, 1]
    assert ran.of_type("question")[-1] == ran.of_type("question")[0]
    assert everything(coach) == before


def start_drill(**options):
    command = [*COACH, "drill", "hard", "--json"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    return subprocess.Popen(command, text=True, bufsize=1, **pipes, **options)


def test_every_verdict_shown_survives_kill_9(coach):
    with start_drill() as drill:
        drill.stdin.write("s\n" * 500)
        verdicts = 0
        while verdicts < 25:
            verdicts += json.loads(drill.stdout.readline())["type"] == "verdict"
        drill.kill()
        verdicts += drill.stdout.read().count('"verdict"')
    assert coach("stats", "--json").json["answers"] in (verdicts, verdicts + 1)


def test_drills_running_at_once_keep_every_answer(coach):
    drills = [start_drill() for _ in range(3)]
    for drill in drills:
        drill.stdin.write("s\n" * 60)
    outputs = [drill.communicate() for drill in drills]
    assert [(out.count('"verdict"'), err) for out, err in outputs] == [(60, "")] * 3
    assert coach("stats", "--json").json["answers"] == 180


@unix_only
def test_ctrl_c_ends_with_the_summary():
    # A test run that was started in the background would pass on its deafness to Ctrl-C.
    with start_drill(preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)) as drill:
        drill.stdout.readline()
        drill.send_signal(signal.SIGINT)
        assert json.loads(drill.stdout.read())["type"] == "summary"
    assert drill.returncode == 130


def test_a_full_disk_says_that_answers_are_not_being_saved(coach):
    resource = pytest.importorskip("resource")
    coach("drill", "hard", replies=["s"])

    def fill_disk():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (150_000, 150_000))

    with start_drill(preexec_fn=fill_disk) as drill:
        out, err = drill.communicate("s\n" * 30)
    assert (drill.returncode, out.count('"verdict"')) == (1, 30)
    assert "not being saved" in err
    assert "Traceback" not in err
    assert 1 <= coach("stats", "--json").json["answers"] < 30


def test_a_home_that_cannot_be_written_to_still_coaches(coach, monkeypatch):
    Path("file").touch()
    monkeypatch.setenv("COACH_HOME", "file/home")
    ran = coach("drill", "8,8", "--json", replies=["p", "u", "p"])
    assert (ran.status, ran.json["correct"]) == (1, 1)
    assert "not being saved" in ran.err
    assert coach("chart").status == 0
    assert_refused(coach("table", "use", "casino"), "Not saved", status=1)


def scribble(path):
    data = path.read_bytes()
    path.write_bytes(data[:4096] + os.urandom(len(data) - 4096))


def run_sql(statement):
    def change(path):
        with closing(sqlite3.connect(path, isolation_level=None)) as db:
            db.execute(statement)

    return change


@pytest.mark.parametrize(
    ("damage", "mention"),
    [
        (lambda path: path.write_bytes(b"not a database " * 100), "damaged"),
        (lambda path: path.write_bytes(b"x"), "damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:5000]), "damaged"),
        (scribble, "damaged"),
        (run_sql("PRAGMA application_id = 7"), "another program"),
        (run_sql("UPDATE memories SET item = 'junk', marks = ''"), "damaged"),
        (run_sql("PRAGMA user_version = 99"), "newer"),
    ],
)
def test_a_damaged_or_newer_database_is_refused_untouched(coach, home, damage, mention):
    coach("drill", "8,8", replies=["p"])
    path = home / "history.sqlite3"
    damage(path)
    before = path.read_bytes()
    for command in ("drill", "stats", "play"):
        assert_refused(coach(command), str(path), mention, status=1)
    assert path.read_bytes() == before
    assert [coach(command).status for command in ("--help", "chart")] == [0, 0]


def test_what_version_1_stored_still_opens(coach, home):
    released = DATA / "released" / "v1"
    shutil.copytree(released, home)
    with closing(sqlite3.connect(home / "history.sqlite3")) as db:
        db.executescript((released / "history.sql").read_text())
    stats = coach("stats", "--json").json
    assert (stats["table"], stats["answers"], stats["correct"]) == ("6D H17 DAS LS 3:2", 3, 2)
    assert coach("settings", "--json").json["bet"] == "25.00"
    assert coach("play", "--json").lines[0]["bankroll"] == "1010.00"
    assert coach("drill", "eights", "--json").lines[0]["cards"] == ["8", "8"]
    for export in ("export.csv", "export.jsonl"):
        coach("history", "reset", "--yes")
        coach("history", "import", home / export)
        assert coach("stats", "--json").json == stats


def test_what_version_2_stored_still_opens(coach, home):
    released = DATA / "released" / "v2"
    shutil.copytree(released, home)
    with closing(sqlite3.connect(home / "history.sqlite3")) as db:
        db.executescript((released / "history.sql").read_text())
    stats = coach("stats", "--json").json
    assert (stats["answers"], stats["correct"], len(stats["exams"])) == (4, 2, 1)
    counted = {skill: tally["answers"] for skill, tally in stats["counting"].items()}
    assert counted == {"running": 2, "decks": 1, "true": 1, "bet": 1, "index": 1}
    settings = coach("settings", "--json").json
    assert (settings["trip"], settings["system"], settings["indices"]) == ("2099-06-01", "hi-lo", 3)
    assert [str(index.cell) for index in find_table(here(), "local").indices][1] == "hard 16 v 10"
    assert find_system(here(), "fives").tags == (0, 0, 0, 0, 4, 0, 0, 0, 0, -1)
    for export in ("export.csv", "export.jsonl"):
        coach("history", "reset", "--yes")
        assert coach("history", "import", home / export, "--json").json["imported"] == 13
        assert coach("stats", "--json").json == stats
        with here().history() as log:
            assert log.lessons_passed() == {"totals"}


def as_exported_now(line):
    """A line of an older export, in which only the version and the spelling of cards change."""
    shows_cards = line.get("kind") in ("primer", "running")
    joined = {key: line[key].replace(" ", "+") for key in ["cards", "shown"][: 1 + shows_cards]}
    return line | joined | {"version": "6"}


@pytest.mark.parametrize(("version", "answers"), [("v3", 4), ("v4", 6), ("v5", 4), ("v6", 7)])
def test_what_later_versions_stored_still_opens(coach, home, version, answers):
    released = DATA / "released" / version
    shutil.copytree(released, home)
    with closing(sqlite3.connect(home / "history.sqlite3")) as db:
        db.executescript((released / "history.sql").read_text())
    coach("history", "export", "now.csv")
    coach("history", "reset", "--yes")
    assert coach("history", "import", home / "export.csv", "--json").json["imported"] == answers
    coach("history", "export", "again.csv")
    assert Path("again.csv").read_text() == Path("now.csv").read_text()
    was = csv.DictReader((released / "export.csv").read_text().splitlines())
    for earlier, later in zip(
        was, csv.DictReader(Path("now.csv").read_text().splitlines()), strict=True
    ):
        assert later.items() >= as_exported_now(earlier).items()
    if version == "v5":
        assert (here().settings.pace, here().settings.ascii) == (6, True)
    if version == "v6":
        records = coach("stats", "--json").json["records"]
        assert [(one["mode"], one["drill"], one["score"]) for one in records] == [
            ("streak", "hard 16 v 6 and 7", 1),
            ("sprint", "A,A, 10,10", 2),
        ]
    if version == "v4":
        ko = ("-t", "casino", "--system", "ko", "--json")
        assert coach("chart", "--indices", *ko).json["bets"][-1]["amount"] == "75.00"
        assert find_system(here(), "red7").starting_count(6) == -12
        with here().history() as log:
            (test,) = log.past_counting_exams(find_table(here(), "casino").key)
        assert (test.passed, test.to_drill, test.bets) == (
            False,
            "counting",
            "bets -3:10 -2:40 3:2x75",
        )


def test_a_history_out_of_reach_is_not_taken_for_an_empty_one(coach, home):
    (home / "history.sqlite3").mkdir(parents=True)
    assert_refused(coach("stats"), "history.sqlite3", status=1)
    assert_refused(coach("history", "export", "all.csv"), "history.sqlite3", status=1)


@unix_only
def test_an_export_goes_through_a_link_or_a_pipe_without_replacing_it(coach):
    coach("drill", "8,8", replies="p")
    Path("link.csv").symlink_to("real.csv")
    os.mkfifo("pipe.csv")
    reader = os.open("pipe.csv", os.O_RDONLY | os.O_NONBLOCK)
    assert [coach("history", "export", name).status for name in ("link.csv", "pipe.csv")] == [0, 0]
    assert os.read(reader, 9999) == Path("real.csv").read_bytes()
    os.close(reader)
