"""Solve a table: every action's value, and the best chart."""

from array import array
from dataclasses import replace

import numpy as np

from coach.game.actions import Action
from coach.game.cards import Composition, full_shoe
from coach.game.rules import Rules
from coach.solver import hands
from coach.solver.dealer import Dealer, dealer_at
from coach.solver.edge import Pricer
from coach.solver.hands import Floats
from coach.solver.splits import SplitPlay, split_hand, split_nets
from coach.solver.unsplit import Unsplit
from coach.strategy.values import Figures, Solution, Values

_PAIRS = hands.TWO_CARDS.diagonal()


def solve(rules: Rules, shoe: Composition | None = None) -> Solution:
    """From a full shoe, unless another is given."""
    shoe = shoe or full_shoe(rules.decks)
    dealer = dealer_at(rules, shoe)
    unsplit = Unsplit(rules, dealer)
    values = Values(rules, shoe, _best_figures(rules, dealer, unsplit))
    chart = values.best_chart()
    return Solution(values, chart, Pricer(values, unsplit).house_edge(chart))


def _best_figures(rules: Rules, dealer: Dealer, unsplit: Unsplit) -> Figures:
    hit = unsplit.hit()
    split = split_nets(rules, dealer, _best_split_play(rules, unsplit, hit))
    other = replace(rules, double_after_split=not rules.double_after_split)
    otherwise = split_nets(other, dealer, _best_split_play(other, unsplit, hit))
    stand_push, hit_push, double_push = unsplit.pushes(hit)
    return Figures(
        keys=array("q", hands.KEYS[hands.BY_KEY].tobytes()),
        stand=_flat(unsplit.value(unsplit.stand)[hands.BY_KEY]),
        hit=_flat(unsplit.value(hit)[hands.BY_KEY]),
        double=_flat(unsplit.value(unsplit.double[hands.TWO_CARDS], hands.TWO_CARDS)),
        split=_flat(unsplit.value(split, _PAIRS)),
        stand_push=_flat(unsplit.given(stand_push)[hands.BY_KEY]),
        hit_push=_flat(unsplit.given(hit_push)[hands.BY_KEY]),
        double_push=_flat(unsplit.given(double_push, hands.TWO_CARDS)),
        split_otherwise=_flat(unsplit.value(otherwise, _PAIRS)),
    )


def _flat(figures: Floats) -> "array[float]":
    return array("d", figures.tobytes())


def _best_split_play(rules: Rules, unsplit: Unsplit, hit: Floats) -> SplitPlay:
    """Each split hand is played as the same cards would best be played unsplit."""
    legal = [split_hand(rules, pair, second, 0).legal for pair in range(10) for second in range(10)]
    options = {Action.STAND: unsplit.stand, Action.HIT: hit, Action.DOUBLE: unsplit.double}
    nets = [
        np.where(
            np.reshape([action in actions for actions in legal], (10, 10, 1)),
            net[hands.TWO_CARDS],
            -np.inf,
        )
        for action, net in options.items()
    ]
    best = np.argmax(nets, axis=0)
    return SplitPlay(best == 0, best == 1, best == 2, unsplit.best_hits(hit))
