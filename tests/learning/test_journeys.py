"""Simulated players, from the first lesson to ready, with an injected clock and the real log."""

from datetime import timedelta
from random import Random

import pytest
from rich.console import Console

from coach.app.course import Course, counting_steps, is_in_course, outlook, trip_plan
from coach.app.drills import assemble, at_both_tables
from coach.app.session import Session
from coach.app.tables import find_table
from coach.learning.answer import Context, Mode
from coach.learning.decisions import decisions_of, is_rare
from coach.learning.hand_groups import groups_at
from coach.learning.readiness import Next
from coach.learning.stats import Scope
from coach.practice import quiz
from coach.practice.drills import EVERYTHING, Request
from coach.practice.exam import set_paper
from coach.practice.lessons import PLACEMENT_LENGTH, lesson_page, placement, run_lesson
from coach.practice.sitting import Plan
from coach.storage.history import open_history
from coach.storage.settings import Level, Settings, save_settings
from coach.strategy.lessons import chart_after
from coach.ui.live.frame import Frame, key_line
from coach.ui.reports.course import page_block
from tests.bench.estimate import estimate_and_truth
from tests.bench.learners import CopiesTheDealer, Forgetful, Gut
from tests.helpers import FakeClock, Player, by_the_book, grader_at


class Journey:
    def __init__(self, history, learner=None):
        self.history, self.clock, self.grader = history, FakeClock(), grader_at("casino")
        self.player = (
            Player(learner.play, learner.corrected) if learner else Player(self.grader.play)
        )
        self.wake()

    def wake(self, days=0):
        self.clock.time += timedelta(days=days)
        self.session = Session(
            self.grader.table, self.history, self.clock, seed=self.clock.time.day
        )

    def quiz(self, pose, plan):
        sitting = self.session.sitting(plan, self.player)
        quiz.run_quiz(sitting, pose)
        return sitting.hands

    def practise(self, count):
        source = assemble(self.session, Request([EVERYTHING])).source
        return self.quiz(self.session.dealt(source), Plan(Mode.DRILL, count))

    def exam(self, count=50):
        paper = set_paper(self.grader, self.session.decisions, count, self.session.rng)
        plan = Plan(Mode.EXAM, count, context=Context(questions=count))
        return self.quiz(self.session.dealt(quiz.in_turn(paper)), plan)

    def lesson(self):
        session, course = self.session, Course(self.session)
        lesson = next(step.content for step in course.steps() if step.cells and not step.done)
        learnt = course.syllabus.lessons[: course.syllabus.lessons.index(lesson) + 1]
        sitting = session.sitting(Plan(Mode.LEARN, context=Context(lesson=lesson.key)), self.player)
        run_lesson(sitting, self.grader, learnt, session.decisions, session.learner, session.rng)
        session.passed.add(lesson.key)
        so_far = chart_after(self.grader.chart, learnt)
        assert all(so_far.play(answer.situation) is answer.expected for answer in sitting.hands)
        return sitting.hands


@pytest.fixture
def history():
    with open_history() as log:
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
    save_settings(
        Settings("casino", level=Level.NEW, trip=FakeClock().now().date() + timedelta(14))
    )
    journey, minutes = Journey(history, novice), []
    for _ in range(14):
        journey.session.passed.update(s.content.key for s in Course(journey.session).steps()[:7])
        minutes.append(trip_plan(journey.session).minutes)
        answers = 10 * minutes[-1]  # six seconds each
        while answers > 0 and is_in_course(journey.session):
            answers -= len(journey.lesson())
        if outlook(journey.session).next is Next.EXAM:
            answers -= len(journey.exam())
        if answers > 0:
            journey.practise(answers)
        novice.sleep()
        journey.wake(days=1)
    assert outlook(journey.session).readiness.ready
    assert 5 <= minutes[0] <= 15
    assert max(minutes) <= 3 * minutes[0]


