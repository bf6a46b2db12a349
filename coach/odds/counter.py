"""A counter's visit. Good counts come in runs, so it is sampled from whole shoes."""

from collections.abc import Callable, Sequence
from math import sqrt
from statistics import NormalDist
from typing import NamedTuple

import numpy as np

from coach.odds.flat import Floats, summed_up
from coach.odds.simulator import Played, batches
from coach.odds.tables import Strategy, Tables
from coach.odds.visit import LongRun, Visit, drifting_ruin

_PRECISION = 0.001  # units a round: the standard error to reach
_FEWEST_ROUNDS, _MOST_ROUNDS = 12_000_000, 400_000_000
_SAMPLED_ROUNDS = 1000  # a longer visit is a sum of so many shoes that a normal curve fits
_VISITS_A_BATCH, _MOST_VISITS = 20_000, 400_000


class _Batch(NamedTuple):
    by_count: Floats  # [rounds or net or net squared, count], on a bet of 1
    by_shoe: Floats  # the sums of the products of each shoe's win and its rounds, as a 2 by 2
    visits: Floats  # [result or lowest point, visit]


def simulate(
    strategy: Strategy,
    bets: Sequence[int],
    visit: tuple[int, float | None, int],
    seed: int,
    progress: Callable[[float], None],
) -> tuple[LongRun, Visit]:
    """`bets` has the units for each of the strategy's charts; `visit` is as for `flat.visit`."""
    tables, units, (rounds, bankroll, unit) = Tables(strategy), np.array(bets, dtype=float), visit
    by_count, by_shoe, visits = np.zeros((3, len(bets))), np.zeros((2, 2)), np.empty((2, 0))
    for batch in batches(tables, seed, lambda played: _summary(played, tables.bet, units, rounds)):
        by_count, by_shoe = by_count + batch.by_count, by_shoe + batch.by_shoe
        if visits.shape[1] < _MOST_VISITS:
            visits = np.hstack([visits, batch.visits])
        played = by_count[0].sum()
        win = float(by_count[1] @ units / played)
        variance = float(
            np.array([1, -win]) @ by_shoe @ [1, -win] / played
        )  # a round, in the long run
        needed = min(max(variance / _PRECISION**2, _FEWEST_ROUNDS), _MOST_ROUNDS)
        progress(played / needed)
        if played >= needed:
            break

    seen, nets, squares = by_count
    long_run = LongRun(
        win=win,
        standard_error=sqrt(variance / played),
        sd=sqrt(squares @ units**2 / played - win**2),
        mean_bet=float(seen @ units / played),
        by_count=[
            (strategy.lowest + place, seen[place] / played, nets[place] / seen[place])
            for place in np.flatnonzero(seen).tolist()
        ],
    )
    results, lowest = visits
    broke = None
    if rounds > _SAMPLED_ROUNDS:
        curve = NormalDist(win * rounds, sqrt(variance * rounds) or 1e-9)
        results = np.array([curve.inv_cdf((n + 0.5) / 10_000) for n in range(10_000)])
        if bankroll is not None:
            broke = drifting_ruin(bankroll - 1 + long_run.sd, win, sqrt(variance) or 1e-9, rounds)
    elif bankroll is not None:
        broke = float((bankroll + lowest < 1 - 1e-6).mean())
    chances = np.full(len(results), 1 / len(results))
    found = summed_up(np.sort(results), chances, unit)
    return long_run, found._replace(expected=win * rounds, chance_broke=broke)


def _summary(played: Played, bet: int, units: Floats, rounds: int) -> _Batch:
    dealt = played.dealt.T  # shoe by shoe, so that the rounds come in the order of play
    counts, nets = played.counts.T[dealt].astype(np.intp), played.nets.T[dealt].astype(float)
    by_count = [
        np.bincount(counts, each, len(units)) for each in (None, nets / bet, (nets / bet) ** 2)
    ]
    wins, lengths = nets * units.take(counts), dealt.sum(axis=1)  # whole, so that sums are exact
    shoes = np.array([np.add.reduceat(wins, np.cumsum(lengths) - lengths) / bet, lengths])
    visits = np.empty((2, 0))
    if rounds <= _SAMPLED_ROUNDS:
        sampled = min(len(wins) // rounds, _VISITS_A_BATCH)
        so_far = wins[: sampled * rounds].reshape(sampled, rounds).cumsum(axis=1)
        visits = np.array([so_far[:, -1], so_far.min(axis=1)]) / bet
    return _Batch(np.array(by_count), shoes @ shoes.T, visits)
