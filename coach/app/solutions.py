"""The way to the solver, through the cache. NumPy loads only for what is not there."""

from dataclasses import replace
from functools import lru_cache

from coach.app.home import Home
from coach.game.cards import Composition, full_shoe
from coach.game.rules import Rules
from coach.game.shorthand import shorthand
from coach.storage.cache import Cache
from coach.strategy.audit import Audit, may_be_harmless, repaired, wrong_cells
from coach.strategy.chart import CELLS, Cell, Chart, cell_from
from coach.strategy.grading import Grader
from coach.strategy.lessons import Syllabus, lessons_of
from coach.strategy.table import Table
from coach.strategy.values import Figures, Solution, Values


def solution_for(home: Home, rules: Rules, shoe: Composition | None = None) -> Solution:
    """From a full shoe, unless another is given."""
    return _solution(home.cache, rules, shoe or full_shoe(rules.decks))


@lru_cache(maxsize=256)
def _solution(cache: Cache, rules: Rules, shoe: Composition) -> Solution:
    def solved() -> object:
        from coach.solver.solve import solve

        values, chart, edge = solve(rules, shoe)
        special = [(cell, chart[cell]) for cell in chart.special]
        return values.figures, [chart[cell] for cell in CELLS], special, edge

    key = f"{shorthand(rules)} {[*map(float, shoe)]}"
    figures, codes, special, edge = cache.remember("solution", key, solved)
    cells = {cell_from(cell): code for cell, code in special}
    chart = Chart(dict(zip(CELLS, codes, strict=True)) | cells)
    return Solution(Values(rules, shoe, Figures(*figures)), chart, edge)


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

    def priced() -> object:
        from coach.solver.edge import Pricer

        edge = Pricer(solution.values).house_edge
        differing = wrong_cells(Grader(table, solution))
        found = []
        for cell in (one.cell for one in differing if may_be_harmless(one)):
            # One wrong cell may hide another, so each is tried in both charts.
            gain = min(
                edge(Chart({**chart.codes, cell: solution.chart[cell]}))
                - edge(Chart({**chart.codes, cell: table.chart[cell]}))
                for chart in (solution.chart, table.chart)
            )
            if (gain := round(gain, 12)) >= 0:
                found.append((cell, gain))
        return found

    gains = home.cache.remember("harmless", table.fingerprint, priced)
    return {cell_from(cell): gain for cell, gain in gains}


def house_edge(home: Home, table: Table) -> float:
    """Of the table's chart as written."""
    solution = solution_for(home, table.rules)
    if table.chart == solution.chart:
        return solution.house_edge
    from coach.solver.edge import Pricer

    return Pricer(solution.values).house_edge(table.chart)


def audit_of(home: Home, table: Table) -> Audit:
    solution, harmless = solution_for(home, table.rules), _harmless(home, table)
    wrong = [one for one in wrong_cells(Grader(table, solution)) if one.cell not in harmless]
    edge = house_edge(home, table)
    mended = replace(table, chart=repaired(table.chart, wrong, solution.chart))
    return Audit(wrong, edge, solution.house_edge, list(harmless), edge - house_edge(home, mended))


def syllabus_for(home: Home, table: Table) -> Syllabus:
    lessons = lessons_of(table.chart, table.rules)

    def ordered() -> object:
        from coach.solver.syllabus import syllabus

        found = syllabus(solution_for(home, table.rules).values, table.chart)
        return [*map(lessons.index, found.lessons)], found.edges

    order, edges = home.cache.remember("syllabus", table.fingerprint, ordered)
    return Syllabus([lessons[place] for place in order], edges)
