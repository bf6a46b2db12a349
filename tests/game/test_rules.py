from dataclasses import asdict, replace
from random import Random

import pytest

from coach.errors import CoachError
from coach.game.rule_checks import changes_for_setting, make_rules
from coach.game.rulebook import RULEBOOK, rules_as_json
from coach.game.rules import Surrender
from coach.game.shorthand import shorthand
from coach.notation.rules import parse_rules
from tests.helpers import hand, random_rules, rules_from


def test_defaults():
    assert rules_as_json(parse_rules("6D S17")) == {
        "decks": 6, "dealer_hits_soft_17": False, "blackjack_pays": "3:2", "hole_card": "peek",
        "double_on": "any", "double_after_split": True, "double_for_less": False, "max_hands": 4,
        "resplit_aces": False, "hit_split_aces": False, "double_split_aces": False,
        "surrender": "none", "penetration": 0.75, "min_bet": "5.00", "max_bet": "500.00",
        "charlie": None, "double_after_hit": False, "dealer_22_pushes": False, "free_bets": False,
    }  # fmt: skip


def test_shorthand_in_any_order_and_case():
    rules = rules_as_json(parse_rules("6:5,es10 obo, spl2 d10 dd h17 ndas rsa hsa csm"))
    assert rules.items() >= {
        "decks": 2, "dealer_hits_soft_17": True, "blackjack_pays": "6:5", "hole_card": "obo",
        "double_on": "10-11", "double_after_split": False, "max_hands": 3, "resplit_aces": True,
        "hit_split_aces": True, "surrender": "early-except-ace", "penetration": 0,
    }.items()  # fmt: skip


@pytest.mark.parametrize(
    ("text", "mentions"),
    [
        ("6D H17 XYZ", ["XYZ", "6D H17 DAS LS"]),
        ("9D H17", ["9D", "1D-8D"]),
        ("6D", ["dealer_hits_soft_17", "S17 or H17"]),
        ("H17", ["decks", "1D-8D"]),
        ("6D H17 S17", ["H17", "S17"]),
        ("6D H17 ES", ["early", "peek", "obo"]),
        ("6D H17 NDAS HSA DSA", ["double_after_split"]),
        ("6D H17 2:3", ["blackjack_pays", "3:2"]),
        ("6D H17 3:0", ["blackjack_pays", "3:2"]),
        ("6D S17 BB+1", ["worked out exactly", "6D S17 DAS SPL1 NS BB+1 3:2", "OBBO"]),
        ("6D S17 Free Bet ENHC NDAS", ["worked out exactly", "6D S17 DAS NS 3:2 P22 FREE"]),
        ("6D S17 charlie", ["5CC or 6CC or 7CC"]),
        ("6D S17 five card charlie pays 2 to 1", ["Charlie that pays 1:1"]),
        ("6D S17 8CC", ["8CC", "5CC"]),
        ("6D S17 no hole card", ["ENHC or OBO or OBBO"]),
        ("6D H17 Spanish 21", ["Spanish 21", "differ from coach's charts"]),
    ],
)
def test_bad_shorthand_names_the_token_and_the_remedy(text, mentions):
    with pytest.raises(CoachError) as error:
        parse_rules(text)
    assert all(mention in str(error.value) for mention in mentions)


@pytest.mark.parametrize(
    ("words", "tokens"),
    [
        ("six-card Charlie", "3:2 6CC"),
        ("5 card charlie wins, no doubling after a hit", "3:2 5CC"),
        ("Six Card Charlie wins automatically", "3:2 6CC"),
        ("5 card charlie pays 1 to 1, blackjack pays 6:5", "6:5 5CC"),
        ("free doubles on hard 9, 10 or 11; free splits on any pair except 10s", "3:2 FREE"),
        ("Dealer pushes all bets on 22, double on 2 or more cards", "3:2 DAH P22"),
        ("no Charlie, no free bet", "3:2"),
        ("Free Bet: no", "3:2"),
        ("free-bet blackjack", "3:2 P22 FREE"),
        ("free bets, dealer's 22 pushes", "3:2 P22 FREE"),
        ("free doubles and splits", "3:2 FREE"),
        ("double on any number of cards, push 22", "3:2 DAH P22"),
        ("no hole card, original and busted bets only", "OBBO 3:2"),
        ("no hole card, not ENHC", "OBO 3:2"),
    ],
)
def test_rare_rules_in_words(words, tokens):
    assert shorthand(parse_rules(f"6D H17, {words}")) == f"6D H17 DAS NS {tokens}"


@pytest.mark.parametrize("pays", ["1.33", "1.99", "99:98", "7.5 to 5"])
def test_any_payout_that_is_accepted_reads_back(pays):
    rules = rules_from({"decks": 6, "dealer_hits_soft_17": "no", "blackjack_pays": pays})
    assert parse_rules(shorthand(rules)) == rules


def test_the_key_keeps_every_playing_rule_and_nothing_else():
    rng = Random(1)
    for turn in range(400):
        rules = random_rules(rng, rare=turn % 2)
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
        ("6D S17 DHARD", "A,7 v 6", 1, 9, "hit stand"),
        ("6D S17 DHARD", "10,2 v 6", 1, 9, "hit stand double"),
        ("6D S17 DAH LS", "A,2,4 v 6", 1, 9, "hit stand double"),
        ("6D S17 DAH D9", "A,2,4 v 6", 1, 9, "hit stand"),
        ("6D S17 DAH NDAS", "2,3,6 v 6", 2, 9, "hit stand"),
        ("6D S17 DAH HSA", "A,2,3 v 6", 2, 9, "hit stand"),
        ("6D S17 5CC DAH", "2,2,2,2,3 v 6", 1, 9, "stand"),
        ("6D S17 FREE", "5,5 v 6", 1, 0, "hit stand double split"),
        ("6D S17 FREE", "8,8 v 6", 1, 0, "hit stand split"),
        ("6D S17 FREE", "10,K v 6", 1, 0, "hit stand"),
    ],
)
def test_legal_actions(table, cards, hands, spare, legal):
    assert hand(parse_rules(table), cards, hands, spare=spare).legal == tuple(legal.split())


@pytest.mark.parametrize("table", ["6D H17 Free Bet", "8D S17 SPL1 BB+1 ES", "6D S17 HSA DSA"])
def test_setting_any_rule_leaves_a_table_whose_rules_hold_together(table):
    rules = parse_rules(table)
    for rule in RULEBOOK:
        for option in rule.options:
            changed = make_rules(asdict(rules) | changes_for_setting(rules, rule.key, option.value))
            assert getattr(changed, rule.key) == option.value


def test_early_surrender_at_a_free_bet_table_gives_up_the_free_bets():
    changes = changes_for_setting(parse_rules("6D H17 Free Bet"), "surrender", Surrender.EARLY)
    assert changes == {"surrender": "early", "hole_card": "obo", "free_bets": False}
