"""Each action's expected value, looked up without NumPy in the arrays that the solver made.

A value is the expected win per unit of initial bet, from the given shoe less this hand and the
upcard, with the best play afterwards. Where the dealer has peeked, it assumes no blackjack.
"""

from array import array
from bisect import bisect_left
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from coach.game.actions import (
    Action,
    Situation,
    after_hit_rules_for,
    all_after_hit_rules,
    cannot_afford_split,
    is_free_double,
)
from coach.game.cards import (
    ACE,
    TEN,
    UPCARDS,
    VALUE,
    VALUE_RANKS,
    Composition,
    is_blackjack,
    rank_of_value,
)
from coach.game.payout import (
    NATURAL,
    SURRENDERED,
    FinishedHand,
    fixed_outcome_nets,
    taken_by_blackjack,
)
from coach.game.rules import Rules
from coach.strategy.chart import (
    CELLS,
    CODES,
    Cell,
    Chart,
    RowKind,
    code_for,
    hands_in,
    possible_special_rows,
    situation_in_cell,
)

# The bets at stake in each play that ends in a single win, push or loss.
STAKES = {Action.STAND: 1, Action.HIT: 1, Action.DOUBLE: 2}
# A hand's key is an integer that packs how many cards it has of each of the ten values.
KEY_BITS = 5  # for each of those ten counts
SIZE_BIT = 10 * KEY_BITS  # in `ValueArrays`, a key also has the number of cards, from this bit up
# What one card of each rank adds to a hand's key.
_CARD_KEY = {rank: 1 << SIZE_BIT | 1 << KEY_BITS * (value - 1) for rank, value in VALUE.items()}
_BLACKJACK_HOLE_CARD = {ACE: "10", TEN: "A"}  # by upcard, the hole card that makes a blackjack


class ValueArrays(NamedTuple):
    """The solver's results, as flat arrays.

    The brackets give each array's dimensions, and the last index is the upcard's value less one.
    Standing and doubling are given for real money. What a free stake wins follows from that.
    """

    keys: "array[int]"  # the key of every hand of 21 or less, ascending, and so the shortest first
    stand: "array[float]"  # [hand, upcard]
    hit: "array[float]"  # [each of the table's AfterHitRules, hand, upcard]
    double: "array[float]"  # [hand, upcard], as far as the longest hand that may double
    split: "array[float]"  # [free hand, re-splits allowed, pair, upcard]
    stand_push: "array[float]"  # the chance of a push, indexed as the action's value is
    hit_push: "array[float]"
    double_push: "array[float]"
    split_otherwise: "array[float]"  # as `split`, with the rule on double after split reversed
    hit_lead: (
        "array[float]"  # a hit's chance to win less its chance to lose; empty if that is `hit`
    )
    by_cards: "array[float]"  # mean values: [free hand, cards, soft, total, play, upcard]


class OutcomeChances(NamedTuple):
    """The chances that a play wins, pushes and loses."""

    win: float
    push: float
    lose: float


