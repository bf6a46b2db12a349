"""The loss that simulated learners have left after practice, by each way of choosing hands."""

import copy
from datetime import timedelta
from random import Random
from statistics import mean

from coach.app.solutions import grader_for
from coach.app.tables.finding import find_table
from coach.learning.learner import LearnerModel
from coach.learning.scheduler import Scheduler
from coach.practice import quiz
from coach.practice.dealing import sample_hand
from tests.bench.learners import (
    Anywhere,
    BlursTheBorders,
    CopiesTheDealer,
    Forgetful,
    Gut,
    KnowsH17,
    NearExpert,
    Patchy,
    Scattered,
    Timid,
    WildCells,
)
from tests.helpers import FakeClock, Player, here, quizzed, surveyed

SEEDS = 12
MORE_SEEDS = 60  # for a learner with few wrong cells, whose loss hangs on which they are
# Each learner, with days of practice and answers a day.
TRIALS = [
    (Gut, 1, 300),
    (CopiesTheDealer, 1, 300),
    (Patchy, 1, 300),
    (Timid, 1, 300),
    (NearExpert, 1, 150),
    (Scattered, 1, 150),
    (WildCells, 1, 150),
    (BlursTheBorders, 1, 150),
    (Anywhere, 1, 150),
    (KnowsH17, 1, 150),
    (Forgetful, 20, 100),
]


def coach(grader, decisions, model, rng):
    return quiz.coached_source(grader, Scheduler(model, decisions, rng).pick, model, rng)


def uniform(grader, decisions, model, rng):
    return lambda _: quiz.hand_allowing_mistake(
        grader.rules, rng.choice(decisions), None, None, rng
    )


def natural(grader, decisions, model, rng):
    return quiz.natural_source(
        grader.rules, [group for decision in decisions for group in decision.groups], rng
    )


def loss(learner, decisions):
    """Bets lost a round against the chart, over every group at its frequency."""
    learner, grader = copy.copy(learner), learner.grader
    learner.today = set()  # being measured is not practice
    rng = Random(0)
    return sum(
        group.frequency / 3 * grader.grade(hand, learner.play(hand)).cost
        for decision in decisions
        for group in decision.groups
        for hand in [sample_hand(grader.rules, group, rng) for _ in range(3)]
    )


def loss_left(kind, method, grader, decisions, days, answers, seed):
    learner, rng, clock, memories = kind(grader, Random(seed)), Random(-seed), FakeClock(), {}
    loss(learner, decisions)  # settles a patchy learner's ideas, the same for every method
    for _ in range(days):
        learner.sleep()
        model = LearnerModel(surveyed(grader), memories, clock.now().toordinal())
        player = Player(learner.play, on_miss=learner.corrected)
        source = method(grader, decisions, model, rng)
        quizzed(grader, player, source, rng, count=answers, learner=model, clock=clock)
        memories = model.memories
        clock.time += timedelta(days=1)
    return loss(learner, decisions)


def main():
    grader = grader_for(here(), find_table(here(), "online"))
    decisions = surveyed(grader).decisions
    print("Loss left, in % of a bet per round")
    print(f"{'simulated learner':<18}{'coach':>8}{'uniform':>9}{'natural':>9}{'coach/uniform':>15}")
    for kind, days, answers in TRIALS:
        seeds = MORE_SEEDS if answers == 150 else SEEDS
        ours, flashcards, dealt = (
            100
            * mean(
                loss_left(kind, method, grader, decisions, days, answers, seed)
                for seed in range(1, seeds + 1)
            )
            for method in (coach, uniform, natural)
        )
        losses = f"{ours:>8.3f}{flashcards:>9.3f}{dealt:>9.3f}"
        print(f"{kind.__name__:<18}{losses}{ours / flashcards:>15.2f}")
