"""`coach settings`."""

from datetime import date
from typing import Annotated

import typer

from coach.cli.counting import System
from coach.cli.options import Json, example
from coach.cli.values import whole
from coach.errors import CoachError, located

app = typer.Typer()


@app.command(epilog=example("coach settings --bet 25"))
def settings(
    bet: Annotated[
        str | None,
        typer.Option("--bet", metavar="AMOUNT", help="Your usual bet, which prices mistakes."),
    ] = None,
    totals: Annotated[
        bool | None, typer.Option("--totals/--hide-totals", help="Show or hide hand totals.")
    ] = None,
    trip: Annotated[
        str | None,
        typer.Option("--trip", metavar="DATE", help="Plan towards YYYY-MM-DD; none clears it."),
    ] = None,
    system: System = None,
    indices: Annotated[
        int | None,
        typer.Option(
            "--indices", metavar="N", help="Index plays in use.", parser=whole("--indices", 0, 999)
        ),
    ] = None,
    json: Json = False,
) -> None:
    """Show or change your settings."""
    from coach.game.money import parse_money
    from coach.storage.settings import load_settings, parse_trip, save_settings
    from coach.ui.flows.settings import show_settings

    now = before = load_settings()
    if bet is not None:
        with located("--bet"):
            now = now._replace(bet=parse_money(bet))
    if totals is not None:
        now = now._replace(totals=totals)
    if trip is not None:
        with located("--trip"):
            now = now._replace(trip=parse_trip(trip))
            if now.trip and now.trip < date.today():
                raise CoachError(f"{now.trip} has passed.", "Give today or a later day, or none.")
    if system is not None:
        from coach.app.counting import find_system

        now = now._replace(system=find_system(system).name)
    if indices is not None:
        now = now._replace(indices=indices)
    if now != before:
        save_settings(now)
    show_settings(now, json=json)
