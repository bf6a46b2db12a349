"""Whether rules are all there, and hold together."""

from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

from coach.errors import CoachError
from coach.game.money import dollars
from coach.game.rulebook import DEFAULTS, RULE_KEYS, RULEBOOK, tokens_of
from coach.game.rules import Rules


def make_rules(values: Mapping[str, Any]) -> Rules:
    """Rules from values that are each valid. This checks that they are all there, and agree."""
    for rule in RULEBOOK:
        if rule.key not in values and rule.key not in DEFAULTS:
            raise CoachError(
                f"The rules leave out {rule.key}.",
                f"Add it: {rule.accepted}; in shorthand, {tokens_of(rule, ' or ')}.",
            )
    if error := contradiction({**DEFAULTS, **values}):
        raise error
    return Rules(**values)


def contradiction(values: Mapping[str, Any]) -> CoachError | None:
    """What cannot hold together among these rules, which need not be complete."""
    for key, value in values.items():
        needs = RULE_KEYS[key].option(value).needs
        if needs and needs.key in values and values[needs.key] not in needs.values:
            ours, theirs = _named(key, value), _named(needs.key, values[needs.key])
            return CoachError(f"{ours} contradicts {theirs}.", needs.remedy)
    if "max_bet" in values and values.get("min_bet", 0) > values["max_bet"]:
        limit = dollars(values["max_bet"])
        return CoachError("min_bet is above max_bet.", f"Lower it, or give a max_bet over {limit}.")
    return None


def changed(rules: Rules, key: str, value: Any) -> dict[str, Any] | None:
    """This change, with any other that it forces; or None if these rules do not allow it."""
    changes = {key: value}
    for rule in RULEBOOK:
        needs = rule.option(getattr(rules, rule.key)).needs
        if needs and needs.key == key and value not in needs.values:
            changes[rule.key] = needs.instead
    return None if contradiction(asdict(rules) | changes) else changes


def _named(key: str, value: Any) -> str:
    rule = RULE_KEYS[key]
    return f"{key}: {rule.show(value)} ({rule.option(value).token})"
