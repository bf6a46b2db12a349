"""The descriptions of the rules that most tables simply do not have."""

from collections.abc import Mapping
from typing import Any

from coach.game.rule import Needs, Option, Rule, permission
from coach.game.rules import HoleCard


def _house_rule(words: str, token: str, taught: str, *needs: Needs) -> tuple[Option, Option]:
    return permission(words, token, f"N{token}", needs=needs, rare=True, taught=taught)


def _charlie(cards: int) -> Option:
    taught = (
        f"A Charlie is a hand of {cards} cards that has not bust. It wins whatever total the "
        "dealer makes, and loses only to a blackjack."
    )
    words, answer = f"a {cards}-card Charlie", f"{cards} cards"
    return Option(cards, f"{cards}CC", words, answer, rare=True, taught=taught)


_ADVERTISED = "A table that has it says so, on the felt or in its name."
_FREE_NEEDS = (
    Needs("hole_card", (HoleCard.PEEK,), False, "", unsolved=True),
    Needs("double_after_split", (True,), False, "", unsolved=True),
)

RARE_RULES = (
    Rule(
        "charlie",
        "Charlie",
        "A hand wins outright with",
        _ADVERTISED,
        (Option(None, "NCC", "no Charlie", "No Charlie"), *map(_charlie, (5, 6, 7))),
    ),
    Rule(
        "double_after_hit",
        "Double after a hit",
        "Double on three cards or more?",
        _ADVERTISED,
        _house_rule(
            "doubling after a hit",
            "DAH",
            "You may double on any number of cards, and not just the first two.",
        ),
    ),
    Rule(
        "dealer_22_pushes",
        "Dealer's 22 pushes",
        "Does a dealer's 22 push?",
        _ADVERTISED,
        _house_rule(
            "a push on the dealer's 22",
            "P22",
            "If the dealer busts with exactly 22, a hand that would have won by that only pushes.",
        ),
    ),
    Rule(
        "free_bets",
        "Free doubles and splits",
        "Are doubles and splits free?",
        _ADVERTISED,
        _house_rule(
            "free doubles and splits",
            "FREE",
            "If you may double two cards on hard 9 to 11, or split any pair but tens, the house "
            "puts up the bet. It wins as your own bet does, and if it loses, that costs you "
            "nothing. Your own bet can still be lost, and so can any other double or split. After "
            "a free split the first hand keeps your bet, and the others are free hands.",
            *_FREE_NEEDS,
        ),
    ),
)
FREE_BET = {"free_bets": True, "dealer_22_pushes": True}
# What a table that has it is named for.
SPECIAL_GAMES: dict[str, Mapping[str, Any]] = {
    "Free Bet": FREE_BET,
    **{f"{cards}-card Charlie": {"charlie": cards} for cards in (5, 6, 7)},
    "Double on any number of cards": {"double_after_hit": True},
}
