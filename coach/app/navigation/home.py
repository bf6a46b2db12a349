"""The home screen: the few things that a player needs each day, with the rest one key further."""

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
from coach.learning.readiness import FEWEST_HANDS, PASS_MARK
from coach.storage.settings import ExperienceLevel


def run_coach(
    home: Home, stage: OuterStage, table: str | None, count: int | None, seed: int | None
) -> None:
    """The home screen. Where there is no screen, or a `count` is given, today's practice.

    A player who has just said that they are new goes straight to their first hand.
    """
    is_guided = count is None and stage.on_screen
    level = level_for_first_run(home, stage) if is_guided else None
    with session_leading_home(home, stage, table, seed) as session:
        if session.screens and is_guided:
            if level is ExperienceLevel.NEW:
                run_course(session)
            run_home(
                session,
                session.screens,
                needs_placing=level in (ExperienceLevel.SOME, ExperienceLevel.CHART),
            )
        else:
            practise(session, count)


@contextmanager
def session_leading_home(
    home: Home, stage: OuterStage, table: str | None, seed: int | None
) -> Iterator[Session]:
    """A session for one command, after which a player at a screen may go on to the home screen."""
    with open_session(home, stage, table, seed) as session:
        yield session
        if session.screens and session.ending is Ending.STOPPED:
            run_home(session, session.screens)


def run_home(session: Session, screens: FullScreenStage, *, needs_placing: bool = False) -> None:
    """Until the player leaves. One who `needs_placing` has just said that they know the game."""
    while session.may_offer:
        session.show_outcome()
        session.catch_up()
        ask_about_trip(session, screens)
        if trouble := session.recorder.trouble:
            screens.warn(trouble.cause)
        menu = _menu(session, screens, needs_placing=needs_placing)
        edge = session.edges.chart
        activity = screens.home(menu, session.table, edge, session.plan, partial(overview, session))
        try:
            activity()
        except CoachError as error:
            screens.warn(error)


def _menu(session: Session, screens: FullScreenStage, *, needs_placing: bool) -> Menu[Activity]:
    entries: list[MenuEntry[Activity]] = [
        todays_entry(session, needs_placing=needs_placing),
        MenuEntry(
            "d",
            "Choose a drill",
            partial(pick_drill, session, screens),
            "Any hands, or a sprint, a streak or recall",
        ),
        MenuEntry(
            "c",
            "Your chart",
            partial(drill_on_chart, session, screens),
            "Look up plays, find weak rows, and drill them",
        ),
        MenuEntry(
            "p", "Play rounds", partial(_play, session), "With play money, and each play graded"
        ),
        MenuEntry(
            "e",
            "Take the exam",
            partial(run_exam, session, None, None),
            f"{FEWEST_HANDS} hands with no help; the pass mark is {PASS_MARK:.0%}",
        ),
        MenuEntry(
            "s",
            "Your progress",
            partial(_progress, session, screens),
            "Are you ready? What is left, and your figures",
        ),
        MenuEntry(
            "m",
            "More",
            partial(_more, session, screens),
            "Lessons, your table, the odds, a trip, counting",
        ),
    ]
    return Menu("coach", entries)


def _play(session: Session) -> None:
    from coach.app.practice.play import PLAY_OPTIONS, PlayOptions, run_play

    run_play(session, PLAY_OPTIONS, PlayOptions())


def _progress(session: Session, screens: FullScreenStage) -> None:
    from coach.app.navigation.reports import show_progress

    show_progress(session, screens)


def _more(session: Session, screens: FullScreenStage) -> None:
    from coach.app.navigation.more import show_more

    show_more(session, screens)
