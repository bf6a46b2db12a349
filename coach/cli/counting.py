"""`coach count`, and the options that counting adds to other commands."""

from enum import StrEnum
from typing import Annotated

import typer

from coach.cli import values
from coach.cli.options import Count, Json, Seed, TableOption, example
from coach.counting.method import Method
from coach.errors import CoachError, located

app = typer.Typer()

Counting = Annotated[bool, typer.Option("--counting", help="As a card counter.")]
System = Annotated[
    str | None, typer.Option("--system", metavar="NAME", help="The count: hi-lo at first.")
]
Ramp = Annotated[
    str | None, typer.Option("--ramp", metavar="UNITS", help="Bets at +1, +2...: 1,4,8,12.")
]
Spread = Annotated[
    int | None,
    typer.Option(
        "--spread", metavar="N", help="Or just the top bet.", parser=values.spread("--spread", 100)
    ),
]
SitOut = Annotated[
    int | None,
    typer.Option(
        "--sit-out",
        metavar="COUNT",
        help="No bet here or below.",
        parser=values.true_count("--sit-out", 20),
    ),
]
TrueCount = Annotated[
    int | None,
    typer.Option(
        "--true-count",
        metavar="N",
        help="At this count.",
        parser=values.true_count("--true-count", 40),
    ),
]


class Part(StrEnum):
    CARDS = "cards"
    DECK = "deck"
    DECKS = "decks"
    TRUE = "true"


def counting_method(
    asked: bool,
    how_to_ask: str,
    system: str | None,
    ramp: str | None,
    spread: int | None,
    sit_out: int | None = None,
) -> Method:
    if not asked:
        if Method(system, None, spread, sit_out) != Method() or ramp is not None:
            raise CoachError("That option is for counting.", f"Add {how_to_ask}.")
        return Method()
    from coach.counting.ramp import parse_ramp

    if ramp is not None and spread is not None:
        raise CoachError("--ramp and --spread both set the bets.", "Keep one of them.")
    with located("--ramp"):
        return Method(system, None if ramp is None else parse_ramp(ramp), spread, sit_out)


@app.command(epilog=example("coach count", "coach count true -n 20"))
def count(
    part: Annotated[
        Part | None, typer.Argument(metavar="PART", hidden=True, parser=values.choice("PART", Part))
    ] = None,
    length: Count = None,
    system: System = None,
    table: TableOption = None,
    seed: Seed = None,
    json: Json = False,
) -> None:
    """Practise counting cards.

    PART is cards, deck (one, against the clock), decks (left) or true.
    Without it, you get what you need most.
    """
    from coach.learning.answer import Skill
    from coach.ui.flows.counting import run_count
    from coach.ui.flows.stage import open_stage

    skills = {Part.DECKS: Skill.DECKS, Part.TRUE: Skill.TRUE}
    skill = skills.get(part, Skill.RUNNING) if part else None
    with open_stage(table, seed, json=json) as stage:
        run_count(stage, skill, length, system, whole_deck=part is Part.DECK)
