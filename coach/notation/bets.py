"""Parse a card counter's bets, in the three ways that they may be given.

    bets    = count = bet, ...          0=10,2=50,4=2x75
    ramp    = units, ...                1,4,8,12
    spread  = [1 -] units               12   1-12   1 to 12   12x

The grammar of a single bet is in `money`.
"""

import re

from coach.errors import CoachError, OverridableError, quoted
from coach.game.bet import Bet, BetSteps
from coach.notation.money import parse_bet
from coach.notation.numbers import parse_whole
from coach.notation.words import tidy
from coach.strategy.index import FARTHEST_COUNT
from coach.strategy.prose import format_signed

_EXAMPLE = (
    "These are for card counters. Give each count at which your bet changes, and the bet. "
    "0=10,2=50,4=2x75 bets 10, then 50 "
    "from a count of +2, then two hands of 75 from +4."
)
_STEP = re.compile(r"([+-]?[0-9]{1,3})\+? ?[=:] ?(.+)")
_BETWEEN_STEPS = re.compile(r"[,; ]+(?=[+-]?[0-9.]+\+? ?[=:])")
_MAX_TEXT_LENGTH = 2000  # characters
MOST_UNITS = 100  # in the largest bet
_MAX_RAMP_STEPS = 20


def parse_bet_steps(text: str, farthest: int = FARTHEST_COUNT) -> BetSteps:
    """Parse `0=10,2=50,4=2x75` into (count, bet) pairs, sorted by count.

    Each bet applies from its count upwards. A count may be at most `farthest` from 0. `2x75` is 75
    on each of two hands.
    """
    if len(text) > _MAX_TEXT_LENGTH:
        raise CoachError(f"The bets are over {_MAX_TEXT_LENGTH:,} characters long.", _EXAMPLE)
    steps: dict[int, Bet] = {}
    for part in _BETWEEN_STEPS.split(tidy(text).strip(" ,;")):
        if not (step := _STEP.fullmatch(part)):
            raise CoachError(f"{quoted(part)} is not a count and its bet.", _EXAMPLE)
        count = int(step[1])
        if abs(count) > farthest:
            raise CoachError(f"A count is from -{farthest} to +{farthest}, not {count}.", _EXAMPLE)
        if count in steps:
            raise CoachError(f"There are two bets for a count of {format_signed(count)}.", _EXAMPLE)
        try:
            steps[count] = parse_bet(step[2])
        except CoachError as error:
            raise CoachError(error.cause, _EXAMPLE) from None
    if not any(bet.cents for bet in steps.values()):
        raise CoachError("Every one of these bets is 0, so you would never play.", _EXAMPLE)
    return tuple(sorted(steps.items()))


def parse_ramp(text: str) -> tuple[int, ...]:
    """Parse a bet ramp, such as `1,4,8,12` or `1-2-4`, into numbers of betting units.

    A single dash is refused, because `1-12` is how a spread is written.
    """
    listed = text.strip(" ,") if text.count("-") < 2 else text.replace("-", ",")
    words = re.split(r"(?<=\d) ?[,;/ ] ?", listed)
    is_valid = (
        len(words) <= _MAX_RAMP_STEPS
        and all(re.fullmatch(r"[0-9]{1,3}", word) for word in words)
        and 0 < max(map(int, words)) <= MOST_UNITS
    )
    if not is_valid:
        raise CoachError(
            f"{quoted(text)} is not a list of bets.",
            f"Give up to {_MAX_RAMP_STEPS} multiples of one basic bet, from 0 to {MOST_UNITS}, "
            "like 1,4,8,12.",
        )
    return tuple(map(int, words))


def parse_spread(text: str) -> int:
    """Parse a bet spread, such as `1-12` or `12x`, and return its largest bet in units."""
    largest = re.sub(r"^1 ?(?:-|:|to) ?|(?:x| units?)$", "", tidy(text))
    if re.search(r"\d ?(?:-|:|to)", largest):
        remedy = "Write it like 1-12, and give the smallest bet with"
        raise OverridableError(
            f"{quoted(text)} does not start from 1, which stands for your smallest bet.", remedy
        )
    return parse_whole(largest, 1, MOST_UNITS)
