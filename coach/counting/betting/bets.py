"""A counter's bets: the money for each count, on one hand or two."""

from collections.abc import Callable, Mapping, Sequence
from itertools import groupby
from math import inf
from typing import NamedTuple

from coach.game.bet import SIT_OUT, Bet, BetSteps
from coach.game.rules import Rules
from coach.strategy.index import FARTHEST_COUNT
from coach.strategy.prose import listed, signed

KEY_TRUE_COUNT = 2  # the true count at which a ramp's second bet is made
EVERY_COUNT = range(-FARTHEST_COUNT - 1, 2 * FARTHEST_COUNT)  # a ramp may run on from the farthest


class BetTier(NamedTuple):
    """A range of counts with one bet."""

    low: float
    high: float
    bet: Bet

    def __str__(self) -> str:
        if self.low == -inf:
            return "any count" if self.high == inf else f"{signed(self.high)} or less"
        if self.high == inf:
            return f"{signed(self.low)} or more"
        if self.low == self.high:
            return signed(self.low)
        return f"{signed(self.low)} to {signed(self.high)}"


class Bets(NamedTuple):
    steps: BetSteps
    unit: int  # in cents; a win or a bankroll is measured in these

    @classmethod
    def of(cls, steps: BetSteps) -> "Bets":
        """These bets, with the smallest amount as their unit."""
        return cls(steps, unit=min(bet.cents for _, bet in steps if bet.cents))

    def within_limits(self, rules: Rules) -> "Bets":
        """The same bets, with any that the table would refuse moved to its nearest limit."""
        if all(rules.nearest_bet(bet.cents) == bet.cents for bet in self.placed):
            return self

        def allowed_at(count: int) -> Bet:
            bet = self.at(count)
            return bet._replace(cents=rules.nearest_bet(bet.cents)) if bet.cents else bet

        return self._replace(steps=steps_of(allowed_at))

    def at(self, count: int) -> Bet:
        return bet_at(self.steps, count)

    def units(self, count: int) -> float:
        """On all the hands together."""
        return self.at(count).total / self.unit

    @property
    def sit_out(self) -> int | None:
        """The count up to which there is no bet."""
        lowest = self.tiers()[0]
        return None if lowest.bet.cents else int(lowest.high)

    @property
    def placed(self) -> list[Bet]:
        """Those that are not sitting out, the smallest first."""
        return sorted({bet for _, bet in self.steps if bet.cents}, key=lambda bet: (bet.total, bet))

    @property
    def most_hands(self) -> int:
        return max(bet.hands for _, bet in self.steps)

    def tiers(self) -> list[BetTier]:
        steps = steps_of(self.at)
        lows = [-inf, *(low for low, _ in steps[1:]), inf]
        return [BetTier(lows[n], lows[n + 1] - 1, bet) for n, (_, bet) in enumerate(steps)]

    def in_words(self) -> str:
        tiers = self.tiers()
        bets = [f"{tier.bet} at {tier}" for tier in tiers if tier.bet.cents]
        outs = [str(tier) for tier in tiers if not tier.bet.cents]
        said = [f"Sit out at {listed(outs)}."] if outs else []
        return " ".join(said + ([f"Bet {', '.join(bets)}."] if bets else []))


def bet_at(steps: BetSteps, count: int) -> Bet:
    return next((bet for low, bet in reversed(steps) if low <= count), steps[0][1])


def steps_of(bet_for: Callable[[int], Bet]) -> BetSteps:
    """A step for each change of bet. The lowest is written from just below the second."""
    changes = [(next(counts), bet) for bet, counts in groupby(EVERY_COUNT, key=bet_for)]
    (_, lowest_bet), *higher = changes
    lowest_count = higher[0][0] - 1 if higher else 0
    return ((lowest_count, lowest_bet), *higher)


def ramp_steps(units: Sequence[int], unit: int, key_count: int) -> BetSteps:
    """A ramp's steps. Its `units` are for below the key count, at it, one above, and so on."""

    def bet_for(count: int) -> Bet:
        place = min(max(count - key_count + 1, 0), len(units) - 1)
        return Bet(units[place] * unit) if units[place] else SIT_OUT

    return steps_of(bet_for)


def key_running_count(edges: Mapping[int, float]) -> int:
    """The running count from which the edge is the player's."""
    last_bad_count = max((count for count in edges if edges[count] <= 0), default=0)
    return min(last_bad_count + 1, max(edges))


def sitting_out(steps: BetSteps, count: int | None) -> BetSteps:
    """The same, but with no bet at this count or below."""
    if count is None:
        return steps
    return steps_of(lambda now: bet_at(steps, now) if now > count else SIT_OUT)


def steps_text(steps: BetSteps) -> str:
    """As `parse_steps` reads them."""
    return ",".join(f"{count}={bet.plain.removesuffix('.00')}" for count, bet in steps)
