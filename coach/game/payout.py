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
    CHARLIE = "charlie"
    WIN = "win"
    PUSH = "push"
    LOSE = "lose"
    BUST = "bust"
    SURRENDER = "surrender"
    RETURNED = "returned"


class FinishedHand(NamedTuple):
    """A hand that takes no more cards. Its stakes are in any one unit."""

    state: HandState
    bet: int = 1
    doubled: int = 0  # added by doubling
    free: int = 0  # the part of those two that the house put up
    split: bool = False
    original: bool = True  # its bet is the round's original one, as only one hand's is
    surrendered: bool = False


NATURAL = FinishedHand(HandState(21, soft=True, cards=2))
SURRENDERED = FinishedHand(HandState(16, soft=False, cards=2), surrendered=True)


class StakesTaken(NamedTuple):
    """Whether a dealer's blackjack, showing after the play, takes a bet added to the first."""

    busted: bool  # any such bet, on a hand that has busted
    double: bool  # on a hand that has not
    split: bool


def paid(rules: Rules, hand: FinishedHand, dealer: HandState) -> tuple[Outcome, Fraction | int]:
    """How the hand ends, and exactly what it wins."""
    stake = hand.bet + hand.doubled
    match outcome := _outcome(rules, hand, dealer):
        case Outcome.BLACKJACK:
            return outcome, stake * rules.blackjack_pays
        case Outcome.WIN | Outcome.CHARLIE:
            return outcome, stake
        case Outcome.PUSH:
            return outcome, 0
        case Outcome.SURRENDER:
            return outcome, Fraction(-stake, 2)
    if not dealer.is_blackjack:
        return outcome, hand.free - stake
    takes = taken_by_blackjack(rules)
    bet, double = (takes.busted,) * 2 if hand.state.points > 21 else (takes.split, takes.double)
    lost = hand.bet * (bet or hand.original) + hand.doubled * double
    return (outcome, -lost) if lost else (Outcome.RETURNED, 0)


def taken_by_blackjack(rules: Rules) -> StakesTaken:
    match rules.hole_card:
        case HoleCard.OBO:
            return StakesTaken(busted=False, double=False, split=False)
        case HoleCard.BB_PLUS_ONE:
            return StakesTaken(busted=True, double=False, split=False)
        case HoleCard.OBBO:
            return StakesTaken(busted=True, double=False, split=True)
    return StakesTaken(busted=True, double=True, split=True)


def passes_the_bet_on(rules: Rules, hand: HandState) -> bool:
    """Whether the next hand of a split stands for the original bet, in place of this one."""
    return rules.hole_card is HoleCard.BB_PLUS_ONE and hand.points > 21


def insurance_net(stake: int, dealer: HandState) -> int:
    return 2 * stake if dealer.is_blackjack else -stake


def decided(rules: Rules, hand: FinishedHand) -> Outcome | None:
    """How the hand ends whatever total the dealer draws to, or None if that matters."""
    if hand.surrendered:
        return Outcome.SURRENDER
    if hand.state.is_blackjack and not hand.split:
        return Outcome.BLACKJACK
    if hand.state.points > 21:
        return Outcome.BUST
    return Outcome.CHARLIE if rules.charlie and hand.state.cards >= rules.charlie else None


def decided_nets(rules: Rules, hand: FinishedHand) -> tuple[float, float]:
    """What a decided hand wins against any total, and against a blackjack."""
    _, usual = paid(rules, hand, DEALER_TOTALS[0])
    _, against_blackjack = paid(rules, hand, DEALER_BLACKJACK)
    return float(usual), float(against_blackjack)


def is_finished(rules: Rules, state: HandState) -> bool:
    """Whether a hand takes no more cards, like it or not."""
    return state.points >= 21 or decided(rules, FinishedHand(state)) is not None


def _outcome(rules: Rules, hand: FinishedHand, dealer: HandState) -> Outcome:
    outcome, points = decided(rules, hand), hand.state.points
    if dealer.is_blackjack:
        if outcome is Outcome.SURRENDER and rules.early_surrender:
            return outcome
        return Outcome.PUSH if outcome is Outcome.BLACKJACK else Outcome.LOSE
    if outcome:
        return outcome
    if dealer.points == 22 and rules.dealer_22_pushes:
        return Outcome.PUSH
    if dealer.points > 21 or points > dealer.points:
        return Outcome.WIN
    return Outcome.PUSH if points == dealer.points else Outcome.LOSE
