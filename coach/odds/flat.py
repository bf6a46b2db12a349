"""The odds of a visit on which every bet is the same size.

Only the distribution of one round's result is simulated, from about three million rounds dealt to
the table's cut card. No simulation of that length could resolve an edge of 0.12%, so the
distribution is then tilted to a mean that is known better: the solver's, or the player's own.

The rest is calculated. With no bankroll, the rounds are added by convolution. With one, the first
1,000 are worked out one by one, and `visit_outcomes` extends them to the whole visit.
"""

from bisect import bisect_left
from math import ceil, sqrt
from typing import NamedTuple

import numpy as np

from coach.odds.lookups import LookupTables, SimulatedStrategy
from coach.odds.simulator import SimulatedShoes, simulate_batches
from coach.odds.visit import FEW_DECKS, ProgressCallback, VisitLimits, VisitOdds
from coach.odds.visit_outcomes import (
    FIRST_ROUNDS,
    TAIL_SDS,
    Floats,
    VisitOutcomes,
    extend_to_whole_visit,
    summarise,
)
from coach.strategy.chart import Chart
from coach.strategy.values import ActionValues

_ROUNDS = 3_000_000  # a round's standard deviation then has a standard error of about 0.05%
_MOST_CARDS = 120_000_000
_MAX_SWING = 9  # in bets: more than any round can win or lose
_MOST_STEPS_PER_BET = 20
_HI_LO_TAGS = np.array([-1, 1, 1, 1, 1, 1, 0, 0, 0, -1], dtype=np.int8)


class RoundDistribution(NamedTuple):
    """The chance of each net win of one round, in equal steps from -9 bets to +9."""

    steps: int  # how many steps make one bet
    chances: Floats

    @classmethod
    def from_list(cls, steps: int, chances: list[float]) -> "RoundDistribution":
        """Build a distribution from a plain list of the chances of each net win in one round.

        The net wins run from -9 bets to +9, with `steps` equal steps to each bet.
        """
        return cls(steps, np.array(chances))

    @property
    def results(self) -> Floats:
        """The net win, in bets, that each of the chances is for."""
        return np.linspace(-_MAX_SWING, _MAX_SWING, len(self.chances))

    @property
    def mean(self) -> float:
        """The mean of a round's net win, in bets."""
        return float(self.chances @ self.results)

    @property
    def sd(self) -> float:
        """The standard deviation of a round's net win, in bets."""
        return sqrt(self.chances @ (self.results - self.mean) ** 2)

    def tilted_to_mean(self, mean: float) -> "RoundDistribution":
        """The closest distribution that has this mean, found by reweighting the chances.

        This is exponential tilting. Shifting the results instead would turn pushes into losses.
        """
        current = self
        for _ in range(30):
            tilt = np.clip((mean - current.mean) / current.sd**2, -0.5, 0.5)
            chances = current.chances * np.exp(tilt * self.results)
            current = RoundDistribution(self.steps, chances / chances.sum())
        return current


class SimulatedRounds(NamedTuple):
    """What `simulate` measures, in plain values that can be cached."""

    steps: int  # as in `RoundDistribution`
    chances: list[float]  # as in `RoundDistribution`
    cut_card: float  # what dealing to a cut card adds to the house edge


