"""The estimate of a player's loss against the truth, for simulated learners."""

from random import Random
from statistics import mean

from coach.learning.estimate import estimated_loss
from coach.learning.learner import LearnerModel
from tests.bench.learners import CopiesTheDealer, Gut, Patchy, Scattered, SimulatedLearner, Timid
from tests.bench.scheduler import coach, loss
from tests.helpers import FakeClock, Player, grader_at, quizzed, surveyed

SEEDS = 8


class Careless(SimulatedLearner):
    """Knows the chart, and slips on one real decision in ten."""

    def habit(self, hand):
        slips = self.rng.random() < 0.1 and not Scattered.is_safe(self, hand)
        return Patchy.mistake(self, hand) if slips else self.grader.play(hand)


# Each learner, whether corrections stick, and the answers given.
TRIALS = [
    *((kind, True, answers) for kind in (Gut, Patchy) for answers in (400, 1000)),
    (Scattered, True, 300),
    *((kind, False, 600) for kind in (Gut, CopiesTheDealer, Timid, Patchy, Scattered, Careless)),
]


def estimate_and_truth(kind, learns, answers, seed, grader, decisions):
    learner, rng = kind(grader, Random(seed)), Random(-seed)
    model = LearnerModel(surveyed(grader), {}, FakeClock().now().toordinal())
    player = Player(learner.play, learner.corrected if learns else lambda hand: None)
    source = coach(grader, decisions, model, rng)
    quizzed(grader, player, source, rng, count=answers, learner=model)
    return estimated_loss(model, decisions), loss(learner, decisions)


def main():
    grader = grader_at()
    decisions = surveyed(grader).decisions
    print(f"{'simulated learner':<18}learns answers  true  told  worst gap  ratios     in range")
    for kind, learns, answers in TRIALS:
        runs = [
            estimate_and_truth(kind, learns, answers, seed, grader, decisions)
            for seed in range(1, SEEDS + 1)
        ]
        true, told = (
            100 * mean(run) for run in zip(*((t, e.likely) for e, t in runs), strict=True)
        )
        gap = 100 * max(abs(e.likely - t) for e, t in runs)
        ratios = [e.likely / max(t, 1e-4) for e, t in runs]
        inside = sum(e.low - 1e-9 <= t <= e.high for e, t in runs)
        print(
            f"{kind.__name__:<18}{learns!s:<7}{answers:>7}{true:>6.2f}{told:>6.2f}{gap:>11.2f}"
            f"{min(ratios):>6.2f}-{max(ratios):<6.2f}{inside}/{SEEDS}",
            flush=True,
        )
