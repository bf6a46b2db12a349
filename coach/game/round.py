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

Policy = Callable[[Situation], Action]  # chooses the plays of one of the other players


class TableView(NamedTuple):
    """The table as the player sees it: never the hole card before it is turned."""

    dealer: tuple[Card, ...]
    face_down: bool  # the dealer also has a hole card, not yet turned up
    hands: tuple[Hand, ...]  # the player's; none if they sit out
    active: int  # the index in `hands` of the hand being played
    insurance: int  # the player's insurance stake, in cents
    settlement: Settlement | None  # None until the round is over
    even_money: bool  # full insurance would win exactly the bet, whatever the dealer holds
    others: tuple[tuple[Hand, ...], ...]  # the hands of each other player
    spots: tuple[int, ...]  # for each hand: 1, or 2 if it came from the second of two bets
    dealer_22_pushes: bool  # the table has that rule

    @classmethod
    def empty(cls, others: int) -> "TableView":
        """The table between rounds, with no cards on it and seats for this many other players."""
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
        """The betting spot, 1 or 2, of the hand being played. None unless the player has two."""
        return self.spots[self.active] if 2 in self.spots else None

    @property
    def is_pushing_22(self) -> bool:
        """Whether the dealer has made 22 at a table where that pushes instead of busting."""
        return self.dealer_22_pushes and state_of(ranks_of(self.dealer)).points == 22

    def is_natural(self, number: int) -> bool:
        """Whether the hand at this index is a blackjack, and not just 21 after a split."""
        is_unsplit = self.spots.count(self.spots[number]) == 1
        return is_unsplit and self.hands[number].state.is_blackjack


