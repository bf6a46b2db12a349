"""The luck in a round, so that it can be taken out of the average.

A card's luck is what the hand is worth with it, less the mean of that over the cards that were
really left. That averages exactly zero, however rough the worths are, and it is nearly all of a
round's swing. So a result less its luck has the same mean, and needs far fewer rounds.

States and moves are those of `lookups`. Positions and `dealer_cards` are as in `simulator`.
"""

from itertools import accumulate
from math import ceil

import numpy as np
from numpy.typing import NDArray

from coach.game.cards import full_shoe
from coach.odds.lookups import BLACKJACK, DEALER_DRAWS, SPLIT, UNPLAYED, Ints, LookupTables

Cards = NDArray[np.uint8]
Float32s = NDArray[np.float32]

_CARD_CHANCES = np.array(full_shoe(1)) / 52  # in an infinite shoe
_MOST_DRAWS = 12  # that are followed in working out a hand's value
_ROW_WIDTH = 16  # a row of ten ranks is padded to this, so that the processor takes it whole
_CHUNK = 4096  # cards whose luck is worked out at a time, to stay in the processor's cache


class HandValueTables:
    """Rough expected values of unfinished hands, played by one chart from an infinite shoe.

    `table` has a row for each moment at which a card is dealt, with the hand's value after each
    rank. `dealer_cards` always has a second card in it, which is ignored if there is no hole card.
    """

    def __init__(self, lookups: LookupTables) -> None:
        """Tabulate a hand's rough expected value after each card that could come, at every stage.

        `lookups` holds the compiled plays and payouts. The values assume an infinite shoe, and
        serve to measure how lucky each card dealt was.
        """
        self.lookups = lookups
        self.dealer_after = lookups.dealer_after.reshape(-1, 10)  # [dealer's state, card]
        lone_upcards = np.arange(len(self.dealer_after))[-10:].repeat(10)
        # [dealer_cards]: the dealer's state while the player acts
        self.dealer_state = lookups.dealer_opening if lookups.rules.has_hole_card else lone_upcards
        self._state_values = self._value_each_state()  # [state, dealer's state]

        # For each of the four cards of the deal, a row for each sequence of cards before it.
        deal = [self._value_each_deal()]
        while len(deal[0]) > 1:
            deal.insert(0, (deal[0] @ _CARD_CHANCES).reshape(-1, 10))
        insurance_lost, *_, insurance_won = lookups.insurance
        parts = [
            *deal,
            np.array([[insurance_lost] * 9 + [insurance_won]]),
            self._state_values[: lookups.first_decision, self.dealer_after].reshape(-1, 10),
            self._values_after_each_card(lookups.state_after),
            self._values_after_each_card(lookups.split_state.reshape(-1, 10)),
        ]
        padding = [(0, 0), (0, _ROW_WIDTH - 10)]
        self.table = np.pad(np.concatenate(parts, dtype=np.float32), padding)
        # The row of the table at which each part starts.
        starts = list(accumulate(map(len, parts[:-1]), initial=0))
        self.deal_rows = starts[:-4]
        self.insurance_row, self.dealer_rows, self.move_rows, self.split_rows = starts[-4:]

    def _values_after_each_card(self, states: Ints) -> Float32s:
        """Look up the expected net win of each of the `states`, against every dealer's state.

        `states`, indexed [row, card], holds the number of the state that a player's hand reaches
        with each next card. The result is indexed [row x number of dealer's states + dealer's
        state, card].
        """
        return self._state_values[states].transpose(0, 2, 1).reshape(-1, 10)

    def _value_each_state(self) -> Float32s:
        """The expected net win of a hand in each state, indexed [state, dealer's state]."""
        lookups = self.lookups
        # [dealer's state, dealer's ending]: the chance of ending so
        endings = np.eye(len(self.dealer_after), DEALER_DRAWS)
        for _ in range(_MOST_DRAWS):
            endings = _CARD_CHANCES @ endings[self.dealer_after]
        values = np.zeros((lookups.state_count, len(endings)))
        values[: lookups.first_decision] = lookups.pays.reshape(-1, DEALER_DRAWS) @ endings.T
        # Use the chart for a fairly high count, since the bets are large there.
        chart_index = len(lookups.strategy.charts) * 3 // 5
        moves = lookups.chosen_move.reshape(-1, lookups.state_count)[chart_index]
        state_after = lookups.state_after[moves]
        for _ in range(_MOST_DRAWS):
            values = _CARD_CHANCES @ values[state_after]
        return values.astype(np.float32)

    def _value_each_deal(self) -> Float32s:
        """The expected net win after each four-card deal, as [first three cards, hole card]."""
        lookups = self.lookups
        first, upcard, second, hole = np.indices((10,) * 4).reshape(4, -1)
        dealer_state = self.dealer_state[10 * upcard + hole]
        state = lookups.opening_state[100 * first + 10 * upcard + second]
        state[lookups.ends_at_once[10 * upcard + hole] & (state != BLACKJACK)] = UNPLAYED
        split_states = lookups.split_state.reshape(-1, 10)[10 * first + upcard]
        if_split = 2 * self._state_values[split_states, dealer_state[:, None]] @ _CARD_CHANCES
        if_not_split = self._state_values[state, dealer_state]
        values: Float32s = np.where(state == SPLIT, np.float32(if_split), if_not_split)
        return values.reshape(-1, 10)


