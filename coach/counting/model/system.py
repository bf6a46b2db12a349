"""Counting systems, the running and true counts, and the shoes that a count stands for."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from math import floor, sqrt

from coach.game.cards import UPCARDS, VALUE, Composition, full_shoe
from coach.learning.answer import CountValue
from coach.strategy.prose import signed, upcard_list

_SHARES = [count / 52 for count in full_shoe(1)]
_HI_LO_POWER = 10 / 13


@dataclass(frozen=True)
class CountingSystem:
    """In a balanced count, a deck's tags add up to 0, and a true count is worked out.

    An unbalanced one is played by its running count. Inside coach it has a true count all the same:
    that of its tags less their mean, which says what a running count is worth.
    """

    name: str
    title: str
    tags: tuple[float, ...]  # aces first, in whole numbers or halves
    pivot: float | None = None  # if unbalanced: the count that is as good at any depth

    @cached_property
    def key(self) -> str:
        """What progress is filed under: the tags, whatever the system is called."""
        tags = ".".join(f"{tag / self.step:g}" for tag in self.tags) + "/2" * (self.step < 1)
        return f"tags:{tags}" if self.pivot is None else f"tags:{tags}:{self.pivot:g}"

    @property
    def balanced(self) -> bool:
        return self.pivot is None

    @cached_property
    def step(self) -> float:
        """The least by which the running count moves."""
        return 0.5 if any(tag % 1 for tag in self.tags) else 1

    @cached_property
    def deck(self) -> float:
        """What a whole deck adds up to."""
        return sum(cards * tag for cards, tag in zip(full_shoe(1), self.tags, strict=True))

    @cached_property
    def centred(self) -> list[float]:
        return [tag - self.deck / 52 for tag in self.tags]

    @cached_property
    def power(self) -> float:
        """The variance of a card's tag."""
        return sum(share * tag**2 for share, tag in zip(_SHARES, self.centred, strict=True))

    @cached_property
    def true_counts(self) -> range:
        """Those that come up enough to matter: -10 to 10 in Hi-Lo."""
        span = round(10 * sqrt(self.power / _HI_LO_POWER))
        return range(-span, span + 1)

    def start(self, decks: int) -> float:
        """The running count after a shuffle."""
        return 0 if self.pivot is None else self.pivot - decks * self.deck

    def sum_of(self, ranks: Iterable[str]) -> float:
        return sum([self.tags[VALUE[rank] - 1] for rank in ranks])

    def at(self, count: int) -> CountValue:
        return CountValue(count, is_true=self.balanced)

    def in_words(self) -> str:
        """`+1 for 2-6`, and so on down."""
        return "; ".join(
            f"{signed(tag)} for {upcard_list([v for v in UPCARDS if self.tags[v - 1] == tag])}"
            for tag in sorted(set(self.tags), reverse=True)
        )

    def expected_shoe(self, unseen: float, true: float) -> Composition:
        """What so many unseen cards hold, on average, at this true count."""
        lean = true / (52 * self.power)
        shares = zip(_SHARES, self.centred, strict=True)
        return tuple(
            [round(max(0.0, unseen * share * (1 - tag * lean)), 9) for share, tag in shares]
        )


def true_count(running: float, unseen: float) -> int:
    """The running count per 52 unseen cards, rounded down."""
    return floor(52 * running / max(unseen, 1))


def tray_tolerance(decks: int) -> float:
    """How near, in decks, a fair reading of the discard tray comes."""
    return 0.25 if decks <= 2 else 0.5


def fair_counts(running: float, unseen: int, outside_tray: int, decks: int) -> list[int]:
    """Every true count that follows from a fair reading of the tray, the exact one first.

    The tray does not show the cards on the table, so a reading may leave them out or not.
    """
    slack = 52 * tray_tolerance(decks)
    fewest = min(unseen, max(unseen - slack, slack))
    low, high = sorted(true_count(running, cards) for cards in (fewest, outside_tray + slack))
    exact = true_count(running, unseen)
    return sorted(range(low, high + 1), key=lambda count: abs(count - exact))
