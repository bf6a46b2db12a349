"""What a finished hand is paid. The round, the solver and the simulator all ask `paid`."""

from enum import StrEnum
from fractions import Fraction
from typing import NamedTuple

from coach.game.cards import HandState
from coach.game.rules import HoleCard, Rules

DEALER_BLACKJACK = HandState(21, soft=True, cards=2)
DEALER_TOTALS = tuple(HandState(points, soft=False, cards=3) for points in range(17, 27))


class Outcome(StrEnum):
    BLACKJACK = "blackjack"
    WIN = "win"
    PUSH = "push"
    LOSE = "lose"
    BUST = "bust"
    SURRENDER = "surrender"
    RETURNED = "returned"


class Finished(NamedTuple):
    """A hand that takes no more cards. Its stakes are in any one unit."""

    state: HandState
    bet: int = 1  # the round's original bet, which only the first hand holds
    added: int = 0  # by doubling or splitting
    split: bool = False
    surrendered: bool = False


NATURAL = Finished(HandState(21, soft=True, cards=2))
SURRENDERED = Finished(HandState(16, soft=False, cards=2), surrendered=True)
_DOUBLED = Finished(HandState(20, soft=False, cards=3), added=1)


def paid(rules: Rules, hand: Finished, dealer: HandState) -> tuple[Outcome, Fraction | int]:
    """How the hand ends, and exactly what it wins."""
    stake = hand.bet + hand.added
    match outcome := _outcome(rules, hand, dealer):
        case Outcome.BLACKJACK:
            return outcome, stake * rules.blackjack_pays
        case Outcome.WIN:
            return outcome, stake
        case Outcome.PUSH:
            return outcome, 0
        case Outcome.SURRENDER:
            return outcome, Fraction(-stake, 2)
    if dealer.is_blackjack and rules.hole_card is HoleCard.OBO:
        return (outcome, -hand.bet) if hand.bet else (Outcome.RETURNED, 0)
    return outcome, -stake


def insurance_net(stake: int, dealer: HandState) -> int:
    return 2 * stake if dealer.is_blackjack else -stake


def decided(rules: Rules, hand: Finished) -> Outcome | None:
    """How the hand ends whatever total the dealer draws to, or None if that matters."""
    if hand.surrendered:
        return Outcome.SURRENDER
    if hand.state.is_blackjack and not hand.split:
        return Outcome.BLACKJACK
    return Outcome.BUST if hand.state.points > 21 else None


def decided_nets(rules: Rules, hand: Finished) -> tuple[float, float]:
    """What a decided hand wins against any total, and against a blackjack."""
    _, usual = paid(rules, hand, DEALER_TOTALS[0])
    _, against_blackjack = paid(rules, hand, DEALER_BLACKJACK)
    return float(usual), float(against_blackjack)


def is_finished(rules: Rules, state: HandState) -> bool:
    """Whether a hand takes no more cards, like it or not."""
    return state.points >= 21 or decided(rules, Finished(state)) is not None


def blackjack_takes_all(rules: Rules) -> bool:
    """Whether a dealer blackjack that shows after the play takes doubles and splits too."""
    _, net = paid(rules, _DOUBLED, DEALER_BLACKJACK)
    return net < -_DOUBLED.bet


def _outcome(rules: Rules, hand: Finished, dealer: HandState) -> Outcome:
    outcome, points = decided(rules, hand), hand.state.points
    if dealer.is_blackjack:
        if outcome is Outcome.SURRENDER and rules.early_surrender:
            return outcome
        return Outcome.PUSH if outcome is Outcome.BLACKJACK else Outcome.LOSE
    if outcome:
        return outcome
    if dealer.points > 21 or points > dealer.points:
        return Outcome.WIN
    return Outcome.PUSH if points == dealer.points else Outcome.LOSE
