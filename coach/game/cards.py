"""Cards, their totals, and how players type them."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from coach.errors import CoachError, quoted

ACE = 1
TEN = 10
RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
SUITS = ("s", "h", "d", "c")
VALUE = {rank: min(position, TEN) for position, rank in enumerate(RANKS, start=ACE)}
VALUES = range(ACE, TEN + 1)
VALUE_RANKS = RANKS[:TEN]  # one for each value, so index 0 is the ace and index 9 the ten
UPCARDS = (*range(2, TEN + 1), ACE)  # in the order of a chart's columns
WEAK_UPCARDS = (2, 3, 4, 5, 6)

# How many cards of each value a shoe holds, aces first. An expected shoe holds fractions.
Composition = tuple[float, ...]

_NAMES = "ace two three four five six seven eight nine ten jack queen king"
_SPELLED = {
    **dict(zip(_NAMES.upper().split(), RANKS, strict=True)),
    **{rank: rank for rank in RANKS},
    "T": "10",
}
_RANK = "|".join(sorted(_SPELLED, key=len, reverse=True))
_CARD = re.compile(rf"({_RANK})(?:[♠♥♦♣♤♡♢♧]\ufe0f?|(?<![A-Z]{{2}})(?!SIX|SEVEN)[SHDC])?")
_CHATTER = re.compile(r"\b(?:OF (?:SPADE|HEART|DIAMOND|CLUB)S|AND(?: AN?(?= \w))?|AN)\b|[\[\]&]")


class Card(NamedTuple):
    rank: str
    suit: str


class HandState(NamedTuple):
    """All that a rule can ask of a hand's cards."""

    points: int
    soft: bool
    cards: int

    @property
    def is_blackjack(self) -> bool:
        return self.points == 21 and self.cards == 2

    def can_bust(self, draws: int = 1) -> bool:
        """Whether so many more cards could take it past 21."""
        return self.points - 10 * self.soft + TEN * draws > 21

    def __str__(self) -> str:
        return f"{'soft' if self.soft else 'hard'} {self.points}"


@lru_cache(maxsize=4096)
def state_of(ranks: tuple[str, ...], long_hand: int = 21) -> HandState:
    """With a table's `long_hand`, hands that its rules cannot tell apart share a state."""
    values = [VALUE[rank] for rank in ranks]
    soft = sum(values) <= 11 and ACE in values
    return HandState(sum(values) + 10 * soft, soft, min(len(ranks), long_hand))


def ranks_of(cards: Iterable[Card]) -> tuple[str, ...]:
    return tuple([card.rank for card in cards])


def is_pair(ranks: tuple[str, ...]) -> bool:
    return len(ranks) == 2 and VALUE[ranks[0]] == VALUE[ranks[1]]


def is_blackjack(ranks: tuple[str, ...]) -> bool:
    return state_of(ranks).is_blackjack


def rank_worth(value: int) -> str:
    """The rank that stands for a value: "A" for 1, "10" for all the tens."""
    return RANKS[value - 1]


def in_shoe(value: int, decks: int) -> int:
    """How many cards of this value a full shoe holds."""
    return decks * (16 if value == TEN else 4)


def full_shoe(decks: int) -> Composition:
    return tuple([in_shoe(value, decks) for value in VALUES])


def parse_ranks(text: str) -> tuple[str, ...]:
    """Read cards as players type them: `A,7`, `A7`, `a-7`, `T6`, `K Q`, `Ah 7d`."""
    ranks: list[str] = []
    for word in re.split(r"[\s,+/-]+", _CHATTER.sub(" ", text.upper()).strip()):
        if _CARD.sub("", word):
            raise CoachError(f"{quoted(word)} is not a card.", "Use A, 2-10, T, J, Q or K.")
        ranks += [_SPELLED[spelling] for spelling in _CARD.findall(word)]
    if not ranks:
        raise CoachError("No cards were given.", "Type them like A,7 or 10,2,4.")
    return tuple(ranks)


def parse_upcard(text: str) -> str:
    word = re.sub(r"^A +(?=\w)", "", _CHATTER.sub(" ", text.upper()).strip())
    card = _CARD.fullmatch(word)
    rank = "A" if word in ("1", "11") else card and _SPELLED[card[1]]
    if not rank:
        raise CoachError(f"{quoted(text)} is not an upcard.", "Use 2-10, T, J, Q, K or A.")
    return rank


def parse_upcards(text: str) -> frozenset[int]:
    """Read `6`, `2-6` or `9,10,A` as values. A range runs in chart order, ace last."""
    values: set[int] = set()
    for part in re.split(r"[\s,]+", re.sub(r" ?(-|\bto\b) ?", "-", text.strip(" ,"))):
        first, dash, last = part.partition("-")
        low, high = (
            UPCARDS.index(VALUE[parse_upcard(end)]) for end in (first, last if dash else first)
        )
        if low > high:
            raise CoachError(f"The range {quoted(part)} runs backwards.", "Upcards go 2-10, A.")
        values.update(UPCARDS[low : high + 1])
    return frozenset(values)
