"""One round, from the deal to settlement: seats around one dealer."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from coach.errors import CoachError
from coach.game.actions import INSURANCE, Action, Situation
from coach.game.cards import Card, is_blackjack, ranks_of, state_of
from coach.game.rules import Rules
from coach.game.seat import Move, Seat
from coach.game.settlement import Hand, Settlement, has_blackjack, settle
from coach.game.shoe import Shoe

Policy = Callable[[Situation], Action]  # how another seat plays


class View(NamedTuple):
    """The table as the player sees it: never the hole card before it is turned."""

    dealer: tuple[Card, ...]
    face_down: bool
    hands: tuple[Hand, ...]  # none for a player who sits out
    active: int
    insurance: int
    settlement: Settlement | None
    even_money: bool  # full insurance would win the bet itself, whatever the dealer holds
    others: tuple[tuple[Hand, ...], ...]


class Round:
    """Call `apply` while `situation` holds a decision; then read `settlement`.

    The `others` sit before the player and never insure. With a bet of 0, the player sits out.
    """

    def __init__(
        self,
        rules: Rules,
        shoe: Shoe,
        bet: int,
        bankroll: int | None = None,
        others: Sequence[Policy] = (),
    ) -> None:
        self.bet = bet
        self.situation: Situation | None = None
        self.settlement: Settlement | None = None
        self._rules = rules
        self._shoe = shoe
        self._others = {Seat(rules, shoe, rules.min_bet): policy for policy in others}
        self._player = Seat(rules, shoe, bet, bankroll)
        self._seats = [*self._others, self._player] if bet else list(self._others)

        for seat in self._seats:
            seat.deal()
        self._upcard = shoe.draw()
        self._dealer = [self._upcard]
        for seat in self._seats:
            seat.deal()
        self._hole = shoe.draw_face_down() if rules.has_hole_card else None
        if self._upcard.rank == "A" and self.most(Action.INSURE):
            cards = ranks_of(self._player.hands[0].cards)
            self.situation = Situation(cards, "A", legal=INSURANCE, spare=self._player.spare)
        else:
            self._begin_play()

    @property
    def view(self) -> View:
        player = self._player
        return View(
            dealer=tuple(self._dealer),
            face_down=self._hole is not None,
            hands=tuple(player.hands) if self.bet else (),
            active=player.active,
            insurance=player.insurance,
            settlement=self.settlement,
            even_money=has_blackjack(player.hands)
            and self._rules.pays_even_money
            and 2 * self.most(Action.INSURE) == self.bet,
            others=tuple([tuple(seat.hands) for seat in self._others]),
        )

    def most(self, action: Action) -> int:
        """The most that a double or insurance can stake now."""
        return self._player.most(action)

    def share(self, move: Move) -> float:
        """The part of a full double, or of full insurance, that the move stakes; otherwise 1.

        Raises if the move is not allowed.
        """
        stake = self._player.stake(self._decision(), move)
        divisible = move.action in (Action.DOUBLE, Action.INSURE)
        return stake / self._player.full_stake(move.action) if divisible else 1.0

    def apply(self, move: Move) -> None:
        self._player.apply(self._decision(), move)
        if move.action in INSURANCE:
            self._begin_play()
        else:
            self._play_on()

    def _decision(self) -> Situation:
        if self.situation is None:
            raise CoachError("The round is over.")
        return self.situation

    def _begin_play(self) -> None:
        upcard = self._upcard.rank
        if self._hole and self._rules.peeks(upcard) and is_blackjack((upcard, self._hole.rank)):
            self._finish()
            return
        for seat, policy in self._others.items():
            while situation := seat.next_decision(self._upcard):
                seat.apply(situation, Move(policy(situation)))
        self._play_on()

    def _play_on(self) -> None:
        self.situation = self._player.next_decision(self._upcard) if self.bet else None
        if self.situation is None:
            self._finish()

    def _finish(self) -> None:
        shoe, player = self._shoe, self._player
        # Dealt even with no live hand: insurance, late surrender and refunds hang on it.
        self._dealer.append(shoe.turn_up(self._hole) if self._hole else shoe.draw())
        self.situation = self._hole = None
        if any(seat.is_live for seat in self._seats):
            while self._rules.dealer_hits(state_of(ranks_of(self._dealer))):
                self._dealer.append(shoe.draw())
        if self.bet:
            self.settlement = settle(
                self._rules, self.bet, player.hands, self._dealer, player.insurance
            )
        else:
            self.settlement = Settlement((), 0)
