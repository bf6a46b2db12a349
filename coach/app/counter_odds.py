"""The odds of a visit for a counter."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from coach.app.odds import Meter, Odds, Question, cached_visits, stay_of
from coach.app.solutions import house_edge
from coach.counting.counter import Counting
from coach.counting.indices import Index, chart_at
from coach.counting.long_run import LongRun
from coach.counting.ramp import Ramp
from coach.odds.visit import Stay, Visits
from coach.storage import cache

_MOST_CARDS = 480_000_000  # shuffled for one answer, however rough that leaves it
_FEW_DECKS = 4


class _Trial(NamedTuple):
    indices: Sequence[Index]
    ramp: Ramp
    stay: Stay
    seats: int
    seed: int
    most_cards: int


class CounterOdds(NamedTuple):
    odds: Odds  # whose bet is the unit
    counting: Counting
    ramp: Ramp  # as the table's limits allow it
    long_run: LongRun
    ruin: float | None  # over a lifetime, with the bankroll given


def counter_odds(counting: Counting, unit: int, question: Question, progress: Meter) -> CounterOdds:
    table = counting.table
    ramp = counting.ramp.within(table.rules, unit)
    stay = stay_of(question, unit, table.rules.nearest_bet(unit))
    trial = _Trial(counting.in_use, ramp, stay, question.seats, question.seed, _MOST_CARDS)
    long_run, visits = _simulated(counting, trial, progress)
    odds = Odds(table, unit, house_edge(table), 0.0, long_run.sd, visits, None)
    ruin = None if stay.bankroll is None else long_run.ruin(stay.bankroll)
    return CounterOdds(odds, counting, ramp, long_run, ruin)


def edges_by_count(counting: Counting, seats: int, progress: Meter) -> Callable[[int], float]:
    """What perfect play expects of a round, by the true count at its bet.

    The solved shoes are full, and leave out insurance. With few decks, that misses much of the win.
    """
    if counting.basic.rules.decks > _FEW_DECKS:
        return counting.edge_at
    trial = _Trial(counting.sound, Ramp((1,)), Stay(1, None, 100), seats, 0, _MOST_CARDS // 4)
    edges = {count: edge for count, _, edge in _simulated(counting, trial, progress)[0].by_count}
    return lambda count: edges[min(edges, key=lambda met: abs(met - count))]


def _simulated(counting: Counting, trial: _Trial, progress: Meter) -> tuple[LongRun, Visits]:
    table, system, ramp = counting.table, counting.system, trial.ramp
    trial = trial._replace(indices=sorted(trial.indices))
    key = f"{table.fingerprint} {table.rules.penetration} {system.key} {trial}"
    if entry := cache.load("counter", key):
        return LongRun(*entry.facts[0]), cached_visits(entry.facts[1])
    from coach.counting.simulation import simulate
    from coach.odds.lookups import Strategy

    turns = [len(ramp.units), (ramp.sit_out or 0) + 1, *(index.at for index in trial.indices)]
    counts = range(min(system.counts[0], min(turns) - 1), max(system.counts[-1], *turns) + 1)
    charts = [chart_at(table.chart, trial.indices, count) for count in counts]
    others = [table.chart] * trial.seats
    strategy = Strategy(counting.basic.values, charts, system.tags, counts[0], others)
    bets = [ramp.bet(count) for count in counts]
    found = simulate(strategy, bets, trial.stay, trial.seed, trial.most_cards, progress)
    cache.save("counter", key, cache.Entry(found))
    return found
