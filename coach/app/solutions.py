"""The way to the solver, through the cache. NumPy loads only for what is not there."""

from functools import lru_cache

from coach.game.cards import Composition, full_shoe
from coach.game.rules import Rules
from coach.game.shorthand import shorthand
from coach.storage import cache
from coach.strategy.audit import Audit, wrong_cells
from coach.strategy.chart import CELLS, Chart
from coach.strategy.grading import Grader
from coach.strategy.lessons import Syllabus, lessons_of
from coach.strategy.table import Table
from coach.strategy.values import Figures, Solution, Values


@lru_cache(maxsize=256)
def solution_for(rules: Rules, shoe: Composition | None = None) -> Solution:
    """From a full shoe, unless another is given."""
    shoe = shoe or full_shoe(rules.decks)
    key = f"{shorthand(rules)} {[*map(float, shoe)]}"
    if entry := cache.load("solution", key):
        codes, edge = entry.facts
        chart = Chart(dict(zip(CELLS, codes, strict=True)))
        return Solution(Values(rules, shoe, Figures(*entry.arrays)), chart, edge)
    from coach.solver.solve import solve

    solution = solve(rules, shoe)
    facts = [solution.chart[cell] for cell in CELLS], solution.house_edge
    cache.save("solution", key, cache.Entry(facts, solution.values.figures))
    return solution


def grader_for(table: Table) -> Grader:
    return Grader(table, solution_for(table.rules))


def house_edge(table: Table) -> float:
    """Of the table's chart as written."""
    solution = solution_for(table.rules)
    if table.chart == solution.chart:
        return solution.house_edge
    from coach.solver.edge import Pricer

    return Pricer(solution.values).house_edge(table.chart)


def audit_of(table: Table) -> Audit:
    grader = grader_for(table)
    return Audit(wrong_cells(grader), house_edge(table), grader.solution.house_edge)


def syllabus_for(table: Table) -> Syllabus:
    lessons = lessons_of(table.chart)
    key = table.fingerprint
    if entry := cache.load("syllabus", key):
        order, edges = entry.facts
        return Syllabus([lessons[place] for place in order], edges)
    from coach.solver.syllabus import syllabus

    found = syllabus(solution_for(table.rules).values, table.chart)
    cache.save("syllabus", key, cache.Entry(([*map(lessons.index, found.lessons)], found.edges)))
    return found
