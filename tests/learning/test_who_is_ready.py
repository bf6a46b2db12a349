"""Players who know the chart, and still must not be called ready. They have only the JSON."""

import re
from datetime import timedelta

import pytest

from coach.app.practice.drills import run_drill
from coach.app.practice.find_drills import find_drills
from coach.app.practice.session import open_session
from coach.learning.answer import Mode
from coach.practice.drills import DrillRequest
from coach.practice.sitting import SittingOptions
from tests.helpers import FakeStage, Player, assert_refused, by_the_book, grader_at, here, points

book = by_the_book()


def stands_on_four_card_stiffs(line):
    total, soft = points(line["cards"])
    return "stand" if len(line["cards"]) >= 4 and not soft and 12 <= total <= 16 else book(line)


def never_doubles_after_a_split(line):
    legal = [play for play in line["legal"] if play != "double" or line["hands"] == 1]
    return book(line | {"legal": legal})


def three_days(coach, clock, player):
    """The verdicts of 100 hands a day."""
    verdicts = []
    for day in range(3):
        clock.time += timedelta(days=1)
        verdicts += coach("-n", 100, "--seed", day, "--json", replies=player).of_type("verdict")
    return [verdict["result"] for verdict in verdicts]


def passes_an_exam(coach, player):
    return coach("exam", "-n", 40, "--seed", 1, "--json", replies=player).json["passed"]


@pytest.mark.parametrize("player", [stands_on_four_card_stiffs, never_doubles_after_a_split])
def test_a_habit_on_long_hands_or_after_a_split_is_met_and_blocks_ready(coach, clock, player):
    assert "wrong" in three_days(coach, clock, player)[:200]
    assert passes_an_exam(coach, player)
    assert not coach("stats", "--json").json["ready"]


def taking(clock, seconds):
    def player(line):
        clock.elapsed += seconds
        return book(line)

    return player


def test_ready_needs_the_exam_that_stats_points_to_and_the_players_pace(coach, clock):
    three_days(coach, clock, book)
    stats = coach("stats", "--json").json
    assert re.findall(r"exam of (\d+)", stats["not_ready"][-1]) == stats["next"].split()[-1:]

    assert passes_an_exam(coach, taking(clock, 18))
    stats = coach("stats", "--json").json
    assert (stats["ready"], stats["exams"][-1]["passed"]) == (False, True)
    assert "averaged 18.0 s a hand. To be ready, you need 4 s" in " ".join(stats["not_ready"])
    for pace, reported in (("18", 18), ("none", None)):
        assert coach("settings", "--pace", pace, "--json").json["pace"] == reported
        assert coach("stats", "--json").json["ready"]


def test_with_no_pace_no_hand_is_weak_for_being_slow(coach, clock):
    coach("drill", "hard13", "-n", 5, "--json", replies=taking(clock, 9))
    assert coach("drill", "weak").status == 0
    for pace in ("10", "none"):
        coach("settings", "--pace", pace)
        assert_refused(coach("drill", "weak"), "has nothing yet")


@pytest.mark.parametrize("pace", ["0", "-1", "31", "nan", "soon"])
def test_a_pace_out_of_range_is_refused(coach, pace):
    assert_refused(coach("settings", "--pace", pace), "--pace", "0.1 to 30, or none")


def test_a_pace_to_beat_is_kept_for_each_drill_and_none_where_one_key_does(coach, clock):
    def note(words, seconds):
        def play(hand):
            clock.elapsed += seconds
            return grader.play(hand)

        with open_session(here(), stage := FakeStage(Player(play)), "online", 1) as session:
            run_drill(
                session,
                DrillRequest(find_drills(here(), words.split())),
                SittingOptions(Mode.DRILL, 20),
            )
        return stage.news[-1]

    grader = grader_at()
    assert "sets no time to beat" in note("hard13-14 v 2-6", 0.5)
    assert coach("stats", "--json").json["best_pace"] is None
    assert "now 1.0 s" in note("pairs", 1)
    assert "now 3.0 s" in note("soft", 3)
    coach("history", "export", "all.csv")
    coach("history", "reset", "--yes")
    coach("history", "import", "all.csv")
    assert note("soft", 3.5) == "Your time to beat in this drill is 3.0 s a hand."
