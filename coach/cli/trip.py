"""`coach trip`."""

from enum import StrEnum
from functools import partial
from typing import Annotated

import typer

from coach.app.progress.settings import change_settings
from coach.app.progress.trip import build_trip_report
from coach.app.tables.finding import table_in_use
from coach.cli import options
from coach.cli.options import argument, examples_epilog, option
from coach.cli.output import ForceOption, OutputOption, format_for, written_to
from coach.errors import CoachError, errors_located_at
from coach.notation.words import parse_choice, parse_trip_date
from coach.ui.json.stats import trip_json
from coach.ui.layout import show_page
from coach.ui.reports.trip import trip_page_html, trip_report
from coach.ui.streams import emit_file, emit_json
from coach.ui.waiting import progress_bar

app = typer.Typer()


class TripFormat(StrEnum):
    TEXT = "text"
    HTML = "html"


@app.command(
    epilog=examples_epilog("coach trip 2099-06-01", "coach trip --format html --output trip.html")
)
def trip(
    launch: options.LaunchContext,
    day: Annotated[str | None, argument("DATE")] = None,
    form: Annotated[
        TripFormat | None,
        option(
            "--format",
            "FORMAT",
            "Give text, or html for a page to print that has the chart on it.",
            partial(parse_choice, TripFormat),
        ),
    ] = None,
    output: OutputOption = None,
    force: ForceOption = False,
    table: options.TableOption = None,
    seed: options.SeedOption = None,
    json: options.JsonOption = False,
) -> None:
    """Prepare to play for real money.

    This shows whether you are ready, what to check at the table, and how much money to bring.

    DATE is the day that you will play, written as YYYY-MM-DD. coach then plans your practice up to
    that day. Type the word none to clear it.
    """
    form = form or format_for(output, TripFormat)
    if json and form is TripFormat.HTML:
        raise CoachError("--json does not go with --format.", "Keep one of them.")
    home = launch.obj
    table_in_use(home, table)  # so that a bad table is refused before the date is saved
    with written_to(home, output, force=force):
        if day is not None:
            with errors_located_at("DATE"):
                change_settings(home, {"trip": parse_trip_date(day)})
        found = build_trip_report(home, table, seed or 0, progress_bar)
        if json:
            emit_json(trip_json(found))
        elif form is TripFormat.HTML:
            emit_file(trip_page_html(found))
        else:
            show_page(partial(trip_report, found))
