from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from coach.errors import CoachError
from coach.game.actions import Action
from coach.game.round import Round
from coach.game.seat import Move
from coach.game.shoe import Shoe
from coach.notation.rules import parse_rules
from tests.helpers import random_rules, stacked_shoe


def play(table, cards, actions, bet=1000):
    rules = parse_rules(table)
    round_ = Round(rules, stacked_shoe(rules, cards), bet)
    for action in actions.split():
        round_.apply(Move(Action(action)))
    assert round_.situation is None
    return round_


# Cards go player, upcard, player, and then the hole card if there is one.
@pytest.mark.parametrize(
    ("table", "cards", "actions", "dollars"),
    [
        ("6D S17 ENHC", "6,10,5,9,A", "double", -20),
        ("6D S17 OBO", "6,10,5,9,A", "double", -10),
        ("6D S17 ENHC", "8,10,8,3,10,10,A", "split double stand", -30),
        ("6D S17 OBO", "8,10,8,3,10,10,A", "split double stand", -10),
        ("6D S17 OBO", "8,10,8,7,10,6,10,A", "split hit hit", -10),
        ("6D S17 OBO", "8,10,8,7,10,6,10,5", "split hit hit", -20),
        ("6D S17 OBO", "10,10,6,10,A", "double", -10),
        ("6D S17 OBO ES", "10,A,6,K", "decline surrender", -5),
        ("6D S17 ENHC ES", "10,A,6,K", "insure surrender", 5),
        ("6D S17 ENHC LS", "10,10,6,A", "surrender", -10),
        ("6D S17 OBO LS", "10,10,6,9", "surrender", -5),
        ("6D S17 ENHC", "10,A,6,10,K", "insure hit", 0),
        ("6D S17 ENHC", "A,10,K,A", "", 0),
        ("6D S17 ENHC", "A,10,K,5", "", 15),
        ("6D S17 ENHC", "7,10,7,7,A", "hit", -10),
        ("6D H17", "10,6,8,A,4", "stand", -10),
        ("6D H17", "10,10,8,6,A,4", "stand", 10),
        ("6D H17", "10,2,8,4,A,10,4", "stand", 10),
        ("6D S17 6:5", "A,9,K,7", "", 12),
        ("6D S17 7:5", "A,A,K,7", "insure", 9),
        ("6D S17 RSA", "A,6,A,10,A,9,A,9,9,10", "split split split", 40),
        ("6D S17 RSA SPL2", "A,6,A,10,A,A,9,9,2", "split split", 10),
        ("6D S17 RSA", "A,6,A,10,A,9,2", "split stand", 0),
        ("6D S17", "10,6,10,10,A,A,4", "split", 20),
    ],
)
def test_settlement(table, cards, actions, dollars):
    assert play(table, cards, actions).settlement.net == 100 * dollars


def test_a_fraction_of_a_cent_goes_to_the_house():
    assert play("6D S17", "A,9,K,7", "", bet=501).settlement.net == 751
    assert play("6D S17 LS", "10,10,6,9", "surrender", bet=501).settlement.net == -251


def test_the_dealer_draws_only_for_a_live_hand():
    assert len(play("6D S17", "10,6,6,5,10", "hit").view.dealer) == 2
    assert len(play("6D S17 ENHC", "10,2,6,10,3", "hit").view.dealer) == 2
    assert len(play("6D S17", "A,6,K,5", "").view.dealer) == 2


@pytest.mark.parametrize(
    ("cards", "move", "for_less"),
    [
        ("6,5,5,10", Move(Action.DOUBLE, 400), False),
        ("6,5,5,10", Move(Action.DOUBLE, 1001), True),
        ("6,5,5,10", Move(Action.HIT, 100), True),
        ("6,5,5,10", Move(Action.INSURE), True),
        ("6,A,5,9", Move(Action.INSURE, 501), True),
        ("6,A,5,9", Move(Action.HIT), True),
    ],
)
def test_a_refused_move_changes_nothing(cards, move, for_less):
    rules = replace(parse_rules("6D S17"), double_for_less=for_less)
    round_ = Round(rules, stacked_shoe(rules, cards), 1000)
    before = round_.view, round_.situation
    with pytest.raises(CoachError):
        round_.apply(move)
    assert (round_.view, round_.situation) == before


def random_move(round_, rules, rng):
    legal = round_.situation.legal
    action = Action.SPLIT if Action.SPLIT in legal and rng.random() < 0.8 else rng.choice(legal)
    may_be_less = action is Action.INSURE or (action is Action.DOUBLE and rules.double_for_less)
    return Move(action, rng.randint(1, round_.max_stake(action)) if may_be_less else None)


@pytest.mark.parametrize("seed", range(60))
def test_random_play_conserves_money_and_cards_and_hides_the_hole_card(seed):
    rng = Random(seed)
    rules = random_rules(rng)
    shoe, bankroll = Shoe(rules.decks, rng), 0
    for _ in range(150):
        bankroll = bankroll or 3000
        bet = rng.randint(1, min(bankroll, 1500))
        round_, staked = Round(rules, shoe, bet, bankroll), bet
        while round_.situation:
            assert len(round_.view.dealer) == 1
            move = random_move(round_, rules, rng)
            staked += bet if move.action == "split" else 0
            if move.action in ("double", "insure"):
                staked += move.amount or round_.max_stake(move.action)
            round_.apply(move)
        view = round_.view
        assert staked == sum(hand.stake for hand in view.hands) + view.insurance <= bankroll
        assert len(view.hands) <= rules.max_hands
        for hand, payout in zip(view.hands, view.settlement.payouts, strict=True):
            assert -hand.stake <= payout.net <= hand.stake * rules.blackjack_pays
        assert view.settlement.insurance in (-view.insurance, 2 * view.insurance)
        bankroll += view.settlement.net
        assert bankroll >= 0
        on_table = Counter([*view.dealer, *(card for hand in view.hands for card in hand.cards)])
        assert max(on_table.values()) <= rules.decks
        shoe.clear_table(rules.penetration)

    shoe.clear_table(0)
    whole = Counter(shoe.draw() for _ in range(len(shoe)))
    assert len(whole) == 52
    assert set(whole.values()) == {rules.decks}


def test_a_deck_that_runs_out_shuffles_the_discards_and_finishes():
    shoe = Shoe(1, Random(3))
    discards = {shoe.draw() for _ in range(50)}
    assert not shoe.clear_table(1)
    round_ = Round(parse_rules("1D S17"), shoe, 100)
    while round_.situation:
        round_.apply(Move(round_.situation.legal[0]))
    dealt = [*round_.view.dealer, *round_.view.hands[0].cards]
    assert len(set(dealt)) == len(dealt)
    assert len(set(dealt) - discards) == 2


def test_the_shuffle_comes_at_the_cut_card():
    shoe = Shoe(1, Random(0))
    for dealt in range(1, 40):
        shoe.draw()
        assert shoe.clear_table(0.75) == (dealt == 39)
    assert len(shoe) == 52
