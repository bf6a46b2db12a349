"""The descriptions of the rules that most tables simply do not have."""

from collections.abc import Mapping
from typing import Any

from coach.game.rule import Requirement, Rule, RuleOption, permission
from coach.game.rules import HoleCard


def _house_rule(words: str, token: str, *needs: Requirement) -> tuple[RuleOption, RuleOption]:
    return permission(words, token, f"N{token}", needs=needs, rare=True)


def _charlie(cards: int) -> RuleOption:
    return RuleOption(cards, f"{cards}CC", f"a {cards}-card Charlie", f"{cards} cards", rare=True)


_ADVERTISED = "A table that has it says so, on the felt or in its name."
_FREE_NEEDS = (
    Requirement("hole_card", (HoleCard.PEEK,), False, "", unsolved=True),
    Requirement("double_after_split", (True,), False, "", unsolved=True),
)

RARE_RULES = (
    Rule(
        "charlie",
        "Charlie",
        "A hand wins outright with",
        _ADVERTISED,
        (RuleOption(None, "NCC", "no Charlie", "No Charlie"), *map(_charlie, (5, 6, 7))),
    ),
    Rule(
        "double_after_hit",
        "Double after a hit",
        "Double on three cards or more?",
        _ADVERTISED,
        _house_rule("doubling after a hit", "DAH"),
    ),
    Rule(
        "dealer_22_pushes",
        "Dealer's 22 pushes",
        "Does a dealer's 22 push?",
        _ADVERTISED,
        _house_rule("a push on the dealer's 22", "P22"),
    ),
    Rule(
        "free_bets",
        "Free doubles and splits",
        "Are doubles and splits free?",
        _ADVERTISED,
        _house_rule("free doubles and splits", "FREE", *_FREE_NEEDS),
    ),
)
FREE_BET = {"free_bets": True, "dealer_22_pushes": True}
# What a table that has it is named for.
SPECIAL_GAMES: dict[str, Mapping[str, Any]] = {
    "Free Bet": FREE_BET,
    **{f"{cards}-card Charlie": {"charlie": cards} for cards in (5, 6, 7)},
    "Double on any number of cards": {"double_after_hit": True},
}
