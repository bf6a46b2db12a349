"""The house edge of any chart."""

from collections.abc import Mapping
from functools import cache, partial
from itertools import combinations_with_replacement

import numpy as np

from coach.game.actions import (
    Action,
    AfterHitRules,
    footing_of,
    footings_at,
    situation_at,
    usual_footings,
)
from coach.game.cards import VALUE_RANKS
from coach.game.payout import NATURAL, SURRENDERED, FinishedHand, decided_nets
from coach.game.rules import Rules
from coach.solver import hands
from coach.solver.dealer import DealChances, dealer_at
from coach.solver.hands import DOUBLE, HIT, STAND, Flags, Floats, Plays
from coach.solver.splits import SplitPlay, split_hand, split_nets
from coach.solver.unsplit import UnsplitValues
from coach.strategy.chart import CELLS, CODES, Cell, Chart, HandCondition, Row, RowKind
from coach.strategy.values import STAKES, ActionValues

_LENGTHS = range(22)  # of a hand, in cards


class HouseEdgeCalculator:
    """Prices charts at one table, sharing the work that is the same for all of them."""

    def __init__(self, values: ActionValues, unsplit: UnsplitValues | None = None) -> None:
        rules = values.rules
        self._values = values
        self._dealer = dealer_at(rules, values.shoe)
        self._unsplit = unsplit or UnsplitValues(rules, self._dealer)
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
        later = {footing: _played_on(rules, chart, footing) for footing in footings_at(rules)}
        dealt, *_ = usual = usual_footings(rules)
        lost = unsplit.lost_to_blackjack()
        nets = {
            **dict(zip(STAKES, unsplit.nets(dealt, later[dealt]) - lost, strict=True)),
            Action.SURRENDER: _decided(rules, SURRENDERED, unsplit.deals),
            Action.SPLIT: -lost,
        }
        splits = np.zeros((10, 10), dtype=bool)
        naturals = DealChances(*(2 * chances[hands.BLACKJACK].sum() for chances in unsplit.deals))
        win = _decided(rules, NATURAL, naturals)
        for first, second, up, situation in self._openings:
            action = self._values.play(chart, situation)
            win += (1 if first == second else 2) * nets[action][hands.TWO_CARDS[first, second], up]
            if action is Action.SPLIT:
                splits[first, up] = True

        if splits.any():
            plays = [self._split_play(chart, splits, later, free=free) for free, _ in usual]
            split = split_nets(rules, self._dealer, plays)[0]
            for pair in range(10):
                win += split[rules.hand_limit(VALUE_RANKS[pair]) - 2, pair].sum()
        return -float(win)

    def _split_play(
        self, chart: Chart, splits: Flags, later: Mapping[AfterHitRules, Plays], *, free: bool
    ) -> SplitPlay:
        """Where the chart does not split, no hand is played, and the net win comes out as zero."""
        plays, again = np.zeros((hands.BUST, 10, 10), dtype=np.int8), splits.copy()
        for pair, up in np.argwhere(splits).tolist():
            dealt = [self._split_hand(pair, second, up, free=free) for second in range(10)]
            plays[:, pair, up] = later[footing_of(self._values.rules, dealt[0])][:, up]
            plays[hands.TWO_CARDS[pair], pair, up] = [
                [*STAKES].index(self._values.play(chart, hand)) for hand in dealt
            ]
            cell = Cell(Row(RowKind.PAIRS, pair + 1, HandCondition(free)), up + 1)
            again[pair, up] = Action.SPLIT in CODES[chart[cell]]
        return SplitPlay(again, plays)


def _decided(rules: Rules, hand: FinishedHand, deals: DealChances) -> Floats:
    """The net win over these deals, of a hand that the dealer does not draw against."""
    usual, against_blackjack = decided_nets(rules, hand)
    return (usual - against_blackjack) * deals.no_blackjack + against_blackjack * deals.dealt


def _played_on(rules: Rules, chart: Chart, footing: AfterHitRules) -> Plays:
    """[hand, upcard]: what the chart does with a hand that has been hit."""
    hits, doubles = np.zeros((2, 22, 2, len(_LENGTHS), 10), dtype=bool)
    for cell in (*CELLS, *chart.special):  # a narrower cell is laid over a broader one
        (kind, total, when), upcard = cell
        if kind is not RowKind.PAIRS:
            lengths = _fitting(when, free=footing.free) if any(when) else slice(None)
            place, plays = (
                (total, int(kind is RowKind.SOFT), lengths, upcard - 1),
                CODES[chart[cell]],
            )
            hits[place], doubles[place] = Action.HIT in plays, Action.DOUBLE in plays
    held = hands.POINTS, hands.SOFT.astype(int), hands.SIZE
    doubling = doubles[held] & hands.may_double(rules) & footing.doubles
    hitting = hits[held] & hands.may_draw(rules)
    return np.select([doubling, hitting], [DOUBLE, HIT], STAND).astype(np.int8)


def _fitting(when: HandCondition, *, free: bool) -> list[int]:
    return [cards for cards in _LENGTHS if when.fits(cards, free=free)]
