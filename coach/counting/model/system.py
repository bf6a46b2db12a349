"""Counting systems, the running and true counts, and the shoe to expect at a count."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from math import floor, sqrt

from coach.game.cards import UPCARDS, VALUE, Composition, full_shoe
from coach.learning.answer import CountValue
from coach.strategy.prose import format_signed, upcard_list

_CARD_CHANCES = [count / 52 for count in full_shoe(1)]
_HI_LO_TAG_VARIANCE = 10 / 13


@dataclass(frozen=True)
class CountingSystem:
    """A card-counting system, such as Hi-Lo: the tag that each card adds to the running count.

    In a balanced system, a deck's tags add up to 0, and the player works out a true count. An
    unbalanced one is played by its running count. Inside coach it has a true count all the same:
    that of its tags less their mean, which says what a running count is worth.
    """

    name: str
    title: str
    tags: tuple[float, ...]  # aces first, in whole numbers or halves
    pivot: float | None = None  # if unbalanced: the running count that means the same at any depth

    @cached_property
    def key(self) -> str:
        """The text that a player's progress in this system is stored under.

        It is made from the tags and any pivot, so it is the same whatever the system is called.
        """
        tags = ".".join(f"{tag / self.step:g}" for tag in self.tags)
        if self.step < 1:
            tags += "/2"
        return f"tags:{tags}" if self.pivot is None else f"tags:{tags}:{self.pivot:g}"

    @property
    def balanced(self) -> bool:
        """Whether a deck's tags add up to 0, so that the system is played by the true count."""
        return self.pivot is None

    @cached_property
    def step(self) -> float:
        """The unit in which the running count moves: 0.5 if any tag has a half, or else 1."""
        return 0.5 if any(tag % 1 for tag in self.tags) else 1

    @cached_property
    def deck_sum(self) -> float:
        """The sum of the tags of a whole deck: 0 in Hi-Lo, and 4 in KO."""
        return sum(cards * tag for cards, tag in zip(full_shoe(1), self.tags, strict=True))

    @cached_property
    def centred_tags(self) -> list[float]:
        """The tags less their mean over a deck, which makes any system balanced."""
        return [tag - self.deck_sum / 52 for tag in self.tags]

    @cached_property
    def tag_variance(self) -> float:
        """The variance of the tag of a card drawn at random."""
        chances_and_tags = zip(_CARD_CHANCES, self.centred_tags, strict=True)
        return sum(chance * tag**2 for chance, tag in chances_and_tags)

    @cached_property
    def true_counts(self) -> range:
        """The true counts that come up often enough to matter: -10 to 10 in Hi-Lo."""
        farthest = round(10 * sqrt(self.tag_variance / _HI_LO_TAG_VARIANCE))
        return range(-farthest, farthest + 1)

    def starting_count(self, decks: int) -> float:
        """The running count after a shuffle: 0 if balanced, and otherwise set by the `decks`.

        An unbalanced count starts so as to reach its pivot when the whole shoe has been dealt.
        """
        return 0 if self.pivot is None else self.pivot - decks * self.deck_sum

    def sum_of_tags(self, ranks: Iterable[str]) -> float:
        """The sum of these cards' tags, which is what they add to the running count."""
        return sum([self.tags[VALUE[rank] - 1] for rank in ranks])

    def count_value(self, count: int) -> CountValue:
        """Label a number as the kind of count that this system is played by: true or running."""
        return CountValue(count, is_true=self.balanced)

    def in_words(self) -> str:
        """Describe the tags, from the highest down, each in the form "+1 for 2-6"."""
        parts = []
        for tag in sorted(set(self.tags), reverse=True):
            cards = [value for value in UPCARDS if self.tags[value - 1] == tag]
            parts.append(f"{format_signed(tag)} for {upcard_list(cards)}")
        return "; ".join(parts)

    def expected_shoe(self, unseen: float, true: float) -> Composition:
        """How many of each card there are among so many unseen, on average, at this true count."""
        skew = true / (52 * self.tag_variance)
        counts = [
            max(0.0, unseen * chance * (1 - tag * skew))
            for chance, tag in zip(_CARD_CHANCES, self.centred_tags, strict=True)
        ]
        return tuple([round(count, 9) for count in counts])


def true_count(running: float, unseen: float) -> int:
    """The running count per 52 unseen cards, rounded down."""
    return floor(52 * running / max(unseen, 1))


def tray_tolerance(decks: int) -> float:
    """How far out, in decks, a player's estimate from the discard tray may be and still pass.

    It is a quarter of a deck in a game of one or two `decks`, and otherwise a half.
    """
    return 0.25 if decks <= 2 else 0.5


def acceptable_true_counts(running: float, unseen: int, outside_tray: int, decks: int) -> list[int]:
    """Every true count that a reasonable estimate of the decks left gives, the exact one first.

    The discard tray does not show the cards on the table, so an estimate may go by the `unseen`
    cards or by all those `outside_tray`.
    """
    slack = 52 * tray_tolerance(decks)
    fewest_cards = min(unseen, max(unseen - slack, slack))
    most_cards = outside_tray + slack
    low, high = sorted(true_count(running, cards) for cards in (fewest_cards, most_cards))
    exact = true_count(running, unseen)
    return sorted(range(low, high + 1), key=lambda count: abs(count - exact))
