"""Sprints and streaks: their rules, their fixed mix, and their records."""

import csv
import json
import re
import subprocess
import sys
from collections import Counter
from datetime import timedelta
from itertools import islice
from pathlib import Path
from random import Random
from statistics import mean

import pytest

from coach.game.actions import Action
from coach.practice.fixed_mix import balanced_mix
from coach.ui.live.line_reader import LineReader
from tests.bench.sprints import hesitant, scores
from tests.helpers import ROOT, assert_refused, by_the_book, grader_at, here, points, surveyed
from tests.learning.test_who_is_ready import passes_an_exam, three_days

book = by_the_book()


@pytest.fixture(autouse=True)
def only_the_tests_clock_runs(monkeypatch):
    """A wait with a time limit needs a real pipe, which one test below has."""
    read = LineReader.read
    monkeypatch.setattr(LineReader, "read", lambda self, timeout=None: read(self))


def wrong(line):
    return next(play for play in line["legal"] if play != book(line))


def player(clock, seconds=2, misses=()):
    """One who misses the hands at these places, counted from 0."""
    places = iter(range(10_000))

    def reply(line):
        clock.elapsed += seconds
        return wrong(line) if next(places) in misses else book(line)

    return reply


def streak_of(coach, clock, score, *words):
    return coach("drill", *words, "--streak", "--json", replies=player(clock, 1, [score])).json


def records(coach, *words):
    found = coach("stats", *words, "--json").json["records"]
    return {(record["mode"], record["drill"]): record["score"] for record in found}


@pytest.mark.parametrize(
    ("misses", "answers", "score"), [((), 8, 8), ((0,), 7, 6), ((0, 1, 2), 6, 3), ((7,), 8, 7)]
)
def test_a_sprint_lasts_60_seconds_less_5_for_each_miss(coach, clock, misses, answers, score):
    """At 7 s a hand. An answer that comes after the end is neither right nor a miss."""
    ran = coach("drill", "--sprint", "--json", replies=player(clock, 7, misses))
    assert (ran.json["answers"], ran.json["score"], ran.json["best"]) == (answers, score, None)
    assert len(ran.of_type("verdict")) == answers
    assert records(coach) == {("sprint", "whole chart"): score}


def test_a_sprints_misses_are_explained_only_at_its_end(coach, clock):
    ran = coach("drill", "soft", "--sprint", "--json", replies=player(clock, 7, [1]))
    assert [verdict["reasons"] for verdict in ran.of_type("verdict")] == [[]] * 7
    (miss,) = ran.json["misses"]
    looked_up = coach("hand", ",".join(miss["cards"]), miss["upcard"], "--json").json
    assert looked_up["action"] == miss["expected"]
    assert set(miss["reasons"]) & set(looked_up["reasons"])


def test_in_plain_lines_too(coach, clock):
    ran = coach("drill", "hard16", "--vs", "6,7", "--sprint", "-n", 8, replies="s" * 8)
    during, after = ran.words.split("Score: ")
    assert ("Wrong. That costs 5 seconds." in during, "hit, not stand" in during) == (True, False)
    assert "v 7: hit, not stand." in after


