"""Finding out a table's rules: where it is, a few questions, and then every rule on one screen."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from coach.app.home import Home
from coach.app.solutions import solution_for
from coach.app.stage import Stage, TableDraft
from coach.app.tables.hole_card import UNSURE, ask_hole_card
from coach.errors import NoTerminalError
from coach.game.rare_rules import FREE_BET, SPECIAL_GAMES
from coach.game.regions import REGION_QUESTION, REGIONS, Region
from coach.game.rule import Rule
from coach.game.rule_checks import changes_for_setting, contradiction
from coach.game.rulebook import ORDINARY_KEYS, RULES_BY_KEY
from coach.game.rules import Rules
from coach.notation.rules import OTHER_GAMES, free_bet_warning, refuse_other_games
from coach.strategy.prose import join_words

# The rules that are asked about first, in order of what a wrong guess costs. Playing by a wrong
# guess at any other rule costs less than 0.01% of a bet.
FIRST_ASKED = (
    "blackjack_pays",
    "decks",
    "dealer_hits_soft_17",
    "hole_card",
    "double_after_split",
    "double_on",
    "surrender",
)
_MAX_TO_MIN_BET_RATIO = 20  # the least that an unknown maximum bet is taken to be, in minimum bets
_UNKNOWN = object()  # the menu choice of a player who does not know
_TYPED = object()  # the menu choice of a player who wants to type another value
# The rules that each answer sets. None is for the games that coach refuses.
_GAMES = {"No, or I don't know": {}, **SPECIAL_GAMES, "Spanish 21, Switch or the like": None}
_GAME_HINT = "Look at the game's name, on the sign and on the felt."


class _Answer(NamedTuple):
    value: Any
    is_known: bool  # False if the value is only assumed


def review_rules(home: Home, stage: Stage, draft: TableDraft | None = None) -> TableDraft:
    """Let the player change a table's rules one at a time, and return the draft that they save.

    With no `draft`, a few opening questions make one. Raises if there is no terminal.
    """
    if not stage.on_screen:
        raise NoTerminalError("There is no terminal to ask for the rules.")
    original = draft or _ask_first_questions(home, stage)
    draft = original
    rule = None
    note = ""
    while True:
        edge = solution_for(home, draft.rules).house_edge
        rule = stage.pick_rule(draft, edge, rule, note)
        if not rule:
            break
        value, is_known = _ask_rule(stage, rule, getattr(draft.rules, rule.key))
        changes = changes_for_setting(draft.rules, rule.key, value)
        note = _describe_forced_changes(rule, changes)
        assumed = draft.assumed.union(changes)
        if is_known:
            assumed -= {rule.key}
        draft = TableDraft(replace(draft.rules, **changes), assumed)
    if draft == original:
        return draft
    return draft._replace(rules=confirm_free_bet_rules(stage, draft.rules))


def confirm_free_bet_rules(stage: Stage, rules: Rules, typed: str = "") -> Rules:
    """If the rules have free bets but no push on a dealer's 22, ask whether that was meant.

    It is likelier to be a slip than a real table. Returns the rules, corrected if need be. With no
    terminal, it only warns. If the `typed` text of the rules mentions the 22, nothing is asked.
    """
    doubt = free_bet_warning(rules, typed)
    if not doubt:
        return rules
    if not stage.on_screen:
        stage.warn(doubt)
        return rules
    meanings = {"Yes, as in Free Bet": _with_values(rules, FREE_BET), "No": rules}
    hint = "Without that, free bets would give you a large edge."
    return stage.choose("Does a dealer's 22 push?", meanings, hint=hint)


def _ask_first_questions(home: Home, stage: Stage) -> TableDraft:
    """Make a first draft by asking for the region, the game, the main rules and the limits.

    Any rule that is not asked, or not known, is assumed to be the usual one in that region.
    """
    region = stage.choose(
        REGION_QUESTION, {region.answer: region for region in REGIONS}, keep=False
    )
    stage.advise(f"What you do not know is assumed, and marked. The source is {region.source}.")
    known = _ask_game(stage)
    rules = _with_values(region.rules, known)
    for key in FIRST_ASKED:
        rule = RULES_BY_KEY[key]
        impossible = _impossible_values(rule, known)
        value, is_known = _ask_rule(stage, rule, getattr(rules, rule.key), without=impossible)
        if contradiction(known | {rule.key: value}):
            nearest = rule.option(getattr(rules, rule.key)).words
            stage.advise(
                f"coach cannot work out that game exactly. The nearest that it can has {nearest}."
            )
            continue
        changes = changes_for_setting(rules, rule.key, value)
        if note := _describe_forced_changes(rule, changes):
            stage.advise(note)
        rules = replace(rules, **changes)
        if is_known:
            known[rule.key] = value
    _ask_currency(home, stage, region)
    limits = _ask_limits(stage)
    if "min_bet" in limits:
        rules = replace(
            rules, max_bet=max(rules.max_bet, _MAX_TO_MIN_BET_RATIO * limits["min_bet"])
        )
    return TableDraft(_with_values(rules, limits), ORDINARY_KEYS - known.keys() - limits.keys())


def _impossible_values(rule: Rule, known: Mapping[str, Any]) -> list[object]:
    """The values of this rule that no real table with the `known` rules could have.

    A value that is possible, but that coach cannot solve, is not among them.
    """
    return [
        option.value
        for option in rule.options
        if any(
            needs.key in known and known[needs.key] not in needs.values and not needs.unsolved
            for needs in option.needs
        )
    ]


def _describe_forced_changes(rule: Rule, changes: Mapping[str, Any]) -> str:
    """A sentence naming the other rules that had to change with this one. Empty if none did."""
    forced = [_rule_in_words(key, new) for key, new in changes.items() if key != rule.key]
    return f"That also needs {join_words(forced)}." if forced else ""


def should_ask_currency(home: Home, region: Region) -> bool:
    """Whether the player has chosen no currency symbol, and the region's is not the default."""
    return home.settings.currency is None and region.currency not in (None, home.currency)


