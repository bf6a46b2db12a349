"""`hand`, `chart` and `chart --diff`."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, NotRequired, TypedDict

from coach.app.tables.look_up import ChartReport, HandReport
from coach.game.actions import Action
from coach.strategy.audit import changed_cells
from coach.strategy.chart import ALWAYS, SECTIONS, HandCondition, RowKind
from coach.strategy.table import Table
from coach.ui.json.common import (
    CellJson,
    CodedCellJson,
    CountJson,
    cell_json,
    coded_cells_json,
    count_json,
    row_key,
)
from coach.ui.json.tables import TableJson, table_json

if TYPE_CHECKING:  # counting is loaded only by those who count
    from coach.counting.strategy import StrategyAtCount


class AtCountJson(CountJson):
    insure: NotRequired[bool | None]
    priced_at: NotRequired[int]


def _at_count(at: "StrategyAtCount | None") -> AtCountJson:
    if at is None:
        return {}
    return {
        **count_json(at.counting.system.at(at.value)),
        "insure": at.grader.chart.insures,
        "priced_at": at.counting.counts.priced_at(at.value),
    }


class AdviceJson(TypedDict):
    cards: Sequence[str]
    upcard: str
    hands: int
    total: int
    soft: bool
    action: Action
    legal: Sequence[Action]
    ev: Mapping[Action, float]
    reasons: Sequence[str]
    outcomes: Mapping[Action, Mapping[str, float]]
    free: NotRequired[bool]  # at a table with free bets
    played: NotRequired[Action]
    cost: NotRequired[float]  # of what was played


class HandJson(AdviceJson, AtCountJson):
    """It has the fields for a count only where one was given."""


def hand_json(found: HandReport) -> HandJson:
    advice = found.advice
    hand: AdviceJson = {
        "cards": advice.cards,
        "upcard": advice.upcard,
        "hands": advice.hands,
        "total": advice.total,
        "soft": advice.soft,
        "action": advice.action,
        "legal": advice.legal,
        "ev": advice.ev,
        "reasons": advice.reasons,
        "outcomes": advice.outcomes,
    }
    if found.table.rules.free_bets:
        hand["free"] = found.free
    if found.played:
        hand["played"] = found.played
        hand["cost"] = found.cost
    return {**hand, **_at_count(found.at)}


class SectionsJson(TypedDict):
    """Each row's ten codes."""

    hard: Mapping[str, Sequence[str]]
    soft: Mapping[str, Sequence[str]]
    pairs: Mapping[str, Sequence[str]]


class SpecialCellsJson(TypedDict):
    by_cards: list[CodedCellJson]
    free: NotRequired[SectionsJson]


class ChartJson(TableJson, SectionsJson, SpecialCellsJson, AtCountJson):
    """It has the fields for a count only where one was given."""


def chart_json(found: ChartReport) -> ChartJson:
    table = found.table
    by_cards = [cell for cell in table.chart.special if cell.row.when.cards]
    special: SpecialCellsJson = {"by_cards": coded_cells_json(table, by_cards)}
    if table.rules.free_bets:
        special["free"] = _sections(table, HandCondition(free=True))
    return {
        **table_json(table, found.house_edge),
        **_sections(table, ALWAYS),
        **special,
        **_at_count(found.at),
    }


def _sections(table: Table, when: HandCondition) -> SectionsJson:
    def section(kind: RowKind) -> dict[str, Sequence[str]]:
        rows = [row._replace(when=when) for row in SECTIONS[kind]]
        return {row_key(row): table.chart.row_as_played(row, table.rules) for row in rows}

    return {
        "hard": section(RowKind.HARD),
        "soft": section(RowKind.SOFT),
        "pairs": section(RowKind.PAIRS),
    }


class ChangeJson(CellJson):
    here: str
    there: str


class DifferencesJson(TypedDict):
    table: str
    other: str
    changes: list[ChangeJson]


def differences_json(here: Table, there: Table) -> DifferencesJson:
    changes: list[ChangeJson] = [
        {
            **cell_json(cell),
            "here": here.chart.as_played(cell, here.rules),
            "there": there.chart.as_played(cell, there.rules),
        }
        for cell in changed_cells(here, there)
    ]
    return {"table": here.name, "other": there.name, "changes": changes}
