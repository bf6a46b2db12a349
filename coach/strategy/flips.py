"""Which single rule change would turn a hand's answer around."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

from coach.errors import CoachError
from coach.game.actions import Action, Situation, impossibility, situation_at
from coach.game.rules import DoubleOn, HoleCard, Rules, Surrender
from coach.strategy.prose import listed
from coach.strategy.values import Solution

# Changes to the player's options come first: they reuse the dealer's figures.
_CHANGES: dict[str, dict[Any, str]] = {
    "hole_card": {
        HoleCard.PEEK: "a dealer who peeks",
        HoleCard.ENHC: "all bets lost to dealer blackjack (ENHC)",
        HoleCard.OBO: "no hole card and only the original bet at risk (OBO)",
    },
    "double_on": {
        DoubleOn.ANY: "doubling on any two cards",
        DoubleOn.NINE_TO_ELEVEN: "doubling on 9-11 only",
        DoubleOn.TEN_TO_ELEVEN: "doubling on 10-11 only",
    },
    "double_after_split": {True: "double after split", False: "no double after split"},
    "max_hands": {hands: f"splitting to {hands} hands" for hands in (2, 3, 4)},
    "resplit_aces": {True: "re-splitting aces", False: "no re-splitting aces"},
    "hit_split_aces": {True: "hitting split aces", False: "no hitting split aces"},
    "double_split_aces": {True: "doubling split aces", False: "no doubling split aces"},
    "surrender": {
        Surrender.NONE: "no surrender",
        Surrender.LATE: "late surrender",
        Surrender.EARLY: "early surrender",
        Surrender.EARLY_EXCEPT_ACE: "early surrender except against an ace",
    },
    "dealer_hits_soft_17": {
        True: "a dealer who hits soft 17",
        False: "a dealer who stands on soft 17",
    },
    "decks": {decks: str(decks) for decks in range(1, 9)},
}
_SPLIT_RULES = ("double_after_split", "max_hands")
_SPLIT_ACE_RULES = ("resplit_aces", "hit_split_aces", "double_split_aces")


# What else has to give, where a change would contradict the table's other rules.
_KNOCK_ONS: tuple[dict[str, Any], ...] = (
    {},
    {"double_split_aces": False},
    {"surrender": Surrender.LATE},
)


def flips(
    rules: Rules, situation: Situation, solve: Callable[[Rules], Solution]
) -> dict[Action, list[str]]:
    """Each other play, with the changes that lead to it.

    This solves a table for each change, so it has no place in a drill.
    """
    usual = solve(rules).chart.play(situation)
    changes: dict[Action, list[str]] = defaultdict(list)
    decks: dict[Action, list[str]] = defaultdict(list)
    for key, value, other in _neighbouring_rules(rules, situation):
        there = situation_at(other, situation.cards, situation.upcard, situation.hands)
        if not impossibility(other, there) and (play := solve(other).chart.play(there)) != usual:
            (decks if key == "decks" else changes)[play].append(_CHANGES[key][value])
    for play, counts in decks.items():
        changes[play].append(f"{listed(counts, 'or')} deck{'s' * (counts != ['1'])}")
    return changes


def _neighbouring_rules(rules: Rules, situation: Situation) -> Iterator[tuple[str, Any, Rules]]:
    splitting = situation.hands > 1 or Action.SPLIT in situation.legal
    for key, values in _CHANGES.items():
        if key in _SPLIT_RULES and not splitting:
            continue
        if key in _SPLIT_ACE_RULES and not (splitting and situation.cards[0] == "A"):
            continue
        for value in values:
            if value != getattr(rules, key) and (other := _changed(rules, key, value)):
                yield key, value, other


def _changed(rules: Rules, key: str, value: Any) -> Rules | None:
    for knock_on in _KNOCK_ONS:
        with suppress(CoachError):
            return replace(rules, **(knock_on | {key: value}))
    return None
