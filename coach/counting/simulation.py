"""A counter's visit. Good counts come in runs, so it is sampled from whole shoes."""

from math import ceil, sqrt

import numpy as np

from coach.counting.counter import Counting
from coach.counting.indices import chart_at
from coach.counting.long_run import LongRun, Trial
from coach.counting.system import System
from coach.odds.ends import FIRST_ROUNDS, ROUNDING, Ends, Floats, carried_on, summed_up
from coach.odds.lookups import Ints, Lookups, Strategy
from coach.odds.simulator import Played, batches
from coach.odds.visit import Meter, Stay, Visit, Visits

_PRECISION = 0.001  # units a round: the standard error to reach
_FEWEST_ROUNDS = 12_000_000
_SPACING = 100  # rounds from the start of one sampled visit to that of the next
_MOST_VISITS = 300_000


def simulate(counting: Counting, trial: Trial, progress: Meter) -> tuple[LongRun, Visits]:
    """The same shoes are dealt whatever the stay, so a longer one only carries a shorter one on."""
    chart, counts, stay = counting.table.chart, _counts(counting.system, trial), trial.stay
    charts = [chart_at(chart, trial.indices, count) for count in counts]
    others = [chart] * trial.seats
    strategy = Strategy(counting.basic.values, charts, counting.system.tags, counts[0], others)
    lookups = Lookups(strategy)
    units = np.array([trial.ramp.bet(count) for count in counts], dtype=float)
    sums = _Sums(units, strategy.lowest)
    whole = _Sample(stay._replace(bankroll=None))
    stopping = None if stay.bankroll is None else _Sample(stay)
    for played, cards_spent in batches(lookups, trial.seed, trial.most_cards):
        rounds = _Rounds(played, lookups.bet, units)
        sums.add(rounds)
        whole.add(rounds)
        if stopping:
            stopping.add(rounds)
        rounds_needed = max(sums.variance / _PRECISION**2, _FEWEST_ROUNDS)
        progress(max(sums.rounds / rounds_needed, cards_spent))
        if sums.rounds >= rounds_needed:
            break
    every_round = whole.visit(sums)._replace(expected=sums.win * stay.rounds)
    return sums.long_run(), Visits(every_round, stopping.visit(sums) if stopping else None)


def _counts(system: System, trial: Trial) -> range:
    """The usual ones, and any further out at which a bet or a play changes."""
    ramp = trial.ramp
    turns = [len(ramp.units), (ramp.sit_out or 0) + 1, *(index.at for index in trial.indices)]
    return range(min(system.counts[0], min(turns) - 1), max(system.counts[-1], *turns) + 1)


class _Rounds:
    """A batch's rounds in the order of play, one shoe after another."""

    def __init__(self, played: Played, bet: int, units: Floats) -> None:
        dealt = played.dealt.T
        self.counts = played.counts.T[dealt]
        self.nets = played.nets.T[dealt] / bet  # on one unit
        self.bets = units.take(self.counts)
        self.wins = self.nets * self.bets
        self.lengths = dealt.sum(axis=1)  # of the shoes
        self.shuffles = np.cumsum(self.lengths) - self.lengths


class _Sums:
    """What the long run is worked out from."""

    def __init__(self, units: Floats, lowest: int) -> None:
        self._units, self._lowest = units, lowest
        self._by_count = np.zeros((3, len(units)))  # rounds, nets and their squares, on one unit
        self._by_shoe = np.zeros((2, 2))  # the products of each shoe's win and its rounds

    def add(self, rounds: _Rounds) -> None:
        for row, weights in enumerate((None, rounds.nets, rounds.nets**2)):
            self._by_count[row] += np.bincount(rounds.counts, weights, len(self._units))
        shoes = np.array([np.add.reduceat(rounds.wins, rounds.shuffles), rounds.lengths])
        self._by_shoe += shoes @ shoes.T

    @property
    def rounds(self) -> float:
        return float(self._by_count[0].sum())

    @property
    def win(self) -> float:
        return float(self._by_count[1] @ self._units / self.rounds)

    @property
    def variance(self) -> float:
        """A round's share of it in the long run, where the rounds of a shoe go together."""
        luck = np.array([1, -self.win])
        return float(luck @ self._by_shoe @ luck / self.rounds)

    def long_run(self) -> LongRun:
        seen, nets, squares = self._by_count
        return LongRun(
            win=self.win,
            standard_error=sqrt(self.variance / self.rounds),
            sd=sqrt(squares @ self._units**2 / self.rounds - self.win**2),
            mean_bet=float(seen @ self._units / self.rounds),
            by_count=[
                (self._lowest + place, seen[place] / self.rounds, nets[place] / seen[place])
                for place in np.flatnonzero(seen).tolist()
            ],
        )


class _Sample:
    """The first rounds of many visits. Each begins at a shuffle, and they may overlap."""

    def __init__(self, stay: Stay) -> None:
        self._stay, self._length = stay, min(stay.rounds, FIRST_ROUNDS)
        self._results: list[Floats] = []
        self._visits = self._played = 0

    def add(self, rounds: _Rounds) -> None:
        if self._visits >= _MOST_VISITS:
            return
        starts = rounds.shuffles[:: ceil(_SPACING / rounds.lengths.mean())]
        size = len(rounds.nets) + self._length  # the last visits go on into the first shoes
        if self._stay.bankroll is None:
            so_far = np.concatenate([[0], np.resize(rounds.wins, size).cumsum()])
            results = so_far[starts + self._length] - so_far[starts]
            self._played += len(starts) * self._length
        else:
            nets, bets = np.resize(rounds.nets, size), np.resize(rounds.bets, size)
            results = self._until_broke(nets, bets, starts, self._stay.bankroll)
        self._results.append(results.round(6))
        self._visits += len(starts)

    def visit(self, sums: _Sums) -> Visit:
        results = np.concatenate(self._results)
        first = Ends(results, np.full(len(results), 1 / len(results)), self._played / len(results))
        return summed_up(carried_on(first, self._stay, sums.win, sqrt(sums.variance)), self._stay)

    def _until_broke(self, nets: Floats, bets: Floats, starts: Ints, bankroll: float) -> Floats:
        """A bet is cut to what is left."""
        left: Floats = np.full(len(starts), bankroll)
        least = self._stay.least - ROUNDING
        rounds = np.column_stack([bets, nets])  # side by side, one look fetches both
        for turn in range(self._length):
            playing, (bet, net) = left >= least, rounds[turn:].take(starts, axis=0).T
            left += np.minimum(bet, left * playing) * net
            self._played += int(np.count_nonzero(playing))
        return left - bankroll
