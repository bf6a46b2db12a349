"""Filling in the chart from memory."""

from datetime import timedelta

import pytest

from coach.learning.stats import recent_tally
from tests.helpers import SHIPPED, assert_refused, by_the_book, here, points, reference_chart

UPCARDS = [*map(str, range(2, 11)), "A"]


def from_the_book(line, table="online"):
    codes = reference_chart(table)[line["section"]][line["row"]]
    return "".join(codes[UPCARDS.index(upcard)][0] for upcard in line["upcards"])


def recall(coach, words="", replies=from_the_book):
    return coach("drill", *words.split(), "--recall", "--json", replies=replies)


def rows_of(ran):
    return [(line["section"], line["row"]) for line in ran.of_type("row")]


@pytest.mark.parametrize("table", ["online", "shoe-h17", "european"])
def test_the_reference_chart_is_right_in_every_row(coach, table):
    ran = recall(coach, f"--table {table}", lambda line: from_the_book(line, table))
    assert {(v["result"], tuple(v["wrong"])) for v in ran.of_type("verdict")} == {("correct", ())}
    assert {section for section, _ in rows_of(ran)} == {"hard", "soft", "pairs"}
    assert {("hard", str(total)) for total in range(8, 18)} <= set(rows_of(ran))
    assert (ran.json["cells"], ran.json["misses"]) == (10 * ran.json["answers"], [])


def test_drills_rows_and_upcards_narrow_it(coach):
    assert {section for section, _ in rows_of(recall(coach, "soft"))} == {"soft"}
    assert rows_of(recall(coach, "hard5 hard12-13 A,A")) == [
        ("hard", "5"),
        ("hard", "12"),
        ("hard", "13"),
        ("pairs", "A"),
    ]
    (row,) = recall(coach, "soft18 --vs 9,A,2").of_type("row")
    assert row == {"type": "row", "section": "soft", "row": "18", "upcards": ["2", "9", "A"]}
    assert len(rows_of(recall(coach, "pairs -n 3"))) == 3
    assert_refused(recall(coach, "insurance"), "no row")


@pytest.mark.parametrize("reply", ["HHSSSHHHHH", "h h s s s h h h h h", " hhsss HHHHH "])
def test_a_reply_may_have_spaces_and_either_case(coach, reply):
    assert recall(coach, "hard12", [reply]).json["correct"] == 1


@pytest.mark.parametrize(
    ("reply", "mention"),
    [
        ("HHSSSHHHH", "too few"),
        ("HHSSSHHHHHH", "too many"),
        ("", "too few"),
        ("HHSSSHHHHX", "'x' is not a play"),
        ("?", "no hints"),
        ("u", "no undo"),
    ],
)
def test_any_other_reply_is_asked_for_again(coach, reply, mention):
    ran = recall(coach, "hard12", [reply, "HHSSSHHHHH"])
    assert [line["type"] for line in ran.lines] == ["row", "invalid", "row", "verdict", "summary"]
    assert mention in ran.lines[1]["message"]
    assert (ran.json["answers"], ran.json["correct"]) == (1, 1)


def test_the_missed_cells_are_named_and_come_up_in_practice(coach):
    ran = recall(coach, "soft18", ["SDDDDSSSSP"])
    (verdict,) = ran.of_type("verdict")
    assert (verdict["result"], verdict["wrong"]) == ("wrong", ["9", "10", "A"])
    assert [miss["chosen"] for miss in ran.json["misses"]] == ["stand", "stand", None]
    for command in (["drill", "mistakes"], []):
        dealt = coach(*command, "-n", 3, "--json", replies=by_the_book()).of_type("question")
        assert {points(question["cards"]) for question in dealt} == {(18, True)}


def test_in_plain_lines(coach):
    said = coach("drill", "hard12", "--recall", replies=["SSSSSHHHHH"]).words
    assert "1/1. Hard 12 against 2 3 4 5 6 7 8 9 10 A" in said
    assert "Wrong. Hard 12: the chart says hit against 2 and 3." in said
    assert "8 of 10 cells right" in said


def test_right_answers_count_for_nothing_towards_ready(coach, clock):
    before = coach("stats", "--json").json
    for _ in range(3):
        recall(coach)
        clock.time += timedelta(days=1)
    assert coach("stats", "--json").json == before
    assert not any(lesson["done"] for lesson in coach("learn", "--list", "--json").json["lessons"])


def test_it_is_timed_and_the_time_to_beat_is_of_a_whole_right_chart(coach, clock):
    def taking(seconds, reply=from_the_book):
        def play(line):
            clock.elapsed += seconds
            return reply(line)

        summary = recall(coach, "hard12-13", play).json
        return summary["seconds"], summary["best_seconds"]

    assert taking(1, lambda line: "S" * 10) == (2, None)
    assert taking(1, lambda line: from_the_book(line) if line["row"] == "12" else "q") == (1, None)
    assert taking(6) == (12, None)
    assert taking(4) == (8, 12)
    assert taking(5) == (10, 8)


def test_a_tables_special_rows_are_asked_by_the_drill_of_them(coach):
    assert not any("free" in line for line in recall(coach, "-t free-bet", ["H" * 10] * 40).lines)
    free = coach("chart", "-t", "free-bet", "--json").json["free"]

    def reply(line):
        assert line["free"]
        return "".join(code[0] for code in free[line["section"]][line["row"]])

    summary = recall(coach, "special -t free-bet", reply).json
    assert summary["answers"] == summary["correct"] > 3


@pytest.mark.parametrize(
    ("table", "drill"), [*((t, "") for t in SHIPPED), ("free-bet", "special"), ("6CC", "special")]
)
def test_a_miss_in_any_cell_is_stored_and_travels(coach, table, drill):
    table = "8D H17 6CC" if table == "6CC" else table
    words = ("drill", *drill.split(), "-t", table, "--recall", "--json")
    ran = coach(*words, replies=lambda line: "R" * len(line["upcards"]))
    assert len(ran.json["misses"]) > 0.9 * ran.json["cells"]
    with here().history() as log:
        before = log.memories()
    coach("history", "export", "all.csv")
    coach("history", "reset", "--yes")
    assert coach("history", "import", "all.csv").status == 0
    with here().history() as log:
        assert log.memories() == before


def test_a_few_missed_cells_are_not_taken_for_how_often_the_player_slips(coach):
    """Only the misses leave a mark, so any rate that counted them would be far too high."""
    coach("-n", 200, "--json", replies=by_the_book())
    before = coach("stats", "--json").json
    missed = recall(coach, "soft13-18 --vs 5", lambda line: "H").json["misses"]
    after = coach("stats", "--json").json
    assert (len(missed), after["accuracy"]) == (6, 1)
    # Making all six mistakes every time costs under 0.04 points.
    assert 0 < after["player_house_edge"] - before["player_house_edge"] < 0.0004
    assert after["not_ready"][0].startswith("You missed soft")
    with here().history() as log:
        memories = log.memories()
    assert recent_tally(memories, memories).accuracy == 1


def test_a_cell_that_one_deck_has_too_few_cards_for_is_not_asked(coach):
    words = ("drill", "special", "-t", "1D H17 7CC", "--recall", "--json")
    ran = coach(*words, replies=lambda line: "R" * len(line["upcards"]))
    assert len(ran.json["misses"]) == ran.json["cells"]
    assert UPCARDS[:-1] in [line["upcards"] for line in ran.of_type("row")]  # no fifth ace
