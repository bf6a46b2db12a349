"""The screens for a trip to a casino: its page, its date, and asking a beginner about one."""

from coach.app.practice.session import Session
from coach.app.screens import FullScreenStage, Menu, MenuEntry
from coach.errors import CoachError, NotSavedError
from coach.notation.words import parse_trip_date
from coach.storage.settings import ExperienceLevel

_TITLE = "A trip"


def show_trip(session: Session, screens: FullScreenStage) -> None:
    """Show the page about the player's trip, and let them set or change its date."""
    from coach.app.progress.trip import build_trip_report

    while True:
        page = build_trip_report(session.home, session.table_name_unless_usual, 0, screens.waiting)
        offer = MenuEntry("d", "change the date" if session.trip else "set the date", value=True)
        if not screens.read(_TITLE, page, [offer]):
            return
        _ask_date(session, screens)


def ask_about_trip(session: Session, screens: FullScreenStage) -> None:
    """Ask a beginner whether they have a casino visit coming up, and if so for its date.

    It is asked only once, after they have answered something or passed a lesson.
    """
    settings = session.home.settings
    if settings.level is not ExperienceLevel.NEW or settings.asked_about_trip or settings.trip:
        return
    if not (session.answers_given or session.passed_lessons):
        return
    try:
        session.home.update_settings(asked_about_trip=True)
    except NotSavedError:  # a date could not be saved either, so do not ask
        return
    question = (
        "Do you have a visit to a casino coming up? With a date, coach plans each day's practice "
        "towards it, and tells you how much money to bring."
    )
    answers = [
        MenuEntry("n", "Not yet", value=False, about="You can set a date later, under More"),
        MenuEntry("y", "Yes", value=True, about="Type the date"),
    ]
    if screens.pick(Menu(_TITLE, answers, about=question)):
        _ask_date(session, screens)
    if session.plan:
        planned = (
            f"Your trip is set for {session.settings.trip}, with {session.plan.minutes} minutes "
            "of practice a day. To see how much money to bring, choose More on the home screen, "
            "and then A trip."
        )
        screens.pick(Menu(_TITLE, [MenuEntry("", "Go on", value=True)], about=planned))


def _ask_date(session: Session, screens: FullScreenStage) -> None:
    """Ask for the trip's date and save it, until one is accepted or the player goes back."""
    from coach.app.progress.settings import change_settings

    hint = "Type the year, month and day, as YYYY-MM-DD. For no trip, type none."
    while typed := screens.ask_for(_TITLE, "Date", hint):
        try:
            change_settings(session.home, {"trip": parse_trip_date(typed)})
        except CoachError as error:
            screens.warn(error)
        else:
            session.reload(session.table)
            return
