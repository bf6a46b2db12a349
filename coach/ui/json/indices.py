"""The JSON for `chart --indices`, and for a counter's method or an index play in any document."""

from typing import TypedDict

from coach.counting.betting.bets import Bets
from coach.counting.strategy import CountingStrategy, RankedIndex
from coach.game.actions import Action
from coach.game.money import format_decimal
from coach.strategy.index import INSURANCE_CELL, IndexPlay
from coach.ui.json.common import CellJson, cell_json, int_if_whole

# `from` is a keyword, so this cannot be written as a class.
BetStepJson = TypedDict("BetStepJson", {"from": int, "hands": int, "amount": str})


class MethodJson(TypedDict):
    system: str
    balanced: bool
    start: float
    key_count: int
    sit_out: int | None
    bets: list[BetStepJson]


def counting_method_json(counting: CountingStrategy, bets: Bets) -> MethodJson:
    """Return the JSON for a counter's system and their bet at each count."""
    return {
        "system": counting.system.name,
        "balanced": counting.system.balanced,
        "start": int_if_whole(counting.start),
        "key_count": counting.key_count,
        "sit_out": bets.sit_out,
        "bets": [
            {"from": count, "hands": bet.hands, "amount": format_decimal(bet.cents)}
            for count, bet in bets.steps
        ],
    }


class IndexJson(CellJson):
    index: int
    at_or_above: Action
    below: Action


def index_json(index: IndexPlay) -> IndexJson:
    """Return the JSON for an index play: its cell, its count, and the play on either side."""
    cell = cell_json(index.cell)
    if index.cell == INSURANCE_CELL:
        cell["row"] = None
    return {**cell, "index": index.at, "at_or_above": index.at_or_above, "below": index.below}


class CheckedIndexJson(IndexJson):
    best: int | None  # the solver's index
    cost: float


def checked_index_json(entry: RankedIndex) -> CheckedIndexJson:
    """Return the JSON for an index play, with the solver's index and what the difference costs."""
    best = entry.solver_index.at if entry.solver_index else None
    return {**index_json(entry.play), "best": best, "cost": entry.cost}


class RankedIndexJson(IndexJson):
    gain: float
    in_use: bool


class IndexListJson(MethodJson):
    table: str
    indices: list[RankedIndexJson]


def index_list_json(counting: CountingStrategy) -> IndexListJson:
    """Return the JSON for all of a counter's index plays, used or not, with each one's gain."""
    return {
        "table": counting.table.name,
        **counting_method_json(counting, counting.bets),
        "indices": [
            {**index_json(entry.play), "gain": entry.gain, "in_use": entry.in_use}
            for entry in counting.ranked
        ],
    }
