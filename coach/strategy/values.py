"""What each action is worth, looked up without NumPy in the figures that the solver left.

A value is the expected win per unit of initial bet, from the given shoe less this hand and the
upcard, with the best play afterwards. Where the dealer has peeked, it assumes no blackjack.
"""

from array import array
from bisect import bisect_left
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from coach.game.actions import Action, Situation, kept_from_splitting
from coach.game.cards import ACE, TEN, VALUE, Composition, is_blackjack, rank_worth
from coach.game.payout import NATURAL, SURRENDERED, Finished, blackjack_takes_all, decided_nets
from coach.game.rules import Rules
from coach.strategy.chart import CELLS, Cell, Chart, code_for, legal_in, two_card_hands

STAKES = {Action.HIT: 1, Action.STAND: 1, Action.DOUBLE: 2}  # of the plays with one result
KEY_BITS = 5  # a hand's key packs its ten counts, this many bits each
_KEY = {rank: 1 << KEY_BITS * (value - 1) for rank, value in VALUE.items()}


class Figures(NamedTuple):
    """Flat arrays. The last index of each is the upcard's value less one."""

    keys: "array[int]"  # every hand of 21 or less, ascending
    stand: "array[float]"  # [hand, upcard]
    hit: "array[float]"  # [hand, upcard]
    double: "array[float]"  # [first card, second card, upcard]
    split: "array[float]"  # [re-splits allowed, pair, upcard]
    stand_push: "array[float]"  # the chance of a push, indexed as the action's value is
    hit_push: "array[float]"
    double_push: "array[float]"
    split_otherwise: "array[float]"  # as `split`, were the rule on doubling after it the other way


class Chances(NamedTuple):
    """How often a play ends each way."""

    win: float
    push: float
    lose: float


@dataclass(frozen=True)
class Values:
    rules: Rules
    shoe: Composition
    figures: Figures

    def of(self, situation: Situation) -> dict[Action, float]:
        return {action: self.value(situation, action) for action in situation.legal}

    def value(self, situation: Situation, action: Action, share: float = 1.0) -> float:
        """`share` is the part of a full double, or of full insurance, that is staked."""
        match action:
            case Action.STAND if _is_natural(situation):
                return self._decided(NATURAL, situation)
            case Action.STAND | Action.HIT:
                figures = self.figures.hit if action is Action.HIT else self.figures.stand
                return figures[self._place(situation)]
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

    def outcomes(self, situation: Situation) -> dict[Action, Chances]:
        """For the plays that end in one result. A value is wins less losses, so pushes tell all."""
        found: dict[Action, Chances] = {}
        for action in situation.legal:
            if action not in STAKES:
                continue
            lead, push = self.value(situation, action), self.push(situation, action)
            if _is_natural(situation):
                lead = 1 - push
            elif action is Action.DOUBLE:
                lead = (lead - self.first_bet_only(situation)) / 2
            # Neither bound is met but by rounding, or far past the counts that were solved.
            lead = max(-1.0, min(lead, 1.0))
            push = max(0.0, min(push, 1 - abs(lead)))
            found[action] = Chances(max(0, 1 - push + lead) / 2, push, max(0, 1 - push - lead) / 2)
        return found

    def push(self, situation: Situation, action: Action) -> float:
        if _is_natural(situation):
            return self.blackjack_to_come(situation)
        if action is Action.DOUBLE:
            return self.figures.double_push[_two_card_place(situation)]
        pushes = self.figures.hit_push if action is Action.HIT else self.figures.stand_push
        return pushes[self._place(situation)]

    def split_otherwise(self, situation: Situation) -> float:
        """The value of a split, were the rule on doubling after it the other way."""
        return self.figures.split_otherwise[self._split_place(situation)]

    def play(self, chart: Chart, situation: Situation) -> Action:
        """The chart's play: its cell's, or the best by value where no cell speaks for the hand."""
        if not kept_from_splitting(self.rules, situation) and (play := chart.play(situation)):
            return play
        return max(situation.in_full, key=lambda action: self.value(situation, action))

    def in_cell(self, cell: Cell) -> dict[Action, float]:
        """Each action's mean value over the cell's two-card hands, weighted by their chance."""
        upcard, legal = rank_worth(cell.upcard), legal_in(self.rules, cell)
        hands = [
            (Situation(cards, upcard), deal_chance(self.shoe, cards, (upcard,)))
            for cards in two_card_hands(cell.row)
        ]
        if not (chance := sum(weight for _, weight in hands)):  # this shoe cannot deal them
            return {action: -float(action is not Action.STAND) for action in legal}
        return {
            action: sum([weight * self.value(hand, action) for hand, weight in hands]) / chance
            for action in legal
        }

    def best_chart(self) -> Chart:
        return Chart({cell: best_code(self.in_cell(cell)) for cell in CELLS})

    def blackjack_to_come(self, situation: Situation) -> float:
        """The chance that the dealer has a blackjack which will show only after the play."""
        return 0.0 if self.rules.peeks(situation.upcard) else dealer_blackjack(self.shoe, situation)

    def first_bet_only(self, situation: Situation) -> float:
        """The chance of a loss that is the same whatever a double stakes."""
        to_come = self.blackjack_to_come(situation)
        return 0.0 if to_come and blackjack_takes_all(self.rules) else to_come

    def _decided(self, hand: Finished, situation: Situation) -> float:
        usual, against_blackjack = decided_nets(self.rules, hand)
        return usual + (against_blackjack - usual) * self.blackjack_to_come(situation)

    def _place(self, situation: Situation) -> int:
        hand = bisect_left(self.figures.keys, sum([_KEY[rank] for rank in situation.cards]))
        return hand * 10 + VALUE[situation.upcard] - 1

    def _split_place(self, situation: Situation) -> int:
        pair = situation.cards[0]
        resplits = self.rules.hand_limit(pair) - situation.hands - 1
        return resplits * 100 + (VALUE[pair] - 1) * 10 + VALUE[situation.upcard] - 1

    def _double(self, situation: Situation, share: float) -> float:
        fixed = self.first_bet_only(situation)
        return (self.figures.double[_two_card_place(situation)] + fixed) * (1 + share) / 2 - fixed


def _is_natural(situation: Situation) -> bool:
    return situation.hands == 1 and is_blackjack(situation.cards)


def _two_card_place(situation: Situation) -> int:
    first, second, upcard = (VALUE[rank] - 1 for rank in (*situation.cards, situation.upcard))
    return first * 100 + second * 10 + upcard


class Solution(NamedTuple):
    """All that the solver knows about one set of playing rules, dealt from one shoe."""

    values: Values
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
    needed = {ACE: "10", TEN: "A"}.get(VALUE[situation.upcard])
    return deal_chance(shoe, (needed,), (*situation.cards, situation.upcard)) if needed else 0.0


def best_code(values: dict[Action, float], first: Action | None = None) -> str:
    """The code that leads with `first`, or the best action, and has the best fallback."""
    ranked = sorted(values, key=values.__getitem__, reverse=True)
    return code_for(first or ranked[0], ranked)
