"""Every hand that has not busted, and which hand each further card leads to.

A hand is a row of ten counts, one for each card value, so the order of its cards is ignored. There
are 3,072 hands of two or more cards. The empty hand and the ten single cards are listed too.

A hand is referred to by its index into the arrays here. Any set of cards can also be written as a
"key": one integer that packs the ten counts, so that adding two keys puts their cards together.
"""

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
Orders = NDArray[np.int32]  # numbers of orders in which a hand's cards can be drawn
Plays = NDArray[np.int8]  # each is STAND, HIT or DOUBLE
STAND, HIT, DOUBLE = range(3)  # in the order of `STAKES`
ByState = tuple[tuple[tuple[object, ...], ...], ...]  # [points][soft][number of cards]

# Along any axis of cards, index 0 is the ace and index 9 the ten.
PIPS = np.arange(1, 11)  # [card]: its value, with the ace as 1
CARD_KEYS: Ints = 1 << KEY_BITS * np.arange(10)  # [card]: the key of that card alone


def card_counts(keys: Ints) -> Ints:
    """Unpack each key, an integer with a 5-bit count for each card value, as [key, card]."""
    return (keys[:, None] >> KEY_BITS * np.arange(10)) & ((1 << KEY_BITS) - 1)


def number_of_cards(keys: Ints) -> Ints:
    """The number of cards in each key, an integer with a 5-bit count for each card value."""
    # The counts are the key's digits in base 32, which add up to its remainder on division by 31.
    return keys % ((1 << KEY_BITS) - 1)


def _enumerate_hands() -> tuple[Ints, Ints]:
    """The key and the hard total of every hand of 21 or less, in order of hard total.

    A key is one integer that packs how many cards of each value the hand has.
    """
    keys = hard = np.zeros(1, dtype=np.int64)
    for pips, card_key in zip(PIPS, CARD_KEYS, strict=True):
        hand, copies = np.nonzero(hard[:, None] + pips * np.arange(22) <= 21)
        keys = keys[hand] + card_key * copies
        hard = hard[hand] + pips * copies
    order = np.argsort(hard, kind="stable")
    return keys[order], hard[order]


KEYS, HARD = _enumerate_hands()  # [hand]: its key, and its total with every ace as 1
BY_KEY = np.argsort(KEYS)  # the hands, in order of their keys
COUNTS = card_counts(KEYS)  # [hand, card]
SIZE = COUNTS.sum(axis=1)  # [hand]: its number of cards
SOFT = (COUNTS[:, 0] > 0) & (HARD <= 11)
POINTS = HARD + 10 * SOFT
BUST = len(KEYS)  # the index that stands for any hand over 21, and so also the number of hands
ALL = np.arange(BUST)

# The hands of each hard total, from 0 to 21. A card always raises the hard total, so the hands of
# one total can be worked out together, from those of the higher totals or of the lower ones.
BY_HARD_TOTAL = [slice(*ends) for ends in pairwise(np.searchsorted(HARD, np.arange(23)))]


def _hand_after_each_card() -> Ints:
    """The hand that results from adding each card to each hand, or BUST. Indexed [hand, card]."""
    after = np.full((BUST, 10), BUST)
    hand, card = np.nonzero(HARD[:, None] + PIPS <= 21)
    after[hand, card] = BY_KEY[np.searchsorted(KEYS[BY_KEY], KEYS[hand] + CARD_KEYS[card])]
    return after


AFTER = _hand_after_each_card()  # [hand, card]: the hand with that card added
ONE_CARD = AFTER[0]  # [card]: the hand of that card alone
TWO_CARDS = AFTER[ONE_CARD]  # [first card, second card]: the hand of those two
BLACKJACK = TWO_CARDS[0, 9]


def tabulate_by_state(rules: Rules, fact: Callable[[HandState], object]) -> ByState:
    """Call `fact` on every hand state, and return the answers as [points][soft][number of cards].

    Many hands share a state, so this takes far fewer calls than asking about each hand.

    `rules` sets the highest number of cards in the table, which stands for all longer hands too.
    """
    lengths = range(rules.long_hand + 1)
    return tuple(
        tuple(tuple(fact(HandState(points, soft, n)) for n in lengths) for soft in (False, True))
        for points in range(22)
    )


def per_hand(facts: ByState | Ints) -> NDArray[Any]:
    """Turn a table indexed [points][soft][number of cards] into an array indexed by hand.

    The hands are all the sets of cards that total 21 or less.
    """
    table = np.array(facts)
    lengths = np.minimum(SIZE, table.shape[2] - 1)
    by_hand: NDArray[Any] = table[POINTS, SOFT.astype(int), lengths]
    return by_hand


@lru_cache(maxsize=4)
def may_draw(rules: Rules) -> Flags:
    """Whether each hand may take another card, as a column: [hand, 1]."""
    return per_hand(tabulate_by_state(rules, lambda state: [not is_finished(rules, state)]))


@lru_cache(maxsize=4)
def may_double(rules: Rules) -> Flags:
    """Whether each hand may draw and has a total that may be doubled, as a column: [hand, 1]."""
    allowed: Flags = per_hand(
        tabulate_by_state(rules, lambda state: [rules.double_on.allows(state)])
    )
    return allowed & may_draw(rules)


def orders_of_reaching(starts: Orders, hits: Flags) -> Orders:
    """Count the orders of cards that lead to each hand, from `starts`, drawing wherever `hits`.

    `starts` counts the ways to begin with each hand, and `hits` says whether each takes a card.
    Both, like the result, are indexed by hand first. Every order of the same cards is as likely as
    any other, so these counts hold for any shoe.
    """
    reached = starts.copy()
    for hard_total, same_total in enumerate(BY_HARD_TOTAL):
        if hits[same_total].any():
            hitting = reached[same_total] * hits[same_total]
            for card in range(min(10, 21 - hard_total)):  # any higher card busts
                reached[AFTER[same_total, card]] += hitting
    return reached
