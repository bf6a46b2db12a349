"""`table list`, `table show` and `table use`."""

from collections.abc import Mapping, Sequence
from typing import TypedDict

from coach.app.tables.assumptions import TableReport
from coach.game.rule import PlainValue
from coach.game.rulebook import RULE_KEYS, plain_rules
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
    return {
        "name": table.name,
        "title": table.title,
        "shorthand": table.key,
        "rules": plain_rules(table.rules),
        "assumed": [key for key in RULE_KEYS if key in table.assumed],
        "house_edge": house_edge,
    }


class TableListJson(TypedDict):
    current: str
    tables: list[TableJson]


def table_list_json(tables: Sequence[tuple[Table, float]], current: str) -> TableListJson:
    return {"current": current, "tables": [table_json(table, edge) for table, edge in tables]}


class AssumptionEffectJson(TypedDict):
    rule: str
    cells: list[CellJson]
    cost: float


class TableReportJson(TableJson):
    depends: list[AssumptionEffectJson]


def table_shown_json(found: TableReport) -> TableReportJson:
    depends: list[AssumptionEffectJson] = [
        {"rule": one.rule, "cells": [cell_json(cell) for cell in one.cells], "cost": one.cost}
        for one in found.depends
    ]
    return {**table_json(found.table, found.house_edge), "depends": depends}


class TableUsedJson(TypedDict):
    current: str
    shorthand: str


def table_used_json(table: Table) -> TableUsedJson:
    return {"current": table.name, "shorthand": table.key}
