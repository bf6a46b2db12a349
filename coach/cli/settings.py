"""`coach settings`."""

from functools import partial
from typing import Annotated

import typer

from coach.app.settings import change_settings
from coach.cli import options
from coach.cli.options import example, option, whole
from coach.errors import located
from coach.game.money import parse_money
from coach.storage.settings import parse_trip
from coach.ui.layout import present
from coach.ui.reports import json_reports
from coach.ui.reports.listings import settings_list

app = typer.Typer()


@app.command(epilog=example("coach settings --bet 25"))
def settings(
    launch: options.Launch,
    bet: Annotated[
        int | None, option("--bet", "AMOUNT", "Your usual bet, which prices mistakes.", parse_money)
    ] = None,
    totals: Annotated[
        bool | None, typer.Option("--totals/--hide-totals", help="Show or hide hand totals.")
    ] = None,
    trip: Annotated[
        str | None, option("--trip", "DATE", "Plan towards YYYY-MM-DD; none clears it.")
    ] = None,
    system: options.System = None,
    indices: Annotated[
        int | None, option("--indices", "N", "Index plays in use.", whole(0, 999))
    ] = None,
    json: options.Json = False,
) -> None:
    """Show or change your settings."""
    given = {"bet": bet, "totals": totals, "system": system, "indices": indices}
    changes: dict[str, object] = {key: value for key, value in given.items() if value is not None}
    if trip is not None:
        with located("--trip"):
            changes["trip"] = parse_trip(trip)
    home, plan = launch.obj, change_settings(launch.obj, changes)
    present(
        partial(json_reports.settings, home, plan), lambda _: settings_list(home, plan), json=json
    )
