from random import Random

import pytest

from coach.game.actions import Action
from coach.learning.decisions import decisions_of
from coach.learning.learner import LearnerModel
from coach.learning.scheduler import Scheduler
from coach.practice import quiz
from coach.strategy.chart import cell_of
from coach.strategy.neighbours import surrounding_cells
from tests.bench.learners import Gut
from tests.bench.scheduler import coach as coached
from tests.bench.scheduler import loss_left, uniform
from tests.helpers import FakeClock, Player, grader_at, quizzed, surveyed


class Practice:
    def __init__(self, table="online", memories=None, only=lambda decision: True):
        self.grader = grader_at(table)
        self.clock = FakeClock()
        self.decisions = surveyed(self.grader).decisions
        self.learner = LearnerModel(
            surveyed(self.grader), memories or {}, self.clock.now().toordinal()
        )
        self.asked = list(filter(only, self.decisions))

    def run(self, play, count, seed=1, **plan):
        rng, self.player = Random(seed), Player(play)
        scheduler = Scheduler(self.learner, self.asked, rng)
        source = quiz.coached_source(self.grader, scheduler.pick, self.learner, rng)
        plan |= {"learner": self.learner, "clock": self.clock, "count": count}
        return quizzed(self.grader, self.player, source, rng, **plan)

    def decision(self, name):
        return next(decision for decision in self.decisions if str(decision.item) == name)

    def chance(self, name):
        return sum(self.learner.mistake_chances(self.decision(name)))

    def missing(self, name, times):
        """A perfect player, but for the first few times that one item is asked."""
        left = [times]

        def play(hand):
            right = self.grader.play(hand)
            if str(cell_of(hand)) != name or not left[0]:
                return right
            left[0] -= 1
            return Action.HIT if right is Action.STAND else Action.STAND

        return play


@pytest.mark.parametrize("seed", range(4))
def test_a_miss_comes_back_with_other_cards_until_it_holds(seed):
    practice = Practice()
    answers = practice.run(practice.missing("hard 13 v 10", times=2), 90, seed)
    turns = [turn for turn, a in enumerate(answers) if str(a.item) == "hard 13 v 10"]
    first, second, third, fourth = turns[:4]
    assert 2 <= second - first <= 8
    assert 2 <= third - second <= 8
    assert fourth - third <= 25
    assert sorted(answers[first].situation.cards) != sorted(answers[second].situation.cards)


def test_a_retry_offers_the_mistaken_action_again():
    practice = Practice(only=lambda decision: str(decision.item) == "hard 11 v A")
    answers = practice.run(lambda hand: "double" if "double" in hand.legal else "hit", 20)
    assert not any(answer.right for answer in answers)


def test_a_cell_that_keeps_failing_is_taught_again_beside_its_neighbours():
    practice = Practice()
    answers = practice.run(practice.missing("hard 13 v 10", times=3), 90)
    excerpts = [feedback.explanation.excerpt for feedback in practice.player.feedback]
    (turn,) = [turn for turn, shown in enumerate(excerpts) if shown and shown.with_neighbours]
    assert str(answers[turn].item) == "hard 13 v 10"
    assert answers[turn + 1].item.cell in surrounding_cells(answers[turn].item.cell)


def test_one_miss_says_something_about_the_neighbours():
    practice = Practice(only=lambda decision: str(decision.item) == "hard 13 v 2")
    names = ("hard 14 v 3", "hard 15 v 5", "soft 17 v 9")
    before = [practice.chance(name) for name in names]
    practice.run(lambda hand: "hit", 1)
    near, similar, far = (practice.chance(n) / b for n, b in zip(names, before, strict=True))
    assert near > similar > far > 1


def test_slow_and_hinted_answers_count_as_weak():
    chances = []
    for replies, seconds in ((["stand"], 1), (["stand"], 9), (["?", "stand"], 1)):
        practice = Practice(only=lambda decision: str(decision.item) == "hard 13 v 2")

        def play(hand, replies=replies, seconds=seconds, clock=practice.clock):
            clock.elapsed += seconds
            return replies.pop(0)

        practice.run(play, 1)
        chances.append(practice.learner.value_of_asking(practice.decision("hard 13 v 2")))
    assert chances[0] < chances[1] < chances[2]


def test_a_seeded_run_ignores_its_own_response_times():
    orders = []
    for seconds in (0, 20):
        practice = Practice(only=lambda decision: str(decision.item.cell.row) == "hard 16")

        def play(hand, seconds=seconds, practice=practice):
            practice.clock.elapsed += seconds * (hand.upcard in "2468")
            return practice.grader.play(hand)

        orders.append([answer.situation for answer in practice.run(play, 40, seeded=True)])
    assert orders[0] == orders[1]


def test_obvious_hands_are_rare_and_there_is_always_more():
    practice = Practice()
    answers = practice.run(practice.grader.play, 200)
    totals = [answer.situation.state for answer in answers if "split" not in answer.situation.legal]
    obvious = [total for total in totals if total.points >= 18 + total.soft or total.points <= 7]
    assert len(obvious) < 0.1 * len(answers)
    assert len({answer.item for answer in answers}) > 180


def test_a_player_who_never_learns_still_meets_new_hands():
    answers = Practice().run(lambda hand: hand.legal[0 if hand.is_insurance else 1], 200)
    assert len({answer.item for answer in answers[150:]} - {a.item for a in answers[:150]}) >= 5


def test_mastery_carries_over_wherever_the_play_is_the_same():
    before = Practice("6D S17 DAS")
    for decision in before.decisions:
        before.asked = [decision]
        before.run(before.grader.play, 1 + len(before.learner.open_probes(decision)))
    after = Practice("6D H17 DAS", before.learner.memories)
    unseen = {str(t.item.cell) for t in after.decisions if t.item not in after.learner.memories}
    changed = {"hard 11 v A", "soft 18 v 2", "soft 19 v 6"}  # as the published charts differ
    assert unseen == changed
    assert {str(a.item.cell) for a in after.run(after.grader.play, 12)} >= changed


def test_a_simulated_beginner_is_left_with_far_less_loss_than_by_flashcards():
    practice = Practice()
    ours, flashcards = (
        sum(
            loss_left(Gut, method, practice.grader, practice.decisions, 1, 300, seed)
            for seed in (1, 2)
        )
        for method in (coached, uniform)
    )
    assert ours < 0.4 * flashcards


def test_a_break_does_not_use_up_a_timed_run():
    practice = Practice()

    def play(hand):
        practice.clock.elapsed += 900
        return practice.grader.play(hand)

    assert len(practice.run(play, None, seconds=600)) == 10


def test_a_drill_of_opening_hands_does_not_hide_a_habit_on_long_ones_from_the_daily_practice():
    practice = Practice()
    learner = practice.learner
    probed = [d for d in practice.decisions if d.openings and learner.open_probes(d)]
    whole = next(decision for decision in probed if not learner.untested_habit_loss(decision))
    (opening,) = decisions_of(practice.grader, whole.openings)
    assert learner.costly_habit_loss(opening) == 0
    assert learner.costly_habit_loss(whole) > 0
