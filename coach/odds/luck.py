"""The luck in a round, so that it can be taken out of the average.

A card's luck is what the hand is worth with it, less the mean of that over the cards that were
really left. That averages exactly zero, however rough the worths are, and it is nearly all of a
round's swing. So a result less its luck has the same mean, and needs far fewer rounds.
"""

from itertools import accumulate
from math import ceil

import numpy as np
from numpy.typing import NDArray

from coach.game.cards import full_shoe
from coach.odds.lookups import BLACKJACK, DEALER_DRAWS, SPLIT, UNPLAYED, Ints, LookupTables

Cards = NDArray[np.uint8]
Singles = NDArray[np.float32]

_SHARES = np.array(full_shoe(1)) / 52
_LONGEST_HAND = 12  # draws that are followed in working out a worth
_LANES = 16  # to a row of ranks, which is padded so that the processor takes it whole
_CHUNK = 4096  # cards whose luck is worked out at a time, to stay in the processor's cache


class HandValueTables:
    """What a hand is worth before it is over, by one chart, from an endless shoe.

    `table` has a row for each moment at which a card is dealt, with the hand's worth after each
    rank. A `dealer` is 10 x the upcard + the hole card, whether or not the table has dealt one.
    """

    def __init__(self, lookups: LookupTables) -> None:
        self.lookups = lookups
        self.dealer_after = lookups.dealer_after.reshape(-1, 10)
        lone_upcards = np.arange(len(self.dealer_after))[-10:].repeat(10)
        # [dealer]: the dealer's state while the player acts
        self.known = lookups.dealer_opening if lookups.rules.has_hole_card else lone_upcards
        self.hand = self._hands()  # [state, dealer's state]

        # For each of the four cards of the deal, a row for each run of cards before it.
        deal = [self._deals()]
        while len(deal[0]) > 1:
            deal.insert(0, (deal[0] @ _SHARES).reshape(-1, 10))
        lost, *_, won = lookups.insurance
        parts = [
            *deal,
            np.array([[lost] * 9 + [won]]),
            self.hand[: lookups.first_decision, self.dealer_after].reshape(-1, 10),
            self._after_each_card(lookups.moves),
            self._after_each_card(lookups.split_hand.reshape(-1, 10)),
        ]
        self.table = np.pad(np.concatenate(parts, dtype=np.float32), [(0, 0), (0, _LANES - 10)])
        # The first row of each part.
        starts = accumulate(map(len, parts[:-1]), initial=0)
        *self.deal_rows, self.insurance_row, self.dealer_rows, self.move_rows, self.split_rows = (
            starts
        )

    def _after_each_card(self, states: Ints) -> Singles:
        """`states` is [row, card]. Each of its rows becomes one for each of the dealer's states."""
        return self.hand[states].transpose(0, 2, 1).reshape(-1, 10)

    def _hands(self) -> Singles:
        lookups = self.lookups
        endings = np.eye(len(self.dealer_after), DEALER_DRAWS)
        worth = np.zeros((lookups.states, len(endings)))
        for _ in range(_LONGEST_HAND):
            endings = _SHARES @ endings[self.dealer_after]
        worth[: lookups.first_decision] = lookups.pays.reshape(-1, DEALER_DRAWS) @ endings.T
        raised = len(lookups.strategy.charts) * 3 // 5  # a count at which the bets are high
        after = lookups.moves[lookups.move.reshape(-1, lookups.states)[raised]]
        for _ in range(_LONGEST_HAND):
            worth = _SHARES @ worth[after]
        return worth.astype(np.float32)

    def _deals(self) -> Singles:
        lookups = self.lookups
        first, up, second, hole = np.indices((10,) * 4).reshape(4, -1)
        dealer = self.known[10 * up + hole]
        state = lookups.opening[100 * first + 10 * up + second]
        state[lookups.ends_at_once[10 * up + hole] & (state != BLACKJACK)] = UNPLAYED
        halves = lookups.split_hand.reshape(-1, 10)[10 * first + up]
        split = 2 * self.hand[halves, dealer[:, None]] @ _SHARES
        worth: Singles = np.where(state == SPLIT, np.float32(split), self.hand[state, dealer])
        return worth.reshape(-1, 10)


