"""Setting a counter up at a table: the system, the indices in use and the bets."""

from collections.abc import Sequence

from coach.app.counting.method import CountingChoices
from coach.app.counting.solving import derived_indices, solved_shoes
from coach.app.counting.systems import system_in_use
from coach.app.home import Home
from coach.app.solutions import grader_for
from coach.app.stage import Waiting
from coach.counting.betting.bets import (
    KEY_TRUE_COUNT,
    Bets,
    key_running_count,
    ramp_steps,
    with_sit_out,
)
from coach.counting.betting.long_run import rough_results
from coach.counting.betting.search import USUAL_SPREAD, bets_for_spread
from coach.counting.model.system import CountingSystem
from coach.counting.strategy import (
    USUAL_NUMBER_OF_INDICES,
    CountingStrategy,
    StrategyAtCount,
    rank_indices,
)
from coach.errors import CoachError, OverridableError
from coach.game.bet import BetSteps
from coach.game.money import cash, format_as_typed
from coach.learning.answer import CountValue
from coach.storage.saved_bets import game_key, load_bets
from coach.strategy.index import IndexPlay
from coach.strategy.table import Table


def why_uncountable(table: Table) -> CoachError | None:
    """The error that explains why coach cannot teach counting at this table, or None if it can."""
    rules = table.rules
    if not rules.penetration:
        return CoachError(
            f"{table.title} shuffles every round, so counting cards does not work there.",
            "Choose a table that deals most of its cards before it shuffles, such as casino.",
        )
    if rules.charted_card_counts or rules.free_bets:
        turns_on = "the number of cards" if rules.charted_card_counts else "whether a hand is free"
        return CoachError(
            f"At {table.title} the best play depends on {turns_on}. A card counter's plays cannot "
            "allow for that, so coach does not teach counting there.",
            "To count cards, choose a table with ordinary rules, such as casino.",
        )
    return None


def saved_bets(home: Home, table: Table, system: CountingSystem) -> BetSteps:
    """The bets saved for this table and counting system, or an empty tuple if there are none."""
    return load_bets(home.bets_file, game_key(table, system.key))


def build_counting_strategy(
    home: Home, table: Table, method: CountingChoices, waiting: Waiting, unit: int | None = None
) -> CountingStrategy:
    """Build the player's counting strategy at this table: the system, index plays and bets.

    The bets are those in `method`, or else the saved ones, or else chosen by coach. `unit` is the
    smallest bet in cents, if the player gave one. Raises if the table cannot be counted.
    """
    system = system_in_use(home, method.system, table)
    if refusal := why_uncountable(table):
        raise refusal
    bets = _given_or_saved_bets(home, table, system, method, unit)
    with waiting("Finding indices") as progress:
        shoes = solved_shoes(home, table.rules, system, progress)
        derived = derived_indices(home, table, shoes)

    results = rough_results(shoes)
    edges = {result.at: result.edge for result in results}
    key_count = KEY_TRUE_COUNT if system.balanced else key_running_count(edges)
    # An unbalanced system is taught with a first raise at its key count.
    raised_from = None if system.balanced else key_count
    unit = home.bet_at(table.rules, unit)
    if bets is None and method.ramp:
        steps = ramp_steps(method.ramp, unit, key_count)
        bets = Bets(_apply_sit_out(steps, method), unit)
    elif bets is None:
        spread = max(1, min(method.spread or USUAL_SPREAD, table.rules.max_bet // unit))
        bets = Bets(bets_for_spread(results, unit, spread, method.sit_out, raised_from), unit)

    if table.indices and system.key == system_in_use(home, None, table).key:
        in_use: Sequence[IndexPlay] = table.indices
    else:
        # Rank the indices at the usual spread, so that those taught do not depend on the bets.
        usual_bets = Bets(bets_for_spread(results, unit, USUAL_SPREAD, None, raised_from), unit)
        how_many = (
            USUAL_NUMBER_OF_INDICES if home.settings.indices is None else home.settings.indices
        )
        in_use = [entry.play for entry in rank_indices(table.chart, derived, usual_bets)[:how_many]]
    solution = grader_for(home, table).solution
    return CountingStrategy(table, solution, shoes, derived, bets, in_use, key_count)


def _given_or_saved_bets(
    home: Home, table: Table, system: CountingSystem, method: CountingChoices, unit: int | None
) -> Bets | None:
    """The bets that were given as exact amounts, or else the saved ones, or else None.

    Raises if they are outside the table's limits, or disagree with `unit`. `unit` is the smallest
    bet in cents, if the player gave one, and it rules out the saved bets.
    """
    rules = table.rules
    uses_saved_bets = method.uses_saved_bets and unit is None
    steps = saved_bets(home, table, system) if uses_saved_bets else method.bets
    if not steps:
        return None
    bets = Bets.from_steps(_apply_sit_out(steps, method))
    amounts = [bet.cents for _, bet in bets.steps if bet.cents]
    outside = [cents for cents in amounts if rules.nearest_bet(cents) != cents]
    if outside:
        low = format_as_typed(rules.min_bet)
        high = format_as_typed(rules.max_bet)
        raise CoachError(
            f"{table.title} takes {cash(rules.min_bet)} to {cash(rules.max_bet)} on a hand, "
            f"not {cash(outside[0])}.",
            f"Keep within that, like 0={low},4={high}.",
            place=str(home.bets_file) if uses_saved_bets else "",
            argument="bets",
        )
    if unit not in (None, bets.unit):
        raise CoachError(
            "A list of bets already says what the smallest bet is.",
            "Leave this option out.",
            argument="bet",
        )
    return bets


def _apply_sit_out(steps: BetSteps, method: CountingChoices) -> BetSteps:
    """Remove the bets at the counts that the player sits out. Raises if no bet is left."""
    steps = with_sit_out(steps, method.sit_out)
    if not any(bet.cents for _, bet in steps):
        raise CoachError("That sits out every round.", "Give a lower count.", argument="sit-out")
    return steps


def strategy_at_count(
    home: Home,
    table: Table,
    method: CountingChoices,
    count: CountValue,
    waiting: Waiting,
) -> StrategyAtCount:
    """The player's counting strategy at one count, for looking up a hand or the chart.

    Raises if a true count is given for a system that uses the running count, or the reverse.
    """
    system = system_in_use(home, method.system, table)
    systems_count = system.count_value(count.value)
    if systems_count != count:
        cause = (
            f"The counting system {system.title} goes by the {systems_count.name}, not the "
            f"{count.name}."
        )
        remedy = "For the true count, divide the running count by the decks left, and round down."
        raise OverridableError(cause, remedy if systems_count.is_true else "")
    return StrategyAtCount(build_counting_strategy(home, table, method, waiting), count.value)
