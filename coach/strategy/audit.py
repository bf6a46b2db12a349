"""Compare a chart with the solver's, or with another table's."""

from collections.abc import Iterable
from typing import NamedTuple

from coach.game.cards import is_pair
from coach.strategy.chart import CELLS, Cell, Chart, RowKind, hands_in, in_chart_order
from coach.strategy.grading import Grader
from coach.strategy.table import Table

_CLOSE_CALL = (
    0.02  # two plays whose values differ by less than this share of a bet are a close call
)


class WrongCell(NamedTuple):
    """A cell where a table's chart differs from the solver's."""

    cell: Cell
    written: str  # the code in the table's chart, such as "Dh"
    best: str  # the code in the solver's chart
    cost: float  # in initial bets, each time that the cell decides a hand
    in_fallback: bool  # the first choice is right, and only the second is wrong


class ChartAudit(NamedTuple):
    """How a table's chart compares with the solver's."""

    wrong: list[WrongCell]
    house_edge: float  # of the table's chart
    best_house_edge: float  # of the solver's chart
    harmless: list[Cell]  # cells that differ from the solver's, and lose nothing by it
    cost: float  # of the wrong cells, in bets per round


def wrong_cells(grader: Grader) -> list[WrongCell]:
    """The cells where the table's chart plays differently from the solver's, with each one's cost.

    A double that the table forbids is never played, so it does not count as a difference.

    The cost is in initial bets, each time that the cell decides a hand.
    """
    wrong = []
    for cell in _cells_to_compare(grader.chart, grader.solution.chart):
        written = grader.chart.plays(cell, grader.rules)
        best = grader.solution.chart.plays(cell, grader.rules)
        if written == best:
            continue
        values = grader.values.in_cell(cell)
        in_fallback = written[0] is best[0]
        choice = 1 if in_fallback else 0  # the first position at which the two differ
        if best[choice] not in values or written[choice] not in values:
            continue  # that play is never legal in this cell
        cost = values[best[choice]] - values[written[choice]]
        written_code = grader.chart.code_as_played(cell, grader.rules)
        best_code = grader.solution.chart.code_as_played(cell, grader.rules)
        wrong.append(WrongCell(cell, written_code, best_code, cost, in_fallback))
    return wrong


def may_be_harmless(wrong: WrongCell) -> bool:
    """Whether a cell that looks wrong might lose nothing in real play, and needs a closer look.

    A cell is judged on two-card hands. But a second choice or a close call may be played mostly on
    longer hands, and a total that only a pair makes may never be looked up at all.

    So this is true if only the second choice is wrong, if the cost is under 0.02 of a bet, or if
    the total is one like hard 4.
    """
    row = wrong.cell.row
    only_a_pair = row.kind is not RowKind.PAIRS and all(map(is_pair, hands_in(row)))
    return wrong.in_fallback or wrong.cost < _CLOSE_CALL or only_a_pair


def is_changed(cell: Cell, here: Table, there: Table) -> bool:
    """Whether the two tables play this cell differently."""
    return here.chart.plays(cell, here.rules) != there.chart.plays(cell, there.rules)


def changed_cells(here: Table, there: Table) -> list[Cell]:
    """The cells that the two tables play differently."""
    return [
        cell for cell in _cells_to_compare(here.chart, there.chart) if is_changed(cell, here, there)
    ]


def repair_chart(chart: Chart, wrong: Iterable[WrongCell], best: Chart) -> Chart:
    """A copy of `chart` with its wrong cells replaced by those of the `best` chart.

    The special cells, for a hand that the house staked or one with a certain number of cards, all
    come from `best`. They are exceptions to the ordinary cells, so correcting an ordinary cell
    changes what they mean.
    """
    to_replace = {wrong_cell.cell for wrong_cell in wrong}
    plain = {cell: best[cell] if cell in to_replace else chart[cell] for cell in CELLS}
    return Chart({**best.codes, **plain})


def _cells_to_compare(*charts: Chart) -> list[Cell]:
    """Every ordinary cell, then every exception that any of these charts has, in chart order.

    An exception is a cell only for hands that the house staked, or with a certain number of cards.
    """
    special = {cell for chart in charts for cell in chart.special_cells}
    return [*CELLS, *sorted(special, key=in_chart_order)]
