"""Compare a chart with the solver's, or with another table's."""

from collections.abc import Iterable
from typing import NamedTuple

from coach.game.cards import is_pair
from coach.strategy.chart import CELLS, Cell, Chart, RowKind, hands_in, in_chart_order
from coach.strategy.grading import Grader
from coach.strategy.table import Table

_CLOSE = 0.02  # of a bet


class WrongCell(NamedTuple):
    cell: Cell
    written: str
    best: str
    cost: float  # in initial bets, each time that the cell decides a hand
    in_fallback: bool  # the first choice is right, and only the second is wrong


class ChartAudit(NamedTuple):
    wrong: list[WrongCell]
    house_edge: float
    best_house_edge: float  # of the solver's chart
    harmless: list[Cell]  # they differ from the solver's, and lose nothing by it
    cost: float  # of the wrong cells, in bets a round


def wrong_cells(grader: Grader) -> list[WrongCell]:
    """Cells that play differently from the solver's. A double the table forbids does no harm."""
    found = []
    for cell in _cells_of(grader.chart, grader.solution.chart):
        written = grader.chart.plays(cell, grader.rules)
        best = grader.solution.chart.plays(cell, grader.rules)
        if written == best:
            continue
        values = grader.values.in_cell(cell)
        in_fallback = written[0] is best[0]
        step = int(in_fallback)
        if not {best[step], written[step]} <= values.keys():  # the cell never gives that play
            continue
        cost = values[best[step]] - values[written[step]]
        ours = grader.chart.as_played(cell, grader.rules)
        solvers = grader.solution.chart.as_played(cell, grader.rules)
        found.append(WrongCell(cell, ours, solvers, cost, in_fallback))
    return found


def may_be_harmless(found: WrongCell) -> bool:
    """A cell is judged on two cards. But a second choice or a close call may be made mostly on
    longer hands, and a total that only a pair makes may never be read at all.
    """
    row = found.cell.row
    only_a_pair = row.kind is not RowKind.PAIRS and all(map(is_pair, hands_in(row)))
    return found.in_fallback or found.cost < _CLOSE or only_a_pair


def is_changed(cell: Cell, here: Table, there: Table) -> bool:
    return here.chart.plays(cell, here.rules) != there.chart.plays(cell, there.rules)


def changed_cells(here: Table, there: Table) -> list[Cell]:
    return [cell for cell in _cells_of(here.chart, there.chart) if is_changed(cell, here, there)]


def repaired(chart: Chart, wrong: Iterable[WrongCell], best: Chart) -> Chart:
    """The special cells are the `best` chart's, since mending a plain cell moves what they say."""
    cells = {found.cell for found in wrong}
    plain = {cell: (best if cell in cells else chart)[cell] for cell in CELLS}
    return Chart({**best.codes, **plain})


def _cells_of(*charts: Chart) -> list[Cell]:
    special = {cell for chart in charts for cell in chart.special}
    return [*CELLS, *sorted(special, key=in_chart_order)]
