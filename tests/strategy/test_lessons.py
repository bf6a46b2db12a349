import re
from itertools import pairwise
from random import Random

import pytest

from coach.app.solutions import solution_for, syllabus_for
from coach.solver.edge import HouseEdgeCalculator
from coach.strategy.chart import CELLS, Chart
from coach.strategy.lessons import chart_after, explain_lesson, lessons_of
from coach.strategy.table import Table
from tests.helpers import here, load, random_rules, reference_chart

UPCARDS = [*map(str, range(2, 11)), "A"]
LETTERS = {"hit": "H", "stand": "S", "double": "D", "split": "P", "surrender": "R"}


def spoken(words):
    words = re.sub(r"(an )?aces?", "A", words)
    words = re.sub(
        r"(\d+) to (\d+)", lambda m: " ".join(map(str, range(int(m[1]), int(m[2]) + 1))), words
    )
    return re.findall(r"\d+|A", words)


def cells_named(title):
    """What a listener would take from the sentence."""
    sentence = re.fullmatch(
        r"(?:Always )?(\w+)(?: on)? (hard|soft|a pair of)? ?(.+?)(?: against (.+))?", title
    )
    action, section, rows, upcards = sentence.groups()
    return {
        (section if section in ("hard", "soft") else "pairs", row, upcard, LETTERS[action.lower()])
        for row in spoken(rows)
        for upcard in (spoken(upcards) if upcards else UPCARDS)
    }


@pytest.mark.parametrize("name", ["online", "casino"])
def test_the_course_at_the_two_main_tables(coach, name):
    course = coach("learn", "--list", "--json", "-t", name).json
    lessons = [lesson for lesson in course["lessons"] if lesson["cells"]]
    edges = [course["start_edge"], *(lesson["house_edge"] for lesson in lessons)]
    saved = [before - after for before, after in pairwise(edges)]
    best = load(f"reference/{name}")["house_edge"]
    assert (len(lessons) <= 24, edges[0]) == (True, pytest.approx(0.0568, abs=5e-5))
    assert (edges[12] - best < 0.0014, edges[-1]) == (True, pytest.approx(best, abs=1e-8))
    assert saved == pytest.approx(sorted(saved, reverse=True), abs=1e-5)
    assert not any(lesson["done"] for lesson in course["lessons"])
    chart = reference_chart(name)
    last_rules = cells_named("Split 4s against 5 or 6") | cells_named("Double soft 12 against 6")
    for lesson in lessons:
        cells = {(c["section"], c["row"], c["upcard"], c["code"][0]) for c in lesson["cells"]}
        assert cells == (last_rules if lesson is lessons[-1] else cells_named(lesson["title"]))
        for c in lesson["cells"]:
            assert c["code"] == chart[c["section"]][c["row"]][UPCARDS.index(c["upcard"])]


@pytest.mark.parametrize("seed", range(25))
def test_any_course_ends_at_the_chart_and_says_what_it_sets(seed):
    solution = solution_for(here(), random_rules(Random(seed)))
    lessons, chart = lessons_of(solution.chart, solution.values.rules), solution.chart
    cells = [cell for lesson in lessons for cell in lesson.cells]
    assert (len(cells), chart_after(chart, lessons)) == (len(set(cells)), chart)
    for lesson in lessons:
        named = {
            (
                c.row.kind,
                c.row.label.split(",")[0],
                "A" if c.upcard == 1 else str(c.upcard),
                chart[c][0],
            )
            for c in lesson.cells
        }
        assert named == cells_named(lesson.title)
        assert len(lesson.title.split()) <= 18


@pytest.mark.parametrize("seed", range(3))
def test_each_edge_is_the_solvers_for_the_chart_so_far(seed):
    rules = random_rules(Random(seed))
    values, chart, best = solution_for(here(), rules)
    lessons, edges, _ = syllabus_for(here(), Table("", "", rules, chart))
    assert edges[-1] == pytest.approx(best, abs=1e-12)
    for learnt in (0, 3, 9):
        so_far = chart_after(chart, lessons[:learnt])
        assert edges[learnt] == pytest.approx(
            HouseEdgeCalculator(values).house_edge(so_far), abs=1e-12
        )
        assert explain_lesson(values, so_far, lessons[learnt])


def test_an_edited_chart_gets_its_own_course():
    chart = Chart(dict.fromkeys(CELLS, "S"))
    assert chart_after(chart, lessons_of(chart, random_rules(Random(0)))) == chart
