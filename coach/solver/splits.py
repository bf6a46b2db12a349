"""The exact value of splitting and re-splitting, under a fixed way of playing each hand.

Cards drawn to other hands leave a hand's value unchanged, except through what they reveal: which
second cards were pair cards, of the rank that was split. So one split hand is solved with 0, 1,
2... more pair cards out of the shoe. Inclusion and exclusion then combines those solutions into the
value of every run of re-splits.

Under the hole card rule `bb+1`, what a dealer's blackjack takes depends on both hands together. So
there, every pair of busted hands is summed too.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import comb
from typing import NamedTuple

import numpy as np

from coach.game.actions import Situation, is_free_split, situation_at
from coach.game.cards import VALUE_RANKS
from coach.game.rules import HoleCard, Rules
from coach.solver import hands
from coach.solver.dealer import DealerChances
from coach.solver.hands import DOUBLE, HIT, STAND, Flags, Floats, Ints, Orders, Plays
from coach.solver.stakes import StakeReturns

_PAIR = np.arange(10)[:, None]  # [pair, 1]: the index of each pair's card
_PAIRS_AGAIN = np.eye(10, dtype=int)  # [pair, second card]: 1 where that card makes the pair again


class SplitPlay(NamedTuple):
    """How the hands of a split are played: either those with real bets, or the free ones."""

    splits: Flags  # [pair, upcard]: whether the pair is split
    plays: Plays  # [hand, pair, upcard]: the play of a hand that is not split again


def split_situation(rules: Rules, pair: int, second: int, upcard: int, *, free: bool) -> Situation:
    """The `Situation` of a two-card split hand that cannot be split again.

    `pair` is the card that was split, and `second` the one dealt to it. They and `upcard` are
    indexes, from 0 for an ace to 9 for a ten. `free` means that the house staked the hand.
    """
    cards = (VALUE_RANKS[pair], VALUE_RANKS[second])
    return situation_at(rules, cards, VALUE_RANKS[upcard], rules.max_hands, free=free)


def split_nets(rules: Rules, dealer: DealerChances, plays: Sequence[SplitPlay]) -> Floats:
    """The net win of splitting each pair, summed over all the hands that the split leads to.

    The result is indexed [the house staked the pair, re-splits allowed, pair, upcard]. Each net is
    in bets, times the chance of that deal, and leaves out what a dealer's blackjack takes however
    the pair is played. `plays` says how a hand with the player's stake is played and then, at a
    Free Bet table, one with the house's.
    """
    most_resplits = rules.max_hands - 2
    splits = plays[0].splits
    reached = [_orders_after_split(splits, play.plays) for play in plays]
    one_hand_nets = [
        _net_of_one_hand(
            rules, dealer, orders, play.plays, depth=2 * most_resplits + 1, free=bool(free)
        )
        for free, (orders, play) in enumerate(zip(reached, plays, strict=True))
    ]
    real_hand = one_hand_nets[0]
    split_is_free = np.array([[is_free_split(rules, rank)] for rank in VALUE_RANKS])
    added_hand = np.where(split_is_free, one_hand_nets[-1], real_hand)
    nets = np.array(
        [
            _net_of_all_hands(first_hand, added_hand, most_resplits, others_resplit=True)
            for first_hand in one_hand_nets
        ]
    )
    # A chart may split a pair on a real bet, but not split it again on the free hands that follow.
    only_first_resplits = splits & split_is_free & ~plays[-1].splits
    if only_first_resplits.any():
        limited = _net_of_all_hands(real_hand, added_hand, most_resplits, others_resplit=False)
        nets[0] = np.where(only_first_resplits, limited, nets[0])
    if rules.hole_card is HoleCard.BB_PLUS_ONE:
        nets -= _chance_of_losing_extra_bet(dealer, reached[0], plays[0])
    return nets


def _net_of_all_hands(
    first_hand: Floats, added_hand: Floats, most_resplits: int, *, others_resplit: bool
) -> Floats:
    """Add up the net wins of all the hands of a split, indexed [re-splits allowed, pair, upcard].

    `first_hand` is the net win of the hand that keeps the pair's bet, and `added_hand` that of any
    one other. Both are indexed [more pair cards out, its second card is a pair card, pair, upcard].
    From 0 to `most_resplits` re-splits are allowed. Unless `others_resplit`, only the first hand
    may be split again.
    """
    nets = np.zeros((most_resplits + 1, 10, 10))
    for resplits in range(most_resplits + 1):
        groups = _hands_played(resplits, others_resplit=others_resplit)
        for paired, unpaired, count, may_pair in groups:
            # Once a second card has failed to pair, the first hand has been played.
            played = count * added_hand if unpaired else first_hand + (count - 1) * added_hand
            net = played.sum(axis=1) if may_pair else played[:, 0]
            # "Not a pair card" is "any card" less "a pair card": inclusion and exclusion.
            for more in range(unpaired + 1):
                nets[resplits] += (-1) ** more * comb(unpaired, more) * net[paired + more]
    return nets


def _hands_played(
    resplits: int, paired: int = 0, unpaired: int = 0, *, others_resplit: bool
) -> Iterator[tuple[int, int, int, bool]]:
    """Follow every sequence of second cards after a split, and yield the hands that get played.

    Each group of hands comes as four things: how many earlier second cards were pair cards, how
    many were not, how many hands there are, and whether their own second card may be a pair card.

    A pair card has the rank that was split. `resplits` is the most re-splits allowed, and unless
    `others_resplit`, only the first hand may make them. `paired` and `unpaired` are the first two
    counts so far, for the recursion.
    """
    waiting = 2 + paired - unpaired  # the hands that have no second card yet
    if paired == resplits or (unpaired and not others_resplit):
        yield paired, unpaired, waiting, True
    elif waiting:
        yield paired, unpaired, 1, False
        yield from _hands_played(resplits, paired, unpaired + 1, others_resplit=others_resplit)
        yield from _hands_played(resplits, paired + 1, unpaired, others_resplit=others_resplit)


def _orders_after_split(splits: Flags, plays: Plays) -> Orders:
    """Count the orders of cards by which one hand of a split grows into each possible hand.

    `splits` says whether each [pair, upcard] is split, and `plays` whether each
    [hand, pair, upcard] then stands, hits or doubles. The result is indexed [hand, its second card
    was of the split rank, pair, upcard].
    """
    starts = np.zeros((hands.BUST, 2, 10, 10), dtype=np.int32)
    starts[hands.TWO_CARDS, _PAIRS_AGAIN, _PAIR] = splits[:, None]
    return hands.orders_of_reaching(starts, (plays == HIT)[:, None])


def _net_of_one_hand(
    rules: Rules, dealer: DealerChances, reached: Orders, plays: Plays, *, depth: int, free: bool
) -> Floats:
    """The net win of a single split hand, with 0 to `depth - 1` more pair cards out of the shoe.

    A pair card has the rank that was split. `reached` counts the orders of cards that lead to each
    hand, and `plays` says whether each stands, hits or doubles. `free` means that the house staked
    the hand. The result is in bets, times the chance of the deal, and is indexed [more pair cards
    out, its second card is a pair card, pair, upcard].
    """
    # [more pair cards out, pair]: the key of the pair cards that the other hands hold
    other_cards = np.arange(1, depth + 1)[:, None] * hands.CARD_KEYS
    stakes = StakeReturns(rules, dealer)
    net = np.zeros((depth, 2, 10, 10))

    def add_to_net(pair: Ints, orders: Orders, figures: Floats) -> None:
        """Add each hand's figures, times its orders, to its pair's net. `pair` must be sorted."""
        figures = figures.reshape(depth, len(pair), 10)
        for card, (start, stop) in enumerate(pairwise(np.searchsorted(pair, range(11)))):
            rows = slice(start, stop)
            net[:, :, card] += np.einsum("hku,dhu->dku", orders[rows], figures[:, rows])

    is_reached = (reached[:, 0] | reached[:, 1]) > 0
    for play in (STAND, DOUBLE):
        chosen = is_reached & (plays == play)
        pair, hand = np.nonzero(chosen.any(axis=2).T)
        removed = (hands.KEYS[hand] + other_cards[:, pair]).ravel()
        held = np.tile(hand, depth)
        if play == STAND:
            outcomes = stakes.standing(removed, held)
            returns = stakes.return_on_own_bet(outcomes, free=free, split=True)
        else:
            outcomes = stakes.after_one_card(removed, held)
            own_bet = stakes.return_on_own_bet(outcomes, free=free, split=True)
            net_if_paid = stakes.net_on_paid_double(outcomes, removed)
            returns = own_bet + stakes.net_on_double(outcomes, held, net_if_paid)
        add_to_net(pair, reached[hand, :, pair] * chosen[hand, None, pair], returns)

    if not free:  # take off the hand's own stake
        hand = hands.TWO_CARDS.ravel()
        pair = np.arange(10).repeat(10)
        removed = (hands.KEYS[hand] + other_cards[:, pair]).ravel()
        at_risk = stakes.chance_at_risk(dealer.deal_chances(removed))
        add_to_net(pair, reached[hand, :, pair], -at_risk)
    return net


def _chance_of_losing_extra_bet(dealer: DealerChances, reached: Orders, play: SplitPlay) -> Floats:
    """The chance of a dealer's blackjack against two split hands that have not both busted.

    Under `bb+1`, that is when the blackjack takes one bet besides the busted ones. Whether one hand
    busts changes the cards left for the other, so every pair of busted hands is summed. The result
    is indexed [pair, upcard].

    `reached` counts the orders of cards by which a split hand grows into each hand. `play` says
    which pairs are split, and how their hands are played.
    """
    dealt, no_blackjack = dealer.deal_chances(2 * hands.CARD_KEYS)
    chance: Floats = (dealt - no_blackjack) * play.splits
    drawing = reached.sum(axis=1) * (play.plays != STAND) * (chance > 0)
    blackjack = hands.COUNTS[hands.BLACKJACK]
    for pair in range(10):
        hand, card = np.nonzero(drawing[:, pair].any(axis=1)[:, None] & (hands.AFTER == hands.BUST))
        if len(hand):
            busts, which = np.unique(hands.KEYS[hand] + hands.CARD_KEYS[card], return_inverse=True)
            orders = np.zeros((len(busts), 10))
            np.add.at(orders, which, drawing[hand, pair])
            bust_and_blackjack = hands.card_counts(busts) + blackjack
            both_bust = dealer.chance_followed_by(busts, bust_and_blackjack, orders)
            chance[pair] -= (orders * both_bust).sum(axis=0)
    return chance
