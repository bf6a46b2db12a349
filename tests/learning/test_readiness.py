"""What it takes to be called ready, and who never is."""

import re
from dataclasses import replace
from datetime import timedelta
from itertools import filterfalse, product
from random import Random

import pytest

from coach.game.actions import Action
from coach.learning.learner import LearnerModel
from coach.learning.readiness import Readiness, assess_readiness
from coach.learning.stats import PastSitting, Tally
from coach.learning.survey import survey_decisions
from coach.practice.dealing import hand_exposing_habit
from coach.practice.exam import choose_exam_hands
from coach.strategy.chart import CELLS, Chart, cell_of
from coach.strategy.grading import Grade
from coach.ui.reports.outlook import reasons_not_ready
from tests.bench.habits import costly_habits, hidden_habits
from tests.bench.readiness import journey, slipping, with_habit
from tests.helpers import FakeClock, Player, grader_at, hand, surveyed
from tests.learning.test_promises import answer, learner_after

TODAY = FakeClock().now().toordinal()


def exam(hands, misses=0, days_ago=0):
    return PastSitting("exam", TODAY - days_ago, Tally(hands, hands - misses), hands)


def is_examined(*exams):
    """The oldest first."""
    learner, decisions = learner_after()
    return assess_readiness(learner, list(decisions.values()), exams, 3, TODAY).has_passed_exam


@pytest.mark.parametrize(("hands", "counts"), [(1, False), (39, False), (40, True)])
def test_an_exam_counts_from_40_hands(hands, counts):
    assert is_examined(exam(hands)) == counts


def test_the_last_exam_that_is_long_enough_decides():
    assert not is_examined(exam(40, days_ago=1), exam(40, misses=3))
    assert is_examined(exam(40, misses=3, days_ago=1), exam(40))
    assert is_examined(exam(40, days_ago=1), exam(10, misses=3))


def test_a_pass_lasts_30_days():
    assert [is_examined(exam(40, days_ago=days)) for days in (30, 31)] == [True, False]


def test_what_has_faded_is_no_longer_known_days_later():
    first, again = answer("10,3 v 2", "s"), answer("10,3 v 2", "s", days=1)
    learner, decisions = learner_after(first, again)
    asked = [decisions[first.item]]
    soon, years_on = (
        assess_readiness(
            LearnerModel(survey_decisions(asked), learner.memories, day), asked, [], 3, day
        ).retained
        for day in (again.day + 1, again.day + 3650)
    )
    assert (soon, years_on) == (1, 0)


@pytest.fixture(scope="module")
def table():
    grader = grader_at()
    return grader, surveyed(grader).decisions


@pytest.fixture(scope="module")
def perfect(table):
    """A perfect player's journey, and the hands that it dealt."""
    player = Player(table[0].play)
    return journey(*table, player, 1, 4), [prompt.situation for prompt in player.prompts]


def test_a_perfect_player_is_ready_on_the_third_day(perfect):
    assert perfect[0].ready_on == 3


@pytest.mark.parametrize("kind", ["ordinary", pytest.param("hidden", marks=pytest.mark.slow)])
def test_every_costly_habit_is_met_within_200_answers(table, perfect, kind):
    """Until their first miss, a player with a habit is dealt what a perfect one is."""
    grader, hands = table[0], perfect[1][:200]
    habits = costly_habits(*table) if kind == "ordinary" else hidden_habits(grader)
    unmet = [
        habit.name
        for habit in habits
        if all(grader.grade(h, habit.play(grader, h)).result != "wrong" for h in hands)
    ]
    assert (len(habits) > 200, unmet) == (True, [])


def test_tempting_hands_come_early_and_are_then_left_alone(perfect):
    asked = [str(cell_of(hand)) for hand in perfect[1][:300]]
    rows = {cell.split(" v ")[0] for cell in asked[:50]}
    assert rows >= {"10,10", "5,5", "hard 8", "soft 19", "hard 17", "9,9"}
    assert (asked.count("10,10 v 6"), asked.count("hard 17 v 10")) == (1, 1)


@pytest.mark.parametrize("name", ["P on 10,10 v 5,6", "soft 16 v 4,5,6, 2 past 6"])
@pytest.mark.slow
def test_a_player_who_keeps_a_habit_is_not_ready(table, name):
    """The second is among the cheapest that count, and an exam is passed in spite of it."""
    (habit,) = [habit for habit in costly_habits(*table) if habit.name == name]
    assert journey(*table, with_habit(table[0], habit), 1, 5).ready_on is None


@pytest.mark.slow
def test_a_player_who_slips_now_and_then_is_ready_within_ten_days(table):
    assert journey(*table, slipping(table[0], 0.02, Random(1)), 1, 10).ready_on


