"""Counting systems, the running and true counts, and the shoes that a count stands for."""

from collections.abc import Iterable
from math import ceil, floor, sqrt
from statistics import NormalDist
from typing import NamedTuple

from coach.game.cards import UPCARDS, VALUE, Composition, full_shoe
from coach.game.rules import Rules
from coach.strategy.prose import signed, upcard_list

_SHARES = [count / 52 for count in full_shoe(1)]
_HI_LO_POWER = 10 / 13


class System(NamedTuple):
    """A balanced count: a whole deck's tags add up to 0."""

    name: str
    title: str
    tags: tuple[int, ...]  # aces first

    @property
    def key(self) -> str:
        """What progress is filed under: the tags, whatever the system is called."""
        return "tags:" + ".".join(map(str, self.tags))

    @property
    def power(self) -> float:
        """The mean square of a card's tag."""
        return sum(share * tag**2 for share, tag in zip(_SHARES, self.tags, strict=True))

    @property
    def counts(self) -> range:
        """The true counts that come up enough to matter: -10 to 10 in Hi-Lo."""
        span = round(10 * sqrt(self.power / _HI_LO_POWER))
        return range(-span, span + 1)

    def count(self, ranks: Iterable[str]) -> int:
        return sum([self.tags[VALUE[rank] - 1] for rank in ranks])

    def in_words(self) -> str:
        """`+1 for 2-6`, and so on down."""
        return "; ".join(
            f"{signed(tag)} for {upcard_list([v for v in UPCARDS if self.tags[v - 1] == tag])}"
            for tag in sorted(set(self.tags), reverse=True)
        )

    def expected_shoe(self, unseen: float, true: float) -> Composition:
        """What so many unseen cards hold, on average, at this true count."""
        lean = true / (52 * self.power)
        shares = zip(_SHARES, self.tags, strict=True)
        return tuple(
            [round(max(0.0, unseen * share * (1 - tag * lean)), 9) for share, tag in shares]
        )

    def frequencies(self, rules: Rules) -> dict[int, float]:
        """Roughly how often a round starts at each true count. The ends hold all beyond them."""
        size, counts = 52 * rules.decks, self.counts
        depths = range(0, min(ceil(rules.penetration * size), size - 1), 3)

        def below(true: int) -> float:
            chance = 0.0
            for dealt in depths:
                spread = sqrt(self.power * dealt * (size - dealt) / (size - 1)) or 1e-9
                chance += NormalDist(0, spread).cdf(ceil(true * (size - dealt) / 52) - 0.5)
            return chance / len(depths)

        edges = [0.0, *map(below, counts[1:]), 1.0]
        return {true: edges[n + 1] - edges[n] for n, true in enumerate(counts)}


def true_count(running: int, unseen: float) -> int:
    """The running count per 52 unseen cards, rounded down."""
    return floor(52 * running / max(unseen, 1))


def tray_tolerance(decks: int) -> float:
    """How near, in decks, a fair reading of the discard tray comes."""
    return 0.25 if decks <= 2 else 0.5


def fair_counts(running: int, unseen: int, outside_tray: int, decks: int) -> list[int]:
    """Every true count that follows from a fair reading of the tray, the exact one first.

    The tray does not show the cards on the table, so a reading may leave them out or not.
    """
    slack = 52 * tray_tolerance(decks)
    fewest = min(unseen, max(unseen - slack, slack))
    low, high = sorted(true_count(running, cards) for cards in (fewest, outside_tray + slack))
    exact = true_count(running, unseen)
    return sorted(range(low, high + 1), key=lambda count: abs(count - exact))
