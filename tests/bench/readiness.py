"""When simulated players are called ready, and how soon a costly habit of theirs is met."""

import os
from datetime import timedelta
from math import inf
from random import Random
from statistics import median
from typing import NamedTuple

from coach.learning.learner import LearnerModel
from coach.learning.readiness import FEWEST_EXAM_HANDS, assess_readiness
from coach.learning.stats import PastSitting, tally_of
from coach.practice import quiz
from coach.practice.exam import choose_exam_hands
from tests.bench.habits import costly_habits, hidden_habits
from tests.bench.learners import Gut, NearExpert
from tests.bench.scheduler import coach, loss
from tests.helpers import FakeClock, Player, grader_at, quizzed, surveyed

SEEDS = 12
# How many habits of each sort have their players go on for six days. The cheapest hide best.
FOLLOWED = int(os.environ.get("COACH_HABITS", "50"))


class Journey(NamedTuple):
    first_miss: int | None  # the number of the answer
    ready_on: int | None  # the day


def journey(grader, decisions, player, seed, days, answers=100):
    """So many answers a day, and an exam each day from the third, until the player is ready."""
    rng, clock, memories, exams, given = Random(seed), FakeClock(), {}, [], []
    for day in range(1, days + 1):
        today = clock.now().toordinal()
        model = LearnerModel(surveyed(grader), memories, today)
        how = {"learner": model, "clock": clock}
        source = coach(grader, decisions, model, rng)
        given += quizzed(grader, player, source, rng, count=answers, **how)
        ready = assess_readiness(model, decisions, exams, day, today).ready
        if day >= 3 and not ready:
            paper = quiz.cycling_source(
                choose_exam_hands(grader, decisions, FEWEST_EXAM_HANDS, rng)
            )
            sat = quizzed(grader, player, paper, rng, count=FEWEST_EXAM_HANDS, **how)
            exams.append(PastSitting(str(day), today, tally_of(sat), FEWEST_EXAM_HANDS))
            ready = assess_readiness(model, decisions, exams, day, today).ready
        if ready:
            break
        memories = model.memories
        clock.time += timedelta(days=1)
    misses = (number for number, answer in enumerate(given, start=1) if not answer.right)
    return Journey(next(misses, None), day if ready else None)


def with_habit(grader, habit):
    return Player(lambda hand: habit.play(grader, hand))


def slipping(grader, share, rng):
    def play(hand):
        slips = rng.random() < share
        return rng.choice(sorted(grader.costs(hand))) if slips else grader.play(hand)

    return Player(play)


def main():
    grader = grader_at()
    decisions = surveyed(grader).decisions
    seeds = range(1, SEEDS + 1)
    for name, share in (("perfect", 0), ("slips on 2%", 0.02), ("slips on 15%", 0.15)):
        players = [slipping(grader, share, Random(-seed)) for seed in seeds]
        days = [journey(grader, decisions, p, s, 14).ready_on for s, p in enumerate(players)]
        print(f"{name}: ready on day", *(day or "-" for day in days), flush=True)
    for kind in (NearExpert, Gut):
        days, worst = [], 0
        for seed in seeds:
            learner = kind(grader, Random(-seed))
            player = Player(learner.play, learner.corrected)
            days.append(journey(grader, decisions, player, seed, 20).ready_on or "-")
            worst = max(worst, loss(learner, decisions))
        print(f"{kind.__name__}: ready on day", *days, f"losing at most {worst:.3%}", flush=True)
    perfect = [Player(grader.play) for _ in seeds]
    for seed, player in enumerate(perfect):
        journey(grader, decisions, player, seed, 3)
    dealt = [[prompt.situation for prompt in player.prompts] for player in perfect]
    for kind, habits in (
        ("ordinary habits", costly_habits(grader, decisions)),
        ("habits on long hands or after a split", hidden_habits(grader)),
    ):
        for name, held_out in (("tuned on", False), ("held out", True)):
            some = [habit for habit in habits if habit.held_out is held_out]
            print(
                f"{len(some)} {kind}, {name}:", *report(grader, decisions, some, dealt), flush=True
            )


def first_miss(grader, habit, hands):
    """Until their first miss, a player with a habit is dealt the hands that a perfect one is."""
    results = (grader.grade(hand, habit.play(grader, hand)).result for hand in hands)
    return next((n for n, result in enumerate(results, start=1) if result == "wrong"), inf)


def report(grader, decisions, habits, dealt):
    met = [first_miss(grader, habit, hands) for habit in habits for hands in dealt]
    yield f"met at a median of {median(met):.0f} answers, the last at {max(met)};"
    cheapest = sorted(habits, key=lambda habit: habit.cost)[:FOLLOWED]
    runs = [journey(grader, decisions, with_habit(grader, h), n, 6) for n, h in enumerate(cheapest)]
    yield f"of the {len(runs)} cheapest, {sum(bool(run.ready_on) for run in runs)} called ready"
