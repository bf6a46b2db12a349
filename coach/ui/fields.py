"""JSON that several reports share. Field names are a promise: add to them, never rename them."""

from coach.game.cards import rank_worth
from coach.learning.stats import Tally
from coach.strategy.chart import Cell, Kind, Row

Document = dict[str, object]


def tally_fields(tally: Tally) -> Document:
    return {
        "answers": tally.answers,
        "correct": tally.right,
        "hinted": tally.hinted,
        "accuracy": tally.accuracy,
        "pace": tally.pace,
    }


def cell_fields(cell: Cell) -> Document:
    return {"section": cell.row.kind, "row": row_key(cell.row), "upcard": rank_worth(cell.upcard)}


def row_key(row: Row) -> str:
    return rank_worth(row.number) if row.kind is Kind.PAIRS else str(row.number)
