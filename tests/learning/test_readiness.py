"""Which exam counts towards being ready, and what counts as known days later."""

import pytest

from coach.learning.readiness import readiness
from coach.learning.stats import PastSitting, Tally
from tests.helpers import FakeClock
from tests.learning.test_promises import answer, learner_after

TODAY = FakeClock().now().toordinal()


def exam(hands, misses=0, days_ago=0):
    return PastSitting("exam", TODAY - days_ago, Tally(hands, hands - misses), hands)


def is_examined(*exams):
    """The oldest first."""
    learner, decisions = learner_after()
    return readiness(learner, list(decisions.values()), exams, 3, TODAY).is_examined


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
    soon, years_on = (
        readiness(learner, [decisions[first.item]], [], 3, again.day + days).retained
        for days in (1, 3650)
    )
    assert (soon, years_on) == (1, 0)
