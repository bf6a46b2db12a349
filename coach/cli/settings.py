"""`coach settings`."""

from typing import Annotated

import typer

from coach.cli.options import Json, example
from coach.errors import located
from coach.ui.streams import emit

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
    json: Json = False,
) -> None:
    """Show or change your settings."""
    from coach.app.tables import DEFAULT_TABLE
    from coach.game.money import decimal, dollars, parse_money
    from coach.storage import places
    from coach.storage.settings import load_settings, save_settings
    from coach.ui.layout import say

    now = before = load_settings()
    if bet is not None:
        with located("--bet"):
            now = now._replace(bet=parse_money(bet))
    if totals is not None:
        now = now._replace(totals=totals)
    if now != before:
        save_settings(now)
    table, home = now.table or DEFAULT_TABLE, str(places.home())
    if json:
        emit({"table": table, "bet": decimal(now.bet), "totals": now.totals, "home": home})
    else:
        say(
            f"Table      {table}",
            f"Usual bet  {dollars(now.bet)}",
            f"Totals     {'shown' if now.totals else 'hidden'}",
            f"Folder     {home}",
        )