class LuckTracker:
    """It is told of the player's cards and the dealer's. A place is as in the simulator."""

    def __init__(self, worths: HandValueTables, cards: Cards, size: int) -> None:
        self._worths = worths
        self._cards = cards
        self._size = size
        self._shoes = ceil(len(cards) / size)
        self._left = _cards_left(np.resize(cards, (self._shoes, size)))
        self._places: list[Ints] = []  # of each card that was dealt in this round
        self._rows: list[Ints] = []  # of the table of worths, for each of those

    def collect(self, shoes: Ints) -> Singles:
        """The luck of the round just played in each of these shoes."""
        places = np.concatenate([shoes[:0], *self._places])
        rows = np.concatenate([shoes[:0], *self._rows])
        self._places.clear()
        self._rows.clear()
        luck = np.empty(len(places))
        for start in range(0, len(places), _CHUNK):
            chunk = slice(start, start + _CHUNK)
            luck[chunk] = self._luck_of(places[chunk], rows[chunk])
        return np.bincount(places // self._size, luck, self._shoes).take(shoes).astype(np.float32)

    def of_deal(self, places: list[Ints], insured: Ints) -> None:
        """The places of the first card, the upcard, the second card and the hole card."""
        before = np.zeros(len(places[0]), np.intp)
        for first_row, at in zip(self._worths.deal_rows, places, strict=True):
            self._note(at, first_row + before)
            before = 10 * before + self._cards.take(at)
        if self._worths.lookups.rules.has_hole_card:
            self._note(places[-1][insured], np.full(len(insured), self._worths.insurance_row))

    def of_move(self, at: Ints, moves: Ints, dealer: Ints) -> None:
        """The card at each place, for hands that make these moves of the look-ups."""
        self._note(at, self._worths.move_rows + self._with_dealer(moves, dealer))

    def of_split(self, at: Ints, hands: Ints, dealer: Ints) -> None:
        """The second card of split hands, each given as a row of the look-ups' `split_hand`."""
        self._note(at, self._worths.split_rows + self._with_dealer(hands, dealer))

    def of_dealer(self, at: Ints, end: Ints, ending: Ints, dealer: Ints) -> None:
        """The dealer's draws from `at` up to `end`, against one finished hand."""
        worths = self._worths
        state = worths.known.take(dealer)
        rows = worths.dealer_rows + ending * len(worths.dealer_after)
        while len(drawing := (at < end).nonzero()[0]):
            at, end, state, rows = (each.take(drawing) for each in (at, end, state, rows))
            self._note(at, rows + state)
            state = worths.dealer_after.take(10 * state + self._cards.take(at))
            at = at + 1

    def _with_dealer(self, rows: Ints, dealer: Ints) -> Ints:
        return rows * len(self._worths.dealer_after) + self._worths.known.take(dealer)

    def _note(self, at: Ints, rows: Ints) -> None:
        self._places.append(at)
        self._rows.append(rows)

    def _luck_of(self, at: Ints, rows: Ints) -> NDArray[np.float64]:
        shoe = at // self._size
        dealt = at - shoe * self._size
        left = self._left.take(dealt * self._shoes + shoe, axis=0).astype(np.float32)
        worth = self._worths.table.take(rows, axis=0)
        mean = np.einsum("ij,ij->i", left, worth) / (self._size - dealt)
        luck: NDArray[np.float64] = (
            self._worths.table.take(_LANES * rows + self._cards.take(at)) - mean
        )
        return luck


def _cards_left(shoes: Cards) -> Cards:
    """[cards dealt x shoes + shoe, rank]: how many of the rank are still in that shoe."""
    count, size = shoes.shape
    one_card = np.eye(10, _LANES, dtype=np.uint8)
    left = np.zeros((size, count, _LANES), np.uint8)
    left[0, :, :10] = full_shoe(size // 52)
    for dealt, cards in enumerate(np.ascontiguousarray(shoes.T[:-1])):
        np.subtract(left[dealt], one_card.take(cards, axis=0), out=left[dealt + 1])
    return left.reshape(-1, _LANES)