@pytest.fixture
def knows(table):
    """The readiness of one who was right on every hand on two days, but for what a test changes."""
    grader, decisions = table
    template = answer("10,3 v 2", "s")

    def given(hand, days, chosen=None):
        right = grader.play(hand)
        return replace(
            template,
            at=template.at + timedelta(days),
            situation=hand,
            expected=right,
            fallback=grader.is_fallback(hand),
            chosen=chosen or right,
            result=Grade.WRONG if chosen else Grade.CORRECT,
        )

    def after(*replies, never=lambda hand: False, days=(0, 1)):
        learner = LearnerModel(surveyed(grader), {}, TODAY + 1)
        hands = [group.example for decision in decisions for group in decision.groups]
        probes = [(d, probe) for d in decisions for probe in learner.open_probes(d)]
        hands += [hand_exposing_habit(grader, *probe, Random(0)) for probe in probes]
        for day, dealt in product(days, filterfalse(never, hands)):
            learner.learn(given(dealt, day))
        for cards, chosen in replies:
            learner.learn(given(hand(grader.rules, cards), 1, chosen))
        return assess_readiness(learner, decisions, [exam(40)], 3, TODAY + 1)

    return after


def test_what_was_right_on_one_day_only_is_not_proven(knows):
    assert (knows().ready, knows().unproven, knows(days=(0, 0)).ready) == (True, 0, False)


def test_knowing_a_chart_with_a_costly_mistake_in_it_is_not_ready(knows):
    found = knows()
    assert [found._replace(chart_loss=loss).ready for loss in (0.0003, 0.0004)] == [True, False]


def test_a_costly_miss_is_open_until_it_has_been_right_twice(knows):
    miss, right = ("10,2 v 3", Action.STAND), ("10,2 v 3", None)
    assert [knows(miss, *[right] * n).ready for n in range(3)] == [False, False, True]
    assert reasons_not_ready(knows(miss), 1000) == [
        "You missed hard 12 v 3. Get it right twice in a row."
    ]
    assert knows(("2,2 v 3", Action.HIT)).ready  # a close call, once in two thousand rounds


def test_standing_on_three_cards_does_not_show_that_two_would_not_be_doubled(knows):
    found = knows(never=lambda hand: hand.state[:2] == (20, True) and len(hand.cards) == 2)
    assert reasons_not_ready(found, 1000) == [
        "coach has yet to ask you soft 20 v 6, where a bad habit would be costly."
    ]


def test_hands_of_three_cards_do_not_show_what_is_done_with_four(knows):
    (said,) = reasons_not_ready(knows(never=lambda hand: len(hand.cards) > 3), 1000)
    assert re.fullmatch(
        r"You have yet to get hard \d+ v \w+ right with [45] cards or more, .*", said
    )


@pytest.mark.parametrize("seed", range(3))
def test_a_short_exam_has_every_family_of_play_and_the_temptations(table, seed):
    grader, decisions = table
    paper = choose_exam_hands(grader, decisions, 40, Random(seed))
    families = {(cell_of(hand).row.kind, grader.play(hand)) for hand in paper}
    assert families == {(d.item.cell.row.kind, d.item.play) for d in decisions}
    rows = {str(cell_of(hand).row) for hand in paper if len(hand.cards) == 2}
    assert rows >= {"10,10", "5,5", "hard 8", "soft 19", "hard 17", "9,9"}
    assert len(set(paper)) == 40


@pytest.mark.slow
def test_at_a_charlie_table_the_ordinary_chart_is_not_enough():
    grader = grader_at("6D S17 5CC")
    decisions = surveyed(grader).decisions
    ordinary = Chart({cell: grader.chart[cell] for cell in CELLS})
    first_miss, ready_on = journey(grader, decisions, Player(ordinary.play), seed=1, days=4)
    assert (first_miss <= 20, ready_on) == (True, None)
    assert journey(grader, decisions, Player(grader.play), seed=1, days=4).ready_on


def test_the_hands_still_to_prove_are_the_fewest_that_leave_the_rest_cheap():
    survey = surveyed(grader_at())
    learner = LearnerModel(survey, {}, 1)
    to_prove = assess_readiness(learner, survey.decisions, [], 0, 1).to_prove
    rest = [learner.unproven_loss(one) for one in survey.decisions if one not in to_prove]
    cheapest = min(map(learner.unproven_loss, to_prove))
    assert sum(rest) < 0.0004 <= sum(rest) + cheapest
    assert max(rest) <= cheapest


def test_the_bar_towards_ready_is_as_the_manual_gives_it():
    exam = PastSitting("a", 1, Tally(40, 40, 0, 40_000), 40)
    ready = Readiness(3, [], 0.0, [], [], [], exam, 1.0, 0.0, 4.0)
    changes = [{}, {"exam": None}, {"unproven": 0.0016}, {"unproven": 1.0}, {"days": 2}]
    shares = [ready._replace(**change).progress_to_ready for change in changes]
    assert shares == pytest.approx([1, 0.8, 0.8, 0.4, 0.9])
    assert ready._replace(chart_loss=0.01).progress_to_ready == 0.9
