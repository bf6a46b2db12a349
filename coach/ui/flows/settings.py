"""Showing the settings."""

from coach.app.tables import DEFAULT_TABLE
from coach.game.money import decimal, dollars
from coach.storage import places
from coach.storage.settings import Settings
from coach.ui.layout import say
from coach.ui.reports import json_reports
from coach.ui.streams import emit


def show_settings(settings: Settings, *, json: bool) -> None:
    from coach.app.course import trip_plan
    from coach.app.session import open_session
    from coach.ui.reports.outlook import trip_line

    trip = None
    if settings.trip:
        with open_session(None) as session:
            trip = trip_plan(session)
    table, home = settings.table or DEFAULT_TABLE, str(places.home())
    if json:
        basics = {"table": table, "bet": decimal(settings.bet), "totals": settings.totals}
        emit(
            {
                **basics,
                "home": home,
                "system": settings.system,
                "indices": settings.indices,
                **json_reports.trip(trip),
            }
        )
        return
    say(
        f"Table      {table}",
        f"Usual bet  {dollars(settings.bet)}",
        f"Totals     {'shown' if settings.totals else 'hidden'}",
        *([f"Count      {settings.system}"] if settings.system else []),
        *([] if settings.indices is None else [f"Indices    {settings.indices}"]),
        f"Folder     {home}",
        *(["", trip_line(trip)] if trip else []),
    )
