"""Splitting and re-splitting, exactly, under a fixed way of playing each hand.

Cards drawn to other hands leave a hand's value unchanged, except through what they reveal: which
second cards were pair cards. So one split hand is solved with 0, 1, 2... more pair cards out of
the shoe, and every run of second cards is a weighted sum of those.
"""

from collections.abc import Iterator
from math import comb
from typing import NamedTuple

import numpy as np

from coach.game.actions import Situation, situation_at
from coach.game.cards import VALUE_RANKS
from coach.game.rules import Rules
from coach.solver import hands
from coach.solver.dealer import Dealer
from coach.solver.hands import Flags, Floats, Orders
from coach.solver.unsplit import at_risk

_PAIRED = np.eye(10, dtype=int)  # [pair, second card]: 1 where the second card pairs it again


class SplitPlay(NamedTuple):
    """How a split hand is played. The first three are indexed [pair, second card, upcard]."""

    stands: Flags
    hits: Flags
    doubles: Flags
    hits_later: Flags  # [hand, upcard], from the third card on


def split_hand(rules: Rules, pair: int, second: int, upcard: int) -> Situation:
    """A split hand that cannot be split again, given the cards' indexes."""
    cards = (VALUE_RANKS[pair], VALUE_RANKS[second])
    return situation_at(rules, cards, VALUE_RANKS[upcard], hands=rules.max_hands)


def split_nets(rules: Rules, dealer: Dealer, play: SplitPlay) -> Floats:
    """[re-splits allowed, pair, upcard]: the net win of all the hands, scaled as in `Unsplit`."""
    most = rules.max_hands - 2
    one_hand = _one_hand(rules, dealer, play, depth=2 * most + 1)
    nets = np.zeros((most + 1, 10, 10))
    for resplits in range(most + 1):
        for paired, unpaired, count, may_pair in _hands_played(resplits):
            net = one_hand.sum(axis=1) if may_pair else one_hand[:, 0]
            # "Not a pair card" is "any card" less "a pair card": inclusion and exclusion.
            for more in range(unpaired + 1):
                nets[resplits] += count * (-1) ** more * comb(unpaired, more) * net[paired + more]
    return nets


def _hands_played(
    resplits: int, paired: int = 0, unpaired: int = 0
) -> Iterator[tuple[int, int, int, bool]]:
    """Walk every run of second cards, and yield the hands that get played along it.

    Each comes as: pair cards and other cards seen before it, how many such hands there are, and
    whether its own second card may be a pair card.
    """
    waiting = 2 + paired - unpaired
    if paired == resplits:
        yield paired, unpaired, waiting, True
    elif waiting:
        yield paired, unpaired, 1, False
        yield from _hands_played(resplits, paired, unpaired + 1)
        yield from _hands_played(resplits, paired + 1, unpaired)


def _one_hand(rules: Rules, dealer: Dealer, play: SplitPlay, depth: int) -> Floats:
    """[more pair cards out, second card pairs it, pair, upcard]: one split hand's net win."""
    others = np.arange(1, depth + 1)[:, None] * hands.CARD_KEYS  # the other hands' pair cards
    stakes = _final_stakes(play)
    hand, _, pair, _ = np.unravel_index(np.flatnonzero(stakes != 0), stakes.shape)
    pair, hand = np.divmod(np.unique(pair * hands.BUST + hand), hands.BUST)
    removed = hands.KEYS[hand] + others[:, pair]
    returns, _ = dealer.standing(removed.ravel(), np.tile(hand, depth))
    returns = returns.reshape(depth, -1, 10)

    removed = hands.KEYS[hands.TWO_CARDS] + others[:, :, None]
    risk = at_risk(rules, dealer.deals(removed.ravel())).reshape(depth, 10, 10, 10)
    staked = risk * (play.stands + play.hits + 2 * play.doubles)

    net = np.zeros((depth, 2, 10, 10))
    for card in range(10):
        mine = pair == card
        net[:, :, card] = np.einsum("hku,dhu->dku", stakes[hand[mine], :, card], returns[:, mine])
    for paired in (0, 1):
        net[:, paired] -= (staked * np.equal(_PAIRED, paired)[:, :, None]).sum(axis=2)
    return net


def _final_stakes(play: SplitPlay) -> Orders:
    """[hand, second card pairs it, pair, upcard]: orders that end on it, times the stake."""
    pair = np.arange(10)[:, None]
    third = hands.AFTER[hands.TWO_CARDS]
    drawing, ended = np.zeros((2, hands.BUST + 1, 2, 10, 10), dtype=np.int32)
    ended[hands.TWO_CARDS, _PAIRED, pair] = play.stands
    for card in range(10):
        drawing[third[:, :, card], _PAIRED, pair] += play.hits
        ended[third[:, :, card], _PAIRED, pair] += 2 * play.doubles
    hits = play.hits_later[:, None, None]
    stakes: Orders = hands.orders_of_reaching(drawing[: hands.BUST], hits)
    stakes *= ~hits
    stakes += ended[: hands.BUST]
    return stakes
