"""The options for counting, which several commands share."""

from functools import partial
from typing import TYPE_CHECKING, Annotated, NamedTuple

from coach.app.counting.method import CountingChoices
from coach.app.home import Home
from coach.cli.help_sections import COUNTING
from coach.cli.options import adding_remedy, option, switch
from coach.errors import CoachError, errors_located_at
from coach.game.bet import BetSteps
from coach.learning.answer import CountValue
from coach.notation.bets import parse_bet_steps, parse_ramp, parse_spread
from coach.notation.numbers import parse_count
from coach.notation.words import tidy
from coach.strategy.index import FARTHEST_COUNT
from coach.strategy.table import Table
from coach.ui.phrases import NEW_TO_COUNTING
from coach.ui.waiting import progress_bar

if TYPE_CHECKING:  # these are loaded only by the commands that deal hands, or that count
    from coach.app.practice.session import Session
    from coach.counting.strategy import StrategyAtCount

_parse_count = partial(parse_count, farthest=FARTHEST_COUNT)
_parse_spread = adding_remedy("--bet.")(parse_spread)

counting_option = partial(option, section=COUNTING)
counting_switch = partial(switch, section=COUNTING)

SystemOption = Annotated[
    str | None,
    counting_option("--system", "NAME", "The counting system, such as hi-lo, ko or zen."),
]
BetsOption = Annotated[
    str | None,
    counting_option(
        "--bets",
        "BETS",
        "What you bet from each count up. 0=10,2=50,4=2x75 bets 10 at first, 50 from +2, and two "
        "hands of 75 from +4.",
    ),
]
RampOption = Annotated[
    str | None,
    counting_option(
        "--ramp",
        "UNITS",
        "Your bets at counts of +1 or less, +2, +3 and so on, as multiples of one basic bet, such "
        "as "
        "1,4,8,12.",
    ),
]
SpreadOption = Annotated[
    int | None,
    counting_option(
        "--spread", "N", "Your largest bet, as a multiple of your smallest.", _parse_spread
    ),
]
SitOutOption = Annotated[
    int | None,
    counting_option("--sit-out", "COUNT", "Bet nothing at this count or below.", _parse_count),
]
TrueCountOption = Annotated[
    int | None,
    counting_option("--true-count", "N", "Show how to play at this true count.", _parse_count),
]
RunningCountOption = Annotated[
    int | None,
    counting_option(
        "--running-count",
        "N",
        "Show how to play at this running count, in a system such as KO that has no true count.",
        _parse_count,
    ),
]


class BettingArguments(NamedTuple):
    """The options that set a counter's bets, as they were given."""

    ramp: str | None = None
    bets: str | None = None
    spread: int | None = None
    sit_out: int | None = None
    risk: float | None = None


def counting_choices(
    is_counting: bool,
    how_to_count: str,
    system: str | None,
    betting: BettingArguments,
    *other_counting_values: object,
) -> CountingChoices | None:
    """Check and parse the options for counting. Returns None if the player is not counting.

    It is an error to give one of them without counting. The remedy is then to add `how_to_count`,
    such as "--counting". `other_counting_values` are the values of further options that need
    counting, which are used only for that check.
    """
    if not is_counting:
        if any(value is not None for value in (system, *betting, *other_counting_values)):
            raise CoachError("That option is only for counting cards.", f"Add {how_to_count}.")
        return None
    ignores_saved_bets = betting.bets is not None and tidy(betting.bets) == "none"
    _refuse_two_ways_of_betting(betting._replace(bets=None) if ignores_saved_bets else betting)
    steps: BetSteps | None = None
    if ignores_saved_bets:
        steps = ()
    elif betting.bets is not None:
        with errors_located_at("--bets"):
            steps = parse_bet_steps(betting.bets)
    with errors_located_at("--ramp"):
        units = None if betting.ramp is None else parse_ramp(betting.ramp)
    return CountingChoices(system, units, betting.spread, betting.sit_out, steps, betting.risk)


def _refuse_two_ways_of_betting(betting: BettingArguments) -> None:
    """Raise an error if two options each set the bets. Only a risk and a spread go together."""
    values = {
        "--ramp": betting.ramp,
        "--bets": betting.bets,
        "--risk": betting.risk,
        "--spread": betting.spread,
    }
    flags = [flag for flag, value in values.items() if value is not None]
    if len(flags) > 1 and flags != ["--risk", "--spread"]:
        raise CoachError(f"{flags[0]} and {flags[1]} both set the bets.", "Keep one of them.")


def point_newcomer_to_lessons(session: "Session") -> None:
    """Before counting in plain lines, name the course to a player who has passed none of it.

    On the full screen, the menu for counting starts with the lessons.
    """
    if not session.has_begun_counting_course and not session.screens:
        session.stage.advise(NEW_TO_COUNTING)


def count_given(true_count: int | None, running_count: int | None) -> CountValue | None:
    """The count that `--true-count` or `--running-count` gives, or None with neither."""
    if None not in (true_count, running_count):
        raise CoachError(
            "--true-count and --running-count both give the count.", "Keep one of them."
        )
    if running_count is not None:
        return CountValue(running_count, is_true=False)
    return None if true_count is None else CountValue(true_count)


def strategy_at(
    home: Home, table: Table, method: CountingChoices | None, count: CountValue | None
) -> "StrategyAtCount | None":
    """How a counter plays at this count, or None if either `method` or `count` is None."""
    if method is None or count is None:
        return None
    from coach.app.counting.setup import strategy_at_count

    flag = "--running-count" if count.is_true else "--true-count"
    with adding_remedy(
        f"Give the count with {flag}, or choose another --system. If you do not count cards, "
        "leave the count out."
    ):
        return strategy_at_count(home, table, method, count, progress_bar)
