"""What `coach` alone starts: the course, a placement, or the day's practice."""

from coach.learning.answer import Mode
from coach.learning.stats import Scope
from coach.practice.drills import EVERYTHING, Request
from coach.practice.sitting import Plan
from coach.storage.settings import Level
from coach.ui.flows.first_run import level_for_first_run
from coach.ui.flows.practice import run_drill
from coach.ui.flows.stage import open_stage
from coach.ui.streams import is_interactive


def run_today(table: str | None, count: int | None, seed: int | None, *, json: bool) -> None:
    guided = count is None and not json and is_interactive()
    asked = level_for_first_run() if guided else None
    with open_stage(table, seed, json=json) as stage:
        level = asked or stage.session.settings.level
        if asked or (guided and level is Level.NEW):
            from coach.app.course import is_in_course
            from coach.ui.flows.course import goes_on, run_course, run_placement

            if level is not Level.NEW:
                run_placement(stage)
                return
            if asked or is_in_course(stage.session):
                # A lesson that is hard to pass must not keep what was learnt from being reviewed.
                if due := stage.session.stats(Scope(None)).due():
                    run_drill(stage, Request([EVERYTHING]), Plan(Mode.DRILL, due))
                if not due or goes_on(stage):
                    run_course(stage, None)
                return
        run_drill(stage, Request([EVERYTHING]), Plan(Mode.DRILL, count))
