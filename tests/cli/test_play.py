from decimal import Decimal

import pytest

from tests.helpers import always_stand, assert_refused, by_the_book, load


def play(coach, cards, replies, *more, bankroll=1000):
    return coach("play", "--json", "--bankroll", bankroll, "--cards", cards, *more, replies=replies)


def saved_bankroll(coach):
    return coach("play", "--json").json["bankroll"]


@pytest.mark.parametrize("case", load("rounds"), ids=lambda case: case["name"])
def test_the_worked_rounds(coach, case):
    ran = play(coach, case["cards"], case["answers"], "--table", case["table"])
    assert not ran.of_type("invalid")
    (round_,) = ran.of_type("round")
    assert round_["net"] == case["net"]
    assert Decimal(round_["bankroll"]) == 1000 + Decimal(case["net"])
    assert ran.json["answers"] == len(case["answers"]) - 1


@pytest.mark.parametrize("bet", ["0", "-5", "nan", "1e9", "51", "0.99", "10.001", "ten", "?"])
def test_a_bad_bet_is_refused_with_the_limits_and_asked_again(coach, bet):
    lines = play(coach, "A,9,K,7", [bet, "$10"], bankroll=50).lines
    assert [line["type"] for line in lines] == ["bet", "invalid", "bet", "round", "bet", "summary"]
    assert all(amount in lines[1]["message"] for amount in ("$1 ", "$100", "$50"))


def test_enter_repeats_the_last_bet(coach):
    ran = play(coach, "A,9,K,7,A,9,K,7", ["20.00", ""])
    assert [round_["net"] for round_ in ran.of_type("round")] == ["30.00", "30.00"]


def test_nothing_is_offered_that_the_bankroll_cannot_cover(coach):
    ran = play(coach, "8,A,8,9", ["10", "r"], bankroll=10)
    assert ran.of_type("question")[0]["legal"] == ["hit", "stand", "surrender"]
    assert ran.of_type("verdict")[0]["expected"] == "surrender"


def test_a_short_double_stakes_what_is_left(coach):
    ran = play(coach, "6,5,5,10,9,3", ["10", "double"], "--table", "casino", bankroll=14)
    assert ran.of_type("verdict")[0].items() >= {"result": "exception", "expected": "hit"}.items()
    assert ran.of_type("round")[0]["net"] == "14.00"


def test_the_bankroll_is_kept_and_an_unfinished_round_is_void(coach):
    coach("play", "--cards", "A,9,K,7,8,6,8,10,3", replies=["10", "50", "split"])
    assert saved_bankroll(coach) == "1015.00"
    assert coach("stats", "--json").json["answers"] == 1
    play(coach, "A,9,K,7", ["10"], bankroll=200)
    assert saved_bankroll(coach) == "1015.00"


def test_going_broke_ends_play_and_a_fresh_bankroll_can_be_had(coach):
    ran = coach("play", "--table", "casino", "--cards", "8,K,8,A,8,K,8,A", replies=["500"] * 3)
    assert "coach play --fresh" in ran.out
    assert saved_bankroll(coach) == "0.00"
    assert coach("play", "--fresh", "--json").json["bankroll"] == "1000.00"


def test_undo_never_lets_a_player_act_again_after_seeing_a_card(coach):
    ran = play(coach, "10,6,3,10,2", ["10", "hit", "u"])
    assert [q["cards"] for q in ran.of_type("question")][1:] == [["10", "3", "2"]] * 2
    assert ran.json["answers"] == 0


def test_quiet_keeps_feedback_for_the_end(coach):
    ran = play(coach, "8,6,8,10,10", ["10", "stand"], "--quiet")
    assert not ran.of_type("verdict")
    assert [miss["expected"] for miss in ran.json["misses"]] == ["split"]
    assert coach("drill", "mistakes", "--json").lines[0]["cards"] == ["8", "8"]


def test_the_summary_separates_skill_from_luck(coach):
    values = load("reference/online")["ev"]["8,8 v 6"]
    summary = play(coach, "8,6,8,10,10", ["100", "stand"]).json
    net, expected, mistakes, luck = (
        float(summary[k]) for k in ("net", "expected", "mistakes", "luck")
    )
    assert (net, expected) == (100, -0.12)
    assert mistakes == round(100 * (values["split"] - values["stand"]), 2)
    assert luck == pytest.approx(net - expected + mistakes)
    assert "Perfect play does not beat this table" in coach("play").words


@pytest.mark.parametrize("table", ["online", "european", "single-deck"])
def test_long_play_by_the_reference_chart_has_no_mistakes(coach, table):
    ran = coach(
        "play", "--json", "-n", 150, "--seed", 3, "--table", table, replies=by_the_book(table)
    )
    assert (ran.json["answers"], ran.json["correct"], ran.json["mistakes"]) == (150, 150, "0.00")
    nets = sum(Decimal(round_["net"]) for round_ in ran.of_type("round"))
    assert Decimal(saved_bankroll(coach)) == 1000 + nets


def test_the_hole_card_is_not_shown_early(coach):
    for options in ([], ["--json"]):
        assert (
            "Q" not in coach("play", "--cards", "5,6,4,Q,2", *options, replies=["10", "h", "?"]).out
        )


@pytest.mark.parametrize(
    ("arguments", "mention"),
    [
        ("--cards 8,X", "--cards"),
        ("--cards A,A,A,A,A --table single-deck", "4 of each"),
        ("--bankroll -5", "--bankroll"),
        ("--bankroll 2 --table casino", "minimum bet"),
    ],
)
def test_bad_options(coach, arguments, mention):
    assert_refused(coach("play", *arguments.split(), replies=always_stand), mention)
