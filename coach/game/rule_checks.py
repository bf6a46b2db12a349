"""Check that a table's rules are complete and do not contradict one another."""

from collections.abc import Iterator, Mapping
from dataclasses import asdict
from typing import Any

from coach.errors import CoachError
from coach.game.money import cash
from coach.game.rule import Requirement
from coach.game.rulebook import DEFAULTS, RULEBOOK, RULES_BY_KEY, tokens_of
from coach.game.rules import Rules
from coach.game.shorthand import shorthand


def make_rules(values: Mapping[str, Any]) -> Rules:
    """Build Rules from values that are each valid alone.

    Raises CoachError if a required rule is missing, if two rules contradict each other, or if the
    combination cannot be solved exactly.
    """
    for rule in RULEBOOK:
        if rule.key not in values and rule.key not in DEFAULTS:
            raise CoachError(
                f"The rules leave out '{rule.label}'.",
                f"Add words such as '{rule.options[0].words}', or the shorthand "
                f"{tokens_of(rule, ' or ')}. In a table's file, add a line {rule.key}: with "
                f"{rule.accepted_values}.",
            )
    rules = Rules(**values)
    for key, needs in _unmet_requirements(asdict(rules)):
        if needs.unsolved:
            this_rule = _describe_setting(key, getattr(rules, key))
            other_rule = _describe_setting(needs.key, getattr(rules, needs.key))
            nearest = shorthand(Rules(**_resolve_conflicts(asdict(rules), {key})))
            raise CoachError(
                f"{this_rule} cannot be worked out exactly with {other_rule}.",
                f"The nearest table that can is {nearest}. {needs.remedy}".strip(),
            )
    if error := contradiction({**DEFAULTS, **values}):
        raise error
    return rules


def contradiction(values: Mapping[str, Any]) -> CoachError | None:
    """An error for the first conflict among these rules, or None. Some rules may be missing."""
    for key, needs in _unmet_requirements(values):
        this_rule = _describe_setting(key, values[key])
        other_rule = _describe_setting(needs.key, values[needs.key])
        return CoachError(f"{this_rule} contradicts {other_rule}.", needs.remedy)
    if "max_bet" in values and values.get("min_bet", 0) > values["max_bet"]:
        limit = cash(values["max_bet"])
        return CoachError("min_bet is above max_bet.", f"Lower it, or give a max_bet over {limit}.")
    return None


def is_unsolvable(rules: Rules) -> bool:
    """Whether these rules include a combination that can exist but cannot be solved exactly."""
    return any(needs.unsolved for _, needs in _unmet_requirements(asdict(rules)))


def changes_for_setting(rules: Rules, key: str, value: Any) -> dict[str, Any]:
    """The new values, by key, when one rule is set: that rule first, then any forced to change."""
    before = asdict(rules)
    after = _resolve_conflicts(before | {key: value}, {key})
    if after["min_bet"] > after["max_bet"]:
        after["min_bet"] = after["max_bet"] = value
    differences = {name: new for name, new in after.items() if new != before[name]}
    return {key: value} | differences


def _resolve_conflicts(values: dict[str, Any], kept: set[str]) -> dict[str, Any]:
    """Change rules until every requirement is met, leaving the rules in `kept` as they are.

    `values` holds each rule's value by key, and the mended values are returned. A requirement is
    what one rule needs of another, as doubling split aces needs double after split.
    """
    for key, needs in _unmet_requirements(values):
        # Either the option falls back, or the rule that it needs is changed to suit it. If neither
        # is kept, the option falls back, unless the only trouble is that the pair cannot be solved.
        if key not in kept and (needs.key in kept or not needs.unsolved):
            return _resolve_conflicts(values | {key: needs.fallback}, kept)
        # The changed rule is kept from now on, or two options could pull it to and fro for ever.
        return _resolve_conflicts(values | {needs.key: needs.values[0]}, kept | {needs.key})
    return values


def _unmet_requirements(values: Mapping[str, Any]) -> Iterator[tuple[str, Requirement]]:
    """Each requirement that these values break, with the key of the rule that has it.

    A requirement is what one rule needs of another, as doubling split aces needs double after
    split. One whose other rule is missing from `values` is not broken.
    """
    for key, value in values.items():
        for requirement in RULES_BY_KEY[key].option(value).needs:
            if requirement.key in values and values[requirement.key] not in requirement.values:
                yield key, requirement


def _describe_setting(key: str, value: Any) -> str:
    """A rule and its value as an error message names them: `surrender: late (LS)`."""
    rule = RULES_BY_KEY[key]
    return f"{key}: {rule.show(value)} ({rule.option(value).token})"
