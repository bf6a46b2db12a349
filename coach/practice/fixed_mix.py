"""The hands of a sprint or a streak, which never depend on the player's answers.

Every player gets the same mix, so that the scores of two runs can be compared.
"""

from bisect import bisect
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import accumulate, count, islice
from math import sqrt
from random import Random
from typing import TypeVar

from coach.game.actions import Action
from coach.learning.decisions import Decision
from coach.learning.stats import ONE_PLAY_SHARE
from coach.practice import quiz
from coach.practice.exam import clear_cut_hand
from coach.strategy.chart import RowKind
from coach.strategy.grading import Grader

_LOW_WEIGHT = 0.15  # of an obvious or a rare decision; any other has a weight of 1
_PACK_SIZE = 8  # hands that are shuffled together
_GOLDEN_STEP = (sqrt(5) - 1) / 2
T = TypeVar("T")


class FixedMix:
    """A way of dealing in which each decision has a fixed share of the hands.

    Every run gets the same kinds of hand, such as soft doubles, in packs of eight. Chance decides
    their order within a pack, and which hand of its kind each one is.
    """

    def __init__(self, shares: Mapping[Decision, float]) -> None:
        """Take each decision's share of the hands. The shares add up to 1."""
        self._shares = shares

    @property
    def is_nearly_all_one_play(self) -> bool:
        """Whether a single play is the answer to at least nine hands in ten."""
        return max(_totals_by_play(self._shares).values()) >= ONE_PLAY_SHARE

    def decisions(self, rng: Random) -> Iterator[Decision]:
        """Yield decisions without end, in proportion to their shares, in shuffled batches of 8."""
        kinds: dict[tuple[Action, RowKind], dict[Decision, float]] = defaultdict(dict)
        in_order = sorted(
            self._shares, key=lambda decision: (decision.item.play, decision.item.cell)
        )
        for decision in in_order:
            kind = decision.item.play, decision.item.cell.row.kind
            kinds[kind][decision] = self._shares[decision]
        kind_shares = {kind: sum(shares.values()) for kind, shares in kinds.items()}
        kind_stream = _cycle_in_proportion(kind_shares, start=0)  # the same in every run
        decision_streams = {
            kind: _cycle_in_proportion(shares, rng.random()) for kind, shares in kinds.items()
        }
        while True:
            pack = [next(decision_streams[kind]) for kind in islice(kind_stream, _PACK_SIZE)]
            rng.shuffle(pack)
            yield from pack

    def source(self, grader: Grader, rng: Random) -> quiz.SituationSource:
        """Return a function that gives the next hand of the mix.

        If possible, each hand has just one right answer, and is an opening hand of two cards.
        """
        hands = (
            clear_cut_hand(grader, decision, rng)
            or quiz.hand_allowing_mistake(grader.rules, decision, memory=None, last=None, rng=rng)
            for decision in self.decisions(rng)
        )
        return lambda _: next(hands)


def natural_mix(decisions: Sequence[Decision]) -> FixedMix:
    """Make a mix in which each decision comes as often as a shoe deals it."""
    total = sum(decision.frequency for decision in decisions)
    return FixedMix({decision: decision.frequency / total for decision in decisions})


def balanced_mix(decisions: Sequence[Decision], featured: Collection[Action] = ()) -> FixedMix:
    """Make a mix in which always guessing the same play does badly.

    A play's share goes by the square root of its number of decisions. An obvious or a rare decision
    counts for only a fraction of one, and so comes seldom. The `featured` plays get half of the
    hands, as they do in an ordinary drill of those plays.
    """
    weights = {
        decision: _LOW_WEIGHT if decision.obvious or decision.rare else 1.0
        for decision in decisions
    }
    totals = _totals_by_play(weights)
    # The square root keeps the commonest play from being a good guess.
    roots = {play: sqrt(total) for play, total in totals.items()}
    featured_roots = {play: root for play, root in roots.items() if play in featured}
    other_roots = {play: root for play, root in roots.items() if play not in featured}
    halves = [half for half in (featured_roots, other_roots) if half]
    share_per_weight = {
        play: root / sum(half.values()) / len(halves) / totals[play]
        for half in halves
        for play, root in half.items()
    }
    return FixedMix(
        {
            decision: weights[decision] * share_per_weight[decision.item.play]
            for decision in decisions
        }
    )


def _totals_by_play(weights: Mapping[Decision, float]) -> dict[Action, float]:
    """Add up the weights of the decisions that have the same right play."""
    totals: dict[Action, float] = defaultdict(float)
    for decision, weight in weights.items():
        totals[decision.item.play] += weight
    return totals


def _cycle_in_proportion(weights: Mapping[T, float], start: float) -> Iterator[T]:
    """Yield the keys without end, so that even a short stretch has each close to its share.

    The keys lie along a line, each as long as its weight. From `start`, which is between 0 and 1,
    the line is walked in steps of the golden ratio, wrapping round.
    """
    keys = list(weights)
    *ends, length = accumulate(weights.values())
    for step in count(1):
        fraction = (start + step * _GOLDEN_STEP) % 1
        yield keys[bisect(ends, fraction * length)]
