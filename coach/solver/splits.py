"""Splitting and re-splitting, exactly, under a fixed way of playing each hand.

Cards drawn to other hands leave a hand's value unchanged, except through what they reveal: which
second cards were pair cards. So one split hand is solved with 0, 1, 2... more pair cards out of
the shoe, and every run of second cards is a weighted sum of those.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise, starmap
from math import comb
from typing import NamedTuple

import numpy as np

from coach.game.actions import Situation, situation_at, splits_free
from coach.game.cards import VALUE_RANKS
from coach.game.rules import HoleCard, Rules
from coach.solver import hands
from coach.solver.dealer import DealerChances
from coach.solver.hands import DOUBLE, HIT, STAND, Flags, Floats, Ints, Orders, Plays
from coach.solver.stakes import StakeReturns

_PAIR = np.arange(10)[:, None]
_PAIRED = np.eye(10, dtype=int)  # [pair, second card]: 1 where the second card pairs it again


class SplitPlay(NamedTuple):
    """How the real hands of a split are played, or how the free ones are."""

    splits: Flags  # [pair, upcard]
    plays: Plays  # [hand, pair, upcard], where the pair is not split again


def split_hand(rules: Rules, pair: int, second: int, upcard: int, *, free: bool) -> Situation:
    """A split hand that cannot be split again, given the cards' indexes."""
    cards = (VALUE_RANKS[pair], VALUE_RANKS[second])
    return situation_at(rules, cards, VALUE_RANKS[upcard], rules.max_hands, free=free)


def split_nets(rules: Rules, dealer: DealerChances, plays: Sequence[SplitPlay]) -> Floats:
    """[free hand, re-splits allowed, pair, upcard]: all the hands' net win, as in `Unsplit`.

    `plays` has the real hand's, and then any free hand's.
    """
    most, splits = rules.max_hands - 2, plays[0].splits
    reached = [_reached(splits, play.plays) for play in plays]
    firsts = [
        _one_hand(rules, dealer, orders, play.plays, depth=2 * most + 1, free=bool(free))
        for free, (orders, play) in enumerate(zip(reached, plays, strict=True))
    ]
    is_free = np.array([[splits_free(rules, rank)] for rank in VALUE_RANKS])
    others = np.where(is_free, firsts[-1], firsts[0])
    nets = np.array([_all_hands(first, others, most, again=True) for first in firsts])
    if (once := splits & is_free & ~plays[-1].splits).any():
        nets[0] = np.where(once, _all_hands(firsts[0], others, most, again=False), nets[0])
    if rules.hole_card is HoleCard.BB_PLUS_ONE:
        nets -= _one_bet_more(dealer, reached[0], plays[0])
    return nets


def _all_hands(first: Floats, others: Floats, most: int, *, again: bool) -> Floats:
    """[re-splits allowed, pair, upcard]. Only the first hand may re-split, unless `again`."""
    nets = np.zeros((most + 1, 10, 10))
    for resplits in range(most + 1):
        for paired, unpaired, count, may_pair in _hands_played(resplits, again=again):
            played = count * others if unpaired else first + (count - 1) * others
            net = played.sum(axis=1) if may_pair else played[:, 0]
            # "Not a pair card" is "any card" less "a pair card": inclusion and exclusion.
            for more in range(unpaired + 1):
                nets[resplits] += (-1) ** more * comb(unpaired, more) * net[paired + more]
    return nets


def _hands_played(
    resplits: int, paired: int = 0, unpaired: int = 0, *, again: bool
) -> Iterator[tuple[int, int, int, bool]]:
    """Walk every run of second cards, and yield the hands that get played along it.

    Each comes as: pair cards and other cards seen before it, how many such hands there are, and
    whether its own second card may be a pair card.
    """
    waiting = 2 + paired - unpaired
    if paired == resplits or (unpaired and not again):
        yield paired, unpaired, waiting, True
    elif waiting:
        yield paired, unpaired, 1, False
        yield from _hands_played(resplits, paired, unpaired + 1, again=again)
        yield from _hands_played(resplits, paired + 1, unpaired, again=again)


def _reached(splits: Flags, plays: Plays) -> Orders:
    """[hand, second card pairs it, pair, upcard]: the orders in which a split hand gets there."""
    starts = np.zeros((hands.BUST, 2, 10, 10), dtype=np.int32)
    starts[hands.TWO_CARDS, _PAIRED, _PAIR] = splits[:, None]
    return hands.orders_of_reaching(starts, (plays == HIT)[:, None])


def _one_hand(
    rules: Rules, dealer: DealerChances, reached: Orders, plays: Plays, *, depth: int, free: bool
) -> Floats:
    """[more pair cards out, second card pairs it, pair, upcard]: one split hand's net win."""
    others = np.arange(1, depth + 1)[:, None] * hands.CARD_KEYS  # the other hands' pair cards
    stakes, net = StakeReturns(rules, dealer), np.zeros((depth, 2, 10, 10))

    def add(pair: Ints, orders: Orders, figures: Floats) -> None:
        """The rows are in order of `pair`."""
        figures = figures.reshape(depth, len(pair), 10)
        for card, mine in enumerate(starmap(slice, pairwise(np.searchsorted(pair, range(11))))):
            net[:, :, card] += np.einsum("hku,dhu->dku", orders[mine], figures[:, mine])

    met = (reached[:, 0] | reached[:, 1]) > 0
    for play in (STAND, DOUBLE):
        chosen = met & (plays == play)
        pair, hand = np.nonzero(chosen.any(axis=2).T)
        removed, held = (hands.KEYS[hand] + others[:, pair]).ravel(), np.tile(hand, depth)
        if play == STAND:
            back = stakes.own_bet(stakes.standing(removed, held), free=free, split=True)
        else:
            fates = stakes.after_one_card(removed, held)
            back = stakes.own_bet(fates, free=free, split=True)
            back = back + stakes.second_bet(fates, held, stakes.paid_second_bet(fates, removed))
        add(pair, reached[hand, :, pair] * chosen[hand, None, pair], back)

    if not free:
        hand, pair = hands.TWO_CARDS.ravel(), np.arange(10).repeat(10)
        removed = (hands.KEYS[hand] + others[:, pair]).ravel()
        add(pair, reached[hand, :, pair], -stakes.at_risk(dealer.deals(removed)))
    return net


def _one_bet_more(dealer: DealerChances, reached: Orders, play: SplitPlay) -> Floats:
    """[pair, upcard]: the chance of a dealer blackjack against two hands that have not both bust.

    Whether one busts changes the cards left for the other, so every pair of busts is summed.
    """
    dealt, no_blackjack = dealer.deals(2 * hands.CARD_KEYS)
    chance: Floats = (dealt - no_blackjack) * play.splits
    drawing = reached.sum(axis=1) * (play.plays != STAND) * (chance > 0)
    blackjack = hands.COUNTS[hands.BLACKJACK]
    for pair in range(10):
        hand, card = np.nonzero(drawing[:, pair].any(axis=1)[:, None] & (hands.AFTER == hands.BUST))
        if len(hand):
            busts, which = np.unique(hands.KEYS[hand] + hands.CARD_KEYS[card], return_inverse=True)
            orders = np.zeros((len(busts), 10))
            np.add.at(orders, which, drawing[hand, pair])
            second = dealer.then_dealing(busts, hands.counts_of(busts) + blackjack, orders)
            chance[pair] -= (orders * second).sum(axis=0)
    return chance
