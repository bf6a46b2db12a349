"""What a finished hand is paid. The round, the solver and the simulator all use these rules."""

from enum import StrEnum
from fractions import Fraction
from typing import NamedTuple

from coach.game.cards import HandState
from coach.game.rules import HoleCard, Rules

DEALER_BLACKJACK = HandState(21, soft=True, cards=2)
# Every other way that a dealer's hand can end: 17 to 21, or bust with 22 to 26.
DEALER_TOTALS = tuple(HandState(points, soft=False, cards=3) for points in range(17, 27))


class Outcome(StrEnum):
    BLACKJACK = "blackjack"
    CHARLIE = "charlie"
    WIN = "win"
    PUSH = "push"
    LOSE = "lose"
    BUST = "bust"
    SURRENDER = "surrender"
    RETURNED = "returned"  # beaten by a dealer's blackjack, which takes none of this hand's stake


class FinishedHand(NamedTuple):
    """A hand that takes no more cards. Its stakes are in any one unit."""

    state: HandState
    bet: int = 1
    doubled: int = 0  # added by doubling
    free: int = 0  # the part of `bet` and `doubled` that the house put up
    split: bool = False
    original: bool = True  # it carries the round's original bet; after a split, only one hand does
    surrendered: bool = False


NATURAL = FinishedHand(HandState(21, soft=True, cards=2))
SURRENDERED = FinishedHand(HandState(16, soft=False, cards=2), surrendered=True)


class StakesTaken(NamedTuple):
    """Which added bets, from doubles and splits, a dealer's blackjack takes after the play."""

    busted: bool  # any added bet on a hand that has busted
    double: bool  # the bet added by doubling, on a hand that has not busted
    split: bool  # the bet added by splitting, on a hand that has not busted


def hand_payout(
    rules: Rules, hand: FinishedHand, dealer: HandState
) -> tuple[Outcome, Fraction | int]:
    """The hand's outcome against the dealer's, and its exact net win, negative for a loss."""
    stake = hand.bet + hand.doubled
    outcome = _outcome(rules, hand, dealer)
    match outcome:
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
    lost = _lost_to_blackjack(rules, hand)
    return (outcome, -lost) if lost else (Outcome.RETURNED, 0)


def _lost_to_blackjack(rules: Rules, hand: FinishedHand) -> int:
    """How much of a losing hand's stake a dealer's blackjack takes.

    The amount is in the unit of the hand's stakes. Some no-hole-card rules spare the bets added by
    doubling or splitting.
    """
    takes = taken_by_blackjack(rules)
    is_bust = hand.state.points > 21
    takes_split_bet = takes.busted if is_bust else takes.split
    takes_double = takes.busted if is_bust else takes.double
    lost = 0
    if hand.original or takes_split_bet:
        lost += hand.bet
    if takes_double:
        lost += hand.doubled
    return lost


def taken_by_blackjack(rules: Rules) -> StakesTaken:
    """Which added bets a dealer's blackjack takes under this table's hole-card rule.

    The answer is three flags: for added bets on a busted hand, and for a double's bet and a split's
    bet on a hand that has not busted.
    """
    match rules.hole_card:
        case HoleCard.OBO:
            return StakesTaken(busted=False, double=False, split=False)
        case HoleCard.BB_PLUS_ONE:
            return StakesTaken(busted=True, double=False, split=False)
        case HoleCard.OBBO:
            return StakesTaken(busted=True, double=False, split=True)
    return StakesTaken(busted=True, double=True, split=True)


def passes_the_bet_on(rules: Rules, hand: HandState) -> bool:
    """Whether the original bet counts as being on the next split hand, instead of on this one.

    That happens when a hand busts under BB+1, where a dealer's blackjack takes every busted bet
    and one more.
    """
    return rules.hole_card is HoleCard.BB_PLUS_ONE and hand.points > 21


def insurance_net(stake: int, dealer: HandState) -> int:
    """What an insurance bet wins, at 2 to 1, or loses."""
    return 2 * stake if dealer.is_blackjack else -stake


def fixed_outcome(rules: Rules, hand: FinishedHand) -> Outcome | None:
    """The hand's outcome if it is the same whatever total the dealer draws to, or else None.

    A dealer's blackjack can still change it.
    """
    if hand.surrendered:
        return Outcome.SURRENDER
    if hand.state.is_blackjack and not hand.split:
        return Outcome.BLACKJACK
    if hand.state.points > 21:
        return Outcome.BUST
    if rules.charlie and hand.state.cards >= rules.charlie:
        return Outcome.CHARLIE
    return None


def fixed_outcome_nets(rules: Rules, hand: FinishedHand) -> tuple[float, float]:
    """A hand's net win against any ordinary dealer total, and against a dealer's blackjack.

    The hand must be one whose outcome the dealer's total cannot change, such as a surrender.
    """
    _, usual = hand_payout(rules, hand, DEALER_TOTALS[0])
    _, against_blackjack = hand_payout(rules, hand, DEALER_BLACKJACK)
    return float(usual), float(against_blackjack)


def is_finished(rules: Rules, state: HandState) -> bool:
    """Whether a hand may take no more cards: it has 21, has busted, or is a Charlie."""
    return state.points >= 21 or fixed_outcome(rules, FinishedHand(state)) is not None


def _outcome(rules: Rules, hand: FinishedHand, dealer: HandState) -> Outcome:
    """Whether the hand wins, pushes or loses against the dealer's, and in what way."""
    outcome = fixed_outcome(rules, hand)
    points = hand.state.points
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
