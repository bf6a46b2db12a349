"""`coach count`."""

from enum import StrEnum
from functools import partial
from typing import Annotated

import typer

from coach.app.counting.drills import run_count_drill
from coach.app.navigation.home import open_session_then_home_screen
from coach.cli import counting_options, options
from coach.cli.options import argument, examples_epilog
from coach.learning.answer import Skill
from coach.notation.words import parse_choice
from coach.ui.stage import StreamStage

app = typer.Typer()


class CountDrillName(StrEnum):
    """The word that follows `coach count`."""

    CARDS = "cards"
    DECK = "deck"
    DECKS = "decks"
    TRUE = "true"


_SKILLS = {
    CountDrillName.CARDS: Skill.RUNNING,
    CountDrillName.DECK: Skill.RUNNING,
    CountDrillName.DECKS: Skill.DECKS,
    CountDrillName.TRUE: Skill.TRUE,
}


@app.command(epilog=examples_epilog("coach count", "coach count true -n 20"))
def count(
    launch: options.LaunchContext,
    drill: Annotated[
        CountDrillName | None, argument("DRILL", partial(parse_choice, CountDrillName))
    ] = None,
    length: options.LengthOption = None,
    system: counting_options.SystemOption = None,
    table: options.TableOption = None,
    seed: options.SeedOption = None,
    json: options.JsonOption = False,
) -> None:
    """Practise counting cards.

    DRILL is one of the words below. Without it, you get the drill that you need most.

    \b
    cards  Keep the running count
    deck   Count a deck, timed
    decks  Judge the decks left
    true   Work out the true count
    """
    skill = _SKILLS[drill] if drill else None
    stage = StreamStage(launch.obj, json=json)
    with open_session_then_home_screen(launch.obj, stage, table, seed) as session:
        counting_options.point_newcomer_to_lessons(session)
        run_count_drill(session, skill, length, system, whole_deck=drill is CountDrillName.DECK)
