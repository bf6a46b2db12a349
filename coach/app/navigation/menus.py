"""The loop that shows a menu again after each choice."""

from coach.app.practice.session import Session
from coach.app.screens import Activity, FullScreenStage, Menu


def run_menu(session: Session, screens: FullScreenStage, menu: Menu[Activity]) -> None:
    """Show a menu and run the chosen entry, again and again, until the player goes back.

    It also returns once an entry has run a drill, a lesson or play, or has changed the table, since
    those lead to the home screen.
    """
    sittings_before = session.sitting_count
    table_before = session.table
    while activity := screens.pick(menu):
        activity()
        if session.sitting_count > sittings_before or session.table != table_before:
            return
