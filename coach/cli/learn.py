"""`coach learn`."""

from functools import partial
from typing import Annotated

import typer

from coach.app.counting.course import counting_lessons
from coach.app.navigation.home import open_session_then_home_screen
from coach.app.practice.course import BASIC_COURSE, Course, run_course
from coach.app.practice.session import Session
from coach.app.progress.courses import courses
from coach.cli import counting_options, options
from coach.cli.counting_options import BettingArguments, counting_choices, counting_switch
from coach.cli.help_sections import CommandWithSections
from coach.cli.options import adding_remedy, argument, examples_epilog, switch, whole_number
from coach.ui.counting.summaries import COUNTING_COURSE
from coach.ui.json.courses import courses_json
from coach.ui.layout import print_report
from coach.ui.reports.course import courses_report
from coach.ui.stage import StreamStage
from coach.ui.streams import quote_argument

app = typer.Typer()


@app.command(cls=CommandWithSections, epilog=examples_epilog("coach learn", "coach learn --list"))
def learn(
    launch: options.LaunchContext,
    number: Annotated[int | None, argument("N", whole_number())] = None,
    list_lessons: Annotated[
        bool, switch("--list", "List the lessons, and show which you have passed.")
    ] = False,
    counting: Annotated[
        bool, counting_switch("--counting", "Take the course on counting cards.")
    ] = False,
    system: counting_options.SystemOption = None,
    table: options.TableOption = None,
    seed: options.SeedOption = None,
    json: options.JsonOption = False,
) -> None:
    """Learn the game, rule by rule.

    You get your next lesson, or lesson number N if you give one.
    """
    counting_choices(counting, "--counting", system, BettingArguments())
    stage = StreamStage(launch.obj, json=json)
    with open_session_then_home_screen(launch.obj, stage, table, seed) as session:
        if list_lessons:
            found = courses(session, system)
            page = partial(courses_report, found, counting=counting)
            print_report(partial(courses_json, found), page, json=json)
        else:
            course = _counting_course(session, system) if counting else BASIC_COURSE
            with adding_remedy(f"see {course.command} --list"):
                run_course(session, course, number)


def _counting_course(session: Session, system: str | None) -> Course:
    """The course on counting, written for this system or else for the player's own."""
    course = COUNTING_COURSE._replace(readings=counting_lessons(session, system))
    if system:
        return course._replace(command=f"{course.command} --system {quote_argument(system)}")
    return course
