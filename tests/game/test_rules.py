from dataclasses import replace
from random import Random

import pytest

from coach.errors import CoachError
from coach.game.rule_words import parse_rules
from coach.game.rulebook import plain_rules
from coach.game.shorthand import shorthand
from tests.helpers import hand, random_rules, rules_from


def test_defaults():
    assert plain_rules(parse_rules("6D S17")) == {
        "decks": 6, "dealer_hits_soft_17": False, "blackjack_pays": "3:2", "hole_card": "peek",
        "double_on": "any", "double_after_split": True, "double_for_less": False, "max_hands": 4,
        "resplit_aces": False, "hit_split_aces": False, "double_split_aces": False,
        "surrender": "none", "penetration": 0.75, "min_bet": "5.00", "max_bet": "500.00",
    }  # fmt: skip


def test_shorthand_in_any_order_and_case():
    rules = plain_rules(parse_rules("6:5,es10 obo, spl2 d10 dd h17 ndas rsa hsa csm"))
    assert rules.items() >= {
        "decks": 2, "dealer_hits_soft_17": True, "blackjack_pays": "6:5", "hole_card": "obo",
        "double_on": "10-11", "double_after_split": False, "max_hands": 3, "resplit_aces": True,
        "hit_split_aces": True, "surrender": "early-except-ace", "penetration": 0,
    }.items()  # fmt: skip


@pytest.mark.parametrize(
    ("text", "mentions"),
    [
        ("6D H17 XYZ", ["XYZ", "ENHC", "SPL1-SPL3"]),
        ("9D H17", ["9D", "1D-8D"]),
        ("6D", ["dealer_hits_soft_17", "S17 or H17"]),
        ("H17", ["decks", "1D-8D"]),
        ("6D H17 S17", ["H17", "S17"]),
        ("6D H17 ES", ["early", "peek", "obo"]),
        ("6D H17 NDAS HSA DSA", ["double_after_split"]),
        ("6D H17 2:3", ["blackjack_pays", "3:2"]),
        ("6D H17 3:0", ["blackjack_pays", "3:2"]),
    ],
)
def test_bad_shorthand_names_the_token_and_the_remedy(text, mentions):
    with pytest.raises(CoachError) as error:
        parse_rules(text)
    assert all(mention in str(error.value) for mention in mentions)


@pytest.mark.parametrize("pays", ["1.33", "1.99", "99:98", "7.5 to 5"])
def test_any_payout_that_is_accepted_reads_back(pays):
    rules = rules_from({"decks": 6, "dealer_hits_soft_17": "no", "blackjack_pays": pays})
    assert parse_rules(shorthand(rules)) == rules


def test_the_key_keeps_every_playing_rule_and_nothing_else():
    rng = Random(1)
    for _ in range(300):
        rules = random_rules(rng)
        playing = replace(rules, penetration=0.75, double_for_less=False)
        assert parse_rules(shorthand(rules)) == playing


@pytest.mark.parametrize(
    ("table", "cards", "hands", "spare", "legal"),
    [
        ("6D S17 LS", "Q,K v 6", 1, 9, "hit stand double split surrender"),
        ("6D S17 LS", "2,3,6 v 6", 1, 9, "hit stand"),
        ("6D S17 LS NDAS", "8,3 v 6", 2, 9, "hit stand"),
        ("6D S17 SPL2", "8,8 v 6", 3, 9, "hit stand double"),
        ("6D S17", "A,A v 6", 2, 9, "stand"),
        ("6D S17 RSA", "A,A v 6", 2, 9, "stand split"),
        ("6D S17 HSA", "A,A v 6", 2, 9, "hit stand"),
        ("6D S17", "5,A v 6", 2, 9, "hit stand double"),
        ("6D S17 D9", "A,8 v 6", 1, 9, "hit stand"),
        ("6D S17 D9", "5,4 v 6", 1, 9, "hit stand double"),
        ("6D S17 D10", "5,4 v 6", 1, 9, "hit stand"),
        ("6D S17 OBO ES10", "10,6 v A", 1, 9, "hit stand double"),
        ("6D S17 OBO ES10", "10,6 v 9", 1, 9, "hit stand double surrender"),
        ("6D S17", "5,5 v 6", 1, 0.5, "hit stand"),
    ],
)
def test_legal_actions(table, cards, hands, spare, legal):
    assert hand(parse_rules(table), cards, hands, spare=spare).legal == tuple(legal.split())
