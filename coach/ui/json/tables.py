"""The JSON for `table list`, `table show` and `table use`."""

from collections.abc import Mapping, Sequence
from typing import TypedDict

from coach.app.tables.assumptions import TableReport
from coach.game.rule import PlainValue
from coach.game.rulebook import RULES_BY_KEY, rules_as_json
from coach.strategy.table import Table
from coach.ui.json.common import CellJson, cell_json


class TableJson(TypedDict):
    name: str
    title: str
    shorthand: str
    rules: Mapping[str, PlainValue]
    assumed: list[str]
    house_edge: float


def table_json(table: Table, house_edge: float) -> TableJson:
    """Return the JSON for a table's name, rules and house edge, without its chart."""
    return {
        "name": table.name,
        "title": table.title,
        "shorthand": table.key,
        "rules": rules_as_json(table.rules),
        "assumed": [key for key in RULES_BY_KEY if key in table.assumed],
        "house_edge": house_edge,
    }


class TableListJson(TypedDict):
    current: str
    tables: list[TableJson]


def table_list_json(tables: Sequence[tuple[Table, float]], current: str) -> TableListJson:
    """Return the JSON for each table with its house edge, and the name of the one in use."""
    return {"current": current, "tables": [table_json(table, edge) for table, edge in tables]}


class AssumptionEffectJson(TypedDict):
    """The cells that would change if an assumed rule had another usual value, and the cost."""

    rule: str
    cells: list[CellJson]
    cost: float


class TableReportJson(TableJson):
    depends: list[AssumptionEffectJson]


def table_shown_json(report: TableReport) -> TableReportJson:
    """Return the JSON for `table show`: a table's rules and house edge, and what is uncertain.

    For each rule that the player has not confirmed, it lists the chart cells whose play would
    change if that rule were different, and the cost.
    """
    depends: list[AssumptionEffectJson] = [
        {
            "rule": effect.rule,
            "cells": [cell_json(cell) for cell in effect.cells],
            "cost": effect.cost,
        }
        for effect in report.assumption_effects
    ]
    return {**table_json(report.table, report.house_edge), "depends": depends}


class TableUsedJson(TypedDict):
    current: str
    shorthand: str


def table_used_json(table: Table) -> TableUsedJson:
    """Return the JSON for `table use`, which names the table that is now the player's own."""
    return {"current": table.name, "shorthand": table.key}
