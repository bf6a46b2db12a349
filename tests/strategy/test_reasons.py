import re
from collections import Counter
from random import Random

import pytest

from coach.app.solutions import grader_for, solution_for
from coach.game.actions import Action
from coach.game.round import Round
from coach.game.seat import Move
from coach.learning.hand_groups import find_hand_groups
from coach.strategy.explain import compare_plays, comparison_in_words, reasons
from coach.strategy.table import Table
from coach.strategy.values import dealer_blackjack_chance
from tests.helpers import assert_refused, grader_at, hand, here, random_rules, stacked_shoe


@pytest.mark.parametrize("seed", range(8))
def test_chances_add_up_and_no_reason_argues_for_the_mistake(seed):
    rules = random_rules(Random(seed))
    grader = grader_for(here(), Table("", "", rules, solution_for(here(), rules).chart))
    for situation in (group.example for group in find_hand_groups(grader)[:-1]):
        values, outcomes = grader.values.of(situation), grader.values.outcomes(situation)
        assert set(outcomes) == set(situation.legal) - {"split", "surrender"}
        for action, (win, push, lose) in outcomes.items():
            stake, refund = 2 if action == "double" else 1, 0
            if stake == 2 and rules.hole_card == "obo":
                refund = dealer_blackjack_chance(grader.values.shoe, situation)
            assert (win + push + lose, stake * (win - lose) + refund) == pytest.approx(
                (1, values[action])
            )
        for mistake in (a for a, cost in grader.costs(situation).items() if cost > 0):
            assert "%" not in " ".join(reasons(grader, situation, mistake))
            (figures,) = comparison_in_words(compare_plays(grader, situation, mistake), 10**9)
            right, wrong = (
                float(re.sub("[$,]", "", n)) for n in re.findall(r"averages (\S+\d)", figures)
            )
            assert right > wrong


@pytest.mark.parametrize(
    ("table", "cards", "action"),
    [
        ("6D S17", "10,5 v 8", "hit"),
        ("6D H17 ENHC", "10,10 v 10", "stand"),
        ("6D S17 OBO", "6,5 v 10", "double"),
    ],
)
def test_chances_match_real_rounds(table, cards, action):
    grader, rng, ends, rounds = grader_at(table), Random(2), Counter(), 4000
    situation = hand(grader.rules, cards)
    order = ",".join((situation.cards[0], situation.upcard, situation.cards[1]))
    for _ in range(rounds):
        round_ = Round(grader.rules, stacked_shoe(grader.rules, order, rng), 100)
        round_.apply(Move(Action(action)))
        while round_.situation:
            round_.apply(Move(grader.play(round_.situation)))
        ends[(round_.settlement.net <= 0) + (round_.settlement.net < 0)] += 1 / rounds
    assert [ends[n] for n in range(3)] == pytest.approx(
        grader.values.outcomes(situation)[action], abs=0.02
    )


def test_a_hand_from_last_night(coach):
    advice = coach("hand", "10,5", 8, "--played", "Stand", "--json").json
    assert advice["cost"] == pytest.approx(advice["ev"]["hit"] - advice["ev"]["stand"])
    coach("settings", "--bet", 100)
    said = coach("hand", "10,5", 8, "--played", "s").words
    assert f"Choosing stand cost ${100 * advice['cost']:.2f} on a $100 bet" in said
    assert "either way" in said
    assert "This assumes 8 decks" in said
    assert coach("hand", "10,5", 8, "--played", "hit", "--json").json["cost"] == 0
    assert_refused(coach("hand", "10,5", 8, "--played", "split"), "--played", "equal value")


def test_a_small_miss_is_treated_gently_and_a_pair_is_called_one(coach):
    assert "Close." in coach("play", "--cards", "9,4,3,9", replies=["10", "h"]).words
    said = coach("drill", "8,8", "--vs", 6, replies="s").words
    assert ("pair of 8s" in said, "Wrong." in said) == (True, True)
