"""Solve a table: every action's value, the best chart, and the house edge of any chart."""

from array import array
from itertools import combinations_with_replacement

import numpy as np

from coach.game.actions import Action, situation_at
from coach.game.cards import VALUES, Composition, full_shoe, rank_worth
from coach.game.rules import Rules
from coach.solver import hands
from coach.solver.dealer import Dealer, dealer_at
from coach.solver.hands import Flags, Floats
from coach.solver.splits import SplitPlay, split_hand, split_nets
from coach.solver.unsplit import Unsplit
from coach.strategy.chart import CODES, ROWS, Cell, Chart, Kind
from coach.strategy.values import Figures, Solution, Values

_PAIRS = hands.TWO_CARDS.diagonal()


def solve(rules: Rules, shoe: Composition | None = None) -> Solution:
    """From a full shoe, unless another is given."""
    shoe = shoe or full_shoe(rules.decks)
    dealer = dealer_at(rules, shoe)
    unsplit = Unsplit(rules, dealer)
    values = Values(rules, shoe, _best_figures(rules, dealer, unsplit))
    chart = values.best_chart()
    return Solution(values, chart, _house_edge(values, chart, dealer, unsplit))


def house_edge(values: Values, chart: Chart) -> float:
    """The expected loss per unit bet of playing the chart as written, from these values' shoe."""
    dealer = dealer_at(values.rules, values.shoe)
    return _house_edge(values, chart, dealer, Unsplit(values.rules, dealer))


def _best_figures(rules: Rules, dealer: Dealer, unsplit: Unsplit) -> Figures:
    hit = unsplit.hit()
    split = split_nets(rules, dealer, _best_split_play(rules, unsplit, hit))
    # With no cards, a player wins just when the dealer busts: twice that chance is returned.
    busts = dealer.returns(hands.KEYS[:1], hands.POINTS[:1]) / 2
    return Figures(
        keys=array("q", hands.KEYS[hands.BY_KEY].tobytes()),
        stand=_flat(unsplit.value(unsplit.stand)[hands.BY_KEY]),
        hit=_flat(unsplit.value(hit)[hands.BY_KEY]),
        double=_flat(unsplit.value(unsplit.double[hands.TWO_CARDS], hands.TWO_CARDS)),
        split=_flat(unsplit.value(split, _PAIRS)),
        dealer_busts=_flat(unsplit.given(busts, slice(1))),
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
    hits_later = (hit > unsplit.stand) & (hands.POINTS[:, None] < 21)
    return SplitPlay(best == 0, best == 1, best == 2, hits_later)


def _house_edge(values: Values, chart: Chart, dealer: Dealer, unsplit: Unsplit) -> float:
    rules = values.rules
    hits_later = _chart_hits(chart)
    nets = {
        Action.STAND: unsplit.stand,
        Action.HIT: unsplit.hit(hits_later),
        Action.DOUBLE: unsplit.double,
    }
    dealt, no_blackjack = unsplit.chances
    lost = unsplit.lost_to_blackjack()
    splits = np.zeros((10, 10), dtype=bool)
    win = 0.0
    for first, second in combinations_with_replacement(range(10), 2):
        hand, orders = hands.TWO_CARDS[first, second], 1 if first == second else 2
        if hand == hands.BLACKJACK:
            win += orders * float(rules.blackjack_pays) * no_blackjack[hand].sum()
            continue
        cards = (rank_worth(first + 1), rank_worth(second + 1))
        for up in range(10):
            action = values.play(chart, situation_at(rules, cards, rank_worth(up + 1)))
            if action is Action.SURRENDER:
                saved = dealt if rules.early_surrender else no_blackjack
                net = saved[hand, up] / 2 - dealt[hand, up]
            elif action is Action.SPLIT:
                splits[first, up] = True
                net = -lost[hand, up]
            else:
                net = nets[action][hand, up] - lost[hand, up]
            win += orders * net

    split = split_nets(rules, dealer, _chart_split_play(values, chart, splits, hits_later))
    for pair in range(10):
        win += split[rules.hand_limit(rank_worth(pair + 1)) - 2, pair].sum()
    return -float(win)


def _chart_hits(chart: Chart) -> Flags:
    """[hand, upcard]: where the chart hits a hand that can only hit or stand."""
    hits = np.zeros((22, 2, 10), dtype=bool)
    for row in ROWS:
        if row.kind is not Kind.PAIRS:
            hits[row.number, int(row.kind is Kind.SOFT)] = [
                Action.HIT in CODES[chart[Cell(row, upcard)]] for upcard in VALUES
            ]
    by_hand: Flags = hits[hands.POINTS, hands.SOFT.astype(int)]
    return by_hand


def _chart_split_play(values: Values, chart: Chart, splits: Flags, hits_later: Flags) -> SplitPlay:
    """Where the chart does not split, no hand is played, and the net win comes out as zero."""
    plays = {action: np.zeros((10, 10, 10), dtype=bool) for action in Action}
    for pair, upcard in np.argwhere(splits).tolist():
        for second in range(10):
            play = values.play(chart, split_hand(values.rules, pair, second, upcard))
            plays[play][pair, second, upcard] = True
    return SplitPlay(plays[Action.STAND], plays[Action.HIT], plays[Action.DOUBLE], hits_later)
