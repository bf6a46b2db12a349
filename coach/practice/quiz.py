"""Choose the cards for each question of a drill or an exam, and ask one after another."""

from collections.abc import Callable, Hashable, Sequence
from itertools import cycle
from random import Random
from typing import Any

from coach.game.actions import Action, Situation
from coach.game.cards import VALUE
from coach.game.payout import FinishedHand, fixed_outcome, is_finished
from coach.game.round import Round
from coach.game.rules import Rules
from coach.game.seat import Move
from coach.learning.answer import HandAnswer
from coach.learning.circumstances import Circumstance
from coach.learning.decisions import Decision, is_rare
from coach.learning.hand_groups import HandGroup
from coach.learning.learner import LearnerModel
from coach.learning.memory import ItemMemory
from coach.practice.dealing import deal_to_decision, find_hand, hand_exposing_habit, sample_hand
from coach.practice.hand_exercise import HandExercise
from coach.practice.ports import Notice, NoticeKind
from coach.practice.sitting import Exercise, NoResponse, Sitting
from coach.strategy.grading import Grade, Grader

_GOOD_RUN = 5  # right answers in a row, after which even a new hand may come in a tricky form

# Gives the next hand, having seen the sitting's answers so far.
SituationSource = Callable[[Sequence[HandAnswer]], Situation]
# The same, but the hand has been dealt in a round and is ready to ask.
ExerciseSource = Callable[[Sequence[HandAnswer]], HandExercise]
# Chooses which decision to ask next, but not its cards.
DecisionPicker = Callable[[Sequence[HandAnswer]], Decision]
# Asks exercises until the sitting is over.
QuizRunner = Callable[[Sitting, ExerciseSource], None]


def coached_source(
    grader: Grader,
    pick: DecisionPicker,
    learner: LearnerModel,
    rng: Random,
    *,
    common_first: bool = True,
) -> SituationSource:
    """Return a function that gives the most instructive hand for the decision `pick` chooses.

    A decision that was just missed gets cards that test the same mistake. Otherwise it gets cards
    that would expose a suspected bad habit, if there is one, or else that allow the likely mistake.
    With `common_first`, rare hands wait until the decision's last two answers are right.
    """

    def next_hand(answers: Sequence[HandAnswer]) -> Situation:
        decision = pick(answers)
        newest_first = answers[:-100:-1]
        last = next((answer for answer in newest_first if answer.item == decision.item), None)
        if last and not last.right:
            return retry_hand(grader, decision, last, rng)
        memory = learner.memories.get(decision.item)
        # The ordinary hand comes first, except for a player who is getting everything right.
        is_on_a_run = sum(answer.right for answer in answers[-_GOOD_RUN:]) == _GOOD_RUN
        if memory or is_on_a_run:
            for probe in learner.open_probes(decision):
                hand = hand_exposing_habit(grader, decision, probe, rng)
                if hand and learner.likely_mistakes(decision) <= set(hand.legal):
                    return hand
        is_known = memory is not None and memory.has_no_open_miss and len(memory.marks) > 1
        avoid_rare = common_first and not is_known
        return hand_allowing_mistake(
            grader.rules, decision, memory, last, rng, avoid_rare=avoid_rare
        )

    return next_hand


def natural_source(rules: Rules, groups: Sequence[HandGroup], rng: Random) -> SituationSource:
    """Return a function that draws hands from the groups as often as a shoe deals them."""
    weights = [group.frequency for group in groups]
    return lambda _: sample_hand(rules, rng.choices(groups, weights)[0], rng)


def cycling_source(hands: Sequence[Situation]) -> SituationSource:
    """Return a function that gives these hands in order, and starts again after the last."""
    remaining = cycle(hands)
    return lambda _: next(remaining)


def hand_allowing_mistake(
    rules: Rules,
    decision: Decision,
    memory: ItemMemory | None,
    last: HandAnswer | None,
    rng: Random,
    *,
    avoid_rare: bool = False,
) -> Situation:
    """Choose a hand of this decision on which the player's likely mistake is allowed.

    If possible, its cards differ from those of the `last` answer. With `avoid_rare`, it is not a
    re-split hand or one of five cards or more, unless the decision has no others. The mistake is
    taken from `memory`, the player's record on this decision. Until that can tell, the hand allows
    as many plays as possible.
    """
    if avoid_rare and all(is_rare(group.example) for group in decision.groups):
        avoid_rare = False
    groups = [group for group in decision.groups if not (avoid_rare and is_rare(group.example))]
    most_options = max(len(group.example.legal) for group in groups)

    def allows_mistake(hand: Situation) -> bool:
        if avoid_rare and is_rare(hand):
            return False
        # Once every wrong play has been on offer, or after a miss, the player's own mistake is
        # the one to allow. Until then, the hand should allow as many plays as it can.
        if memory and (not memory.has_no_open_miss or all(map(memory.was_offered, decision.costs))):
            return memory.is_tested_by(hand)
        return len(hand.legal) == most_options

    def is_new(hand: Situation) -> bool:
        return last is None or _card_values(hand) != _card_values(last.situation)

    return (
        find_hand(rules, decision, rng, lambda hand: allows_mistake(hand) and is_new(hand))
        or find_hand(rules, decision, rng, allows_mistake)
        or sample_hand(rules, groups[0], rng)
    )


