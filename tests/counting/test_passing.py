"""What docs/counting.md says that it takes to pass a counting exam."""

import pytest

from coach.counting.training.exam_result import CountingExamResult
from coach.counting.training.mistake_causes import MistakeCause
from coach.counting.training.readiness import recent_counting_exams
from coach.learning.stats import PastCountingExam
from tests.counting.counter import Counter

FLAWLESS = CountingExamResult(
    finished=True,
    rounds=100,
    cards=1200,
    tested_count_and_bets=True,
    speed=0.6,
    lost=dict.fromkeys(MistakeCause, 0.0),
    ruin=0.05,
    count_slips=0,
    wrong_bets=0,
    wrong_plays=0,
    missed_indices=False,
    indices_asked=7,
    unknown_indices=[],
    pace=2.0,
    pace_allowed=4.0,
    time_outs=0,
)


def losing(**shares):
    return {cause: shares.get(cause, 0.0) for cause in MistakeCause}


@pytest.mark.parametrize(
    ("field", "allowed", "too_much", "fault"),
    [
        ("time_outs", 0, 1, "pace"),
        ("pace", 4.0, 4.1, "pace"),
        ("count_slips", 2, 3, "counting"),
        ("wrong_bets", 5, 6, "betting"),
        ("lost", losing(playing=0.09), losing(playing=0.11), "playing"),
        ("lost", losing(betting=0.05, playing=0.04), losing(betting=0.07, playing=0.04), "betting"),
    ],
)
def test_each_limit_of_a_pass(field, allowed, too_much, fault):
    assert FLAWLESS._replace(**{field: allowed}).passed
    failed = FLAWLESS._replace(**{field: too_much})
    assert (failed.passed, failed.faults, failed.to_drill) == (False, [fault], fault)


@pytest.mark.parametrize("change", [{"finished": False}, {"cards": 699}, {"speed": 0.61}])
def test_one_that_is_cut_short_or_dealt_slowly_counts_neither_way(change):
    assert FLAWLESS._replace(cards=700).is_conclusive
    assert not FLAWLESS._replace(**change).is_conclusive


def test_one_that_never_asked_for_the_count_or_for_a_raise_is_no_pass():
    assert not FLAWLESS._replace(tested_count_and_bets=False).passed


def test_one_dropped_card_is_one_slip_however_often_the_count_is_then_checked(coach):
    class DropsOneCard(Counter):
        has_dropped = False

        def hears(self, line):
            super().hears(line)
            if line["type"] == "seen" and not self.has_dropped:
                self.running -= 1
                self.has_dropped = True

    ran = DropsOneCard(coach, "6D S17 DAS LS").sit("exam", "--seed", 1)
    first_shoe = ran.lines[: ran.lines.index({"type": "shuffle"})]
    assert sum(line["type"] == "count" for line in first_shoe) > 2
    assert ran.json["count_slips"] == 1


def test_a_test_out_counts_for_30_days_and_not_from_a_day_still_to_come():
    taken = [PastCountingExam(day, True, "tags", "bets", None, 7) for day in (69, 70, 100, 101)]
    assert [test.day for test in recent_counting_exams(taken, "tags", today=100)] == [70, 100]
    assert recent_counting_exams(taken, "other tags", today=100) == []
