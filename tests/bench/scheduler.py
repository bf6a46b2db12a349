"""The loss that simulated learners have left after practice, by each way of choosing hands."""

import copy
from datetime import timedelta
from random import Random
from statistics import mean

from coach.storage.solutions import grader_for
from coach.storage.tables import find_table
from coach.training import quiz
from coach.training.learner import Learner
from coach.training.scenario import sample_hand
from coach.training.scheduler import Scheduler
from coach.training.spots import spots_at
from coach.training.topics import topics_of
from tests.bench.learners import CopiesTheDealer, Forgetful, Gut, KnowsH17, Patchy
from tests.helpers import FakeClock, Player, sit

SEEDS = 12
# Each learner, with days of practice and answers a day.
TRIALS = [
    (Gut, 1, 300),
    (CopiesTheDealer, 1, 300),
    (Patchy, 1, 300),
    (KnowsH17, 1, 300),
    (Forgetful, 20, 100),
]


def coach(rules, topics, model, rng):
    return quiz.coached(rules, Scheduler(model, topics, rng), model, rng)


def uniform(rules, topics, model, rng):
    return lambda _: quiz.telling_hand(rules, rng.choice(topics), None, [], rng)


def natural(rules, topics, model, rng):
    return quiz.natural(rules, [spot for topic in topics for spot in topic.spots], rng)


def loss(learner, topics):
    """Bets lost a round against the chart, over every spot at its frequency."""
    learner, grader = copy.copy(learner), learner.grader
    learner.today = set()  # being measured is not practice
    rng = Random(0)
    return sum(
        spot.frequency / 3 * grader.grade(hand, learner.play(hand)).cost
        for topic in topics
        for spot in topic.spots
        for hand in [sample_hand(grader.rules, spot, rng) for _ in range(3)]
    )


def loss_left(kind, method, grader, topics, days, answers, seed):
    learner, rng, clock, memories = kind(grader, Random(seed)), Random(-seed), FakeClock(), {}
    loss(learner, topics)  # settles a patchy learner's ideas, the same for every method
    for _ in range(days):
        learner.sleep()
        model = Learner(topics, memories, clock.now().toordinal())
        player = Player(learner.play, on_miss=learner.corrected)
        source = method(grader.rules, topics, model, rng)
        quiz.run_quiz(sit(grader, player, count=answers, learner=model, clock=clock), source, rng)
        memories = model.memories
        clock.time += timedelta(days=1)
    return loss(learner, topics)


def main():
    grader = grader_for(find_table("online"))
    topics = topics_of(grader, spots_at(grader))
    print(f"Loss left, in % of a bet per round (mean of {SEEDS} seeds)")
    print(f"{'simulated learner':<18}{'coach':>8}{'uniform':>9}{'natural':>9}{'coach/uniform':>15}")
    for kind, days, answers in TRIALS:
        ours, flashcards, dealt = (
            100
            * mean(
                loss_left(kind, method, grader, topics, days, answers, seed)
                for seed in range(1, SEEDS + 1)
            )
            for method in (coach, uniform, natural)
        )
        losses = f"{ours:>8.3f}{flashcards:>9.3f}{dealt:>9.3f}"
        print(f"{kind.__name__:<18}{losses}{ours / flashcards:>15.2f}")
