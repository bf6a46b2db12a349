"""Which cells of a chart are easily taken for one another."""

from functools import cache

from coach.game.cards import UPCARDS, state_of
from coach.strategy.chart import INSURANCE_ROW, ROWS, SECTIONS, Cell, Row, RowKind, hands_in


def rows_around(row: Row) -> tuple[Row, ...]:
    """The row with those above and below it."""
    if row == INSURANCE_ROW:
        return ()
    rows = SECTIONS[row.kind]
    line = rows.index(row.plain)
    around = (near._replace(when=row.when) for near in rows[max(line - 1, 0) : line + 2])
    return tuple(filter(hands_in, around))


@cache
def beside(cell: Cell) -> tuple[Cell, ...]:
    """The cells that touch this one, corners included."""
    column = UPCARDS.index(cell.upcard)
    upcards = UPCARDS[max(column - 1, 0) : column + 2]
    around = [Cell(row, upcard) for row in rows_around(cell.row) for upcard in upcards]
    return tuple([other for other in around if other != cell])


def adjoining(cell: Cell) -> list[Cell]:
    """The cells that share a side with this one."""
    return [near for near in beside(cell) if near.row == cell.row or near.upcard == cell.upcard]


def either_side(cell: Cell) -> list[Cell]:
    """The same row, against the upcards next to this one."""
    return [near for near in beside(cell) if near.row == cell.row]


def resembling(cell: Cell) -> tuple[Cell, ...]:
    """The cells beside this one, and those with the same total in the other sections."""
    return beside(cell) + tuple(Cell(row, cell.upcard) for row in _same_total(cell.row))


@cache
def _same_total(row: Row) -> tuple[Row, ...]:
    return tuple(other for other in ROWS if other != row and _points(other) == _points(row))


def _points(row: Row) -> int:
    return state_of(hands_in(row)[0]).points if row.kind is RowKind.PAIRS else row.number
