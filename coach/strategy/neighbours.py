"""Which cells of a chart are easily taken for one another."""

from functools import cache

from coach.game.cards import UPCARDS, state_of
from coach.strategy.chart import INSURANCE_ROW, ROWS, SECTIONS, Cell, Row, RowKind, hands_in


def rows_around(row: Row) -> tuple[Row, ...]:
    """The row itself and those just above and below it in its section. Insurance has none."""
    if row == INSURANCE_ROW:
        return ()
    rows = SECTIONS[row.kind]
    index = rows.index(row.plain)
    around = (near._replace(when=row.when) for near in rows[max(index - 1, 0) : index + 2])
    return tuple(near for near in around if hands_in(near))


@cache
def surrounding_cells(cell: Cell) -> tuple[Cell, ...]:
    """The cells that touch this one, corners included."""
    column = UPCARDS.index(cell.upcard)
    upcards = UPCARDS[max(column - 1, 0) : column + 2]
    around = [Cell(row, upcard) for row in rows_around(cell.row) for upcard in upcards]
    return tuple([other for other in around if other != cell])


def adjoining_cells(cell: Cell) -> list[Cell]:
    """The cells that share a side with this one."""
    return [
        near
        for near in surrounding_cells(cell)
        if near.row == cell.row or near.upcard == cell.upcard
    ]


def cells_either_side(cell: Cell) -> list[Cell]:
    """The cells to the left and right of this one: the same row, against the next upcards.

    The columns run from 2 to ace and do not wrap around, so a cell at either end has only one.
    """
    return [near for near in surrounding_cells(cell) if near.row == cell.row]


def similar_cells(cell: Cell) -> tuple[Cell, ...]:
    """The cells easily confused with this one: those touching it, and others of the same total."""
    return surrounding_cells(cell) + tuple(
        Cell(row, cell.upcard) for row in _rows_with_same_total(cell.row)
    )


@cache
def _rows_with_same_total(row: Row) -> tuple[Row, ...]:
    """The plain rows, other than this row, with the same total: 8,8 and soft 16 for hard 16."""
    return tuple(other for other in ROWS if other != row and _row_total(other) == _row_total(row))


def _row_total(row: Row) -> int:
    """The total of the hands in a row: 16 for hard 16, and also for 8,8. A,A gives 12."""
    return state_of(hands_in(row)[0]).points if row.kind is RowKind.PAIRS else row.number