class Round:
    """One round of blackjack, which is dealt as soon as it is created.

    Call `apply` for as long as `situation` holds a decision, and then read `settlement`.

    The `others` sit before the player and never insure. The player has `bet` on each of `spots`
    betting spots, and sits out if either is 0. `watch` is shown the table after every card.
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
        """Deal a round, and play on to the player's first decision, or to the end if there is none.

        The player has `bet` cents on each of `spots` betting spots, and is dealt no hand if either
        is 0. `bankroll` is in cents and includes those bets, and None means no limit. `others` has
        a function for each other player, which chooses their plays. `watch` is called with a view
        of the table after every card.
        """
        self.bet = bet
        self.situation: Situation | None = None
        self.settlement: Settlement | None = None
        self._rules = rules
        self._shoe = shoe
        self._watch = watch
        self._others = {
            Seat(rules, shoe, rules.min_bet, Purse(), self._notify_watcher): policy
            for policy in others
        }
        spots = spots if bet else 0
        self.staked = bet * spots  # the initial bets, without doubles, splits or insurance
        purse = Purse(inf if bankroll is None else bankroll - self.staked)
        self._player_seats = [
            Seat(rules, shoe, bet, purse, self._notify_watcher) for _ in range(spots)
        ]
        self._seats = [*self._others, *self._player_seats]
        self._turn = 0  # the index of the player's seat that is to act
        self._dealer: list[Card] = []
        self._hole: Card | None = None

        for seat in self._seats:
            seat.deal()
        self._show_dealer_card(shoe.draw())
        for seat in self._seats:
            seat.deal()
        if rules.has_hole_card:
            self._hole = shoe.draw_face_down()
            self._notify_watcher()
        self._offer_insurance()

    @property
    def view(self) -> TableView:
        """A snapshot of what the player can see now."""
        seats = self._player_seats
        active = sum([len(seat.hands) for seat in seats[: self._turn]])
        even_money = False
        if self._turn < len(seats):
            acting = seats[self._turn]
            active += acting.active
            even_money = (
                has_blackjack(acting.hands)
                and self._rules.pays_even_money
                and 2 * self.max_stake(Action.INSURE) == self.bet
            )
        return TableView(
            dealer=tuple(self._dealer),
            face_down=self._hole is not None,
            hands=tuple([hand for seat in seats for hand in seat.hands]),
            active=active,
            insurance=sum([seat.insurance for seat in seats]),
            settlement=self.settlement,
            even_money=even_money,
            others=tuple([tuple(seat.hands) for seat in self._others]),
            spots=tuple([spot for spot, seat in enumerate(seats, start=1) for _ in seat.hands]),
            dealer_22_pushes=self._rules.dealer_22_pushes,
        )

    @property
    def _acting_seat(self) -> Seat:
        """The one of the player's betting spots whose turn it is."""
        return self._player_seats[self._turn]

    @property
    def _upcard(self) -> Card:
        return self._dealer[0]

    def max_stake(self, action: Action) -> int:
        """The most, in cents, that the player can stake on a double or on insurance now."""
        return self._acting_seat.max_stake(action)

    def stake_fraction(self, move: Move) -> float:
        """The fraction of a full double, or of full insurance, that the move stakes.

        Any other move gives 1. Raises CoachError if the move is not allowed.
        """
        stake = self._acting_seat.stake_for(self._current_situation(), move)
        if move.action in (Action.DOUBLE, Action.INSURE):
            return stake / self._acting_seat.full_stake(move.action)
        return 1.0

    def apply(self, move: Move) -> None:
        """Make the player's move, and play on to their next decision or to the end of the round."""
        self._acting_seat.apply(self._current_situation(), move)
        if move.action in INSURANCE:
            self._turn += 1
            self._offer_insurance()
        else:
            self._advance_to_next_decision()

    def _current_situation(self) -> Situation:
        """The decision that the player faces. Raises CoachError if the round is over."""
        if self.situation is None:
            raise CoachError("The round is over.")
        return self.situation

    def _notify_watcher(self) -> None:
        """Pass the table's view to the `watch` callback, if there is one."""
        if self._watch:
            self._watch(self.view)

    def _show_dealer_card(self, card: Card) -> None:
        """Add a face-up card to the dealer's hand, and tell the `watch` callback."""
        self._dealer.append(card)
        self._notify_watcher()

    def _offer_insurance(self) -> None:
        """Make insurance the pending decision for the player's next seat, or else begin the play.

        It is offered only against an ace, while a seat is left to ask and there is money to stake.
        """
        has_seat_to_ask = self._turn < len(self._player_seats)
        if self._upcard.rank == "A" and has_seat_to_ask and self.max_stake(Action.INSURE):
            cards = ranks_of(self._acting_seat.hands[0].cards)
            self.situation = Situation(cards, "A", legal=INSURANCE, spare=self._acting_seat.spare)
        else:
            self._turn = 0
            self._begin_play()

    def _begin_play(self) -> None:
        """End the round if the dealer peeks and has blackjack, or else play up to our player.

        The other players sit first, so their hands are played out before our player's first
        decision.
        """
        upcard = self._upcard.rank
        if self._hole and self._rules.peeks(upcard) and is_blackjack((upcard, self._hole.rank)):
            self._finish()
            return
        for seat, policy in self._others.items():
            while situation := seat.next_decision(self._upcard):
                seat.apply(situation, Move(policy(situation)))
        self._advance_to_next_decision()

    def _advance_to_next_decision(self) -> None:
        """Move to the player's next decision, or finish the round if they have none left."""
        while self._turn < len(self._player_seats):
            self.situation = self._acting_seat.next_decision(self._upcard)
            if self.situation:
                return
            self._turn += 1
        self._finish()

    def _finish(self) -> None:
        """Play the dealer's hand, and settle the player's bets."""
        rules = self._rules
        shoe = self._shoe
        hole = self._hole
        self.situation = None
        self._hole = None
        # The dealer shows a second card even if no hand is left to beat, because insurance, late
        # surrender and returned bets all depend on whether it makes a blackjack.
        self._show_dealer_card(shoe.turn_up(hole) if hole else shoe.draw())
        if any(seat.is_live for seat in self._seats):
            while rules.dealer_hits(state_of(ranks_of(self._dealer))):
                self._show_dealer_card(shoe.draw())
        by_seat = [
            settle(rules, self.bet, seat.hands, self._dealer, seat.insurance)
            for seat in self._player_seats
        ]
        payouts = tuple([payout for settled in by_seat for payout in settled.payouts])
        self.settlement = Settlement(payouts, sum([settled.insurance for settled in by_seat]))
