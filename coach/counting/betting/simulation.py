"""A counter's whole shoes, simulated: what each count returns, and how a visit may go."""

from collections.abc import Callable, Iterator
from math import ceil, sqrt

import numpy as np

from coach.counting.betting.bets import Bets
from coach.counting.betting.long_run import CountResult, ResultsByCount, SimulationSpec
from coach.counting.model.indices import chart_at
from coach.counting.model.system import CountingSystem
from coach.odds.lookups import Ints, LookupTables, SimulatedStrategy
from coach.odds.simulator import SimulatedShoes, batches
from coach.odds.visit import ProgressCallback, VisitLimits, VisitOdds
from coach.odds.visit_outcomes import (
    FIRST_ROUNDS,
    ROUNDING,
    Floats,
    VisitOutcomes,
    carried_on,
    summed_up,
)
from coach.strategy.grading import Grader

_ROUNDS_FOR_RESULTS = 6_000_000  # less their luck, they are as good as some 200 million
_ROUNDS_FOR_VISITS = 10_000_000
_SPACING = 100  # rounds from the start of one sampled visit to that of the next


def strategy_of(basic: Grader, system: CountingSystem, spec: SimulationSpec) -> SimulatedStrategy:
    """How the simulator is to play: the table's chart, changed at each count by the indices."""
    return SimulatedStrategy(
        basic.values,
        [chart_at(basic.chart, spec.indices, count) for count in spec.counts],
        system.tags,
        spec.lowest,
        others=[basic.chart] * spec.seats,
        start=None if system.balanced else system.start(basic.rules.decks),
        hands=spec.hands,
    )


def results_by_count(
    strategy: SimulatedStrategy,
    spec: SimulationSpec,
    solved_edge: Callable[[int], float],
    progress: ProgressCallback,
) -> ResultsByCount:
    """A count that is sat out plays no hand to measure, so it is given its `solved_edge`."""
    lookups = LookupTables(strategy)
    size = len(spec.hands)
    seen, squares = np.zeros(size), np.zeros(size)
    # Each shoe has a net at each count, and then its number of rounds.
    totals, products = np.zeros(size + 1), np.zeros((size + 1, size + 1))
    for rounds in _rounds(lookups, spec, _ROUNDS_FOR_RESULTS, progress, with_luck=True):
        seen += np.bincount(rounds.counts, minlength=size)
        squares += np.bincount(rounds.counts, rounds.nets**2, size)
        shoes = np.column_stack([rounds.earned_by_shoe(size), rounds.lengths])
        totals += shoes.sum(axis=0)
        products += shoes.T @ shoes
    met, played = np.flatnonzero(seen), seen.sum()
    # A shoe's error is its net less what so many rounds make on average.
    error = np.column_stack([np.eye(size), -totals[:-1] / played])[met]
    by_count = []
    for place in met.tolist():
        count, hands, times = spec.lowest + place, lookups.hands[place], seen[place]
        edge = totals[place] / times / hands if hands else solved_edge(count)
        by_count.append(
            CountResult(count, float(times / played), float(edge), float(squares[place] / times))
        )
    return ResultsByCount(by_count, (error @ products @ error.T / played**2).tolist())


def visit(
    strategy: SimulatedStrategy,
    spec: SimulationSpec,
    bets: Bets,
    win: float,
    limits: VisitLimits,
    progress: ProgressCallback,
) -> VisitOdds:
    """Good counts come in runs, so visits are sampled. `win` is a round's, known better than that.

    The same shoes are dealt whatever the stay, so a longer one only carries a shorter one on.
    """
    lookups = LookupTables(strategy)
    units = np.array([bets.at(count).cents / bets.unit for count in spec.counts])
    whole = _Sample(limits._replace(bankroll=None))
    stopping = None if limits.bankroll is None else _Sample(limits)
    squares = played = 0.0
    for rounds in _rounds(lookups, spec, _ROUNDS_FOR_VISITS, progress):
        amounts = units.take(rounds.counts)
        swings = np.add.reduceat(rounds.nets * amounts - win, rounds.shuffles)
        squares, played = squares + swings @ swings, played + len(amounts)
        for sample in filter(None, (whole, stopping)):
            sample.add(rounds, amounts, lookups.hands)
    sd = sqrt(squares / played)  # a round's share, where the rounds of a shoe go together
    every_round = whole.visit(win, sd)
    if stopping is None:
        return every_round._replace(expected=win * limits.rounds)
    # It has the same rounds as far as it goes, and so the same luck, which is taken out.
    until_broke = stopping.visit(win, sd)
    luck = (every_round.expected - win * limits.rounds) * until_broke.rounds / limits.rounds
    return until_broke._replace(expected=until_broke.expected - luck)


