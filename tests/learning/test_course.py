"""Which rules of the chart are taught together, and where a player goes on from."""

from itertools import pairwise

import pytest

from coach.app.practice.course import BASIC_COURSE, course_steps
from coach.app.progress.student import Student
from coach.app.tables.finding import find_table
from coach.game.actions import situation_at
from coach.learning.answer import AnswerContext, Skill
from coach.strategy.lessons import chart_after
from tests.helpers import ROOT, Player, by_the_book, grader_at, here, sit

SHIPPED = sorted(path.stem for path in (ROOT / "charts").glob("*.yaml"))
PRIMER = ["totals", "soft", "dealer", "hit-stand", "double-split-surrender", "payout", "insurance"]
# The keys under which 1.1.0 filed the lessons at `online`, in its order.
RELEASED = [
    *PRIMER,
    "stand hard 13.14.15.16 v 2.3.4.5.6",
    "double hard 11 v 2.3.4.5.6.7.8.9.10",
    "split pairs 8.1 v 2.3.4.5.6.7.8.9.10.1",
    "double hard 10 v 2.3.4.5.6.7.8.9",
    "hit soft 17 v 2.7.8.9.10.1",
    "double soft 17.18 v 3.4.5.6",
    "split pairs 2.3.7 v 2.3.4.5.6.7",
]


def lessons_at(coach, table):
    return coach("learn", "--list", "--json", "-t", table).json["lessons"]


def has_passed(keys):
    with here().history() as history:
        sitting = sit(grader_at(), Player(None), log=history)
        for key in keys:
            sitting.log_outcome(Skill.LESSON, AnswerContext(lesson=key))


def take(coach, *arguments):
    book = by_the_book()

    def reply(line):
        return book(line) if line["type"] == "question" else "a"

    return coach("learn", *arguments, "--json", replies=reply)


@pytest.mark.parametrize("name", [*SHIPPED, "6D S17 6CC"])
def test_at_most_two_lessons_save_almost_nothing_and_they_end_at_the_chart(coach, name):
    table = find_table(here(), name)
    with here().history() as history:
        steps = course_steps(Student(here(), table, history), BASIC_COURSE)
    saved = [one.house_edge - then.house_edge for one, then in pairwise(steps) if then.cells]
    assert sum(saving < 0.00005 for saving in saved) <= 2
    rules = [rule for step in steps if step.cells for rule in step.content.rules]
    assert chart_after(table.chart, rules) == table.chart
    edge = coach("chart", "-t", name, "--json").json["house_edge"]
    assert steps[-1].house_edge == pytest.approx(edge, abs=1e-12)


@pytest.mark.parametrize("table", ["casino", "shoe-h17", "double-deck", "single-deck"])
def test_a_hand_that_never_comes_up_is_among_the_cells_but_is_not_taught(coach, table):
    (lesson,) = (
        lesson
        for lesson in lessons_at(coach, table)
        if any((cell["section"], cell["row"]) == ("soft", "12") for cell in lesson["cells"])
    )
    page = coach("learn", lesson["number"], "-t", table).out
    assert "12" not in lesson["title"]
    assert ("oft 12" in page, "\n12 " in page) == (False, False)


def test_soft_12_is_taught_as_a_rarity_where_it_can_come_up(coach):
    ran = take(coach, 24)
    said = " ".join(ran.lines[0]["text"])
    assert all(words in said for words in ("Split 4s", "Double soft 12", "hardly ever"))
    asked = [line["cards"] for line in ran.of_type("question")]
    assert (asked.count(["A", "A"]) >= 2, asked.count(["4", "4"]) >= 2) == (True, True)
    assert (ran.json["passed"], lessons_at(coach, "online")[23]["done"]) == (True, True)


@pytest.mark.parametrize(
    ("passed", "done", "next_title"),
    [
        (3, 3, "Hit and stand"),
        (7, 7, "Stand on hard 13 to 16 against 2 to 6"),
        (14, 14, "Double hard 9 against 3 to 6"),
    ],
)
def test_a_player_of_the_release_goes_on_from_the_right_place(coach, passed, done, next_title):
    has_passed(RELEASED[:passed])
    lessons = lessons_at(coach, "online")
    left = [lesson for lesson in lessons if not lesson["done"]]
    assert (len(lessons) - len(left), left[0]["title"]) == (done, next_title)
    assert take(coach).json["lesson"] == left[0]["number"]


def test_a_rule_that_was_passed_alone_is_not_taught_again_among_others(coach):
    has_passed(["split pairs 4 v 5.6"])
    assert lessons_at(coach, "casino")[23]["done"]  # where soft 12 never comes up
    assert not lessons_at(coach, "online")[23]["done"]
    assert "Split 4s" not in coach("learn", 24).out


def test_a_fallback_that_differs_along_a_row_is_given_for_each_upcard(coach):
    said = coach("learn", 25, "-t", "1D H17 DAS LS").words
    assert "If you may not, stand on 7,7 v 10 and hit on 7,7 v A." in said


def test_each_part_of_a_long_lesson_stays_passed(coach):
    grader = grader_at("free-bet")
    pages = []

    def reply(line):
        if line["type"] == "page":
            pages.append(line["text"])
            return "" if len(pages) == 1 else "q"
        hand = situation_at(
            grader.rules, tuple(line["cards"]), line["upcard"], line["hands"], free=line["free"]
        )
        return grader.play(hand)

    assert not coach("learn", 16, "-t", "free-bet", "--json", replies=reply).json["passed"]
    assert coach("learn", 16, "-t", "free-bet", "--json").lines[0]["text"] == pages[1] != pages[0]
