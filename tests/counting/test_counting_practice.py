from math import floor
from random import Random

import pytest

from coach.counting.training.progress import card_paces
from coach.learning.stats import CountAttempt
from tests.counting.counter import RAMP, Counter, tags_of
from tests.helpers import assert_refused, points
from tests.storage.test_history import run_sql
from tests.terminal import Terminal

TAGS = tags_of("hi-lo")


@pytest.mark.parametrize(
    ("table", "seats", "tray_error"),
    [
        ("6D S17 DAS LS", 0, 0.45),
        ("6D S17 DAS LS", 5, 0),
        ("2D H17 PEEKA", 3, 0.2),
        ("2D H17 OBO ES", 2, 0),
        ("1D H17 ENHC", 1, 0),
    ],
)
@pytest.mark.slow
def test_an_exact_counter_is_never_wrong(coach, table, seats, tray_error):
    ran = Counter(coach, table, tray_error=tray_error).play(
        "--seats", seats, "-n", 500, "--seed", seats
    )
    assert {verdict["result"] for verdict in ran.of_type("verdict")} == {"correct"}
    assert (len(ran.of_type("shuffle")) > 2, len(ran.of_type("count")) > 30) == (True, True)
    assert any(len(over["hands"]) > 1 for over in ran.of_type("round"))
    assert [ran.json[cause] for cause in ("counting", "betting", "playing")] == ["0.00"] * 3


def test_a_counter_who_is_off_is_always_caught_and_the_slips_are_put_down_to_counting(coach):
    ran = Counter(coach, "2D H17 PEEKA", off=1).play("-n", 900, "--seed", 1)
    checks = [
        after
        for before, after in zip(ran.lines, ran.lines[1:], strict=False)
        if before["type"] == "count"
    ]
    assert {(check["result"], check["chosen"] - check["expected"]) for check in checks} == {
        ("wrong", 1)
    }
    money = {
        name: float(ran.json[name])
        for name in ("net", "expected", "luck", "counting", "betting", "playing")
    }
    assert money["counting"] > money["betting"] + money["playing"]
    slips = money["counting"] + money["betting"] + money["playing"]
    assert money["net"] == pytest.approx(money["expected"] - slips + money["luck"])


def test_flat_bets_cost_in_betting_and_a_bad_count_may_be_sat_out(coach):
    counter = Counter(coach, "6D S17 DAS LS")

    def timid(line):
        return counter(line) if line["type"] != "bet" else "0" if counter.running < 0 else "10"

    timid.hears = counter.hears
    ran = coach(
        "play",
        "--counting",
        "-t",
        counter.table,
        *RAMP,
        "-n",
        600,
        "--seed",
        3,
        "--json",
        replies=timid,
    )
    assert (float(ran.json["betting"]) > 0, ran.json["counting"], ran.json["playing"]) == (
        True,
        "0.00",
        "0.00",
    )
    assert {v["result"] for v in ran.of_type("verdict") if v["chosen"] == "0.00"} == {"exception"}
    assert any(not over["hands"] for over in ran.of_type("round"))


def test_the_ramp_keeps_to_the_tables_limits(coach):
    options = ("play", "--counting", "-t", "6D S17 DAS LS", "--bet", 100)
    assert_refused(coach(*options, *RAMP), "$5 to $500")
    assert "$500 at" in coach(*options, "--spread", 12).words
    assert_refused(coach(*options, "--ramp", "1,x"), "--ramp")
    assert_refused(coach("play", *RAMP), "--counting")


def answer_count(line):
    if line["ask"] == "running":
        return str(sum(TAGS[card] for card in line["cards"]))
    if line["ask"] == "decks":
        return str(round(2 * (8 - line["discards"] / 52)) / 2)
    return str(floor(line["running"] / line["decks_left"]))


@pytest.mark.parametrize("part", ["cards", "decks", "true"])
def test_the_drills_grade_a_number(coach, part):
    right = coach("count", part, "-n", 14, "--json", replies=answer_count)
    wrong = coach(
        "count", part, "-n", 5, "--json", replies=lambda line: str(float(answer_count(line)) + 1)
    )
    assert (right.json["correct"], wrong.json["correct"]) == (14, 0)
    assert all(isinstance(verdict["expected"], int | float) for verdict in right.of_type("verdict"))


