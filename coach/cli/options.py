"""Options that several commands share, and what they resolve to."""

from typing import Annotated

import typer

from coach.cli.values import number, whole
from coach.errors import located
from coach.game.money import parse_money

_LONGEST_TIME_LIMIT = 3600


def complete_tables(incomplete: str) -> list[str]:
    from coach.app.tables import table_files

    return [name for name in table_files() if name.startswith(incomplete)]


def complete_drills(incomplete: str) -> list[str]:
    from coach.app.drills import drill_files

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
    typer.Option("--seed", metavar="N", help="Repeat a deal.", parser=whole("--seed")),
]
Count = Annotated[
    int | None, typer.Option("-n", metavar="N", help="Stop after N answers.", parser=whole("-n", 1))
]
Seats = Annotated[
    int | None,
    typer.Option("--seats", metavar="N", help="Other players.", parser=whole("--seats", 0, 7)),
]
HideTotals = Annotated[bool, typer.Option("--hide-totals", help="Add up the cards yourself.")]
TimeLimit = Annotated[
    float | None,
    typer.Option(
        "--time-limit",
        metavar="SECONDS",
        help="For each hand.",
        parser=number("--time-limit", 0.001, _LONGEST_TIME_LIMIT),
    ),
]


def example(*commands: str) -> str:
    """A help epilog. The `\\b` keeps its lines from being joined."""
    return "\b\nExample:\n" + "\n".join(f"  {command}" for command in commands)


def money(flag: str, text: str | None) -> int | None:
    with located(flag):
        return None if text is None else parse_money(text)
