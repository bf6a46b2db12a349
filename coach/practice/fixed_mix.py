"""A deal that is the same for every player, so that the scores of two runs can be compared."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import accumulate, count, islice
from math import sqrt
from random import Random
from typing import TypeVar

from coach.game.actions import Action
from coach.learning.decisions import Decision
from coach.learning.stats import ONE_KEY
from coach.practice import quiz
from coach.practice.exam import clear_cut_hand
from coach.strategy.chart import RowKind
from coach.strategy.grading import Grader

_SELDOM = 0.15  # the weight of a plain or a rare decision, where any other has 1
_PACK = 8  # hands that are shuffled together
_GOLDEN_STEP = (sqrt(5) - 1) / 2
T = TypeVar("T")


class FixedMix:
    """Each decision has a fixed share of the hands.

    Every run gets the same kinds of hand, such as soft doubles, pack by pack. Chance decides their
    order within a pack, and which hand of its kind each one is.
    """

    def __init__(self, shares: Mapping[Decision, float]) -> None:
        """The shares add up to 1."""
        self._shares = shares

    @property
    def takes_one_key(self) -> bool:
        """Whether a single play answers nearly every hand."""
        return max(_by_play(self._shares).values()) >= ONE_KEY

    def decisions(self, rng: Random) -> Iterator[Decision]:
        """Without end."""
        kinds: dict[tuple[Action, RowKind], dict[Decision, float]] = defaultdict(dict)
        for decision in sorted(self._shares, key=lambda one: (one.item.play, one.item.cell)):
            kind = decision.item.play, decision.item.cell.row.kind
            kinds[kind][decision] = self._shares[decision]
        next_kind = _evenly({kind: sum(shares.values()) for kind, shares in kinds.items()}, 0)
        next_of = {kind: _evenly(shares, rng.random()) for kind, shares in kinds.items()}
        while True:
            pack = [next(next_of[kind]) for kind in islice(next_kind, _PACK)]
            rng.shuffle(pack)
            yield from pack

    def source(self, grader: Grader, rng: Random) -> quiz.SituationSource:
        """Two fresh cards where a decision has them, and if possible with just one right answer."""
        hands = (
            clear_cut_hand(grader, decision, rng)
            or quiz.telling_hand(grader.rules, decision, None, None, rng)
            for decision in self.decisions(rng)
        )
        return lambda _: next(hands)


def natural_mix(decisions: Sequence[Decision]) -> FixedMix:
    """Each as often as a shoe deals it."""
    total = sum(decision.frequency for decision in decisions)
    return FixedMix({decision: decision.frequency / total for decision in decisions})


def balanced_mix(decisions: Sequence[Decision], featured: Collection[Action] = ()) -> FixedMix:
    """The `featured` plays get half of the hands, as they do in a drill of those plays."""
    weights = {one: _SELDOM if one.obvious or one.rare else 1.0 for one in decisions}
    totals = _by_play(weights)
    # The square root keeps the commonest play from being a good guess.
    roots = {play: sqrt(total) for play, total in totals.items()}
    taking = {play: root for play, root in roots.items() if play in featured}
    others = {play: root for play, root in roots.items() if play not in featured}
    halves = [half for half in (taking, others) if half]
    for_each_weight = {
        play: root / sum(half.values()) / len(halves) / totals[play]
        for half in halves
        for play, root in half.items()
    }
    return FixedMix({one: weights[one] * for_each_weight[one.item.play] for one in decisions})


def _by_play(weights: Mapping[Decision, float]) -> dict[Action, float]:
    totals: dict[Action, float] = defaultdict(float)
    for decision, weight in weights.items():
        totals[decision.item.play] += weight
    return totals


def _evenly(weights: Mapping[T, float], start: float) -> Iterator[T]:
    """Things without end, so that even a short stretch has each in close to its proportion.

    They lie along a line, each as long as its weight. From the `start`, between 0 and 1, the line
    is walked in steps of the golden ratio, wrapping round.
    """
    things = list(weights)
    *ends, length = accumulate(weights.values())
    for step in count(1):
        yield things[bisect(ends, (start + step * _GOLDEN_STEP) % 1 * length)]
