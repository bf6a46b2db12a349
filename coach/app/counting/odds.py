"""A counter's odds: the long run of their bets at each table, and how a visit may go."""

from collections.abc import Sequence
from itertools import product

from coach.app.counting.betting import (
    CounterOdds,
    NoSafeBetsError,
    bet_limits,
    counter_odds,
    save_or_clear_bets,
    simulated_results,
    simulation_key,
    simulation_spec,
)
from coach.app.counting.method import CountingChoices
from coach.app.counting.setup import build_counting_strategy
from coach.app.home import Home
from coach.app.progress.odds import OddsRequest, TableOdds, split_progress, visit_limits
from coach.app.solutions import house_edge
from coach.app.stage import Waiting
from coach.app.tables.finding import table_in_use
from coach.counting.betting.long_run import SimulationSpec
from coach.odds.visit import ProgressCallback, VisitOdds
from coach.strategy.table import Table


def counting_odds_at_tables(
    home: Home,
    table_names: Sequence[str | None],
    methods: Sequence[CountingChoices],
    request: OddsRequest,
    waiting: Waiting,
    *,
    save: bool,
) -> list[TableOdds]:
    """Work out a counter's long run and the odds of one visit, for each method at each table.

    Raises `NoSafeBetsError` if none of them meets the risk that was asked for. With `save`, the
    bets are saved, or cleared if that was asked for.
    """
    games = list(product([table_in_use(home, name) for name in table_names], methods))
    for table, method in games:
        bet_limits(table.rules, method, request.bet).check()
    long_runs, specs = _simulate_long_runs(home, games, request, waiting)
    if all(odds.exceeds_risk for odds in long_runs):
        raise NoSafeBetsError(
            long_runs, _safe_by_sitting_out(home, long_runs, games, request, waiting)
        )
    with waiting("Simulating visits") as progress:
        parts = zip(long_runs, specs, split_progress(progress, len(games)), strict=True)
        reports = [_simulate_visit(home, odds, spec, request, part) for odds, spec, part in parts]
    if save:
        after_saving = save_or_clear_bets(home, long_runs, clear=methods[0].clears_saved)
        reports = [
            report._replace(counter=saved)
            for report, saved in zip(reports, after_saving, strict=True)
        ]
    return reports


def _simulate_long_runs(
    home: Home,
    games: Sequence[tuple[Table, CountingChoices]],
    request: OddsRequest,
    waiting: Waiting,
) -> tuple[list[CounterOdds], list[SimulationSpec]]:
    """Simulate each game, and return its long-run odds and the description of its simulation."""
    counters = [
        build_counting_strategy(home, table, method, waiting, request.bet)
        for table, method in games
    ]
    specs = [
        simulation_spec(home, counting, counting.in_use, request.seats, request.seed)
        for counting in counters
    ]
    odds = []
    with waiting("Simulating the count") as progress:
        parts = split_progress(progress, len(games))
        for (_, method), counting, spec, part in zip(games, counters, specs, parts, strict=True):
            results = simulated_results(home, counting, spec, part)
            odds.append(
                counter_odds(home, counting, method, results, request.bet, request.bankroll)
            )
    return odds, specs


def _safe_by_sitting_out(
    home: Home,
    long_runs: Sequence[CounterOdds],
    games: Sequence[tuple[Table, CountingChoices]],
    request: OddsRequest,
    waiting: Waiting,
) -> list[CounterOdds]:
    """The odds of the games that would meet the risk of ruin with no bet at the losing counts.

    `long_runs` has the present odds of each of the `games`, in the same order.
    """
    new_games = []
    for odds, (table, method) in zip(long_runs, games, strict=True):
        count = odds.long_run.last_bad_count
        if count is not None and (method.sit_out is None or method.sit_out < count):
            new_games.append((table, method._replace(sit_out=count)))
    new_odds, _ = _simulate_long_runs(home, new_games, request, waiting)
    return [odds for odds in new_odds if not odds.exceeds_risk]


def _simulate_visit(
    home: Home,
    odds: CounterOdds,
    spec: SimulationSpec,
    request: OddsRequest,
    progress: ProgressCallback,
) -> TableOdds:
    """Simulate one visit to the table with a counter's bets, and return its report. Cached."""
    counting = odds.counting
    bets = odds.bets
    long_run = odds.long_run
    table = counting.table
    limits = visit_limits(request, bets.unit, table.rules.nearest_bet(bets.unit))

    def simulate() -> VisitOdds:
        from coach.counting.betting.simulation import counter_visit_odds, strategy_to_simulate

        strategy = strategy_to_simulate(counting.basic, counting.system, spec)
        return counter_visit_odds(strategy, spec, bets, long_run.win, limits, progress)

    key = f"{simulation_key(counting, spec)} {bets.steps} {limits}"
    visit_odds = home.cache.get_or_compute("counter", key, simulate)
    return TableOdds(
        table,
        bets.unit,
        house_edge(home, table),
        cut_card=0.0,
        sd=long_run.sd,
        visit=visit_odds,
        counter=odds,
    )
