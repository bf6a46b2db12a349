"""Simulate a counter playing whole shoes, to find each count's results and the odds of a visit.

These are two separate runs. Each stops early if it reaches the spec's `most_cards`.
"""

from collections.abc import Callable, Iterator
from math import ceil, sqrt

import numpy as np

from coach.counting.betting.bets import Bets
from coach.counting.betting.long_run import CountResult, ResultsByCount, SimulationSpec
from coach.counting.model.indices import chart_at
from coach.counting.model.system import CountingSystem
from coach.odds.lookups import Ints, LookupTables, SimulatedStrategy
from coach.odds.simulator import SimulatedShoes, simulate_batches
from coach.odds.visit import ProgressCallback, VisitLimits, VisitOdds
from coach.odds.visit_outcomes import (
    FIRST_ROUNDS,
    TOLERANCE,
    Floats,
    VisitOutcomes,
    extend_to_whole_visit,
    summarise,
)
from coach.strategy.grading import Grader

# So few are enough because their luck is taken out. For how precise that makes the win, see
# "The simulator" under "Benchmarks" in docs/numbers.md.
_ROUNDS_FOR_RESULTS = 6_000_000
_ROUNDS_FOR_VISITS = 10_000_000
_VISIT_SPACING = 100  # about how many rounds apart the sampled visits start


def strategy_to_simulate(
    basic: Grader, system: CountingSystem, spec: SimulationSpec
) -> SimulatedStrategy:
    """How the simulator is to play: the table's chart, changed at each count by the indices."""
    return SimulatedStrategy(
        basic.values,
        [chart_at(basic.chart, spec.indices, count) for count in spec.counts],
        system.tags,
        spec.lowest,
        others=[basic.chart] * spec.seats,
        start=None if system.balanced else system.starting_count(basic.rules.decks),
        hands=spec.hands,
    )


def results_by_count(
    strategy: SimulatedStrategy,
    spec: SimulationSpec,
    solved_edge: Callable[[int], float],
    progress: ProgressCallback,
) -> ResultsByCount:
    """Simulate about six million rounds, to measure each count's frequency, edge and mean square.

    The luck of each card is taken out of the edges, as `coach.odds.luck` explains. That leaves
    their means as they are, and only a small part of their variance. A count that is sat out plays
    no hand to measure, so it is given its `solved_edge`.
    """
    lookups = LookupTables(strategy)
    size = len(spec.hands)  # the number of counts
    rounds_at_count = np.zeros(size)
    squares = np.zeros(size)
    # Each shoe gives a row: its net win at each count, and then its number of rounds. These are the
    # sums of those rows, and of the products of their columns.
    totals = np.zeros(size + 1)
    products = np.zeros((size + 1, size + 1))
    for rounds in _simulate_rounds(lookups, spec, _ROUNDS_FOR_RESULTS, progress, with_luck=True):
        rounds_at_count += np.bincount(rounds.counts, minlength=size)
        squares += np.bincount(rounds.counts, rounds.nets**2, size)
        shoes = np.column_stack([rounds.nets_without_luck(size), rounds.shoe_lengths])
        totals += shoes.sum(axis=0)
        products += shoes.T @ shoes
    came_up = np.flatnonzero(rounds_at_count)
    all_rounds = rounds_at_count.sum()

    by_count = []
    for n in came_up.tolist():
        count = spec.lowest + n
        hands = lookups.hands[n]
        times = rounds_at_count[n]
        edge = totals[n] / times / hands if hands else solved_edge(count)
        by_count.append(
            CountResult(count, float(times / all_rounds), float(edge), float(squares[n] / times))
        )
    # A shoe's error at a count is its net win there, less what so many rounds win there on average.
    row_to_errors = np.column_stack([np.eye(size), -totals[:-1] / all_rounds])[came_up]
    covariances = row_to_errors @ products @ row_to_errors.T / all_rounds**2
    return ResultsByCount(by_count, covariances.tolist())


def counter_visit_odds(
    strategy: SimulatedStrategy,
    spec: SimulationSpec,
    bets: Bets,
    win: float,
    limits: VisitLimits,
    progress: ProgressCallback,
) -> VisitOdds:
    """How a counter's casino visit is likely to end, from about ten million simulated rounds.

    Good counts come in runs, so rounds cannot be added up as if they were independent. Each sampled
    visit begins at a shuffle, and a bet is cut to the money that is left. After 1,000 rounds the
    visits follow a smooth random walk. The same shoes are dealt whatever the length of the visit,
    so a longer one only extends a shorter one.

    `win` is the expected win per round, which is known more precisely than this sample shows it.
    `limits` has the visit's length and bankroll.
    """
    lookups = LookupTables(strategy)
    units_by_count = np.array([bets.at(count).cents / bets.unit for count in spec.counts])
    unlimited = _SampledVisits(limits._replace(bankroll=None))
    limited = None if limits.bankroll is None else _SampledVisits(limits)
    squares = rounds_played = 0.0
    for rounds in _simulate_rounds(lookups, spec, _ROUNDS_FOR_VISITS, progress):
        units = units_by_count.take(rounds.counts)
        shoe_swings = np.add.reduceat(rounds.nets * units - win, rounds.shoe_starts)
        squares += shoe_swings @ shoe_swings
        rounds_played += len(units)
        unlimited.add_batch(rounds, units, lookups.hands)
        if limited is not None:
            limited.add_batch(rounds, units, lookups.hands)
    # Per round, but measured on whole shoes, since the rounds of one shoe are not independent.
    sd = sqrt(squares / rounds_played)
    every_round = unlimited.odds(win, sd)
    if limited is None:
        return every_round._replace(expected=win * limits.rounds)
    # Visits that stop when broke play the same rounds as the others, as far as they go. So they
    # share this sample's luck, which is taken out in proportion to the rounds played.
    until_broke = limited.odds(win, sd)
    luck = (every_round.expected - win * limits.rounds) * until_broke.rounds / limits.rounds
    return until_broke._replace(expected=until_broke.expected - luck)


