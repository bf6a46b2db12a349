from collections import Counter
from random import Random

import pytest

from coach.game.round import Move, Round
from coach.game.shoe import Shoe
from coach.storage.solutions import grader_for, solution_for
from coach.strategy.table import Table
from coach.training.answer import item_at
from coach.training.scenario import deal, sample_hand
from coach.training.spots import spots_at
from tests.helpers import grader_at, random_rules, value_of


@pytest.mark.parametrize("seed", range(12))
def test_every_spot_is_dealt_through_a_real_round_and_poses_its_item(seed):
    rng = Random(seed)
    rules = random_rules(rng)
    grader = grader_for(Table("", "", rules, solution_for(rules).chart))
    for spot in spots_at(grader, off_chart=seed % 2):
        hand = sample_hand(rules, spot, rng)
        posed = deal(rules, hand, rng).situation
        assert item_at(grader, posed) == spot.item
        assert tuple(map(value_of, posed.cards)) == hand.cards
        assert (posed.hands, posed.legal) == (hand.hands, hand.legal)
        form = (
            "multi-card"
            if len(posed.cards) > 2
            else "after-split"
            if posed.hands > 1
            else "opening"
        )
        assert spot.form == form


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
    for spot in spots_at(grader):
        expected[spot.item] += spot.frequency * rounds
    assert set(met) <= set(expected)
    for item, count in expected.items():
        assert abs(met[item] - count) < 4 * count**0.5 + 0.03 * count + 2, item
