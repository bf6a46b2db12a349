"""The JSON for `hand`, `chart` and `chart --diff`."""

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

if TYPE_CHECKING:  # so that counting is imported only when it is used
    from coach.counting.strategy import StrategyAtCount


class AtCountJson(CountJson):
    insure: NotRequired[bool | None]
    priced_at: NotRequired[int]


def _at_count_json(strategy: "StrategyAtCount | None") -> AtCountJson:
    """Return the JSON fields for a look-up at a given count, or no fields if none was given."""
    if strategy is None:
        return {}
    return {
        **count_json(strategy.counting.system.count_value(strategy.value)),
        "insure": strategy.grader.chart.insures,
        "priced_at": strategy.counting.counts.nearest_valued_count(strategy.value),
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
    """The advice for one hand, with the fields for a count only if one was given."""


def hand_json(report: HandReport) -> HandJson:
    """Return the JSON for one hand: the chart's play, each action's value, and the reasons."""
    advice = report.advice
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
    if report.table.rules.free_bets:
        hand["free"] = report.free
    if report.played:
        hand["played"] = report.played
        hand["cost"] = report.cost
    return {**hand, **_at_count_json(report.at)}


class SectionsJson(TypedDict):
    """A chart's three sections. Each maps a row's name to its ten codes, one for each upcard."""

    hard: Mapping[str, Sequence[str]]
    soft: Mapping[str, Sequence[str]]
    pairs: Mapping[str, Sequence[str]]


class SpecialCellsJson(TypedDict):
    """The parts of a chart for hands with some number of cards, and for Free Bet's free hands."""

    by_cards: list[CodedCellJson]
    free: NotRequired[SectionsJson]


class ChartJson(TableJson, SectionsJson, SpecialCellsJson, AtCountJson):
    """A table and its chart, with the fields for a count only if one was given."""


def chart_json(report: ChartReport) -> ChartJson:
    """Return the JSON for a table's rules, house edge and whole strategy chart."""
    table = report.table
    by_cards = [cell for cell in table.chart.special_cells if cell.row.when.cards]
    special: SpecialCellsJson = {"by_cards": coded_cells_json(table, by_cards)}
    if table.rules.free_bets:
        special["free"] = _sections_json(table, HandCondition(free=True))
    return {
        **table_json(table, report.house_edge),
        **_sections_json(table, ALWAYS),
        **special,
        **_at_count_json(report.at),
    }


def _sections_json(table: Table, condition: HandCondition) -> SectionsJson:
    """Return the JSON for the chart's hard, soft and pair rows, for hands that meet `condition`.

    `condition` gives a number of cards, or whether the house staked the hand, as in Free Bet.
    """

    def section(kind: RowKind) -> dict[str, Sequence[str]]:
        """Map each row's name in one section of the chart to its codes, one for each upcard."""
        rows = [row._replace(when=condition) for row in SECTIONS[kind]]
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
    """Return the JSON for the chart cells that are played differently at two tables."""
    changes: list[ChangeJson] = [
        {
            **cell_json(cell),
            "here": here.chart.code_as_played(cell, here.rules),
            "there": there.chart.code_as_played(cell, there.rules),
        }
        for cell in changed_cells(here, there)
    ]
    return {"table": here.name, "other": there.name, "changes": changes}
