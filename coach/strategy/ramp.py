"""How much to bet at each true count."""

import re
from collections.abc import Mapping
from itertools import groupby
from math import sqrt
from typing import NamedTuple

from coach.errors import CoachError, quoted
from coach.game.money import dollars
from coach.strategy.counts import signed

USUAL_SPREAD = 12
MOST_UNITS = 100
_MOST_STEPS = 20


class Ramp(NamedTuple):
    units: tuple[int, ...]  # at +1 or less, at +2, and so on; the last holds above that
    sit_out: int | None = None  # no bet at this count or below

    def bet(self, count: int) -> int:
        if self.sit_out is not None and count <= self.sit_out:
            return 0
        return self.units[min(max(count - 1, 0), len(self.units) - 1)]

    def in_words(self, unit: int) -> str:
        steps = []
        for units, run in groupby(enumerate(self.units, start=1), key=lambda step: step[1]):
            counts = [count for count, _ in run]
            first, last = signed(counts[0]), signed(counts[-1])
            if len(counts) == len(self.units):
                where = "any count"
            elif counts[0] == 1 or counts[-1] == len(self.units):
                where = f"{last} or less" if counts[0] == 1 else f"{first} or more"
            else:
                where = first if first == last else f"{first} to {last}"
            steps.append(f"{dollars(unit * units)} at {where}")
        out = "" if self.sit_out is None else f" Sit out at {signed(self.sit_out)} or less."
        return f"Bet {', '.join(steps)}.{out}"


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
    spread: int, frequencies: Mapping[int, float], edges: Mapping[int, float]
) -> tuple[int, ...]:
    """From 1 unit to `spread`, in step with the edge, at the slope that wins most for its risk."""

    def sloped(slope: float) -> tuple[int, ...]:
        units, counts = [1], [count for count in edges if count > 1]
        for count in counts[:-1]:
            if units[-1] < spread:
                units.append(min(max(round(slope * edges[count]), units[-1]), spread))
        return (*units, spread) if units[-1] < spread else tuple(units)

    def score(units: tuple[int, ...]) -> float:
        bets = {count: Ramp(units).bet(count) for count in edges}
        win = sum(frequencies[count] * bet * edges[count] for count, bet in bets.items())
        risk = sqrt(sum(frequencies[count] * bet**2 for count, bet in bets.items()))
        return win / risk if win > 0 else win - 1  # if nothing wins, what loses least

    return max((sloped(spread / (tenths / 1000)) for tenths in range(5, 60)), key=score)
