"""The home screen's "More" menu. Its larger parts are imported only when they are chosen."""

from functools import partial

from coach.app.navigation.lessons import choose_lesson
from coach.app.navigation.menus import run_menu
from coach.app.practice.course import BASIC_COURSE
from coach.app.practice.session import Session
from coach.app.practice.trip import show_trip
from coach.app.screens import Activity, FullScreenStage, Menu, MenuEntry


def show_more(session: Session, screens: FullScreenStage) -> None:
    """Run the "More" menu: lessons, the player's table, the odds, a trip and counting."""
    lessons = partial(choose_lesson, session, screens, BASIC_COURSE)
    entries: list[MenuEntry[Activity]] = [
        MenuEntry("l", "Lessons", lessons, "The game, and then the chart one rule at a time"),
        MenuEntry(
            "t", "Your table", partial(_open_table, session, screens), "See its rules, or change it"
        ),
        MenuEntry(
            "o",
            "The odds",
            partial(_open_odds, session, screens),
            "What you may win or lose on a visit",
        ),
        MenuEntry(
            "r",
            "A trip",
            partial(show_trip, session, screens),
            "Prepare for the day that you play for real",
        ),
        MenuEntry(
            "c",
            "Counting cards",
            partial(_open_counting_menu, session, screens),
            "For once you know the chart",
        ),
    ]
    run_menu(session, screens, Menu("More", entries))


def _open_table(session: Session, screens: FullScreenStage) -> None:
    """Show the "Your table" screen, importing the code for it only now."""
    from coach.app.navigation.tables import show_own_table

    show_own_table(session, screens)


def _open_odds(session: Session, screens: FullScreenStage) -> None:
    """Show the odds of a casino visit, importing the code for that only now."""
    from coach.app.navigation.reports import show_odds

    show_odds(session, screens)


def _open_counting_menu(session: Session, screens: FullScreenStage) -> None:
    """Show the card counting menu, importing the code for it only now."""
    from coach.app.navigation.counting import show_counting

    show_counting(session, screens)
