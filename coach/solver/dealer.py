"""The chance of each of the dealer's results, once any given cards have left the shoe.

The orders of cards that reach each of the dealer's final hands are counted once. The chance of that
hand in any depleted shoe is then its count, times one falling factorial for each rank, over the
number of ways to draw so many cards.

Everything here is a joint chance: that the removed cards come in one given order, and the dealer
has this upcard, and the dealer's hand ends this way. Joint chances add, so nothing is divided until
the very end, and cards that the shoe does not hold simply have chance zero.

`removed` is always an array of keys, as in `hands`, each for one set of cards out of the shoe.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from coach.game.cards import Composition, HandState
from coach.game.payout import DEALER_TOTALS, FinishedHand, hand_payout
from coach.game.rules import Rules
from coach.solver import hands
from coach.solver.hands import ByState, Floats, Ints
from coach.strategy.values import KEY_BITS

_MOST_CARDS = 64  # more than a player's hand, its split cards and the dealer's hand together
_LOW_RANKS = 3  # ranks in the low half of a key; cutting there leaves the fewest distinct halves
_CHUNK = 128  # rows multiplied at a time, to stay in the processor's cache
_PAYOUT_ROW_BIT = 10 * KEY_BITS  # a query is a key, with the hand's payout row from this bit up


class DealChances(NamedTuple):
    """The chance that some cards and then an upcard are dealt, indexed [cards removed, upcard]."""

    dealt: Floats
    no_blackjack: Floats  # that they are dealt, and the dealer does not have blackjack


class DealerChances:
    """Works out how the dealer's hand ends from one shoe, and remembers the answers."""

    def __init__(self, shoe: Composition, hits: ByState, stakes_back: ByState) -> None:
        """Count the orders of cards that reach each of the dealer's hands.

        `hits` says whether the dealer draws in each hand state. `stakes_back` says what a player
        in each state gets back against each of the dealer's totals: 2 for a win and 1 for a push.
        """
        self._shoe = np.array(shoe)
        # [rank, k]: the ways to draw k cards of that rank, in order
        self._ways = np.array([_falling_factorials(count) for count in shoe])
        ways = _falling_factorials(sum(shoe))
        # [k]: the chance of any one way of drawing k cards from the whole shoe
        self._chance_per_way = np.divide(1, ways, out=np.zeros_like(ways), where=ways > 0)

        starts = np.zeros((hands.BUST, 10), dtype=np.int32)
        starts[hands.ONE_CARD, range(10)] = 1
        self._draws = hands.per_hand(hits)
        self._orders = hands.orders_of_reaching(starts, self._draws[:, None]).astype(float)
        self._orders[hands.BLACKJACK] = 0

        # A payout row is what a hand gets back against each of the dealer's totals. Hands that are
        # paid alike, as all below 17 are, share a row and so share their answers.
        table = np.array(stakes_back)
        self._payout_rows, row_of_state = np.unique(
            table.reshape(-1, table.shape[3]), axis=0, return_inverse=True
        )
        self._payout_row_of_hand = hands.per_hand(row_of_state.reshape(table.shape[:3]))

        # The queries that `standing` has answered so far, and its answers.
        self._answered = np.empty(0, dtype=np.int64)
        self._returns = self._pushes = np.empty((0, 10))

    def deal_chances(self, removed: Ints) -> DealChances:
        """The chance that each set of cards is dealt, in one given order, and then each upcard.

        Each of `removed` is one integer that packs a set's counts of the ten card values. The
        result is two arrays, indexed [removed, upcard]: that chance, and the chance of that with no
        dealer's blackjack.
        """
        counts = hands.card_counts(removed)
        size = hands.number_of_cards(removed)
        ways = np.ones(len(removed))
        for ways_for_rank, count in zip(self._ways, counts.T, strict=True):
            ways *= ways_for_rank.take(count)
        left = np.maximum(self._shoe - counts, 0)
        dealt = left * (ways * self._chance_per_way.take(size + 1))[:, None]
        blackjack = ways * left[:, 0] * left[:, 9] * self._chance_per_way.take(size + 2)
        no_blackjack = dealt.copy()
        no_blackjack[:, 0] -= blackjack
        no_blackjack[:, 9] -= blackjack
        return DealChances(dealt, no_blackjack)

    def standing(self, removed: Ints, held: Ints) -> tuple[Floats, Floats]:
        """The stakes returned for standing on each hand in `held`, and the chance of a push.

        `held` has hand indexes. For each, `removed` packs into one integer the counts of all the
        cards out of the shoe, the hand's included. A win returns 2 and a push 1. Both results are
        indexed [removed, upcard], and are multiplied by the chance of that deal. Answers are
        cached.
        """
        queries = removed | (self._payout_row_of_hand[held] << _PAYOUT_ROW_BIT)
        distinct, to_original_order = np.unique(queries, return_inverse=True)
        new = np.setdiff1d(distinct, self._answered, assume_unique=True)
        if len(new):
            new_removed = new & ((1 << _PAYOUT_ROW_BIT) - 1)
            returns, pushes = self._compute_standing(new_removed, new >> _PAYOUT_ROW_BIT)
            self._answered = np.concatenate([self._answered, new])
            self._returns = np.concatenate([self._returns, returns])
            self._pushes = np.concatenate([self._pushes, pushes])
        order = np.argsort(self._answered, kind="stable")
        rows = order[np.searchsorted(self._answered[order], distinct)][to_original_order]
        return self._returns.take(rows, axis=0), self._pushes.take(rows, axis=0)

    def chance_followed_by(self, removed: Ints, final_hands: Ints, orders: Floats) -> Floats:
        """The chance that each set of removed cards is dealt, and then any of the `final_hands`.

        Each of `removed` is a key: one integer that packs the counts of the ten card values.
        `final_hands` are rows of ten counts, and `orders` says in how many orders each can come,
        indexed [final hand, upcard]. The result is indexed [removed, upcard].

        A final hand's chance is its orders times a product of one falling factorial per rank.
        Thousands of keys share a few hundred low halves and high halves, so each half's product is
        worked out once.
        """
        low_ways, low, high_ways, high = self._ways_by_half(
            removed, final_hands, range(10), _LOW_RANKS
        )
        sizes = hands.number_of_cards(removed)
        final_sizes = final_hands.sum(axis=1)
        chance = np.zeros((len(removed), 10))
        by_size = np.argsort(sizes.astype(np.uint8), kind="stable")
        for size, same_size in enumerate(np.split(by_size, np.bincount(sizes).cumsum()[:-1])):
            weights = self._chance_per_way[size + final_sizes, None] * orders
            for start in range(0, len(same_size), _CHUNK):
                rows = same_size[start : start + _CHUNK]
                ways = low_ways.take(low.take(rows), axis=0)
                ways *= high_ways.take(high.take(rows), axis=0)
                chance[rows] = ways @ weights
        return chance

    def _compute_standing(self, removed: Ints, payout_row: Ints) -> tuple[Floats, Floats]:
        """Work out the stakes returned and the chance of a push, for hands that stand.

        For each hand, `removed` packs the counts of the cards out of the shoe, and `payout_row`
        picks the row that says what it gets back against each of the dealer's totals. They must be
        sorted by `payout_row`. Both results are indexed [hand, upcard], and multiplied by that
        deal's chance.

        It starts as if the dealer always busts, and takes off each total that pays the hand less.
        """
        returns = self.deal_chances(removed).no_blackjack
        returns *= self._payout_rows[payout_row, -1:]
        pushes = np.zeros_like(returns)
        starts = np.searchsorted(payout_row, range(len(self._payout_rows) + 1))
        for total, stakes_back in zip(DEALER_TOTALS, self._payout_rows.T, strict=True):
            shortfall = self._payout_rows[:, -1] - stakes_back  # compared with a dealer's bust
            is_paid_less = shortfall[payout_row] != 0
            if not is_paid_less.any():
                continue
            final_hands, orders = self._final_hands(total.points)
            remaining = self.chance_followed_by(removed[is_paid_less], final_hands, orders)
            for row in np.flatnonzero(shortfall):
                queries = slice(starts[row], starts[row + 1])
                chance, remaining = np.split(remaining, [queries.stop - queries.start])
                returns[queries] -= shortfall[row] * chance
                if stakes_back[row] == 1:
                    pushes[queries] += chance
        return returns, pushes

    def _final_hands(self, points: int) -> tuple[Ints, Floats]:
        """The hands with which the dealer ends on this total, and the orders that reach each.

        The hands are rows of ten counts, and the orders are indexed [hand, upcard].
        """
        reachable = self._orders.any(axis=1)
        if points <= 21:
            stood = np.flatnonzero(reachable & ~self._draws & (points == hands.POINTS))
            return hands.COUNTS[stood], self._orders[stood]
        busts = (reachable & self._draws)[:, None] & (hands.HARD[:, None] + hands.PIPS == points)
        hand, card = np.nonzero(busts)
        return hands.COUNTS[hand] + np.eye(10, dtype=int)[card], self._orders[hand]

    def _ways_to_pick(self, keys: Ints, final_hands: Ints, ranks: range) -> Floats:
        """The ways to draw a key's cards and a final hand's together, counting only these ranks.

        A key is one integer that packs the counts of the cards out of the shoe. A final hand is a
        row of ten counts, for a hand on which the dealer ends. The result is indexed
        [key, final hand].
        """
        if len(ranks) == 1:
            removed = keys >> KEY_BITS * ranks.start
            ways_for_rank: Floats = self._ways[ranks.start]
            return ways_for_rank.take(removed[:, None] + final_hands[:, ranks.start])
        low_ways, low, high_ways, high = self._ways_by_half(
            keys, final_hands, ranks, len(ranks) // 2
        )
        ways = low_ways.take(low, axis=0)
        ways *= high_ways.take(high, axis=0)
        return ways

    def _ways_by_half(
        self, keys: Ints, final_hands: Ints, ranks: range, low_ranks: int
    ) -> tuple[Floats, Ints, Floats, Ints]:
        """Cut each key into its low and high ranks, and count the ways to draw each distinct half.

        A key is one integer that packs a count for each rank, and its low half is the first
        `low_ranks` of `ranks`. This returns the ways to draw each low half along with each of the
        dealer's `final_hands`, as [half, final hand], and each key's row in that table. The same
        two things for the high halves follow.
        """
        cut = KEY_BITS * ranks[low_ranks]
        low_keys, low_rows = np.unique(keys & ((1 << cut) - 1), return_inverse=True)
        high_keys, high_rows = np.unique(keys >> cut << cut, return_inverse=True)
        low_ways = self._ways_to_pick(low_keys, final_hands, ranks[:low_ranks])
        high_ways = self._ways_to_pick(high_keys, final_hands, ranks[low_ranks:])
        return low_ways, low_rows, high_ways, high_rows


