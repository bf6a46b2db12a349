"""When a miss comes back."""

from itertools import pairwise

from tests.learning.test_scheduler import Practice


def test_each_further_miss_doubles_the_gap():
    practice = Practice()
    answers = practice.run(practice.missing("hard 13 v 10", times=3), 70)
    turns = [turn for turn, answer in enumerate(answers) if str(answer.item) == "hard 13 v 10"]
    hands_between = [later - earlier - 1 for earlier, later in pairwise(turns[:4])]
    assert hands_between == [3, 6, 12]
