"""Finding out a table's rules: where it is, a few questions, and then every rule on one screen."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from coach.app.home import Home
from coach.app.solutions import solution_for
from coach.app.stage import Stage, TableDraft
from coach.app.tables.hole_card import UNSURE, ask_hole_card
from coach.errors import NobodyToAskError
from coach.game.rare_rules import FREE_BET, SPECIAL_GAMES
from coach.game.regions import REGIONS, WHERE, Region
from coach.game.rule import Rule
from coach.game.rule_checks import changed, contradiction
from coach.game.rulebook import ORDINARY_KEYS, RULE_KEYS
from coach.game.rules import Rules
from coach.notation.rules import OTHER_GAMES, doubt_about, refuse_other_games
from coach.strategy.prose import listed

# By what a wrong guess costs. On none of the others does 0.01% of a bet hang, in how one plays.
FIRST_ASKED = (
    *("blackjack_pays", "decks", "dealer_hits_soft_17", "hole_card", "double_after_split"),
    *("double_on", "surrender"),
)
_LIMITS_APART = 20  # the least that an unknown maximum bet is taken to be, in minimum bets
_UNKNOWN, _TYPED = object(), object()
_GAMES = {"No, or I don't know": {}, **SPECIAL_GAMES, "Spanish 21, Switch or the like": None}
_ADVERTISED = "Look at the game's name, on the sign and on the felt."


class _Answer(NamedTuple):
    value: Any
    is_known: bool  # or else it is assumed


def review(home: Home, stage: Stage, draft: TableDraft | None = None) -> TableDraft:
    """Until the player saves it. With no `draft`, the first questions make one."""
    if not stage.on_screen:
        raise NobodyToAskError("There is no terminal to ask for the rules.")
    draft = first = draft or _first_questions(home, stage)
    rule, news = None, ""
    while rule := stage.pick_rule(draft, solution_for(home, draft.rules).house_edge, rule, news):
        value, is_known = _ask(stage, rule, getattr(draft.rules, rule.key))
        changes = changed(draft.rules, rule.key, value)
        news = _what_it_takes(rule, changes)
        assumed = draft.assumed.union(changes)
        draft = TableDraft(
            replace(draft.rules, **changes), assumed - {rule.key} if is_known else assumed
        )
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


def _first_questions(home: Home, stage: Stage) -> TableDraft:
    """What is not asked, or not known, is as is usual where the player plays."""
    region = stage.choose(WHERE, {region.answer: region for region in REGIONS}, keep=False)
    stage.advise(f"What you do not know is assumed, and marked. The source is {region.source}.")
    known = _ask_game(stage)
    rules = _with(region.rules, known)
    for rule in map(RULE_KEYS.__getitem__, FIRST_ASKED):
        impossible = _impossible(rule, known)
        value, is_known = _ask(stage, rule, getattr(rules, rule.key), without=impossible)
        if contradiction(known | {rule.key: value}):
            nearest = rule.option(getattr(rules, rule.key)).words
            stage.advise(f"This game cannot be solved exactly so. The nearest has {nearest}.")
            continue
        changes = changed(rules, rule.key, value)
        if news := _what_it_takes(rule, changes):
            stage.advise(news)
        rules = replace(rules, **changes)
        if is_known:
            known[rule.key] = value
    _ask_currency(home, stage, region)
    limits = _ask_limits(stage)
    if "min_bet" in limits:
        rules = replace(rules, max_bet=max(rules.max_bet, _LIMITS_APART * limits["min_bet"]))
    return TableDraft(_with(rules, limits), ORDINARY_KEYS - known.keys() - limits.keys())


def _impossible(rule: Rule, known: Mapping[str, Any]) -> list[object]:
    """The values that no table with the known rules has. What coach cannot solve is not one."""
    return [
        option.value
        for option in rule.options
        if any(
            needs.key in known and known[needs.key] not in needs.values and not needs.unsolved
            for needs in option.needs
        )
    ]


def _what_it_takes(rule: Rule, changes: Mapping[str, Any]) -> str:
    """A sentence on the other rules that had to change with this one, if any did."""
    forced = [_in_words(key, new) for key, new in changes.items() if key != rule.key]
    return f"That takes {listed(forced)}." if forced else ""


def has_other_money(home: Home, region: Region) -> bool:
    """Whether the player has chosen no symbol, and plays where another than ours is used."""
    return home.settings.currency is None and region.currency not in (None, home.currency)


def _ask_currency(home: Home, stage: Stage, region: Region) -> None:
    if has_other_money(home, region):
        symbols = {str(symbol): symbol for symbol in (region.currency, home.currency)}
        home.save(currency=stage.choose("Which symbol is your money?", symbols, keep=False))


def _ask_limits(stage: Stage) -> dict[str, Any]:
    """Those that the player knows, by their keys."""
    while True:
        typed = {key: stage.type_in(RULE_KEYS[key]) for key in ("min_bet", "max_bet")}
        limits = {key: cents for key, cents in typed.items() if cents is not None}
        if not contradiction(limits):
            return limits
        stage.advise("The minimum bet cannot be above the maximum. Give them again.")


def _ask_game(stage: Stage) -> dict[str, Any]:
    known = stage.choose("Is it a special game?", _GAMES, keep=False, hint=_ADVERTISED)
    if known is None:
        refuse_other_games(stage.choose("Which?", {game: game for game in OTHER_GAMES}))
    return dict(known or {})


def _ask(stage: Stage, rule: Rule, now: Any, *, without: Collection[object] = ()) -> _Answer:
    """The menu opens on the value that the rule has `now`, which stays if it is not known."""
    if rule.key == "hole_card":
        return _Answer(*ask_hole_card(stage, now))
    choices = {
        option.answer: option.value for option in rule.options if option.value not in without
    }
    value = _TYPED
    if choices:
        hint = rule.where
        if rule.open:
            choices["Another"] = _TYPED
        if not rule.is_rare:
            choices[UNSURE] = _UNKNOWN
            hint += f" If you don't know, coach assumes {_in_words(rule.key, now)}."
        value = stage.choose(rule.question, choices, keep=False, hint=hint, first=now)
    if value is _TYPED:
        typed = stage.type_in(rule)
        value = _UNKNOWN if typed is None else typed
    return _Answer(now, is_known=False) if value is _UNKNOWN else _Answer(value, is_known=True)


def _with(rules: Rules, values: Mapping[str, Any]) -> Rules:
    for key, value in values.items():
        rules = replace(rules, **changed(rules, key, value))
    return rules


def _in_words(key: str, value: object) -> str:
    return RULE_KEYS[key].option(value).words
