"""The loss that each kind of simulated timid beginner has left, against uniform flashcards."""

import os
from multiprocessing import Pool
from random import Random
from statistics import mean, median

from coach.learning.learner import LearnerModel
from tests.bench.learners import CopiesTheDealer, Gut
from tests.bench.scheduler import coach, loss_left, uniform
from tests.bench.timid import TIMID_KINDS
from tests.helpers import Player, grader_at, quizzed, surveyed

SEEDS = int(os.environ.get("COACH_SEEDS", "6"))
ANSWERS = 300


def share_left(kind, seeds=SEEDS):
    """Of the loss that uniform flashcards leave."""
    grader = grader_at()
    decisions = surveyed(grader).decisions
    first = 1 + seeds * TIMID_KINDS.index(kind)  # each kind has its own, so that luck evens out
    ours, flashcards = (
        sum(
            loss_left(kind, method, grader, decisions, 1, ANSWERS, seed)
            for seed in range(first, first + seeds)
        )
        for method in (coach, uniform)
    )
    return ours / flashcards


def first_soft_18(grader, player, seed, answers=60):
    """The number of the first question that is soft 18 against a 9 or a 10, or else one more."""
    rng, survey = Random(seed), surveyed(grader)
    model = LearnerModel(survey, {}, 0)
    source = coach(grader, survey.decisions, model, rng)
    hands = quizzed(grader, player, source, rng, count=answers, learner=model)
    wanted = ("soft 18 v 9", "soft 18 v 10")
    return next((n for n, a in enumerate(hands, start=1) if str(a.item) in wanted), answers + 1)


def main():
    grader = grader_at()
    for kind in (None, TIMID_KINDS[0], Gut, CopiesTheDealer):
        firsts = []
        for seed in range(1, 11):
            learner = kind and kind(grader, Random(seed))
            player = Player(learner.play, learner.corrected) if kind else Player(grader.play)
            firsts.append(first_soft_18(grader, player, seed, 200))
        name = getattr(kind, "__name__", kind or "perfect")
        print(f"{name}: soft 18 v 9 or 10 at question {median(firsts)}, at worst {max(firsts)}")
    with Pool() as pool:
        shares = dict(zip(TIMID_KINDS, pool.map(share_left, TIMID_KINDS, 1), strict=True))
    for name, held_out in (("tuned on", False), ("held out", True)):
        some = {kind: share for kind, share in shares.items() if kind.held_out is held_out}
        worst = max(some, key=some.get)
        print(
            f"{len(some)} kinds {name}: mean {mean(some.values()):.3f}, "
            f"{sum(share <= 0.12 for share in some.values())} at 0.12 or less, "
            f"worst {some[worst]:.3f} ({worst})"
        )
