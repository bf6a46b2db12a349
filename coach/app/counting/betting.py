"""A counter's bets: what they win in the long run, fitting them to a risk, and keeping them."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from coach.app.counting.method import CountingChoices
from coach.app.home import Home
from coach.app.stage import Waiting
from coach.counting.betting.bets import Bets
from coach.counting.betting.long_run import (
    KELLYS_RUIN,
    LongRun,
    LongRunVerdict,
    ResultsByCount,
    SimulationSpec,
)
from coach.counting.betting.search import USUAL_SPREAD, BetLimits, bets_for_risk
from coach.counting.strategy import CountingStrategy
from coach.errors import CoachError
from coach.game.rules import Rules
from coach.odds.visit import ProgressCallback
from coach.storage.saved_bets import game_key, readable_bets, save_bets
from coach.strategy.index import FARTHEST_COUNT, IndexPlay


class CounterOdds(NamedTuple):
    counting: CountingStrategy
    bets: Bets  # as the table's limits allow them, or as they were chosen for a risk
    were_cut: bool  # to those limits
    are_saved: bool
    long_run: LongRun
    bankroll: int | None
    risk: float | None  # that the bets were chosen for
    lacks: int | None  # the bankroll that it would take, where this one is too small for the risk
    backup: Path | None = None  # of the saved bets that these replaced

    @property
    def ruin(self) -> float | None:
        """Over a lifetime."""
        return None if self.bankroll is None else self.long_run.ruin(self.bankroll / self.bets.unit)

    @property
    def misses_risk(self) -> bool:
        return self.risk is not None and (self.ruin is None or self.ruin > self.risk)

    @property
    def is_reckless(self) -> bool:
        return self.risk is None and (self.ruin or 0) > KELLYS_RUIN

    @property
    def bankroll_for_risk(self) -> int | None:
        """Where they miss the risk: what it would take. None if no bets are shown to win."""
        return self.lacks if self.long_run.verdict is LongRunVerdict.WINS else None


class NoSafeBetsError(CoachError):
    """No game has bets that meet the risk. The command line says what would."""

    def __init__(self, games: Sequence[CounterOdds], sitting_out: Sequence[CounterOdds]) -> None:
        super().__init__("No bets meet that risk.")
        self.games = games
        self.sitting_out = sitting_out  # those that meet it by sitting out bad counts


def simulation_spec(
    home: Home, counting: CountingStrategy, indices: Sequence[IndexPlay], seats: int, seed: int
) -> SimulationSpec:
    """Its counts are the usual ones, and any further out at which a bet or a play changes."""
    bets = counting.bets
    usual = counting.counts.usual if counting.system.balanced else (-FARTHEST_COUNT, FARTHEST_COUNT)
    turns = [*(count for count, _ in bets.steps[1:]), *(index.at for index in indices)]
    lowest = min([usual[0], *(turn - 1 for turn in turns)])
    hands = [bets.at(count).hands for count in range(lowest, max([usual[-1], *turns]) + 1)]
    return SimulationSpec(sorted(indices), lowest, hands, seats, seed, home.most_cards)


def simulation_key(counting: CountingStrategy, spec: SimulationSpec) -> str:
    return f"{counting.table.fingerprint_as_dealt} {counting.system.key} {spec}"


def simulated_results(
    home: Home, counting: CountingStrategy, spec: SimulationSpec, progress: ProgressCallback
) -> ResultsByCount:
    def simulated() -> ResultsByCount:
        from coach.counting.betting.simulation import results_by_count, strategy_of

        strategy = strategy_of(counting.basic, counting.system, spec)
        return results_by_count(strategy, spec, counting.edge_at, progress)

    return home.cache.remember("returns", simulation_key(counting, spec), simulated)


def results_in_play(
    home: Home, counting: CountingStrategy, seats: int, waiting: Waiting
) -> ResultsByCount:
    """Those that play and the test-out go by. Readiness finds the same ones in the cache."""
    spec = simulation_spec(home, counting, counting.sound, seats, seed=0)
    with waiting("Simulating the count") as progress:
        return simulated_results(home, counting, spec, progress)


def bet_limits(rules: Rules, method: CountingChoices, lowest: int | None) -> BetLimits:
    return BetLimits(rules, method.spread or USUAL_SPREAD, lowest, method.sit_out, method.chip)


def counter_odds(
    home: Home,
    counting: CountingStrategy,
    method: CountingChoices,
    results: ResultsByCount,
    lowest: int | None,
    bankroll: int | None,
) -> CounterOdds:
    """`lowest` is the smallest bet, where the player gave one."""
    rules = counting.table.rules
    asked = counting.bets
    lacks = None
    spread = method.spread or USUAL_SPREAD
    saved = readable_bets(home.bets_file).get(game_key(counting.table, counting.system.key))
    if method.risk and bankroll:
        limits = bet_limits(rules, method, lowest)
        steps, lacks = bets_for_risk(results.by_count, limits, bankroll, method.risk)
        bets = Bets.of(steps)
        at_the_top = bets.placed[-1].cents == rules.max_bet < spread * bets.unit
        were_cut = at_the_top or lowest not in (None, rules.nearest_bet(lowest or 0))
    else:
        bets = asked.within_limits(rules)
        given = method.ramp or method.bets or (saved and method.follows_saved and not lowest)
        were_cut = bets != asked or (not given and spread * bets.unit > rules.max_bet)
    are_saved = saved == bets.steps
    long_run = results.long_run(bets)
    return CounterOdds(counting, bets, were_cut, are_saved, long_run, bankroll, method.risk, lacks)


def keep_bets(home: Home, games: Sequence[CounterOdds], *, clear: bool) -> list[CounterOdds]:
    """Save or clear each game's bets, all in one write. Bets that miss their risk are not kept."""
    to_keep = {}
    for game in games:
        if not game.misses_risk:
            key = game_key(game.counting.table, game.counting.system.key)
            to_keep[key] = () if clear else game.bets.steps
    backup = save_bets(home.bets_file, to_keep)
    return [
        game if game.misses_risk else game._replace(are_saved=not clear, backup=backup)
        for game in games
    ]
