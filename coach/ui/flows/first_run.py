"""The questions that are asked once."""

from contextlib import suppress

from coach.app.tables import readable_tables
from coach.errors import NotSavedError
from coach.storage.history import open_history
from coach.storage.recorder import PATIENCE
from coach.storage.settings import Level, load_settings, save_settings
from coach.ui.menus import choose
from coach.ui.streams import report

_UNSURE = "?"
_COMMONEST = "shoe-h17"  # which is also what "I don't know" to every rule gives
_LEVELS = {
    "I am new to it": Level.NEW,
    "I know some strategy": Level.SOME,
    "I know the chart": Level.CHART,
}


def level_for_first_run() -> Level | None:
    """The player's answer, or None if it has been given before or their history speaks for them."""
    settings = load_settings()
    if settings.level:
        return None
    with open_history(PATIENCE) as history:
        if history.memories():
            return None
    level = choose("How well do you know blackjack?", _LEVELS, keep=False)
    with suppress(NotSavedError):  # the sitting is about to say so
        save_settings(settings._replace(level=level))
    return level


def table_for_first_run() -> str:
    """The player's table, asked for if none has been chosen."""
    chosen = load_settings()
    if chosen.table:
        return chosen.table
    choices = {table.title: table.name for table in readable_tables(report)}
    unsure = {"I don't know yet": _UNSURE}
    choices = unsure | choices if chosen.level is Level.NEW else choices | unsure
    name = choose(
        "Which table do you play?", {**choices, "Another: ask me its rules": ""}, keep=False
    )
    if name == _UNSURE:
        from coach.ui.layout import say

        name = _COMMONEST
        say("We assume the commonest casino table. When you know yours: coach table")
    elif not name:
        from coach.ui.flows.new_table import create_table

        name = "mine"
        create_table(name, None, None, repair=False, force=False, json=False, chosen=True)
    with suppress(NotSavedError):  # the drill is about to say so
        save_settings(chosen._replace(table=name))
    return name
