"""What each action is worth, looked up without NumPy in the figures that the solver left.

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
    doubles_free,
    footing_of,
    footings_at,
    kept_from_splitting,
)
from coach.game.cards import (
    ACE,
    TEN,
    UPCARDS,
    VALUE,
    VALUE_RANKS,
    Composition,
    is_blackjack,
    rank_worth,
)
from coach.game.payout import NATURAL, SURRENDERED, FinishedHand, decided_nets, taken_by_blackjack
from coach.game.rules import Rules
from coach.strategy.chart import (
    CELLS,
    CODES,
    Cell,
    Chart,
    RowKind,
    code_for,
    hands_in,
    posed,
    rows_set_apart,
)

STAKES = {Action.STAND: 1, Action.HIT: 1, Action.DOUBLE: 2}  # of the plays with one result
KEY_BITS = 5  # a hand's key packs its ten counts, this many bits each
SIZE_BIT = 10 * KEY_BITS  # in `ValueArrays`, the number of cards goes above them
_KEY = {rank: 1 << SIZE_BIT | 1 << KEY_BITS * (value - 1) for rank, value in VALUE.items()}
_HOLE_CARDS = {ACE: "10", TEN: "A"}  # that make a blackjack, by upcard


class ValueArrays(NamedTuple):
    """Flat arrays. The last index of each is the upcard's value less one.

    Standing and doubling are given for real money. What a free stake wins follows from that.
    """

    keys: "array[int]"  # every hand of 21 or less, ascending, and so the shortest first
    stand: "array[float]"  # [hand, upcard]
    hit: "array[float]"  # [footing, hand, upcard]
    double: "array[float]"  # [hand, upcard], as far as the longest hand that may double
    split: "array[float]"  # [free hand, re-splits allowed, pair, upcard]
    stand_push: "array[float]"  # the chance of a push, indexed as the action's value is
    hit_push: "array[float]"
    double_push: "array[float]"
    split_otherwise: "array[float]"  # as `split`, were the rule on doubling after it the other way
    hit_lead: "array[float]"  # wins less losses; empty where that is always the value
    by_cards: "array[float]"  # a cell's means: [free hand, cards, soft, total, play, upcard]


class OutcomeChances(NamedTuple):
    """How often a play ends each way."""

    win: float
    push: float
    lose: float


@dataclass(frozen=True)
class ActionValues:
    rules: Rules
    shoe: Composition
    figures: ValueArrays

    def of(self, situation: Situation) -> dict[Action, float]:
        return {action: self.value(situation, action) for action in situation.legal}

    def value(self, situation: Situation, action: Action, share: float = 1.0) -> float:
        """`share` is the part of a full double, or of full insurance, that is staked."""
        match action:
            case Action.STAND if _is_natural(situation):
                return self._decided(NATURAL, situation)
            case Action.STAND if situation.free:
                return self._wins(situation, action)
            case Action.STAND:
                return self.figures.stand[self._place(situation)]
            case Action.HIT:
                return self.figures.hit[self._hit_place(situation)]
            case Action.DOUBLE:
                return self._double(situation, share)
            case Action.SPLIT:
                return self.figures.split[self._split_place(situation)]
            case Action.SURRENDER:
                return self._decided(SURRENDERED, situation)
            case Action.INSURE:
                return share / 2 * (3 * dealer_blackjack(self.shoe, situation) - 1)
            case Action.DECLINE:
                return 0.0

    def outcomes(self, situation: Situation) -> dict[Action, OutcomeChances]:
        """For the plays that end in one result."""
        found: dict[Action, OutcomeChances] = {}
        for action in situation.legal:
            if action not in STAKES:
                continue
            lead, push = self.lead(situation, action), self.push(situation, action)
            # Neither bound is met but by rounding, or far past the counts that were solved.
            lead = max(-1.0, min(lead, 1.0))
            push = max(0.0, min(push, 1 - abs(lead)))
            found[action] = OutcomeChances(
                max(0, 1 - push + lead) / 2, push, max(0, 1 - push - lead) / 2
            )
        return found

    def lead(self, situation: Situation, action: Action) -> float:
        """The chance of a win, less that of a loss."""
        if _is_natural(situation):
            return 1 - self.push(situation, action)
        if action is Action.HIT:
            return (self.figures.hit_lead or self.figures.hit)[self._hit_place(situation)]
        if action is Action.STAND:
            return self.figures.stand[self._place(situation)]
        return (self.figures.double[self._place(situation)] - self.first_bet_only(situation)) / 2

    def push(self, situation: Situation, action: Action) -> float:
        if _is_natural(situation):
            return self.blackjack_to_come(situation)
        if action is Action.HIT:
            return self.figures.hit_push[self._hit_place(situation)]
        pushes = self.figures.double_push if action is Action.DOUBLE else self.figures.stand_push
        return pushes[self._place(situation)]

    def doubles_later(self, situation: Situation) -> bool:
        """Whether the best play after a hit is ever a double."""
        if not footing_of(self.rules, situation).doubles:
            return False
        ones = self._wins if situation.free else self.lead
        return self.value(situation, Action.HIT) > ones(situation, Action.HIT) + 1e-12

    def split_otherwise(self, situation: Situation) -> float:
        """The value of a split, were the rule on doubling after it the other way."""
        return self.figures.split_otherwise[self._split_place(situation)]

    def play(self, chart: Chart, situation: Situation) -> Action:
        """The chart's play: its cell's, or the best by value where no cell speaks for the hand."""
        if not kept_from_splitting(self.rules, situation) and (play := chart.play(situation)):
            return play
        return max(situation.in_full, key=lambda action: self.value(situation, action))

    def in_cell(self, cell: Cell) -> dict[Action, float]:
        """Each action's mean value over the cell's hands, weighted by their chance."""
        (kind, total, when), upcard = cell.row, rank_worth(cell.upcard)
        example = posed(self.rules, cell, hands_in(cell.row)[0])
        if when.cards:
            counts = self.rules.card_counts
            block = when.free * len(counts) + counts.index(when.cards)
            row = ((block * 2 + (kind is RowKind.SOFT)) * 22 + total) * len(STAKES)
            places = {play: 10 * n + cell.upcard - 1 for n, play in enumerate(STAKES, start=row)}
            return {play: self.figures.by_cards[places[play]] for play in example.legal}
        hands = [
            (
                posed(self.rules, cell, cards) if when.free else Situation(cards, upcard),
                deal_chance(self.shoe, cards, (upcard,)),
            )
            for cards in hands_in(cell.row)
        ]
        if not (chance := sum(weight for _, weight in hands)):  # this shoe cannot deal them
            return {action: -float(action is not Action.STAND) for action in example.legal}
        return {
            action: sum([weight * self.value(hand, action) for hand, weight in hands]) / chance
            for action in example.legal
        }

    def best_chart(self) -> Chart:
        codes = {cell: best_code(self.in_cell(cell)) for cell in CELLS}
        for cell in (Cell(row, upcard) for row in rows_set_apart(self.rules) for upcard in UPCARDS):
            worth, usual = self.in_cell(cell), Chart(codes).plays(cell, self.rules)
            is_read = cell.row.kind is not RowKind.PAIRS or Action.SPLIT in worth
            if is_read and set(usual) <= worth.keys():
                best = best_code(worth)
                if [worth[play] for play in CODES[best]] > [worth[play] for play in usual]:
                    codes[cell] = best
        return Chart(codes)

    def blackjack_to_come(self, situation: Situation) -> float:
        """The chance that the dealer has a blackjack which will show only after the play."""
        return 0.0 if self.rules.peeks(situation.upcard) else dealer_blackjack(self.shoe, situation)

    def first_bet_only(self, situation: Situation) -> float:
        """The chance of a loss that is the same whatever a double stakes."""
        to_come = self.blackjack_to_come(situation)
        if not to_come or (takes := taken_by_blackjack(self.rules)).double:
            return 0.0
        if not takes.busted:
            return to_come
        seen = (*situation.cards, situation.upcard, _HOLE_CARDS[VALUE[situation.upcard]])
        room = 21 - sum([VALUE[rank] for rank in situation.cards])
        return to_come * sum(deal_chance(self.shoe, (rank,), seen) for rank in VALUE_RANKS[:room])

    @cached_property
    def _decided_nets(self) -> dict[FinishedHand, tuple[float, float]]:
        return {hand: decided_nets(self.rules, hand) for hand in (NATURAL, SURRENDERED)}

    def _decided(self, hand: FinishedHand, situation: Situation) -> float:
        usual, against_blackjack = self._decided_nets[hand]
        return usual + (against_blackjack - usual) * self.blackjack_to_come(situation)

    def _place(self, situation: Situation) -> int:
        hand = bisect_left(self.figures.keys, sum([_KEY[rank] for rank in situation.cards]))
        return hand * 10 + VALUE[situation.upcard] - 1

    def _hit_place(self, situation: Situation) -> int:
        size, place = len(self.figures.stand), self._place(situation)
        if len(self.figures.hit) == size:
            return place
        return footings_at(self.rules).index(footing_of(self.rules, situation)) * size + place

    def _split_place(self, situation: Situation) -> int:
        pair = situation.cards[0]
        resplits = self.rules.hand_limit(pair) - situation.hands - 1
        block = situation.free * (self.rules.max_hands - 1) + resplits
        return block * 100 + (VALUE[pair] - 1) * 10 + VALUE[situation.upcard] - 1

    def _double(self, situation: Situation, share: float) -> float:
        fixed = self.first_bet_only(situation)
        real = (self.figures.double[self._place(situation)] + fixed) / 2
        adds_free = doubles_free(self.rules, situation.state)
        free = self._wins(situation, Action.DOUBLE) if situation.free or adds_free else 0.0
        return (free if situation.free else real - fixed) + (free if adds_free else share * real)

    def _wins(self, situation: Situation, action: Action) -> float:
        """The chance of it, which is all that a free stake is worth."""
        return (1 - self.push(situation, action) + self.lead(situation, action)) / 2


def _is_natural(situation: Situation) -> bool:
    return situation.hands == 1 and is_blackjack(situation.cards)


class Solution(NamedTuple):
    """All that the solver knows about one set of playing rules, dealt from one shoe."""

    values: ActionValues
    chart: Chart
    house_edge: float

    def play(self, situation: Situation) -> Action:
        return self.values.play(self.chart, situation)


Solver = Callable[[Rules], Solution]


def deal_chance(shoe: Composition, cards: Sequence[str], seen: Sequence[str]) -> float:
    """The chance that the next cards have these values, in this order, once `seen` are out."""
    out = [VALUE[rank] for rank in seen]
    chance, size = 1.0, sum(shoe)
    for rank in cards:
        value = VALUE[rank]
        left = max(0, shoe[value - 1] - out.count(value))
        chance *= left / (size - len(out))
        out.append(value)
    return chance


def dealer_blackjack(shoe: Composition, situation: Situation) -> float:
    """The chance of it before the dealer has checked."""
    needed = _HOLE_CARDS.get(VALUE[situation.upcard])
    return deal_chance(shoe, (needed,), (*situation.cards, situation.upcard)) if needed else 0.0


def best_code(values: dict[Action, float], first: Action | None = None) -> str:
    """The code that leads with `first`, or the best action, and has the best fallback."""
    ranked = sorted(values, key=values.__getitem__, reverse=True)
    return code_for(first or ranked[0], ranked)
