"""A counter's bets: what they win in the long run, choosing them for a risk, and saving them."""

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
    """A counter's bets at one table, with their long-run win and risk of ruin."""

    counting: CountingStrategy
    bets: Bets  # as the table's limits allow them, or as they were chosen for a risk
    were_cut_to_limits: bool  # whether the table's limits changed the bets or the spread
    are_saved: bool  # whether these are the bets saved for this game
    long_run: LongRun
    bankroll: int | None  # in cents
    risk: float | None  # the chance of ruin that the bets were chosen for
    bankroll_to_meet_risk: (
        int | None
    )  # the bankroll that would meet the risk, if this one is too small
    backup: Path | None = None  # of the saved bets that these replaced

    @property
    def ruin(self) -> float | None:
        """The chance of ever losing the whole bankroll.

        None if no bankroll was given, or the simulation cannot tell whether the bets win.
        """
        if self.bankroll is None:
            return None
        return self.long_run.chance_of_ruin(self.bankroll / self.bets.unit)

    @property
    def exceeds_risk(self) -> bool:
        """Whether a limit was set on the risk of ruin, and these bets are not shown to meet it."""
        return self.risk is not None and (self.ruin is None or self.ruin > self.risk)

    @property
    def is_reckless(self) -> bool:
        """Whether the player set no limit on the risk of ruin, and it tops full Kelly's 13.5%."""
        return self.risk is None and (self.ruin or 0) > KELLYS_RUIN

    @property
    def bankroll_for_risk(self) -> int | None:
        """The bankroll in cents that would meet the limit on the risk of ruin, if more is needed.

        None if the one given is large enough, or if no bets are shown to win.
        """
        return self.bankroll_to_meet_risk if self.long_run.verdict is LongRunVerdict.WINS else None


class NoSafeBetsError(CoachError):
    """No game has bets within the risk of ruin asked for. The command line says what would do."""

    def __init__(self, games: Sequence[CounterOdds], sitting_out: Sequence[CounterOdds]) -> None:
        """Say that no bets meet the limit on the risk of ruin, and keep the odds for the report.

        `games` has the odds of each game that was tried. `sitting_out` has those of the games that
        would meet the limit if the player made no bet at the losing counts.
        """
        super().__init__("No bets meet that risk.")
        self.games = games
        self.sitting_out = sitting_out  # the games that would meet it by sitting out bad counts


def simulation_spec(
    home: Home, counting: CountingStrategy, indices: Sequence[IndexPlay], seats: int, seed: int
) -> SimulationSpec:
    """Describe the simulation of a counter who makes these index plays, with `seats` others.

    It covers the system's usual counts, and any further out at which a bet or a play changes.
    """
    bets = counting.bets
    usual = (
        counting.counts.usual_counts
        if counting.system.balanced
        else (-FARTHEST_COUNT, FARTHEST_COUNT)
    )
    bet_changes = [count for count, _ in bets.steps[1:]]
    changes_at = bet_changes + [index.at for index in indices]
    lowest = min([usual[0], *(count - 1 for count in changes_at)])
    highest = max([usual[-1], *changes_at])
    hands = [bets.at(count).hands for count in range(lowest, highest + 1)]
    return SimulationSpec(sorted(indices), lowest, hands, seats, seed, home.most_cards)


def simulation_key(counting: CountingStrategy, spec: SimulationSpec) -> str:
    """The cache key for a counter's simulation."""
    return f"{counting.table.fingerprint_as_dealt} {counting.system.key} {spec}"


def simulated_results(
    home: Home, counting: CountingStrategy, spec: SimulationSpec, progress: ProgressCallback
) -> ResultsByCount:
    """Simulate the counter's play, for each count's frequency, edge and variance. Cached."""

    def simulate() -> ResultsByCount:
        from coach.counting.betting.simulation import results_by_count, strategy_to_simulate

        strategy = strategy_to_simulate(counting.basic, counting.system, spec)
        return results_by_count(strategy, spec, counting.edge_at, progress)

    return home.cache.get_or_compute("returns", simulation_key(counting, spec), simulate)


def results_for_practice(
    home: Home, counting: CountingStrategy, seats: int, waiting: Waiting
) -> ResultsByCount:
    """The simulated results at each count that counting practice and the counting exam use.

    The seed is fixed, so that the check of readiness finds the same results in the cache. `seats`
    is the number of other players, and `waiting` shows a progress bar.
    """
    spec = simulation_spec(home, counting, counting.correct_indices, seats, seed=0)
    with waiting("Simulating the count") as progress:
        return simulated_results(home, counting, spec, progress)


def bet_limits(rules: Rules, method: CountingChoices, smallest_bet: int | None) -> BetLimits:
    """Gather the constraints on choosing bets: table limits, spread, chip and counts to sit out.

    `smallest_bet` is the player's, in cents, if they gave one.
    """
    return BetLimits(
        rules, method.spread or USUAL_SPREAD, smallest_bet, method.sit_out, method.chip
    )


def counter_odds(
    home: Home,
    counting: CountingStrategy,
    method: CountingChoices,
    results: ResultsByCount,
    smallest_bet: int | None,
    bankroll: int | None,
) -> CounterOdds:
    """Settle on the bets to make, and work out their long-run win and risk of ruin.

    Given a risk and a bankroll, the bets are chosen to fit them. Otherwise they are the counter's
    own, moved within the table's limits. `smallest_bet` is the player's, if they gave one.
    """
    rules = counting.table.rules
    requested = counting.bets
    bankroll_needed = None
    spread = method.spread or USUAL_SPREAD
    saved = readable_bets(home.bets_file).get(game_key(counting.table, counting.system.key))
    if method.risk and bankroll:
        limits = bet_limits(rules, method, smallest_bet)
        steps, bankroll_needed = bets_for_risk(results.by_count, limits, bankroll, method.risk)
        bets = Bets.from_steps(steps)
        top_was_cut = (
            bets.distinct_bets[-1].cents == rules.max_bet and spread * bets.unit > rules.max_bet
        )
        smallest_was_moved = (
            smallest_bet is not None and rules.nearest_bet(smallest_bet) != smallest_bet
        )
        were_cut = top_was_cut or smallest_was_moved
    else:
        bets = requested.within_limits(rules)
        uses_saved = bool(saved) and method.uses_saved_bets and not smallest_bet
        chosen_by_coach = not (method.ramp or method.bets or uses_saved)
        spread_was_cut = chosen_by_coach and spread * bets.unit > rules.max_bet
        were_cut = bets != requested or spread_was_cut
    are_saved = saved == bets.steps
    long_run = results.long_run(bets)
    return CounterOdds(
        counting, bets, were_cut, are_saved, long_run, bankroll, method.risk, bankroll_needed
    )


def save_or_clear_bets(
    home: Home, games: Sequence[CounterOdds], *, clear: bool
) -> list[CounterOdds]:
    """Save each game's bets to the bets file, or with `clear` delete them from it, in one write.

    Return the games with `are_saved` and `backup` updated. A game whose bets exceed the risk of
    ruin that was asked for is left alone.
    """
    to_save = {}
    for game in games:
        if not game.exceeds_risk:
            key = game_key(game.counting.table, game.counting.system.key)
            to_save[key] = () if clear else game.bets.steps
    backup = save_bets(home.bets_file, to_save)
    return [
        game if game.exceeds_risk else game._replace(are_saved=not clear, backup=backup)
        for game in games
    ]
