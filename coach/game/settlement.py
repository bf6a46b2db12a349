"""Who wins what. Fractions of a cent are rounded down, against the player."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from coach.game.cards import Card, Total, is_blackjack, ranks_of, total_of
from coach.game.rules import HoleCard, Rules


class Hand(NamedTuple):
    cards: tuple[Card, ...]
    stake: int
    surrendered: bool = False

    @property
    def total(self) -> Total:
        return total_of(ranks_of(self.cards))


class Outcome(StrEnum):
    BLACKJACK = "blackjack"
    WIN = "win"
    PUSH = "push"
    LOSE = "lose"
    BUST = "bust"
    SURRENDER = "surrender"
    RETURNED = "returned"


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
    return len(hands) == 1 and is_blackjack(ranks_of(hands[0].cards))


def settle(
    rules: Rules, bet: int, hands: Sequence[Hand], dealer: Sequence[Card], insurance: int
) -> Settlement:
    if is_blackjack(ranks_of(dealer)):
        return Settlement(_against_blackjack(rules, bet, hands), 2 * insurance)
    if has_blackjack(hands):
        return Settlement((Payout(Outcome.BLACKJACK, int(bet * rules.blackjack_pays)),), -insurance)
    points = total_of(ranks_of(dealer)).points
    return Settlement(tuple(_against_total(hand, points) for hand in hands), -insurance)


def _against_blackjack(rules: Rules, bet: int, hands: Sequence[Hand]) -> tuple[Payout, ...]:
    if has_blackjack(hands):
        return (Payout(Outcome.PUSH, 0),)
    if hands[0].surrendered and rules.early_surrender:
        return (_surrendered(hands[0]),)
    if rules.hole_card is HoleCard.OBO:
        return (Payout(Outcome.LOSE, -bet), *(Payout(Outcome.RETURNED, 0) for _ in hands[1:]))
    return tuple(Payout(Outcome.LOSE, -hand.stake) for hand in hands)


def _against_total(hand: Hand, dealer: int) -> Payout:
    points = hand.total.points
    if hand.surrendered:
        return _surrendered(hand)
    if points > 21:
        return Payout(Outcome.BUST, -hand.stake)
    if dealer > 21 or points > dealer:
        return Payout(Outcome.WIN, hand.stake)
    return Payout(Outcome.PUSH, 0) if points == dealer else Payout(Outcome.LOSE, -hand.stake)


def _surrendered(hand: Hand) -> Payout:
    return Payout(Outcome.SURRENDER, hand.stake // 2 - hand.stake)
