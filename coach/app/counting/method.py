"""What a player may say about how they count."""

from typing import NamedTuple

from coach.game.bet import BetSteps

USUAL_SEATS = 2  # other players, at a counter's table


class CountingChoices(NamedTuple):
    """What a player may say about how they count. What is None is chosen for them."""

    system: str | None = None
    ramp: tuple[int, ...] | None = None
    spread: int | None = None
    sit_out: int | None = None
    bets: BetSteps | None = None  # empty, to do without the saved ones
    risk: float | None = None  # of ever going broke, which the bets are then chosen for
    chip: int | None = None  # of which those bets are made

    @property
    def follows_saved(self) -> bool:
        return (self.ramp, self.spread, self.bets, self.risk) == (None,) * 4

    @property
    def clears_saved(self) -> bool:
        """Whether it asks for no bets, rather than for others."""
        return self.bets == () and self._replace(bets=None).follows_saved
