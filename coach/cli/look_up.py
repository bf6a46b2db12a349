"""`coach hand` and `coach chart`."""

from enum import StrEnum
from typing import TYPE_CHECKING, Annotated

import typer

from coach.cli.options import Json, TableOption, complete_tables, example
from coach.errors import CoachError, located
from coach.game.actions import parse_action
from coach.ui.streams import emit, emit_file

if TYPE_CHECKING:
    from coach.strategy.table import Table

app = typer.Typer()


class Format(StrEnum):
    TEXT = "text"
    CSV = "csv"
    MD = "md"
    HTML = "html"
    YAML = "yaml"


@app.command(
    epilog=example(
        "coach hand A,7 9", "coach hand 15 v 8 --played s", "coach hand 8,8 10 --hands 3"
    )
)
def hand(
    words: Annotated[list[str], typer.Argument(metavar="CARDS UPCARD", hidden=True)],
    hands: Annotated[
        int,
        typer.Option("--hands", metavar="N", help="Hands held; 2 or more after a split.", min=1),
    ] = 1,
    played: Annotated[
        str | None, typer.Option("--played", metavar="ACTION", help="Price what you did.")
    ] = None,
    table: TableOption = None,
    json: Json = False,
) -> None:
    """Explain the play for one hand.

    Give your CARDS, like A,7 or T6, or a total, and then the dealer's UPCARD.
    """
    from coach.ui.flows.hand import show_hand

    with located("--played"):
        action = None if played is None else parse_action(played)
    show_hand(words, hands, action, table, json=json)


@app.command(epilog=example("coach chart --diff shoe-h17", "coach chart --format html > card.html"))
def chart(
    form: Annotated[
        Format,
        typer.Option(
            "--format", metavar="FORMAT", help="text, csv, md, html or yaml.", case_sensitive=False
        ),
    ] = Format.TEXT,
    blank: Annotated[bool, typer.Option("--blank", help="Leave the cells to fill in.")] = False,
    diff: Annotated[
        str | None,
        typer.Option(
            "--diff",
            metavar="TABLE",
            help="Only the cells that change.",
            autocompletion=complete_tables,
        ),
    ] = None,
    check: Annotated[bool, typer.Option("--check", help="Compare with the solver.")] = False,
    table: TableOption = None,
    json: Json = False,
) -> None:
    """Show, print or check the chart."""
    from coach.app.tables import table_in_use

    printed = form is not Format.TEXT or blank
    if sum((printed, diff is not None, check)) > 1 or (printed and json):
        raise CoachError(
            "--check, --diff and --format or --blank are separate reports.",
            "Ask for one at a time; --json goes with the first two.",
        )
    here = table_in_use(table)
    if check:
        _check(here, json)
    elif diff is not None:
        _diff(here, diff, json)
    elif form is Format.TEXT:
        _show(here, blank, json)
    else:
        from coach.formats.table_file import table_text
        from coach.ui.reports.printable import as_csv, as_html, as_markdown

        writers = {"csv": as_csv, "md": as_markdown, "html": as_html, "yaml": table_text}
        emit_file(writers[form](here, blank=blank))


def _show(table: "Table", blank: bool, json: bool) -> None:
    from coach.app.solutions import house_edge

    edge = house_edge(table)
    if json:
        from coach.ui.reports import json_reports

        emit(json_reports.table(table, edge) | json_reports.chart(table))
    else:
        from coach.ui.layout import show_page
        from coach.ui.reports.charts import whole_chart

        show_page(lambda width: whole_chart(table, edge, width, blank=blank))


def _check(table: "Table", json: bool) -> None:
    from coach.app.solutions import audit_of
    from coach.storage.settings import load_settings
    from coach.ui.layout import show_page
    from coach.ui.reports import json_reports
    from coach.ui.reports.charts import audit_report

    audit = audit_of(table)
    if json:
        emit(json_reports.audit(audit))
    else:
        show_page(lambda _: audit_report(table, audit, load_settings().bet))
    if audit.wrong:
        raise typer.Exit(1)


def _diff(here: "Table", other: str, json: bool) -> None:
    from coach.app.tables import find_table
    from coach.strategy.audit import changed_cells
    from coach.ui.layout import show_page
    from coach.ui.reports import json_reports
    from coach.ui.reports.charts import differences

    there = find_table(other)
    cells = changed_cells(here, there)
    if json:
        emit(json_reports.differences(here, there, cells))
    else:
        show_page(lambda _: differences(here, there, cells))
