"""Whether a sprint's score is fair: no one key scores well, and a steady player's is steady."""

from random import Random
from statistics import mean, pstdev

from coach.game.actions import Action
from coach.learning.answer import Mode
from coach.practice.challenges import MISS_PENALTY_SECONDS, SPRINT_SECONDS
from coach.practice.fixed_mix import balanced_mix
from tests.helpers import FakeClock, Player, grader_at, quizzed, surveyed

SEEDS = range(1, 21)


def scores(play, seconds, table="online"):
    """On the whole chart. Both arguments are functions of the hand."""
    grader = grader_at(table)
    mix = balanced_mix(surveyed(grader).decisions)
    found = []
    for seed in SEEDS:
        rng, clock = Random(seed), FakeClock()

        def think(hand, clock=clock):
            clock.elapsed += seconds(hand)
            return play(hand)

        rules = {
            "mode": Mode.SPRINT,
            "seconds": SPRINT_SECONDS,
            "miss_seconds": MISS_PENALTY_SECONDS,
        }
        hands = quizzed(grader, Player(think), mix.source(grader, rng), rng, clock=clock, **rules)
        found.append(sum(answer.right for answer in hands))
    return found


def hesitant(hand):
    """Seconds for a player who is slower on soft hands and pairs."""
    return 3.5 if Action.SPLIT in hand.legal else 2.5 if hand.state.soft else 1.5


def lacking_soft_doubles(grader):
    def play(hand):
        right = grader.play(hand)
        return Action.HIT if right is Action.DOUBLE and hand.state.soft else right

    return play


def main():
    grader = grader_at()
    for pace in (0.5, 1, 2, 4, 8):
        right = mean(scores(grader.play, lambda hand, pace=pace: pace))
        shares = {
            key: mean(scores(lambda hand, key=key: key, lambda hand, pace=pace: pace)) / right
            for key in "hsdpr"
        }
        said = ", ".join(f"{key} {share:.2f}" for key, share in shares.items())
        print(f"{pace} s a hand: a right player scores {right:.0f}, and one key this share: {said}")
    for name, play, seconds in (
        ("right, at 2 s", grader.play, lambda hand: 2),
        ("right, slower on soft hands and pairs", grader.play, hesitant),
        ("at 2 s, and never doubles a soft hand", lacking_soft_doubles(grader), lambda hand: 2),
    ):
        found = scores(play, seconds)
        spread = pstdev(found) / mean(found)
        print(f"{name}: {min(found)} to {max(found)}, deviation {spread:.1%}")
