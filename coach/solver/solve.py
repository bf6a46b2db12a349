"""Solve a table: every action's value, and the best chart."""

from array import array
from dataclasses import replace
from itertools import product

import numpy as np
from numpy.typing import ArrayLike

from coach.game.actions import footing_of, footings_at, usual_footings
from coach.game.cards import Composition, full_shoe
from coach.game.rules import Rules
from coach.solver import hands
from coach.solver.dealer import DealerChances, dealer_at
from coach.solver.edge import HouseEdgeCalculator
from coach.solver.hands import HIT, Floats
from coach.solver.splits import SplitPlay, split_hand, split_nets
from coach.solver.unsplit import UnsplitValues
from coach.strategy.values import SIZE_BIT, STAKES, ActionValues, Solution, ValueArrays

_PAIRS = hands.TWO_CARDS.diagonal()
_KEYS = hands.KEYS | hands.SIZE << SIZE_BIT
_IN_ORDER = np.argsort(_KEYS)


def solve(rules: Rules, shoe: Composition | None = None) -> Solution:
    """From a full shoe, unless another is given."""
    shoe = shoe or full_shoe(rules.decks)
    dealer = dealer_at(rules, shoe)
    unsplit = UnsplitValues(rules, dealer)
    values = ActionValues(rules, shoe, _best_figures(rules, dealer, unsplit))
    chart = values.best_chart()
    return Solution(values, chart, HouseEdgeCalculator(values, unsplit).house_edge(chart))


def _best_figures(rules: Rules, dealer: DealerChances, unsplit: UnsplitValues) -> ValueArrays:
    other = replace(rules, double_after_split=not rules.double_after_split)
    split, otherwise = (split_nets(r, dealer, _best_splits(r, unsplit)) for r in (rules, other))
    stood, doubled, doublers = unsplit.stood, unsplit.doubled, _IN_ORDER[: len(unsplit.doublers)]
    best = [unsplit.best(footing) for footing in footings_at(rules)]
    hits = np.array([nets[HIT] for _, nets in best])
    pushes = np.array([unsplit.after_a_hit(stood.pushes, doubled.pushes, on) for on, _ in best])
    return ValueArrays(
        keys=array("q", _KEYS[_IN_ORDER].tobytes()),
        stand=_flat(unsplit.value(unsplit.lead(stood.returns))[_IN_ORDER]),
        hit=_flat(unsplit.value(hits)[:, _IN_ORDER]),
        double=_flat(unsplit.value(unsplit.paid_double)[doublers]),
        split=_flat(unsplit.value(split, _PAIRS)),
        stand_push=_flat(unsplit.given(stood.pushes)[_IN_ORDER]),
        hit_push=_flat(unsplit.given(pushes)[:, _IN_ORDER]),
        double_push=_flat(unsplit.given(doubled.pushes)[doublers]),
        split_otherwise=_flat(unsplit.value(otherwise, _PAIRS)),
        hit_lead=_flat([_hit_lead(unsplit, later) for later, _ in best] if best[1:] else []),
        by_cards=_flat(_by_cards(rules, unsplit) if rules.card_counts else []),
    )


def _flat(figures: ArrayLike) -> "array[float]":
    return array("d", np.asarray(figures, dtype=float).tobytes())


def _hit_lead(unsplit: UnsplitValues, later: hands.Plays) -> Floats:
    returns = unsplit.after_a_hit(unsplit.stood.returns, unsplit.doubled.returns, later)
    return unsplit.value(unsplit.lead(returns))[_IN_ORDER]


def _by_cards(rules: Rules, unsplit: UnsplitValues) -> Floats:
    """Each play's mean value over the hands of one total and length, by how often hits lead there.

    A hand that only a mistake leads to counts where there is no other. Aces are split, so a
    hand of nothing else is left out.
    """
    starts = np.zeros((hands.BUST, 10), dtype=np.int32)
    np.add.at(starts, hands.TWO_CARDS, 1)
    starts[_PAIRS[0]] = 0
    anyhow = hands.orders_of_reaching(starts, hands.may_draw(rules))
    places = np.minimum(hands.SIZE, rules.long_hand), hands.SOFT.astype(int), hands.POINTS
    means = []
    for later, nets in map(unsplit.best, usual_footings(rules)):
        weights = (hands.orders_of_reaching(starts, later == HIT) + 1e-9 * anyhow) * unsplit.known()
        figures = np.stack([*unsplit.value(nets) * weights, weights], axis=1)
        sums = np.zeros((rules.long_hand + 1, 2, 22, len(STAKES) + 1, 10))
        np.add.at(sums, places, figures)
        worth, weight = np.split(sums[rules.card_counts], [-1], axis=3)
        means.append(np.divide(worth, weight, out=np.zeros_like(worth), where=weight > 0))
    return np.array(means)


def _best_splits(rules: Rules, unsplit: UnsplitValues) -> list[SplitPlay]:
    """Each split hand is played as the same cards would best be played unsplit."""
    found = []
    for free, _ in usual_footings(rules):
        plays = np.empty((hands.BUST, 10, 10), dtype=np.int8)
        for pair, second in product(range(10), repeat=2):
            hand = split_hand(rules, pair, second, 0, free=free)
            held = hands.TWO_CARDS[pair, second]
            later, nets = unsplit.best(footing_of(rules, hand))
            if not second:
                plays[:, pair] = later
            legal = [[play in hand.legal] for play in STAKES]
            plays[held, pair] = np.where(legal, nets[:, held], -np.inf).argmax(axis=0)
        found.append(SplitPlay(np.ones((10, 10), dtype=bool), plays))
    return found