def test_cards_go_by_singly_then_in_pairs_then_as_hands_and_then_as_a_deck(coach):
    ran = coach("count", "cards", "-n", 13, "--json", replies=answer_count)
    dealt = [line["cards"] for line in ran.of_type("count")]
    singles, pairs, hands, decks, singles_again = (dealt[n : n + 3] for n in range(0, 13, 3))
    assert [len(cards) for cards in singles + singles_again] == [10] * 4
    assert [len(cards) for cards in pairs] == [14] * 3
    assert [finished_hands(cards) for cards in hands] == [5] * 3
    assert [len(cards) for cards in decks] == [50] * 3
    assert ran.json["bests"]["card"] is None  # they were not shown against a clock


def finished_hands(cards):
    """How many hands these cards make, each drawn to 17, or None if some cards are left over."""
    finished, hand = 0, []
    for card in cards:
        hand.append(card)
        total, _ = points(hand)
        if total >= 17:
            finished += 1
            hand = []
    return None if hand else finished


def test_with_no_word_it_drills_what_is_weakest(coach):
    asked = [
        coach("count", "-n", 2, "--json", replies=answer_count).lines[0]["ask"] for _ in range(3)
    ]
    assert asked == ["running", "decks", "true"]


def test_the_pace_follows_the_answers():
    start, quicker, slower = card_paces(
        [CountAttempt("singles", True, 0), CountAttempt("singles", False, 0)]
    )
    assert quicker < start < slower


def test_a_miss_replays_the_cards_and_marks_where_it_may_have_slipped(coach):
    line = coach("count", "cards", "--seed", 1, "--json").lines[0]
    said = coach("count", "cards", "--seed", 1, replies=[int(answer_count(line)) + 1]).words
    assert " ".join(f"*{card}" if TAGS[card] == -1 else card for card in line["cards"]) in said
    assert "skipped one of the marked cards" in said


@pytest.mark.parametrize("file", ["all.csv", "all.jsonl"])
def test_counting_answers_are_undone_exported_and_kept_apart(coach, file):
    before = coach("stats", "--json", "--all-tables").json
    coach("count", "true", replies=["-1", "2", "u", "1.5", "x"])
    coach("count", "decks", replies=["2,5"])
    Counter(coach, "6D S17 DAS LS", off=-2).play("-n", 60, "--seed", 1)
    after = coach("stats", "--json", "--all-tables").json
    coach("history", "export", file)
    coach("history", "reset", "--yes")
    assert coach("history", "import", file).status == 0
    assert coach("stats", "--json", "--all-tables").json == after
    assert {skill: tally["answers"] for skill, tally in after.pop("counting").items()}.items() > {
        "true": 1,
        "decks": 1,
    }.items()
    assert after.items() <= before.items()


def test_the_course_is_apart_and_unseen_until_asked_for(coach):
    assert "ount" not in coach("learn", "--list").out + coach("stats").out
    rng = Random(0)

    def guess(line):
        return rng.choice(list(line.get("options", " ")))

    for _ in range(6):
        assert coach("learn", "--counting", "--json", replies=guess).json["passed"]
    course = coach("learn", "--list", "--json").json
    assert (
        all(one["done"] for one in course["counting"]),
        any(one["done"] for one in course["lessons"]),
    ) == (True, False)
    assert "Counting: 6 of 6 done" in coach("learn", "--list").words


def test_cards_go_by_on_the_screen_and_then_the_count_is_typed(coach, home):
    coach("count", "cards", "-n", 24, "--json", replies=answer_count)
    run_sql("UPDATE answers SET lesson = 'singles'")(home / "history.sqlite3")
    assert coach("stats", "--json").json["counting_bests"]["card"] == 0.25
    with Terminal("count", "cards", columns=40) as terminal:
        terminal.expect("Get ready")
        terminal.press(" ", then="Running count:")
        assert b"2 of 10" in terminal.raw
        terminal.press("99\r", then="Wrong. The running count is")


def test_insuring_with_all_that_is_left_is_right(coach):
    options = ("-t", "2D H17 PEEKA", "--seats", 3, "--ramp", 1, "--bankroll", 13, "--json")
    ran = coach(
        "play", "--counting", *options, "--cards", "2,3,4,5,A,6,2,3,4,9", replies=["10", "y"]
    )
    assert (ran.of_type("verdict")[1]["expected"], ran.json["correct"]) == ("insure", 2)


def test_a_hint_is_for_one_bet(coach):
    ran = coach(
        "play", "--counting", "-t", "6D S17 DAS LS", "--seed", 2, "--json", replies="?00000"
    )
    assert ran.json["hinted"] == 1