def _rounds(
    lookups: LookupTables,
    spec: SimulationSpec,
    wanted: int,
    progress: ProgressCallback,
    *,
    with_luck: bool = False,
) -> Iterator["_Rounds"]:
    done = 0
    for played, cards_spent in batches(lookups, spec.seed, spec.most_cards, with_luck=with_luck):
        yield (rounds := _Rounds(played, lookups.bet))
        done += len(rounds.nets)
        progress(max(done / wanted, cards_spent))
        if done >= wanted:
            return


class _Rounds:
    """A batch's rounds in the order of play, one shoe after another, with one unit on each hand."""

    def __init__(self, played: SimulatedShoes, bet: int) -> None:
        dealt = played.dealt.T
        self.counts = played.counts.T[dealt]
        self.nets = played.nets.T[dealt] / bet
        self.lengths = dealt.sum(axis=1)  # of the shoes
        self.shuffles = np.cumsum(self.lengths) - self.lengths
        self._played, self._bet = played, bet

    def earned_by_shoe(self, counts: int) -> Floats:
        """[shoe, count]: the nets less their luck."""
        shoes = len(self.lengths)
        places = np.arange(shoes).repeat(self.lengths) * counts + self.counts
        earned = self.nets - self._played.luck.T[self._played.dealt.T] / self._bet
        return np.bincount(places, earned, shoes * counts).astype(float).reshape(shoes, counts)


class _Sample:
    """The first rounds of many visits. Each begins at a shuffle, and they may overlap."""

    def __init__(self, limits: VisitLimits) -> None:
        self._limits, self._length = limits, min(limits.rounds, FIRST_ROUNDS)
        self._results: list[Floats] = []
        self._played = 0

    def add(self, rounds: _Rounds, bets: Floats, hands: Ints) -> None:
        """`bets` are on each hand of each round, and `hands` go by the count."""
        starts = rounds.shuffles[:: ceil(_SPACING / rounds.lengths.mean())]
        size = len(rounds.nets) + self._length  # the last visits go on into the first shoes
        if self._limits.bankroll is None:
            so_far = np.concatenate([[0], np.resize(rounds.nets * bets, size).cumsum()])
            results = so_far[starts + self._length] - so_far[starts]
            self._played += len(starts) * self._length
        else:
            shares = np.maximum(hands, 1).take(rounds.counts)
            # Side by side, one look fetches both.
            staked = np.column_stack([bets * shares, rounds.nets / shares])
            results = self._until_broke(np.resize(staked, (size, 2)), starts, self._limits.bankroll)
        self._results.append(results.round(6))

    def visit(self, win: float, sd: float) -> VisitOdds:
        results = np.concatenate(self._results)
        first = VisitOutcomes(
            results, np.full(len(results), 1 / len(results)), self._played / len(results)
        )
        return summed_up(carried_on(first, self._limits, win, sd), self._limits)

    def _until_broke(self, rounds: Floats, starts: Ints, bankroll: float) -> Floats:
        """Each round is a bet and the net on one unit of it. A bet is cut to what is left."""
        left: Floats = np.full(len(starts), bankroll)
        least = self._limits.least - ROUNDING
        for turn in range(self._length):
            playing, (bet, net) = left >= least, rounds[turn:].take(starts, axis=0).T
            left += np.minimum(bet, left * playing) * net
            self._played += int(np.count_nonzero(playing))
        return left - bankroll