@dataclass(frozen=True)
class ActionValues:
    """The expected value of any action on any hand, for one set of rules and one shoe."""

    rules: Rules
    shoe: Composition
    figures: ValueArrays

    def of(self, situation: Situation) -> dict[Action, float]:
        """The expected value of each legal action, in initial bets."""
        return {action: self.value(situation, action) for action in situation.legal}

    def value(self, situation: Situation, action: Action, share: float = 1.0) -> float:
        """The expected value of one action, in initial bets.

        `share` is the fraction of a full double, or of full insurance, that is staked.
        """
        match action:
            case Action.STAND if _is_natural(situation):
                return self._fixed_outcome_value(NATURAL, situation)
            case Action.STAND if situation.free:
                return self._win_chance(situation, action)
            case Action.STAND:
                return self.figures.stand[self._hand_index(situation)]
            case Action.HIT:
                return self.figures.hit[self._hit_index(situation)]
            case Action.DOUBLE:
                return self._double_value(situation, share)
            case Action.SPLIT:
                return self.figures.split[self._split_index(situation)]
            case Action.SURRENDER:
                return self._fixed_outcome_value(SURRENDERED, situation)
            case Action.INSURE:
                return share / 2 * (3 * dealer_blackjack_chance(self.shoe, situation) - 1)
            case Action.DECLINE:
                return 0.0

    def outcomes(self, situation: Situation) -> dict[Action, OutcomeChances]:
        """The chances to win, push and lose, for each of stand, hit and double that is legal."""
        chances: dict[Action, OutcomeChances] = {}
        for action in situation.legal:
            if action not in STAKES:
                continue
            lead = self.win_minus_loss_chance(situation, action)
            push = self.push_chance(situation, action)
            # Keep the chances in range. They stray only by rounding, or at a count far beyond
            # those that were solved.
            lead = max(-1.0, min(lead, 1.0))
            push = max(0.0, min(push, 1 - abs(lead)))
            win = max(0, 1 - push + lead) / 2
            lose = max(0, 1 - push - lead) / 2
            chances[action] = OutcomeChances(win, push, lose)
        return chances

    def win_minus_loss_chance(self, situation: Situation, action: Action) -> float:
        """The chance that a stand, hit or double wins, less the chance that it loses."""
        if _is_natural(situation):
            return 1 - self.push_chance(situation, action)
        if action is Action.HIT:
            leads = self.figures.hit_lead or self.figures.hit
            return leads[self._hit_index(situation)]
        if action is Action.STAND:
            return self.figures.stand[self._hand_index(situation)]
        double_value = self.figures.double[self._hand_index(situation)]
        return (double_value - self.chance_of_losing_first_bet_only(situation)) / 2

    def push_chance(self, situation: Situation, action: Action) -> float:
        """The chance that a stand, hit or double ends in a push."""
        if _is_natural(situation):
            return self.unpeeked_blackjack_chance(situation)
        if action is Action.HIT:
            return self.figures.hit_push[self._hit_index(situation)]
        pushes = self.figures.double_push if action is Action.DOUBLE else self.figures.stand_push
        return pushes[self._hand_index(situation)]

    def may_double_after_hitting(self, situation: Situation) -> bool:
        """Whether, after a hit, the best play on some later card is a double."""
        if not after_hit_rules_for(self.rules, situation).may_double:
            return False
        # Only a later double can make a hit worth more than its wins and losses at a single stake.
        if situation.free:
            at_single_stake = self._win_chance(situation, Action.HIT)
        else:
            at_single_stake = self.win_minus_loss_chance(situation, Action.HIT)
        return self.value(situation, Action.HIT) > at_single_stake + 1e-12

    def split_value_with_das_reversed(self, situation: Situation) -> float:
        """The value that a split would have if the rule on double after split were reversed."""
        return self.figures.split_otherwise[self._split_index(situation)]

    def play(self, chart: Chart, situation: Situation) -> Action:
        """The chart's play for a hand, or the most valuable one if the chart does not cover it.

        The chart does not cover a pair that the bankroll is too small to split, or a hand on which
        none of its cell's actions is available.
        """
        if not cannot_afford_split(self.rules, situation):
            charted_play = chart.play(situation)
            if charted_play:
                return charted_play
        return max(situation.fully_affordable, key=lambda action: self.value(situation, action))

    def in_cell(self, cell: Cell) -> dict[Action, float]:
        """Each legal action's mean value over a chart cell's hands, weighted by their chance."""
        when = cell.row.when
        legal = situation_in_cell(self.rules, cell, hands_in(cell.row)[0]).legal
        if when.cards:
            return self._means_by_card_count(cell, legal)
        upcard = rank_of_value(cell.upcard)
        weighted_hands = []
        for cards in hands_in(cell.row):
            hand = (
                situation_in_cell(self.rules, cell, cards)
                if when.free
                else Situation(cards, upcard)
            )
            weighted_hands.append((hand, deal_chance(self.shoe, cards, (upcard,))))
        total_weight = sum(weight for _, weight in weighted_hands)
        if not total_weight:  # this shoe cannot deal any of the hands, so just rank standing first
            return {action: -0.0 if action is Action.STAND else -1.0 for action in legal}
        means = {}
        for action in legal:
            total = sum([weight * self.value(hand, action) for hand, weight in weighted_hands])
            means[action] = total / total_weight
        return means

    def _means_by_card_count(self, cell: Cell, legal: Sequence[Action]) -> dict[Action, float]:
        """Look up each legal action's mean value in a cell that is for a number of cards.

        Such a cell is, for example, hard 16 v 10 with 4 cards. The mean is over all its hands, in
        initial bets.
        """
        kind, total, when = cell.row
        card_counts = self.rules.charted_card_counts
        # Build the flat index one dimension at a time: [free hand, cards, soft, total, play].
        index = card_counts.index(when.cards)
        if when.free:
            index += len(card_counts)
        index = index * 2 + (1 if kind is RowKind.SOFT else 0)
        index = index * 22 + total
        index_by_play = {
            play: (index * len(STAKES) + offset) * 10 + cell.upcard - 1
            for offset, play in enumerate(STAKES)
        }
        return {play: self.figures.by_cards[index_by_play[play]] for play in legal}

    def best_chart(self) -> Chart:
        """The chart with the best code in every cell, and any exceptions that do better still.

        An exception is a cell only for hands that the house staked, or with a certain number of
        cards.
        """
        codes = {cell: best_code(self.in_cell(cell)) for cell in CELLS}
        for row in possible_special_rows(self.rules):
            for upcard in UPCARDS:
                cell = Cell(row, upcard)
                value_of = self.in_cell(cell)
                current_plays = Chart(codes).plays(cell, self.rules)
                # A pair that cannot be split is looked up by its total instead.
                is_looked_up = row.kind is not RowKind.PAIRS or Action.SPLIT in value_of
                if not is_looked_up or not set(current_plays) <= value_of.keys():
                    continue
                best = best_code(value_of)
                # The first choices are compared, and then the fallbacks if those are equal.
                best_values = [value_of[play] for play in CODES[best]]
                current_values = [value_of[play] for play in current_plays]
                if best_values > current_values:
                    codes[cell] = best
        return Chart(codes)

    def unpeeked_blackjack_chance(self, situation: Situation) -> float:
        """The chance that the dealer has a blackjack which will show only after the play."""
        return (
            0.0
            if self.rules.peeks(situation.upcard)
            else dealer_blackjack_chance(self.shoe, situation)
        )

    def chance_of_losing_first_bet_only(self, situation: Situation) -> float:
        """The chance that a double meets a dealer's blackjack which takes only the first bet."""
        blackjack_chance = self.unpeeked_blackjack_chance(situation)
        if not blackjack_chance:
            return 0.0
        takes = taken_by_blackjack(self.rules)
        if takes.double:
            return 0.0
        if not takes.busted:
            return blackjack_chance
        # The second bet is spared only if the double's card does not bust the hand.
        seen = (*situation.cards, situation.upcard, _BLACKJACK_HOLE_CARD[VALUE[situation.upcard]])
        highest_safe_value = 21 - sum([VALUE[rank] for rank in situation.cards])
        safe_ranks = VALUE_RANKS[:highest_safe_value]
        return blackjack_chance * sum(deal_chance(self.shoe, (rank,), seen) for rank in safe_ranks)

    @cached_property
    def _fixed_outcome_nets(self) -> dict[FinishedHand, tuple[float, float]]:
        """What a natural and a surrender each net: against any total, and against a blackjack."""
        return {hand: fixed_outcome_nets(self.rules, hand) for hand in (NATURAL, SURRENDERED)}

    def _fixed_outcome_value(self, hand: FinishedHand, situation: Situation) -> float:
        """The expected value of a natural or a surrender, allowing for a dealer's blackjack."""
        usual, against_blackjack = self._fixed_outcome_nets[hand]
        return usual + (against_blackjack - usual) * self.unpeeked_blackjack_chance(situation)

    def _hand_index(self, situation: Situation) -> int:
        """The index of this hand and upcard in the arrays for standing and doubling."""
        hand = bisect_left(self.figures.keys, sum([_CARD_KEY[rank] for rank in situation.cards]))
        return hand * 10 + VALUE[situation.upcard] - 1

    def _hit_index(self, situation: Situation) -> int:
        """The index of this hand and upcard in the flat arrays for hitting.

        Those arrays have a block for each combination, at this table, of whether the house staked
        the hand and whether it may double after a hit. Most tables have just one block.
        """
        block_size = len(self.figures.stand)
        index = self._hand_index(situation)
        if len(self.figures.hit) == block_size:
            return index
        block = all_after_hit_rules(self.rules).index(after_hit_rules_for(self.rules, situation))
        return block * block_size + index

    def _split_index(self, situation: Situation) -> int:
        """The index of this pair and upcard in the arrays for splitting."""
        rank = situation.cards[0]
        resplits = self.rules.hand_limit(rank) - situation.hands - 1
        first_block = self.rules.max_hands - 1 if situation.free else 0
        block = first_block + resplits
        return block * 100 + (VALUE[rank] - 1) * 10 + VALUE[situation.upcard] - 1

    def _double_value(self, situation: Situation, share: float) -> float:
        """The expected value of a double that adds this `share` of the bet.

        The first bet and the added one are valued apart, since either may be the house's money.
        """
        first_bet_only = self.chance_of_losing_first_bet_only(situation)
        real_bet_value = (self.figures.double[self._hand_index(situation)] + first_bet_only) / 2
        double_is_free = is_free_double(self.rules, situation.state)
        free_bet_value = 0.0
        if situation.free or double_is_free:
            free_bet_value = self._win_chance(situation, Action.DOUBLE)
        first_bet = free_bet_value if situation.free else real_bet_value - first_bet_only
        added_bet = free_bet_value if double_is_free else share * real_bet_value
        return first_bet + added_bet

    def _win_chance(self, situation: Situation, action: Action) -> float:
        """The chance that the action wins, which is also the value of a house-paid stake."""
        return (
            1 - self.push_chance(situation, action) + self.win_minus_loss_chance(situation, action)
        ) / 2