def _simulate_rounds(
    lookups: LookupTables,
    spec: SimulationSpec,
    wanted: int,
    progress: ProgressCallback,
    *,
    with_luck: bool = False,
) -> Iterator["_RoundsInOrder"]:
    """Yield batches of simulated rounds, until `wanted` rounds are done or the cards run out.

    The cards run out at the spec's `most_cards`. `lookups` is the strategy to play. `with_luck`
    also records how much of each result was due to the luck of the cards, so that it can be
    subtracted.
    """
    done = 0
    for played, share_of_cards in simulate_batches(
        lookups, spec.seed, spec.most_cards, with_luck=with_luck
    ):
        rounds = _RoundsInOrder(played, lookups.bet)
        yield rounds
        done += len(rounds.nets)
        progress(max(done / wanted, share_of_cards))
        if done >= wanted:
            return


class _RoundsInOrder:
    """A batch's rounds in the order of play, one shoe after another, with one unit on each hand."""

    def __init__(self, played: SimulatedShoes, bet: int) -> None:
        """Lay the shoes' rounds end to end, dividing each net win by `bet`, a hand's stake."""
        dealt = played.dealt.T
        self.counts = played.counts.T[dealt]  # each as an index into the spec's counts
        self.nets = played.nets.T[dealt] / bet
        self.shoe_lengths = dealt.sum(axis=1)  # in rounds
        self.shoe_starts = np.cumsum(self.shoe_lengths) - self.shoe_lengths
        self._played = played
        self._bet = bet

    def nets_without_luck(self, number_of_counts: int) -> Floats:
        """Each shoe's net win at each count, with the luck taken out, indexed [shoe, count].

        The luck is the part of a result that is due to the fall of the cards. It averages 0, so
        taking it out leaves the mean and lowers the variance.
        """
        shoes = len(self.shoe_lengths)
        bins = np.arange(shoes).repeat(self.shoe_lengths) * number_of_counts + self.counts
        without_luck = self.nets - self._played.luck.T[self._played.dealt.T] / self._bet
        sums = np.bincount(bins, without_luck, shoes * number_of_counts)
        return sums.astype(float).reshape(shoes, number_of_counts)


class _SampledVisits:
    """Up to the first 1,000 rounds of many visits. Each begins at a shuffle; they may overlap."""

    def __init__(self, limits: VisitLimits) -> None:
        """Start with no samples, for casino visits of the length and bankroll in `limits`."""
        self._limits = limits
        self._length = min(limits.rounds, FIRST_ROUNDS)
        self._results: list[Floats] = []  # the net win of each visit, batch by batch
        self._rounds_played = 0  # in all the visits together

    def add_batch(self, rounds: _RoundsInOrder, bets: Floats, hands_by_count: Ints) -> None:
        """Sample more casino visits from these rounds, each starting at a shuffle.

        `bets` has the units on each hand, by round, and `hands_by_count` the number of hands played
        at each count.
        """
        shoes_apart = ceil(_VISIT_SPACING / rounds.shoe_lengths.mean())
        starts = rounds.shoe_starts[::shoes_apart]
        size = len(rounds.nets) + self._length  # the last visits wrap around into the first shoes
        if self._limits.bankroll is None:
            won_so_far = np.concatenate([[0], np.resize(rounds.nets * bets, size).cumsum()])
            results = won_so_far[starts + self._length] - won_so_far[starts]
            self._rounds_played += len(starts) * self._length
        else:
            hands = np.maximum(hands_by_count, 1).take(rounds.counts)
            # The bet and the net are stored side by side, so that one read fetches both.
            bets_and_nets = np.column_stack([bets * hands, rounds.nets / hands])
            results = self._play_until_broke(
                np.resize(bets_and_nets, (size, 2)), starts, self._limits.bankroll
            )
        self._results.append(results.round(6))

    def odds(self, win: float, sd: float) -> VisitOdds:
        """Extend the sampled visits to full length, given a round's mean and sd, and summarise."""
        results = np.concatenate(self._results)
        chances = np.full(len(results), 1 / len(results))
        first = VisitOutcomes(results, chances, self._rounds_played / len(results))
        return summarise(extend_to_whole_visit(first, self._limits, win, sd), self._limits)

    def _play_until_broke(self, bets_and_nets: Floats, starts: Ints, bankroll: float) -> Floats:
        """The net win of a visit from each of the `starts`, for a player who stops when broke.

        Each row of `bets_and_nets` is a round's total bet, and its net win per unit of that bet. A
        bet is cut to the money that is left.
        """
        money: Floats = np.full(len(starts), bankroll)
        smallest_bet = self._limits.least - TOLERANCE
        for round_number in range(self._length):
            playing = money >= smallest_bet
            bet, net = bets_and_nets[round_number:].take(starts, axis=0).T
            money += np.minimum(bet, money * playing) * net
            self._rounds_played += int(np.count_nonzero(playing))
        return money - bankroll
