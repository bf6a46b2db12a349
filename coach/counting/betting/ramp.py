"""A ramp: bets in units, one for each count from where they first rise."""

import re
from collections.abc import Mapping
from math import sqrt
from typing import NamedTuple

from coach.errors import CoachError, quoted
from coach.game.rules import Rules

USUAL_SPREAD = 12
MOST_UNITS = 100
_MOST_STEPS = 20
_TOP_EDGES = [tenths / 1000 for tenths in range(5, 60)]  # tried for the top bet: 0.5% to 5.9%
ByCount = Mapping[int, float]


class Ramp(NamedTuple):
    units: tuple[float, ...]  # below the key count, at it, and so on; the last holds above that
    sit_out: int | None = None  # no bet at this count or below
    key: int = 2  # the count from which it may rise; with a true count, always this

    def bet(self, count: int) -> float:
        if self.sit_out is not None and count <= self.sit_out:
            return 0
        return self.units[min(max(count - self.key + 1, 0), len(self.units) - 1)]

    def within(self, rules: Rules, unit: int) -> "Ramp":
        """With each bet moved inside the table's limits, which need not be whole units."""
        moved = [units and rules.nearest_bet(round(units * unit)) / unit for units in self.units]
        return self._replace(units=tuple(units if units % 1 else int(units) for units in moved))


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


def key_count(edges: ByCount) -> int:
    """The running count from which the edge is the player's, and so the bets rise."""
    return min(max((count for count in edges if edges[count] <= 0), default=0) + 1, max(edges))


def best_ramp(start: Ramp, spread: int, frequencies: ByCount, edges: ByCount) -> Ramp:
    """From the bets of `start` to `spread`, in step with the edge, and as steep as does best."""

    ramps = [_in_step(start, edges, spread, top_edge) for top_edge in _TOP_EDGES]

    def win(ramp: Ramp) -> float:
        return sum(frequencies[count] * ramp.bet(count) * edge for count, edge in edges.items())

    def risk(ramp: Ramp) -> float:
        return sqrt(sum(frequencies[count] * ramp.bet(count) ** 2 for count in edges))

    if winning := [ramp for ramp in ramps if win(ramp) > 0]:
        return max(winning, key=lambda ramp: win(ramp) / risk(ramp))
    return max(ramps, key=win)  # the one that loses least


def _in_step(start: Ramp, edges: ByCount, spread: int, top_edge: float) -> Ramp:
    """Bets that never fall, and reach the spread at `top_edge`, or else at the highest count."""
    units, slope = [1], spread / top_edge
    for count in range(start.key, max(edges)):
        if units[-1] < spread:
            least = max(units[-1], int(start.bet(count)))
            units.append(max(least, min(round(slope * edges[count]), spread)))
    return start._replace(units=(*units, spread) if units[-1] < spread else tuple(units))