def retry_hand(
    grader: Grader, decision: Decision | None, miss: HandAnswer, rng: Random
) -> Situation:
    """Choose a hand on which to ask a missed decision again.

    It has other cards but the same plays allowed, and the same mistake is wrong on it. If no such
    hand is found, or `decision` is None, it is the very hand that was missed.
    """
    missed = miss.situation

    def tests_same_mistake(hand: Situation) -> bool:
        if _hand_shape(hand) != _hand_shape(missed) or _card_values(hand) == _card_values(missed):
            return False
        return grader.grade(hand, miss.chosen).result is Grade.WRONG

    if decision is None:
        return missed
    fitting = (
        circumstance
        for circumstance in Circumstance
        if circumstance.fits(missed) and circumstance in decision.circumstances
    )
    narrowest = next(fitting, None)
    return find_hand(grader.rules, decision, rng, tests_same_mistake, narrowest) or missed


def hands_for_misses(
    grader: Grader, answers: Sequence[HandAnswer], decisions: Sequence[Decision], rng: Random
) -> list[Situation]:
    """Return one hand to retry for each decision that was missed in these answers, shuffled."""
    by_item = {decision.item: decision for decision in decisions}
    missed = {answer.item: answer for answer in answers if not answer.right}
    hands = [retry_hand(grader, by_item.get(item), miss, rng) for item, miss in missed.items()]
    rng.shuffle(hands)
    return hands


def each_hand_twice(answers: Sequence[HandAnswer], rng: Random) -> list[Situation]:
    """Return one hand for each decision in these answers, shuffled, and then again reshuffled."""
    hands = list({answer.item: answer.situation for answer in answers}.values())
    first = rng.sample(hands, len(hands))
    second = rng.sample(hands, len(hands))
    if second[0] == first[-1]:  # avoid the same hand twice running
        second.reverse()
    return first + second


def as_exercises(grader: Grader, source: SituationSource, rng: Random) -> ExerciseSource:
    """Turn a source of hands into a source of exercises, by dealing each hand in a round."""
    return lambda answers: HandExercise.at(
        grader, deal_to_decision(grader.rules, source(answers), rng)
    )


def run_quiz(
    sitting: Sitting, next_exercise: Callable[[Sequence[HandAnswer]], Exercise[Any, Any]]
) -> None:
    """Ask one exercise after another until the sitting is over.

    `next_exercise` is given the hands answered so far. After an undo, the earlier exercise is asked
    again.
    """
    exercises: list[Exercise[Any, Any]] = []
    while not sitting.is_over:
        # There is an exercise for each answer, so taking one back returns to its hand.
        turn = len(sitting.answers)
        if turn == len(exercises):
            exercises.append(next_exercise(sitting.hands))
        sitting.ask(exercises[turn])


def run_play_out(sitting: Sitting, next_exercise: ExerciseSource) -> None:
    """Ask hands until the sitting is over, and play each round on after a hit or a split.

    Taking an answer back does not take back cards that the player has seen.
    """
    while not sitting.is_over:
        opening = next_exercise(sitting.hands)
        round_ = opening.round
        carrying_on = False
        while round_.situation and not sitting.is_over:
            move = sitting.ask(HandExercise.at(opening.grader, round_))
            if move is NoResponse.UNDONE:
                continue
            if move is NoResponse.TIMED_OUT:
                break
            carrying_on = carrying_on or move.action in (Action.HIT, Action.SPLIT)
            if not carrying_on:
                break
            _apply_and_report(sitting, opening.grader.rules, round_, move)


def _apply_and_report(sitting: Sitting, rules: Rules, round_: Round, move: Move) -> None:
    """Make the move. If it is a hit that ends the hand, tell the player which card came."""
    active = round_.view.active
    round_.apply(move)
    hand = round_.view.hands[active]
    if move.action is Action.HIT and is_finished(rules, hand.state):
        outcome = fixed_outcome(rules, FinishedHand(hand.state, split=True))
        end = f"a {outcome}" if outcome else "21"
        message = f"The next card was {hand.cards[-1].rank}, for {end}."
        sitting.front.tell(Notice(NoticeKind.ASIDE, message))


def _hand_shape(hand: Situation) -> Hashable:
    """Return a key of the hand's legal plays, number of cards, number of hands and `free` flag.

    The number of hands is the player's after any splits, and `free` means that the house staked it.
    """
    return hand.legal, len(hand.cards), hand.hands, hand.free


def _card_values(hand: Situation) -> list[int]:
    """Return the values of the hand's cards, sorted, so that K,6 and 6,10 compare equal."""
    return sorted(VALUE[rank] for rank in hand.cards)
