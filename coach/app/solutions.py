"""Cached access to the solver's results. NumPy is loaded only for what is not in the cache."""

from dataclasses import replace
from functools import partial
from typing import NamedTuple

from coach.app.home import Home
from coach.game.cards import Composition, full_shoe
from coach.game.rules import Rules
from coach.game.shorthand import shorthand
from coach.learning.survey import TableSurvey, survey_table
from coach.strategy.audit import ChartAudit, may_be_harmless, repair_chart, wrong_cells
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
    """Solve these rules for the value of every play, the best chart and the house edge.

    The shoe is full unless another is given. The result is cached.
    """
    shoe = shoe or full_shoe(rules.decks)

    def solve_now() -> _SharedSolution:
        from coach.solver.solve import solve

        values, chart, house_edge = solve(rules, shoe)
        return _SharedSolution(values.figures, chart, house_edge)

    key = f"{shorthand(rules)} {[*map(float, shoe)]}"
    shared = home.cache.get_or_compute("solution", key, solve_now)
    return Solution(ActionValues(rules, shoe, shared.figures), shared.chart, shared.house_edge)


def grader_for(home: Home, table: Table) -> Grader:
    """Make the `Grader` that judges plays at this table.

    If a cell of the table's chart gives a lower house edge than the solver's cell, the grader's
    copy of the solver's chart adopts it, so that the play is not reported as a disagreement.
    """
    solution = solution_for(home, table.rules)
    gains = _harmless_differences(home, table)
    better_cells = {cell: table.chart[cell] for cell, gain in gains.items() if gain}
    if better_cells:
        solution = solution._replace(chart=Chart({**solution.chart.codes, **better_cells}))
    return Grader(table, solution)


def _harmless_differences(home: Home, table: Table) -> dict[Cell, float]:
    """The table's cells that differ from the solver's but do not raise the house edge.

    Each is mapped to how much it lowers the edge, which may be zero.
    """
    solution = solution_for(home, table.rules)
    if table.chart == solution.chart:
        return {}

    def compute_gains() -> dict[Cell, float]:
        from coach.solver.edge import HouseEdgeCalculator

        edge_of = HouseEdgeCalculator(solution.values).house_edge
        differing = wrong_cells(Grader(table, solution))
        gains = {}
        for wrong in filter(may_be_harmless, differing):
            cell = wrong.cell
            # One wrong cell may hide another, so each is tried in both charts.
            gain = min(
                edge_of(Chart({**chart.codes, cell: solution.chart[cell]}))
                - edge_of(Chart({**chart.codes, cell: table.chart[cell]}))
                for chart in (solution.chart, table.chart)
            )
            gain = round(gain, 12)
            if gain >= 0:
                gains[cell] = gain
        return gains

    return home.cache.get_or_compute("harmless", table.fingerprint, compute_gains)


def house_edge(home: Home, table: Table) -> float:
    """The house edge against a player who follows the table's chart as written."""
    solution = solution_for(home, table.rules)
    if table.chart == solution.chart:
        return solution.house_edge

    def compute_edge() -> float:
        from coach.solver.edge import HouseEdgeCalculator

        return HouseEdgeCalculator(solution.values).house_edge(table.chart)

    return home.cache.get_or_compute("edge", table.fingerprint, compute_edge)


def audit_chart(home: Home, table: Table) -> ChartAudit:
    """Compare the table's chart with the solver's: which cells are wrong, and what they cost."""
    solution = solution_for(home, table.rules)
    harmless = _harmless_differences(home, table)
    differing = wrong_cells(Grader(table, solution))
    wrong = [difference for difference in differing if difference.cell not in harmless]
    edge = house_edge(home, table)
    repaired_table = replace(table, chart=repair_chart(table.chart, wrong, solution.chart))
    cost = edge - house_edge(home, repaired_table)
    return ChartAudit(wrong, edge, solution.house_edge, list(harmless), cost)


def syllabus_for(home: Home, table: Table) -> Syllabus:
    """The lessons on this table's chart, in the order in which they are taught. Cached."""

    def order_lessons() -> Syllabus:
        from coach.solver.syllabus import build_syllabus

        return build_syllabus(solution_for(home, table.rules).values, table.chart)

    return home.cache.get_or_compute("syllabus", table.fingerprint, order_lessons)


def survey_for(home: Home, grader: Grader) -> TableSurvey:
    """Every decision that comes up at the grader's table, with its possible mistakes. Cached."""
    return home.cache.get_or_compute(
        "survey", grader.table.fingerprint, partial(survey_table, grader)
    )
