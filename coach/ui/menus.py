"""Menus and questions that are asked below the shell's prompt, without the full screen.

questionary is slow to import, so it is not loaded until one of them is shown.
"""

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
from coach.ui.streams import is_interactive, replace_control_characters, warn

_RULE_WIDTH = 32  # columns for a rule and its value, so that the pointer and a `*` fit in 40


def choose(
    question: str,
    choices: Mapping[str, T],
    *,
    keep: bool = True,
    hint: str = "",
    first: object = None,
) -> T:
    """Ask the player to pick a label from a menu, and return the value that it maps to.

    `hint` is shown under the question. The pointer starts on the choice whose value is `first`, or
    else at the top. With `keep`, the question and its answer stay on the screen. Ctrl-C raises
    KeyboardInterrupt as usual, and Ctrl-D or Escape raises EOFError.
    """
    questionary = _import_questionary()
    labels = {replace_control_characters(label): value for label, value in choices.items()}
    first_label = None
    if first is not None:
        first_label = next((label for label, value in labels.items() if value == first), None)
    menu = questionary.select(
        replace_control_characters(question),
        list(labels),
        pointer=">",
        default=first_label,
        instruction=_format_hint(hint) or " ",
        style=_prompt_style(),
        erase_when_done=not keep,
    )
    bind = menu.application.key_bindings.add
    for key in ("c-d", "escape"):
        bind(key, eager=True)(lambda event: event.app.exit(exception=EOFError))
    bind("c-z", eager=True)(lambda event: event.app.suspend_to_background())
    return labels[menu.unsafe_ask()]


def confirm(question: str, yes: str, no: str, *, menus: bool = True) -> bool:
    """Ask a yes-or-no question, and return whether the answer was yes. The default is no.

    `yes` and `no` label a menu's two choices. Without a terminal, or with `menus` off, a line is
    read from standard input instead.
    """
    if menus and is_interactive():
        return choose(question, {no: False, yes: True})
    warn(f"{question} [y/N]")
    return sys.stdin.readline().strip().lower() in ("y", "yes")


def pick_rule(draft: TableDraft, house_edge: float, last: Rule | None, news: str) -> Rule | None:
    """Show a table's rules in a menu, and return the one to change next, or None to save.

    The pointer starts on `last`, and `news` is a message to show in place of the usual hint. The
    whole menu fits on a screen of 24 lines.
    """
    choices: dict[str, Rule | None] = {"Save": None}
    for rule in RULEBOOK:
        value = rule.describe(getattr(draft.rules, rule.key))
        mark = " *" if rule.key in draft.assumed else ""
        choices[f"{rule.label} {value.rjust(_RULE_WIDTH - len(rule.label))}{mark}"] = rule
    footnote = " * Assumed" if draft.assumed else ""
    hint = news or f"Pick a rule to change it.{footnote}"
    return choose(f"House edge {house_edge:.2%}", choices, keep=False, hint=hint, first=last)


def ask_rule_value(rule: Rule) -> object:
    """Ask the player to type a rule's value, and return it parsed. None if they do not know it."""

    def validate(typed: str) -> bool | str:
        """True if the text is empty or a valid value, and otherwise advice on what to type."""
        try:
            return not typed or parse_rule_value(rule, typed) is not None
        except CoachError as error:
            return error.remedy

    hint = _format_hint(
        f"{rule.how_to_find_out} Type {rule.accepted_values}; or just Enter, if you don't know."
    )
    question = _import_questionary().text(
        rule.label,
        validate=validate,
        instruction=f"{hint}\n ",
        style=_prompt_style(),
        erase_when_done=True,
        enable_suspend=True,
    )
    typed = question.unsafe_ask()
    return parse_rule_value(rule, typed) if typed else None


def _format_hint(hint: str) -> str:
    """Wrap and indent a hint, so that it is printed on the lines under a question."""
    width = max(page_width(make_console()) - 3, 1)
    return "".join(f"\n  {line}" for line in wrap(hint, width))


def _import_questionary() -> Any:
    """Import the questionary module, and return it."""
    # A terminal that ignores cursor-position requests would cost a second for each prompt.
    os.environ["PROMPT_TOOLKIT_NO_CPR"] = "1"
    import questionary

    return questionary


def _prompt_style() -> Any:
    """The colours of questionary's menus and prompts."""
    accent = "fg:ansicyan bold"
    accented = [(part, accent) for part in ("qmark", "answer", "pointer")]
    return _import_questionary().Style([*accented, ("selected", "noreverse")])
