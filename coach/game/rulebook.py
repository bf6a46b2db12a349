"""Each rule's key, meaning and accepted spellings: rules to and from text."""

import re
from collections.abc import Callable, Mapping
from enum import StrEnum
from fractions import Fraction
from typing import Any, NamedTuple

from coach.errors import CoachError, quoted
from coach.game.money import decimal, parse_money
from coach.game.rules import DoubleOn, HoleCard, Rules, Surrender

_YES = ("true", "yes", "y", "on", "1", "allowed")
_NO = ("false", "no", "n", "off", "0", "not allowed")
_REQUIRED = {"decks": "1D-8D", "dealer_hits_soft_17": "S17 or H17"}

Plain = bool | int | float | str


def parse_flag(text: str) -> bool:
    word = text.strip().lower()
    if word not in _YES + _NO:
        raise CoachError(f"{quoted(text)} is neither yes nor no.", "Use yes or no.")
    return word in _YES


def _whole(low: int, high: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        match = re.fullmatch(r"(\d{1,3})(?:\.0+)?", text)
        if not match or not low <= int(match[1]) <= high:
            raise ValueError(text)
        return int(match[1])

    return parse


def _choice(choices: type[StrEnum], **aliases: StrEnum) -> Callable[[str], StrEnum]:
    def parse(text: str) -> StrEnum:
        word = re.sub(r"[\s_-]+(to[\s_-]+)?", "-", text)
        return aliases.get(word) or choices(word)

    return parse


def _ratio(text: str) -> Fraction:
    match = re.fullmatch(r"(\d{1,3}(?:\.\d{1,2})?)(?:[ -]?(?::|/|to)[ -]?([1-9]\d{0,2}))?", text)
    ratio = Fraction(match[1]) / int(match[2] or 1) if match else Fraction(0)
    if not 1 <= ratio <= 2 or ratio.numerator > 999:  # it must read back as we write it
        raise ValueError(text)
    return ratio


def _share(text: str) -> float:
    share = float(text.removesuffix("%").replace(",", ".")) / (100 if text.endswith("%") else 1)
    if not 0 <= share <= 1:
        raise ValueError(text)
    return share


class RuleKey(NamedTuple):
    meaning: str
    parse: Callable[[str], Any] = parse_flag
    accepted: str = "yes or no"
    plain: Callable[[Any], Plain] = bool


RULE_KEYS = {
    "decks": RuleKey("Decks", _whole(1, 8), "1 to 8", int),
    "dealer_hits_soft_17": RuleKey("Dealer hits soft 17"),
    "blackjack_pays": RuleKey(
        "Blackjack pays",
        _ratio,
        "a ratio from 1:1 to 2:1, such as 3:2, 6:5 or 7:5",
        lambda ratio: f"{ratio.numerator}:{ratio.denominator}",
    ),
    "hole_card": RuleKey("Hole card", _choice(HoleCard), "peek, enhc or obo", str),
    "double_on": RuleKey("Double on", _choice(DoubleOn), "any, 9-11 or 10-11", str),
    "double_after_split": RuleKey("Double after split"),
    "double_for_less": RuleKey("Double for less"),
    "max_hands": RuleKey("Most hands by splitting", _whole(2, 4), "2 to 4", int),
    "resplit_aces": RuleKey("Re-split aces"),
    "hit_split_aces": RuleKey("Hit split aces"),
    "double_split_aces": RuleKey("Double split aces"),
    "surrender": RuleKey(
        "Surrender",
        _choice(Surrender, no=Surrender.NONE, false=Surrender.NONE, off=Surrender.NONE),
        "none, late, early or early-except-ace",
        str,
    ),
    "penetration": RuleKey("Shuffled after", _share, "0 to 1, such as 0.75 or 75%", float),
    "min_bet": RuleKey("Minimum bet", parse_money, "dollars, such as 5", decimal),
    "max_bet": RuleKey("Maximum bet", parse_money, "dollars, such as 500", decimal),
}


def parse_rule(key: str, text: str) -> object:
    try:
        return RULE_KEYS[key].parse(" ".join(text.lower().split()))
    except (ValueError, CoachError):
        raise CoachError(
            f"{key} cannot be {quoted(text)}.", f"Use {RULE_KEYS[key].accepted}."
        ) from None


def make_rules(values: Mapping[str, Any]) -> Rules:
    """Rules from values that `parse_rule` has read."""
    for key, tokens in _REQUIRED.items():
        if key not in values:
            raise CoachError(
                f"The rules leave out {key}.",
                f"Add it: {RULE_KEYS[key].accepted}; in shorthand, {tokens}.",
            )
    return Rules(**values)


def plain_rules(rules: Rules) -> dict[str, Plain]:
    """Every rule as JSON carries it."""
    return {key: spec.plain(getattr(rules, key)) for key, spec in RULE_KEYS.items()}


def written_rules(rules: Rules) -> dict[str, str]:
    """Every rule as a table file spells it."""
    return {key: str(value).lower() for key, value in plain_rules(rules).items()}
