"""Options' values as players type them. Typer's own refusals would be in its words, not ours."""

import re
from collections.abc import Callable
from math import floor, inf, isfinite, nan

from coach.counting.ramp import MOST_UNITS
from coach.errors import CoachError, quoted
from coach.typed import tidy


def number(low: float, high: float) -> Callable[[str], float]:
    return lambda text: _within(text, as_number(text), "a number", low, high)


def whole(low: float = -inf, high: float = inf) -> Callable[[str], int]:
    def parse(text: str) -> int:
        exact = re.fullmatch(r"[+-]?[0-9]{1,300}", str(text))  # a long seed does not fit a float
        value = int(text) if exact else as_number(text)
        return int(_within(text, nan if value % 1 else value, "a whole number", low, high))

    return parse


def count_up_to(most: int) -> Callable[[str], int]:
    """A true count, rounded down as at the table."""
    return lambda text: floor(_within(text, as_number(text), "a count", -most, most))


def top_bet(text: str) -> int:
    """A spread: `12`, `1-12`, `1 to 12` or `12x`."""
    top = re.sub(r"^1 ?(?:-|:|to) ?|(?:x| units?)$", "", tidy(text))
    if re.search(r"\d ?(?:-|:|to)", top):
        remedy = "Write it like 1-12, and give the smallest bet with --bet."
        raise CoachError(f"{quoted(text)} does not start from 1 unit.", remedy)
    return whole(1, MOST_UNITS)(top)


def as_number(text: str) -> float:
    """NaN for anything else, which no limits admit."""
    plain = tidy(str(text))
    if re.fullmatch(r"[1-9]\d{0,2}(,\d{3})+", plain):
        plain = plain.replace(",", "")
    try:
        return float(plain.replace(",", "."))
    except ValueError:
        return nan


def _within(text: str, value: float, kind: str, low: float, high: float) -> float:
    if isfinite(value) and low <= value <= high:
        return value
    limits = f" from {low:,} to {high:,}" if high < inf else f" of {low} or more" * (low > -inf)
    raise CoachError(f"{quoted(text)} will not do here.", f"Give {kind}{limits}.")
