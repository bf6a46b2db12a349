"""Drills and exams: one dealt decision after another."""

from collections.abc import Callable, Sequence
from itertools import cycle
from random import Random

from coach.game.actions import Action, Situation
from coach.game.cards import VALUE
from coach.game.round import Move, Round
from coach.game.rules import Rules
from coach.training.answer import Answer
from coach.training.learner import Learner
from coach.training.memory import Memory
from coach.training.ports import Notice
from coach.training.scenario import deal, find_hand, sample_hand
from coach.training.scheduler import Scheduler
from coach.training.sitting import NoMove, Sitting
from coach.training.spots import Spot
from coach.training.topics import Topic

# Gives the next hand, having seen the sitting's answers so far.
Source = Callable[[Sequence[Answer]], Situation]
Runner = Callable[[Sitting, Source, Random], None]


def coached(rules: Rules, scheduler: Scheduler, learner: Learner, rng: Random) -> Source:
    def next_hand(answers: Sequence[Answer]) -> Situation:
        topic = scheduler.pick(answers)
        return telling_hand(rules, topic, learner.memories.get(topic.item), answers, rng)

    return next_hand


def natural(rules: Rules, spots: Sequence[Spot], rng: Random) -> Source:
    weights = [spot.frequency for spot in spots]
    return lambda _: sample_hand(rules, rng.choices(spots, weights)[0], rng)


def in_turn(hands: Sequence[Situation]) -> Source:
    remaining = cycle(hands)
    return lambda _: next(remaining)


def telling_hand(
    rules: Rules, topic: Topic, memory: Memory | None, answers: Sequence[Answer], rng: Random
) -> Situation:
    """A hand that leaves room for the likely mistake, with other cards than last time."""
    last = next((a.situation for a in answers[:-100:-1] if a.item == topic.item), None)
    most_options = max(len(spot.example.legal) for spot in topic.spots)

    def tests(hand: Situation) -> bool:
        return memory.is_tested_by(hand) if memory else len(hand.legal) == most_options

    def is_new(hand: Situation) -> bool:
        return last is None or _values(hand) != _values(last)

    return (
        find_hand(rules, topic, rng, lambda hand: tests(hand) and is_new(hand))
        or find_hand(rules, topic, rng, tests)
        or sample_hand(rules, topic.spots[0], rng)
    )


def missed_again(
    rules: Rules, answers: Sequence[Answer], topics: Sequence[Topic], learner: Learner, rng: Random
) -> list[Situation]:
    """One hand for each item missed, shuffled."""
    by_item = {topic.item: topic for topic in topics}
    missed = {answer.item: answer for answer in answers if not answer.right}
    hands = [
        telling_hand(rules, by_item[item], learner.memories.get(item), [answer], rng)
        if item in by_item
        else answer.situation
        for item, answer in missed.items()
    ]
    rng.shuffle(hands)
    return hands


def run_quiz(sitting: Sitting, source: Source, rng: Random) -> None:
    rounds: list[Round] = []
    while not sitting.over:
        # There is a round for each answer, so taking one back returns to its hand.
        turn = len(sitting.answers)
        if turn == len(rounds):
            rounds.append(deal(sitting.grader.rules, source(sitting.answers), rng))
        sitting.decide(rounds[turn])


def run_play_out(sitting: Sitting, source: Source, rng: Random) -> None:
    """Like a quiz, but a hit or a split is carried on. Cards once seen cannot be taken back."""
    while not sitting.over:
        round_ = deal(sitting.grader.rules, source(sitting.answers), rng)
        carrying_on = False
        while round_.situation and not sitting.over:
            move = sitting.decide(round_)
            if move is NoMove.UNDONE:
                continue
            if move is NoMove.TIMED_OUT:
                break
            carrying_on = carrying_on or move.action in (Action.HIT, Action.SPLIT)
            if not carrying_on:
                break
            _carry_on(sitting, round_, move)


def _carry_on(sitting: Sitting, round_: Round, move: Move) -> None:
    active = round_.view.active
    round_.apply(move)
    hand = round_.view.hands[active]
    if move.action is Action.HIT and (points := hand.total.points) >= 21:
        end = "a bust" if points > 21 else "21"
        sitting.front.notice(Notice.ASIDE, f"The next card was {hand.cards[-1].rank}, for {end}.")


def _values(hand: Situation) -> list[int]:
    return sorted(VALUE[rank] for rank in hand.cards)
