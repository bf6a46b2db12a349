"""`coach hand` and `coach chart`."""

from enum import StrEnum
from typing import Annotated

import typer

from coach.cli.counting import Ramp, Spread, System, TrueCount, counting_method
from coach.cli.options import Json, TableOption, complete_tables, example
from coach.cli.values import choice, whole
from coach.counting.method import AtCount
from coach.errors import CoachError, located
from coach.game.actions import parse_action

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
        typer.Option(
            "--hands",
            metavar="N",
            help="Hands held; 2 or more after a split.",
            parser=whole("--hands", 1),
        ),
    ] = 1,
    played: Annotated[
        str | None, typer.Option("--played", metavar="ACTION", help="Price what you did.")
    ] = None,
    true_count: TrueCount = None,
    system: System = None,
    ramp: Ramp = None,
    spread: Spread = None,
    table: TableOption = None,
    json: Json = False,
) -> None:
    """Explain the play for one hand.

    Give your CARDS, like A,7 or T6, or a total, and then the dealer's UPCARD.
    """
    from coach.ui.flows.hand import show_hand

    with located("--played"):
        action = None if played is None else parse_action(played)
    method = counting_method(true_count is not None, "--true-count", system, ramp, spread)
    at = None if true_count is None else AtCount(true_count, method)
    show_hand(words, hands, action, table, at, json=json)


@app.command(epilog=example("coach chart --diff shoe-h17", "coach chart --format html > card.html"))
def chart(
    form: Annotated[
        Format,
        typer.Option(
            "--format",
            metavar="FORMAT",
            help="text, csv, md, html or yaml.",
            parser=choice("--format", Format),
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
    indices: Annotated[bool, typer.Option("--indices", help="A counter's index plays.")] = False,
    true_count: TrueCount = None,
    system: System = None,
    ramp: Ramp = None,
    spread: Spread = None,
    table: TableOption = None,
    json: Json = False,
) -> None:
    """Show, print or check the chart."""
    from coach.app.tables import find_table, table_in_use
    from coach.ui.flows import chart

    printed, counted = form is not Format.TEXT or blank, indices or true_count is not None
    if sum((printed or counted, diff is not None, check)) > 1 or (printed and json):
        raise CoachError(
            "--check, --diff and the charts that --format or a count gives are separate reports.",
            "Ask for one at a time; --json does not go with --format or --blank.",
        )
    if indices and (blank or true_count is not None):
        raise CoachError("--indices lists every count.", "Drop --true-count and --blank.")
    method = counting_method(counted, "--indices or --true-count", system, ramp, spread)
    here = table_in_use(table)
    if check:
        raise typer.Exit(0 if chart.check_chart(here, json=json) else 1)
    if diff is not None:
        chart.show_differences(here, find_table(diff), json=json)
    elif indices:
        chart.show_indices(here, form, method, json=json)
    else:
        at = None if true_count is None else AtCount(true_count, method)
        chart.show_chart(here, form, at, blank=blank, json=json)
