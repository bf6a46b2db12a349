"""Cards and their totals."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

ACE = 1
TEN = 10
RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
SUITS = ("s", "h", "d", "c")
VALUE = {rank: min(position, TEN) for position, rank in enumerate(RANKS, start=ACE)}  # an ace is 1
VALUES = range(ACE, TEN + 1)
VALUE_RANKS = RANKS[:TEN]  # one for each value, so index 0 is the ace and index 9 the ten
UPCARDS = (*range(2, TEN + 1), ACE)  # in the order of a chart's columns
WEAK_UPCARDS = (2, 3, 4, 5, 6)

# How many cards of each value a shoe holds, aces first. An average shoe can hold fractions.
Composition = tuple[float, ...]


class Card(NamedTuple):
    rank: str
    suit: str


class HandState(NamedTuple):
    """A hand's total, whether it is soft, and its number of cards: all that the rules look at."""

    points: int
    soft: bool
    cards: int

    @property
    def is_blackjack(self) -> bool:
        """Whether the hand is 21 on two cards, even if it came from a split."""
        return self.points == 21 and self.cards == 2

    def can_bust(self, draws: int = 1) -> bool:
        """Whether drawing this many more cards could take the hand past 21."""
        hard_total = self.points - 10 if self.soft else self.points
        return hard_total + TEN * draws > 21

    def __str__(self) -> str:
        """The total in words: `soft 18` or `hard 16`."""
        return f"{'soft' if self.soft else 'hard'} {self.points}"


@lru_cache(maxsize=4096)
def state_of(ranks: tuple[str, ...], long_hand: int = 21) -> HandState:
    """The total, softness and number of cards of the hand with these ranks.

    The number of cards is capped at `long_hand`. Pass a table's own cap, and hands that its rules
    cannot tell apart get equal states.
    """
    values = [VALUE[rank] for rank in ranks]
    hard_total = sum(values)
    soft = hard_total <= 11 and ACE in values
    points = hard_total + 10 if soft else hard_total
    return HandState(points, soft, min(len(ranks), long_hand))


def ranks_of(cards: Iterable[Card]) -> tuple[str, ...]:
    return tuple([card.rank for card in cards])


def is_pair(ranks: tuple[str, ...]) -> bool:
    """Whether the hand is two cards of equal value, so K,10 counts."""
    return len(ranks) == 2 and VALUE[ranks[0]] == VALUE[ranks[1]]


def is_blackjack(ranks: tuple[str, ...]) -> bool:
    """Whether the ranks are just an ace and a ten-value card."""
    return state_of(ranks).is_blackjack


def rank_of_value(value: int) -> str:
    """The rank that stands for a value: "A" for 1, "10" for all the tens."""
    return RANKS[value - 1]


def count_in_full_shoe(value: int, decks: int) -> int:
    """How many cards of this value a full shoe holds."""
    return decks * (16 if value == TEN else 4)


def full_shoe(decks: int) -> Composition:
    """How many cards of each value a full shoe holds, aces first."""
    return tuple([count_in_full_shoe(value, decks) for value in VALUES])
