"""Whether rules are all there, and hold together."""

from collections.abc import Iterator, Mapping
from dataclasses import asdict
from typing import Any

from coach.errors import CoachError
from coach.game.money import cash
from coach.game.rule import Requirement
from coach.game.rulebook import DEFAULTS, RULE_KEYS, RULEBOOK, tokens_of
from coach.game.rules import Rules
from coach.game.shorthand import shorthand


def make_rules(values: Mapping[str, Any]) -> Rules:
    """Rules from values that are each valid. This checks that they are all there, and agree."""
    for rule in RULEBOOK:
        if rule.key not in values and rule.key not in DEFAULTS:
            raise CoachError(
                f"The rules leave out {rule.key}.",
                f"Add it: {rule.accepted}; in shorthand, {tokens_of(rule, ' or ')}.",
            )
    rules = Rules(**values)
    for key, needs in _unmet(asdict(rules)):
        if needs.unsolved:
            ours, theirs = (_named(name, getattr(rules, name)) for name in (key, needs.key))
            nearest = shorthand(Rules(**_settled(asdict(rules), key)))
            raise CoachError(
                f"{ours} cannot be solved exactly with {theirs}.",
                f"The nearest that can is {nearest}. {needs.remedy}".strip(),
            )
    if error := contradiction({**DEFAULTS, **values}):
        raise error
    return rules


def contradiction(values: Mapping[str, Any]) -> CoachError | None:
    """What cannot hold together among these rules, which need not be complete."""
    for key, needs in _unmet(values):
        ours, theirs = _named(key, values[key]), _named(needs.key, values[needs.key])
        return CoachError(f"{ours} contradicts {theirs}.", needs.remedy)
    if "max_bet" in values and values.get("min_bet", 0) > values["max_bet"]:
        limit = cash(values["max_bet"])
        return CoachError("min_bet is above max_bet.", f"Lower it, or give a max_bet over {limit}.")
    return None


def is_unsolved(rules: Rules) -> bool:
    """Whether these are refused only because they cannot be solved exactly."""
    return any(needs.unsolved for _, needs in _unmet(asdict(rules)))


def changed(rules: Rules, key: str, value: Any) -> dict[str, Any]:
    """This change, and then any other that it forces."""
    before = asdict(rules)
    after = _settled(before | {key: value}, key)
    if after["min_bet"] > after["max_bet"]:
        after["min_bet"] = after["max_bet"] = value
    return {key: value} | {name: new for name, new in after.items() if new != before[name]}


def _settled(values: dict[str, Any], kept: str) -> dict[str, Any]:
    """The nearest rules that hold together, and leave the one that is `kept` as it is."""
    for key, needs in _unmet(values):
        # What a rule needs is given to it, unless it is that which has just been taken away.
        gives_way = key != kept and (needs.key == kept or not needs.unsolved)
        change = {key: needs.instead} if gives_way else {needs.key: needs.values[0]}
        return _settled(values | change, kept)
    return values


def _unmet(values: Mapping[str, Any]) -> Iterator[tuple[str, Requirement]]:
    for key, value in values.items():
        for needs in RULE_KEYS[key].option(value).needs:
            if needs.key in values and values[needs.key] not in needs.values:
                yield key, needs


def _named(key: str, value: Any) -> str:
    rule = RULE_KEYS[key]
    return f"{key}: {rule.show(value)} ({rule.option(value).token})"