def _ask_currency(home: Home, stage: Stage, region: Region) -> None:
    """Ask which currency symbol to use, and save it, if the region's is not the default.

    A player who has already chosen one is not asked.
    """
    if should_ask_currency(home, region):
        symbols = {str(symbol): symbol for symbol in (region.currency, home.currency)}
        home.update_settings(
            currency=stage.choose("Which symbol is your money?", symbols, keep=False)
        )


def _ask_limits(stage: Stage) -> dict[str, Any]:
    """Ask for the minimum and maximum bets, and return those that the player knows, by key."""
    while True:
        typed = {key: stage.ask_rule_value(RULES_BY_KEY[key]) for key in ("min_bet", "max_bet")}
        limits = {key: cents for key, cents in typed.items() if cents is not None}
        if not contradiction(limits):
            return limits
        stage.advise("The minimum bet cannot be above the maximum. Give them again.")


def _ask_game(stage: Stage) -> dict[str, Any]:
    """Ask whether it is a special game, such as Free Bet, and return the rules that this sets.

    Raises for a game that coach does not teach.
    """
    known = stage.choose("Is it a special game?", _GAMES, keep=False, hint=_GAME_HINT)
    if known is None:
        refuse_other_games(stage.choose("Which?", {game: game for game in OTHER_GAMES}))
    return dict(known or {})


def _ask_rule(
    stage: Stage, rule: Rule, current: Any, *, without: Collection[object] = ()
) -> _Answer:
    """Ask the player for one rule's value, leaving the values in `without` off the menu.

    The menu opens on the `current` value, which is kept if the player does not know.
    """
    if rule.key == "hole_card":
        return _Answer(*ask_hole_card(stage, current))
    choices = {
        option.answer: option.value for option in rule.options if option.value not in without
    }
    value = _TYPED
    if choices:
        hint = rule.how_to_find_out
        if rule.free_form:
            choices["Another"] = _TYPED
        if not rule.is_rare:
            choices[UNSURE] = _UNKNOWN
            hint += f" If you don't know, coach assumes {_rule_in_words(rule.key, current)}."
        value = stage.choose(rule.question, choices, keep=False, hint=hint, first=current)
    if value is _TYPED:
        typed = stage.ask_rule_value(rule)
        value = _UNKNOWN if typed is None else typed
    if value is _UNKNOWN:
        return _Answer(current, is_known=False)
    return _Answer(value, is_known=True)


def _with_values(rules: Rules, values: Mapping[str, Any]) -> Rules:
    """Return the rules with these values set, and with any other changes that they force."""
    for key, value in values.items():
        rules = replace(rules, **changes_for_setting(rules, key, value))
    return rules


def _rule_in_words(key: str, value: object) -> str:
    """Describe a rule that has this value, in words that fit into a sentence."""
    return RULES_BY_KEY[key].option(value).words
