"""The dealer's chances, once any given cards have left the shoe.

Everything here is a joint chance: that those cards come in one given order, and the upcard is
such, and the dealer ends so. Joint chances add, so nothing is divided until the very end, and
cards that the shoe does not hold simply have chance zero.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from coach.game.cards import VALUES, in_shoe
from coach.game.rules import Rules
from coach.solver import hands
from coach.solver.hands import Floats, Ints
from coach.strategy.values import KEY_BITS

_STANDS = range(17, 22)
_MOST_CARDS = 64  # more than a player's hand, its split cards and the dealer's hand together
_LOW_RANKS = 3  # where a key is cut in two; this leaves the fewest distinct halves
_CHUNK = 128  # rows multiplied at a time, to stay in the processor's cache

# [player's points, dealer's total]: how much of a winner's return, two stakes, is missed.
_MISSED = 1.0 + np.sign(np.array(_STANDS) - np.arange(22)[:, None])


class Chances(NamedTuple):
    """Each is indexed [cards removed, upcard]."""

    dealt: Floats
    no_blackjack: Floats


class Dealer:
    def __init__(self, shoe: tuple[int, ...], hits: tuple[tuple[bool, bool], ...]) -> None:
        """`shoe` counts each value; `hits` is indexed [points][soft]."""
        self._shoe = np.array(shoe)
        self._ways = np.array([_falling_factorials(count) for count in shoe])
        ways = _falling_factorials(sum(shoe))
        self._per_way = np.divide(1, ways, out=np.zeros_like(ways), where=ways > 0)

        starts = np.zeros((hands.BUST, 10))
        starts[hands.ONE_CARD, range(10)] = 1
        draws = np.array(hits)[hands.POINTS, hands.SOFT.astype(int)]
        self._orders = hands.orders_of_stopping(starts, draws[:, None])
        self._orders[hands.BLACKJACK] = 0
        self._known_keys = np.empty(0, dtype=np.int64)
        self._known = np.empty((0, len(_STANDS), 10))

    def chances(self, removed: Ints) -> Chances:
        counts = hands.counts_of(removed)
        size = counts.sum(axis=1, keepdims=True)
        left = self._shoe - counts
        ways = self._ways[np.arange(10), counts].prod(axis=1, keepdims=True) * left
        dealt = ways * self._per_way[size + 1]
        no_blackjack = dealt.copy()
        no_blackjack[:, [0, 9]] -= ways[:, [0, 9]] * left[:, [9, 0]] * self._per_way[size + 2]
        return Chances(dealt, no_blackjack)

    def returns(self, removed: Ints, points: Ints) -> Floats:
        """[removed, upcard]: stakes handed back for standing: 2 for a win and 1 for a push."""
        missed: Floats = np.einsum("rt,rtu->ru", _MISSED[points], self._stands(removed))
        return 2 * self.chances(removed).no_blackjack - missed

    def _stands(self, removed: Ints) -> Floats:
        """[removed, total, upcard], computed once for each set of cards."""
        keys = np.sort(removed)
        keys = keys[np.diff(keys, prepend=-1) > 0]
        new = np.setdiff1d(keys, self._known_keys, assume_unique=True)
        if len(new):
            self._known_keys = np.concatenate([self._known_keys, new])
            self._known = np.concatenate([self._known, self._compute_stands(new)])
        order = np.argsort(self._known_keys)
        return self._known[order[np.searchsorted(self._known_keys[order], removed)]]

    def _compute_stands(self, removed: Ints) -> Floats:
        """Sum, over the dealer's final hands, orders times the chance of one order.

        That chance is a product of one falling factorial per rank. Thousands of sets share a few
        hundred low halves and high halves, so each half's product is tabled once.
        """
        cut = KEY_BITS * _LOW_RANKS
        lows, low = np.unique(removed & ((1 << cut) - 1), return_inverse=True)
        highs, high = np.unique(removed >> cut << cut, return_inverse=True)
        size = hands.counts_of(removed).sum(axis=1)
        chunks = [
            (count, rows[start : start + _CHUNK])
            for count in range(size.max() + 1)
            for rows in [np.flatnonzero(size == count)]
            for start in range(0, len(rows), _CHUNK)
        ]

        stands = np.empty((len(removed), len(_STANDS), 10))
        for column, points in enumerate(_STANDS):
            finals = np.flatnonzero((points == hands.POINTS) & self._orders.any(axis=1))
            low_ways = self._half_ways(lows, finals, range(_LOW_RANKS))
            high_ways = self._half_ways(highs, finals, range(_LOW_RANKS, 10))
            drawn = np.arange(size.max() + 1)[:, None] + hands.SIZE[finals]
            weights = self._per_way[drawn][:, :, None] * self._orders[finals]
            for count, rows in chunks:
                ways = low_ways[low[rows]]
                ways *= high_ways[high[rows]]
                stands[rows, column] = ways @ weights[count]
        return stands

    def _half_ways(self, halves: Ints, finals: Ints, ranks: range) -> Floats:
        """[half, final hand]: the ways to pick the cards of both that have these ranks."""
        counts = hands.counts_of(halves)
        ways = np.ones((len(halves), len(finals)))
        for rank in ranks:
            removed = np.arange(counts[:, rank].max() + 1)[:, None]
            ways *= self._ways[rank][removed + hands.COUNTS[finals, rank]][counts[:, rank]]
        return ways


def dealer_at(rules: Rules) -> Dealer:
    return _shared_dealer(
        tuple(in_shoe(value, rules.decks) for value in VALUES),
        tuple((rules.dealer_hits(n, False), rules.dealer_hits(n, True)) for n in range(22)),
    )


# Tables that differ only in what the player may do share the costly part.
_shared_dealer = lru_cache(maxsize=2)(Dealer)


def _falling_factorials(count: int) -> Floats:
    """[k]: the ways to draw k cards in order from `count`."""
    return np.cumprod([1.0, *np.maximum(count - np.arange(_MOST_CARDS), 0)])
