"""The schedule between days, with an injected clock and the real log."""

from datetime import timedelta, timezone
from random import Random

import pytest

from coach.formats.exports import read_export, write_export
from coach.learning.learner import LearnerModel
from coach.learning.scheduler import Scheduler
from coach.learning.stats import HouseEdges, Stats, StatsFilter
from coach.practice import quiz
from coach.storage.importing import import_records
from tests.helpers import FakeClock, Player, grader_at, hand, here, quizzed, surveyed


class Diary:
    def __init__(self, log):
        self.log, self.clock, self.grader = log, FakeClock(), grader_at()
        self.decisions = surveyed(self.grader).decisions

    @property
    def today(self):
        return self.clock.now().toordinal()

    @property
    def memory(self):
        (memory,) = self.log.memories().values()
        return memory

    def learner(self):
        return LearnerModel(surveyed(self.grader), self.log.memories(), self.today)

    def answer(self, reply="stand", **later):
        """13 v 2, after some time has passed."""
        self.clock.time += timedelta(**later)
        source = quiz.cycling_source([hand(self.grader.rules, "10,3 v 2")])
        player = Player(lambda _: reply)
        quizzed(self.grader, player, source, Random(0), log=self.log, clock=self.clock, count=1)

    def practise(self, count):
        learner, rng = self.learner(), Random(self.today)
        player = Player(self.grader.play)
        source = quiz.coached_source(
            self.grader, Scheduler(learner, self.decisions, rng).pick, learner, rng
        )
        options = {"learner": learner, "log": self.log, "clock": self.clock, "count": count}
        return quizzed(self.grader, player, source, rng, **options)

    def stats(self):
        scope = StatsFilter(self.grader.table.key)
        tallies = self.log.tallies(scope)
        return Stats(scope, tallies, self.decisions, self.learner(), self.today, HouseEdges(0, 0))


@pytest.fixture
def diary():
    with here().history() as log:
        yield Diary(log)


def test_daily_reviews_count_as_days_even_when_under_24_hours_apart(diary):
    for _ in range(30):
        diary.answer(hours=23.9)
    assert diary.memory.stability > 30
    assert diary.stats().days_in_a_row == 30


def test_only_the_first_attempt_of_a_day_is_rated(diary):
    diary.answer()
    first = diary.memory
    for _ in range(10):
        diary.answer(minutes=1)
    assert (diary.memory.stability, diary.memory.due) == (first.stability, first.due)


def test_a_miss_is_due_tomorrow_even_after_a_right_first_attempt(diary):
    diary.answer()
    diary.answer(days=3)
    diary.answer("hit", minutes=1)
    assert (diary.stats().count_due(), diary.stats().count_due(1)) == (0, 1)


@pytest.mark.slow
def test_a_month_of_daily_practice_covers_the_chart(diary):
    for _ in range(30):
        diary.clock.time += timedelta(days=1)
        diary.practise(40)
    stats = diary.stats()
    assert (stats.days_in_a_row, stats.overall.answers) == (30, 1200)
    assert stats.coverage() > 0.9
    assert stats.player_edge().likely < 0.001


def test_a_year_away(diary):
    known = {answer.item for answer in diary.practise(60)}
    assert diary.stats().count_due() == 0
    diary.clock.time += timedelta(days=365)
    stats = diary.stats()
    assert stats.count_due() > 45
    assert stats.days_in_a_row == 0
    assert "solid" not in stats.heat_map().values()
    assert known & {answer.item for answer in diary.practise(30)}


def test_an_answer_given_with_the_clock_years_ahead_is_due_once_it_is_put_right(diary):
    diary.answer(days=3650)
    diary.clock.time -= timedelta(days=3650)
    assert diary.stats().count_due() == 1
    diary.answer()
    assert diary.today < diary.memory.due < diary.today + 10


def test_a_clock_set_back_does_not_reorder_the_log(diary, tmp_path):
    diary.answer()
    diary.answer("hit", days=-40)
    assert (diary.memory.marks, diary.memory.due) == ("+x", diary.today + 1)
    assert (diary.stats().streak, diary.stats().best_streak) == (0, 1)
    assert diary.practise(3)

    schedule = diary.log.memories()
    diary.log.reset(lambda records: write_export(tmp_path / "all.csv", records))
    import_records(diary.log, read_export(tmp_path / "all.csv"))
    assert diary.log.memories() == schedule


def test_a_change_of_time_zone_follows_the_local_day_and_never_rates_one_twice(diary):
    def fly(hours):
        diary.clock.time = diary.clock.time.astimezone(timezone(timedelta(hours=hours)))

    fly(+13)
    diary.answer(hours=3)  # 01:00 on the 3rd in Auckland
    first = diary.memory
    fly(-10)
    diary.answer(hours=9)  # 11:00 on the 2nd in Honolulu
    diary.answer(hours=24)  # the 3rd once more
    assert diary.memory.stability == first.stability
    diary.answer(hours=24)
    assert diary.memory.stability > first.stability
    assert [tally.answers for tally in diary.stats().by_day.values()] == [1, 2, 1]