def test_a_pipe_that_never_answers_is_timed_out():
    """In a real process, whose sprint is cut to a second."""
    start = "import coach.practice.challenges as c; c.SPRINT_SECONDS = 1; import tests.launch as t"
    command = [sys.executable, "-c", f"{start}; t.launch()", "drill", "--sprint", "--json"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as sprint:
        lines = [json.loads(line) for line in sprint.stdout]
    assert [line["type"] for line in lines] == ["question", "summary"]
    assert lines[-1]["answers"] == 0


def test_a_sprint_ends_though_every_reply_is_refused(coach, clock):
    def nonsense(line):
        clock.elapsed += 7
        return "x"

    ran = coach("drill", "--sprint", "--json", replies=nonsense)
    assert (len(ran.of_type("invalid")), ran.json["score"]) == (9, 0)


def test_a_streak_ends_at_the_first_miss(coach, clock):
    summary = streak_of(coach, clock, 12, "pairs")
    assert (summary["answers"], summary["score"], len(summary["misses"])) == (13, 12, 1)
    assert coach("drill", "mistakes").status == 0


@pytest.mark.parametrize("mode", ["sprint", "streak"])
def test_there_is_no_hint_and_no_undo(coach, mode):
    ran = coach("drill", "8,8", f"--{mode}", "--json", replies="p?u")
    refusals = [line["message"] for line in ran.of_type("invalid")]
    assert refusals == [f"A {mode} has no hints.", f"A {mode} has no undo."]


def test_a_record_belongs_to_a_mode_a_table_and_a_whole_selection(coach, clock):
    assert streak_of(coach, clock, 5, "soft")["best"] is None
    clock.time += timedelta(days=1)
    assert streak_of(coach, clock, 7, "soft")["best"] == 5
    clock.time += timedelta(days=1)
    assert streak_of(coach, clock, 7, "soft12-20")["best"] == 7  # the same hands
    assert streak_of(coach, clock, 2, "soft", "--vs", "2-6")["best"] is None
    assert streak_of(coach, clock, 3, "soft", "pairs")["best"] is None
    assert streak_of(coach, clock, 1, "pairs", "soft")["best"] == 3
    for other in (("--sprint",), ("--streak", "--table", "casino")):
        assert coach("drill", "soft", *other, "--json").json["best"] is None
    assert records(coach) == {
        ("streak", "soft"): 7,
        ("streak", "soft v 2-6"): 2,
        ("streak", "soft, pairs"): 3,
    }
    assert coach("stats", "--json").json["records"][-1]["day"] == "2026-03-03"
    assert records(coach, "--table", "casino") == {}
    assert "Your record is 7." in coach("drill", "soft", "--streak").words
    assert "Streak soft v 2-6 2 Mar 04" in coach("stats", "--full").words


def test_a_record_outlasts_an_edit_to_the_chart(coach, clock):
    streak_of(coach, clock, 5)
    chart = (ROOT / "charts" / "online.yaml").read_text("utf-8")
    edited, count = re.subn(r"(?m)^( +12: +)H( +H +S)", r"\1S\2", chart)
    Path("mine.yaml").write_text(edited, "utf-8")
    assert (count, coach("drill", "--streak", "-t", "mine.yaml", "--json").json["best"]) == (1, 5)


@pytest.mark.parametrize(
    ("words", "why"),
    [
        ("soft --seed 1", "a seed deals the same hands"),
        ("mistakes", "the hands in the mistakes drill change"),
        ("soft weak", "the hands in the weak drill change"),
        ("hard13-16 --vs 2-6", "nearly every hand has the same answer"),
    ],
)
def test_some_runs_set_no_record_and_say_why(coach, clock, words, why):
    coach("drill", "hard12", "--vs", "3,4", replies="dd")
    summary = streak_of(coach, clock, 4, *words.split())
    assert (summary["score"], why in summary["no_record"], records(coach)) == (4, True, {})
    said = coach("drill", *words.split(), "--streak", replies="s").words
    assert said.count(why) == 2  # before and after


@pytest.mark.parametrize("file", ["all.csv", "all.jsonl"])
def test_records_travel_with_an_export(coach, clock, file):
    Path("mine.yaml").write_text('name: "=SUM(A1), Café"\nhands: pairs', "utf-8")
    coach("drill", "mine.yaml", "--sprint", "--json", replies=player(clock, 7, [2]))
    streak_of(coach, clock, 3, "A,A", "10,10")
    before = coach("stats", "--json").json["records"]
    assert [record["drill"] for record in before] == ["A,A, 10,10", "=SUM(A1), Café"]
    coach("history", "export", file)
    coach("history", "reset", "--yes")
    assert records(coach) == {}
    coach("history", "import", file)
    assert coach("stats", "--json").json["records"] == before
    if file == "all.csv":
        lines = csv.DictReader(Path(file).read_text("utf-8").splitlines())
        assert all(line["drill_name"][0].isalpha() for line in lines)


def test_a_drill_that_was_renamed_in_an_export_keeps_its_record(coach, clock):
    streak_of(coach, clock, 3, "soft")
    coach("history", "export", "all.csv")
    Path("all.csv").write_text(Path("all.csv").read_text().replace("drill soft", "Mes as"))
    coach("history", "reset", "--yes")
    coach("history", "import", "all.csv")
    assert records(coach) == {("streak", "Mes as"): 3}


def test_sprints_count_towards_nothing_but_their_score(coach, clock):
    three_days(coach, clock, book)
    assert passes_an_exam(coach, book)
    before = coach("stats", "--json").json
    with here().history() as log:
        memories = log.memories()
    for seconds in (1, 9):
        coach("drill", "--sprint", "--json", replies=player(clock, seconds, range(0, 99, 2)))
    after = coach("stats", "--json").json
    assert (after["ready"], after | {"records": []}) == (True, before)
    with here().history() as log:
        assert log.memories() == memories


def test_the_mix_is_the_same_whatever_the_player_has_missed(coach, clock):
    def dealt():
        ran = coach("drill", "--sprint", "--seed", 3, "--json", replies=player(clock))
        return ran.of_type("question")

    first = dealt()
    coach("-n", 30, "--json", replies=wrong)
    assert dealt() == first


def test_every_run_has_the_same_kinds_of_hand_but_other_hands():
    mix = balanced_mix(surveyed(grader_at()).decisions)
    runs = [[one.item for one in islice(mix.decisions(Random(seed)), 32)] for seed in range(2)]
    kinds = [Counter((item.play, item.cell.row.kind) for item in run) for run in runs]
    assert kinds[0] == kinds[1]
    assert len(set(runs[0]) & set(runs[1])) < 16


def test_a_challenge_deals_what_its_drill_names(coach, clock):
    def dealt(drill):
        ran = coach("drill", drill, "--streak", "-n", 64, "--json", replies=book)
        return ran.of_type("question")

    doubles = dealt("soft-doubles")
    assert all(points(question["cards"])[1] for question in doubles)
    assert 30 <= list(map(book, doubles)).count("double") <= 34
    assert list(map(book, dealt("shoe"))).count("split") <= 3  # a shoe deals one hand in 40


@pytest.mark.parametrize("table", ["online", "shoe-h17"])
def test_no_one_key_scores_a_quarter_of_what_a_right_player_does(table):
    def score(play):
        return mean(scores(play, lambda hand: 4, table))

    right = score(grader_at(table).play)
    assert max(score(lambda hand, key=key: key) for key in (Action.HIT, Action.STAND)) < right / 4


def test_a_steady_players_score_varies_by_under_15_percent():
    found = scores(grader_at().play, hesitant)
    assert max(found) - min(found) < 0.15 * mean(found)


@pytest.mark.parametrize(
    ("words", "mention"),
    [
        ("--sprint --streak", "--sprint and --streak do not go together"),
        ("--recall --mix", "--recall and --mix"),
        ("--sprint --time-limit 3", "--sprint and --time-limit"),
        ("--play-out --streak", "--streak and --play-out"),
        ("indices --sprint", "on their own"),
    ],
)
def test_flags_that_do_not_go_together(coach, words, mention):
    assert_refused(coach("drill", *words.split()), mention)
