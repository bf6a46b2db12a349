"""The JSON for `chart --check`."""

from typing import NotRequired, TypedDict

from coach.app.tables.look_up import ChartCheckReport
from coach.strategy.audit import ChartAudit
from coach.ui.json.common import CellJson, cell_json
from coach.ui.json.indices import CheckedIndexJson, checked_index_json


class WrongCellJson(CellJson):
    written: str
    best: str
    cost: float
    fallback: bool


class CheckJson(TypedDict):
    wrong: list[WrongCellJson]
    house_edge: float
    best_house_edge: float
    wrong_indices: NotRequired[list[CheckedIndexJson]]  # where the table has indices


def check_json(report: ChartCheckReport) -> CheckJson:
    """Return the JSON for where a table's chart and index plays differ from the solver's."""
    document = audit_json(report.audit)
    if report.counting:
        document["wrong_indices"] = [
            checked_index_json(entry) for entry in report.counting.wrong_indices
        ]
    return document


def audit_json(audit: ChartAudit) -> CheckJson:
    """Return the JSON for a chart's wrong cells, its house edge, and that of the solver's chart."""
    wrong: list[WrongCellJson] = [
        {**cell_json(cell), "written": written, "best": best, "cost": cost, "fallback": fallback}
        for cell, written, best, cost, fallback in audit.wrong
    ]
    return {
        "wrong": wrong,
        "house_edge": audit.house_edge,
        "best_house_edge": audit.best_house_edge,
    }
