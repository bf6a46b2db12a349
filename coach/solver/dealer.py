"""The dealer's chances, once any given cards have left the shoe.

Everything here is a joint chance: that those cards come in one given order, and the upcard is
such, and the dealer ends so. Joint chances add, so nothing is divided until the very end, and
cards that the shoe does not hold simply have chance zero.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from coach.game.cards import Composition, HandState
from coach.game.payout import DEALER_TOTALS, FinishedHand, paid
from coach.game.rules import Rules
from coach.solver import hands
from coach.solver.hands import ByState, Floats, Ints
from coach.strategy.values import KEY_BITS

_MOST_CARDS = 64  # more than a player's hand, its split cards and the dealer's hand together
_LOW_RANKS = 3  # where a key is cut in two; this leaves the fewest distinct halves
_CHUNK = 128  # rows multiplied at a time, to stay in the processor's cache
_LINE_BIT = 10 * KEY_BITS  # a question packs the hand's line of payouts above the key


class DealChances(NamedTuple):
    """The chance of each deal, indexed [cards removed, upcard]."""

    dealt: Floats
    no_blackjack: Floats


class DealerChances:
    def __init__(self, shoe: Composition, hits: ByState, stakes_back: ByState) -> None:
        """`stakes_back` has, for each of the dealer's totals, 2 for a win and 1 for a push."""
        self._shoe = np.array(shoe)
        self._ways = np.array([_falling_factorials(count) for count in shoe])
        ways = _falling_factorials(sum(shoe))
        self._per_way = np.divide(1, ways, out=np.zeros_like(ways), where=ways > 0)

        starts = np.zeros((hands.BUST, 10), dtype=np.int32)
        starts[hands.ONE_CARD, range(10)] = 1
        self._draws = hands.per_hand(hits)
        self._orders = hands.orders_of_reaching(starts, self._draws[:, None]).astype(float)
        self._orders[hands.BLACKJACK] = 0
        # Hands that are paid alike, as all below 17 are, share a line and so their answers.
        table = np.array(stakes_back)
        self._lines, line = np.unique(
            table.reshape(-1, table.shape[3]), axis=0, return_inverse=True
        )
        self._line = hands.per_hand(line.reshape(table.shape[:3]))
        self._asked = np.empty(0, dtype=np.int64)
        self._returns = self._pushes = np.empty((0, 10))

    def deals(self, removed: Ints) -> DealChances:
        counts = hands.counts_of(removed)
        size = hands.size_of(removed)
        ways = np.ones(len(removed))
        for of_rank, count in zip(self._ways, counts.T, strict=True):
            ways *= of_rank.take(count)
        left = np.maximum(self._shoe - counts, 0)
        dealt = left * (ways * self._per_way.take(size + 1))[:, None]
        blackjack = ways * left[:, 0] * left[:, 9] * self._per_way.take(size + 2)
        no_blackjack = dealt.copy()
        no_blackjack[:, 0] -= blackjack
        no_blackjack[:, 9] -= blackjack
        return DealChances(dealt, no_blackjack)

    def standing(self, removed: Ints, held: Ints) -> tuple[Floats, Floats]:
        """[removed, upcard]: the stakes handed back for standing on each hand `held`, and the
        chance of a push. Only what has not been asked before is worked out.
        """
        asked = removed | self._line[held] << _LINE_BIT
        asked, back = np.unique(asked, return_inverse=True)
        new = np.setdiff1d(asked, self._asked, assume_unique=True)
        if len(new):
            returns, pushes = self._compute(new & (1 << _LINE_BIT) - 1, new >> _LINE_BIT)
            self._asked = np.concatenate([self._asked, new])
            self._returns = np.concatenate([self._returns, returns])
            self._pushes = np.concatenate([self._pushes, pushes])
        order = np.argsort(self._asked, kind="stable")
        places = order[np.searchsorted(self._asked[order], asked)][back]
        return self._returns.take(places, axis=0), self._pushes.take(places, axis=0)

    def then_dealing(self, removed: Ints, finals: Ints, orders: Floats) -> Floats:
        """[removed, upcard]: the chance that any of the `finals` follows, in one of its `orders`.

        A final hand's chance is its orders times a product of one falling factorial per rank.
        Thousands of sets share a few hundred low halves and high halves, so each half's product
        is tabled once.
        """
        low_ways, low, high_ways, high = self._halves(removed, finals, range(10), _LOW_RANKS)
        size = hands.size_of(removed)
        chance, drawn = np.zeros((len(removed), 10)), finals.sum(axis=1)
        by_size = np.argsort(size.astype(np.uint8), kind="stable")
        for count, alike in enumerate(np.split(by_size, np.bincount(size).cumsum()[:-1])):
            weights = self._per_way[count + drawn, None] * orders
            for start in range(0, len(alike), _CHUNK):
                rows = alike[start : start + _CHUNK]
                ways = low_ways.take(low.take(rows), axis=0)
                ways *= high_ways.take(high.take(rows), axis=0)
                chance[rows] = ways @ weights
        return chance

    def _compute(self, removed: Ints, line: Ints) -> tuple[Floats, Floats]:
        """Start as if the dealer always busts, and take off each total that pays the hand less."""
        returns = self.deals(removed).no_blackjack
        returns *= self._lines[line, -1:]
        pushes = np.zeros_like(returns)
        # The rows come in order of their line, so the hands of each line lie together.
        starts = np.searchsorted(line, range(len(self._lines) + 1))
        for total, stakes_back in zip(DEALER_TOTALS, self._lines.T, strict=True):
            lost = self._lines[:, -1] - stakes_back
            if not (exposed := lost[line] != 0).any():
                continue
            chance = self.then_dealing(removed[exposed], *self._finals(total.points))
            for one_line in np.flatnonzero(lost):
                rows = slice(starts[one_line], starts[one_line + 1])
                its_chance, chance = np.split(chance, [rows.stop - rows.start])
                returns[rows] -= lost[one_line] * its_chance
                if stakes_back[one_line] == 1:
                    pushes[rows] += its_chance
        return returns, pushes

    def _finals(self, points: int) -> tuple[Ints, Floats]:
        """The dealer's final hands of this total, as counts, and [hand, upcard] their orders."""
        met = self._orders.any(axis=1)
        if points <= 21:
            stood = np.flatnonzero(met & ~self._draws & (points == hands.POINTS))
            return hands.COUNTS[stood], self._orders[stood]
        busts = (met & self._draws)[:, None] & (hands.HARD[:, None] + hands.PIPS == points)
        hand, card = np.nonzero(busts)
        return hands.COUNTS[hand] + np.eye(10, dtype=int)[card], self._orders[hand]

    def _ways_to_pick(self, keys: Ints, finals: Ints, ranks: range) -> Floats:
        """[key, final hand]: the ways to pick the cards of both that have these ranks."""
        if len(ranks) == 1:
            removed = keys >> KEY_BITS * ranks.start
            of_rank: Floats = self._ways[ranks.start]
            return of_rank.take(removed[:, None] + finals[:, ranks.start])
        low_ways, low, high_ways, high = self._halves(keys, finals, ranks, len(ranks) // 2)
        ways = low_ways.take(low, axis=0)
        ways *= high_ways.take(high, axis=0)
        return ways

    def _halves(
        self, keys: Ints, finals: Ints, ranks: range, low_ranks: int
    ) -> tuple[Floats, Ints, Floats, Ints]:
        """The ways for each distinct low half and each key's row there, then the same for high."""
        cut = KEY_BITS * ranks[low_ranks]
        lows, low = np.unique(keys & (1 << cut) - 1, return_inverse=True)
        highs, high = np.unique(keys >> cut << cut, return_inverse=True)
        low_ways = self._ways_to_pick(lows, finals, ranks[:low_ranks])
        return low_ways, low, self._ways_to_pick(highs, finals, ranks[low_ranks:]), high


def dealer_at(rules: Rules, shoe: Composition) -> DealerChances:
    return _shared_dealer(shoe, *_house_rules(rules))


# Tables that differ only in what the player may do share the costly part.
_shared_dealer = lru_cache(maxsize=2)(DealerChances)


@lru_cache(maxsize=4)
def _house_rules(rules: Rules) -> tuple[ByState, ByState]:
    def stakes_back(state: HandState) -> tuple[float, ...]:
        hand = FinishedHand(state, split=True)  # a natural is priced apart
        return tuple([1.0 + paid(rules, hand, dealer)[1] for dealer in DEALER_TOTALS])

    hits = hands.tabulated(rules, rules.dealer_hits)
    return hits, hands.tabulated(rules, stakes_back)


def _falling_factorials(count: float) -> Floats:
    """[k]: the ways to draw k cards in order from `count`."""
    return np.cumprod([1.0, *np.maximum(count - np.arange(_MOST_CARDS), 0)])
