"""A menu of things to do, to which the player comes back from whatever they only looked at."""

from coach.app.practice.session import Session
from coach.app.screens import Activity, FullScreenStage, Menu


def run_menu(session: Session, screens: FullScreenStage, menu: Menu[Activity]) -> None:
    """Until the player goes back, or does something that leads home: a sitting, or a new table."""
    sittings = session.sittings_held
    table = session.table
    while activity := screens.pick(menu):
        activity()
        if session.sittings_held > sittings or session.table != table:
            return
