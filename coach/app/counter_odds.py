"""The odds of a visit for a counter."""

from typing import NamedTuple

from coach.app.odds import Odds, Progress, Question, cached_visits, stay_of
from coach.app.solutions import house_edge
from coach.odds.visit import LongRun
from coach.storage import cache
from coach.strategy.counting import Counting
from coach.strategy.indices import chart_at
from coach.strategy.ramp import Ramp


class CounterOdds(NamedTuple):
    odds: Odds  # whose bet is the unit
    counting: Counting
    ramp: Ramp  # as the table's limits allow it
    long_run: LongRun
    ruin: float | None  # over a lifetime, with the bankroll given


def counter_odds(
    counting: Counting, unit: int, question: Question, progress: Progress
) -> CounterOdds:
    table, system = counting.basic.table, counting.system
    ramp = counting.ramp.within(table.rules, unit)
    stay = stay_of(question, unit, table.rules.nearest_bet(unit))
    method = f"{system.key} {ramp} {' '.join(map(str, counting.in_use))}"
    game = f"{table.fingerprint} {table.rules.penetration} {question.seats} {question.seed}"
    key = f"{game} {method} {stay}"
    if entry := cache.load("counter", key):
        long_run, visits = LongRun(*entry.facts[0]), cached_visits(entry.facts[1])
    else:
        from coach.odds.counter import simulate
        from coach.odds.tables import Strategy

        turns = [len(ramp.units), (ramp.sit_out or 0) + 1, *(index.at for index in counting.in_use)]
        counts = range(min(system.counts[0], min(turns) - 1), max(system.counts[-1], *turns) + 1)
        charts = [chart_at(table.chart, counting.in_use, count) for count in counts]
        others = [table.chart] * question.seats
        strategy = Strategy(counting.basic.values, charts, system.tags, counts[0], others)
        bets = [ramp.bet(count) for count in counts]
        long_run, visits = simulate(strategy, bets, stay, question.seed, progress)
        cache.save("counter", key, cache.Entry((long_run, visits)))
    odds = Odds(table, unit, house_edge(table), 0.0, long_run.sd, visits, None)
    ruin = None if stay.bankroll is None else long_run.ruin(stay.bankroll)
    return CounterOdds(odds, counting, ramp, long_run, ruin)
