from collections import Counter
from random import Random

import pytest

from coach.game.actions import Action
from coach.game.cards import ranks_of
from coach.game.round import Round
from coach.game.seat import Move
from coach.game.shoe import Shoe
from coach.notation.rules import parse_rules
from tests.helpers import random_rules, stacked_shoe


class CountTracker(list):
    see = list.append

    def see_shuffle(self):
        self.clear()


def stands(situation):
    return Action.STAND


def on_show(view):
    hands = [hand for seat in (*view.others, view.hands) for hand in seat]
    return Counter([*view.dealer, *(card for hand in hands for card in hand.cards)])


@pytest.mark.parametrize("seed", range(10))
def test_a_watcher_sees_just_what_is_face_up(seed):
    rng = Random(seed)
    rules = random_rules(rng)
    for _ in range(100):
        eyes = CountTracker()
        others = [lambda hand: rng.choice(hand.legal)] * rng.randrange(1, 3)
        round_ = Round(rules, Shoe(8, rng, eyes), rng.choice([0, 100]), others=others)
        while round_.situation:
            assert (Counter(eyes), len(round_.view.dealer)) == (on_show(round_.view), 1)
            round_.apply(Move(rng.choice(round_.situation.legal)))
        assert Counter(eyes) == on_show(round_.view)


def test_other_seats_are_dealt_first_and_the_dealer_draws_for_them():
    rules = parse_rules("6D S17")
    round_ = Round(rules, stacked_shoe(rules, "9,A,6,8,K,10,5"), 100, others=[stands])
    assert ranks_of(round_.view.others[0][0].cards) == ("9", "8")
    assert (ranks_of(round_.view.dealer), round_.settlement.net) == (("6", "10", "5"), 150)


@pytest.mark.parametrize(
    ("table", "cards", "moves", "net"),
    [
        ("PEEKA", "6,10,5,A,9", ["double"], -200),
        ("PEEKA LS", "10,10,6,A", ["surrender"], -100),
        ("PEEKA ES10", "10,10,6,A", ["surrender"], -50),
        ("PEEKA", "6,A,5,K", ["decline"], -100),
        ("PEEKA", "A,10,K,A", [], 0),
        ("DSA", "A,6,A,10,5,4,2,9", ["split", "double", "stand"], 300),
    ],
)
def test_rounds_under_the_rarer_rules(table, cards, moves, net):
    rules = parse_rules(f"6D S17 {table}")
    round_ = Round(rules, stacked_shoe(rules, cards + ",10"), 100)
    for action in moves:
        round_.apply(Move(Action(action)))
    assert round_.settlement.net == net


def test_two_hands_are_dealt_insured_and_settled_apart():
    rules = parse_rules("6D S17")
    round_ = Round(rules, stacked_shoe(rules, "A,8,A,K,8,9,3,10,10"), 100, spots=2)
    asked = []
    for action in ("insure", "decline", "split", "double", "stand"):
        asked.append((round_.view.spot, round_.situation.cards, round_.view.even_money))
        round_.apply(Move(Action(action)))
    assert asked == [
        (1, ("A", "K"), True),
        (2, ("8", "8"), False),
        (2, ("8", "8"), False),
        (2, ("8", "3"), False),
        (2, ("8", "10"), False),
    ]
    # The dealer has 20: a blackjack, a doubled 21, an 18, and the insurance lost.
    assert [payout.net for payout in round_.settlement.payouts] == [150, 200, -100]
    assert (round_.settlement.net, round_.view.spots) == (200, (1, 2, 2))


def test_two_hands_share_one_bankroll():
    rules = parse_rules("6D S17")
    round_ = Round(rules, stacked_shoe(rules, "6,6,5,5,5,10,9"), 100, 300, spots=2)
    round_.apply(Move(Action.DOUBLE))
    assert (round_.view.spot, Action.DOUBLE in round_.situation.legal) == (2, False)


def test_whoever_watches_is_shown_one_more_card_each_time():
    rng, rules = Random(1), parse_rules("6D H17 LS")
    for _ in range(200):
        eyes, shown = CountTracker(), []

        def watch(view, eyes=eyes, shown=shown):
            assert on_show(view) == Counter(eyes)
            shown.append(on_show(view).total())

        round_ = Round(rules, Shoe(6, rng, eyes), 100, others=[stands], spots=2, watch=watch)
        while round_.situation:
            round_.apply(Move(rng.choice(round_.situation.legal)))
        assert shown == sorted([*range(1, len(eyes) + 1), 7])  # the eighth card is face down
