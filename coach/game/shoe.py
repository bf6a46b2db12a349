"""A finite shoe of suited cards."""

from collections import deque
from collections.abc import Collection, Iterable
from random import Random
from typing import Protocol

from coach.errors import CoachError
from coach.game.cards import RANKS, SUITS, Card

_DECK = [Card(rank, suit) for rank in RANKS for suit in SUITS]


class ShoeWatcher(Protocol):
    """Someone at the table, such as a card counter, who sees each card once as it is turned up."""

    def see(self, card: Card) -> None:
        """Take note of a card that has just been turned face up."""

    def see_shuffle(self) -> None:
        """Take note that the discards have been shuffled back into the shoe."""


class Shoe:
    """The cards of one table: those still to be dealt, those in play, and the discards.

    The cards are never put in a shuffled order. Each is drawn at random from the undealt ones,
    which comes to the same thing and costs nothing up front.
    """

    def __init__(self, decks: int, rng: Random, watcher: ShoeWatcher | None = None) -> None:
        """Start with a full shoe. Any `watcher` is told of each card turned up and each shuffle."""
        self._watcher = watcher
        self._decks = decks
        self._rng = rng
        self._undealt = _DECK * decks
        self._stacked: deque[Card] = deque()
        self._on_table: list[Card] = []
        self._discards: list[Card] = []

    def __len__(self) -> int:
        """The number of cards left to deal."""
        return len(self._stacked) + len(self._undealt)

    @property
    def discards(self) -> int:
        """The number of cards in the discard tray."""
        return len(self._discards)

    def draw(self) -> Card:
        """Deal the next card face up, so that the watcher sees it."""
        return self.turn_up(self.draw_face_down())

    def turn_up(self, card: Card) -> Card:
        """Show a dealt card to the watcher, and return it."""
        if self._watcher is not None:
            self._watcher.see(card)
        return card

    def draw_face_down(self) -> Card:
        """Deal the next card unseen. If the shoe is empty, the discards are shuffled in first."""
        if not len(self):
            self._shuffle_in_discards()
        if self._stacked:
            card = self._stacked.popleft()
        else:
            card = self._undealt.pop(self._rng.randrange(len(self._undealt)))
        self._on_table.append(card)
        return card

    def take(self, ranks: Collection[str]) -> Card:
        """Remove and return a random undealt card of one of these ranks, to pass to `stack`."""
        places = [place for place, card in enumerate(self._undealt) if card.rank in ranks]
        if not places:
            raise CoachError(
                f"A {self._decks}-deck shoe has no more cards of rank {'/'.join(ranks)}.",
                f"It holds {4 * self._decks} of each rank.",
            )
        return self._undealt.pop(self._rng.choice(places))

    def stack(self, cards: Iterable[Card]) -> None:
        """Put cards from `take` on top of the shoe, to be dealt next in this order."""
        self._stacked.extend(cards)

    def is_spent(self, penetration: float) -> bool:
        """Whether the cut card is out: at least this share of the shoe has been dealt."""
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
        """Return the discards to the shoe, and tell the watcher. Cards on the table stay there."""
        self._undealt += self._discards
        self._discards = []
        if self._watcher is not None:
            self._watcher.see_shuffle()
