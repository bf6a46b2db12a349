"""A counter's bets: the money for each count, on one hand or two."""

import re
from collections.abc import Callable
from itertools import groupby
from math import inf
from typing import NamedTuple

from coach.counting.betting.ramp import Ramp
from coach.errors import CoachError, quoted
from coach.game.bet import SIT_OUT, Bet, parse_bet
from coach.strategy.index import FARTHEST_COUNT
from coach.strategy.prose import listed, signed
from coach.typed import tidy

Steps = tuple[tuple[int, Bet], ...]  # each from its count up; the lowest holds below it too

_EXAMPLE = "Give dollars from each count up, like 0=10,1=25,2=50,4=2x75."
_STEP = re.compile(r"([+-]?[0-9]{1,3})\+? ?[=:] ?(.+)")
_BETWEEN_STEPS = re.compile(r"[,; ]+(?=[+-]?[0-9.]+\+? ?[=:])")
_LONGEST = 2000  # characters
EVERY_COUNT = range(-FARTHEST_COUNT - 1, 2 * FARTHEST_COUNT)  # a ramp may run on from the farthest


class Tier(NamedTuple):
    """A range of counts with one bet."""

    low: float
    high: float
    bet: Bet

    def __str__(self) -> str:
        if self.low == -inf:
            return "any count" if self.high == inf else f"{signed(self.high)} or less"
        if self.high == inf:
            return f"{signed(self.low)} or more"
        return signed(self.low) + f" to {signed(self.high)}" * (self.low < self.high)


class Bets(NamedTuple):
    steps: Steps
    unit: int  # in cents: a ramp's own, or else the smallest amount
    ramp: Ramp | None  # None where they are not one

    @classmethod
    def by_ramp(cls, ramp: Ramp, unit: int) -> "Bets":
        def bet(count: int) -> Bet:
            return Bet(round(units * unit)) if (units := ramp.bet(count)) else SIT_OUT

        return cls(steps_of(bet), unit, ramp)

    @classmethod
    def given(cls, steps: Steps, key: int) -> "Bets":
        """They are a ramp too, if one of whole units from this `key` count comes to the same."""
        bets = cls(steps, min(bet.cents for _, bet in steps if bet.cents), None)
        counts = range(key - 1, max(steps[-1][0], key - 1) + 1)
        outs = bets.sit_out
        first = (count if outs is None else max(count, outs + 1) for count in counts)
        ramp = Ramp(tuple(bets.at(count).cents // bets.unit for count in first), outs, key)
        same = cls.by_ramp(ramp, bets.unit).steps == steps_of(bets.at)
        return bets._replace(ramp=ramp) if same else bets

    def at(self, count: int) -> Bet:
        return bet_at(self.steps, count)

    def units(self, count: int) -> float:
        """On all the hands together."""
        return self.at(count).total / self.unit

    @property
    def sit_out(self) -> int | None:
        """The count up to which there is no bet."""
        if self.ramp:
            return self.ramp.sit_out
        lowest = self.tiers()[0]
        return None if lowest.bet.cents else int(lowest.high)

    @property
    def placed(self) -> list[Bet]:
        """Those that are not sitting out, the smallest first."""
        return sorted({bet for _, bet in self.steps if bet.cents}, key=lambda bet: (bet.total, bet))

    @property
    def most_hands(self) -> int:
        return max(bet.hands for _, bet in self.steps)

    def tiers(self) -> list[Tier]:
        steps = steps_of(self.at)
        lows = [-inf, *(low for low, _ in steps[1:]), inf]
        return [Tier(lows[n], lows[n + 1] - 1, bet) for n, (_, bet) in enumerate(steps)]

    def in_words(self) -> str:
        tiers = self.tiers()
        bets = [f"{tier.bet} at {tier}" for tier in tiers if tier.bet.cents]
        outs = [str(tier) for tier in tiers if not tier.bet.cents]
        said = [f"Sit out at {listed(outs)}."] if outs else []
        return " ".join(said + ([f"Bet {', '.join(bets)}."] if bets else []))


def bet_at(steps: Steps, count: int) -> Bet:
    return next((bet for low, bet in reversed(steps) if low <= count), steps[0][1])


def steps_of(bet_for: Callable[[int], Bet]) -> Steps:
    """One for each change of bet. The lowest is from just below the next."""
    (_, lowest), *rest = [(next(alike), bet) for bet, alike in groupby(EVERY_COUNT, key=bet_for)]
    return ((rest[0][0] - 1 if rest else 0, lowest), *rest)


def sitting_out(steps: Steps, count: int | None) -> Steps:
    """The same, but with no bet at this count or below."""
    if count is None:
        return steps
    return steps_of(lambda now: bet_at(steps, now) if now > count else SIT_OUT)


def steps_text(steps: Steps) -> str:
    """As `parse_steps` reads them."""
    return ",".join(f"{count}={bet.plain.removesuffix('.00')}" for count, bet in steps)


def parse_steps(text: str, farthest: int = FARTHEST_COUNT) -> Steps:
    if len(text) > _LONGEST:
        raise CoachError(f"The bets are over {_LONGEST:,} characters long.", _EXAMPLE)
    steps: dict[int, Bet] = {}
    for part in _BETWEEN_STEPS.split(tidy(text).strip(" ,;")):
        if not (step := _STEP.fullmatch(part)):
            raise CoachError(f"{quoted(part)} is not a count and its bet.", _EXAMPLE)
        if abs(count := int(step[1])) > farthest:
            raise CoachError(f"A count is from -{farthest} to +{farthest}, not {count}.", _EXAMPLE)
        if count in steps:
            raise CoachError(f"There are two bets for {signed(count)}.", _EXAMPLE)
        try:
            steps[count] = parse_bet(step[2])
        except CoachError as error:
            raise CoachError(error.cause, _EXAMPLE) from None
    if not any(bet.cents for bet in steps.values()):
        raise CoachError("These bets sit out every round.", _EXAMPLE)
    return tuple(sorted(steps.items()))
