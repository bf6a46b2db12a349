"""Compare a chart with the solver's, or with another table's."""

from typing import NamedTuple

from coach.strategy.chart import CELLS, Cell, Chart
from coach.strategy.grading import Grader
from coach.strategy.table import Table


class WrongCell(NamedTuple):
    cell: Cell
    written: str
    best: str
    cost: float  # in initial bets, each time that the cell decides a hand
    in_fallback: bool  # the first choice is right, and only the second is wrong


class Audit(NamedTuple):
    wrong: list[WrongCell]
    house_edge: float
    best_house_edge: float


def wrong_cells(grader: Grader) -> list[WrongCell]:
    """Cells that play differently from the solver's. A double the table forbids does no harm."""
    found = []
    for cell in CELLS:
        written = grader.chart.plays(cell, grader.rules)
        best = grader.solution.chart.plays(cell, grader.rules)
        if written == best:
            continue
        values = grader.values.in_cell(cell)
        in_fallback = written[0] is best[0]
        step = int(in_fallback)
        cost = values[best[step]] - values[written[step]]
        codes = grader.chart[cell], grader.solution.chart[cell]
        found.append(WrongCell(cell, *codes, cost, in_fallback))
    return found


def is_changed(cell: Cell, here: Table, there: Table) -> bool:
    return here.chart.plays(cell, here.rules) != there.chart.plays(cell, there.rules)


def changed_cells(here: Table, there: Table) -> list[Cell]:
    return [cell for cell in CELLS if is_changed(cell, here, there)]


def repaired(chart: Chart, audit: Audit) -> Chart:
    return Chart({**chart.codes, **{wrong.cell: wrong.best for wrong in audit.wrong}})
