"""`coach learn` and `coach count`."""

from enum import StrEnum
from functools import partial
from typing import Annotated

import typer

from coach.app.course import BASIC, courses, run_course
from coach.app.drills import run_count_drill
from coach.app.session import open_session
from coach.cli import options
from coach.cli.options import argument, example, overridden_by, whole
from coach.learning.answer import Skill
from coach.typed import parse_choice
from coach.ui.counting.summaries import COUNTING_COURSE
from coach.ui.layout import present
from coach.ui.reports import json_reports
from coach.ui.reports.course import courses_report
from coach.ui.stage import StreamStage

app = typer.Typer()


class Part(StrEnum):
    CARDS = "cards"
    DECK = "deck"
    DECKS = "decks"
    TRUE = "true"


@app.command(epilog=example("coach learn", "coach learn --list"))
def learn(
    launch: options.Launch,
    number: Annotated[int | None, argument("N", whole())] = None,
    list_lessons: Annotated[bool, typer.Option("--list", help="Show how far you are.")] = False,
    counting: Annotated[bool, typer.Option("--counting", help="The course on counting.")] = False,
    table: options.Table = None,
    seed: options.Seed = None,
    json: options.Json = False,
) -> None:
    """Learn the game, rule by rule.

    It gives the next lesson, or lesson N.
    """
    with open_session(launch.obj, StreamStage(launch.obj, json=json), table, seed) as session:
        if list_lessons:
            found = courses(session)
            page = partial(courses_report, found, counting=counting)
            present(partial(json_reports.courses, found), page, json=json)
        else:
            course = COUNTING_COURSE if counting else BASIC
            with overridden_by(f"see {course.command} --list"):
                run_course(session, course, number)


@app.command(epilog=example("coach count", "coach count true -n 20"))
def count(
    launch: options.Launch,
    part: Annotated[Part | None, argument("PART", partial(parse_choice, Part))] = None,
    length: options.Length = None,
    system: options.System = None,
    table: options.Table = None,
    seed: options.Seed = None,
    json: options.Json = False,
) -> None:
    """Practise counting cards.

    PART is cards, deck (one, against the clock), decks (left) or true.
    Without it, you get what you need most.
    """
    skills = {Part.DECKS: Skill.DECKS, Part.TRUE: Skill.TRUE}
    skill = skills.get(part, Skill.RUNNING) if part else None
    with open_session(launch.obj, StreamStage(launch.obj, json=json), table, seed) as session:
        run_count_drill(session, skill, length, system, whole_deck=part is Part.DECK)
