"""A player who chooses a drill gets the hands that its name promises."""

import pytest

from tests.helpers import always_stand, by_the_book, points, value_of

WITH_SOFT_DOUBLES = ["online", "casino", "shoe-h17", "double-deck", "single-deck"]


def deal(coach, words, table="online", player=None):
    """Forty hands, each with its answer. Unless a player is given, they are answered right."""
    arguments = (*words.split(), "-n", 40, "--table", table, "--json")
    ran = coach("drill", *arguments, replies=player or by_the_book(table))
    answers = [verdict["expected"] for verdict in ran.of_type("verdict")]
    return list(zip(ran.of_type("question"), answers, strict=True))


def share(hands, play):
    return sum(answer == play for _, answer in hands) / len(hands)


def is_soft(question):
    return points(question["cards"])[1]


@pytest.mark.parametrize("table", WITH_SOFT_DOUBLES)
def test_half_of_each_drill_of_doubles_is_doubles(coach, table):
    both, soft, hard = (
        deal(coach, drill, table) for drill in ("doubles", "soft-doubles", "hard-doubles")
    )
    for hands in (both, soft, hard):
        assert 0.45 <= share(hands, "double") <= 0.55
        assert all("double" in question["legal"] for question, _ in hands)
    assert sum(is_soft(question) for question, _ in both) >= 8
    assert any(is_soft(question) and answer == "double" for question, answer in both)
    assert all(is_soft(question) or points(question["cards"])[0] < 12 for question, _ in both)
    assert all(is_soft(question) for question, _ in soft)
    assert not any(is_soft(question) for question, _ in hard)


@pytest.mark.parametrize("table", ["online", "casino", "6D H17 DAS ES OBO"])
def test_half_of_the_surrender_drill_is_surrenders_and_none_is_soft(coach, table):
    hands = deal(coach, "surrender", table, always_stand)
    assert 0.45 <= share(hands, "surrender") <= 0.55
    assert all("surrender" in question["legal"] for question, _ in hands)
    assert not any(is_soft(question) for question, _ in hands)
    assert all(value_of(question["upcard"]) in ["7", "8", "9", "10", "A"] for question, _ in hands)


@pytest.mark.parametrize("play", ["double", "hit"])
def test_the_halves_hold_for_a_player_who_misses_one_of_them(coach, play):
    assert 0.45 <= share(deal(coach, "doubles", player=lambda _: play), "double") <= 0.55


def test_the_halves_do_not_simply_take_turns(coach):
    doubles = "".join("d" if answer == "double" else "-" for _, answer in deal(coach, "doubles"))
    assert ("dd" in doubles, "--" in doubles) == (True, True)


@pytest.mark.parametrize(
    ("words", "soft"),
    [("soft doubles", {True}), ("Hard Double", {False}), ("soft doubles hard16", {True, False})],
)
def test_soft_doubles_and_hard_doubles_mean_what_they_say(coach, words, soft):
    hands = deal(coach, words)
    assert {is_soft(question) for question, _ in hands} == soft
    assert all(len(question["cards"]) == 2 for question, _ in hands if is_soft(question))
    assert share(hands, "double") > 0.1


def test_a_drill_that_is_left_with_only_near_misses_says_so(coach):
    assert "calls for a double" in coach("drill", "soft-doubles", "--vs", 7).err
    assert coach("drill", "soft-doubles", "--vs", 6).err == ""


def test_the_soft_drill_has_its_stands_and_doubles(coach):
    hands = deal(coach, "soft")
    assert (share(hands, "stand") >= 0.2, share(hands, "double") >= 0.1) == (True, True)


def test_the_drill_of_long_hands_has_those_played_otherwise_than_on_two_cards(coach):
    hands = {(points(q["cards"]), q["upcard"], answer) for q, answer in deal(coach, "multi-card")}
    assert any(((18, True), upcard, "stand") in hands for upcard in "3456")
    assert any(total in ((10, False), (11, False)) for total, _, _ in hands)


def test_the_special_drill_deals_free_hands_or_long_ones(coach):
    assert all(question["free"] for question, _ in deal(coach, "special", "free-bet", always_stand))
    charlie = deal(coach, "special", "6D S17 6CC", always_stand)
    assert all(len(question["cards"]) > 2 for question, _ in charlie)
