"""The player's table: seeing its rules, editing them, and choosing another."""

from collections.abc import Callable
from functools import partial

from coach.app.practice.session import Session
from coach.app.screens import Activity, FullScreenStage, Menu, MenuEntry
from coach.app.tables.assumptions import show_table
from coach.app.tables.edit import edit_table
from coach.app.tables.finding import readable_tables, use_table
from coach.app.tables.new import UNNAMED, create_table
from coach.strategy.table import Table


def show_own_table(session: Session, screens: FullScreenStage) -> None:
    """Until the player goes back, or has another table."""
    offers: list[MenuEntry[Activity]] = [
        MenuEntry("t", "choose another table", partial(_choose, session, screens)),
        MenuEntry("e", "edit these rules", partial(_edit, session, screens)),
    ]
    table = session.table
    shown = show_table(session.home, table, screens.waiting)
    while session.table == table and (activity := screens.read("Your table", shown, offers)):
        activity()


def _choose(session: Session, screens: FullScreenStage) -> None:
    home = session.home
    tables = readable_tables(home, screens.warn)
    entries = [MenuEntry("", table.title, table.name, table.key) for table in tables]
    entries.append(MenuEntry("", "Another table", "", "coach asks you for its rules"))
    names = [table.name for table in tables]
    first = names.index(session.table.name) if session.table.name in names else 0
    name = screens.pick(Menu("Which table do you play?", entries, first))
    if name == "":
        new = _set_up(screens, partial(create_table, home, screens, UNNAMED))
        name = new.name if new else None
    if name:
        session.reload(use_table(home, name))


def _edit(session: Session, screens: FullScreenStage) -> None:
    table = _set_up(screens, partial(edit_table, session.home, screens, session.table_given))
    if table is None:
        return
    if session.table_given is None:
        use_table(session.home, table.name)  # rules that had no file now have one
    session.reload(table)


def _set_up(screens: FullScreenStage, ask: Callable[[], Table]) -> Table | None:
    """The questions are asked in lines, outside the full screen. None if the player gives up."""
    screens.step_aside()
    table = None
    try:
        table = ask()
        screens.choose("Press Enter to go on.", {"Go on": None}, keep=False)
    except EOFError:  # which is how Escape ends a question
        pass
    return table
