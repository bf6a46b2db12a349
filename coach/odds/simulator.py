"""Play many shoes at once, a round at a time. Each step keeps only the hands still drawing."""

import os
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from coach.game.cards import full_shoe
from coach.odds.tables import (
    DEALER_DRAWS,
    FIRST_DECISION,
    NATURAL,
    SPLIT,
    Ints,
    Tables,
)

Cards = NDArray[np.uint8]
T = TypeVar("T")

_CARDS_AT_ONCE = 6_000_000
_MOST_SHOES = 40_000
_OVERRUN = 128  # cards after the last shoe, for a round that runs past its end
_THREADS = min(2, os.cpu_count() or 1)


class Played(NamedTuple):
    """Each is indexed [round, shoe]."""

    dealt: NDArray[np.bool_]  # False once the shoe's cut card is out
    nets: NDArray[np.int16]  # on a bet of `Tables.bet`
    counts: NDArray[np.uint8]  # when the bet was made, as a place among the strategy's charts


def batches(
    tables: Tables, seed: int, summarise: Callable[[Played], T], threads: int = _THREADS
) -> Iterator[T]:
    """Summaries of batch after batch, without end. The number of threads does not change them."""
    size = 52 * tables.rules.decks
    shoes = min(_CARDS_AT_ONCE // size, _MOST_SHOES)

    def batch(number: int) -> T:
        rng = np.random.Generator(np.random.SFC64([number, int(seed < 0), abs(seed)]))
        return summarise(play(tables, shuffled(tables.rules.decks, shoes, rng)))

    with ThreadPoolExecutor(threads) as pool:
        for first in count(step=threads):
            yield from pool.map(batch, range(first, first + threads))


def shuffled(decks: int, shoes: int, rng: np.random.Generator) -> Cards:
    """[shoe, place]. Sorting random keys, with a card in the low bits of each, beats shuffling."""
    cards = np.repeat(np.arange(10, dtype=np.uint32), np.array(full_shoe(decks), dtype=int))
    keys = rng.bit_generator.random_raw((shoes, len(cards) // 2)).view(np.uint32)
    keys &= np.uint32(0xFFFFFFF0)
    keys |= cards
    keys.sort()
    return keys.astype(np.uint8) & np.uint8(15)


def play(tables: Tables, shoes: Cards) -> Played:
    """Deal each shoe to its cut card.

    Where the table shuffles every round, each shoe gives a fixed number of rounds instead. With no
    cut card to favour some, each of those is as good as a round from a fresh shoe.
    """
    size, penetration = shoes.shape[1], tables.rules.penetration
    cut, most = (
        (penetration * size, size // 4 + 1) if penetration else (size, max(1, (size - 24) // 7))
    )
    shape = most, len(shoes)
    dealt, nets, counts = (
        np.zeros(shape, bool),
        np.zeros(shape, np.int16),
        np.zeros(shape, np.uint8),
    )
    dealing = _Dealing(tables, shoes)
    open_ = np.arange(len(shoes))
    place = open_ * size
    for turn in range(most):
        among = open_ if len(open_) < len(shoes) else slice(None)
        dealt[turn, among], counts[turn, among] = True, dealing.count_before(place)
        nets[turn, among] = dealing.round(place)
        if not (going := place - open_ * size < cut).all():
            open_, place = open_[going], place[going]
        if not len(open_):
            break
    return Played(dealt[: turn + 1], nets[: turn + 1], counts[: turn + 1])


class _Dealing:
    """The shoes lie end to end, and a `place` is that of a shoe's next card."""

    def __init__(self, tables: Tables, shoes: Cards) -> None:
        self._tables = tables
        self._size = shoes.shape[1]
        self._cards = np.concatenate([shoes.ravel(), np.resize(shoes[0], _OVERRUN)])
        self._hidden = int(tables.rules.has_hole_card)
        tags = tables.strategy.tags
        self._tags = None if tags is None else np.array(tags, dtype=np.int16)
        if self._tags is not None:
            # A balanced count is back at 0 after each shoe, so one sum runs through them all.
            self._running = np.zeros(len(self._cards) + 1, dtype=np.int16)
            np.cumsum(self._tags[self._cards], out=self._running[1:])

    def count_before(self, place: Ints, hole: Ints | None = None) -> Ints | int:
        """The true count as a place among the charts. A `hole` card is dealt, but not seen."""
        if self._tags is None:
            return 0
        running, unseen = self._running.take(place), self._size - place % self._size
        if hole is not None and self._hidden:
            running, unseen = running - self._tags.take(hole), unseen + 1
        strategy = self._tables.strategy
        # 52.0 * running is exact, so a true count that is whole is not rounded below itself.
        true = np.floor(52.0 * running / unseen).astype(np.intp)
        places: Ints = np.clip(true - strategy.lowest, 0, len(strategy.charts) - 1)
        return places

    def round(self, place: Ints) -> Ints:
        """The net of one round from each place, which moves on past the round's cards."""
        tables = self._tables
        first, up, second, hole = (self._cards[n:].take(place).astype(np.intp) for n in range(4))
        place += 3 + self._hidden
        state = tables.opening.take(100 * first + 10 * up + second)
        if self._hidden:
            ended = np.flatnonzero(tables.ends_at_once.take(10 * up + hole))
            state[ended] = np.where(state[ended] == NATURAL, NATURAL, 0)
        insured = place[:0]
        if self._tags is not None:
            offered = np.flatnonzero(up == 0)
            insured = offered[tables.insures[self.count_before(place[offered], hole[offered])]]

        self._play_hands(state, place, hole)
        split = np.flatnonzero(state == SPLIT)
        split_place = place[split]
        hands = self._play_splits(first[split], up[split], split_place, hole[split])
        place[split], state[split] = split_place, hands[0]
        live = tables.is_live.take(state)
        live[split] = tables.is_live[hands].any(axis=0)

        dealer = self._play_dealer(up, hole, live, place)
        nets: Ints = tables.pays.take(state * DEALER_DRAWS + dealer)
        nets[split] += tables.pays_later[hands[1:] * DEALER_DRAWS + dealer[split]].sum(axis=0)
        nets[insured] += tables.insurance[dealer[insured]]
        return nets

    def _play_hands(self, state: Ints, place: Ints, hole: Ints) -> None:
        """Until each has ended, or is to be split."""
        tables = self._tables
        playing = np.flatnonzero(state >= FIRST_DECISION)
        while len(playing):
            at, now = place.take(playing), state.take(playing)
            if self._tags is not None:
                now += tables.states * self.count_before(at, hole.take(playing))
            place[playing] = at + tables.draws.take(now)
            state[playing] = now = tables.after.take(10 * now + self._cards.take(at))
            playing = playing[now >= FIRST_DECISION]

    def _play_splits(self, pair: Ints, up: Ints, place: Ints, hole: Ints) -> Ints:
        """[hand, shoe]: how each hand ended, and SPLIT where there was no such hand."""
        tables = self._tables
        endings = np.full((tables.rules.max_hands, len(pair)), SPLIT)
        held, done = np.full(len(pair), 2), np.zeros(len(pair), dtype=np.intp)
        playing, start = np.arange(len(pair)), 100 * pair + 10 * up - 2000
        while len(playing):
            at = place[playing]
            state = tables.split_hand[1000 * held[playing] + start[playing] + self._cards[at]]
            at += 1
            self._play_hands(state, at, hole[playing])
            place[playing], endings[done[playing], playing] = at, state
            held[playing] += state == SPLIT
            done[playing] += state != SPLIT
            playing = playing[done[playing] < held[playing]]
        return endings

    def _play_dealer(self, up: Ints, hole: Ints, live: NDArray[np.bool_], place: Ints) -> Ints:
        tables = self._tables
        if not self._hidden:
            hole = self._cards.take(place).astype(np.intp)
            place += 1
        state: Ints = tables.dealer_opening.take(10 * up + hole)
        drawing = np.flatnonzero(live & (state >= DEALER_DRAWS))
        while len(drawing):
            at = place.take(drawing)
            place[drawing] = at + 1
            state[drawing] = now = tables.dealer_after.take(
                10 * state.take(drawing) + self._cards.take(at)
            )
            drawing = drawing[now >= DEALER_DRAWS]
        state *= state < DEALER_DRAWS  # against no live hand, any total will do
        return state
