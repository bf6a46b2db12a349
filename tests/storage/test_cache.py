import json
import logging
import os
from pathlib import Path

import pytest

from coach.app import solutions
from coach.app.home import Home
from coach.notation.rules import parse_rules
from coach.solver import solve
from coach.storage import cache
from tests.helpers import CACHE, grader_at, surveyed

RULES = parse_rules("6D S17 SPL1")


@pytest.fixture
def launch(monkeypatch):
    """Ask as a new process would. Returns the solution, and whether it had to be solved."""
    solved, real = [], solve.solve
    monkeypatch.setattr(solve, "solve", lambda *given: solved.append(given) or real(*given))

    def ask(shoe=None):
        solved.clear()
        return solutions.solution_for(Home.from_environment(), RULES, shoe), bool(solved)

    return ask


@pytest.mark.parametrize(
    "damage",
    [lambda data: b"", lambda data: data[:-8], lambda data: data[:-9] + b"\x7f" + data[-8:]],
)
def test_a_damaged_cache_only_costs_time(launch, home, damage):
    solution, _ = launch()
    assert launch() == (solution, False)
    (file,) = (home / "cache").iterdir()
    file.write_bytes(damage(file.read_bytes()))
    assert launch() == (solution, True)
    assert launch() == (solution, False)


def test_another_solver_version_is_not_trusted(launch, monkeypatch):
    launch()
    monkeypatch.setattr(cache, "VERSION", cache.VERSION + 1)
    assert launch()[1]


def test_an_unwritable_cache_only_costs_time(launch, home):
    home.mkdir()
    (home / "cache").touch()
    assert launch() == launch()


def test_the_shoe_is_part_of_the_key(launch):
    full, rich = launch(), launch((24,) * 9 + (120.5,))
    assert (rich[1], rich[0].house_edge < full[0].house_edge) == (True, True)
    assert (launch(), launch((24,) * 9 + (120.5,))) == ((full[0], False), (rich[0], False))


def test_an_older_coach_that_shares_the_cache_can_tell_that_a_file_is_not_its_own(launch, home):
    launch()
    (file,) = (home / "cache").iterdir()
    first_line, _, _ = file.read_bytes()[4:].partition(b"\n")
    assert json.loads(first_line)["stamp"].startswith(f"{cache.VERSION} ")


def test_every_kind_of_result_is_found_by_a_later_launch(coach, monkeypatch):
    asked = set()
    remember = CACHE.get_or_compute

    def noting(kind, key, compute):
        asked.add((kind, key))
        return remember(kind, key, compute)

    chart = coach("chart", "--format", "yaml").out
    Path("own.yaml").write_text(chart.replace("9:     H ", "9:     S ", 1))
    monkeypatch.setattr(CACHE, "get_or_compute", noting)
    for command in ("stats -t own.yaml", "learn --list", "table show casino", "odds --seed 11"):
        assert coach(*command.split()).status == 0
    assert coach("odds", "--counting", "-t", "casino").status == 0
    for kind, key in asked:
        cache.Cache(CACHE.folder).get_or_compute(kind, key, compute=pytest.fail)
    kinds = {kind for kind, _ in asked}
    assert kinds >= {"solution", "survey", "syllabus", "depends", "visit", "harmless", "edge"}
    assert kinds >= {"counts", "indices", "returns", "counter"}


def test_a_chart_of_ones_own_is_asked_as_it_is_written_and_not_as_the_solvers(coach):
    chart = coach("chart", "--format", "yaml").out
    Path("own.yaml").write_text(chart.replace("9:     H ", "9:     S ", 1))
    plays = [
        {one.item.play for one in surveyed(grader_at(name)).decisions if is_nine_against_two(one)}
        for name in ("online", "own.yaml")
    ]
    assert plays == [{"hit"}, {"stand"}]


def is_nine_against_two(decision):
    return str(decision.item.cell) == "hard 9 v 2"


@pytest.mark.parametrize("makes_a_file", [os.mkdir, logging.FileHandler])
def test_a_file_that_would_run_code_is_passed_over(home, makes_a_file):
    class Command:
        def __reduce__(self):
            return makes_a_file, ("ran",)

    cache.Cache(home).get_or_compute("trap", "key", Command)
    assert cache.Cache(home).get_or_compute("trap", "key", lambda: "afresh") == "afresh"
    assert not Path("ran").exists()
