"""The dealer's chances, once any given cards have left the shoe.

Everything here is a joint chance: that those cards come in one given order, and the upcard is
such, and the dealer ends so. Joint chances add, so nothing is divided until the very end, and
cards that the shoe does not hold simply have chance zero.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from coach.game.cards import Composition
from coach.game.rules import Rules
from coach.solver import hands
from coach.solver.hands import Floats, Ints
from coach.strategy.values import KEY_BITS

_STANDS = range(17, 22)
_MOST_CARDS = 64  # more than a player's hand, its split cards and the dealer's hand together
_LOW_RANKS = 3  # where a key is cut in two; this leaves the fewest distinct halves
_CHUNK = 128  # rows multiplied at a time, to stay in the processor's cache
_POINTS_BIT = 10 * KEY_BITS  # a question packs the player's points above the key


class Chances(NamedTuple):
    """Each is indexed [cards removed, upcard]."""

    dealt: Floats
    no_blackjack: Floats


class Dealer:
    def __init__(self, shoe: Composition, hits: tuple[tuple[bool, bool], ...]) -> None:
        """`hits` is indexed [points][soft]."""
        self._shoe = np.array(shoe)
        self._ways = np.array([_falling_factorials(count) for count in shoe])
        ways = _falling_factorials(sum(shoe))
        self._per_way = np.divide(1, ways, out=np.zeros_like(ways), where=ways > 0)

        starts = np.zeros((hands.BUST, 10), dtype=np.int32)
        starts[hands.ONE_CARD, range(10)] = 1
        draws = np.array(hits)[hands.POINTS, hands.SOFT.astype(int)]
        self._orders = hands.orders_of_stopping(starts, draws[:, None]).astype(float)
        self._orders[hands.BLACKJACK] = 0
        self._asked = np.empty(0, dtype=np.int64)
        self._returns = self._pushes = np.empty((0, 10))

    def chances(self, removed: Ints) -> Chances:
        counts = hands.counts_of(removed)
        size = counts.sum(axis=1, keepdims=True)
        left = np.maximum(self._shoe - counts, 0)
        ways = self._ways[np.arange(10), counts].prod(axis=1, keepdims=True) * left
        dealt = ways * self._per_way[size + 1]
        no_blackjack = dealt.copy()
        no_blackjack[:, [0, 9]] -= ways[:, [0, 9]] * left[:, [9, 0]] * self._per_way[size + 2]
        return Chances(dealt, no_blackjack)

    def returns(self, removed: Ints, points: Ints) -> Floats:
        """[removed, upcard]: stakes handed back for standing: 2 for a win and 1 for a push."""
        places = self._places(removed, points)
        return self._returns.take(places, axis=0)

    def pushes(self, removed: Ints, points: Ints) -> Floats:
        """[removed, upcard]: the chance of a push, for standing."""
        places = self._places(removed, points)
        return self._pushes.take(places, axis=0)

    def _places(self, removed: Ints, points: Ints) -> Ints:
        """Where the figures for these hands are, working out any that are new."""
        # Every total below 17 fares alike, and so shares its answer.
        asked = removed | np.maximum(points, _STANDS[0] - 1) << _POINTS_BIT
        asked, back = np.unique(asked, return_inverse=True)
        new = np.setdiff1d(asked, self._asked, assume_unique=True)
        if len(new):
            returns, pushes = self._compute(new & (1 << _POINTS_BIT) - 1, new >> _POINTS_BIT)
            self._asked = np.concatenate([self._asked, new])
            self._returns = np.concatenate([self._returns, returns])
            self._pushes = np.concatenate([self._pushes, pushes])
        order = np.argsort(self._asked, kind="stable")
        return order[np.searchsorted(self._asked[order], asked)][back]

    def _compute(self, removed: Ints, points: Ints) -> tuple[Floats, Floats]:
        """Start from a sure win, and take off each final hand of the dealer's that ties or wins.

        A final hand's chance is its orders times a product of one falling factorial per rank.
        Thousands of sets share a few hundred low halves and high halves, so each half's product
        is tabled once.
        """
        cut = KEY_BITS * _LOW_RANKS
        lows, low = np.unique(removed & (1 << cut) - 1, return_inverse=True)
        highs, high = np.unique(removed >> cut << cut, return_inverse=True)
        size = hands.counts_of(removed).sum(axis=1)

        returns = 2 * self.chances(removed).no_blackjack
        pushes = np.zeros_like(returns)
        for total in _STANDS:
            finals = np.flatnonzero((total == hands.POINTS) & self._orders.any(axis=1))
            low_ways = self._half_ways(lows, finals, range(_LOW_RANKS))
            high_ways = self._half_ways(highs, finals, range(_LOW_RANKS, 10))
            chance = np.zeros_like(returns)
            for count in range(size.max() + 1):
                weights = self._per_way[count + hands.SIZE[finals], None] * self._orders[finals]
                exposed = np.flatnonzero((size == count) & (points <= total))
                for start in range(0, len(exposed), _CHUNK):
                    rows = exposed[start : start + _CHUNK]
                    ways = low_ways[low[rows]]
                    ways *= high_ways[high[rows]]
                    chance[rows] = ways @ weights
            returns -= np.where(points == total, 1, 2)[:, None] * chance
            pushes[points == total] = chance[points == total]
        return returns, pushes

    def _half_ways(self, halves: Ints, finals: Ints, ranks: range) -> Floats:
        """[half, final hand]: the ways to pick the cards of both that have these ranks."""
        counts = hands.counts_of(halves)
        ways = np.ones((len(halves), len(finals)))
        for rank in ranks:
            removed = np.arange(counts[:, rank].max() + 1)[:, None]
            ways *= self._ways[rank][removed + hands.COUNTS[finals, rank]][counts[:, rank]]
        return ways


def dealer_at(rules: Rules, shoe: Composition) -> Dealer:
    return _shared_dealer(
        shoe,
        tuple((rules.dealer_hits(n, False), rules.dealer_hits(n, True)) for n in range(22)),
    )


# Tables that differ only in what the player may do share the costly part.
_shared_dealer = lru_cache(maxsize=2)(Dealer)


def _falling_factorials(count: float) -> Floats:
    """[k]: the ways to draw k cards in order from `count`."""
    return np.cumprod([1.0, *np.maximum(count - np.arange(_MOST_CARDS), 0)])
