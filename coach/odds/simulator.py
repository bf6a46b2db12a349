"""The simulator, which plays thousands of shoes at once, a round at a time.

An array has an entry for each shoe, and each step keeps only the hands that are still drawing. All
the plays and payouts come from `LookupTables`. Three names are used throughout:

- A `position` is that of a shoe's next card, with all the shoes laid end to end in one array.
- `dealer_cards` is 10 x the upcard + the hole card, where a card is 0 for an ace to 9 for a ten.
- A `chart_index` says which of the strategy's charts applies, and so stands for the count.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from coach.game.cards import full_shoe
from coach.odds.lookups import (
    BLACKJACK,
    DEALER_DRAWS,
    SPLIT,
    UNPLAYED,
    Ints,
    LookupTables,
    SimulatedStrategy,
)
from coach.odds.luck import Cards, Float32s, HandValueTables, LuckTracker

_CARDS_PER_BATCH = 6_000_000
_MOST_SHOES_PER_BATCH = 40_000
_SPARE_CARDS = 256  # added after the last shoe, for a round that runs past its end


class SimulatedShoes(NamedTuple):
    """The results of a batch of shoes. Every array but `shoes` is indexed [round, shoe]."""

    shoes: Cards  # [shoe, position in it]
    dealt: NDArray[np.bool_]  # whether the round was played: False once the cut card is out
    nets: NDArray[np.int16]  # the net win, with `LookupTables.bet` on each hand
    luck: Float32s  # the part of the net win that was luck; 0 if that was not measured
    counts: NDArray[np.uint8]  # the count when the bet was made, as an index into the charts
    starts: NDArray[np.int16]  # how many cards of the shoe were out before the round


def simulate_batches(
    lookups: LookupTables, seed: int, most_cards: int, *, with_luck: bool = False
) -> Iterator[tuple[SimulatedShoes, float]]:
    """Shuffle and play batches of shoes. Yield each, with the share of `most_cards` used so far.

    `lookups` holds the compiled rules and strategy. `with_luck` also measures how much of each
    round's result came from better or worse cards than average.

    The limit is on cards because the work goes by the cards, however few rounds a shallow deal or a
    full table makes of them.
    """
    decks = lookups.rules.decks
    shoe_size = 52 * decks
    shoe_count = min(_CARDS_PER_BATCH // shoe_size, _MOST_SHOES_PER_BATCH)
    hand_values = None
    if with_luck:
        hand_values = HandValueTables(lookups)
        shoe_count //= 2  # measuring luck takes more memory
    shoe_count = min(shoe_count, most_cards // shoe_size)
    batch_count = most_cards // (shoe_count * shoe_size)
    for number in range(batch_count):
        rng = np.random.Generator(np.random.SFC64([number, int(seed < 0), abs(seed)]))
        share_done = (number + 1) / batch_count
        yield play_shoes(lookups, shuffled_shoes(decks, shoe_count, rng), hand_values), share_done


def shuffled_shoes(decks: int, shoes: int, rng: np.random.Generator) -> Cards:
    """Make so many shuffled shoes, indexed [shoe, position in it].

    A card is 0 for an ace to 9 for any ten-value card.
    """
    # Sorting random keys, with a card in the low bits of each, is faster than shuffling.
    cards = np.repeat(np.arange(10, dtype=np.uint32), np.array(full_shoe(decks), dtype=int))
    keys = rng.bit_generator.random_raw((shoes, len(cards) // 2)).view(np.uint32)
    keys &= np.uint32(0xFFFFFFF0)
    keys |= cards
    keys.sort()
    return keys.astype(np.uint8) & np.uint8(15)


def play_shoes(
    lookups: LookupTables, shoes: Cards, hand_values: HandValueTables | None = None
) -> SimulatedShoes:
    """Play each shoe to its cut card. With `hand_values`, measure each round's luck too.

    Where the table shuffles every round, each shoe gives a fixed number of rounds instead. With no
    cut card to favour some, each of those is as good as a round from a fresh shoe.

    A round's luck is the part of its result that came from better or worse cards than average.
    """
    size = shoes.shape[1]
    if lookups.depth:
        cut = lookups.depth * size
        most_rounds = int(cut) // 4 + 1
    else:
        cut = size
        most_rounds = max(1, (size - 24) // 7)
    shape = (most_rounds, len(shoes))
    dealt = np.zeros(shape, bool)
    counts = np.zeros(shape, np.uint8)
    nets = np.zeros(shape, np.int16)
    starts = np.zeros(shape, np.int16)
    luck = np.zeros(shape, np.float32)

    batch = _ShoeBatch(lookups, shoes, hand_values)
    active = np.arange(len(shoes))  # the shoes that have not reached the cut card
    position = active * size
    for round_number in range(most_rounds):
        columns = active if len(active) < len(shoes) else slice(None)  # a slice is faster
        chart_index = batch.chart_index_at(position)
        dealt[round_number, columns] = True
        counts[round_number, columns] = chart_index
        starts[round_number, columns] = position - active * size
        nets[round_number, columns] = batch.play_round(position, chart_index)
        if batch.luck:
            luck[round_number, columns] = batch.luck.collect(active)
        before_cut = position - active * size < cut
        if not before_cut.all():
            active = active[before_cut]
            position = position[before_cut]
        if not len(active):
            break
    played = slice(round_number + 1)
    return SimulatedShoes(
        shoes, dealt[played], nets[played], luck[played], counts[played], starts[played]
    )


class _CountAtEachCard:
    """The count before every card of every shoe, worked out in advance.

    One integer packs both things that a count depends on. It is the shoe's size times the running
    count, plus the number of cards seen. The running count is in halves, and is offset so that it
    is never negative.
    """

    def __init__(self, strategy: SimulatedStrategy, cards: Cards, size: int) -> None:
        """Work out the count before every card, in the strategy's counting system.

        `cards` is all the shoes laid end to end, and `size` is the number of cards in one shoe.
        """
        halves = np.multiply(strategy.tags or (), 2).astype(np.int32)
        offset = int(np.abs(halves) @ full_shoe(size // 52))  # no running count gets further out
        # [card]: what it adds. Repeated ten times, so that `dealer_cards` finds the hole card's.
        self._increments = np.tile(halves * size + 1, 10)
        self._packed = np.empty(len(cards) + 1, np.int32)  # [position]
        self._packed[0] = offset * size
        self._packed[1:] = self._increments[cards]
        # Each shoe's total is taken off at its end, so one cumulative sum can run through them all.
        self._packed[size::size] -= self._packed[1 : size + 1].sum()
        np.cumsum(self._packed, out=self._packed)

        running, seen = np.divmod(np.arange((2 * offset + 1) * size), size)
        running = (running - offset) / 2
        if strategy.start is None:
            # 52 x running is exact, so a true count that is whole is not rounded below itself.
            counts = 52 * running / (size - seen)
        else:
            counts = running + strategy.start
        indexes = np.floor(counts).astype(np.intp) - strategy.lowest
        self._chart_indexes: Ints = indexes.clip(0, len(strategy.charts) - 1)  # [packed integer]

    def chart_index_at(self, position: Ints, dealer_cards: Ints | None) -> Ints:
        """The index of the chart for the count of the cards before each position.

        The strategy has a chart for each count, and a position indexes all the shoes laid end to
        end. If `dealer_cards` are given, as 10 x the upcard + the hole card, the hole card is left
        out of the count.
        """
        packed = self._packed.take(position)
        if dealer_cards is not None:
            packed -= self._increments.take(dealer_cards)
        return self._chart_indexes.take(packed, mode="clip")


class _FinishedHands(NamedTuple):
    """How one seat's hands ended, in each shoe."""

    first: Ints  # [shoe]: the ending of the hand with the original bet
    split_shoes: Ints  # the shoes in which the seat split
    later: Ints  # [hand, each of those shoes]: the other hands' endings, with SPLIT for no hand


