"""How soon a simulated player who is right, but slow on a few decisions, is brought up to pace."""

from datetime import timedelta
from random import Random
from statistics import median

from coach.learning.answer import USUAL_PACE
from coach.learning.item import item_at
from coach.learning.learner import LearnerModel
from coach.learning.speed import slow_hands
from tests.bench.scheduler import coach, uniform
from tests.helpers import FakeClock, Player, grader_at, quizzed, surveyed

SEEDS = 10
SLOW = 15  # decisions
FOUND_WITHIN = 400  # answers
_QUICKER = 0.85  # what is left of a slow decision's time, each time that it is practised
_MOST_ANSWERS = 10_000


class SlowOnSome(Player):
    """Takes about 2 s a hand, but 6 to 9 s on some. Each further card adds half a second."""

    def __init__(self, grader, among, clock, rng):
        super().__init__(self.think)
        self.grader, self.clock, self.rng = grader, clock, rng
        self.seconds = {decision.item: rng.uniform(6, 9) for decision in rng.sample(among, SLOW)}
        self.answers = 0
        self.at_pace_after = None

    def think(self, hand):
        item = item_at(self.grader, hand)
        seconds = self.seconds.get(item, 2) * self.rng.lognormvariate(0, 0.15)
        self.clock.elapsed += seconds + (len(hand.cards) - 2) / 2
        self.answers += 1
        if item in self.seconds:
            self.seconds[item] = max(2, self.seconds[item] * _QUICKER)
        if self.at_pace_after is None and max(self.seconds.values()) <= USUAL_PACE:
            self.at_pace_after = self.answers
        return self.grader.play(hand)


def practise(method, among, seed, a_day=100, most=_MOST_ANSWERS):
    """How many slow decisions were found in time, and the answers until all were at the pace."""
    grader, rng, clock = grader_at(), Random(seed), FakeClock()
    survey = surveyed(grader)
    player = SlowOnSome(grader, among, clock, Random(-seed))
    memories, found = {}, set()
    while player.answers < most and (player.answers < FOUND_WITHIN or not player.at_pace_after):
        model = LearnerModel(survey, memories, clock.now().toordinal())
        source = method(grader, survey.decisions, model, rng)

        def watched(answers, source=source, model=model):
            if player.answers <= FOUND_WITHIN:
                slow = slow_hands(model.memories, player.seconds, USUAL_PACE)
                found.update(hand.item for hand in slow)
            return source(answers)

        quizzed(grader, player, watched, rng, count=a_day, learner=model, clock=clock)
        memories = model.memories
        clock.time += timedelta(days=1)
    return len(found), player.at_pace_after or most


def main():
    real = [decision for decision in surveyed(grader_at()).decisions if not decision.obvious]
    seeds = range(1, SEEDS + 1)
    flashcards = median(practise(uniform, real, seed)[1] for seed in seeds)
    for a_day in (100, 400):
        found, ours = zip(*(practise(coach, real, seed, a_day) for seed in seeds), strict=True)
        print(
            f"{a_day} a day: found {median(found)} ({min(found)} to {max(found)});"
            f" at the pace after {median(ours)} ({min(ours)} to {max(ours)}),"
            f" flashcards {flashcards}: {median(ours) / flashcards:.2f}",
            flush=True,
        )
