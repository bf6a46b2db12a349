"""Finding out a table's rules: a few questions, and then every rule on one screen."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import Any

from coach.app.home import Home
from coach.app.solutions import solution_for
from coach.app.stage import Draft, Stage
from coach.errors import NobodyToAskError
from coach.game.rare_rules import FREE_BET, SPECIAL_GAMES
from coach.game.rule import Rule
from coach.game.rule_checks import changed, contradiction
from coach.game.rulebook import RULE_KEYS, RULEBOOK
from coach.game.rules import Rules
from coach.notation.rules import OTHER_GAMES, doubt_about, refuse_other_games
from coach.strategy.prose import listed

# By what a wrong guess costs. On none of the others does 0.01% of a bet hang, in how one plays.
FIRST_ASKED = (
    *("blackjack_pays", "decks", "dealer_hits_soft_17", "hole_card", "double_after_split"),
    *("double_on", "surrender"),
)
COMMONEST = Rules(decks=6, dealer_hits_soft_17=True)
_UNKNOWN, _TYPED = object(), object()
_UNSURE = "I don't know"
_GAMES = {"No, or I don't know": {}, **SPECIAL_GAMES, "Spanish 21, Switch or the like": None}
_ADVERTISED = "Look at the game's name, on the sign and on the felt."


def review(home: Home, stage: Stage, draft: Draft | None = None) -> Draft:
    """Until the player saves it. With no `draft`, the first questions make one."""
    if not stage.on_screen:
        raise NobodyToAskError("There is no terminal to ask for the rules.")
    draft = first = draft or _first_questions(stage)
    rule, news = None, ""
    while rule := stage.pick_rule(draft, solution_for(home, draft.rules).house_edge, rule, news):
        rules, assumed = draft
        value, news = _ask(stage, rule, getattr(rules, rule.key)), ""
        if value is _UNKNOWN:
            draft = Draft(rules, assumed | {rule.key})
        else:
            changes = changed(rules, rule.key, value)
            forced = [_in_words(key, new) for key, new in changes.items() if key != rule.key]
            news = f"That takes {listed(forced)}." if forced else ""
            draft = Draft(replace(rules, **changes), (assumed | changes.keys()) - {rule.key})
    return draft if draft == first else draft._replace(rules=as_meant(stage, draft.rules))


def as_meant(stage: Stage, rules: Rules, typed: str = "") -> Rules:
    """Free bets without the push on 22 are likelier a slip than a table."""
    if not (doubt := doubt_about(rules, typed)):
        return rules
    if not stage.on_screen:
        stage.warn(doubt)
        return rules
    meanings = {"Yes, as in Free Bet": _with(rules, FREE_BET), "No": rules}
    edge = "Without that, free bets would give you a large edge."
    return stage.choose("Does a dealer's 22 push?", meanings, hint=edge)


def _first_questions(stage: Stage) -> Draft:
    """What is not asked, or not known, is as at the commonest table."""
    known = _ask_game(stage)
    rules = _with(COMMONEST, known)
    for rule in map(RULE_KEYS.__getitem__, FIRST_ASKED):
        # What no table can have is left out; what only coach cannot solve is explained.
        impossible = [
            option.value
            for option in rule.options
            for needs in option.needs
            if not needs.unsolved and known.get(needs.key, needs.values[0]) not in needs.values
        ]
        if (value := _ask(stage, rule, without=impossible)) is _UNKNOWN:
            continue
        if contradiction(known | {rule.key: value}):
            nearest = rule.option(getattr(rules, rule.key)).words
            stage.advise(f"This game cannot be solved exactly so. The nearest has {nearest}.")
        else:
            known[rule.key] = value
            rules = _with(rules, {rule.key: value})
    assumed = {rule.key for rule in RULEBOOK if not rule.is_rare} - known.keys()
    return Draft(rules, frozenset(assumed))


def _ask_game(stage: Stage) -> dict[str, Any]:
    known = stage.choose("Is it a special game?", _GAMES, keep=False, hint=_ADVERTISED)
    if known is None:
        refuse_other_games(stage.choose("Which?", {game: game for game in OTHER_GAMES}))
    return dict(known or {})


def _ask(stage: Stage, rule: Rule, now: object = None, *, without: Collection[object] = ()) -> Any:
    choices = {
        option.answer: option.value for option in rule.options if option.value not in without
    }
    value = _TYPED
    if choices:
        choices |= {"Another": _TYPED} if rule.open else {}
        choices |= {} if rule.is_rare else {_UNSURE: _UNKNOWN}
        value = stage.choose(rule.question, choices, keep=False, hint=rule.where, first=now)
    if value is _TYPED:
        typed = stage.type_in(rule)
        return _UNKNOWN if typed is None else typed
    return value


def _with(rules: Rules, values: Mapping[str, Any]) -> Rules:
    for key, value in values.items():
        rules = replace(rules, **changed(rules, key, value))
    return rules


def _in_words(key: str, value: object) -> str:
    return RULE_KEYS[key].option(value).words
