from collections import Counter
from random import Random

import pytest

from coach.app.solutions import grader_for, solution_for
from coach.game.round import Round
from coach.game.seat import Move
from coach.game.shoe import Shoe
from coach.learning.hand_groups import find_hand_groups
from coach.learning.item import item_at
from coach.practice.dealing import deal_to_decision, sample_hand
from coach.strategy.table import Table
from tests.helpers import grader_at, here, random_rules, value_of


@pytest.mark.parametrize("seed", range(12))
def test_every_group_is_dealt_through_a_real_round_and_poses_its_item(seed):
    rng = Random(seed)
    rules = random_rules(rng)
    grader = grader_for(here(), Table("", "", rules, solution_for(here(), rules).chart))
    for group in find_hand_groups(grader, off_chart=seed % 2):
        hand = sample_hand(rules, group, rng)
        posed = deal_to_decision(rules, hand, rng).situation
        assert item_at(grader, posed) == group.item
        assert tuple(map(value_of, posed.cards)) == hand.cards
        assert (posed.hands, posed.legal) == (hand.hands, hand.legal)
        form = (
            "multi-card"
            if len(posed.cards) > 2
            else "after-split"
            if posed.hands > 1
            else "opening"
        )
        assert group.form == form


def test_frequencies_match_real_play():
    grader, rng, rounds = grader_at(), Random(5), 40_000
    shoe, met = Shoe(8, rng), Counter()
    for _ in range(rounds):
        round_ = Round(grader.rules, shoe, 100)
        while situation := round_.situation:
            met[item_at(grader, situation)] += 1
            round_.apply(Move(grader.play(situation)))
        shoe.clear_table(0)
    expected = Counter()
    for group in find_hand_groups(grader):
        expected[group.item] += group.frequency * rounds
    assert set(met) <= set(expected)
    for item, count in expected.items():
        assert abs(met[item] - count) < 4 * count**0.5 + 0.03 * count + 2, item
