"""A round's payouts in money. Fractions of a cent are rounded down, against the player."""

from collections.abc import Sequence
from math import floor
from typing import NamedTuple

from coach.game.cards import Card, HandState, ranks_of, state_of
from coach.game.payout import FinishedHand, Outcome, hand_payout, insurance_net, passes_the_bet_on
from coach.game.rules import Rules


class Hand(NamedTuple):
    """A hand on the table: its cards, and the cents staked on it."""

    cards: tuple[Card, ...]
    stake: int
    surrendered: bool = False
    free: int = 0  # the part of the stake that the house put up

    @property
    def state(self) -> HandState:
        """The hand's total, whether it is soft, and its number of cards."""
        return state_of(ranks_of(self.cards))


class Payout(NamedTuple):
    outcome: Outcome
    net: int  # the cents won, negative for a loss


class Settlement(NamedTuple):
    """What the player won or lost in a round."""

    payouts: tuple[Payout, ...]  # one for each hand
    insurance: int  # the cents won on insurance, negative for a loss

    @property
    def net(self) -> int:
        """The cents won on all the hands and on insurance together, negative for a loss."""
        return sum(payout.net for payout in self.payouts) + self.insurance


def has_blackjack(hands: Sequence[Hand]) -> bool:
    """Whether one seat's hands are a single, unsplit blackjack."""
    return len(hands) == 1 and hands[0].state.is_blackjack


def as_finished_hands(rules: Rules, bet: int, hands: Sequence[Hand]) -> list[FinishedHand]:
    """Describe one seat's hands for paying out: each one's total, and what its stake is made of.

    `bet` is the cents that each hand began with, so any more on a hand counts as its double. One
    hand is marked as holding the round's original bet.
    """
    could_hold_original_bet = (
        index for index, hand in enumerate(hands) if not passes_the_bet_on(rules, hand.state)
    )
    original_index = next(could_hold_original_bet, 0)
    was_split = len(hands) > 1
    return [
        FinishedHand(
            hand.state,
            bet,
            doubled=hand.stake - bet,
            free=hand.free,
            split=was_split,
            original=index == original_index,
            surrendered=hand.surrendered,
        )
        for index, hand in enumerate(hands)
    ]


def settle(
    rules: Rules, bet: int, hands: Sequence[Hand], dealer: Sequence[Card], insurance: int
) -> Settlement:
    """Work out what one seat's hands and its insurance stake win against the dealer's cards."""
    dealer_state = state_of(ranks_of(dealer))
    exact = [
        hand_payout(rules, hand, dealer_state) for hand in as_finished_hands(rules, bet, hands)
    ]
    payouts = tuple([Payout(outcome, floor(net)) for outcome, net in exact])
    return Settlement(payouts, insurance_net(insurance, dealer_state))
