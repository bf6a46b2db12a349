"""Drills and exams: one dealt decision after another."""

from collections.abc import Callable, Hashable, Sequence
from itertools import cycle
from random import Random
from typing import Any

from coach.game.actions import Action, Situation
from coach.game.cards import VALUE
from coach.game.payout import FinishedHand, decided, is_finished
from coach.game.round import Round
from coach.game.rules import Rules
from coach.game.seat import Move
from coach.learning.answer import HandAnswer
from coach.learning.circumstances import Circumstance
from coach.learning.decisions import Decision, is_rare
from coach.learning.hand_groups import HandGroup
from coach.learning.learner import LearnerModel
from coach.learning.memory import ItemMemory
from coach.practice.dealing import deal, find_hand, probing_hand, sample_hand
from coach.practice.hand_exercise import HandExercise
from coach.practice.ports import Notice, NoticeKind
from coach.practice.sitting import Exercise, NoResponse, Sitting
from coach.strategy.grading import Grade, Grader

_RUN = 5  # right answers in a row

# Gives the next hand, having seen the sitting's answers so far.
SituationSource = Callable[[Sequence[HandAnswer]], Situation]
ExerciseSource = Callable[[Sequence[HandAnswer]], HandExercise]  # the same, dealt
DecisionPicker = Callable[[Sequence[HandAnswer]], Decision]
QuizRunner = Callable[[Sitting, ExerciseSource], None]


def coached(
    grader: Grader,
    pick: DecisionPicker,
    learner: LearnerModel,
    rng: Random,
    *,
    common_first: bool = True,
) -> SituationSource:
    def next_hand(answers: Sequence[HandAnswer]) -> Situation:
        decision = pick(answers)
        last = next((a for a in answers[:-100:-1] if a.item == decision.item), None)
        if last and not last.right:
            return retry_hand(grader, decision, last, rng)
        memory = learner.memories.get(decision.item)
        # The ordinary hand comes first, except for a player who is getting everything right.
        is_on_a_run = sum(answer.right for answer in answers[-_RUN:]) == _RUN
        for probe in learner.open_probes(decision) if memory or is_on_a_run else ():
            hand = probing_hand(grader, decision, probe, rng)
            if hand and learner.likely_mistakes(decision) <= set(hand.legal):
                return hand
        plain = common_first and not (memory and memory.holds and len(memory.marks) > 1)
        return telling_hand(grader.rules, decision, memory, last, rng, plain=plain)

    return next_hand


def natural(rules: Rules, groups: Sequence[HandGroup], rng: Random) -> SituationSource:
    weights = [group.frequency for group in groups]
    return lambda _: sample_hand(rules, rng.choices(groups, weights)[0], rng)


def in_turn(hands: Sequence[Situation]) -> SituationSource:
    remaining = cycle(hands)
    return lambda _: next(remaining)


def telling_hand(
    rules: Rules,
    decision: Decision,
    memory: ItemMemory | None,
    last: HandAnswer | None,
    rng: Random,
    *,
    plain: bool = False,
) -> Situation:
    """A hand that leaves room for the likely mistake, with other cards than last time."""
    plain = plain and not all(is_rare(group.example) for group in decision.groups)
    groups = [group for group in decision.groups if not (plain and is_rare(group.example))]
    most_options = max(len(group.example.legal) for group in groups)

    def tests(hand: Situation) -> bool:
        if plain and is_rare(hand):
            return False
        if memory and (not memory.holds or all(map(memory.has_met, decision.costs))):
            return memory.is_tested_by(hand)
        return len(hand.legal) == most_options

    def is_new(hand: Situation) -> bool:
        return last is None or _values(hand) != _values(last.situation)

    return (
        find_hand(rules, decision, rng, lambda hand: tests(hand) and is_new(hand))
        or find_hand(rules, decision, rng, tests)
        or sample_hand(rules, groups[0], rng)
    )


def retry_hand(
    grader: Grader, decision: Decision | None, miss: HandAnswer, rng: Random
) -> Situation:
    """Other cards with the same choice, that punish the same mistake; or else the same cards."""
    missed = miss.situation

    def same_point(hand: Situation) -> bool:
        if _form(hand) != _form(missed) or _values(hand) == _values(missed):
            return False
        return grader.grade(hand, miss.chosen).result is Grade.WRONG

    if decision is None:
        return missed
    fitting = (one for one in Circumstance if one.fits(missed) and one in decision.circumstances)
    return find_hand(grader.rules, decision, rng, same_point, next(fitting, None)) or missed


def missed_again(
    grader: Grader, answers: Sequence[HandAnswer], decisions: Sequence[Decision], rng: Random
) -> list[Situation]:
    """One hand for each item that was missed, shuffled."""
    by_item = {decision.item: decision for decision in decisions}
    missed = {answer.item: answer for answer in answers if not answer.right}
    hands = [retry_hand(grader, by_item.get(item), miss, rng) for item, miss in missed.items()]
    rng.shuffle(hands)
    return hands


def twice_each(answers: Sequence[HandAnswer], rng: Random) -> list[Situation]:
    """A hand for each of their items, shuffled, and then all of them again."""
    hands = list({answer.item: answer.situation for answer in answers}.values())
    first, second = (rng.sample(hands, len(hands)) for _ in range(2))
    if second[0] == first[-1]:
        second.reverse()
    return first + second


def dealt(grader: Grader, source: SituationSource, rng: Random) -> ExerciseSource:
    return lambda answers: HandExercise.at(grader, deal(grader.rules, source(answers), rng))


def run_quiz(sitting: Sitting, pose: Callable[[Sequence[HandAnswer]], Exercise[Any, Any]]) -> None:
    exercises: list[Exercise[Any, Any]] = []
    while not sitting.over:
        # There is an exercise for each answer, so taking one back returns to its hand.
        turn = len(sitting.answers)
        if turn == len(exercises):
            exercises.append(pose(sitting.hands))
        sitting.ask(exercises[turn])


def run_play_out(sitting: Sitting, pose: ExerciseSource) -> None:
    """Like a quiz, but a hit or a split is carried on. Cards once seen cannot be taken back."""
    while not sitting.over:
        opening = pose(sitting.hands)
        round_, carrying_on = opening.round, False
        while round_.situation and not sitting.over:
            move = sitting.ask(HandExercise.at(opening.grader, round_))
            if move is NoResponse.UNDONE:
                continue
            if move is NoResponse.TIMED_OUT:
                break
            carrying_on = carrying_on or move.action in (Action.HIT, Action.SPLIT)
            if not carrying_on:
                break
            _carry_on(sitting, opening.grader.rules, round_, move)


def _carry_on(sitting: Sitting, rules: Rules, round_: Round, move: Move) -> None:
    active = round_.view.active
    round_.apply(move)
    hand = round_.view.hands[active]
    if move.action is Action.HIT and is_finished(rules, hand.state):
        outcome = decided(rules, FinishedHand(hand.state, split=True))
        end = f"a {outcome}" if outcome else "21"
        said = f"The next card was {hand.cards[-1].rank}, for {end}."
        sitting.front.tell(Notice(NoticeKind.ASIDE, said))


def _form(hand: Situation) -> Hashable:
    return hand.legal, len(hand.cards), hand.hands, hand.free


def _values(hand: Situation) -> list[int]:
    return sorted(VALUE[rank] for rank in hand.cards)
