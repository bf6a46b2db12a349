"""The JSON for `table new` and `table edit`."""

from collections.abc import Sequence
from typing import TypedDict

from coach.app.tables.news import BetsAfterChange, ImportedIndices, SavedBetsOutcome, TableSaved
from coach.game.money import format_decimal
from coach.strategy.table import Table
from coach.ui.counting.saved_bets import describe_bets_after_change
from coach.ui.json.checks import CheckJson, audit_json
from coach.ui.json.indices import CheckedIndexJson, IndexJson, checked_index_json, index_json
from coach.ui.json.tables import TableJson, table_json


class SavedBetsJson(TypedDict):
    system: str | None
    kept: bool
    bankroll_needed_before: str | None
    bankroll_needed: str | None
    message: str


class TableSavedJson(TableJson, CheckJson):
    file: str
    solved_rows: list[str]
    repaired: bool
    backups: list[str]
    saved_bets: list[SavedBetsJson]


class OwnIndexJson(CheckedIndexJson):
    settled: bool


class LeftOutIndexJson(IndexJson):
    gain: float


class TableWithIndicesJson(TableSavedJson):
    system: str
    indices: list[OwnIndexJson]
    indices_cost: float
    left_out: list[LeftOutIndexJson]
    passed_over: Sequence[str]
    not_for_this_table: list[IndexJson]


def table_saved_json(saved: TableSaved) -> TableSavedJson:
    """Return the JSON for a table that was just saved: its rules, file, wrong cells and backups."""
    document: TableSavedJson = {
        **audit_json(saved.audit),
        **table_json(saved.table, saved.house_edge),  # this edge is the one after any repair
        "file": str(saved.path),
        "solved_rows": [str(row) for row in saved.solved_rows],
        "repaired": saved.repaired,
        "backups": [str(backup) for backup in saved.backups],
        "saved_bets": [_saved_bets_json(bets, saved.table) for bets in saved.saved_bets],
    }
    return _with_imported_indices(document, saved.indices) if saved.indices else document


def _saved_bets_json(change: BetsAfterChange, table: Table) -> SavedBetsJson:
    """Return the JSON for what became of a counter's saved bets when their table changed."""
    before, after = change.bankrolls or (None, None)
    return {
        "system": change.system.name if change.system else None,
        "kept": change.outcome is SavedBetsOutcome.KEPT,
        "bankroll_needed_before": format_decimal(before) if before else None,
        "bankroll_needed": format_decimal(after) if after else None,
        "message": describe_bets_after_change(change, table),
    }


def _with_imported_indices(
    document: TableSavedJson, imported: ImportedIndices
) -> TableWithIndicesJson:
    """Return a saved table's JSON with its imported index plays added, and how they check out."""
    counting = imported.counting
    in_use = [entry for entry in counting.ranked if entry.in_use]
    return {
        **document,
        "system": counting.system.name,
        "indices": [
            {**checked_index_json(entry), "settled": entry.play in imported.settled}
            for entry in in_use
        ],
        "wrong_indices": [checked_index_json(entry) for entry in counting.wrong_indices],
        "indices_cost": sum(entry.cost for entry in in_use),
        "left_out": [{**index_json(entry.play), "gain": entry.gain} for entry in imported.left_out],
        "passed_over": imported.titles,
        "not_for_this_table": [index_json(index) for index in imported.not_for_this_table],
    }
