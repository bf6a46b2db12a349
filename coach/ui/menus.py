"""Menus and forms. questionary is slow to import, so it is loaded when one is shown."""

import os
import sys
from collections.abc import Mapping
from typing import Any, TypeVar

from coach.errors import CoachError
from coach.game.rule import Rule
from coach.game.rulebook import DEFAULTS, RULEBOOK, contradiction, make_rules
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
    for rule in RULEBOOK:
        choices = {
            option.answer: option.value
            for option in rule.options
            if not contradiction(rules | {rule.key: option.value})
        }
        if not rule.options:
            rules[rule.key] = _ask_amount(rule, rules)
        elif len(choices) > 1 and not rule.moot(rules):
            rules[rule.key] = choose(rule.question, choices)
    return make_rules(rules)


def _ask_amount(rule: Rule, rules: Mapping[str, object]) -> object:
    usual = rule.show(DEFAULTS[rule.key])

    def complaint(typed: str) -> bool | str:
        try:
            error = contradiction({**rules, rule.key: rule.parse(typed or usual)})
        except CoachError as unread:
            error = unread
        return error.cause if error else True

    question = f"{rule.question} (Enter for {usual})"
    typed = _questionary().text(question, validate=complaint, style=_style()).unsafe_ask()
    return rule.parse(typed or usual)


def _questionary() -> Any:
    # A terminal that ignores cursor-position requests would cost a second for each prompt.
    os.environ["PROMPT_TOOLKIT_NO_CPR"] = "1"
    import questionary

    return questionary


def _style() -> Any:
    accent = "fg:ansicyan bold"
    return _questionary().Style([(part, accent) for part in ("qmark", "answer", "pointer")])
