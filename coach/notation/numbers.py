"""Parse numbers, alone or with a unit.

number  = [+ | -] digits [. digits]     3   -2   1.5   1,5   .5   1 1/2   1½
large   = number, which may also have commas for thousands, or an exponent: 10,000   1e6
chance  = large [%]                     0.05   5%
pace    = number [s | seconds] | none   4   2.5 s
"""

import re
from math import floor, inf, isfinite

from coach.errors import CoachError, quoted
from coach.learning.answer import INTERRUPTED_MS
from coach.notation.words import tidy

_NUMBER = r"[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)"
_QUICKEST_PACE = 0.1  # seconds a hand
_SLOWEST_PACE = INTERRUPTED_MS // 1000


def try_parse_number(text: str, *, large: bool = False) -> float | None:
    """Parse a number such as `-2`, `1,5` or `1 1/2`, or return None if the text is not one.

    A comma is a decimal point, so `1,5` is 1.5. With `large`, thousands separators (`10,000`) and
    exponents (`1e6`) are accepted too.
    """
    plain = tidy(text.replace("\u00bd", " 1/2"))
    if large and re.fullmatch(r"[1-9][0-9]{0,2}(,[0-9]{3})+", plain):
        plain = plain.replace(",", "")
    plain = re.sub(r"(?:^| |(?<=[+-]))1/2$", ".5", plain)
    plain = re.sub(r"(?<=^[+-]) ", "", plain).replace(",", ".")
    exponent = r"(e[+-]?[0-9]+)?" if large else ""
    if re.fullmatch(_NUMBER + exponent, plain) and isfinite(float(plain)):
        return float(plain)
    return None


def parse_number(text: str, low: float, high: float) -> float:
    """Parse a number, and refuse it unless it is from `low` to `high` inclusive."""
    return _require_in_range(text, try_parse_number(text, large=True), "a number", low, high)


def parse_whole(text: str, low: float = -inf, high: float = inf) -> int:
    """Parse a whole number, and refuse it unless it is from `low` to `high` inclusive."""
    if re.fullmatch(r"[+-]?[0-9]{1,300}", text):  # a long seed does not fit a float
        number: float | None = int(text)
    else:
        number = try_parse_number(text, large=True)
    whole = None if number is None or number % 1 else number
    return int(_require_in_range(text, whole, "a whole number", low, high))


def parse_count(text: str, farthest: int) -> int:
    """Parse a running or true count from -`farthest` to +`farthest`, and round it down.

    So `2.5` gives 2, and `-1.5` gives -2. Raises `CoachError` if it is no number in that range.
    """
    return floor(
        _require_in_range(text, try_parse_number(text, large=True), "a count", -farthest, farthest)
    )


def parse_chance(text: str) -> float:
    """Parse `0.05` or `5%` into a probability strictly between 0 and 1."""
    typed = tidy(text)
    number = try_parse_number(typed.removesuffix("%"), large=True) or 0
    chance = number / 100 if typed.endswith("%") else number
    if not 0 < chance < 1:
        raise CoachError(
            f"{quoted(text)} is not a chance between 0 and 1.", "Write it like 0.05 or 5%."
        )
    return chance


def parse_pace(text: str) -> float | None:
    """Parse the target seconds for a hand, such as `2.5 s`. `none` means no target: None."""
    if tidy(text) == "none":
        return None
    seconds = try_parse_number(re.sub(r"(?i) ?(s|secs?|seconds?)$", "", text.strip()))
    if seconds is None or not _QUICKEST_PACE <= seconds <= _SLOWEST_PACE:
        remedy = f"Give the seconds for a hand, from {_QUICKEST_PACE} to {_SLOWEST_PACE}, or none."
        raise CoachError(f"{quoted(text)} is not a time for a hand.", remedy)
    return seconds


def _require_in_range(text: str, number: float | None, kind: str, low: float, high: float) -> float:
    """Return the number that was parsed from `text`, or raise if it is None or out of range.

    `kind` says in the error what was wanted, such as "a whole number".
    """
    if number is not None and low <= number <= high:
        return number
    limits = ""
    if high < inf:
        limits = f" from {low:,} to {high:,}"
    elif low > -inf:
        limits = f" of {low} or more"
    raise CoachError(f"{quoted(text)} is not allowed here.", f"Give {kind}{limits}.")
