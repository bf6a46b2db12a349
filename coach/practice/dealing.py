"""Choose the cards for a question, stack a shoe with them, and play up to the decision."""

from collections.abc import Callable
from functools import partial
from math import sqrt
from random import Random

from coach.game.actions import Action, Situation, fits_shoe
from coach.game.cards import RANKS, VALUE, is_blackjack
from coach.game.round import Round
from coach.game.rules import Rules
from coach.game.seat import Move
from coach.game.shoe import Shoe
from coach.learning.circumstances import Circumstance
from coach.learning.decisions import Decision, is_rare
from coach.learning.hand_groups import HandGroup
from coach.learning.probes import HabitProbe
from coach.strategy.grading import Grade, Grader

_TRIES = 40
_NOMINAL_BET = 100  # a drill stakes nothing, but a round needs a bet that it can insure
_RANKS_OF_SAME_VALUE = {
    rank: [other for other in RANKS if VALUE[other] == VALUE[rank]] for rank in RANKS
}


def find_hand(
    rules: Rules,
    decision: Decision,
    rng: Random,
    wanted: Callable[[Situation], bool],
    circumstance: Circumstance | None = None,
) -> Situation | None:
    """Draw random hands of this decision, and return the first that `wanted` accepts.

    Return None if a fixed number of tries finds none. A `circumstance` narrows the hands to those
    that came about in one way, such as after a split.
    """
    groups = [
        group for group in decision.groups if circumstance is None or group.can_test(circumstance)
    ]
    # Players go wrong on the rarer forms of a hand, so the square root gives those a real share.
    weights = [sqrt(group.frequency_in(circumstance)) for group in groups]
    for group in rng.choices(groups, weights, k=_TRIES):
        hand = sample_hand(rules, group, rng, circumstance)
        if wanted(hand):
            return hand
    return None


def hand_exposing_habit(
    grader: Grader, decision: Decision, probe: HabitProbe, rng: Random
) -> Situation | None:
    """Find a hand that would expose a suspected bad habit, or return None.

    The hand came about as the probe says, such as after a split, and the habit's play is allowed on
    it but wrong. A common hand is preferred to a rare one.
    """

    def exposes_habit(hand: Situation) -> bool:
        is_play_offered = probe.circumstance.fits(hand) and probe.play in hand.legal
        return is_play_offered and grader.grade(hand, probe.play).result is Grade.WRONG

    find = partial(find_hand, grader.rules, decision, rng, circumstance=probe.circumstance)
    return find(lambda hand: exposes_habit(hand) and not is_rare(hand)) or find(exposes_habit)


def sample_hand(
    rules: Rules, group: HandGroup, rng: Random, circumstance: Circumstance | None = None
) -> Situation:
    """Draw a random hand from the group, or use its example if the shoe lacks those cards.

    The first two cards of a hand that has not been split come in either order. A `circumstance`
    narrows the draw to hands that came about in one way, such as after a split.
    """
    cards, hands = group.sample(rng, circumstance)
    if not fits_shoe(rules.decks, cards, group.example.upcard, hands):
        return group.example
    if hands == 1 and rng.random() < 0.5:
        cards = (cards[1], cards[0], *cards[2:])
    return group.example._replace(cards=cards, hands=hands)


def deal_to_decision(rules: Rules, hand: Situation, rng: Random) -> Round:
    """Deal a real round, and play it until the player faces this hand.

    Suits, and which card stands for a ten, are as the shuffled shoe gives them.
    """
    first, second, *hits = hand.cards
    splits = hand.hands - 1
    # After a split, the first hand draws each further pair card, and then its own second card.
    ranks = [first, hand.upcard, *[first] * splits]
    if hand.free:
        # The hand that the house stakes is the second of a split, so the first gets a ten.
        ranks.append("10")
    ranks += [second, *hits]
    shoe = Shoe(rules.decks, rng)
    cards = [shoe.take(_RANKS_OF_SAME_VALUE[rank]) for rank in ranks]
    if rules.has_hole_card:  # the hole card must not end the round before the decision
        dealer_peeks = rules.peeks(hand.upcard)
        hole_ranks = [
            rank for rank in RANKS if not (dealer_peeks and is_blackjack((hand.upcard, rank)))
        ]
        cards.insert(3, shoe.take(hole_ranks))
    shoe.stack(cards)

    round_ = Round(rules, shoe, _NOMINAL_BET)
    if hand.upcard == "A" and not hand.is_insurance:
        round_.apply(Move(Action.DECLINE))
    for _ in range(splits):
        round_.apply(Move(Action.SPLIT))
    if hand.free and round_.view.active == 0:  # move on to the second hand
        round_.apply(Move(Action.STAND))
    for _ in hits:
        round_.apply(Move(Action.HIT))
    return round_
