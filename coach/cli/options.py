"""How options are declared, and those that several commands share."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from math import inf
from typing import Annotated, Any

import typer

from coach.app.home import Home
from coach.app.tables.finding import table_files
from coach.errors import CoachError, OverridableError, located
from coach.notation.money import parse_money
from coach.notation.numbers import parse_number, parse_whole
from coach.notation.rules import doubt_about, parse_rules
from coach.notation.words import tidy
from coach.ui.streams import warn

_LONGEST_TIME_LIMIT = 3600
_SLOWEST_DEAL = 10
Reader = Callable[[str], object]
Completer = Callable[[str], list[str]]


class LaunchContext(typer.Context):
    obj: Home


def number(low: float, high: float) -> Callable[[str], float]:
    return partial(parse_number, low=low, high=high)


def whole(low: float = -inf, high: float = inf) -> Callable[[str], int]:
    return lambda text: parse_whole(str(text), low, high)  # typer passes a default through it too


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
def overridden_by(remedy: str, kind: type[CoachError] = OverridableError) -> Iterator[None]:
    """Finish the remedy of an error that an option would get round."""
    try:
        yield
    except kind as error:
        error.remedy = f"{error.remedy} {remedy}".lstrip()
        raise


def table_as_typed(text: str) -> str:
    with suppress(CoachError):  # which is for whoever finds the table to report
        if "free" in tidy(text) and (doubt := doubt_about(parse_rules(text), text)):
            warn(doubt)
    return text


def complete_tables(incomplete: str) -> list[str]:
    return [name for name in table_files(Home.found()) if name.startswith(incomplete)]


TableOption = Annotated[
    str | None,
    option(
        "--table -t",
        "TABLE",
        'A name, a file, or rules like "6D H17 DAS".',
        table_as_typed,
        complete=complete_tables,
    ),
]
JsonOption = Annotated[bool, typer.Option("--json", help="Write JSON.")]
SeedOption = Annotated[int | None, option("--seed", "N", "Repeat a deal.", whole())]
LengthOption = Annotated[int | None, option("-n", "N", "Stop after N answers.", whole(1))]
SeatsOption = Annotated[
    int | None, option("--seats", "N", "How many other players there are.", whole(0, 7))
]
HideTotalsOption = Annotated[bool, typer.Option("--hide-totals", help="Add up the cards yourself.")]
TimeLimitOption = Annotated[
    float | None,
    option("--time-limit", "SECONDS", "For each hand.", number(0.001, _LONGEST_TIME_LIMIT)),
]

BetOption = Annotated[
    int | None, option("--bet", "AMOUNT", "The first bet, or the unit.", parse_money)
]
SpeedOption = Annotated[
    float | None,
    option("--speed", "SECONDS", "The time between cards.", number(0.001, _SLOWEST_DEAL)),
]
