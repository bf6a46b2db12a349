"""What the manual promises about memory, ranking, leaks and exams, one promise at a time."""

from dataclasses import replace
from datetime import timedelta
from random import Random

import pytest

from coach.learning.learner import LearnerModel
from coach.learning.memory import memory_after_answer
from coach.learning.readiness import passes_exam
from coach.learning.stats import StatsFilter, tally_of
from coach.practice import quiz
from tests.helpers import FakeClock, Player, grader_at, hand, here, quizzed, surveyed


def answer(cards, reply, days=0, **changes):
    grader = grader_at()
    source = quiz.cycling_source([hand(grader.rules, cards)])
    (given,) = quizzed(grader, Player(lambda _: reply), source, Random(0), count=1)
    return replace(given, at=given.at + timedelta(days=days), **changes)


def memory_of(*answers):
    memory = None
    for given in answers:
        memory = memory_after_answer(memory, given, pace=4)
    return memory


def learner_after(*answers):
    grader = grader_at()
    decisions = surveyed(grader).decisions
    learner = LearnerModel(surveyed(grader), {}, FakeClock().now().toordinal())
    for given in answers:
        learner.learn(given)
    return learner, {decision.item: decision for decision in decisions}


def test_a_miss_weakens_a_memory_and_a_slow_answer_strengthens_it_less_than_a_quick_one():
    known = [answer("10,3 v 2", "s", days) for days in (0, 2, 8)]
    missed, hinted, slow, quick = (
        memory_of(*known, answer("10,3 v 2", reply, 30, **how)).stability
        for reply, how in (("h", {}), ("s", {"hinted": True}), ("s", {"ms": 4001}), ("s", {}))
    )
    assert missed == hinted < memory_of(*known).stability < slow < quick


def test_each_further_card_allows_another_second():
    assert [answer("10,2,A v 2", "s", ms=ms).is_slow(4) for ms in (4900, 5100)] == [False, True]


def test_the_latest_answers_weigh_most():
    right, wrong = answer("10,3 v 2", "s"), answer("10,3 v 2", "h")
    wobbly, steady = [right, wrong, right] * 4, [right] * 12
    then, now = (
        learner.expected_loss(decisions[right.item])
        for learner, decisions in (learner_after(*wobbly, *steady), learner_after(*steady, *wobbly))
    )
    assert then < now / 2
    assert memory_of(wrong, right, right).miss_rate < memory_of(right, right, wrong).miss_rate


def test_an_exception_is_no_evidence_of_knowing_the_cell():
    exception, miss = answer("4,5,7 v 10", "s"), answer("10,2,4 v 10", "s")
    assert (exception.result, miss.result, exception.item) == ("exception", "wrong", miss.item)
    assert memory_of(exception) is None
    assert memory_of(miss, exception) == memory_of(miss)


def test_a_mistake_stays_on_the_list_until_three_answers_since_are_right():
    right, wrong = answer("10,3 v 2", "s"), answer("10,3 v 2", "h")
    assert [memory_of(wrong, *[right] * n).missed_lately for n in (2, 3)] == [True, False]


def test_of_two_equally_common_misses_the_dearer_ranks_first():
    cheap, dear = answer("10,2 v 3", "s"), answer("10,2 v 7", "s")
    learner, decisions = learner_after(cheap, dear)
    losses = [learner.expected_loss(decisions[miss.item]) for miss in (cheap, dear)]
    assert losses[1] > 4 * losses[0]


def test_an_undo_restores_what_was_believed_of_the_item_and_of_the_rest():
    first = answer("10,3 v 2", "s")
    before, decisions = learner_after(first)
    after, _ = learner_after(first, answer("10,3 v 2", "h"), answer("10,4 v 3", "h"))
    after.undo_last_answer()
    after.undo_last_answer()
    assert after.memories == before.memories
    for decision in decisions.values():
        assert after.expected_loss(decision) == pytest.approx(before.expected_loss(decision))


def test_the_pass_mark_is_95_percent_of_a_finished_exam():
    right, wrong = answer("10,3 v 2", "s"), answer("10,3 v 2", "h")
    assert passes_exam(tally_of([right] * 95 + [wrong] * 5), 100)
    assert not passes_exam(tally_of([right] * 94 + [wrong] * 6), 100)
    assert not passes_exam(tally_of([right] * 99), 100)


def test_leaks_are_listed_dearest_first(coach):
    for upcard in (3, 7, 2):
        coach("drill", "hard12", "--vs", upcard, replies="s")
    assert [leak["upcard"] for leak in coach("stats", "--json").json["leaks"]] == ["7", "2", "3"]


def test_an_answer_adds_at_most_30_seconds_to_pace():
    slow = answer("10,3 v 2", "s", ms=900_000)
    with here().history() as log:
        log.add(slow)
        assert log.tallies(StatsFilter(None)).by_item[slow.item].pace == tally_of([slow]).pace == 30


def test_a_miss_in_play_is_priced_at_the_rounds_bet(coach):
    assert "on a $50 bet" in coach("play", "--cards", "10,6,10,10", replies=["50", "h"]).words


def test_each_answer_is_synced_to_the_disk():
    with here().history() as log, log.database.reading() as db:
        assert db.execute("PRAGMA synchronous").fetchone() == (2,)


def test_a_miss_undoes_what_was_known_days_later():
    first, right, wrong = (
        answer("10,3 v 2", "s"),
        answer("10,3 v 2", "s", 1),
        answer("10,3 v 2", "h", 1),
    )
    memories = (
        memory_of(first, first),
        memory_of(first, right),
        memory_of(first, right, wrong, right, right),
    )
    assert [memory.is_retained(right.day) for memory in memories] == [False, True, False]


def test_an_answer_in_an_endless_exam_is_kept(coach):
    coach("exam", "-n", 10**30, "--seed", 1, replies="s")
    coach("history", "export", "all.csv")
    assert coach("history", "import", "all.csv", "--json").json["already_here"] == 1
