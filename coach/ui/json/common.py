"""The parts that several JSON documents share."""

from collections.abc import Iterable
from typing import NotRequired, TypedDict

from coach.game.cards import rank_of_value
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
    """Return the JSON for a set of answers: how many, how many right or hinted, and the pace."""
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
    free: NotRequired[bool]  # this and the next two appear only on a row limited to such hands
    cards: NotRequired[int]
    or_more: NotRequired[bool]


class CellJson(RowJson):
    upcard: str


def row_json(row: Row) -> RowJson:
    """Return the JSON that identifies a chart row: its section, and its total or pair.

    Extra fields mark a row that is only for a number of cards, or for hands that the house has
    staked in Free Bet blackjack.
    """
    document: RowJson = {"section": row.kind, "row": row_key(row)}
    if row.when.free:
        document["free"] = True
    if row.when.cards:
        document["cards"] = row.when.cards
    if row.when.or_more:
        document["or_more"] = True
    return document


def cell_json(cell: Cell) -> CellJson:
    """Return the JSON that identifies a chart cell: its row and the dealer's upcard."""
    return {**row_json(cell.row), "upcard": rank_of_value(cell.upcard)}


def row_key(row: Row) -> str:
    """Return a chart row's name in JSON: its total (`16`), or one card of a pair (`8`, `A`)."""
    return rank_of_value(row.number) if row.kind is RowKind.PAIRS else str(row.number)


class CodedCellJson(CellJson):
    code: str


def coded_cells_json(table: Table, cells: Iterable[Cell]) -> list[CodedCellJson]:
    """Return the JSON for each of these cells that the chart holds, with its code for the play.

    A cell for "4 or more cards" is repeated for each number of cards that its total allows.
    """
    entries: list[CodedCellJson] = []
    for cell in cells:
        if cell not in table.chart.codes:
            continue
        coded: CodedCellJson = {
            **cell_json(cell),
            "code": table.chart.code_as_played(cell, table.rules),
        }
        entries.append(coded)
        if cell.row.when.or_more:
            for cards in range(cell.row.when.cards + 1, _most_cards(cell.row) + 1):
                entries.append({**coded, "cards": cards})
    return entries


def _most_cards(row: Row) -> int:
    """Return the most cards that a hand with this row's total can hold.

    Such a hand is all aces, or all twos where an ace would make a hard total soft.
    """
    if row.kind is RowKind.SOFT:
        return row.number - 10
    return row.number if row.number > 11 else row.number // 2


class CountJson(TypedDict):
    true_count: NotRequired[int | None]  # null in an unbalanced system
    running_count: NotRequired[int]  # only in an unbalanced system


def count_json(count: CountValue | None) -> CountJson:
    """Return the JSON fields for a true or running count, or no fields if there is no count."""
    if count is None:
        return {}
    if count.is_true:
        return {"true_count": count.value}
    return {"true_count": None, "running_count": count.value}


def int_if_whole(count: float) -> float:
    """Turn a whole running count into an int, so that JSON has 3 and not 3.0. Keep halves."""
    return count if count % 1 else int(count)
