"""Find which changes to one table rule would change the right play for a hand."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from coach.game.actions import Action, Situation, impossible_hand_error, situation_at
from coach.game.rule import Affects
from coach.game.rule_checks import changes_for_setting
from coach.game.rulebook import RULEBOOK, RULES_BY_KEY
from coach.game.rules import Rules
from coach.strategy.prose import join_words
from coach.strategy.values import Solver


def rule_changes(rules: Rules, situation: Situation, solve: Solver) -> dict[Action, list[str]]:
    """For each other play, the rule changes, in words, that would make it right for this hand.

    A table is solved for each change, which is too slow for use in a drill.
    """
    current_play = solve(rules).play(situation)
    changes_by_play: dict[Action, list[str]] = defaultdict(list)
    decks_by_play: dict[Action, list[int]] = defaultdict(list)
    for changes in _changes_to_try(rules, situation):
        new_rules = replace(rules, **changes)
        hand = situation_at(
            new_rules, situation.cards, situation.upcard, situation.hands, free=situation.free
        )
        if impossible_hand_error(new_rules, hand):
            continue
        play = solve(new_rules).play(hand)
        if play is current_play:
            continue
        if "decks" in changes:
            decks_by_play[play].append(new_rules.decks)
        else:
            phrases = [RULES_BY_KEY[key].option(value).words for key, value in changes.items()]
            changes_by_play[play].append(join_words(phrases))
    for play, counts in decks_by_play.items():
        numbers = join_words([str(count) for count in sorted(counts)], "or")
        noun = "deck" if counts == [1] else "decks"
        changes_by_play[play].append(f"{numbers} {noun}")
    return changes_by_play


def _changes_to_try(rules: Rules, situation: Situation) -> Iterator[dict[str, Any]]:
    """Each change of one rule that could matter to this hand, with any changes that it forces.

    Each is a dict of new values by rule key. Rare options, such as a Charlie, are not tried, nor
    are those that the table's other rules do not permit.
    """
    relevant = {Affects.ANY_HAND}
    if situation.hands > 1 or Action.SPLIT in situation.legal:
        relevant.add(Affects.SPLITS)
        if situation.cards[0] == "A":
            relevant.add(Affects.SPLIT_ACES)
    # In reverse, the rules on what the player may do come first. Those tables are solved with the
    # same figures for the dealer as this one.
    for rule in reversed(RULEBOOK):
        if rule.affects not in relevant:
            continue
        for option in rule.options:
            is_permitted = all(getattr(rules, needs.key) in needs.values for needs in option.needs)
            if not is_permitted or option.rare or option.value == getattr(rules, rule.key):
                continue
            changes = changes_for_setting(rules, rule.key, option.value)
            _, *forced_keys = changes
            # A change that would also remove one of the table's rare rules makes a different game.
            if not any(RULES_BY_KEY[key].option(getattr(rules, key)).rare for key in forced_keys):
                yield changes
