"""The player's choice of counting system and bets."""

from typing import NamedTuple

from coach.game.bet import BetSteps

USUAL_SEATS = 2  # other players, at a counter's table


class CountingChoices(NamedTuple):
    """The counting system and bets that the player asked for. Coach chooses whatever is None."""

    system: str | None = None
    ramp: tuple[int, ...] | None = None  # the units to bet as the count rises
    spread: int | None = None  # the largest bet, as a multiple of the smallest
    sit_out: int | None = None  # no bet is made at this count or below
    bets: BetSteps | None = None  # exact amounts by count; empty to ignore the saved bets
    risk: float | None = None  # the chance of ever going broke, to choose the bets for
    chip: int | None = None  # in cents: bets chosen for a risk are made of these chips

    @property
    def uses_saved_bets(self) -> bool:
        """Whether the saved bets apply, because no ramp, spread, bets or risk was given."""
        return all(choice is None for choice in (self.ramp, self.spread, self.bets, self.risk))

    @property
    def clears_saved(self) -> bool:
        """Whether the player asked to do without the saved bets, and gave none in their place."""
        return self.bets == () and self._replace(bets=None).uses_saved_bets
