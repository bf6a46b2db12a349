"""`coach hand` and `coach chart`."""

from typing import TYPE_CHECKING, Annotated

import typer

from coach.cli.coercion import one_of, whole
from coach.cli.options import Json, TableOption, complete_tables, example, table_in_use
from coach.errors import CoachError
from coach.ui.streams import emit, emit_file

if TYPE_CHECKING:
    from coach.strategy.table import Table

app = typer.Typer()


@app.command(
    epilog=example("coach hand A,7 9", "coach hand soft 18 vs 9", "coach hand 8,8 10 --hands 3")
)
def hand(
    words: Annotated[list[str], typer.Argument(metavar="CARDS UPCARD", hidden=True)],
    hands: Annotated[
        int,
        typer.Option(
            "--hands", metavar="N", help="Hands held; 2 or more after a split.", callback=whole()
        ),
    ] = 1,
    table: TableOption = None,
    json: Json = False,
) -> None:
    """Explain the play for one hand.

    Give your CARDS, like A,7 or T6, or a total, and then the dealer's UPCARD.
    """
    from coach.storage.solutions import grader_for, solution_for
    from coach.strategy.advice import advice_for
    from coach.strategy.flips import flips
    from coach.strategy.typed_hand import read_words

    grader = grader_for(table_in_use(table))
    situation = read_words(grader, words, hands)
    advice = advice_for(grader, situation)
    if json:
        emit(advice._asdict())
        return
    from coach.ui.hand import advice_report, show_flips
    from coach.ui.layout import show_page

    show_page(lambda width: advice_report(grader.table, advice, width))
    # The other tables' plays are the solver's, so they would not square with an edited cell.
    if advice.total < 21 and not grader.disputed(situation):
        show_flips(lambda: flips(grader.rules, situation, solution_for))


@app.command(epilog=example("coach chart --diff shoe-h17", "coach chart --format html > card.html"))
def chart(
    form: Annotated[
        str,
        typer.Option(
            "--format",
            metavar="FORMAT",
            help="text, csv, md, html or yaml.",
            callback=one_of("text", "csv", "md", "html", "yaml"),
        ),
    ] = "text",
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
    printed = form != "text" or blank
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
    elif form == "text":
        _show(here, blank, json)
    else:
        from coach.storage.table_file import table_text
        from coach.ui.printable import as_csv, as_html, as_markdown

        writers = {"csv": as_csv, "md": as_markdown, "html": as_html, "yaml": table_text}
        emit_file(writers[form](here, blank=blank))


def _show(table: "Table", blank: bool, json: bool) -> None:
    from coach.storage.solutions import house_edge

    edge = house_edge(table)
    if json:
        from coach.ui import documents

        emit(documents.table(table, edge) | documents.chart(table))
    else:
        from coach.ui.charts import whole_chart
        from coach.ui.layout import show_page

        show_page(lambda width: whole_chart(table, edge, width, blank=blank))


def _check(table: "Table", json: bool) -> None:
    from coach.storage.settings import load_settings
    from coach.storage.solutions import audit_of
    from coach.ui import documents
    from coach.ui.charts import audit_report
    from coach.ui.layout import show_page

    audit = audit_of(table)
    if json:
        emit(documents.audit(audit))
    else:
        show_page(lambda _: audit_report(table, audit, load_settings().bet))
    if audit.wrong:
        raise typer.Exit(1)


def _diff(here: "Table", other: str, json: bool) -> None:
    from coach.storage.tables import find_table
    from coach.strategy.audit import changed_cells
    from coach.ui import documents
    from coach.ui.charts import differences
    from coach.ui.layout import show_page

    there = find_table(other)
    cells = changed_cells(here, there)
    if json:
        emit(documents.differences(here, there, cells))
    else:
        show_page(lambda _: differences(here, there, cells))
