"""How options are declared, and those that several commands share."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Annotated, Any

import typer

from coach.app.home import Home
from coach.app.tables import table_files
from coach.cli.values import count_up_to, number, top_bet, whole
from coach.counting.counter import Method
from coach.counting.ramp import parse_ramp
from coach.errors import CoachError, OverridableError, located

_LONGEST_TIME_LIMIT = 3600
Reader = Callable[[str], object]
Completer = Callable[[str], list[str]]


class Launch(typer.Context):
    obj: Home


def option(
    flags: str,
    metavar: str,
    about: str,
    read: Reader | None = None,
    complete: Completer | None = None,
) -> Any:
    """One that takes a value. An error in reading it is placed at the flag."""
    parser = _placed(flags.split()[0], read)
    return typer.Option(
        *flags.split(), metavar=metavar, help=about, parser=parser, autocompletion=complete
    )


def argument(metavar: str, read: Reader | None = None, complete: Completer | None = None) -> Any:
    """The command's own help explains it."""
    parser = _placed(metavar, read)
    return typer.Argument(metavar=metavar, hidden=True, parser=parser, autocompletion=complete)


def _placed(name: str, read: Reader | None) -> Reader | None:
    return located(name)(read) if read else None


def example(*commands: str) -> str:
    """A help epilog. The `\\b` keeps its lines from being joined."""
    return "\b\nExample:\n" + "\n".join(f"  {command}" for command in commands)


@contextmanager
def overridden_by(remedy: str) -> Iterator[None]:
    """Finish the remedy of an error that an option would get round."""
    try:
        yield
    except OverridableError as error:
        error.remedy = f"{error.remedy} {remedy}".lstrip()
        raise


def complete_tables(incomplete: str) -> list[str]:
    return [name for name in table_files(Home.found()) if name.startswith(incomplete)]


Table = Annotated[
    str | None,
    option(
        "--table -t",
        "TABLE",
        'A name, a file, or rules like "6D H17 DAS".',
        complete=complete_tables,
    ),
]
Json = Annotated[bool, typer.Option("--json", help="Write JSON.")]
Seed = Annotated[int | None, option("--seed", "N", "Repeat a deal.", whole())]
Length = Annotated[int | None, option("-n", "N", "Stop after N answers.", whole(1))]
Seats = Annotated[int | None, option("--seats", "N", "Other players.", whole(0, 7))]
HideTotals = Annotated[bool, typer.Option("--hide-totals", help="Add up the cards yourself.")]
TimeLimit = Annotated[
    float | None,
    option("--time-limit", "SECONDS", "For each hand.", number(0.001, _LONGEST_TIME_LIMIT)),
]

Counting = Annotated[bool, typer.Option("--counting", help="As a card counter.")]
System = Annotated[str | None, option("--system", "NAME", "The count: hi-lo at first.")]
Ramp = Annotated[str | None, option("--ramp", "UNITS", "Bets at +1, +2...: 1,4,8,12.")]
Spread = Annotated[int | None, option("--spread", "N", "Or just the top bet.", top_bet)]
SitOut = Annotated[
    int | None, option("--sit-out", "COUNT", "No bet here or below.", count_up_to(20))
]
TrueCount = Annotated[int | None, option("--true-count", "N", "At this count.", count_up_to(40))]


def counting_method(
    asked: bool,
    how_to_ask: str,
    system: str | None,
    ramp: str | None,
    spread: int | None,
    sit_out: int | None = None,
) -> Method | None:
    """None where counting was not `asked` for."""
    if not asked:
        if {system, ramp, spread, sit_out} != {None}:
            raise CoachError("That option is for counting.", f"Add {how_to_ask}.")
        return None
    if ramp is not None and spread is not None:
        raise CoachError("--ramp and --spread both set the bets.", "Keep one of them.")
    with located("--ramp"):
        return Method(system, None if ramp is None else parse_ramp(ramp), spread, sit_out)