class _ShoeBatch:
    """Plays rounds in many shoes at once.

    Every method that deals cards advances the `position` array that it is given, in place. A
    `fixed_chart` is the index of another player's chart. It is None for our own player, whose chart
    depends on the count.
    """

    def __init__(
        self, lookups: LookupTables, shoes: Cards, hand_values: HandValueTables | None
    ) -> None:
        """Prepare to play these shuffled `shoes` side by side, by the strategy in `lookups`.

        With `hand_values`, it also measures how much better or worse than average each card dealt
        is.
        """
        size = shoes.shape[1]
        self._lookups = lookups
        self._cards = np.concatenate([shoes.ravel(), np.resize(shoes[0], _SPARE_CARDS)])
        self._hole_cards = int(lookups.rules.has_hole_card)  # 1 or 0
        self.luck = LuckTracker(hand_values, self._cards, size) if hand_values else None
        strategy = lookups.strategy
        self._counts = _CountAtEachCard(strategy, self._cards, size) if strategy.tags else None

    def chart_index_at(self, position: Ints, dealer_cards: Ints | None = None) -> Ints | int:
        """The index of the chart for the count at each position, or 0 if nobody is counting.

        During a round, pass `dealer_cards`, so that a hole card is not counted before it is seen.
        """
        if not self._counts:
            return 0
        return self._counts.chart_index_at(position, dealer_cards if self._hole_cards else None)

    def play_round(self, position: Ints, chart_index: Ints | int) -> Ints:
        """Play one round in each shoe, and return our player's net win in each.

        `position` is the index of each shoe's next card, and is advanced in place. `chart_index`
        stands for each shoe's count, which decides how many hands our player takes.
        """
        hands_by_count = self._lookups.hands
        if hands_by_count.min() == hands_by_count.max():
            return self._play_round_on_seats(position, hands_by_count[0])
        nets = np.zeros(len(position), np.intp)
        hands_by_shoe = hands_by_count.take(chart_index)
        for our_seats in np.unique(hands_by_count):
            shoes = np.flatnonzero(hands_by_shoe == our_seats)
            their_position = position.take(shoes)
            nets[shoes] = self._play_round_on_seats(their_position, our_seats)
            position[shoes] = their_position
        return nets

    def _play_round_on_seats(self, position: Ints, our_seats: int) -> Ints:
        """Play one round in each shoe, and return our player's net win in each.

        Our player plays `our_seats` hands, after any other players. `position` is the index of each
        shoe's next card, and is advanced in place.
        """
        lookups = self._lookups
        round_start = position.copy()
        fixed_charts = (*lookups.other_charts, *[None] * our_seats)
        seats = len(fixed_charts)
        # The deal: a card to each seat, the upcard, a second card to each seat, and the hole card.
        cards = [self._cards[n:].take(position).astype(np.intp) for n in range(2 * seats + 2)]
        upcard = cards[seats]
        dealer_cards = 10 * upcard + cards[-1]
        position += 2 * seats + 1 + self._hole_cards

        insured = ended_by_peek = position[:0]  # both are lists of shoes, and start empty
        if self._hole_cards:
            ended_by_peek = np.flatnonzero(lookups.ends_at_once.take(dealer_cards))
        if self._counts:
            offered = np.flatnonzero(upcard == 0)
            chart_index = self.chart_index_at(position[offered], dealer_cards[offered])
            insured = offered[lookups.insures[chart_index]]

        any_live = np.zeros(len(position), bool)  # whether the dealer has a hand to draw against
        finished = []
        for seat, fixed_chart in enumerate(fixed_charts):
            first = cards[seat]
            second = cards[seats + 1 + seat]
            state = lookups.opening_state.take(100 * first + 10 * upcard + second)
            state[ended_by_peek] = np.where(state[ended_by_peek] == BLACKJACK, BLACKJACK, UNPLAYED)
            hands = self._play_seat(state, first, position, dealer_cards, fixed_chart)
            finished.append(hands)
            any_live |= lookups.is_live.take(hands.first)
            any_live[hands.split_shoes] |= lookups.is_live[hands.later].any(axis=0)

        dealer_start = position.copy()
        dealer_ending = self._play_dealer(dealer_cards, any_live, position)
        nets = np.zeros(len(position), np.intp)
        nets[insured] = our_seats * lookups.insurance[dealer_ending[insured]]
        for seat in range(seats - our_seats, seats):
            ending, split, later_endings = finished[seat]
            nets += lookups.pays.take(ending * DEALER_DRAWS + dealer_ending)
            later_nets = lookups.pays_later[later_endings * DEALER_DRAWS + dealer_ending[split]]
            nets[split] += later_nets.sum(axis=0)
            if self.luck:
                deal_offsets = (seat, seats, seats + 1 + seat, 2 * seats + 1)
                self.luck.record_deal([round_start + n for n in deal_offsets], insured)
                self.luck.record_dealer_draws(dealer_start, position, ending, dealer_cards)
                for later_ending in later_endings:
                    self.luck.record_dealer_draws(
                        dealer_start[split], position[split], later_ending, dealer_cards[split]
                    )
        return nets

    def _play_seat(
        self,
        state: Ints,
        first_card: Ints,
        position: Ints,
        dealer_cards: Ints,
        fixed_chart: int | None,
    ) -> _FinishedHands:
        """Play one seat's hand to the end in every shoe, with any hands that it is split into.

        By shoe, `state` is the two-card hand's state number, `first_card` the card that a split
        would keep, and `dealer_cards` 10 x the upcard + the hole card. `position`, the index of the
        next card, is advanced in place. `fixed_chart` is the index of another player's chart, or
        None for our player, whose chart depends on the count.
        """
        self._play_hands(state, position, dealer_cards, fixed_chart)
        split = np.flatnonzero(state == SPLIT)
        split_position = position[split]
        endings = self._play_splits(
            first_card[split], split_position, dealer_cards[split], fixed_chart
        )
        position[split] = split_position
        state[split] = endings[0]
        return _FinishedHands(state, split, endings[1:])

    def _play_hands(
        self, state: Ints, position: Ints, dealer_cards: Ints, fixed_chart: int | None
    ) -> None:
        """Play one hand in each shoe until it ends or is to be split, updating `state` in place.

        By shoe, `state` is the hand's state number, and `dealer_cards` is 10 x the upcard + the
        hole card. `position`, the index of the next card, is advanced in place. `fixed_chart` is
        the index of another player's chart, or None for our player, whose chart depends on the
        count.
        """
        lookups = self._lookups
        playing = np.flatnonzero(state >= lookups.first_decision)
        while len(playing):
            next_card = position.take(playing)
            entry = state.take(playing)  # into `chosen_move`, once the chart's offset is added
            if fixed_chart is not None:
                entry += lookups.state_count * fixed_chart
            elif self._counts:
                chart_index = self.chart_index_at(next_card, dealer_cards.take(playing))
                entry += lookups.state_count * chart_index
            move = lookups.chosen_move.take(entry)
            if self.luck and fixed_chart is None:
                self.luck.record_move(next_card, move, dealer_cards.take(playing))
            position[playing] = next_card + lookups.takes_card.take(move)
            new_state = lookups.state_after.take(10 * move + self._cards.take(next_card))
            state[playing] = new_state
            playing = playing.compress(new_state >= lookups.first_decision)

    def _play_splits(
        self, pair: Ints, position: Ints, dealer_cards: Ints, fixed_chart: int | None
    ) -> Ints:
        """Split a pair in each shoe, play all its hands, and return their endings as [hand, shoe].

        An ending is a finished hand's state number. The hand with the original bet comes first, and
        SPLIT stands for a hand that is not there.

        `pair` is the card that is split, and `dealer_cards` is 10 x the upcard + the hole card.
        `position`, the index of the next card, is advanced in place. `fixed_chart` is the index of
        another player's chart, or None for our player, whose chart depends on the count.
        """
        lookups = self._lookups
        max_hands = lookups.rules.max_hands
        endings = np.full((max_hands, len(pair)), SPLIT)
        hands_held = np.full(len(pair), 2)
        hands_done = np.zeros(len(pair), dtype=np.intp)
        pair_and_upcard = 10 * pair + dealer_cards // 10
        playing = np.arange(len(pair))
        while len(playing):
            next_card = position[playing]
            # Index the first four axes of `split_state`. The hand's second card is the fifth.
            is_later_hand = hands_done[playing] > 0
            block = is_later_hand * (max_hands - 1) + hands_held[playing] - 2
            row = 100 * block + pair_and_upcard[playing]
            if self.luck and fixed_chart is None:
                self.luck.record_split_card(next_card, row, dealer_cards[playing])
            state = lookups.split_state[10 * row + self._cards[next_card]]
            next_card = next_card + 1
            self._play_hands(state, next_card, dealer_cards[playing], fixed_chart)
            position[playing] = next_card
            endings[hands_done[playing], playing] = state
            hands_held[playing] += state == SPLIT
            hands_done[playing] += state != SPLIT
            playing = playing[hands_done[playing] < hands_held[playing]]
        # Where the original bet passes on to the second hand, swap the first two.
        passes_on = lookups.passes_the_bet_on[endings[0]]
        endings[:2, passes_on] = endings[1::-1, passes_on]
        return endings

    def _play_dealer(self, dealer_cards: Ints, any_live: NDArray[np.bool_], position: Ints) -> Ints:
        """Play the dealer's hand in each shoe, and return an index for how it ended.

        `dealer_cards` is 10 x the upcard + the hole card. `position`, the index of the next card,
        is advanced in place. The dealer takes a third card only where `any_live` says that there is
        a hand to beat.
        """
        lookups = self._lookups
        if not self._hole_cards:  # the second card is dealt only now
            dealer_cards = dealer_cards // 10 * 10 + self._cards.take(position)
            position += 1
        state: Ints = lookups.dealer_opening.take(dealer_cards)
        drawing = np.flatnonzero(any_live & (state >= DEALER_DRAWS))
        while len(drawing):
            next_card = position.take(drawing)
            position[drawing] = next_card + 1
            new_state = lookups.dealer_after.take(
                10 * state.take(drawing) + self._cards.take(next_card)
            )
            state[drawing] = new_state
            drawing = drawing.compress(new_state >= DEALER_DRAWS)
        # A hand that was left unfinished gets ending 0: against no live hand, any total will do.
        state *= state < DEALER_DRAWS
        return state
