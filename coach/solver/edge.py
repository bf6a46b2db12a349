"""The house edge of any chart."""

from functools import cache, partial
from itertools import combinations_with_replacement

import numpy as np

from coach.game.actions import Action, situation_at
from coach.game.cards import VALUE_RANKS, VALUES
from coach.game.payout import NATURAL, SURRENDERED, Finished, decided_nets
from coach.game.rules import Rules
from coach.solver import hands
from coach.solver.dealer import Deals, dealer_at
from coach.solver.hands import Flags, Floats
from coach.solver.splits import SplitPlay, split_hand, split_nets
from coach.solver.unsplit import Unsplit
from coach.strategy.chart import CODES, ROWS, Cell, Chart, Kind
from coach.strategy.values import Values


class Pricer:
    """Prices charts at one table, sharing the work that is the same for all of them."""

    def __init__(self, values: Values, unsplit: Unsplit | None = None) -> None:
        rules = values.rules
        self._values = values
        self._dealer = dealer_at(rules, values.shoe)
        self._unsplit = unsplit or Unsplit(rules, self._dealer)
        self._split_hand = cache(partial(split_hand, rules))
        self._openings = [
            (first, second, up, situation_at(rules, cards, VALUE_RANKS[up]))
            for first, second in combinations_with_replacement(range(10), 2)
            if hands.TWO_CARDS[first, second] != hands.BLACKJACK
            for cards in [(VALUE_RANKS[first], VALUE_RANKS[second])]
            for up in range(10)
        ]

    def house_edge(self, chart: Chart) -> float:
        """The expected loss per unit bet of playing the chart as written."""
        rules, unsplit = self._values.rules, self._unsplit
        hits_later = _chart_hits(chart) & hands.may_draw(rules)
        lost = unsplit.lost_to_blackjack()
        nets = {
            Action.STAND: unsplit.stand - lost,
            Action.HIT: unsplit.hit(hits_later) - lost,
            Action.DOUBLE: unsplit.double - lost,
            Action.SURRENDER: _decided(rules, SURRENDERED, unsplit.deals),
            Action.SPLIT: -lost,
        }
        splits = np.zeros((10, 10), dtype=bool)
        naturals = Deals(*(2 * chances[hands.BLACKJACK].sum() for chances in unsplit.deals))
        win = _decided(rules, NATURAL, naturals)
        for first, second, up, situation in self._openings:
            action = self._values.play(chart, situation)
            win += (1 if first == second else 2) * nets[action][hands.TWO_CARDS[first, second], up]
            if action is Action.SPLIT:
                splits[first, up] = True

        if splits.any():
            play = self._split_play(chart, splits, hits_later)
            split = split_nets(rules, self._dealer, play)
            for pair in range(10):
                win += split[rules.hand_limit(VALUE_RANKS[pair]) - 2, pair].sum()
        return -float(win)

    def _split_play(self, chart: Chart, splits: Flags, hits_later: Flags) -> SplitPlay:
        """Where the chart does not split, no hand is played, and the net win comes out as zero."""
        plays = {action: np.zeros((10, 10, 10), dtype=bool) for action in Action}
        for pair, upcard in np.argwhere(splits).tolist():
            for second in range(10):
                play = self._values.play(chart, self._split_hand(pair, second, upcard))
                plays[play][pair, second, upcard] = True
        return SplitPlay(plays[Action.STAND], plays[Action.HIT], plays[Action.DOUBLE], hits_later)


def _decided(rules: Rules, hand: Finished, deals: Deals) -> Floats:
    """The net win over these deals, of a hand that the dealer does not draw against."""
    usual, against_blackjack = decided_nets(rules, hand)
    return (usual - against_blackjack) * deals.no_blackjack + against_blackjack * deals.dealt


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
