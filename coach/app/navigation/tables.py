"""The player's table: seeing its rules, editing them, and choosing another."""

from collections.abc import Callable
from functools import partial

from coach.app.practice.session import Session
from coach.app.screens import Activity, FullScreenStage, Menu, MenuEntry
from coach.app.tables.assumptions import build_table_report
from coach.app.tables.edit import edit_table
from coach.app.tables.finding import readable_tables, use_table
from coach.app.tables.new import UNNAMED, create_table
from coach.game.shorthand import main_rules_in_words
from coach.strategy.table import Table


def show_own_table(session: Session, screens: FullScreenStage) -> None:
    """Show the rules of the player's table, with offers to edit them or choose another table.

    Return when the player goes back, or once the table has changed.
    """
    offers: list[MenuEntry[Activity]] = [
        MenuEntry("t", "choose another table", partial(_choose_table, session, screens)),
        MenuEntry("e", "edit these rules", partial(_edit_current_table, session, screens)),
    ]
    table = session.table
    report = build_table_report(session.home, table, screens.waiting)
    while session.table == table and (activity := screens.read("Your table", report, offers)):
        activity()


def _choose_table(session: Session, screens: FullScreenStage) -> None:
    """Let the player pick a table from a list, or set up a new one, and switch to it."""
    home = session.home
    tables = readable_tables(home, screens.warn)
    entries = [
        MenuEntry("", table.title, table.name, main_rules_in_words(table.rules)) for table in tables
    ]
    entries.append(MenuEntry("", "Another table", "", "coach asks you for its rules"))
    names = [table.name for table in tables]
    first = names.index(session.table.name) if session.table.name in names else 0
    name = screens.pick(Menu("Which table do you play?", entries, first))
    if name == "":  # "Another table"; None would be going back
        new_table = _ask_outside_full_screen(screens, partial(create_table, home, screens, UNNAMED))
        name = new_table.name if new_table else None
    if name:
        session.reload(use_table(home, name))


def _edit_current_table(session: Session, screens: FullScreenStage) -> None:
    """Let the player edit the rules of the session's table, and carry on with the new rules."""
    table = _ask_outside_full_screen(
        screens, partial(edit_table, session.home, screens, session.table_name_unless_usual)
    )
    if table is None:
        return
    if session.table_name_unless_usual is None:
        use_table(session.home, table.name)  # the edit may have saved it in a new file
    session.reload(table)


def _ask_outside_full_screen(screens: FullScreenStage, ask: Callable[[], Table]) -> Table | None:
    """Leave the full screen while `ask` puts its questions about a table, and return that table.

    Return None if the player gives up.
    """
    screens.leave_full_screen()
    table = None
    try:
        table = ask()
        screens.choose("Press Enter to go on.", {"Go on": None}, keep=False)
    except EOFError:  # raised when the player presses Escape at a question
        pass
    return table
