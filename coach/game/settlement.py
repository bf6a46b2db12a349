"""A round's payouts in money. Fractions of a cent are rounded down, against the player."""

from collections.abc import Sequence
from math import floor
from typing import NamedTuple

from coach.game.cards import Card, HandState, ranks_of, state_of
from coach.game.payout import FinishedHand, Outcome, insurance_net, paid, passes_the_bet_on
from coach.game.rules import Rules


class Hand(NamedTuple):
    cards: tuple[Card, ...]
    stake: int
    surrendered: bool = False
    free: int = 0  # the part of the stake that the house put up

    @property
    def state(self) -> HandState:
        return state_of(ranks_of(self.cards))


class Payout(NamedTuple):
    outcome: Outcome
    net: int


class Settlement(NamedTuple):
    payouts: tuple[Payout, ...]  # one for each hand
    insurance: int

    @property
    def net(self) -> int:
        return sum(payout.net for payout in self.payouts) + self.insurance


def has_blackjack(hands: Sequence[Hand]) -> bool:
    return len(hands) == 1 and hands[0].state.is_blackjack


def finished(rules: Rules, bet: int, hands: Sequence[Hand]) -> list[FinishedHand]:
    """One seat's hands, each begun with this `bet`."""
    holders = (n for n, hand in enumerate(hands) if not passes_the_bet_on(rules, hand.state))
    original, split = next(holders, 0), len(hands) > 1
    return [
        FinishedHand(h.state, bet, h.stake - bet, h.free, split, n == original, h.surrendered)
        for n, h in enumerate(hands)
    ]


def settle(
    rules: Rules, bet: int, hands: Sequence[Hand], dealer: Sequence[Card], insurance: int
) -> Settlement:
    dealers = state_of(ranks_of(dealer))
    exact = [paid(rules, hand, dealers) for hand in finished(rules, bet, hands)]
    payouts = tuple([Payout(outcome, floor(net)) for outcome, net in exact])
    return Settlement(payouts, insurance_net(insurance, dealers))
