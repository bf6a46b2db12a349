"""The questions that are asked once."""

from contextlib import suppress

from coach.app.tables import readable_tables
from coach.errors import NotSavedError
from coach.storage.settings import load_settings, save_settings
from coach.ui.menus import choose
from coach.ui.streams import report


def table_for_first_run() -> str:
    """The player's table, asked for if none has been chosen."""
    chosen = load_settings()
    if chosen.table:
        return chosen.table
    choices = {table.title: table.name for table in readable_tables(report)}
    name = choose("Which table do you play?", {**choices, "Another: ask me its rules": ""})
    if not name:
        from coach.ui.flows.new_table import create_table

        name = "mine"
        create_table(name, None, None, repair=False, force=False, json=False, chosen=True)
    with suppress(NotSavedError):  # the drill is about to say so
        save_settings(chosen._replace(table=name))
    return name
