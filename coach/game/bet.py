"""What is put down before the deal: an amount, on one hand or on two."""

from typing import NamedTuple

from coach.game.money import cash, decimal

MOST_HANDS = 2


class Bet(NamedTuple):
    cents: int  # on each hand
    hands: int = 1

    @property
    def total(self) -> int:
        return self.cents * self.hands

    @property
    def plain(self) -> str:
        """`75.00` or `2x75.00`, as JSON and the log carry it."""
        return f"{self.hands}x" * (self.hands > 1) + decimal(self.cents)

    @classmethod
    def from_plain(cls, text: str) -> "Bet":
        """The bet that `plain` wrote."""
        hands, _, amount = text.rpartition("x")
        cents = round(100 * float(amount))
        return cls(cents, int(hands or 1)) if cents else SIT_OUT

    def __str__(self) -> str:
        return f"{self.hands}x" * (self.hands > 1) + cash(self.cents)


SIT_OUT = Bet(0, hands=0)

# A counter's bets, each from its count up. The lowest holds below its count too.
BetSteps = tuple[tuple[int, Bet], ...]
