"""A counter's odds: the long run of their bets at each table, and how a visit may go."""

from collections.abc import Sequence
from itertools import product

from coach.app.counting.betting import (
    CounterOdds,
    NoSafeBetsError,
    bet_limits,
    counter_odds,
    keep_bets,
    simulated_results,
    simulation_key,
    simulation_spec,
)
from coach.app.counting.method import CountingChoices
from coach.app.counting.setup import counting_at
from coach.app.home import Home
from coach.app.progress.odds import OddsRequest, TableOdds, shares_of, visit_limits
from coach.app.solutions import house_edge
from coach.app.stage import Waiting
from coach.app.tables.finding import table_in_use
from coach.counting.betting.long_run import SimulationSpec
from coach.odds.visit import ProgressCallback, VisitOdds
from coach.strategy.table import Table


def counters_odds(
    home: Home,
    names: Sequence[str | None],
    methods: Sequence[CountingChoices],
    request: OddsRequest,
    waiting: Waiting,
    *,
    save: bool,
) -> list[TableOdds]:
    """For each method at each table."""
    games = list(product([table_in_use(home, name) for name in names], methods))
    for table, method in games:
        bet_limits(table.rules, method, request.bet).check()
    found, specs = _in_the_long_run(home, games, request, waiting)
    if all(odds.misses_risk for odds in found):
        raise NoSafeBetsError(found, _sitting_out(home, found, games, request, waiting))
    with waiting("Simulating visits") as progress:
        parts = zip(found, specs, shares_of(progress, len(games)), strict=True)
        reports = [_counted(home, odds, spec, request, part) for odds, spec, part in parts]
    if save:
        kept = keep_bets(home, found, clear=methods[0].clears_saved)
        reports = [odds._replace(counter=now) for odds, now in zip(reports, kept, strict=True)]
    return reports


def _in_the_long_run(
    home: Home,
    games: Sequence[tuple[Table, CountingChoices]],
    request: OddsRequest,
    waiting: Waiting,
) -> tuple[list[CounterOdds], list[SimulationSpec]]:
    counters = [counting_at(home, table, method, waiting, request.bet) for table, method in games]
    specs = [simulation_spec(home, c, c.in_use, request.seats, request.seed) for c in counters]
    found = []
    with waiting("Simulating the count") as progress:
        for n, part in enumerate(shares_of(progress, len(games))):
            _, method = games[n]
            results = simulated_results(home, counters[n], specs[n], part)
            found.append(
                counter_odds(home, counters[n], method, results, request.bet, request.bankroll)
            )
    return found, specs


def _sitting_out(
    home: Home,
    found: Sequence[CounterOdds],
    games: Sequence[tuple[Table, CountingChoices]],
    request: OddsRequest,
    waiting: Waiting,
) -> list[CounterOdds]:
    """The games that would meet the risk by sitting out while the house has the edge."""
    tries = []
    for odds, (table, method) in zip(found, games, strict=True):
        count = odds.long_run.last_bad_count
        if count is not None and (method.sit_out is None or method.sit_out < count):
            tries.append((table, method._replace(sit_out=count)))
    tried, _ = _in_the_long_run(home, tries, request, waiting)
    return [odds for odds in tried if not odds.misses_risk]


def _counted(
    home: Home,
    found: CounterOdds,
    spec: SimulationSpec,
    request: OddsRequest,
    progress: ProgressCallback,
) -> TableOdds:
    counting, bets, run = found.counting, found.bets, found.long_run
    table = counting.table
    limits = visit_limits(request, bets.unit, table.rules.nearest_bet(bets.unit))

    def simulated() -> VisitOdds:
        from coach.counting.betting.simulation import strategy_of, visit

        strategy = strategy_of(counting.basic, counting.system, spec)
        return visit(strategy, spec, bets, run.win, limits, progress)

    key = f"{simulation_key(counting, spec)} {bets.steps} {limits}"
    sampled = home.cache.remember("counter", key, simulated)
    return TableOdds(table, bets.unit, house_edge(home, table), 0.0, run.sd, sampled, counter=found)
