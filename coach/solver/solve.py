"""Solve a table: every action's value, the best chart, and its house edge."""

from array import array
from dataclasses import replace
from itertools import product

import numpy as np
from numpy.typing import ArrayLike

from coach.game.actions import after_hit_rules_for, all_after_hit_rules, usual_after_hit_rules
from coach.game.cards import Composition, full_shoe
from coach.game.rules import Rules
from coach.solver import hands
from coach.solver.dealer import DealerChances, dealer_chances_for
from coach.solver.edge import HouseEdgeCalculator
from coach.solver.hands import HIT, Floats
from coach.solver.splits import SplitPlay, split_nets, split_situation
from coach.solver.unsplit import UnsplitValues
from coach.strategy.values import SIZE_BIT, STAKES, ActionValues, Solution, ValueArrays

_PAIRS = hands.TWO_CARDS.diagonal()  # the ten hands that are pairs, aces first
# `ValueArrays` lists the hands in the order of these keys, which puts the shortest hands first.
_STORED_KEYS = hands.KEYS | (hands.SIZE << SIZE_BIT)
_STORED_ORDER = np.argsort(_STORED_KEYS)


def solve(rules: Rules, shoe: Composition | None = None) -> Solution:
    """Work out every action's exact value, the best chart, and that chart's house edge.

    The cards come from a full shoe, unless another is given.
    """
    shoe = shoe or full_shoe(rules.decks)
    dealer = dealer_chances_for(rules, shoe)
    unsplit = UnsplitValues(rules, dealer)
    values = ActionValues(rules, shoe, _value_arrays(rules, dealer, unsplit))
    chart = values.best_chart()
    return Solution(values, chart, HouseEdgeCalculator(values, unsplit).house_edge(chart))


def _value_arrays(rules: Rules, dealer: DealerChances, unsplit: UnsplitValues) -> ValueArrays:
    """Every action's value and chance of a push, with the best play after it, as flat arrays."""
    das_reversed = replace(rules, double_after_split=not rules.double_after_split)
    split = split_nets(rules, dealer, _best_split_plays(rules, unsplit))
    split_otherwise = split_nets(das_reversed, dealer, _best_split_plays(das_reversed, unsplit))

    stood = unsplit.stood
    doubled = unsplit.doubled
    stand_nets = unsplit.wins_minus_losses(stood.returns)
    doubling_hands = _STORED_ORDER[: len(unsplit.doubling_hands)]

    best = [unsplit.best_play(after_hit) for after_hit in all_after_hit_rules(rules)]
    later_plays = [plays for plays, _ in best]
    hit_nets = np.array([nets[HIT] for _, nets in best])
    hit_pushes = np.array(
        [unsplit.after_a_hit(stood.pushes, doubled.pushes, plays) for plays in later_plays]
    )
    # With no free hands and no doubling after a hit, wins minus losses is just the hit's value.
    hit_leads = []
    if len(later_plays) > 1:
        hit_leads = [_wins_minus_losses_of_hit(unsplit, plays) for plays in later_plays]

    return ValueArrays(
        keys=array("q", _STORED_KEYS[_STORED_ORDER].tobytes()),
        stand=_flat_array(unsplit.value_per_bet(stand_nets)[_STORED_ORDER]),
        hit=_flat_array(unsplit.value_per_bet(hit_nets)[:, _STORED_ORDER]),
        double=_flat_array(unsplit.value_per_bet(unsplit.paid_double_net)[doubling_hands]),
        split=_flat_array(unsplit.value_per_bet(split, _PAIRS)),
        stand_push=_flat_array(unsplit.condition_on_deal(stood.pushes)[_STORED_ORDER]),
        hit_push=_flat_array(unsplit.condition_on_deal(hit_pushes)[:, _STORED_ORDER]),
        double_push=_flat_array(unsplit.condition_on_deal(doubled.pushes)[doubling_hands]),
        split_otherwise=_flat_array(unsplit.value_per_bet(split_otherwise, _PAIRS)),
        hit_lead=_flat_array(hit_leads),
        by_cards=_flat_array(
            _mean_values_by_length(rules, unsplit) if rules.charted_card_counts else []
        ),
    )


def _flat_array(figures: ArrayLike) -> "array[float]":
    """Flatten the figures into a standard library array, which can be read without NumPy."""
    return array("d", np.asarray(figures, dtype=float).tobytes())


def _wins_minus_losses_of_hit(unsplit: UnsplitValues, later_plays: hands.Plays) -> Floats:
    """For each hand and upcard, the chance of winning after a hit minus the chance of losing.

    `later_plays` says how each hand is played after the hit, indexed [hand, upcard].
    """
    returns = unsplit.after_a_hit(unsplit.stood.returns, unsplit.doubled.returns, later_plays)
    return unsplit.value_per_bet(unsplit.wins_minus_losses(returns))[_STORED_ORDER]


def _mean_values_by_length(rules: Rules, unsplit: UnsplitValues) -> Floats:
    """Each play's mean value over the hands that share a total and a number of cards.

    Hands are weighted by how often the best play hits into them. A hand that only a mistake leads
    to gets a tiny weight, so that it matters only where there is no other. A pair of aces is split,
    so no hand starts from one. The result is indexed [free hand, cards, soft, total, play, upcard].
    """
    starts = np.zeros((hands.BUST, 10), dtype=np.int32)
    np.add.at(starts, hands.TWO_CARDS, 1)
    starts[_PAIRS[0]] = 0
    by_any_play = hands.orders_of_reaching(starts, hands.may_draw(rules))
    groups = (np.minimum(hands.SIZE, rules.long_hand), hands.SOFT.astype(int), hands.POINTS)
    means = []
    for after_hit in usual_after_hit_rules(rules):
        later_plays, nets = unsplit.best_play(after_hit)
        by_best_play = hands.orders_of_reaching(starts, later_plays == HIT)
        weights = (by_best_play + 1e-9 * by_any_play) * unsplit.chance_of_deal()
        # The weights are summed along with the weighted values, as if they were one more play.
        figures = np.stack([*unsplit.value_per_bet(nets) * weights, weights], axis=1)
        sums = np.zeros((rules.long_hand + 1, 2, 22, len(STAKES) + 1, 10))
        np.add.at(sums, groups, figures)
        value, weight = np.split(sums[rules.charted_card_counts], [-1], axis=3)
        means.append(np.divide(value, weight, out=np.zeros_like(value), where=weight > 0))
    return np.array(means)


def _best_split_plays(rules: Rules, unsplit: UnsplitValues) -> list[SplitPlay]:
    """How to play the hands of a split: each as the same cards would best be played unsplit.

    The first entry is for a hand with the player's own stake. At a Free Bet table, a second is for
    a hand that the house staked.
    """
    split_plays = []
    for free, _ in usual_after_hit_rules(rules):
        plays = np.empty((hands.BUST, 10, 10), dtype=np.int8)
        for pair, second in product(range(10), repeat=2):
            situation = split_situation(rules, pair, second, upcard=0, free=free)
            hand = hands.TWO_CARDS[pair, second]
            later_plays, nets = unsplit.best_play(after_hit_rules_for(rules, situation))
            if second == 0:  # once for each pair; its two-card hands are then overwritten
                plays[:, pair] = later_plays
            is_legal = [[play in situation.legal] for play in STAKES]
            plays[hand, pair] = np.where(is_legal, nets[:, hand], -np.inf).argmax(axis=0)
        split_plays.append(SplitPlay(np.ones((10, 10), dtype=bool), plays))
    return split_plays
