"""How a hand came about, where that can change what a player does with the same total."""

from enum import StrEnum

from coach.game.actions import Situation


class Circumstance(StrEnum):
    """A way in which a hand came about: by drawing to some number of cards, or by a split.

    The narrower members come first: a hand of five cards is also one of four or more.
    """

    FIVE_CARDS = "5-cards"
    FOUR_CARDS = "4-cards"
    THREE_CARDS = "3-cards"
    SPLIT_ACE = "split-ace"
    AFTER_SPLIT = "after-split"

    @property
    def fewest_cards(self) -> int:
        """The fewest cards that a hand in this circumstance holds."""
        return _FEWEST_CARDS.get(self, 2)

    def fits(self, hand: Situation) -> bool:
        """Whether the hand came about in this way: by reaching so many cards, or by a split.

        A hand counts as coming from a split only while it has two cards.
        """
        if self in _FEWEST_CARDS:
            return len(hand.cards) >= self.fewest_cards
        is_just_split = hand.hands > 1 and len(hand.cards) == 2
        return is_just_split and (self is Circumstance.AFTER_SPLIT or hand.cards[0] == "A")

    @property
    def before_a_hit(self) -> "Circumstance | None":
        """The circumstance that a hand must be in for one more card to bring it into this one.

        For "4 cards or more" it is "3 cards or more". For "3 cards or more" it is None, since any
        hand will do. A circumstance about a split gives itself.
        """
        return _ONE_CARD_FEWER.get(self, self)

    def includes(self, other: "Circumstance") -> bool:
        """Whether every hand in the other circumstance is in this one too."""
        if self in _FEWEST_CARDS:
            return other.fewest_cards >= self.fewest_cards
        return other in (self, Circumstance.SPLIT_ACE)

    @property
    def in_words(self) -> str:
        """A phrase for a sentence, such as "with 4 cards or more" or "after splitting aces"."""
        if self in _FEWEST_CARDS:
            return f"with {self.fewest_cards} cards or more"
        return "after a split" if self is Circumstance.AFTER_SPLIT else "after splitting aces"


_FEWEST_CARDS = {
    Circumstance.THREE_CARDS: 3,
    Circumstance.FOUR_CARDS: 4,
    Circumstance.FIVE_CARDS: 5,
}
_ONE_CARD_FEWER = {
    Circumstance.THREE_CARDS: None,
    Circumstance.FOUR_CARDS: Circumstance.THREE_CARDS,
    Circumstance.FIVE_CARDS: Circumstance.FOUR_CARDS,
}
