"""The options for counting, which several commands share."""

from functools import partial
from typing import TYPE_CHECKING, Annotated, NamedTuple

import typer

from coach.app.counting.method import CountingChoices
from coach.app.home import Home
from coach.cli.options import option, overridden_by
from coach.errors import CoachError, located
from coach.learning.answer import CountValue
from coach.notation.bets import parse_ramp, parse_spread, parse_steps
from coach.notation.numbers import parse_count
from coach.notation.words import tidy
from coach.strategy.index import FARTHEST_COUNT
from coach.strategy.table import Table
from coach.ui.waiting import progress_bar

if TYPE_CHECKING:  # counting is loaded only by those who count
    from coach.counting.strategy import StrategyAtCount

_COUNT = partial(parse_count, farthest=FARTHEST_COUNT)
_SPREAD = overridden_by("--bet.")(parse_spread)

CountingOption = Annotated[bool, typer.Option("--counting", help="As a card counter.")]
SystemOption = Annotated[str | None, option("--system", "NAME", "The count: hi-lo at first.")]
RampOption = Annotated[str | None, option("--ramp", "UNITS", "Bets at +1, +2...: 1,4,8,12.")]
BetsOption = Annotated[str | None, option("--bets", "BETS", "Or as amounts: 0=10,2=50,4=2x75.")]
SpreadOption = Annotated[int | None, option("--spread", "N", "Or just the top bet.", _SPREAD)]
SitOutOption = Annotated[int | None, option("--sit-out", "COUNT", "No bet here or below.", _COUNT)]
TrueCountOption = Annotated[int | None, option("--true-count", "N", "At this count.", _COUNT)]
RunningCountOption = Annotated[
    int | None, option("--running-count", "N", "The same, for KO.", _COUNT)
]


class BettingArguments(NamedTuple):
    """The options that set a counter's bets, as they were given."""

    ramp: str | None = None
    bets: str | None = None
    spread: int | None = None
    sit_out: int | None = None
    risk: float | None = None


def counting_method(
    asked: bool, how_to_ask: str, system: str | None, betting: BettingArguments, *others: object
) -> CountingChoices | None:
    """None where counting was not `asked` for. The `others` are options that need it too."""
    ramp, bets, spread, sit_out, risk = betting
    if not asked:
        if {system, *betting, *others} != {None}:
            raise CoachError("That option is for counting.", f"Add {how_to_ask}.")
        return None
    unsaved = bets is not None and tidy(bets) == "none"
    setting = {
        "--ramp": ramp,
        "--bets": None if unsaved else bets,
        "--risk": risk,
        "--spread": spread,
    }
    given = [flag for flag, value in setting.items() if value is not None]
    if given[1:] and given != ["--risk", "--spread"]:
        raise CoachError(f"{given[0]} and {given[1]} both set the bets.", "Keep one of them.")
    with located("--bets"):
        steps = None if bets is None else () if unsaved else parse_steps(bets)
    with located("--ramp"):
        units = None if ramp is None else parse_ramp(ramp)
    return CountingChoices(system, units, spread, sit_out, steps, risk)


def count_given(true_count: int | None, running_count: int | None) -> CountValue | None:
    if None not in (true_count, running_count):
        raise CoachError("--true-count and --running-count both give the count.", "Keep one.")
    if running_count is not None:
        return CountValue(running_count, is_true=False)
    return None if true_count is None else CountValue(true_count)


def strategy_at(
    home: Home, table: Table, method: CountingChoices | None, count: CountValue | None
) -> "StrategyAtCount | None":
    """How a counter plays at the count that was given, if one was."""
    if method is None or count is None:
        return None
    from coach.app.counting.setup import at_count

    flag = "--running-count" if count.is_true else "--true-count"
    with overridden_by(f"Give {flag}, or another --system."):
        return at_count(home, table, method, count, progress_bar)
