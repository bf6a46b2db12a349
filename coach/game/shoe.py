"""A finite shoe of suited cards."""

from collections import deque
from collections.abc import Collection, Iterable
from random import Random
from typing import Protocol

from coach.errors import CoachError
from coach.game.cards import RANKS, SUITS, Card

_DECK = [Card(rank, suit) for rank in RANKS for suit in SUITS]


class ShoeWatcher(Protocol):
    """Someone at the table, who sees each card once, when it is turned up."""

    def see(self, card: Card) -> None: ...

    def see_shuffle(self) -> None: ...


class Shoe:
    """Drawing at random from the undealt cards equals shuffling, and costs nothing up front."""

    def __init__(self, decks: int, rng: Random, watcher: ShoeWatcher | None = None) -> None:
        self._watcher = watcher
        self._decks = decks
        self._rng = rng
        self._undealt = _DECK * decks
        self._stacked: deque[Card] = deque()
        self._on_table: list[Card] = []
        self._discards: list[Card] = []

    def __len__(self) -> int:
        return len(self._stacked) + len(self._undealt)

    @property
    def discards(self) -> int:
        return len(self._discards)

    def draw(self) -> Card:
        return self.turn_up(self.draw_face_down())

    def turn_up(self, card: Card) -> Card:
        if self._watcher is not None:
            self._watcher.see(card)
        return card

    def draw_face_down(self) -> Card:
        if not len(self):
            self._shuffle_in_discards()
        if self._stacked:
            card = self._stacked.popleft()
        else:
            card = self._undealt.pop(self._rng.randrange(len(self._undealt)))
        self._on_table.append(card)
        return card

    def take(self, ranks: Collection[str]) -> Card:
        """Pull out a random card of one of these ranks, to be stacked."""
        places = [place for place, card in enumerate(self._undealt) if card.rank in ranks]
        if not places:
            raise CoachError(
                f"A {self._decks}-deck shoe has no more cards of rank {'/'.join(ranks)}.",
                f"It holds {4 * self._decks} of each rank.",
            )
        return self._undealt.pop(self._rng.choice(places))

    def stack(self, cards: Iterable[Card]) -> None:
        """Put taken cards on top, in dealing order."""
        self._stacked.extend(cards)

    def is_spent(self, penetration: float) -> bool:
        """Whether the cut card is out."""
        return len(self._discards) + len(self._on_table) >= penetration * len(_DECK) * self._decks

    def clear_table(self, penetration: float) -> bool:
        """Discard the round's cards, and shuffle if the cut card is out. True if it shuffled."""
        self._discards += self._on_table
        self._on_table = []
        if not self.is_spent(penetration):
            return False
        self._shuffle_in_discards()
        return True

    def _shuffle_in_discards(self) -> None:
        self._undealt += self._discards
        self._discards = []
        if self._watcher is not None:
            self._watcher.see_shuffle()
