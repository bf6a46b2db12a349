"""A counter's bets: what they win in the long run, fitting them to a risk, and keeping them."""

from collections.abc import Sequence

from coach.app.home import Home
from coach.app.stage import Waiting
from coach.counting.betting.bets import Bets
from coach.counting.betting.long_run import CounterOdds, CountResult, ResultsByCount, SimulationSpec
from coach.counting.betting.ramp import USUAL_SPREAD
from coach.counting.betting.search import Bounds, fit_bets
from coach.counting.strategy import CountingMethod, CountingStrategy
from coach.game.rules import Rules
from coach.odds.visit import Meter
from coach.storage.saved_bets import game_key, readable_bets, save_bets
from coach.strategy.index import FARTHEST_COUNT, Index

_MOST_CARDS = 240_000_000  # shuffled for one simulation, however rough that leaves it


def simulation_spec(
    counting: CountingStrategy, indices: Sequence[Index], seats: int, seed: int
) -> SimulationSpec:
    """Its counts are the usual ones, and any further out at which a bet or a play changes."""
    bets = counting.bets
    usual = counting.counts.usual if counting.system.balanced else (-FARTHEST_COUNT, FARTHEST_COUNT)
    turns = [*(count for count, _ in bets.steps[1:]), *(index.at for index in indices)]
    lowest = min([usual[0], *(turn - 1 for turn in turns)])
    hands = [bets.at(count).hands for count in range(lowest, max([usual[-1], *turns]) + 1)]
    return SimulationSpec(sorted(indices), lowest, hands, seats, seed, _MOST_CARDS)


def simulation_key(counting: CountingStrategy, spec: SimulationSpec) -> str:
    return f"{counting.table.fingerprint_as_dealt} {counting.system.key} {spec}"


def simulated_results(
    home: Home, counting: CountingStrategy, spec: SimulationSpec, progress: Meter
) -> ResultsByCount:
    def simulated() -> object:
        from coach.counting.betting.simulation import results_by_count

        return results_by_count(counting, spec, progress)

    by_count, errors = home.cache.remember("returns", simulation_key(counting, spec), simulated)
    return ResultsByCount([CountResult(*row) for row in by_count], errors)


def results_in_play(
    home: Home, counting: CountingStrategy, seats: int, waiting: Waiting
) -> ResultsByCount:
    """Those that play and the test-out go by. Readiness finds the same ones in the cache."""
    spec = simulation_spec(counting, counting.sound, seats, seed=0)
    with waiting("Simulating the count") as progress:
        return simulated_results(home, counting, spec, progress)


def bounds_of(rules: Rules, method: CountingMethod, lowest: int | None) -> Bounds:
    return Bounds(rules, method.spread or USUAL_SPREAD, lowest, method.sit_out, method.chip)


def counter_odds(
    home: Home,
    counting: CountingStrategy,
    method: CountingMethod,
    results: ResultsByCount,
    lowest: int | None,
    bankroll: int | None,
) -> CounterOdds:
    """`lowest` is the smallest bet, where the player gave one."""
    rules, asked, lacks = counting.table.rules, counting.bets, None
    spread = method.spread or USUAL_SPREAD
    saved = readable_bets(home.bets_file).get(game_key(counting.table, counting.system.key))
    if method.risk and bankroll:
        bounds = bounds_of(rules, method, lowest)
        steps, lacks = fit_bets(results.by_count, bounds, bankroll, method.risk)
        bets = Bets.given(steps, counting.key)
        at_the_top = bets.placed[-1].cents == rules.max_bet < spread * bets.unit
        were_cut = at_the_top or lowest not in (None, rules.nearest_bet(lowest or 0))
    else:
        bets = within_limits(counting)
        given = method.ramp or method.bets or (saved and method.follows_saved and not lowest)
        were_cut = bets != asked or (not given and spread * bets.unit > rules.max_bet)
    are_saved, long_run = saved == bets.steps, results.long_run(bets)
    return CounterOdds(counting, bets, were_cut, are_saved, long_run, bankroll, method.risk, lacks)


def within_limits(counting: CountingStrategy) -> Bets:
    """Only a ramp can leave them."""
    bets = counting.bets
    if bets.ramp and (cut := bets.ramp.within(counting.table.rules, bets.unit)) != bets.ramp:
        return Bets.by_ramp(cut, bets.unit)
    return bets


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
