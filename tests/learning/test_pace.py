"""Answers against the clock."""

from random import Random

import pytest

from coach.practice import quiz
from tests.helpers import Player, by_the_book, grader_at, hand, quizzed


@pytest.mark.parametrize(
    ("hands", "hints", "counts"), [(20, 0, True), (19, 0, False), (20, 1, False)]
)
def test_the_pace_to_beat_comes_from_20_hands_with_no_hints(coach, hands, hints, counts):
    book, first = by_the_book(), iter("?" * hints)
    options = ("-n", hands, "--seed", 1, "--json")
    ran = coach("drill", "hard", *options, replies=lambda line: next(first, None) or book(line))
    assert (ran.json["correct"], ran.json["hinted"]) == (hands, hints)
    assert (coach("stats", "--json").json["best_pace"] is not None) == counts


def test_running_out_of_time_cannot_be_undone():
    grader, replies = grader_at(), iter([None, "u", "s", "s"])  # None when time runs out
    source = quiz.cycling_source([hand(grader.rules, "10,3 v 2")])
    player = Player(lambda _: next(replies))
    answers = quizzed(grader, player, source, Random(0), count=2, time_limit=3)
    assert [answer.chosen for answer in answers] == [None, "stand"]
