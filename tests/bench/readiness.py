"""When simulated players are called ready, and how soon a costly habit of theirs is met."""

from datetime import timedelta
from random import Random
from typing import NamedTuple

from coach.learning.decisions import decisions_of
from coach.learning.hand_groups import groups_at
from coach.learning.learner import Learner
from coach.learning.readiness import FEWEST_HANDS, readiness
from coach.learning.stats import PastSitting, tally_of
from coach.practice import quiz
from coach.practice.exam import set_paper
from tests.bench.habits import costly_habits, hidden_habits
from tests.bench.learners import Gut, NearExpert
from tests.bench.scheduler import coach, loss
from tests.helpers import FakeClock, Player, grader_at, quizzed

SEEDS = 12


class Journey(NamedTuple):
    first_miss: int | None  # the number of the answer
    ready_on: int | None  # the day


def journey(grader, decisions, player, seed, days, answers=100):
    """So many answers a day, and an exam each day from the third, until the player is ready."""
    rng, clock, memories, exams, given = Random(seed), FakeClock(), {}, [], []
    for day in range(1, days + 1):
        today = clock.now().toordinal()
        model = Learner(decisions, memories, today)
        how = {"learner": model, "clock": clock}
        source = coach(grader, decisions, model, rng)
        given += quizzed(grader, player, source, rng, count=answers, **how)
        ready = readiness(model, decisions, exams, day, today).ready
        if day >= 3 and not ready:
            paper = quiz.in_turn(set_paper(grader, decisions, FEWEST_HANDS, rng))
            sat = quizzed(grader, player, paper, rng, count=FEWEST_HANDS, **how)
            exams.append(PastSitting(str(day), today, tally_of(sat), FEWEST_HANDS))
            ready = readiness(model, decisions, exams, day, today).ready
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
    decisions = decisions_of(grader, groups_at(grader))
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
    report("habits", grader, decisions, costly_habits(grader, decisions))
    report("habits on long hands or after a split", grader, decisions, hidden_habits(grader))


def report(kind, grader, decisions, habits):
    for name, held_out in (("tuned on", False), ("held out", True)):
        runs = [
            journey(grader, decisions, with_habit(grader, habit), seed, 6)
            for seed, habit in enumerate(habits)
            if habit.held_out is held_out
        ]
        met = sorted(run.first_miss or 10**6 for run in runs)
        ready = sum(run.ready_on is not None for run in runs)
        print(
            f"{len(runs)} {kind}, {name}: met at a median of {met[len(met) // 2]} answers, "
            f"the last at {met[-1]}; {ready} called ready",
            flush=True,
        )
