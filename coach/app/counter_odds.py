"""The odds of a visit for a counter."""

from typing import NamedTuple

from coach.app.odds import Odds, Progress, Question
from coach.app.solutions import house_edge
from coach.odds.visit import LongRun, Visit
from coach.storage import cache
from coach.strategy.counting import Counting
from coach.strategy.indices import chart_at


class CounterOdds(NamedTuple):
    odds: Odds  # whose bet is the unit
    counting: Counting
    long_run: LongRun
    ruin: float | None  # over a lifetime, with the bankroll given


def counter_odds(
    counting: Counting, unit: int, question: Question, progress: Progress
) -> CounterOdds:
    table, system, ramp = counting.basic.table, counting.system, counting.ramp
    bankroll = None if question.bankroll is None else question.bankroll / unit
    method = f"{system.key} {ramp} {' '.join(map(str, counting.in_use))}"
    key = f"{table.fingerprint} {table.rules.penetration} {method} {unit} {question}"
    if entry := cache.load("counter", key):
        long_run, visit = LongRun(*entry.facts[0]), Visit(*entry.facts[1])
    else:
        from coach.odds.counter import simulate
        from coach.odds.tables import Strategy

        turns = [len(ramp.units), (ramp.sit_out or 0) + 1, *(index.at for index in counting.in_use)]
        counts = range(min(system.counts[0], min(turns) - 1), max(system.counts[-1], *turns) + 1)
        charts = [chart_at(table.chart, counting.in_use, count) for count in counts]
        strategy = Strategy(counting.basic.values, charts, system.tags, counts[0])
        bets = [ramp.bet(count) for count in counts]
        long_run, visit = simulate(
            strategy, bets, (question.rounds, bankroll, unit), question.seed, progress
        )
        cache.save("counter", key, cache.Entry((long_run, visit)))
    odds = Odds(table, unit, house_edge(table), long_run.sd, visit, None)
    return CounterOdds(
        odds, counting, long_run, None if bankroll is None else long_run.ruin(bankroll)
    )
