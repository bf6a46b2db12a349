"""Menus and forms. questionary is slow to import, so it is loaded when one is shown."""

import os
import sys
from collections.abc import Mapping
from textwrap import wrap
from typing import Any

from coach.app.stage import T, TableDraft
from coach.errors import CoachError
from coach.game.rule import Rule
from coach.game.rulebook import RULEBOOK
from coach.notation.rule_values import parse_rule_value
from coach.ui.layout import make_console, page_width
from coach.ui.streams import clean, is_interactive, warn

_RULE_WIDTH = 32  # which leaves room for the pointer and the mark in 40 columns


def choose(
    question: str,
    choices: Mapping[str, T],
    *,
    keep: bool = True,
    hint: str = "",
    first: object = None,
) -> T:
    """Enter takes the first choice. Ctrl-C raises as ever, and Ctrl-D or Escape raises EOFError.

    With `keep`, the question and its answer stay on the screen.
    """
    questionary = _questionary()
    labels = {clean(label): value for label, value in choices.items()}
    menu = questionary.select(
        clean(question),
        list(labels),
        pointer=">",
        default=next(
            (label for label, value in labels.items() if first is not None and value == first), None
        ),
        instruction=_under(hint) or " ",
        style=_style(),
        erase_when_done=not keep,
    )
    bind = menu.application.key_bindings.add
    for key in ("c-d", "escape"):
        bind(key, eager=True)(lambda event: event.app.exit(exception=EOFError))
    bind("c-z", eager=True)(lambda event: event.app.suspend_to_background())
    return labels[menu.unsafe_ask()]


def confirm(question: str, yes: str, no: str, *, menus: bool = True) -> bool:
    """The safe answer, no, is the default. Without a terminal it reads a line."""
    if menus and is_interactive():
        return choose(question, {no: False, yes: True})
    warn(f"{question} [y/N]")
    return sys.stdin.readline().strip().lower() in ("y", "yes")


def pick_rule(draft: TableDraft, house_edge: float, last: Rule | None, news: str) -> Rule | None:
    """Every rule on one screen of 24 lines, with its value at the right."""
    choices: dict[str, Rule | None] = {"Save": None}
    for rule in RULEBOOK:
        value = rule.show(getattr(draft.rules, rule.key))
        mark = " *" if rule.key in draft.assumed else ""
        choices[f"{rule.label} {value.rjust(_RULE_WIDTH - len(rule.label))}{mark}"] = rule
    hint = news or f"Pick a rule to change it.{' * Assumed' * bool(draft.assumed)}"
    return choose(f"House edge {house_edge:.2%}", choices, keep=False, hint=hint, first=last)


def type_in(rule: Rule) -> object:
    """None for a player who does not know."""

    def complaint(typed: str) -> bool | str:
        try:
            return not typed or parse_rule_value(rule, typed) is not None
        except CoachError as unread:
            return unread.remedy

    hint = _under(f"{rule.where} Type {rule.accepted}; or just Enter, if you don't know.")
    ask = _questionary().text(
        rule.label,
        validate=complaint,
        instruction=f"{hint}\n ",
        style=_style(),
        erase_when_done=True,
        enable_suspend=True,
    )
    return parse_rule_value(rule, typed) if (typed := ask.unsafe_ask()) else None


def _under(hint: str) -> str:
    """Lines to go under a question."""
    return "".join(f"\n  {line}" for line in wrap(hint, max(page_width(make_console()) - 3, 1)))


def _questionary() -> Any:
    # A terminal that ignores cursor-position requests would cost a second for each prompt.
    os.environ["PROMPT_TOOLKIT_NO_CPR"] = "1"
    import questionary

    return questionary


def _style() -> Any:
    accent = "fg:ansicyan bold"
    accented = [(part, accent) for part in ("qmark", "answer", "pointer")]
    return _questionary().Style([*accented, ("selected", "noreverse")])
