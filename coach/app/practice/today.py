"""What `coach` alone starts: the course, a placement, or the day's practice."""

from coach.app.home import Home
from coach.app.practice.course import goes_on, run_course, run_placement
from coach.app.practice.drills import run_drill
from coach.app.practice.first_run import level_for_first_run
from coach.app.practice.session import open_session
from coach.app.progress.student import is_in_course
from coach.app.stage import Stage
from coach.learning.answer import Mode
from coach.practice.drills import EVERYTHING, Request
from coach.practice.sitting import SittingOptions
from coach.storage.settings import Level


def run_today(
    home: Home, stage: Stage, table: str | None, count: int | None, seed: int | None
) -> None:
    guided = count is None and stage.on_screen
    asked = level_for_first_run(home, stage) if guided else None
    with open_session(home, stage, table, seed) as session:
        if asked in (Level.SOME, Level.CHART):
            run_placement(session)
        elif asked or (guided and is_in_course(session)):
            # A lesson that is hard to pass must not keep what was learnt from being reviewed.
            if due := sum(map(session.learner.is_due, session.decisions)):
                run_drill(session, Request([EVERYTHING]), SittingOptions(Mode.DRILL, due))
            if not due or goes_on(session):
                run_course(session)
        else:
            run_drill(session, Request([EVERYTHING]), SittingOptions(Mode.DRILL, count))
