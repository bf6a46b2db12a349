"""The exact house edge of any chart, mistakes included."""

from collections.abc import Iterator, Mapping
from functools import cache, partial
from itertools import combinations_with_replacement

import numpy as np

from coach.game.actions import (
    Action,
    AfterHitRules,
    Situation,
    after_hit_rules_for,
    all_after_hit_rules,
    situation_at,
    usual_after_hit_rules,
)
from coach.game.cards import VALUE_RANKS
from coach.game.payout import NATURAL, SURRENDERED, FinishedHand, fixed_outcome_nets
from coach.game.rules import Rules
from coach.solver import hands
from coach.solver.dealer import DealChances, dealer_chances_for
from coach.solver.hands import DOUBLE, HIT, STAND, Flags, Floats, Plays
from coach.solver.splits import SplitPlay, split_nets, split_situation
from coach.solver.unsplit import UnsplitValues
from coach.strategy.chart import CELLS, CODES, Cell, Chart, HandCondition, Row, RowKind
from coach.strategy.values import STAKES, ActionValues

_HAND_LENGTHS = range(22)  # in cards


class HouseEdgeCalculator:
    """Finds the house edge of charts at one table, sharing the work that is the same for all."""

    def __init__(self, values: ActionValues, unsplit: UnsplitValues | None = None) -> None:
        """Prepare to find house edges for the rules and the shoe of `values`.

        `unsplit` is the solver's working for stands, hits and doubles there. Pass it if it is at
        hand, to save working it out again.
        """
        rules = values.rules
        self._values = values
        self._dealer = dealer_chances_for(rules, values.shoe)
        self._unsplit = unsplit or UnsplitValues(rules, self._dealer)
        self._split_situation = cache(partial(split_situation, rules))
        self._openings = list(_opening_deals(rules))

    def house_edge(self, chart: Chart) -> float:
        """The expected loss per unit bet of playing the chart as written."""
        rules = self._values.rules
        unsplit = self._unsplit
        later_plays = {
            after_hit: _plays_after_a_hit(rules, chart, after_hit)
            for after_hit in all_after_hit_rules(rules)
        }
        real_and_free = usual_after_hit_rules(rules)
        real_hand = real_and_free[0]
        lost = unsplit.lost_to_blackjack()
        unsplit_nets = unsplit.nets(real_hand, later_plays[real_hand]) - lost
        nets = {
            **dict(zip(STAKES, unsplit_nets, strict=True)),
            Action.SURRENDER: _net_without_dealer_draws(rules, SURRENDERED, unsplit.deals),
            Action.SPLIT: -lost,  # the split hands themselves are added below
        }

        splits = np.zeros((10, 10), dtype=bool)
        naturals = DealChances(*(2 * chances[hands.BLACKJACK].sum() for chances in unsplit.deals))
        win = _net_without_dealer_draws(rules, NATURAL, naturals)
        for first, second, upcard, situation in self._openings:
            action = self._values.play(chart, situation)
            orders = 1 if first == second else 2
            win += orders * nets[action][hands.TWO_CARDS[first, second], upcard]
            if action is Action.SPLIT:
                splits[first, upcard] = True

        if splits.any():
            plays = [
                self._split_play(chart, splits, later_plays, free=after_hit.free)
                for after_hit in real_and_free
            ]
            nets_of_splits = split_nets(rules, self._dealer, plays)[0]
            for pair in range(10):
                resplits = rules.hand_limit(VALUE_RANKS[pair]) - 2
                win += nets_of_splits[resplits, pair].sum()
        return -float(win)

    def _split_play(
        self, chart: Chart, splits: Flags, later_plays: Mapping[AfterHitRules, Plays], *, free: bool
    ) -> SplitPlay:
        """How the chart plays the hands that come from each split, and which it splits again.

        Where the chart does not split, no hand is played, and the net win comes out as zero.

        `splits` says, by [pair, upcard], where the chart splits the first two cards. `later_plays`
        has its plays after a hit, by [hand, upcard], for each kind of hand. `free` asks about the
        hands that the house stakes, in Free Bet, instead of the player's own.
        """
        plays = np.zeros((hands.BUST, 10, 10), dtype=np.int8)
        resplits = splits.copy()
        for pair, upcard in np.argwhere(splits).tolist():
            dealt = [self._split_situation(pair, second, upcard, free=free) for second in range(10)]
            after_hit = after_hit_rules_for(self._values.rules, dealt[0])
            plays[:, pair, upcard] = later_plays[after_hit][:, upcard]
            plays[hands.TWO_CARDS[pair], pair, upcard] = [
                [*STAKES].index(self._values.play(chart, hand)) for hand in dealt
            ]
            cell = Cell(Row(RowKind.PAIRS, pair + 1, HandCondition(free)), upcard + 1)
            resplits[pair, upcard] = Action.SPLIT in CODES[chart[cell]]
        return SplitPlay(resplits, plays)