def test_one_long_perfect_sitting_is_not_ready_but_three_days_are(history):
    journey = Journey(history)
    journey.practise(400)
    journey.exam()
    assert (outlook(journey.session).readiness.ready, outlook(journey.session).next) == (
        False,
        Next.PRACTISE,
    )
    for _ in range(2):
        journey.wake(days=1)
        journey.practise(170)
    assert outlook(journey.session).readiness.ready
    journey.wake(days=31)
    assert not outlook(journey.session).readiness.ready


def test_what_is_due_gets_asked(history):
    journey = Journey(history)
    journey.practise(105)
    journey.wake(days=60)
    due = journey.session.stats(Scope(None)).due()
    journey.practise(due)
    assert (due > 95, journey.session.stats(Scope(None)).due()) == (True, 0)


def test_a_trip_brings_reviews_forward(history):
    Journey(history).practise(60)
    journey = Journey(history)
    journey.wake(days=4)
    assert journey.session.stats(Scope(None)).due() == 0
    save_settings(Settings(trip=journey.clock.time.date() + timedelta(1)))
    journey.wake()
    assert journey.session.stats(Scope(None)).due() > 50


def test_an_expert_gets_the_whole_chart_and_no_rare_case_yet(history):
    answers = Journey(history).practise(100)
    kinds = [answer.item.cell.row.kind for answer in answers]
    assert (kinds.count("hard") <= 65, kinds.count("pairs") >= 15) == (True, True)
    assert sum(a.item.cell.row.kind == "soft" and a.expected == "double" for a in answers) >= 4
    assert [answer.situation for answer in answers if is_rare(answer.situation)] == []


def test_the_placement_spreads_and_ticks_off_lessons(history):
    journey = Journey(history)
    session = journey.session
    source = placement(journey.grader, session.decisions, session.learner, session.rng)
    answers = journey.quiz(session.dealt(source), Plan(Mode.DRILL, PLACEMENT_LENGTH))
    assert {a.item.cell.row.kind for a in answers} == {"hard", "soft", "pairs"}
    assert {a.expected for a in answers} == {"hit", "stand", "double", "split", "surrender"}
    assert 1 <= sum(step.done for step in Course(session).steps() if step.cells) < 12


def test_two_tables_are_both_asked_and_the_answer_cannot_be_guessed(history):
    journey, there = Journey(history), grader_at("shoe-h17")
    pose = at_both_tables(journey.session, Request([EVERYTHING], unlike=there), there)
    answers = journey.quiz(pose, Plan(Mode.DRILL, 60))
    assert {answer.rules for answer in answers} == {journey.grader.table.key, there.table.key}
    assert all(a.right for a in answers if a.rules == journey.grader.table.key)
    assert {a.right for a in answers if a.rules == there.table.key} == {True, False}


@pytest.mark.parametrize(("learns", "answers"), [(True, 700), (False, 300)])
@pytest.mark.slow
def test_the_estimate_is_honest(learns, answers):
    grader = grader_at()
    decisions = decisions_of(grader, groups_at(grader))
    estimate, truth = estimate_and_truth(Gut, learns, answers, 9, grader, decisions)
    assert estimate.low - 1e-9 <= truth <= estimate.high
    assert abs(estimate.likely - truth) < 0.002 if learns else 0.7 < estimate.likely / truth < 1.8


@pytest.mark.parametrize("table", ["casino", "single-deck"])
def test_every_page_fits_a_small_window(history, table):
    session = Session(find_table(table), history, FakeClock())
    course = Course(session)
    pages = [
        step.content.page for step in course.steps() + counting_steps(session) if not step.cells
    ]
    pages += [
        lesson_page(session.grader, course.syllabus, n, 1000)
        for n in range(len(course.syllabus.lessons))
    ]
    for page in pages:
        frame = Frame(session.table, "Lesson", Plan(Mode.LEARN), message=page_block(page))
        assert "Lesson" in frame.lines(Console(width=40, height=24), key_line({"q": "quit"}, 38))[0]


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
        assert (taken := taken + 1) <= 25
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
    assert f"Next: {stats['next']}" in shown.words
    assert [(exam["questions"], exam["passed"]) for exam in stats["exams"]] == [(40, True)]
    assert coach("settings", "--trip", "none", "--json").json["trip"] is None
