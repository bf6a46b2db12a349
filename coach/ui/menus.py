"""Menus and forms. questionary is slow to import, so it is loaded when one is shown."""

import os
import sys
from collections.abc import Mapping
from typing import Any, TypeVar

from coach.errors import CoachError
from coach.game.rulebook import RULE_KEYS, make_rules, parse_rule
from coach.game.rules import Rules
from coach.ui.streams import clean, is_interactive, warn

T = TypeVar("T")


def choose(question: str, choices: Mapping[str, T]) -> T:
    """Enter takes the first choice. Ctrl-C and Ctrl-D raise, as they do everywhere else."""
    questionary = _questionary()
    labels = {clean(label): value for label, value in choices.items()}
    menu = questionary.select(
        clean(question), list(labels), pointer=">", instruction=" ", style=_style()
    )
    menu.application.key_bindings.add("c-d", eager=True)(
        lambda event: event.app.exit(exception=EOFError)
    )
    return labels[menu.unsafe_ask()]


def confirm(question: str, yes: str, no: str, *, menus: bool = True) -> bool:
    """The safe answer, no, is the default. Without a terminal it reads a line."""
    if menus and is_interactive():
        return choose(question, {no: False, yes: True})
    warn(f"{question} [y/N]")
    return sys.stdin.readline().strip().lower() in ("y", "yes")


def ask_rules() -> Rules:
    """A player's questions, leaving out any that an earlier answer has settled."""
    rules: dict[str, object] = {}

    def ask(key: str, question: str, choices: dict[str, str]) -> str:
        answer = choose(question, choices)
        rules[key] = parse_rule(key, answer)
        return answer

    no_yes, yes_no = {"No": "no", "Yes": "yes"}, {"Yes": "yes", "No": "no"}
    ask("decks", "How many decks?", {decks: decks for decks in "68124357"})
    ask("dealer_hits_soft_17", "On soft 17, the dealer", {"Hits": "yes", "Stands": "no"})
    ask("blackjack_pays", "Blackjack pays", {pays: pays for pays in ("3:2", "6:5", "7:5", "1:1")})
    hole_cards = {
        "Checks for blackjack first": "peek",
        "No check; blackjack takes all bets": "enhc",
        "No check; takes the first bet only": "obo",
    }
    peeks = ask("hole_card", "With an ace or ten up, the dealer", hole_cards) == "peek"
    totals = {"Any two cards": "any", "9, 10 or 11": "9-11", "10 or 11": "10-11"}
    ask("double_on", "You may double on", totals)
    ask("double_after_split", "Double after a split?", yes_no)
    ask("double_for_less", "Double for less than the bet?", no_yes)
    if ask("max_hands", "Split up to how many hands?", {hands: hands for hands in "432"}) != "2":
        ask("resplit_aces", "Split aces again?", no_yes)
    if ask("hit_split_aces", "Hit split aces?", no_yes) == "yes" and rules["double_after_split"]:
        ask("double_split_aces", "Double split aces?", no_yes)
    surrenders = {"Not offered": "none", "Late: loses to blackjack": "late"}
    if not peeks:
        surrenders |= {"Early": "early", "Early, but not against an ace": "early-except-ace"}
    ask("surrender", "Surrender", surrenders)
    ask("penetration", "The cards are shuffled", {"At a cut card": "0.75", "Every round": "0"})
    for key, usual in (("min_bet", "5"), ("max_bet", "500")):
        rules[key] = parse_rule(key, _ask_limit(key, usual, rules))
    return make_rules(rules)


def _ask_limit(key: str, usual: str, rules: Mapping[str, object]) -> str:
    def complaint(typed: str) -> bool | str:
        try:
            amount = parse_rule(key, typed or usual)
            make_rules({"max_bet": amount, **rules, key: amount})
        except CoachError as error:
            return error.cause
        return True

    question = f"{RULE_KEYS[key].meaning} (Enter for ${usual})"
    return _questionary().text(question, validate=complaint, style=_style()).unsafe_ask() or usual


def _questionary() -> Any:
    # A terminal that ignores cursor-position requests would cost a second for each prompt.
    os.environ["PROMPT_TOOLKIT_NO_CPR"] = "1"
    import questionary

    return questionary


def _style() -> Any:
    accent = "fg:ansicyan bold"
    return _questionary().Style([(part, accent) for part in ("qmark", "answer", "pointer")])