def _is_natural(situation: Situation) -> bool:
    """Whether the hand is a blackjack, and not just 21 after a split."""
    return situation.hands == 1 and is_blackjack(situation.cards)


class Solution(NamedTuple):
    """All that the solver knows about one set of playing rules, dealt from one shoe."""

    values: ActionValues
    chart: Chart
    house_edge: float

    def play(self, situation: Situation) -> Action:
        """The play that the solver's own chart gives for a hand."""
        return self.values.play(self.chart, situation)


Solver = Callable[[Rules], Solution]


def deal_chance(shoe: Composition, cards: Sequence[str], seen: Sequence[str]) -> float:
    """The chance that the next cards have these values, in this order, once `seen` are out."""
    removed = [VALUE[rank] for rank in seen]
    shoe_size = sum(shoe)
    chance = 1.0
    for rank in cards:
        value = VALUE[rank]
        left = max(0, shoe[value - 1] - removed.count(value))
        chance *= left / (shoe_size - len(removed))
        removed.append(value)
    return chance


def dealer_blackjack_chance(shoe: Composition, situation: Situation) -> float:
    """The chance that the dealer has blackjack, before any peek, given the hand and the upcard."""
    hole_card = _BLACKJACK_HOLE_CARD.get(VALUE[situation.upcard])
    if not hole_card:
        return 0.0
    return deal_chance(shoe, (hole_card,), (*situation.cards, situation.upcard))


def best_code(values: dict[Action, float], first: Action | None = None) -> str:
    """The chart code, such as `Dh`, for the most valuable action and its best fallback.

    If `first` is given, the code leads with that action instead.
    """
    ranked = sorted(values, key=values.__getitem__, reverse=True)
    return code_for(first or ranked[0], ranked)
