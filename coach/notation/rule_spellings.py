"""The other ways that people word each rule, as patterns for text that `plainly` has tidied.

A rule's shorthand and its own words need no entry here: they are read from its description.
"""

from collections.abc import Mapping
from typing import Any

from coach.game.rulebook import NO_PEEK
from coach.game.rules import DoubleOn, HoleCard, Surrender

_EVEN_MONEY = "(?:1:1|1 to 1|even money)"
_ALL_BETS = "(?: all(?: bet| hand| wagers)?)?"


def _decks(count: int) -> str:
    return f"{count} ?deck|deck {count}"


def _hands(most: int) -> str:
    up_to = f"(?:most )?(?:(?:re)?split (?:up )?to |(?:up to|max) ){most}(?: hand)?"
    return f"{up_to}|most hand by split {most}"


def _double_on(totals: DoubleOn) -> str:
    return f"d{totals}|double (?:only )?(?:hard )?{totals}(?: only)?"


def _charlie(cards: int) -> str:
    wins = f"(?: pay {_EVEN_MONEY}| (?:automatic(?:ally)? )?wins?(?: automatically)?)?"
    return f"(?:{cards} ?(?:card )?charlie|charlie {cards}(?: card)?|{cards}cc){wins}"


def _limit(which: str) -> str:
    word = f"{which}(?:imum)?(?: bet)?"
    amount = r"(\$?\d+(?:\.\d+)?)"
    return f"{amount} {word}|{word} {amount}"


# For each rule's key, a pattern for each of its values.
SPELLINGS: Mapping[str, Mapping[Any, str]] = {
    "decks": {
        1: f"{_decks(1)}|single deck",
        2: f"{_decks(2)}|double deck",
        **{count: _decks(count) for count in range(3, 9)},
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
        DoubleOn.EIGHT_TO_ELEVEN: _double_on(DoubleOn.EIGHT_TO_ELEVEN),
        DoubleOn.NINE_TO_ELEVEN: _double_on(DoubleOn.NINE_TO_ELEVEN),
        DoubleOn.TEN_TO_ELEVEN: _double_on(DoubleOn.TEN_TO_ELEVEN),
        DoubleOn.ELEVEN: _double_on(DoubleOn.ELEVEN),
        DoubleOn.HARD: "double (?:only |any )?hard(?: totals?| hand)?(?: only)?|no soft double",
    },
    "max_hands": {
        4: f"{_hands(4)}|sp4|split (?:up to )?3 times",
        3: f"{_hands(3)}|split (?:up to )?twice",
        2: f"{_hands(2)}|nrs|no resplit|split (?:only )?once",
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
    "charlie": {None: "charlie none", **{cards: _charlie(cards) for cards in (5, 6, 7)}},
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

# A wording that fits several values of a rule, and those values.
VAGUE: Mapping[str, tuple[str, tuple[Any, ...]]] = {
    "hole_card": ("no hole card|nhc|no peek|not peek(?: (?:for )?(?:bj|blackjack))?", NO_PEEK),
    "max_hands": ("resplit|rs", (3, 4)),
    "surrender": ("surr?(?:ender)?", (Surrender.LATE, Surrender.EARLY, Surrender.EARLY_EXCEPT_ACE)),
    "charlie": ("charlie", (5, 6, 7)),
}

# A wording with the value in it, as the group that matches. `depth` reads the depth of the deal.
WITH_A_VALUE = {
    "blackjack_pays": (
        r"(?:bj |blackjack )?(?:pay )?(\d[\d.]*(?: to |[:/-])\d+)(?! deck)"
        "(?: bj| blackjack| payout)?"
    ),
    "min_bet": _limit("min"),
    "max_bet": _limit("max"),
}

# Each would otherwise be read as one of our rules, followed by another.
UNSOLVED = {
    rf"(charlie|\dcc) +pay +(?!{_EVEN_MONEY}\b)\S": "Only a Charlie that pays 1:1 is supported."
}
