"""How much to bet at each true count."""

import re
from collections.abc import Mapping
from itertools import groupby
from math import inf, sqrt
from typing import NamedTuple

from coach.errors import CoachError, quoted
from coach.game.money import dollars
from coach.game.rules import Rules
from coach.strategy.prose import listed, signed

USUAL_SPREAD = 12
MOST_UNITS = 100
_MOST_STEPS = 20
_TOP_EDGES = [tenths / 1000 for tenths in range(5, 60)]  # tried for the top bet: 0.5% to 5.9%


class Tier(NamedTuple):
    """A range of counts with one bet."""

    low: float
    high: float
    units: float

    def __str__(self) -> str:
        if self.low == -inf:
            return "any count" if self.high == inf else f"{signed(int(self.high))} or less"
        low = signed(int(self.low))
        if self.high == inf:
            return f"{low} or more"
        return low if self.low == self.high else f"{low} to {signed(int(self.high))}"


class Ramp(NamedTuple):
    units: tuple[float, ...]  # at +1 or less, at +2, and so on; the last holds above that
    sit_out: int | None = None  # no bet at this count or below

    def bet(self, count: int) -> float:
        if self.sit_out is not None and count <= self.sit_out:
            return 0
        return self.units[min(max(count - 1, 0), len(self.units) - 1)]

    def within(self, rules: Rules, unit: int) -> "Ramp":
        """With each bet moved inside the table's limits, which need not be whole units."""
        moved = [units and rules.nearest_bet(round(units * unit)) / unit for units in self.units]
        return self._replace(units=tuple(units if units % 1 else int(units) for units in moved))

    def tiers(self) -> list[Tier]:
        turns = [1, len(self.units), *(() if self.sit_out is None else (self.sit_out,))]
        counts, tiers = range(min(turns), max(turns) + 2), []
        for units, run in groupby(counts, key=self.bet):
            here = list(run)
            low = -inf if here[0] == counts[0] else here[0]
            tiers.append(Tier(low, inf if here[-1] == counts[-1] else here[-1], units))
        return tiers

    def in_words(self, unit: int) -> str:
        tiers = self.tiers()
        bets = [f"{dollars(round(unit * tier.units))} at {tier}" for tier in tiers if tier.units]
        outs = [str(tier) for tier in tiers if not tier.units]
        said = [f"Sit out at {listed(outs)}."] if outs else []
        return " ".join(said + ([f"Bet {', '.join(bets)}."] if bets else []))


def parse_ramp(text: str) -> tuple[int, ...]:
    """`1-12` is how a spread is written, so a single dash is refused."""
    words = re.split(
        r"(?<=\d) ?[,;/ ] ?", text.strip(" ,") if text.count("-") < 2 else text.replace("-", ",")
    )
    if not (
        len(words) <= _MOST_STEPS
        and all(re.fullmatch(r"[0-9]{1,3}", word) for word in words)
        and 0 < max(map(int, words)) <= MOST_UNITS
    ):
        raise CoachError(
            f"{quoted(text)} is not a ramp.",
            f"Give up to {_MOST_STEPS} whole numbers of units, from 0 to {MOST_UNITS}, like "
            "1,4,8,12.",
        )
    return tuple(map(int, words))


def best_ramp(
    spread: int, sit_out: int | None, frequencies: Mapping[int, float], edges: Mapping[int, float]
) -> Ramp:
    """From 1 unit to `spread`, in step with the edge, at the slope that wins most for its risk."""

    ramps = [Ramp(_in_step(edges, spread, top_edge), sit_out) for top_edge in _TOP_EDGES]

    def win(ramp: Ramp) -> float:
        return sum(frequencies[count] * ramp.bet(count) * edge for count, edge in edges.items())

    def risk(ramp: Ramp) -> float:
        return sqrt(sum(frequencies[count] * ramp.bet(count) ** 2 for count in edges))

    if winning := [ramp for ramp in ramps if win(ramp) > 0]:
        return max(winning, key=lambda ramp: win(ramp) / risk(ramp))
    return max(ramps, key=win)  # the one that loses least


def _in_step(edges: Mapping[int, float], spread: int, top_edge: float) -> tuple[int, ...]:
    """Bets that never fall, and reach the spread at `top_edge`, or else at the highest count."""
    units, slope = [1], spread / top_edge
    for count in range(2, max(edges)):
        if units[-1] < spread:
            units.append(max(units[-1], min(round(slope * edges[count]), spread)))
    return (*units, spread) if units[-1] < spread else tuple(units)
