"""What is put down before the deal: an amount, on one hand or on two."""

from typing import NamedTuple

from coach.game.money import cash, format_decimal

MOST_HANDS = 2


class Bet(NamedTuple):
    cents: int  # on each hand
    hands: int = 1

    @property
    def total(self) -> int:
        """The cents staked on all the hands together."""
        return self.cents * self.hands

    @property
    def stored_text(self) -> str:
        """The bet as it is written in JSON and in the history: `75.00`, or `2x75.00`."""
        amount = format_decimal(self.cents)
        return f"{self.hands}x{amount}" if self.hands > 1 else amount

    @classmethod
    def from_stored_text(cls, text: str) -> "Bet":
        """Read a bet written as `75.00`, or `2x75.00` for two hands. 0 gives a bet on no hands."""
        hands, _, amount = text.rpartition("x")
        cents = round(100 * float(amount))
        return cls(cents, int(hands or 1)) if cents else SIT_OUT

    def __str__(self) -> str:
        """The bet for people to read: `$75`, or `2x$75` for that much on each of two hands."""
        amount = cash(self.cents)
        return f"{self.hands}x{amount}" if self.hands > 1 else amount


SIT_OUT = Bet(0, hands=0)

# A card counter's bets, as (count, bet) pairs. Each bet applies from its count up to the next
# pair's count, and the first also applies at any lower count.
BetSteps = tuple[tuple[int, Bet], ...]
