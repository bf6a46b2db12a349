"""Play many shoes at once, a round at a time. Each step keeps only the hands still drawing."""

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
from coach.odds.luck import Cards, HandValueTables, LuckTracker, Singles

_CARDS_AT_ONCE = 6_000_000
_MOST_SHOES = 40_000
_OVERRUN = 256  # cards after the last shoe, for a round that runs past its end


class SimulatedShoes(NamedTuple):
    """But for the cards, each is indexed [round, shoe]."""

    shoes: Cards
    dealt: NDArray[np.bool_]  # False once the shoe's cut card is out
    nets: NDArray[np.int16]  # on a bet of `Lookups.bet` for each hand
    luck: Singles  # the part of that which was luck, where it was measured
    counts: NDArray[np.uint8]  # when the bet was made, as a place among the strategy's charts
    starts: NDArray[np.int16]  # the cards of the shoe that were out before the round


def batches(
    lookups: LookupTables, seed: int, most_cards: int, *, with_luck: bool = False
) -> Iterator[tuple[SimulatedShoes, float]]:
    """Batch after batch, each with the share of `most_cards` shuffled so far.

    The work goes by the cards, however few rounds a shallow deal or a full table makes of them.
    """
    size, worths = 52 * lookups.rules.decks, HandValueTables(lookups) if with_luck else None
    shoes = min(_CARDS_AT_ONCE // size, _MOST_SHOES) // (1 + with_luck)  # which takes more memory
    shoes = min(shoes, most_cards // size)
    most = most_cards // (shoes * size)
    for number in range(most):
        rng = np.random.Generator(np.random.SFC64([number, int(seed < 0), abs(seed)]))
        yield play(lookups, shuffled(lookups.rules.decks, shoes, rng), worths), (number + 1) / most


def shuffled(decks: int, shoes: int, rng: np.random.Generator) -> Cards:
    """[shoe, place]. Sorting random keys, with a card in the low bits of each, beats shuffling."""
    cards = np.repeat(np.arange(10, dtype=np.uint32), np.array(full_shoe(decks), dtype=int))
    keys = rng.bit_generator.random_raw((shoes, len(cards) // 2)).view(np.uint32)
    keys &= np.uint32(0xFFFFFFF0)
    keys |= cards
    keys.sort()
    return keys.astype(np.uint8) & np.uint8(15)


def play(
    lookups: LookupTables, shoes: Cards, worths: HandValueTables | None = None
) -> SimulatedShoes:
    """Deal each shoe to its cut card.

    Where the table shuffles every round, each shoe gives a fixed number of rounds instead. With no
    cut card to favour some, each of those is as good as a round from a fresh shoe.
    """
    size = shoes.shape[1]
    cut = lookups.depth * size or size
    most = int(cut) // 4 + 1 if lookups.depth else max(1, (size - 24) // 7)
    shape = most, len(shoes)
    dealt, counts = np.zeros(shape, bool), np.zeros(shape, np.uint8)
    nets, starts = np.zeros(shape, np.int16), np.zeros(shape, np.int16)
    luck = np.zeros(shape, np.float32)
    dealing = _ShoeBatch(lookups, shoes, worths)
    open_ = np.arange(len(shoes))
    place = open_ * size
    for turn in range(most):
        among = open_ if len(open_) < len(shoes) else slice(None)
        at_bet = dealing.count_before(place)
        dealt[turn, among], counts[turn, among] = True, at_bet
        starts[turn, among] = place - open_ * size
        nets[turn, among] = dealing.round(place, at_bet)
        if dealing.luck:
            luck[turn, among] = dealing.luck.collect(open_)
        if not (going := place - open_ * size < cut).all():
            open_, place = open_[going], place[going]
        if not len(open_):
            break
    played = slice(turn + 1)
    return SimulatedShoes(
        shoes, dealt[played], nets[played], luck[played], counts[played], starts[played]
    )


class _CountAtEachCard:
    """The count at each place. One number holds both the running count and the cards seen."""

    def __init__(self, strategy: SimulatedStrategy, cards: Cards, size: int) -> None:
        halves = np.multiply(strategy.tags or (), 2).astype(np.int32)
        reach = int(np.abs(halves) @ full_shoe(size // 52))
        self._steps = np.tile(halves * size + 1, 10)  # [dealer], and so [card] too
        self._sums = np.empty(len(cards) + 1, np.int32)
        self._sums[0], self._sums[1:] = reach * size, self._steps[cards]
        # With each shoe's sum taken off at its end, one sum runs through them all.
        self._sums[size::size] -= self._sums[1 : size + 1].sum()
        np.cumsum(self._sums, out=self._sums)
        running, seen = np.divmod(np.arange((2 * reach + 1) * size), size)
        running = (running - reach) / 2
        # 52 x running is exact, so a true count that is whole is not rounded below itself.
        counts = (
            52 * running / (size - seen) if strategy.start is None else running + strategy.start
        )
        charts = np.floor(counts).astype(np.intp) - strategy.lowest
        self._charts: Ints = charts.clip(0, len(strategy.charts) - 1)

    def count_before(self, place: Ints, dealer: Ints | None) -> Ints:
        sums = self._sums.take(place)
        if dealer is not None:
            sums -= self._steps.take(dealer)
        return self._charts.take(sums, mode="clip")


class _FinishedHands(NamedTuple):
    """How one seat's hands ended."""

    first: Ints  # [shoe]: the hand with the original bet
    split: Ints  # the shoes in which there are more
    later: Ints  # [hand, each of those shoes], with SPLIT for none


class _ShoeBatch:
    """The shoes lie end to end, and a `place` is that of a shoe's next card.

    A `dealer` is 10 x the upcard + the hole card.
    """

    def __init__(self, lookups: LookupTables, shoes: Cards, worths: HandValueTables | None) -> None:
        self._lookups = lookups
        self._size = shoes.shape[1]
        self._cards = np.concatenate([shoes.ravel(), np.resize(shoes[0], _OVERRUN)])
        self._hidden = int(lookups.rules.has_hole_card)
        self.luck = worths and LuckTracker(worths, self._cards, self._size)
        strategy = lookups.strategy
        self._seen = _CountAtEachCard(strategy, self._cards, self._size) if strategy.tags else None

    def count_before(self, place: Ints, dealer: Ints | None = None) -> Ints | int:
        """The count as a place among the charts. A `dealer`'s hole card is dealt, but not seen."""
        return self._seen.count_before(place, dealer if self._hidden else None) if self._seen else 0

    def round(self, place: Ints, counts: Ints | int) -> Ints:
        """The net of one round from each place, which moves on past the round's cards."""
        hands = self._lookups.hands
        if hands.min() == hands.max():
            return self._round(place, hands[0])
        nets, played = np.zeros(len(place), np.intp), hands.take(counts)
        for ours in np.unique(hands):
            alike = np.flatnonzero(played == ours)
            at = place.take(alike)
            nets[alike] = self._round(at, ours)
            place[alike] = at
        return nets

    def _round(self, place: Ints, ours: int) -> Ints:
        """With so many seats of the player's, after those of the others."""
        lookups, start = self._lookups, place.copy()
        charts = (*lookups.others, *[None] * ours)
        seats = len(charts)
        cards = [self._cards[n:].take(place).astype(np.intp) for n in range(2 * seats + 2)]
        up, dealer = cards[seats], 10 * cards[seats] + cards[-1]
        place += 2 * seats + 1 + self._hidden
        insured = over = place[:0]
        if self._hidden:
            over = np.flatnonzero(lookups.ends_at_once.take(dealer))
        if self._seen:
            offered = np.flatnonzero(up == 0)
            insured = offered[lookups.insures[self.count_before(place[offered], dealer[offered])]]

        live, ended = np.zeros(len(place), bool), []
        for seat, chart in enumerate(charts):
            first, second = cards[seat], cards[seats + 1 + seat]
            state = lookups.opening.take(100 * first + 10 * up + second)
            state[over] = np.where(state[over] == BLACKJACK, BLACKJACK, UNPLAYED)
            ended.append(hands := self._play_seat(state, first, place, dealer, chart))
            live |= lookups.is_live.take(hands.first)
            live[hands.split] |= lookups.is_live[hands.later].any(axis=0)

        draws_from = place.copy()
        total = self._play_dealer(dealer, live, place)
        nets = np.zeros(len(place), np.intp)
        nets[insured] = ours * lookups.insurance[total[insured]]
        for seat in range(seats - ours, seats):
            state, split, later = ended[seat]
            nets += lookups.pays.take(state * DEALER_DRAWS + total)
            nets[split] += lookups.pays_later[later * DEALER_DRAWS + total[split]].sum(axis=0)
            if self.luck:
                deal = seat, seats, seats + 1 + seat, 2 * seats + 1
                self.luck.of_deal([start + n for n in deal], insured)
                self.luck.of_dealer(draws_from, place, state, dealer)
                for hand in later:
                    self.luck.of_dealer(draws_from[split], place[split], hand, dealer[split])
        return nets

    def _play_seat(
        self, state: Ints, first: Ints, place: Ints, dealer: Ints, chart: int | None
    ) -> _FinishedHands:
        """With no `chart` given, the seat is the player's, and the count chooses it."""
        self._play_hands(state, place, dealer, chart)
        split = np.flatnonzero(state == SPLIT)
        at = place[split]
        hands = self._play_splits(first[split], at, dealer[split], chart)
        place[split], state[split] = at, hands[0]
        return _FinishedHands(state, split, hands[1:])

    def _play_hands(self, state: Ints, place: Ints, dealer: Ints, chart: int | None) -> None:
        """Until each has ended, or is to be split."""
        lookups = self._lookups
        playing = np.flatnonzero(state >= lookups.first_decision)
        while len(playing):
            at, now = place.take(playing), state.take(playing)
            if chart is not None:
                now += lookups.states * chart
            elif self._seen:
                now += lookups.states * self.count_before(at, dealer.take(playing))
            move = lookups.move.take(now)
            if self.luck and chart is None:
                self.luck.of_move(at, move, dealer.take(playing))
            place[playing] = at + lookups.draws.take(move)
            state[playing] = now = lookups.moves.take(10 * move + self._cards.take(at))
            playing = playing.compress(now >= lookups.first_decision)

    def _play_splits(self, pair: Ints, place: Ints, dealer: Ints, chart: int | None) -> Ints:
        """[hand, shoe]: how each hand ended, or SPLIT for none. The original bet's comes first."""
        lookups = self._lookups
        endings = np.full((lookups.rules.max_hands, len(pair)), SPLIT)
        held, done = np.full(len(pair), 2), np.zeros(len(pair), dtype=np.intp)
        playing, start = np.arange(len(pair)), 10 * pair + dealer // 10
        while len(playing):
            at = place[playing]
            block = (done[playing] > 0) * (len(endings) - 1) + held[playing] - 2
            row = 100 * block + start[playing]
            if self.luck and chart is None:
                self.luck.of_split(at, row, dealer[playing])
            state = lookups.split_hand[10 * row + self._cards[at]]
            at = at + 1
            self._play_hands(state, at, dealer[playing], chart)
            place[playing], endings[done[playing], playing] = at, state
            held[playing] += state == SPLIT
            done[playing] += state != SPLIT
            playing = playing[done[playing] < held[playing]]
        passing = lookups.passes_the_bet_on[endings[0]]
        endings[:2, passing] = endings[1::-1, passing]
        return endings

    def _play_dealer(self, dealer: Ints, live: NDArray[np.bool_], place: Ints) -> Ints:
        lookups = self._lookups
        if not self._hidden:
            dealer = dealer // 10 * 10 + self._cards.take(place)
            place += 1
        state: Ints = lookups.dealer_opening.take(dealer)
        drawing = np.flatnonzero(live & (state >= DEALER_DRAWS))
        while len(drawing):
            at = place.take(drawing)
            place[drawing] = at + 1
            state[drawing] = now = lookups.dealer_after.take(
                10 * state.take(drawing) + self._cards.take(at)
            )
            drawing = drawing.compress(now >= DEALER_DRAWS)
        state *= state < DEALER_DRAWS  # against no live hand, any total will do
        return state