def dealer_chances_for(rules: Rules, shoe: Composition) -> DealerChances:
    """The `DealerChances` for these rules and this shoe, reusing a recent one where it fits."""
    return _shared_dealer(shoe, *_hit_and_payout_tables(rules))


# Tables that differ only in what the player may do share one, since it is the costly part.
_shared_dealer = lru_cache(maxsize=2)(DealerChances)


@lru_cache(maxsize=4)
def _hit_and_payout_tables(rules: Rules) -> tuple[ByState, ByState]:
    """For each hand state: whether the dealer hits it, and what a player gets back with it.

    Both are indexed [points][soft][number of cards]. The second holds, for each of the dealer's
    totals, 2 for a win, 1 for a push or 0 for a loss.
    """

    def stakes_back(state: HandState) -> tuple[float, ...]:
        """What a bet of 1 returns, stake included, against each of the dealer's totals."""
        hand = FinishedHand(state, split=True)  # so never a natural, which is valued separately
        return tuple([1.0 + hand_payout(rules, hand, dealer)[1] for dealer in DEALER_TOTALS])

    hits = hands.tabulate_by_state(rules, rules.dealer_hits)
    return hits, hands.tabulate_by_state(rules, stakes_back)


def _falling_factorials(count: float) -> Floats:
    """The number of ways to draw k cards in order from `count` cards, for each k from 0 up."""
    return np.cumprod([1.0, *np.maximum(count - np.arange(_MOST_CARDS), 0)])
