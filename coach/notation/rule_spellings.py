"""Regular expressions for the other ways that people word each table rule.

They match text that has been through `normalize_rule_text`. A rule's shorthand and coach's own
words for it need no entry here, since they are read from the rulebook.
"""

from collections.abc import Mapping
from typing import Any

from coach.game.rulebook import NO_PEEK
from coach.game.rules import DoubleOn, HoleCard, Surrender

_EVEN_MONEY = "(?:1:1|1 to 1|even money)"
_ALL_BETS = "(?: all(?: bet| hand| wagers)?)?"


def _decks_pattern(count: int) -> str:
    """Build the regex for wordings of this number of decks, such as `6 deck`."""
    return f"{count} ?deck|deck {count}"


def _max_hands_pattern(most: int) -> str:
    """Build the regex for wordings of a limit on splitting, such as `split up to 4 hand`."""
    up_to = f"(?:most )?(?:(?:re)?split (?:up )?to |(?:up to|max) ){most}(?: hand)?"
    return f"{up_to}|most hand by split {most}"


def _double_on_pattern(totals: DoubleOn) -> str:
    """Build the regex for wordings of the totals that may be doubled, such as `double 9-11`."""
    return f"d{totals}|double (?:only )?(?:hard )?{totals}(?: only)?"


def _charlie_pattern(cards: int) -> str:
    """Build the regex for wordings of a Charlie with this many cards, such as `5 card charlie`."""
    wins = f"(?: pay {_EVEN_MONEY}| (?:automatic(?:ally)? )?wins?(?: automatically)?)?"
    return f"(?:{cards} ?(?:card )?charlie|charlie {cards}(?: card)?|{cards}cc){wins}"


def _bet_limit_pattern(min_or_max: str) -> str:
    """Build the regex for a table limit like `$10 min`, with the amount in a group.

    `min_or_max` is "min" or "max". The amount may come before that word (group 1) or after it
    (group 2).
    """
    word = f"{min_or_max}(?:imum)?(?: bet)?"
    amount = r"(\$?\d+(?:\.\d+)?)"
    return f"{amount} {word}|{word} {amount}"


# For each rule's key, a pattern for each of its values.
SPELLINGS: Mapping[str, Mapping[Any, str]] = {
    "decks": {
        1: f"{_decks_pattern(1)}|single deck",
        2: f"{_decks_pattern(2)}|double deck",
        **{count: _decks_pattern(count) for count in range(3, 9)},
    },
    "dealer_hits_soft_17": {
        True: "hit (?:s ?)?17|h 17|(?:hit|draw)(?: to)?(?: 16 and)? soft 17",
        False: "stand (?:all |s)?17|s 17",
    },
    "blackjack_pays": {1: "(?:bj |blackjack )?(?:pay )?even money"},
    "hole_card": {
        HoleCard.PEEK: "(?:hole card )?peek(?: (?:for )?(?:bj|blackjack))?",
        HoleCard.PEEK_ACE: (
            "(?:hole card )?peek (?:(?:for )?(?:bj|blackjack) )?(?:only )?(?:under )?ace(?: only)?"
        ),
        HoleCard.ENHC: "european(?: no hole card)?|hole card enhc|every bet at risk",
        HoleCard.OBO: "original bet only|hole card obo|only first bet at risk",
        HoleCard.OBBO: "original (?:and |& )?busted bet(?: only| at risk)?|hole card obbo",
        HoleCard.BB_PLUS_ONE: r"(?:hole card )?(?:bb|busted bet) ?(?:\+|plus) ?1(?: at risk)?",
    },
    "double_on": {
        DoubleOn.ANY: "double any(?:thing| (?:first )?2(?: card)?)?",
        DoubleOn.EIGHT_TO_ELEVEN: _double_on_pattern(DoubleOn.EIGHT_TO_ELEVEN),
        DoubleOn.NINE_TO_ELEVEN: _double_on_pattern(DoubleOn.NINE_TO_ELEVEN),
        DoubleOn.TEN_TO_ELEVEN: _double_on_pattern(DoubleOn.TEN_TO_ELEVEN),
        DoubleOn.ELEVEN: _double_on_pattern(DoubleOn.ELEVEN),
        DoubleOn.HARD: "double (?:only |any )?hard(?: totals?| hand)?(?: only)?|no soft double",
    },
    "max_hands": {
        4: f"{_max_hands_pattern(4)}|sp4|split (?:up to )?3 times",
        3: f"{_max_hands_pattern(3)}|split (?:up to )?twice",
        2: f"{_max_hands_pattern(2)}|nrs|no resplit|split (?:only )?once",
    },
    "resplit_aces": {
        True: "resplit of ace",
        False: "(?:split ace|ace (?:be )?split) (?:only )?once(?: only)?",
    },
    "hit_split_aces": {
        True: "draw to split ace",
        False: (
            "(?:only )?1 card (?:only |each )?(?:(?:to|for|after|per) )?(?:each )?split ace"
            "(?: only)?|split ace (?:(?:get|receive)s? )?(?:only )?1 card(?: only| each)?"
        ),
    },
    "surrender": {
        Surrender.NONE: "no (?:ls|late surrender)",
        Surrender.LATE: "surrender late",
        Surrender.EARLY: "surrender early",
        Surrender.EARLY_EXCEPT_ACE: (
            "(?:surrender )?early except ace(?: surrender)?|early surrender (?:against|vs?) 10"
        ),
    },
    "charlie": {None: "charlie none", **{cards: _charlie_pattern(cards) for cards in (5, 6, 7)}},
    "double_after_hit": {True: "(?:double )?any number (?:of )?card|double [23] or more card"},
    "dealer_22_pushes": {True: f"push(?:es)?{_ALL_BETS} 22|22 push(?:es)?{_ALL_BETS}"},
    "free_bets": {
        True: (
            "free bet|free double(?: (?:2 card )?(?:hard )?9-11)?"
            "|free split(?: (?:all |any )?pair)?(?: (?:except|but) (?:10|ten)s)?"
        )
    },
    "penetration": {
        0.75: "no csm",
        0.0: (
            "continuous shuffle(?: machine)?"
            "|shuffle (?:after |before )?(?:every|each) (?:round|hand|deal)"
        ),
    },
}

# For a rule's key: a pattern that fits several of its values, and those values.
VAGUE: Mapping[str, tuple[str, tuple[Any, ...]]] = {
    "hole_card": ("no hole card|nhc|no peek|not peek(?: (?:for )?(?:bj|blackjack))?", NO_PEEK),
    "max_hands": ("resplit|rs", (3, 4)),
    "surrender": ("surr?(?:ender)?", (Surrender.LATE, Surrender.EARLY, Surrender.EARLY_EXCEPT_ACE)),
    "charlie": ("charlie", (5, 6, 7)),
}

# For a rule's key: a pattern that captures its value in a group. Penetration is in `depth`.
WITH_A_VALUE = {
    "blackjack_pays": (
        r"(?:bj |blackjack )?(?:pay )?(\d[\d.]*(?: to |[:/-])\d+)(?! deck)"
        "(?: bj| blackjack| payout)?"
    ),
    "min_bet": _bet_limit_pattern("min"),
    "max_bet": _bet_limit_pattern("max"),
}

# Patterns for rules that coach refuses, each with its message. Without this check, such a rule
# would be misread as two supported ones.
UNSUPPORTED = {
    rf"(charlie|\dcc) +pay +(?!{_EVEN_MONEY}\b)\S": "Only a Charlie that pays 1:1 is supported."
}
