"""A counter's bets: the money for each count, on one hand or two."""

from collections.abc import Callable, Mapping, Sequence
from itertools import groupby
from math import inf
from typing import NamedTuple

from coach.game.bet import SIT_OUT, Bet, BetSteps
from coach.game.rules import Rules
from coach.strategy.index import FARTHEST_COUNT
from coach.strategy.prose import format_signed, join_words

KEY_TRUE_COUNT = 2  # the true count at which a ramp's second bet is made
# Every count at which a bet can change. A ramp may start at the farthest count and rise from there.
EVERY_COUNT = range(-FARTHEST_COUNT - 1, 2 * FARTHEST_COUNT)


class BetTier(NamedTuple):
    """A range of counts with one bet. Both ends are included, and either may be infinite."""

    low: float
    high: float
    bet: Bet

    def __str__(self) -> str:
        """The range of counts in words, such as "+2 to +3" or "+4 or more"."""
        if self.low == -inf:
            return "any count" if self.high == inf else f"{format_signed(self.high)} or less"
        if self.high == inf:
            return f"{format_signed(self.low)} or more"
        if self.low == self.high:
            return format_signed(self.low)
        return f"{format_signed(self.low)} to {format_signed(self.high)}"


class Bets(NamedTuple):
    """What a counter bets at every count, and the betting unit."""

    steps: BetSteps
    unit: int  # in cents; a win or a bankroll is measured in these

    @classmethod
    def from_steps(cls, steps: BetSteps) -> "Bets":
        """Make `Bets` from (count, bet) pairs, with the smallest amount bet as the unit."""
        return cls(steps, unit=min(bet.cents for _, bet in steps if bet.cents))

    def within_limits(self, rules: Rules) -> "Bets":
        """The same bets, with any that the table would refuse moved to its nearest limit."""
        if all(rules.nearest_bet(bet.cents) == bet.cents for bet in self.distinct_bets):
            return self

        def allowed_at(count: int) -> Bet:
            """The bet at this count, moved to within the table's limits."""
            bet = self.at(count)
            return bet._replace(cents=rules.nearest_bet(bet.cents)) if bet.cents else bet

        return self._replace(steps=steps_from_function(allowed_at))

    def at(self, count: int) -> Bet:
        """The bet to make at this count."""
        return bet_at(self.steps, count)

    def units(self, count: int) -> float:
        """How many betting units are bet at this count, on all the hands together."""
        return self.at(count).total / self.unit

    @property
    def sit_out(self) -> int | None:
        """The count at or below which the player sits out, or None if low counts are played."""
        lowest = self.tiers()[0]
        return None if lowest.bet.cents else int(lowest.high)

    @property
    def distinct_bets(self) -> list[Bet]:
        """The different bets that are made, the smallest first. Sitting out is not one of them."""
        return sorted({bet for _, bet in self.steps if bet.cents}, key=lambda bet: (bet.total, bet))

    @property
    def most_hands(self) -> int:
        """The greatest number of hands that is played at any count."""
        return max(bet.hands for _, bet in self.steps)

    def tiers(self) -> list[BetTier]:
        """Each range of counts that shares a bet, from the lowest counts up."""
        steps = steps_from_function(self.at)
        lows = [-inf, *(low for low, _ in steps[1:]), inf]
        return [BetTier(lows[n], lows[n + 1] - 1, bet) for n, (_, bet) in enumerate(steps)]

    def in_words(self) -> str:
        """Describe the bets, as in "Bet $10 at +1 or less, $40 at +2 or more", and any sit-outs."""
        tiers = self.tiers()
        bets = [f"{tier.bet} at {tier}" for tier in tiers if tier.bet.cents]
        sit_outs = [str(tier) for tier in tiers if not tier.bet.cents]
        sentences = []
        if sit_outs:
            sentences.append(f"Sit out at {join_words(sit_outs)}.")
        if bets:
            sentences.append(f"Bet {', '.join(bets)}.")
        return " ".join(sentences)


def bet_at(steps: BetSteps, count: int) -> Bet:
    """The bet that these steps make at a count. The lowest step also covers all counts below it."""
    _, lowest_bet = steps[0]
    return next((bet for low, bet in reversed(steps) if low <= count), lowest_bet)


def steps_from_function(bet_for: Callable[[int], Bet]) -> BetSteps:
    """Turn a function from count to bet into steps, with one step for each change of bet.

    The lowest step is given the count just below the second step's, or 0 if it is the only one.
    """
    changes = [(next(counts), bet) for bet, counts in groupby(EVERY_COUNT, key=bet_for)]
    (_, lowest_bet), *higher = changes
    lowest_count = higher[0][0] - 1 if higher else 0
    return ((lowest_count, lowest_bet), *higher)


def ramp_steps(units: Sequence[int], unit: int, key_count: int) -> BetSteps:
    """Turn a betting ramp, such as 1, 4, 8, 12 units, into (count, bet) steps of money.

    The `units` are for below `key_count`, at it, one above it, and so on, and the last covers all
    higher counts. A 0 means sitting out. `unit` is in cents.
    """

    def bet_for(count: int) -> Bet:
        """The ramp's bet at this count."""
        position = min(max(count - key_count + 1, 0), len(units) - 1)
        return Bet(units[position] * unit) if units[position] else SIT_OUT

    return steps_from_function(bet_for)


def key_running_count(edges: Mapping[int, float]) -> int:
    """The running count from which the player has the advantage, given their edge at each count."""
    last_bad_count = max((count for count in edges if edges[count] <= 0), default=0)
    return min(last_bad_count + 1, max(edges))


def with_sit_out(steps: BetSteps, count: int | None) -> BetSteps:
    """Change the steps so that there is no bet at this count or below. None changes nothing."""
    if count is None:
        return steps
    return steps_from_function(
        lambda current: bet_at(steps, current) if current > count else SIT_OUT
    )


def steps_text(steps: BetSteps) -> str:
    """Write the steps as a player would type them, for `parse_bet_steps`: "1=10,2=40".

    That example bets $10 at a count of +1 or less, and $40 from +2.
    """
    return ",".join(f"{count}={bet.stored_text.removesuffix('.00')}" for count, bet in steps)
