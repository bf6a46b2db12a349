"""One rule's value, as a table's file or a menu gives it.

flag    = yes | no
choice  = one of the rule's values       late     9-11     none
payout  = number [: number]              3:2     6 to 5     1.5
share   = number [% | / number]          0.75     75%     6/8
limit   = an amount of money
"""

import re
from collections.abc import Callable
from fractions import Fraction
from math import nan
from typing import Any

from coach.errors import CoachError, quoted
from coach.game.rule import Rule
from coach.notation.money import parse_money
from coach.notation.words import parse_flag


def parse_rule_value(rule: Rule, text: str) -> Any:
    plain = " ".join(text.lower().split())
    try:
        if rule.open:
            return _OPEN_VALUES[rule.key](plain)
        return parse_flag(plain) if rule.is_flag else _choice(rule, plain)
    except (ValueError, CoachError):
        cause = f"{rule.key} cannot be {quoted(text)}."
        raise CoachError(cause, f"Use {rule.accepted}.") from None


def _choice(rule: Rule, text: str) -> Any:
    word = re.sub(r"\.0+$", "", re.sub(r"[\s_-]+(to[\s_-]+)?", "-", text)).lstrip("0")
    word = "none" if word in ("no", "false", "off", "null") else word.replace("-+-", "+")
    for option in rule.options:
        if rule.show(option.value) == word:
            return option.value
    raise ValueError(text)


def _payout(text: str) -> Fraction:
    match = re.fullmatch(r"(\d{1,3}(?:\.\d{1,2})?)(?:[ -]?(?:[:/-]|to)[ -]?([1-9]\d{0,2}))?", text)
    ratio = Fraction(match[1]) / int(match[2] or 1) if match else Fraction(0)
    if not 1 <= ratio <= 2 or ratio.numerator > 999:  # it must read back as we write it
        raise ValueError(text)
    return ratio


def _share(text: str) -> float:
    dealt, _, whole = re.sub(" ?%$", "/100", text).replace(",", ".").partition("/")
    share = float(dealt) / (float(whole or 1) or nan)
    if not 0 <= share <= 1:
        raise ValueError(text)
    return share


_OPEN_VALUES: dict[str, Callable[[str], object]] = {
    "blackjack_pays": _payout,
    "penetration": _share,
    "min_bet": parse_money,
    "max_bet": parse_money,
}
