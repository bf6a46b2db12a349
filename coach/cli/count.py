"""`coach count`."""

from enum import StrEnum
from functools import partial
from typing import Annotated

import typer

from coach.app.counting.drills import run_count_drill
from coach.app.navigation.home import session_leading_home
from coach.cli import counting_options, options
from coach.cli.options import argument, example
from coach.learning.answer import Skill
from coach.notation.words import parse_choice
from coach.ui.stage import StreamStage

app = typer.Typer()


class Part(StrEnum):
    CARDS = "cards"
    DECK = "deck"
    DECKS = "decks"
    TRUE = "true"


@app.command(epilog=example("coach count", "coach count true -n 20"))
def count(
    launch: options.Launch,
    part: Annotated[Part | None, argument("PART", partial(parse_choice, Part))] = None,
    length: options.Length = None,
    system: counting_options.System = None,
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
    stage = StreamStage(launch.obj, json=json)
    with session_leading_home(launch.obj, stage, table, seed) as session:
        run_count_drill(session, skill, length, system, whole_deck=part is Part.DECK)
