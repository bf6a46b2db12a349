"""Simulated players, from the first lesson to ready, with an injected clock and the real log."""

from datetime import timedelta
from random import Random

import pytest

from coach.app.practice.course import BASIC_COURSE, course_steps, run_course, run_placement
from coach.app.practice.drills import run_drill, run_exam
from coach.app.practice.session import Session
from coach.app.progress.courses import courses
from coach.app.progress.student import Student, is_in_course, outlook, trip_plan
from coach.app.tables.finding import find_table
from coach.learning.answer import Mode
from coach.learning.decisions import is_rare
from coach.learning.readiness import NextStep
from coach.learning.stats import StatsFilter
from coach.practice.chart_lessons import lesson_page
from coach.practice.drills import EVERYTHING, DrillRequest
from coach.practice.ports import Page
from coach.practice.sitting import SittingOptions
from coach.storage.settings import ExperienceLevel
from coach.strategy.lessons import chart_after
from coach.ui.live.frame import Frame, Question
from coach.ui.live.page import page_block
from coach.ui.terminal.window import centred_page
from tests.bench.estimate import estimate_and_truth
from tests.bench.learners import CopiesTheDealer, Forgetful, Gut
from tests.helpers import FakeClock, FakeStage, Player, by_the_book, grader_at, here, surveyed


class Journey:
    def __init__(self, history, learner=None):
        self.history, self.clock, self.grader = history, FakeClock(), grader_at("casino")
        self.player = (
            Player(learner.play, learner.corrected) if learner else Player(self.grader.play)
        )
        self.wake()

    def wake(self, days=0):
        self.clock.time += timedelta(days=days)
        self.stage, home = FakeStage(self.player), here(clock=self.clock)
        self.session = Session(
            home, self.grader.table, self.history, self.stage, self.clock.time.day
        )

    def answers(self):
        """Those of the last sitting."""
        return next(news.hands for news in reversed(self.stage.news) if hasattr(news, "hands"))

    def practise(self, count, unlike=None):
        run_drill(
            self.session,
            DrillRequest([EVERYTHING], unlike=unlike),
            SittingOptions(Mode.DRILL, count),
        )
        return self.answers()

    def exam(self):
        run_exam(self.session, 50, None)
        return self.answers()

    def steps(self):
        return course_steps(self.session, BASIC_COURSE)

    def lesson(self):
        step = next(step for step in self.steps() if step.cells and not step.done)
        run_course(self.session, number=step.number)
        so_far = chart_after(self.grader.chart, [*step.content.earlier, *step.content.rules])
        assert all(so_far.play(answer.situation) is answer.expected for answer in self.answers())
        return self.answers()


@pytest.fixture
def history():
    with here().history() as log:
        with log.database.reading() as db:
            pass
        db.execute("PRAGMA synchronous = OFF")  # thousands of answers, none of them precious
        yield log


class Novice(Forgetful):
    """Starts by copying the dealer, and may forget overnight what was put right."""

    habit = CopiesTheDealer.habit

    def __init__(self, grader, rng):
        super().__init__(grader, rng)
        self.learnt = set()


@pytest.mark.slow
def test_a_beginner_who_follows_the_plan_is_ready_for_a_trip_in_two_weeks(history):
    novice = Novice(grader_at("casino"), Random(1))
    here().update_settings(
        table="casino", level=ExperienceLevel.NEW, trip=FakeClock().now().date() + timedelta(14)
    )
    journey, minutes, ready = Journey(history, novice), [], []
    for _ in range(14):
        journey.session.passed_lessons.update(s.content.key for s in journey.steps() if not s.cells)
        minutes.append(journey.session.plan.minutes)
        answers = 10 * minutes[-1]  # six seconds each
        while answers > 0 and is_in_course(journey.session):
            answers -= len(journey.lesson())
        if outlook(journey.session).next is NextStep.EXAM:
            answers -= len(journey.exam())
        if answers > 0:
            journey.practise(answers)
        journey.session.wrap_up()
        ready.append(outlook(journey.session).readiness.ready)
        novice.sleep()
        journey.wake(days=1)
    assert any(ready)  # this learner still slips, and a slip takes ready away for a day
    assert 5 <= minutes[0] <= 15
    assert minutes == sorted(minutes, reverse=True)


def test_the_days_plan_holds_when_the_history_is_read_again(history):
    here().update_settings(
        table="casino", level=ExperienceLevel.SOME, trip=FakeClock().now().date() + timedelta(3)
    )
    journey = Journey(history)
    plan = journey.session.plan
    journey.practise(60)
    journey.session.reload(journey.session.table)
    assert journey.session.plan == plan
    assert trip_plan(journey.session).minutes < plan.minutes


def test_one_long_perfect_sitting_is_not_ready(history):
    journey = Journey(history)
    journey.practise(400)
    journey.exam()
    found = outlook(journey.session)
    assert (found.readiness.ready, found.next) == (False, NextStep.PRACTISE)


def test_an_expert_is_told_once_of_being_ready_which_lapses(history):
    journey, told = Journey(history), []
    run_placement(journey.session)
    journey.exam()
    for _ in range(4):
        journey.practise(100)
        journey.session.wrap_up()
        told.append(f"You are ready for {journey.grader.table.title}." in journey.stage.news)
        journey.wake(days=1)
    assert told == [False, False, True, False]
    assert outlook(journey.session).readiness.ready
    journey.wake(days=31)
    assert not outlook(journey.session).readiness.ready


