"""How options are declared, and those that several commands share."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from math import inf
from typing import Annotated, Any

import typer

from coach.app.home import Home
from coach.app.tables.finding import table_files
from coach.errors import CoachError, OverridableError, errors_located_at
from coach.notation.numbers import parse_number, parse_whole
from coach.notation.rules import free_bet_warning, parse_rules
from coach.notation.words import tidy
from coach.ui.streams import warn

_LONGEST_TIME_LIMIT = 3600  # seconds
_SLOWEST_DEAL = 10  # seconds a card
_MOST_OTHER_PLAYERS = 7
Parser = Callable[[str], object]
Completer = Callable[[str], list[str]]


class LaunchContext(typer.Context):
    """Typer's context, whose `obj` is the `Home` of this launch."""

    obj: Home


def number_between(low: float, high: float) -> Callable[[str], float]:
    """Make a parser for a number from `low` to `high`."""
    return partial(parse_number, low=low, high=high)


def whole_number(low: float = -inf, high: float = inf) -> Callable[[str], int]:
    """Make a parser for a whole number from `low` to `high`."""
    return lambda text: parse_whole(str(text), low, high)  # typer passes a default through it too


parse_seats = whole_number(0, _MOST_OTHER_PLAYERS)


def option(
    flags: str,
    metavar: str,
    help_text: str,
    parse: Parser | None = None,
    complete: Completer | None = None,
    *,
    section: str | None = None,
) -> Any:
    """Declare an option that takes a value. An error in parsing the value names the flag.

    `flags` has spaces between its spellings, as in "--table -t". `section` is the heading that the
    option stands under in the help.
    """
    spellings = flags.split()
    return typer.Option(
        *spellings,
        metavar=metavar,
        help=help_text,
        parser=_with_errors_placed_at(spellings[0], parse),
        autocompletion=complete,
        rich_help_panel=section,
    )


def speed_option(*, section: str | None = None) -> Any:
    """Declare `--speed`, for a command that deals whole rounds."""
    parse = number_between(0.001, _SLOWEST_DEAL)
    help_text = "The time between one card and the next."
    return option("--speed", "SECONDS", help_text, parse, section=section)


def switch(flags: str, help_text: str, *, section: str | None = None) -> Any:
    """Declare an option that takes no value, such as `--json`."""
    return typer.Option(*flags.split(), help=help_text, rich_help_panel=section)


def argument(metavar: str, parse: Parser | None = None, complete: Completer | None = None) -> Any:
    """Declare a positional argument. The help does not list it, since the command explains it."""
    parser = _with_errors_placed_at(metavar, parse)
    return typer.Argument(metavar=metavar, hidden=True, parser=parser, autocompletion=complete)


def _with_errors_placed_at(name: str, parse: Parser | None) -> Parser | None:
    """Wrap a parser so that its errors name this option or argument."""
    return errors_located_at(name)(parse) if parse else None


def examples_epilog(*commands: str) -> str:
    """Make the end of a command's help, which lists these example commands."""
    lines = [f"  {command}" for command in commands]
    return "\n".join(["\b\nExample:", *lines])  # \b keeps typer from joining the lines


@contextmanager
def adding_remedy(remedy: str, kind: type[CoachError] = OverridableError) -> Iterator[None]:
    """Add `remedy`, which names the option to use, to any error of this kind raised inside."""
    try:
        yield
    except kind as error:
        error.remedy = f"{error.remedy} {remedy}".lstrip()
        raise


def warn_of_doubtful_rules(text: str) -> str:
    """Return the text of a table's rules unchanged, warning if it seems to leave out a rule.

    That is when it has free bets, but does not say whether a dealer's 22 pushes.
    """
    with suppress(CoachError):  # bad rules are reported later, when the table is looked for
        if "free" in tidy(text):
            doubt = free_bet_warning(parse_rules(text), text)
            if doubt:
                warn(doubt)
    return text


def complete_tables(incomplete: str) -> list[str]:
    """The names of the tables that begin this way, for the shell's completion."""
    return [name for name in table_files(Home.from_environment()) if name.startswith(incomplete)]


TableOption = Annotated[
    str | None,
    option(
        "--table -t",
        "TABLE",
        'Use another table this time. Give its name, its file, or its rules, such as "6 decks, '
        'dealer hits soft 17".',
        warn_of_doubtful_rules,
        complete_tables,
    ),
]
JsonOption = Annotated[bool, switch("--json", "Write JSON, for another program to read.")]
SeedOption = Annotated[
    int | None,
    option(
        "--seed",
        "N",
        "Fix the random choices, so that the same N can repeat a run.",
        whole_number(),
    ),
]
LengthOption = Annotated[int | None, option("-n", "N", "Stop after N answers.", whole_number(1))]
SeatsOption = Annotated[
    int | None,
    option(
        "--seats",
        "N",
        f"Seat N other players at the table, from 0 to {_MOST_OTHER_PLAYERS}.",
        parse_seats,
    ),
]
HideTotalsOption = Annotated[
    bool, switch("--hide-totals", "Hide each hand's total, so that you add up the cards yourself.")
]
TimeLimitOption = Annotated[
    float | None,
    option(
        "--time-limit",
        "SECONDS",
        "Mark a hand wrong if you take longer than this.",
        number_between(0.001, _LONGEST_TIME_LIMIT),
    ),
]
