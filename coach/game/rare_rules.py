"""The descriptions of the rules that most tables simply do not have."""

from collections.abc import Mapping
from typing import Any

from coach.game.rule import Requirement, Rule, RuleOption, yes_no_options
from coach.game.rules import HoleCard


def _rare_yes_no_options(
    words: str, token: str, *needs: Requirement
) -> tuple[RuleOption, RuleOption]:
    """The "no" and "yes" options of a rare rule. The "no" shorthand is `token` with N in front.

    `words` names the rule in a sentence, as "doubling after a hit" does, and `token` is the "yes"
    shorthand, such as `DAH`. `needs` are what a "yes" requires of the table's other rules.
    """
    return yes_no_options(words, token, f"N{token}", needs=needs, rare=True)


def _charlie_option(cards: int) -> RuleOption:
    """The option for a table where a hand of this many cards wins outright unless it has busted."""
    return RuleOption(cards, f"{cards}CC", f"a {cards}-card Charlie", f"{cards} cards", rare=True)


_ADVERTISED = "A table that has it says so, on the felt or in its name."
_FREE_BETS_NEED = (
    Requirement("hole_card", values=(HoleCard.PEEK,), fallback=False, remedy="", unsolved=True),
    Requirement("double_after_split", values=(True,), fallback=False, remedy="", unsolved=True),
)

RARE_RULES = (
    Rule(
        "charlie",
        "Charlie",
        "A hand wins outright with",
        _ADVERTISED,
        (RuleOption(None, "NCC", "no Charlie", "No Charlie"), *map(_charlie_option, (5, 6, 7))),
    ),
    Rule(
        "double_after_hit",
        "Double after a hit",
        "Double on three cards or more?",
        _ADVERTISED,
        _rare_yes_no_options("doubling after a hit", "DAH"),
    ),
    Rule(
        "dealer_22_pushes",
        "Dealer's 22 pushes",
        "Does a dealer's 22 push?",
        _ADVERTISED,
        _rare_yes_no_options("a push on the dealer's 22", "P22"),
    ),
    Rule(
        "free_bets",
        "Free doubles and splits",
        "Are doubles and splits free?",
        _ADVERTISED,
        _rare_yes_no_options("free doubles and splits", "FREE", *_FREE_BETS_NEED),
    ),
)
FREE_BET = {"free_bets": True, "dealer_22_pushes": True}
# Variants that a casino advertises by name, each with the rules that it sets.
SPECIAL_GAMES: dict[str, Mapping[str, Any]] = {
    "Free Bet": FREE_BET,
    **{f"{cards}-card Charlie": {"charlie": cards} for cards in (5, 6, 7)},
    "Double on any number of cards": {"double_after_hit": True},
}
