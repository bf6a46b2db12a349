"""Every hand that has not busted, as a row of ten counts, and how one leads to another."""

from collections.abc import Callable
from functools import lru_cache
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from coach.game.cards import HandState
from coach.game.payout import is_finished
from coach.game.rules import Rules
from coach.strategy.values import KEY_BITS

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Flags = NDArray[np.bool_]
Orders = NDArray[np.int32]
Plays = NDArray[np.int8]
STAND, HIT, DOUBLE = range(3)  # the plays, in the order of `STAKES`
ByState = tuple[tuple[tuple[object, ...], ...], ...]  # [points][soft][cards]

# Along any axis of cards, index 0 is the ace and index 9 the ten.
PIPS = np.arange(1, 11)
CARD_KEYS: Ints = 1 << KEY_BITS * np.arange(10)


def counts_of(keys: Ints) -> Ints:
    return (keys[:, None] >> KEY_BITS * np.arange(10)) & ((1 << KEY_BITS) - 1)


def size_of(keys: Ints) -> Ints:
    """The number of cards in each. A key's digits in base 32 add up to its remainder by 31."""
    return keys % ((1 << KEY_BITS) - 1)


def _all_hands() -> tuple[Ints, Ints]:
    """Keys and hard totals, in order of hard total."""
    keys = hard = np.zeros(1, dtype=np.int64)
    for pips, key in zip(PIPS, CARD_KEYS, strict=True):
        hand, copies = np.nonzero(hard[:, None] + pips * np.arange(22) <= 21)
        keys, hard = keys[hand] + key * copies, hard[hand] + pips * copies
    order = np.argsort(hard, kind="stable")
    return keys[order], hard[order]


KEYS, HARD = _all_hands()
BY_KEY = np.argsort(KEYS)
COUNTS = counts_of(KEYS)
SIZE = COUNTS.sum(axis=1)
SOFT = (COUNTS[:, 0] > 0) & (HARD <= 11)
POINTS = HARD + 10 * SOFT
BUST = len(KEYS)  # the index of every hand over 21
ALL = np.arange(BUST)

# A card always raises the hard total, so each level depends only on those to one side of it.
LEVELS = [slice(*ends) for ends in pairwise(np.searchsorted(HARD, np.arange(23)))]


def _after() -> Ints:
    after = np.full((BUST, 10), BUST)
    hand, card = np.nonzero(HARD[:, None] + PIPS <= 21)
    after[hand, card] = BY_KEY[np.searchsorted(KEYS[BY_KEY], KEYS[hand] + CARD_KEYS[card])]
    return after


AFTER = _after()  # [hand, card]: the hand with that card added
ONE_CARD = AFTER[0]
TWO_CARDS = AFTER[ONE_CARD]  # [first card, second card]
BLACKJACK = TWO_CARDS[0, 9]


def tabulated(rules: Rules, fact: Callable[[HandState], object]) -> ByState:
    """What the rules say of each state, asked once for all the hands that share it."""
    cards = range(rules.long_hand + 1)
    return tuple(
        tuple(tuple(fact(HandState(points, soft, n)) for n in cards) for soft in (False, True))
        for points in range(22)
    )


def per_hand(facts: ByState | Ints) -> NDArray[Any]:
    """The same facts, indexed [hand]."""
    table = np.array(facts)
    found: NDArray[Any] = table[POINTS, SOFT.astype(int), np.minimum(SIZE, table.shape[2] - 1)]
    return found


@lru_cache(maxsize=4)
def may_draw(rules: Rules) -> Flags:
    """[hand, 1]: where the player has a choice."""
    return per_hand(tabulated(rules, lambda state: [not is_finished(rules, state)]))


@lru_cache(maxsize=4)
def may_double(rules: Rules) -> Flags:
    """[hand, 1]: where the total is one that the table lets a player double."""
    allowed: Flags = per_hand(tabulated(rules, lambda state: [rules.double_on.allows(state)]))
    return allowed & may_draw(rules)


def orders_of_reaching(starts: Orders, hits: Flags) -> Orders:
    """In how many orders of cards each hand is reached, from the `starts` given.

    Both arguments are indexed by hand first. Every order of the same cards is as likely as any
    other, so these counts hold for any shoe.
    """
    reached = starts.copy()
    for hard, level in enumerate(LEVELS):
        if hits[level].any():
            hitting = reached[level] * hits[level]
            for card in range(min(10, 21 - hard)):  # the rest bust
                reached[AFTER[level, card]] += hitting
    return reached
