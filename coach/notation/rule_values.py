"""Parse the value of one rule, as a table's file or a menu gives it.

flag    = yes | no
choice  = one of the rule's values       late     9-11     none
payout  = number [: number]              3:2     6 to 5     1.5
share   = number [% | / number]          0.75     75%     6/8
limit   = an amount of money
"""

import re
from collections.abc import Callable
from fractions import Fraction
from typing import Any

from coach.errors import CoachError, quoted
from coach.game.rule import Rule
from coach.notation.money import parse_money
from coach.notation.words import parse_flag


def parse_rule_value(rule: Rule, text: str) -> Any:
    """Parse text like `yes`, `late` or `3:2` into a value of this rule, or raise `CoachError`."""
    plain = " ".join(text.lower().split())
    try:
        if rule.free_form:
            return _FREE_FORM_PARSERS[rule.key](plain)
        return parse_flag(plain) if rule.is_flag else _parse_option(rule, plain)
    except (ValueError, CoachError):
        cause = f"{rule.key} cannot be {quoted(text)}."
        raise CoachError(cause, f"Use {rule.accepted_values}.") from None


def _parse_option(rule: Rule, text: str) -> Any:
    """Return the value of the rule's option that the text names, or raise `ValueError`."""
    word = re.sub(r"[\s_-]+(to[\s_-]+)?", "-", text)  # `9 to 11` is `9-11`
    word = re.sub(r"\.0+$", "", word).lstrip("0")  # `6.0` and `06` are `6`
    word = word.replace("-+-", "+")  # `bb + 1` is `bb+1`
    if word in ("no", "false", "off", "null"):
        word = "none"
    for option in rule.options:
        if rule.show(option.value) == word:
            return option.value
    raise ValueError(text)


def _parse_payout(text: str) -> Fraction:
    """Parse a blackjack payout, such as `3:2`, `6 to 5` or `1.5`, into a ratio from 1 to 2."""
    match = re.fullmatch(r"(\d{1,3}(?:\.\d{1,2})?)(?:[ -]?(?:[:/-]|to)[ -]?([1-9]\d{0,2}))?", text)
    if not match:
        raise ValueError(text)
    ratio = Fraction(match[1]) / int(match[2] or 1)
    # A numerator of four digits could not be parsed again once coach had written it to a file.
    if not 1 <= ratio <= 2 or ratio.numerator > 999:
        raise ValueError(text)
    return ratio


def _parse_penetration(text: str) -> float:
    """Parse `0.75`, `75%` or `6/8` into the fraction of the shoe that is dealt."""
    fraction = re.sub(" ?%$", "/100", text).replace(",", ".")
    dealt, _, whole = fraction.partition("/")
    divisor = float(whole or 1)
    if divisor == 0:
        raise ValueError(text)
    share = float(dealt) / divisor
    if not 0 <= share <= 1:
        raise ValueError(text)
    return share


_FREE_FORM_PARSERS: dict[str, Callable[[str], object]] = {
    "blackjack_pays": _parse_payout,
    "penetration": _parse_penetration,
    "min_bet": parse_money,
    "max_bet": parse_money,
}
