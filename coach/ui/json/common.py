"""The parts that several documents share."""

from collections.abc import Iterable
from typing import NotRequired, TypedDict

from coach.game.cards import rank_worth
from coach.learning.answer import CountValue
from coach.learning.stats import Tally
from coach.strategy.chart import Cell, Row, RowKind
from coach.strategy.table import Table


class TallyJson(TypedDict):
    answers: int
    correct: int
    hinted: int
    accuracy: float | None
    pace: float | None


def tally_json(tally: Tally) -> TallyJson:
    return {
        "answers": tally.answers,
        "correct": tally.right,
        "hinted": tally.hinted,
        "accuracy": tally.accuracy,
        "pace": tally.pace,
    }


class RowJson(TypedDict):
    section: RowKind
    row: str | None  # null only for the index on insurance
    free: NotRequired[bool]  # these three are for a special row
    cards: NotRequired[int]
    or_more: NotRequired[bool]


class CellJson(RowJson):
    upcard: str


def row_json(row: Row) -> RowJson:
    found: RowJson = {"section": row.kind, "row": row_key(row)}
    if row.when.free:
        found["free"] = True
    if row.when.cards:
        found["cards"] = row.when.cards
    if row.when.or_more:
        found["or_more"] = True
    return found


def cell_json(cell: Cell) -> CellJson:
    return {**row_json(cell.row), "upcard": rank_worth(cell.upcard)}


def row_key(row: Row) -> str:
    return rank_worth(row.number) if row.kind is RowKind.PAIRS else str(row.number)


class CodedCellJson(CellJson):
    code: str


def coded_cells_json(table: Table, cells: Iterable[Cell]) -> list[CodedCellJson]:
    """The cells that the chart holds. A cell for "4 or more cards" comes once for each length."""
    found: list[CodedCellJson] = []
    for cell in cells:
        if cell not in table.chart.codes:
            continue
        coded: CodedCellJson = {**cell_json(cell), "code": table.chart.as_played(cell, table.rules)}
        found.append(coded)
        if cell.row.when.or_more:
            for cards in range(cell.row.when.cards + 1, _most_cards(cell.row) + 1):
                found.append({**coded, "cards": cards})
    return found


def _most_cards(row: Row) -> int:
    """The longest hand with this total: all aces, or all twos where an ace would make it soft."""
    if row.kind is RowKind.SOFT:
        return row.number - 10
    return row.number if row.number > 11 else row.number // 2


class CountJson(TypedDict):
    true_count: NotRequired[int | None]  # null in an unbalanced system
    running_count: NotRequired[int]  # only in an unbalanced system


def count_json(count: CountValue | None) -> CountJson:
    if count is None:
        return {}
    if count.is_true:
        return {"true_count": count.value}
    return {"true_count": None, "running_count": count.value}


def whole_or_half(count: float) -> float:
    """A running count, such that a whole one is written 3 and not 3.0."""
    return count if count % 1 else int(count)