def test_a_plan_holds_even_for_one_who_learns_nothing_and_is_made_afresh_after_a_day_off(history):
    here().update_settings(level=ExperienceLevel.SOME, trip=FakeClock().now().date() + timedelta(6))
    journey, plans = Journey(history), []
    journey.player.play = Gut(journey.grader, Random(1)).habit
    for days in (1, 1, 1, 2):
        plans.append(journey.session.plan)
        journey.practise(30)
        journey.session.wrap_up()
        journey.wake(days)
    assert len({plan.minutes for plan in plans}) == 1
    assert [plans[0].falls_short, plans[-1].falls_short] == [False, True]
    assert journey.session.plan.minutes > 2 * plans[0].minutes


def test_what_is_due_gets_asked(history):
    journey = Journey(history)
    journey.practise(105)
    journey.wake(days=60)
    due = journey.session.stats(StatsFilter(None)).count_due()
    journey.practise(due)
    assert (due > 85, journey.session.stats(StatsFilter(None)).count_due()) == (True, 0)


def test_a_trip_brings_reviews_forward(history):
    Journey(history).practise(60)
    journey = Journey(history)
    journey.wake(days=4)
    assert journey.session.stats(StatsFilter(None)).count_due() == 0
    here().update_settings(trip=journey.clock.time.date() + timedelta(1))
    journey.wake()
    assert journey.session.stats(StatsFilter(None)).count_due() > 45


def test_an_expert_gets_the_whole_chart_and_no_rare_case_yet(history):
    journey = Journey(history)
    answers = journey.practise(100)
    journey.wake(days=1)
    answers += journey.practise(100)
    kinds = [answer.item.cell.row.kind for answer in answers]
    assert (kinds.count("hard") <= 130, kinds.count("pairs") >= 30) == (True, True)
    assert sum(a.item.cell.row.kind == "soft" and a.expected == "double" for a in answers) >= 8
    # Five cards are dealt once, to rule out the one costly habit that shows only on so many.
    assert [len(a.situation.cards) for a in answers if is_rare(a.situation)] == [5]


def test_the_placement_spreads_and_ticks_off_lessons(history):
    journey = Journey(history)
    run_placement(journey.session)
    answers = journey.answers()
    assert {a.item.cell.row.kind for a in answers} == {"hard", "soft", "pairs"}
    assert {a.expected for a in answers} == {"hit", "stand", "double", "split", "surrender"}
    assert 1 <= sum(step.done for step in journey.steps() if step.cells) < 12


def test_two_tables_are_both_asked_and_the_answer_cannot_be_guessed(history):
    journey, there = Journey(history), grader_at("shoe-h17")
    answers = journey.practise(60, unlike=there)
    assert {answer.rules for answer in answers} == {journey.grader.table.key, there.table.key}
    assert all(a.right for a in answers if a.rules == journey.grader.table.key)
    assert {a.right for a in answers if a.rules == there.table.key} == {True, False}


@pytest.mark.parametrize(("learns", "answers"), [(True, 700), (False, 300)])
@pytest.mark.slow
def test_the_estimate_is_honest(learns, answers):
    grader = grader_at()
    decisions = surveyed(grader).decisions
    estimate, truth = estimate_and_truth(Gut, learns, answers, 9, grader, decisions)
    assert estimate.low - 1e-9 <= truth <= estimate.high
    assert abs(estimate.likely - truth) < 0.002 if learns else 0.7 < estimate.likely / truth < 1.8


@pytest.mark.parametrize("table", ["casino", "single-deck", "free-bet"])
def test_every_page_fits_a_small_window(history, table):
    student = Student(here(), find_table(here(), table), history)
    found = courses(student)
    readings = [step.content for step in found.basic + found.counting if not step.cells]
    pages = [Page(reading.title, reading.paragraphs) for reading in readings if reading.paragraphs]
    pages += [page for reading in readings for page in reading.extra_pages]
    for lesson in (step.content for step in found.basic if step.cells):
        pages += [lesson_page(student.grader, lesson, part, 1000) for part in lesson.parts([])]
    for page in pages:
        frame = Frame(student.table, "Lesson", SittingOptions(Mode.LEARN), message=page_block(page))
        frame.asking = Question(others={"space": "go on"})
        assert "Lesson" in centred_page(frame.lines, 40, 24)[0]


@pytest.mark.slow
def test_the_whole_course_as_a_conversation_and_progress_is_kept(coach):
    book = by_the_book()

    def reply(line):
        if line["type"] == "choice":
            return rng.choice(list(line["options"]))
        return "" if line["type"] == "page" else book(line)

    rng, taken = Random(0), 0
    while not all(lesson["done"] for lesson in coach("learn", "--list", "--json").json["lessons"]):
        assert coach("learn", "--json", "--seed", 1, replies=reply).json["passed"]
        assert (taken := taken + 1) <= 27
    coach("history", "export", "all.csv")
    coach("history", "reset", "--yes")
    coach("history", "import", "all.csv")
    assert "every lesson" in coach("learn").words


def test_stats_open_on_one_screen_and_record_exams(coach):
    coach("drill", "-n", 150, "--json", replies=lambda line: line["legal"][-1])
    coach("exam", "-n", 40, "--json", replies=by_the_book())
    coach("settings", "--trip", "2999-01-01")
    shown, stats = coach("stats"), coach("stats", "--json").json
    assert len(shown.out.splitlines()) < 24
    assert "Not ready yet" in shown.words
    assert f"Next, run: {stats['next']}" in shown.words
    assert [(exam["questions"], exam["passed"]) for exam in stats["exams"]] == [(40, True)]
    assert coach("settings", "--trip", "none", "--json").json["trip"] is None
