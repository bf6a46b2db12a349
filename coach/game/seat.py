"""One player's part in a round: their hands, their stakes and their decisions."""

from collections.abc import Callable
from dataclasses import dataclass
from math import inf
from typing import NamedTuple

from coach.errors import CoachError
from coach.game.actions import INSURANCE, Action, Situation, situation_at, why_not_allowed
from coach.game.cards import Card, ranks_of
from coach.game.money import cash
from coach.game.payout import fixed_outcome
from coach.game.rules import Rules
from coach.game.settlement import Hand, as_finished_hands
from coach.game.shoe import Shoe


class Move(NamedTuple):
    """An action that a player takes, with the amount that they stake on it."""

    action: Action
    amount: int | None = None  # for a double or insurance; None stakes all that is allowed


@dataclass
class Purse:
    """The money that a player has not yet staked. A player with two seats has one purse."""

    cents: float = inf


class Seat:
    """One betting spot during a round: its bet, its insurance, and the hands played on it."""

    def __init__(
        self, rules: Rules, shoe: Shoe, bet: int, purse: Purse, on_card_dealt: Callable[[], None]
    ) -> None:
        """Start with one empty hand. `on_card_dealt` is called after each card joins a hand.

        `bet` is in cents. `purse` holds the player's unstaked money, from which doubles, splits and
        insurance are paid.
        """
        self.bet = bet
        self.hands = [Hand((), bet)]
        self.active = 0  # the index of the hand being played
        self.insurance = 0
        self._rules = rules
        self._shoe = shoe
        self._purse = purse
        self._on_card_dealt = on_card_dealt

    @property
    def is_live(self) -> bool:
        """Whether any of the seat's hands still depends on the total that the dealer draws to."""
        hands = as_finished_hands(self._rules, self.bet, self.hands)
        return not all(fixed_outcome(self._rules, hand) for hand in hands)

    @property
    def spare(self) -> float:
        """The bankroll not yet staked, in initial bets."""
        return self._purse.cents / self.bet

    def deal(self) -> None:
        """Draw one card to the hand being played."""
        hand = self.hands[self.active]
        self.hands[self.active] = hand._replace(cards=(*hand.cards, self._shoe.draw()))
        self._on_card_dealt()

    def next_decision(self, upcard: Card) -> Situation | None:
        """Move on to the next hand that has a choice, and return its decision, or None if done.

        A split hand is dealt its second card when its turn comes.
        """
        while self.active < len(self.hands):
            if len(self.hands[self.active].cards) == 1:
                self.deal()
            hand = self.hands[self.active]
            ranks = ranks_of(hand.cards)
            situation = situation_at(
                self._rules, ranks, upcard.rank, len(self.hands), self.spare, free=hand.free > 0
            )
            if len(situation.legal) > 1:
                return situation
            self.active += 1
        return None

    def full_stake(self, action: Action) -> int:
        """The cents needed for full insurance, which is half the bet, or for a full double."""
        return self.bet // 2 if action is Action.INSURE else self.bet

    def max_stake(self, action: Action) -> int:
        """The most, in cents, that the player can afford to stake on a double or on insurance."""
        return int(min(self.full_stake(action), self._purse.cents))

    def stake_for(self, situation: Situation, move: Move) -> int:
        """The cents that the move adds to the table, whether the player's or the house's.

        Raises CoachError if the move is not allowed.
        """
        if reason := why_not_allowed(self._rules, situation, move.action):
            raise CoachError(reason)
        if move.action in situation.free_plays:
            if move.amount not in (None, self.bet):
                raise CoachError(f"This {move.action} is free, so it takes no amount.")
            return self.bet
        if move.action not in (Action.DOUBLE, Action.INSURE):
            if move.amount is not None:
                raise CoachError("Only a double or insurance takes an amount.")
            return self.bet if move.action is Action.SPLIT else 0
        most = self.max_stake(move.action)
        amount = most if move.amount is None else move.amount
        if not 0 < amount <= most:
            raise CoachError(f"You can {move.action} for up to {cash(most)}.")
        if amount < most and move.action is Action.DOUBLE and not self._rules.double_for_less:
            raise CoachError(f"This table takes only a full double, of {cash(most)}.")
        return amount

    def apply(self, situation: Situation, move: Move) -> None:
        """Take the move's stake and carry it out. Raises CoachError if it is not allowed."""
        stake = self.stake_for(situation, move)
        free_stake = stake if move.action in situation.free_plays else 0
        self._purse.cents -= stake - free_stake
        if move.action in INSURANCE:
            self.insurance = stake
            return
        hand = self.hands[self.active]
        match move.action:
            case Action.HIT:
                self.deal()
            case Action.DOUBLE:
                self.hands[self.active] = Hand(
                    hand.cards, hand.stake + stake, free=hand.free + free_stake
                )
                self.deal()
            case Action.SPLIT:
                first, second = hand.cards
                halves = [hand._replace(cards=(first,)), Hand((second,), stake, free=free_stake)]
                self.hands[self.active : self.active + 1] = halves
            case Action.SURRENDER:
                self.hands[self.active] = hand._replace(surrendered=True)
        if move.action not in (Action.HIT, Action.SPLIT):
            self.active += 1
