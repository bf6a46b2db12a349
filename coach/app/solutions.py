"""The way to the solver, through the cache. NumPy loads only for what is not there."""

from dataclasses import replace
from functools import partial
from typing import NamedTuple

from coach.app.home import Home
from coach.game.cards import Composition, full_shoe
from coach.game.rules import Rules
from coach.game.shorthand import shorthand
from coach.learning.survey import TableSurvey, survey_at
from coach.strategy.audit import ChartAudit, may_be_harmless, repaired, wrong_cells
from coach.strategy.chart import Cell, Chart
from coach.strategy.grading import Grader
from coach.strategy.lessons import Syllabus
from coach.strategy.table import Table
from coach.strategy.values import ActionValues, Solution, ValueArrays


class _SharedSolution(NamedTuple):
    """The part of a solution that all tables with the same playing rules share."""

    figures: ValueArrays
    chart: Chart
    house_edge: float


def solution_for(home: Home, rules: Rules, shoe: Composition | None = None) -> Solution:
    """The solution for a full shoe, unless another is given."""
    shoe = shoe or full_shoe(rules.decks)

    def solved() -> _SharedSolution:
        from coach.solver.solve import solve

        values, chart, house_edge = solve(rules, shoe)
        return _SharedSolution(values.figures, chart, house_edge)

    found = home.cache.remember("solution", f"{shorthand(rules)} {[*map(float, shoe)]}", solved)
    return Solution(ActionValues(rules, shoe, found.figures), found.chart, found.house_edge)


def grader_for(home: Home, table: Table) -> Grader:
    """Where a cell of the table's does better than the solver's, the solver does not dispute it."""
    solution = solution_for(home, table.rules)
    better = {cell: table.chart[cell] for cell, gain in _harmless(home, table).items() if gain}
    if better:
        solution = solution._replace(chart=Chart({**solution.chart.codes, **better}))
    return Grader(table, solution)


def _harmless(home: Home, table: Table) -> dict[Cell, float]:
    """The cells that differ from the solver's and add nothing to the edge, with what each gains."""
    solution = solution_for(home, table.rules)
    if table.chart == solution.chart:
        return {}

    def priced() -> dict[Cell, float]:
        from coach.solver.edge import HouseEdgeCalculator

        edge = HouseEdgeCalculator(solution.values).house_edge
        differing = wrong_cells(Grader(table, solution))
        found = {}
        for cell in (one.cell for one in differing if may_be_harmless(one)):
            # One wrong cell may hide another, so each is tried in both charts.
            gain = min(
                edge(Chart({**chart.codes, cell: solution.chart[cell]}))
                - edge(Chart({**chart.codes, cell: table.chart[cell]}))
                for chart in (solution.chart, table.chart)
            )
            if (gain := round(gain, 12)) >= 0:
                found[cell] = gain
        return found

    return home.cache.remember("harmless", table.fingerprint, priced)


def house_edge(home: Home, table: Table) -> float:
    """Of the table's chart as written."""
    solution = solution_for(home, table.rules)
    if table.chart == solution.chart:
        return solution.house_edge

    def priced() -> float:
        from coach.solver.edge import HouseEdgeCalculator

        return HouseEdgeCalculator(solution.values).house_edge(table.chart)

    return home.cache.remember("edge", table.fingerprint, priced)


def audit_of(home: Home, table: Table) -> ChartAudit:
    solution, harmless = solution_for(home, table.rules), _harmless(home, table)
    wrong = [one for one in wrong_cells(Grader(table, solution)) if one.cell not in harmless]
    edge = house_edge(home, table)
    mended = replace(table, chart=repaired(table.chart, wrong, solution.chart))
    return ChartAudit(
        wrong, edge, solution.house_edge, list(harmless), edge - house_edge(home, mended)
    )


def syllabus_for(home: Home, table: Table) -> Syllabus:
    def ordered() -> Syllabus:
        from coach.solver.syllabus import syllabus

        return syllabus(solution_for(home, table.rules).values, table.chart)

    return home.cache.remember("syllabus", table.fingerprint, ordered)


def survey_for(home: Home, grader: Grader) -> TableSurvey:
    return home.cache.remember("survey", grader.table.fingerprint, partial(survey_at, grader))
