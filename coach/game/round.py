"""One round, from the deal to settlement: seats around one dealer."""

from collections.abc import Callable, Sequence
from math import inf
from typing import NamedTuple

from coach.errors import CoachError
from coach.game.actions import INSURANCE, Action, Situation
from coach.game.cards import Card, is_blackjack, ranks_of, state_of
from coach.game.rules import Rules
from coach.game.seat import Move, Purse, Seat
from coach.game.settlement import Hand, Settlement, has_blackjack, settle
from coach.game.shoe import Shoe

Policy = Callable[[Situation], Action]  # how another seat plays


class TableView(NamedTuple):
    """The table as the player sees it: never the hole card before it is turned."""

    dealer: tuple[Card, ...]
    face_down: bool
    hands: tuple[Hand, ...]  # none for a player who sits out
    active: int
    insurance: int
    settlement: Settlement | None
    even_money: bool  # full insurance would win the bet itself, whatever the dealer holds
    others: tuple[tuple[Hand, ...], ...]
    spots: tuple[int, ...]  # for each hand: 1, or 2 if it came of the second of two bets
    dealer_22_pushes: bool  # at this table

    @classmethod
    def empty(cls, others: int) -> "TableView":
        """The table between rounds, with so many other players."""
        return cls(
            dealer=(),
            face_down=False,
            hands=(),
            active=0,
            insurance=0,
            settlement=None,
            even_money=False,
            others=((),) * others,
            spots=(),
            dealer_22_pushes=False,
        )

    @property
    def spot(self) -> int | None:
        """The active hand's, where there are two."""
        return self.spots[self.active] if 2 in self.spots else None

    @property
    def is_pushing_22(self) -> bool:
        """Whether the dealer has made 22 at a table where that is no win for the player."""
        return self.dealer_22_pushes and state_of(ranks_of(self.dealer)).points == 22

    def is_natural(self, number: int) -> bool:
        return self.spots.count(self.spots[number]) == 1 and self.hands[number].state.is_blackjack


class Round:
    """Call `apply` while `situation` holds a decision; then read `settlement`.

    The `others` sit before the player and never insure. The player has `bet` on each of so many
    `spots`; with 0, they sit out. `watch` is shown the table after every card.
    """

    def __init__(
        self,
        rules: Rules,
        shoe: Shoe,
        bet: int,
        bankroll: int | None = None,
        others: Sequence[Policy] = (),
        *,
        spots: int = 1,
        watch: Callable[[TableView], None] | None = None,
    ) -> None:
        self.bet = bet
        self.situation: Situation | None = None
        self.settlement: Settlement | None = None
        self._rules = rules
        self._shoe = shoe
        self._watch = watch
        self._others = {Seat(rules, shoe, rules.min_bet, Purse(), self._dealt): p for p in others}
        spots = spots if bet else 0
        self.staked = bet * spots  # before the deal
        purse = Purse(inf if bankroll is None else bankroll - self.staked)
        self._ours = [Seat(rules, shoe, bet, purse, self._dealt) for _ in range(spots)]
        self._seats = [*self._others, *self._ours]
        self._turn = 0  # which of ours is to act
        self._dealer: list[Card] = []
        self._hole: Card | None = None

        for seat in self._seats:
            seat.deal()
        self._turn_up(shoe.draw())
        for seat in self._seats:
            seat.deal()
        if rules.has_hole_card:
            self._hole = shoe.draw_face_down()
            self._dealt()
        self._offer_insurance()

    @property
    def view(self) -> TableView:
        ours, acting = self._ours, self._ours[self._turn :][:1]
        earlier = sum([len(seat.hands) for seat in ours[: self._turn]])
        return TableView(
            dealer=tuple(self._dealer),
            face_down=self._hole is not None,
            hands=tuple([hand for seat in ours for hand in seat.hands]),
            active=earlier + sum([seat.active for seat in acting]),
            insurance=sum([seat.insurance for seat in ours]),
            settlement=self.settlement,
            even_money=any(has_blackjack(seat.hands) for seat in acting)
            and self._rules.pays_even_money
            and 2 * self.most(Action.INSURE) == self.bet,
            others=tuple([tuple(seat.hands) for seat in self._others]),
            spots=tuple([spot for spot, seat in enumerate(ours, start=1) for _ in seat.hands]),
            dealer_22_pushes=self._rules.dealer_22_pushes,
        )

    @property
    def _player(self) -> Seat:
        return self._ours[self._turn]

    @property
    def _upcard(self) -> Card:
        return self._dealer[0]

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
            self._turn += 1
            self._offer_insurance()
        else:
            self._play_on()

    def _decision(self) -> Situation:
        if self.situation is None:
            raise CoachError("The round is over.")
        return self.situation

    def _dealt(self) -> None:
        if self._watch:
            self._watch(self.view)

    def _turn_up(self, card: Card) -> None:
        self._dealer.append(card)
        self._dealt()

    def _offer_insurance(self) -> None:
        if self._upcard.rank == "A" and self._ours[self._turn :] and self.most(Action.INSURE):
            cards = ranks_of(self._player.hands[0].cards)
            self.situation = Situation(cards, "A", legal=INSURANCE, spare=self._player.spare)
        else:
            self._turn = 0
            self._begin_play()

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
        while self._turn < len(self._ours):
            self.situation = self._player.next_decision(self._upcard)
            if self.situation:
                return
            self._turn += 1
        self._finish()

    def _finish(self) -> None:
        rules, shoe, hole = self._rules, self._shoe, self._hole
        self.situation = self._hole = None
        # Dealt even with no live hand: insurance, late surrender and refunds hang on it.
        self._turn_up(shoe.turn_up(hole) if hole else shoe.draw())
        if any(seat.is_live for seat in self._seats):
            while rules.dealer_hits(state_of(ranks_of(self._dealer))):
                self._turn_up(shoe.draw())
        each = [settle(rules, self.bet, s.hands, self._dealer, s.insurance) for s in self._ours]
        payouts = tuple([payout for settled in each for payout in settled.payouts])
        self.settlement = Settlement(payouts, sum([settled.insurance for settled in each]))
