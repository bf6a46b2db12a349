"""Sentences that were once said whatever the hand, the rules or the figures."""

import re
from pathlib import Path

import pytest

from coach.notation.rules import parse_rules
from tests.helpers import always_stand, assert_refused, by_the_book, chart_in, explained
from tests.terminal import Terminal

RULES = "6D S17 DAS LS"


def card_with(coach, row, changed, rules=RULES):
    text = coach("chart", "-t", rules, "--format", "csv").out
    Path("card.csv").write_text(re.sub(rf"(?m)^{row},.*", f"{row},{changed}", text))
    return "table", "new", "mine", "--rules", rules, "--chart", "card.csv", "--force"


@pytest.mark.parametrize(
    ("row", "cells"),
    [("Hard 16", "S,S,S,S,S,H,H,Rh,Rs,Rh"), ("Soft 12", "H,H,H,H,Dh,S,H,H,H,H")],
    ids=["better", "never read"],
)
def test_a_cell_that_costs_nothing_is_not_wrong(coach, row, cells):
    new = card_with(coach, row, cells)
    found = coach(*new, "--json").json
    assert (found["wrong"], found["house_edge"] <= found["best_house_edge"] + 1e-12) == ([], True)
    checked = coach("chart", "--check", "-t", "mine")
    assert (checked.status, "loses nothing by that" in checked.words) == (0, True)
    assert "coach works out" not in explained("10,3,3 v 10", "mine")


def test_a_second_choice_that_does_cost_is_still_wrong_and_is_the_only_one_repaired(coach):
    new = card_with(coach, "Hard 16", "S,S,S,S,S,H,H,Rs,Rs,Rh")
    assert [cell["upcard"] for cell in coach(*new, "--repair", "--json").json["wrong"]] == ["9"]
    assert coach("chart", "-t", "mine", "--json").json["hard"]["16"][7:9] == ["Rh", "Rs"]


def test_a_push_on_the_dealers_22_is_explained(coach):
    dealt = ("play", "--cards", "K,6,Q,6,10", "-t")
    for table, said in (("free-bet", True), ("shoe-h17", False)):
        assert (
            "A dealer's 22 pushes here" in coach(*dealt, table, replies=["", "s"]).words
        ) == said
    with Terminal(*dealt, "free-bet") as terminal:
        terminal.expect("Bet")
        terminal.press("\r", then="stand")
        terminal.press("s", then="break even")
        assert ("22 pushes" in terminal.text, "bust" in terminal.text) == (True, False)


@pytest.mark.parametrize(
    ("hand", "table", "can_bust"),
    [
        ("A,2,2,2,3 6", "6D S17 6CC", False),
        ("2,2,2,2,6 10", "6D S17 6CC", True),
        ("6,5 10", "australian", False),
        ("10,2 10", "6D S17 OBBO", True),
    ],
)
def test_only_a_hand_that_can_bust_is_told_so(hand, table, can_bust):
    assert ("unless you bust" in explained(hand, table)) == can_bust


@pytest.mark.parametrize(
    ("hand", "said"),
    [
        ("17 8, free hand", "a loss costs you nothing, except the money that you add to double."),
        ("10,4,3 8, free hand", "a loss costs you nothing."),
        ("6,5 6", "If a free double loses, you lose only your first bet."),
    ],
)
def test_what_a_loss_costs_with_a_free_bet(hand, said):
    words = explained(hand, "free-bet")
    assert (said in words, "loses nothing" in words) == (True, False)


def test_a_change_on_a_special_hand_is_named_only_in_the_cells_that_have_it(coach):
    free = coach("chart", "-t", "free-bet", "--json").json["free"]["hard"]["17"]
    for upcard, code in zip([*range(2, 11), "A"], free, strict=True):
        said = coach("hand", "10,7", upcard, "-t", "free-bet", "--json").json["reasons"]
        (row,) = (reason for reason in said if reason.startswith("Hard 17"))
        assert (row.endswith(", hit on a free hand."), "free" in row) == (code == "H",) * 2


def test_no_leaks_is_not_said_beside_an_edge_that_is_far_from_the_best(coach):
    coach("-n", 40, "--seed", 1, "--json", replies=always_stand)
    for _ in range(2):
        coach("drill", "mistakes", "-n", 40, "--seed", 1, "--json", replies=by_the_book())
    coach("exam", "-n", 60, "--seed", 1, "--json", replies=by_the_book())
    coach("drill", "hard9-16", "-n", 45, "--seed", 1, "--json", replies=by_the_book())
    stats, said = coach("stats", "--json").json, coach("stats", "--full").words
    gap = stats["player_house_edge"] - stats["house_edge"]
    assert (stats["leaks"], gap > 0.001, "no costly mistakes" in said) == ([], True, False)
    assert f"still about {gap:.2%} above your chart's. To bring it down" in said


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("6 decks, dealer must draw to 16 and stand on all 17s", "6D S17"),
        ("Dealer must stand on 17 and must draw to 16, six 52 card decks", "6D S17"),
        ("8 standard decks. Dealer must draw to 16, and stand on all 17's", "8D S17"),
        ("6D, dealer hits on 16 or less and stands on 17 or more", "6D S17"),
        ("6D, dealer must draw to 16 and hit soft 17", "6D H17"),
        ("6D, dealer must hit 16 or less and soft 17", "6D H17"),
        ("6D, dealer stands on hard 17 and hits soft 17", "6D H17"),
        ("2D, dealer must hit soft 17, insurance pays 2 to 1, blackjack pays 6 to 5", "2D H17 6:5"),
        ("6D H17, shuffle after each hand", "6D H17 CSM"),
        ("6D S17, the cards are reshuffled before every round", "6D S17 CSM"),
        ("6D S17, continuous shuffling machine", "6D S17 CSM"),
        ("single 52-card deck, H17", "1D H17"),
        ("two decks of 52 cards, S17", "2D S17"),
    ],
)
def test_the_words_on_a_felt(typed, meant):
    assert parse_rules(typed) == parse_rules(meant)


def test_a_word_that_is_no_rule_gets_a_short_refusal(coach):
    ran = coach("chart", "-t", "6D H17 DASS")
    assert_refused(
        ran, "'DASS' is not a rule", "Did you mean one of NDAS, DAS?", "dealer hits soft 17"
    )
    assert "ENHC" not in ran.err
    assert_refused(coach("chart", "-t", "6D, dealer must draw to 16"), "17")


@pytest.mark.parametrize("brackets", ["()", "[]"])
def test_a_card_whose_hands_are_in_brackets(coach, brackets):
    text, (opening, closing) = coach("chart", "-t", RULES, "--format", "csv").out, brackets
    text = re.sub(r'"Pair (.*)"', rf'"{opening}\1{closing}"', text)
    text = re.sub(r"Soft 1([3-9])", lambda m: f'"{opening}A, {int(m[1]) - 1}{closing}"', text)
    Path("card.csv").write_text(text)
    coach("table", "new", "mine", "--rules", RULES, "--chart", "card.csv")
    ours, best = (chart_in(coach("chart", "-t", table, "--json").json) for table in ("mine", RULES))
    assert ours == best


def test_a_running_count_in_hi_lo_is_told_how_to_get_the_true_count(coach):
    ran = coach("hand", "16", "v", "10", "--running-count", 1, "-t", "casino")
    assert_refused(ran, "divide the running count by the decks left", "--true-count")