class LuckTracker:
    """Records the player's and the dealer's cards during a round, and then adds up their luck."""

    def __init__(self, hand_values: HandValueTables, cards: Cards, shoe_size: int) -> None:
        """Prepare to measure how much better or worse than average each card dealt turns out.

        `cards` is all the shoes laid end to end, each of `shoe_size` cards. `hand_values` gives a
        hand's expected value after any card.
        """
        self._hand_values = hand_values
        self._cards = cards
        self._shoe_size = shoe_size
        self._shoe_count = ceil(len(cards) / shoe_size)
        self._cards_left = _count_cards_left(np.resize(cards, (self._shoe_count, shoe_size)))
        self._positions: list[Ints] = []  # of each card that was dealt in this round
        self._rows: list[Ints] = []  # for each of those cards, its row in the table of values

    def collect(self, shoes: Ints) -> Float32s:
        """Return the luck of the round just played in each of these shoes, and clear the record.

        `shoes` are their indexes. A round's luck is the sum, over its recorded cards, of the hand's
        value with that card less its mean value over the cards that could have come.
        """
        empty = shoes[:0]  # so that there is always something to concatenate
        positions = np.concatenate([empty, *self._positions])
        rows = np.concatenate([empty, *self._rows])
        self._positions.clear()
        self._rows.clear()
        luck = np.empty(len(positions))
        for start in range(0, len(positions), _CHUNK):
            chunk = slice(start, start + _CHUNK)
            luck[chunk] = self._luck_of_cards(positions[chunk], rows[chunk])
        by_shoe = np.bincount(positions // self._shoe_size, luck, self._shoe_count)
        return by_shoe.take(shoes).astype(np.float32)

    def record_deal(self, positions: list[Ints], insured: Ints) -> None:
        """Record the four cards of the deal, and the hole card again in the `insured` shoes.

        `positions` are four arrays, of where in each shoe the first card, the upcard, the second
        card and the hole card lie. The hole card's second record measures the insurance bet's luck.
        """
        hand_values = self._hand_values
        earlier_cards = np.zeros(len(positions[0]), np.intp)  # as the digits of one number
        for first_row, position in zip(hand_values.deal_rows, positions, strict=True):
            self._record(position, first_row + earlier_cards)
            earlier_cards = 10 * earlier_cards + self._cards.take(position)
        if hand_values.lookups.rules.has_hole_card:
            self._record(positions[-1][insured], np.full(len(insured), hand_values.insurance_row))

    def record_move(self, position: Ints, moves: Ints, dealer_cards: Ints) -> None:
        """Record the next card for hands that make these moves, so that its luck can be added up.

        Each array has an entry for each hand: the index of that card among all the shoes' cards,
        the move's number in the look-up tables, and 10 x the upcard + the hole card. A move that
        draws no card has no luck.
        """
        rows = self._rows_against_dealer(moves, dealer_cards)
        self._record(position, self._hand_values.move_rows + rows)

    def record_split_card(self, position: Ints, hands: Ints, dealer_cards: Ints) -> None:
        """Record the second card of split hands, so that its luck can be added up.

        Each array has an entry for each hand. `position` is the card's index among all the shoes'
        cards. `hands` is the row of `split_state` for the pair, the upcard and the stage of the
        split. `dealer_cards` is 10 x the upcard + the hole card.
        """
        rows = self._rows_against_dealer(hands, dealer_cards)
        self._record(position, self._hand_values.split_rows + rows)

    def record_dealer_draws(
        self, position: Ints, stop: Ints, ending: Ints, dealer_cards: Ints
    ) -> None:
        """Record the cards that the dealer drew in each shoe, so that their luck can be added up.

        They lie from index `position` up to, but not including, `stop`. `ending` is the number of
        the way that the player's hand finished, and `dealer_cards` is 10 x the upcard + the hole
        card.
        """
        hand_values = self._hand_values
        state = hand_values.dealer_state.take(dealer_cards)
        rows = hand_values.dealer_rows + ending * len(hand_values.dealer_after)
        while len(drawing := (position < stop).nonzero()[0]):
            position = position.take(drawing)
            stop = stop.take(drawing)
            state = state.take(drawing)
            rows = rows.take(drawing)
            self._record(position, rows + state)
            state = hand_values.dealer_after.take(10 * state + self._cards.take(position))
            position = position + 1

    def _rows_against_dealer(self, rows: Ints, dealer_cards: Ints) -> Ints:
        """The row of values for each move or split hand, against the cards that the dealer holds.

        `rows` are the numbers of the moves or split hands, each of which has a row for every
        dealer's state. `dealer_cards` is 10 x the upcard + the hole card. The result counts from
        the start of the value table's part for moves, or for splits.
        """
        hand_values = self._hand_values
        return rows * len(hand_values.dealer_after) + hand_values.dealer_state.take(dealer_cards)

    def _record(self, position: Ints, rows: Ints) -> None:
        """Keep the cards at these positions in the shoes, until the round's luck is added up.

        `rows` gives each card's row in the table of the hand's value after each possible rank.
        """
        self._positions.append(position)
        self._rows.append(rows)

    def _luck_of_cards(self, position: Ints, rows: Ints) -> NDArray[np.float64]:
        """The hand's value with each card that came, less its mean over all the cards left.

        `position` is each card's index among all the shoes' cards, and `rows` is its row in the
        table of the hand's value after each possible rank.
        """
        table = self._hand_values.table
        shoe = position // self._shoe_size
        dealt = position - shoe * self._shoe_size
        left = self._cards_left.take(dealt * self._shoe_count + shoe, axis=0).astype(np.float32)
        mean = np.einsum("ij,ij->i", left, table.take(rows, axis=0)) / (self._shoe_size - dealt)
        actual = table.take(_ROW_WIDTH * rows + self._cards.take(position))
        luck: NDArray[np.float64] = actual - mean
        return luck


def _count_cards_left(shoes: Cards) -> Cards:
    """How many cards of each rank are left in each shoe, after each number of cards is dealt.

    The result is indexed [cards dealt x number of shoes + shoe, rank].
    """
    shoe_count, size = shoes.shape
    one_card = np.eye(10, _ROW_WIDTH, dtype=np.uint8)
    left = np.zeros((size, shoe_count, _ROW_WIDTH), np.uint8)
    left[0, :, :10] = full_shoe(size // 52)
    for dealt, cards in enumerate(np.ascontiguousarray(shoes.T[:-1])):
        np.subtract(left[dealt], one_card.take(cards, axis=0), out=left[dealt + 1])
    return left.reshape(-1, _ROW_WIDTH)
