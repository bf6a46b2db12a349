"""One round, from the deal to settlement, as a state machine."""

from math import inf
from typing import NamedTuple

from coach.errors import CoachError
from coach.game.actions import INSURANCE, Action, Situation, refusal, situation_at
from coach.game.cards import Card, is_blackjack, ranks_of, total_of
from coach.game.money import dollars
from coach.game.rules import Rules
from coach.game.settlement import Hand, Settlement, has_blackjack, settle
from coach.game.shoe import Shoe


class Move(NamedTuple):
    action: Action
    amount: int | None = None  # for a double or insurance; None stakes all that is allowed


class View(NamedTuple):
    """The table as the player sees it: never the hole card before it is turned."""

    dealer: tuple[Card, ...]
    face_down: bool
    hands: tuple[Hand, ...]
    active: int
    bet: int
    insurance: int
    settlement: Settlement | None
    even_money: bool  # full insurance would win the bet itself, whatever the dealer holds


class Round:
    """Call `apply` while `situation` holds a decision; then read `settlement`."""

    def __init__(self, rules: Rules, shoe: Shoe, bet: int, bankroll: int | None = None) -> None:
        self.bet = bet
        self.situation: Situation | None = None
        self.settlement: Settlement | None = None
        self._rules = rules
        self._shoe = shoe
        self._spare: float = inf if bankroll is None else bankroll - bet
        self._insurance = 0
        self._active = 0

        first, upcard, second = shoe.draw(), shoe.draw(), shoe.draw()
        self._hands = [Hand((first, second), bet)]
        self._dealer = [upcard, shoe.draw()] if rules.peeks else [upcard]
        if upcard.rank == "A" and self.most(Action.INSURE):
            self.situation = Situation((first.rank, second.rank), "A", legal=INSURANCE)
        else:
            self._check_for_blackjack()

    @property
    def view(self) -> View:
        hidden = self.settlement is None
        return View(
            dealer=tuple(self._dealer[:1] if hidden else self._dealer),
            face_down=hidden and self._rules.peeks,
            hands=tuple(self._hands),
            active=self._active,
            bet=self.bet,
            insurance=self._insurance,
            settlement=self.settlement,
            even_money=has_blackjack(self._hands)
            and self._rules.pays_even_money
            and 2 * self.most(Action.INSURE) == self.bet,
        )

    def most(self, action: Action) -> int:
        """The most that a double or insurance can stake now."""
        return int(min(self.bet // 2 if action is Action.INSURE else self.bet, self._spare))

    def stake(self, move: Move) -> int:
        """The money that the move puts on the table. Raises if the move is not allowed."""
        if self.situation is None:
            raise CoachError("The round is over.")
        if reason := refusal(self._rules, self.situation, move.action):
            raise CoachError(reason)
        if move.action not in (Action.DOUBLE, Action.INSURE):
            if move.amount is not None:
                raise CoachError("Only a double or insurance takes an amount.")
            return self.bet if move.action is Action.SPLIT else 0
        most = self.most(move.action)
        amount = most if move.amount is None else move.amount
        if not 0 < amount <= most:
            raise CoachError(f"You can {move.action} for up to {dollars(most)}.")
        if amount < most and move.action is Action.DOUBLE and not self._rules.double_for_less:
            raise CoachError(f"This table takes only a full double, of {dollars(most)}.")
        return amount

    def share(self, move: Move) -> float:
        """The part of a full double, or of full insurance, that the move stakes; otherwise 1."""
        full = {Action.DOUBLE: self.bet, Action.INSURE: self.bet // 2}.get(move.action)
        return self.stake(move) / full if full else 1.0

    def apply(self, move: Move) -> None:
        stake = self.stake(move)
        self._spare -= stake
        if move.action in INSURANCE:
            self._insurance = stake
            self._check_for_blackjack()
            return

        hand = self._hands[self._active]
        match move.action:
            case Action.HIT:
                self._deal_to_active_hand()
            case Action.DOUBLE:
                self._deal_to_active_hand(raise_by=stake)
            case Action.SPLIT:
                halves = [Hand((card,), stake) for card in hand.cards]
                self._hands[self._active : self._active + 1] = halves
            case Action.SURRENDER:
                self._hands[self._active] = hand._replace(surrendered=True)
        if move.action not in (Action.HIT, Action.SPLIT):
            self._active += 1
        self._find_next_decision()

    def _check_for_blackjack(self) -> None:
        if is_blackjack(ranks_of(self._dealer)):
            self._finish()
        else:
            self._find_next_decision()

    def _deal_to_active_hand(self, raise_by: int = 0) -> None:
        hand = self._hands[self._active]
        self._hands[self._active] = Hand((*hand.cards, self._shoe.draw()), hand.stake + raise_by)

    def _find_next_decision(self) -> None:
        while self._active < len(self._hands):
            if len(self._hands[self._active].cards) == 1:
                self._deal_to_active_hand()
            self.situation = situation_at(
                self._rules,
                ranks_of(self._hands[self._active].cards),
                self._dealer[0].rank,
                hands=len(self._hands),
                spare=self._spare / self.bet,
            )
            if len(self.situation.legal) > 1:
                return
            self._active += 1
        self._finish()

    def _finish(self) -> None:
        self.situation = None
        if not self._rules.peeks:
            # Dealt even with no live hand: insurance, late surrender and refunds hang on it.
            self._dealer.append(self._shoe.draw())
        live = any(not hand.surrendered and hand.total.points <= 21 for hand in self._hands)
        if live and not has_blackjack(self._hands):
            while self._rules.dealer_hits(*total_of(ranks_of(self._dealer))):
                self._dealer.append(self._shoe.draw())
        self.settlement = settle(self._rules, self.bet, self._hands, self._dealer, self._insurance)
