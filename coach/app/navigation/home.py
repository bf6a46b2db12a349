"""The home screen: the few things that a player needs each day. The rest are under "More"."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from coach.app.home import Home
from coach.app.navigation.picker import drill_on_chart, pick_drill
from coach.app.practice.course import run_course
from coach.app.practice.drills import practise, run_exam
from coach.app.practice.first_run import level_for_first_run
from coach.app.practice.session import Ending, Session, open_session
from coach.app.practice.today import todays_entry
from coach.app.practice.trip import ask_about_trip
from coach.app.progress.overview import overview
from coach.app.screens import Activity, FullScreenStage, Menu, MenuEntry, OuterStage
from coach.errors import CoachError
from coach.learning.readiness import FEWEST_EXAM_HANDS, PASS_MARK
from coach.storage.settings import ExperienceLevel


def run_coach(
    home: Home, stage: OuterStage, table: str | None, count: int | None, seed: int | None
) -> None:
    """Run the bare `coach` command, which opens the home screen.

    With no full screen, or with a `count` of hands, it runs today's practice instead. A player who
    has just said that they are new to the game goes straight to their first lesson.
    """
    uses_menus = count is None and stage.on_screen
    level = level_for_first_run(home, stage) if uses_menus else None
    with open_session_then_home_screen(home, stage, table, seed) as session:
        if session.screens and uses_menus:
            if level is ExperienceLevel.NEW:
                run_course(session)
            knows_the_game = level in (ExperienceLevel.SOME, ExperienceLevel.CHART)
            run_home(session, session.screens, needs_placing=knows_the_game)
        else:
            practise(session, count)


@contextmanager
def open_session_then_home_screen(
    home: Home, stage: OuterStage, table: str | None, seed: int | None
) -> Iterator[Session]:
    """Open a session for one command, then show the home screen if the player goes back to it."""
    with open_session(home, stage, table, seed) as session:
        yield session
        if session.screens and session.ending is Ending.STOPPED:
            run_home(session, session.screens)


def run_home(session: Session, screens: FullScreenStage, *, needs_placing: bool = False) -> None:
    """Show the home screen and run whatever the player chooses, until they leave coach.

    `needs_placing` offers a placement test to a player who has just said that they know the game.
    """
    while session.may_offer:
        session.show_outcome()
        session.reload_if_stale()
        ask_about_trip(session, screens)
        if trouble := session.recorder.write_error:
            screens.warn(trouble.cause)
        menu = _home_menu(session, screens, needs_placing=needs_placing)
        edge = session.edges.chart
        activity = screens.home(menu, session.table, edge, session.plan, partial(overview, session))
        try:
            activity()
        except CoachError as error:
            screens.warn(error)


def _home_menu(
    session: Session, screens: FullScreenStage, *, needs_placing: bool
) -> Menu[Activity]:
    """Build the home screen's menu. With `needs_placing`, it may start with a placement test."""
    entries: list[MenuEntry[Activity]] = [
        todays_entry(session, needs_placing=needs_placing),
        MenuEntry(
            "d",
            "Choose a drill",
            partial(pick_drill, session, screens),
            "Practise the hands that you choose",
        ),
        MenuEntry(
            "c",
            "Your chart",
            partial(drill_on_chart, session, screens),
            "Look up the best play for any hand",
        ),
        MenuEntry(
            "p",
            "Play rounds",
            partial(_play_rounds, session),
            "With play money, and each play graded",
        ),
        MenuEntry(
            "e",
            "Take the exam",
            partial(run_exam, session, None, None),
            f"{FEWEST_EXAM_HANDS} hands with no help; the pass mark is {PASS_MARK:.0%}",
        ),
        MenuEntry(
            "s",
            "Your progress",
            partial(_open_progress, session, screens),
            "See whether you are ready for real money",
        ),
        MenuEntry(
            "m",
            "More",
            partial(_open_more_menu, session, screens),
            "Lessons, your table, the odds, a trip, counting",
        ),
    ]
    return Menu("coach", entries)


def _play_rounds(session: Session) -> None:
    """Play whole rounds with play money, importing the code for that only now."""
    from coach.app.practice.play import PLAY_OPTIONS, PlayOptions, run_play

    run_play(session, PLAY_OPTIONS, PlayOptions())


def _open_progress(session: Session, screens: FullScreenStage) -> None:
    """Show the "Your progress" screen, importing the code for it only now."""
    from coach.app.navigation.reports import show_progress

    show_progress(session, screens)


def _open_more_menu(session: Session, screens: FullScreenStage) -> None:
    """Show the "More" menu, importing the code for it only now."""
    from coach.app.navigation.more import show_more

    show_more(session, screens)
