"""Deal a chosen group for real: stack a shoe, then play the round up to that decision."""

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
_WORTH = {rank: [other for other in RANKS if VALUE[other] == VALUE[rank]] for rank in RANKS}


def find_hand(
    rules: Rules,
    decision: Decision,
    rng: Random,
    wanted: Callable[[Situation], bool],
    circumstance: Circumstance | None = None,
) -> Situation | None:
    """A hand of this decision that is `wanted`, if a fair number of tries turns one up."""
    groups = [g for g in decision.groups if circumstance is None or g.can_test(circumstance)]
    # The square root gives the rarer forms of an item, which are the traps, a real share.
    weights = [sqrt(group.frequency_in(circumstance)) for group in groups]
    for group in rng.choices(groups, weights, k=_TRIES):
        if wanted(hand := sample_hand(rules, group, rng, circumstance)):
            return hand
    return None


def probing_hand(
    grader: Grader, decision: Decision, probe: HabitProbe, rng: Random
) -> Situation | None:
    """A hand in the probe's circumstance on which its wrong play is a miss. A common one if any."""

    def tests(hand: Situation) -> bool:
        is_posed = probe.circumstance.fits(hand) and probe.play in hand.legal
        return is_posed and grader.grade(hand, probe.play).result is Grade.WRONG

    find = partial(find_hand, grader.rules, decision, rng, circumstance=probe.circumstance)
    return find(lambda hand: tests(hand) and not is_rare(hand)) or find(tests)


def sample_hand(
    rules: Rules, group: HandGroup, rng: Random, circumstance: Circumstance | None = None
) -> Situation:
    cards, hands = group.sample(rng, circumstance)
    if not fits_shoe(rules.decks, cards, group.example.upcard, hands):
        return group.example
    if hands == 1 and rng.random() < 0.5:
        cards = (cards[1], cards[0], *cards[2:])
    return group.example._replace(cards=cards, hands=hands)


def deal(rules: Rules, hand: Situation, rng: Random) -> Round:
    """A round that has reached this decision, with suits and court cards as the shoe gives them."""
    first, second, *hits = hand.cards
    splits = hand.hands - 1
    # After a split, the first hand draws each further pair card, and then its own second card.
    # A free hand is the second, so the first is given a ten before it.
    order = [first, hand.upcard, *[first] * splits, *["10"] * hand.free, second, *hits]
    shoe = Shoe(rules.decks, rng)
    cards = [shoe.take(_WORTH[rank]) for rank in order]
    if rules.has_hole_card:  # never one that would end the round
        ends = rules.peeks(hand.upcard)
        holes = [rank for rank in RANKS if not (ends and is_blackjack((hand.upcard, rank)))]
        cards.insert(3, shoe.take(holes))
    shoe.stack(cards)

    round_ = Round(rules, shoe, _NOMINAL_BET)
    if hand.upcard == "A" and not hand.is_insurance:
        round_.apply(Move(Action.DECLINE))
    for _ in range(splits):
        round_.apply(Move(Action.SPLIT))
    if round_.view.active < hand.free:
        round_.apply(Move(Action.STAND))
    for _ in hits:
        round_.apply(Move(Action.HIT))
    return round_
