"""`coach learn`."""

from typing import Annotated

import typer

from coach.cli.options import Json, Seed, TableOption, example
from coach.cli.values import whole

app = typer.Typer()


@app.command(epilog=example("coach learn", "coach learn --list"))
def learn(
    number: Annotated[
        int | None, typer.Argument(metavar="N", hidden=True, parser=whole("N"))
    ] = None,
    list_lessons: Annotated[bool, typer.Option("--list", help="Show how far you are.")] = False,
    counting: Annotated[bool, typer.Option("--counting", help="The course on counting.")] = False,
    table: TableOption = None,
    seed: Seed = None,
    json: Json = False,
) -> None:
    """Learn the game, rule by rule.

    It gives the next lesson, or lesson N.
    """
    from coach.ui.flows.course import list_course, run_counting_course, run_course
    from coach.ui.flows.stage import open_stage

    with open_stage(table, seed, json=json) as stage:
        if list_lessons:
            list_course(stage, counting=counting)
        elif counting:
            run_counting_course(stage, number)
        else:
            run_course(stage, number)
