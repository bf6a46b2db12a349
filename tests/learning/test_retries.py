"""When a miss comes back."""

from itertools import pairwise

from tests.learning.test_scheduler import Practice


def test_each_further_miss_doubles_the_gap():
    practice = Practice()
    answers = practice.run(practice.missing("hard 13 v 10", times=3), 90)
    turns = [turn for turn, answer in enumerate(answers) if str(answer.item) == "hard 13 v 10"]
    hands_between = [later - earlier - 1 for earlier, later in pairwise(turns[:4])]
    assert hands_between == [3, 6, 12]


def test_a_hand_that_keeps_failing_is_never_left_for_long():
    practice = Practice(only=lambda decision: decision.item.cell.row.number in (12, 13, 14))
    answers = practice.run(practice.missing("hard 13 v 10", times=6), 90)
    turns = [turn for turn, answer in enumerate(answers) if str(answer.item) == "hard 13 v 10"]
    assert [later - earlier - 1 for earlier, later in pairwise(turns[2:6])] == [12, 12, 12]