def simulate(
    values: ActionValues,
    chart: Chart,
    seats: int,
    seed: int,
    most_cards: int,
    progress: ProgressCallback,
) -> SimulatedRounds:
    """Simulate flat betting, to measure the distribution of a round and the cost of the cut card.

    `values` supplies the rules, and the play wherever `chart` has none. `seats` is the number of
    other players. It stops after about three million rounds, or before shuffling more than
    `most_cards` cards, and calls `progress` with the share done. The same seed gives the same
    figures. The cut card is measured only with `FEW_DECKS` or fewer, and its cost is otherwise
    given as 0.
    """
    lookups = LookupTables(SimulatedStrategy(values, [chart], others=[chart] * seats))
    size = 2 * _MAX_SWING * lookups.bet + 1
    tally = np.zeros(size)  # the number of rounds with each net win
    products = np.zeros((3, 3))  # the sums of the products of 1, the true count and the net win
    for played, share_of_cards in simulate_batches(lookups, seed, min(most_cards, _MOST_CARDS)):
        nets = played.nets[played.dealt]
        tally += np.bincount(nets.astype(int) + size // 2, minlength=size)
        if lookups.depth and lookups.rules.decks <= FEW_DECKS:
            figures = np.array([np.ones(len(nets)), _true_counts(played), nets / lookups.bet])
            products += figures @ figures.T
        progress(max(tally.sum() / _ROUNDS, share_of_cards))
        if tally.sum() >= _ROUNDS:
            break
    steps = min(lookups.bet, _MOST_STEPS_PER_BET)  # an odd payout is moved to the nearest step
    nearest_step = np.rint(np.arange(size) * steps / lookups.bet).astype(int)
    chances = np.bincount(nearest_step, tally / tally.sum()).tolist()
    return SimulatedRounds(steps, chances, _cut_card_cost(products / tally.sum()))


def _cut_card_cost(mean_products: Floats) -> float:
    """What the cut card adds to the house edge, from the mean products of 1, count and net win.

    A cut card lets fewer rounds be dealt from a shoe that is rich in high cards. That is lost in
    the noise of the results, but plain in the count. So the cost is the mean Hi-Lo true count at
    which the rounds began, times what one point of count was worth in them. That is good to about
    0.01 percentage points.

    `mean_products` is 3 x 3: entry [i, j] is the mean, over the rounds, of the product of items i
    and j of (1, true count, net win in bets).
    """
    _, mean_count, mean_net = mean_products[0]
    _, mean_count_squared, mean_count_times_net = mean_products[1]
    if not mean_count_squared:
        return 0.0
    covariance = mean_count_times_net - mean_count * mean_net
    variance = mean_count_squared - mean_count**2
    return float(-mean_count * covariance / variance)


def flat_visit_odds(one_round: RoundDistribution, limits: VisitLimits) -> VisitOdds:
    """The odds of a whole visit at flat bets, given the distribution of one round.

    A visit is one stay at the table, and `limits` gives its rounds and any bankroll. The odds are
    the mean net win, percentiles, the chances of ending ahead or broke, and a histogram.
    """
    if limits.bankroll is None:
        outcomes = _outcomes_without_bankroll(one_round, limits.rounds)
    else:
        first_rounds = min(limits.rounds, FIRST_ROUNDS)
        first = _outcomes_with_bankroll(one_round, first_rounds, limits.bankroll)
        outcomes = extend_to_whole_visit(first, limits, one_round.mean, one_round.sd)
    odds = summarise(outcomes, limits)
    return odds._replace(expected=one_round.mean * odds.rounds)


def bankroll_to_last(one_round: RoundDistribution, rounds: int, chance: float) -> tuple[int, float]:
    """The smallest bankroll, in whole bets, with at least this chance of lasting so many rounds.

    The actual chance of lasting with that bankroll is returned too.
    """

    def chance_to_last(bets: int) -> float:
        return 1 - (
            flat_visit_odds(one_round, VisitLimits(rounds, bets, bet=100)).chance_broke or 0
        )

    surely_enough = ceil(TAIL_SDS * one_round.sd * sqrt(rounds) + abs(one_round.mean) * rounds)
    bets = bisect_left(range(surely_enough), chance, lo=1, key=chance_to_last)
    return bets, chance_to_last(bets)


def _true_counts(played: SimulatedShoes) -> Floats:
    """The unrounded Hi-Lo true count at the start of each round that was dealt."""
    tags = _HI_LO_TAGS.take(played.shoes)
    running_before = np.cumsum(tags, axis=1, dtype=np.int16) - tags  # [shoe, cards dealt]
    starts = played.starts[played.dealt]
    running = running_before[np.nonzero(played.dealt)[1], starts]
    counts: Floats = 52 * running / (tags.shape[1] - starts)
    return counts


def _outcomes_without_bankroll(one_round: RoundDistribution, rounds: int) -> VisitOutcomes:
    """The distribution of the net win after so many rounds, for a player who cannot go broke.

    The rounds are convolved by a Fourier transform. That wraps around at the ends of the array, so
    the array is made wider than any run of luck.
    """
    steps = one_round.steps
    half_width = ceil((TAIL_SDS * one_round.sd * sqrt(rounds) + 2 * _MAX_SWING) * steps)
    size = 1 << (2 * half_width).bit_length()
    padded = np.pad(one_round.chances, (0, size - len(one_round.chances)))
    zero_first = np.roll(padded, -_MAX_SWING * steps)
    chances = np.maximum(np.fft.irfft(np.fft.rfft(zero_first) ** rounds, size), 0)
    totals = round(one_round.mean * rounds * steps) + np.arange(-size // 2, size // 2)
    return VisitOutcomes(totals / steps, chances[totals % size], rounds)


def _outcomes_with_bankroll(
    one_round: RoundDistribution, rounds: int, bankroll: float
) -> VisitOutcomes:
    """The distribution of the net win, for a player who stops with less than one bet left.

    It is worked out one round at a time, with amounts in the distribution's steps.
    """
    steps = one_round.steps
    max_swing = _MAX_SWING * steps
    farthest_in_bets = TAIL_SDS * one_round.sd * sqrt(rounds) + abs(one_round.mean) * rounds
    farthest = ceil(farthest_in_bets * steps) + max_swing
    cushion = min(int((bankroll - 1) * steps + 1e-9), farthest)  # can be lost without going broke
    # The chance of each net win, for those who are still playing and for those who are broke.
    playing = np.zeros(cushion + farthest + 1)
    broke = np.zeros(max_swing)
    playing[cushion] = 1.0
    rounds_played = 0.0
    for _ in range(rounds):
        rounds_played += 1 - broke.sum()
        after_round = np.convolve(playing, one_round.chances)
        broke = broke + after_round[:max_swing]
        playing = after_round[max_swing:-max_swing]
    results = np.arange(-cushion - max_swing, farthest + 1) / steps
    return VisitOutcomes(results, np.concatenate([broke, playing]), float(rounds_played))
