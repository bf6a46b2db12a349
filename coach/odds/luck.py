"""The luck in a round, so that it can be taken out of the average.

A card's luck is what the hand is worth with it, less the mean of that over the cards that were
really left. That averages exactly zero, however rough the worths are, and it is nearly all of a
round's swing. So a result less its luck has the same mean, and needs far fewer rounds.
"""

import numpy as np
from numpy.typing import NDArray

from coach.game.cards import full_shoe
from coach.odds.lookups import BLACKJACK, DEALER_DRAWS, SPLIT, UNPLAYED, Ints, Lookups

Cards = NDArray[np.uint8]
Singles = NDArray[np.float32]

_SHARES = np.array(full_shoe(1)) / 52
_LONGEST_HAND = 12  # draws that are followed in working out a worth
_LANES = 16  # bytes to a card: one for each rank, padded to two words that are summed at once


class Worths:
    """What a hand is worth before it is over, by one chart, from an endless shoe.

    A `dealer` is 10 x the upcard + the hole card, whether or not the table has dealt one.
    """

    def __init__(self, lookups: Lookups) -> None:
        self.lookups = lookups
        self.dealer_after = lookups.dealer_after.reshape(-1, 10)
        lone_upcards = np.arange(len(self.dealer_after))[-10:].repeat(10)
        # [dealer]: the dealer's state while the player acts
        self.known = lookups.dealer_opening if lookups.rules.has_hole_card else lone_upcards
        self.hand = self._hands()  # [state, dealer's state]
        # [ending, dealer's state, card]
        self.dealer_draw = self.hand[: lookups.first_decision, self.dealer_after].reshape(-1, 10)
        # For each of the four cards of the deal: [the cards before it, that card]
        self.deal = [self._deals()]
        while len(self.deal[0]) > 1:
            self.deal.insert(0, (self.deal[0] @ _SHARES).reshape(-1, 10).astype(np.float32))

    def _hands(self) -> Singles:
        lookups = self.lookups
        endings = np.eye(len(self.dealer_after), DEALER_DRAWS)
        worth = np.zeros((lookups.states, len(endings)))
        for _ in range(_LONGEST_HAND):
            endings = _SHARES @ endings[self.dealer_after]
        worth[: lookups.first_decision] = lookups.pays.reshape(-1, DEALER_DRAWS) @ endings.T
        raised = len(lookups.strategy.charts) * 3 // 5  # a count at which the bets are high
        after = lookups.after.reshape(-1, lookups.states, 10)[raised]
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


class Luck:
    """It is told of the player's cards and the dealer's. A place is as in the simulator."""

    def __init__(self, worths: Worths, cards: Cards, size: int) -> None:
        self._worths, self._cards, self._size = worths, cards, size
        self._by_shoe = np.zeros(len(cards) // size + 1, np.float32)
        # [place, rank]: the cards from there to the end of that shoe
        one, full = np.eye(10, _LANES, dtype=np.uint8), np.zeros(_LANES, np.uint8)
        full[:10] = full_shoe(size // 52)
        steps = (-one.view(np.uint64)).take(np.roll(cards, 1), axis=0)
        steps[0] = 0
        steps[::size] += full.view(np.uint64)
        self._left = np.cumsum(steps, axis=0, out=steps).view(np.uint8)

    def collect(self, shoes: Ints) -> Singles:
        """That of the round just played in each."""
        found = self._by_shoe.take(shoes)
        self._by_shoe[:] = 0
        return found

    def of_deal(self, places: list[Ints], insured: Ints) -> None:
        """The places of the first card, the upcard, the second card and the hole card."""
        before = np.zeros(len(places[0]), np.intp)
        for worth, at in zip(self._worths.deal, places, strict=True):
            self._add(at, worth.take(before, axis=0))
            before = 10 * before + self._cards.take(at)
        lookups = self._worths.lookups
        if lookups.rules.has_hole_card:
            lost, *_, won = lookups.insurance
            worth = np.tile(np.array([lost] * 9 + [won], np.float32), (len(insured), 1))
            self._add(places[-1][insured], worth)

    def of_draw(self, at: Ints, states: Ints, dealer: Ints) -> None:
        """`states` is [hand, card]: where each card would have led."""
        hand, known = self._worths.hand, self._worths.known.take(dealer)
        self._add(at, hand.take(states * hand.shape[1] + known[:, None]))

    def of_dealer(self, at: Ints, end: Ints, ending: Ints, dealer: Ints) -> None:
        """The dealer's draws from `at` up to `end`, against one finished hand."""
        worths = self._worths
        state, rows = worths.known.take(dealer), ending * len(worths.dealer_after)
        while len(drawing := np.flatnonzero(at < end)):
            at, end, state, rows = (each.take(drawing) for each in (at, end, state, rows))
            self._add(at, worths.dealer_draw.take(rows + state, axis=0))
            at, state = at + 1, worths.dealer_after.take(10 * state + self._cards.take(at))

    def _add(self, at: Ints, worth: Singles) -> None:
        """`worth` is [shoe, card]."""
        shoe = at // self._size
        left = self._left.take(at, axis=0).astype(np.float32)[:, :10]
        mean = np.einsum("ij,ij->i", left, worth) / ((shoe + 1) * self._size - at)
        self._by_shoe[shoe] += worth.take(10 * np.arange(len(at)) + self._cards.take(at)) - mean
