"""How options are declared, and those that several commands share."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from math import floor, inf, isfinite, nan
from typing import Annotated, Any

import typer

from coach.app.home import Home
from coach.app.tables.finding import table_files
from coach.counting.betting.bets import MOST_UNITS
from coach.errors import CoachError, OverridableError, located, quoted
from coach.game.money import parse_money
from coach.game.rule_words import doubt_about, parse_rules
from coach.typed import tidy
from coach.ui.streams import warn

_LONGEST_TIME_LIMIT = 3600
_SLOWEST_DEAL = 10
Reader = Callable[[str], object]
Completer = Callable[[str], list[str]]


class Launch(typer.Context):
    obj: Home


def number(low: float, high: float) -> Callable[[str], float]:
    return lambda text: _within(text, as_number(text), "a number", low, high)


def whole(low: float = -inf, high: float = inf) -> Callable[[str], int]:
    def parse(text: str) -> int:
        exact = re.fullmatch(r"[+-]?[0-9]{1,300}", str(text))  # a long seed does not fit a float
        value = int(text) if exact else as_number(text)
        return int(_within(text, nan if value % 1 else value, "a whole number", low, high))

    return parse


def count_up_to(most: int) -> Callable[[str], int]:
    """A count, rounded down as at the table."""
    return lambda text: floor(_within(text, as_number(text), "a count", -most, most))


def top_bet(text: str) -> int:
    """A spread: `12`, `1-12`, `1 to 12` or `12x`."""
    top = re.sub(r"^1 ?(?:-|:|to) ?|(?:x| units?)$", "", tidy(text))
    if re.search(r"\d ?(?:-|:|to)", top):
        remedy = "Write it like 1-12, and give the smallest bet with --bet."
        raise CoachError(f"{quoted(text)} does not start from 1 unit.", remedy)
    return whole(1, MOST_UNITS)(top)


def chance_of_ruin(text: str) -> float:
    """`0.05` or `5%`."""
    typed = tidy(text)
    risk = as_number(typed.removesuffix("%")) / (100 if typed.endswith("%") else 1)
    if not 0 < risk < 1:
        raise CoachError(
            f"{quoted(text)} is not a chance between 0 and 1.", "Write it like 0.05 or 5%."
        )
    return risk


def as_number(text: str) -> float:
    """NaN for anything else, which no limits admit."""
    plain = tidy(str(text))
    if re.fullmatch(r"[1-9]\d{0,2}(,\d{3})+", plain):
        plain = plain.replace(",", "")
    try:
        return float(plain.replace(",", "."))
    except ValueError:
        return nan


def _within(text: str, value: float, kind: str, low: float, high: float) -> float:
    if isfinite(value) and low <= value <= high:
        return value
    limits = f" from {low:,} to {high:,}" if high < inf else f" of {low} or more" * (low > -inf)
    raise CoachError(f"{quoted(text)} will not do here.", f"Give {kind}{limits}.")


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


Table = Annotated[
    str | None,
    option(
        "--table -t",
        "TABLE",
        'A name, a file, or rules like "6D H17 DAS".',
        table_as_typed,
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

Unit = Annotated[int | None, option("--bet", "AMOUNT", "The first bet, or the unit.", parse_money)]
Speed = Annotated[
    float | None, option("--speed", "SECONDS", "Between cards.", number(0.001, _SLOWEST_DEAL))
]
