"""No verdict, headline or figure contradicts the product's own values."""

import pytest

from tests.helpers import by_the_book


def test_a_cell_with_no_legal_action_gives_way_to_the_best_one(coach):
    advice = coach("hand", "A,A", "A", "--hands", 2, "-t", "6D S17 ENHC RSA", "--json").json
    assert advice["action"] == "split"
    assert advice["ev"] == pytest.approx({"stand": -0.77, "split": -0.5}, abs=0.01)
    assert "otherwise" not in " ".join(advice["reasons"])


def test_a_pair_that_the_bankroll_cannot_split_is_played_by_value(coach):
    options = ("-t", "1D H17 OBO ES", "--cards", "7,10,7,9", "--bankroll", 10, "--json")
    ran = coach("play", *options, replies=["10", "?", "h"])
    (verdict,) = ran.of_type("verdict")
    assert (verdict["expected"], verdict["result"]) == ("surrender", "wrong")
    assert "surrender" in ran.of_type("hint")[0]["message"]


def test_the_headline_names_a_better_play(coach):
    said = coach("hand", "4,5,7", 10, "-t", "casino").words
    assert said.startswith("HIT")
    assert "with these cards, STAND is slightly better" in said


def test_a_flip_names_every_rule_that_was_changed(coach):
    said = coach("hand", "10,4", 10, "-t", "6D S17 OBO ES10").words
    assert "a dealer who peeks and late surrender" in said


def test_a_reason_is_given_once(coach):
    assert coach("hand", "A,7", 9, "--hands", 2, "-t", "casino").words.count("only one card") == 1


def test_a_hint_is_no_leak(coach):
    coach("drill", "hard12", "--vs", 10, replies="?h")
    assert coach("stats", "--json").json["leaks"] == []


@pytest.mark.parametrize(("reply", "state"), [("s", "solid"), ("h", "missed")])
def test_a_fallback_marks_its_cell_right_or_wrong(coach, reply, state):
    coach("play", "--cards", "3,3,A,10,4", replies=["10", "h", reply])
    assert coach("stats", "--json").json["mastery"]["soft"]["18"][1] == state


@pytest.mark.parametrize(
    ("table", "bankroll", "even"),
    [("6D S17", 15, True), ("6D S17", 12, False), ("6D S17 6:5", 15, False)],
)
def test_even_money_is_called_that_only_when_it_is(coach, table, bankroll, even):
    ran = coach("play", "-t", table, "--cards", "A,A,K,K", "--bankroll", bankroll, replies=["10"])
    assert ("even money" in ran.words) == even
    assert ("even money" in coach("hand", "A,K", "A", "-t", table).words) == ("6:5" not in table)


def test_a_tiny_exam_shows_nothing(coach):
    ran = coach("exam", "-n", 1, "--seed", 1, "--json", replies=by_the_book())
    assert not ran.json["conclusive"]
    said = coach("exam", "-n", 1, "--seed", 1, replies=[by_the_book()(ran.lines[0])]).words
    assert "Too few hands" in said
    assert "PASS" not in said


def test_a_table_that_is_already_yours_is_not_offered(coach):
    make = ("table", "new", "my table", "--rules", "6D H17", "--force")
    assert 'coach table use "my table"' in coach(*make).words
    coach("table", "use", "my table")
    assert "Make it yours" not in coach(*make).words
