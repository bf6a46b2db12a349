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


class CountDrillName(StrEnum):
    CARDS = "cards"
    DECK = "deck"
    DECKS = "decks"
    TRUE = "true"


@app.command(epilog=example("coach count", "coach count true -n 20"))
def count(
    launch: options.LaunchContext,
    part: Annotated[
        CountDrillName | None, argument("PART", partial(parse_choice, CountDrillName))
    ] = None,
    length: options.LengthOption = None,
    system: counting_options.SystemOption = None,
    table: options.TableOption = None,
    seed: options.SeedOption = None,
    json: options.JsonOption = False,
) -> None:
    """Practise counting cards.

    PART is cards, deck (one, against the clock), decks (left) or true.
    Without it, you get what you need most.
    """
    skills = {CountDrillName.DECKS: Skill.DECKS, CountDrillName.TRUE: Skill.TRUE}
    skill = skills.get(part, Skill.RUNNING) if part else None
    stage = StreamStage(launch.obj, json=json)
    with session_leading_home(launch.obj, stage, table, seed) as session:
        run_count_drill(session, skill, length, system, whole_deck=part is CountDrillName.DECK)
