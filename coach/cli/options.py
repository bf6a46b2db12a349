"""Options that several commands share, and what they resolve to."""

from typing import TYPE_CHECKING, Annotated

import typer

from coach.cli.coercion import seconds, whole
from coach.errors import CoachError

if TYPE_CHECKING:
    from coach.strategy.table import Table


def complete_tables(incomplete: str) -> list[str]:
    from coach.storage.tables import table_files

    return [name for name in table_files() if name.startswith(incomplete)]


def complete_drills(incomplete: str) -> list[str]:
    from coach.storage.drill_file import drill_files

    return [name for name in sorted(drill_files()) if name.startswith(incomplete)]


TableOption = Annotated[
    str | None,
    typer.Option(
        "--table",
        "-t",
        metavar="TABLE",
        help='A name, a file, or rules like "6D H17 DAS".',
        autocompletion=complete_tables,
    ),
]
Json = Annotated[bool, typer.Option("--json", help="Write JSON.")]
Seed = Annotated[
    int | None,
    typer.Option("--seed", metavar="N", help="Repeat a deal.", callback=whole(least=None)),
]
Count = Annotated[
    int | None, typer.Option("-n", metavar="N", help="Stop after N answers.", callback=whole())
]
HideTotals = Annotated[bool, typer.Option("--hide-totals", help="Add up the cards yourself.")]
TimeLimit = Annotated[
    float | None,
    typer.Option("--time-limit", metavar="SECONDS", help="For each hand.", callback=seconds),
]


def example(*commands: str) -> str:
    """A help epilog. The `\\b` keeps its lines from being joined."""
    return "\b\nExample:\n" + "\n".join(f"  {command}" for command in commands)


def table_in_use(given: str | None) -> "Table":
    """The table given, or else the one chosen with `coach table use`, or else the default."""
    from coach.storage.settings import load_settings, settings_path
    from coach.storage.tables import DEFAULT_TABLE, find_table

    if given is not None:
        return find_table(given)
    chosen = load_settings().table or DEFAULT_TABLE
    try:
        return find_table(chosen)
    except CoachError as error:
        error.place = error.place or str(settings_path())
        error.remedy += " To leave this table: coach table use NAME"
        raise
