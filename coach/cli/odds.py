"""`coach odds`."""

from typing import Annotated

import typer

from coach.cli.counting import Counting, Ramp, SitOut, Spread, System, counting_method
from coach.cli.options import Json, Seats, Seed, complete_tables, example, money
from coach.cli.values import as_number, whole
from coach.errors import CoachError

app = typer.Typer()

_MOST_TABLES = 12


@app.command(epilog=example("coach odds --bet 15 --hours 4", "coach odds -t casino -t online"))
def odds(
    tables: Annotated[
        list[str] | None,
        typer.Option(
            "--table",
            "-t",
            metavar="TABLE",
            help="Repeat it to compare.",
            autocompletion=complete_tables,
        ),
    ] = None,
    bet: Annotated[
        str | None, typer.Option("--bet", metavar="AMOUNT", help="On each round.")
    ] = None,
    rounds: Annotated[
        int | None,
        typer.Option("--rounds", metavar="N", help="The visit's length.", parser=whole("--rounds")),
    ] = None,
    hours: Annotated[
        float | None,
        typer.Option("--hours", metavar="H", help="Or its length in hours.", parser=as_number),
    ] = None,
    bankroll: Annotated[
        str | None, typer.Option("--bankroll", metavar="AMOUNT", help="What you bring.")
    ] = None,
    seats: Seats = None,
    pace: Annotated[
        int | None,
        typer.Option(
            "--pace", metavar="N", help="Rounds an hour.", parser=whole("--pace", 1, 1000)
        ),
    ] = None,
    counting: Counting = False,
    system: System = None,
    ramp: Ramp = None,
    spread: Spread = None,
    sit_out: SitOut = None,
    seed: Seed = None,
    json: Json = False,
) -> None:
    """Show how a visit may go."""
    from coach.app.odds import ROUNDS_AN_HOUR, Question, rounds_in
    from coach.ui.flows.odds import show_counter_odds, show_odds

    if rounds is not None and hours is not None:
        raise CoachError("--rounds and --hours both give the visit's length.", "Keep one of them.")
    if tables and len(tables) > _MOST_TABLES:
        raise CoachError(f"{len(tables)} tables are too many.", f"Compare up to {_MOST_TABLES}.")
    pace = pace or ROUNDS_AN_HOUR
    question = Question(
        bet=money("--bet", bet),
        rounds=rounds_in(rounds, hours, pace),
        bankroll=money("--bankroll", bankroll),
        seed=seed or 0,
        seats=seats or 0,
        pace=pace,
    )
    method = counting_method(counting, "--counting", system, ramp, spread, sit_out)
    if counting:
        show_counter_odds(tables or [None], question, method, json=json)
    else:
        show_odds(tables or [None], question, json=json)
