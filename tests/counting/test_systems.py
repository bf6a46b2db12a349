"""Unbalanced counts, and counts in halves."""

import csv
from pathlib import Path

import pytest

from coach.app.counting.systems import find_system
from tests.counting.counter import SYSTEMS, Counter, tags_of
from tests.helpers import assert_refused, here

KO = ("-t", "6D S17 DAS LS", "--system", "ko")


@pytest.mark.parametrize(
    ("typed", "name"), [("K-O", "ko"), ("Knock-Out", "ko"), ("Wong Halves", "halves")]
)
def test_their_names_and_tags(typed, name):
    assert find_system(here(), typed).tags == SYSTEMS[name]


@pytest.mark.parametrize(
    ("table", "start", "key"),
    [("6D S17 DAS LS", -20, -4), ("shoe-h17", -20, -4), ("2D H17 PEEKA", -4, 1)],
)
def test_kos_start_key_count_and_insurance_are_the_published_ones(coach, table, start, key):
    ours = coach("chart", "--indices", "-t", table, "--system", "ko", "--json").json
    insurance = next(play["index"] for play in ours["indices"] if play["section"] == "insurance")
    assert (ours["start"], ours["balanced"]) == (start, False)
    assert (ours["bets"][1]["from"], insurance) == pytest.approx((key, 3), abs=1)
    ramp = coach("chart", "--indices", "-t", table, "--system", "ko", "--ramp", "1,2,4", "--json")
    assert [bet["from"] - ours["key_count"] for bet in ramp.json["bets"]] == [-1, 0, 1]


def test_ko_is_worth_the_same_at_its_pivot_however_many_decks_there_are(coach):
    def insuring(table):
        options = ("-t", table, "--system", "ko", "--running-count", 4, "--json")
        edge = coach("chart", *options).json["house_edge"]
        return edge - coach("chart", "-t", table, "--json").json["house_edge"]

    assert insuring("6D S17 DAS LS") == pytest.approx(insuring("2D H17 PEEKA"), abs=0.003)
    assert -0.025 < insuring("6D S17 DAS LS") < -0.017  # about half a point for each of four


def test_a_running_count_stands_for_the_true_one(coach):
    hand = coach("hand", 12, 3, "--running-count", 5, *KO, "--json").json
    assert (hand["action"], hand["true_count"], hand["running_count"]) == ("stand", None, 5)
    assert "At a running count of -20, hit" in coach("hand", 12, 3, "--running-count", -20, *KO).out
    assert_refused(coach("hand", 12, 3, "--true-count", 5, *KO), "--running-count")
    assert_refused(coach("chart", "--running-count", 5, *KO[:2]), "--true-count")
    assert_refused(coach("count", "true", *KO), "no true count")
    assert {coach("count", *KO, "--json", replies="000").lines[0]["ask"] for _ in "ab"} == {
        "running"
    }


@pytest.mark.parametrize("file", ["all.csv", "all.jsonl"])
def test_the_history_keeps_a_running_count_apart(coach, file):
    asked = coach("drill", "indices", *KO, "--vs", 3, "--json", replies="hh").of_type("question")
    coach("history", "export", file)
    coach("history", "reset", "--yes")
    coach("history", "import", file)
    coach("history", "export", "again.csv")
    rows = csv.DictReader(Path("again.csv").read_text().splitlines())
    assert [(row["true_count"], row["running_count"]) for row in rows] == [
        ("", str(question["running_count"])) for question in asked[:2]
    ]


def test_nothing_in_kos_course_or_at_its_table_speaks_of_a_true_count_or_a_tray(coach):
    said = coach("play", "--counting", *KO, replies=["25", "s", "s", "0"]).words
    assert "KO from -20," in said
    for number in range(1, 7):
        said += coach("learn", number, "--counting", *KO).words
    assert "With 6 decks, start at -20" in said
    assert ("true count" in said.lower(), "tray" in said.lower()) == (False, False)


def test_halves_are_typed_and_shown_in_halves(coach):
    def dealt(seed):
        command = ("count", "cards", "--system", "halves", "--seed", seed)
        return command, sum(map(tags_of("halves").get, coach(*command, "--json").lines[0]["cards"]))

    command, count = next((command, count) for command, count in map(dealt, range(20)) if count % 1)
    for typed in (count, f"{count:+}".replace(".5", "\u00bd"), str(count).replace(".5", " 1/2")):
        assert f"Right. The running count is {count:+}" in coach(*command, replies=[typed]).words
    assert "goes in halves" in coach(*command, replies=[0.3]).words


def test_a_players_own_unbalanced_count_with_halves_and_a_pivot(coach):
    Path("red7.yaml").write_text("tags: {2-6: 1, 7: 1/2, 8-9: 0, 10: -1, A: -1}\npivot: 0")
    ours = coach("chart", "--indices", *KO[:2], "--system", "red7.yaml", "--json").json
    insurance = next(play["index"] for play in ours["indices"] if play["section"] == "insurance")
    # Its tags less their mean gain 2 a deck, so at the pivot the true count is +2.
    assert (ours["start"], 1 <= insurance <= 4, -6 <= ours["key_count"] < 0) == (-12, True, True)


def test_a_ko_counter_is_graded_exactly(coach):
    verdicts = Counter(coach, KO[1], off=-1, system="ko", bets=()).play("-n", 300, "--seed", 1)
    assert verdicts.json["wrong_bets"]
    assert all(bet["true_count"] is None for bet in verdicts.json["wrong_bets"])
    assert verdicts.of_type("shuffle")[0] == {"type": "shuffle", "start": -20}


@pytest.mark.parametrize(
    ("tags", "table"),
    [
        ("{2-8: 1, 9: 1, 10: -1, A: -1}", "8D S17 5%"),
        ("{2-5: 1, 6-9: 0, 10: -1, A: -1}", "1D H17 99%"),
    ],
)
def test_odd_unbalanced_counts_still_get_an_answer(coach, tags, table):
    Path("odd.yaml").write_text(f"tags: {tags}")
    options = ("--counting", "--system", "odd.yaml", "-t", table)
    assert coach("odds", *options, "--json").json["tables"][0]["verdict"]
    assert coach("play", *options, "--json", replies=["10"]).of_type("verdict")