def _opening_deals(rules: Rules) -> Iterator[tuple[int, int, int, Situation]]:
    """Yield each two-card hand but blackjack against each upcard: card indexes, then situation.

    Each is (first card, second card, upcard, situation), with 0 for an ace to 9 for a ten. A hand
    comes in only one order.
    """
    for first, second in combinations_with_replacement(range(10), 2):
        if hands.TWO_CARDS[first, second] != hands.BLACKJACK:
            cards = (VALUE_RANKS[first], VALUE_RANKS[second])
            for upcard in range(10):
                yield first, second, upcard, situation_at(rules, cards, VALUE_RANKS[upcard])


def _net_without_dealer_draws(rules: Rules, hand: FinishedHand, deals: DealChances) -> Floats:
    """The net win over these deals of a hand that is settled at once: a natural or a surrender.

    `deals` holds each deal's chance, and its chance with no dealer's blackjack. The result is each
    deal's expected net win, in bets, times its chance.
    """
    usual, against_blackjack = fixed_outcome_nets(rules, hand)
    return (usual - against_blackjack) * deals.no_blackjack + against_blackjack * deals.dealt


def _plays_after_a_hit(rules: Rules, chart: Chart, after_hit: AfterHitRules) -> Plays:
    """What the chart does with each hand that has already been hit, indexed [hand, upcard].

    Each entry is STAND, HIT or DOUBLE. `after_hit` says whether the house staked the hand, and
    whether it may still double.
    """
    # Both are indexed [total, soft, number of cards, upcard].
    hits, doubles = np.zeros((2, 22, 2, len(_HAND_LENGTHS), 10), dtype=bool)
    for cell in (
        *CELLS,
        *chart.special_cells,
    ):  # a special cell overwrites the broader one before it
        (kind, total, condition), upcard = cell
        if kind is RowKind.PAIRS:
            continue
        is_special = any(condition)
        lengths = _lengths_matching(condition, free=after_hit.free) if is_special else slice(None)
        index = (total, int(kind is RowKind.SOFT), lengths, upcard - 1)
        actions = CODES[chart[cell]]
        hits[index] = Action.HIT in actions
        doubles[index] = Action.DOUBLE in actions
    each_hand = (hands.POINTS, hands.SOFT.astype(int), hands.SIZE)
    doubling = doubles[each_hand] & hands.may_double(rules) & after_hit.may_double
    hitting = hits[each_hand] & hands.may_draw(rules)
    return np.select([doubling, hitting], [DOUBLE, HIT], STAND).astype(np.int8)


def _lengths_matching(condition: HandCondition, *, free: bool) -> list[int]:
    """The numbers of cards with which a hand meets a row's condition, such as "4 or more cards".

    `free` says whether the house staked the hand. The list is empty if the condition differs on
    that.
    """
    return [cards for cards in _HAND_LENGTHS if condition.fits(cards, free=free)]
