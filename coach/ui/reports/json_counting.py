"""The JSON that reports print for a counter."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from coach.counting.counter import Counting, Ranked
from coach.game.money import decimal
from coach.learning.answer import Answer
from coach.ui.fields import Document, cell_fields

if TYPE_CHECKING:
    from coach.app.counter_odds import CounterOdds


def indices(counting: Counting) -> Document:
    plays = [
        {**_index(entry), "gain": entry.gain, "in_use": entry.in_use} for entry in counting.ranked
    ]
    return {"table": counting.table.name, **_method(counting), "indices": plays}


def at_count(counting: Counting, count: int) -> Document:
    insures = counting.grader_at(count).chart.insures
    return {"true_count": count, "insure": insures, "priced_at": counting.priced_at(count)}


def wrong_bets(bets: Sequence[Answer]) -> Document:
    listed = [
        {"true_count": bet.context.true_count, "chosen": bet.chosen, "expected": bet.expected}
        for bet in bets
    ]
    return {"wrong_bets": listed}


def wrong_indices(wrong: Sequence[Ranked]) -> Document:
    entries = [{**_index(entry), "best": entry.solvers and entry.solvers.at} for entry in wrong]
    return {"wrong_indices": entries}


def odds(found: "CounterOdds") -> Document:
    """What a counter's odds add to the usual fields, or put in their place."""
    run, needed = found.long_run, found.long_run.bankroll_needed
    return {
        "win_per_round": run.win,
        "standard_error": run.standard_error,
        "verdict": run.verdict,
        **_method(found.counting),
        "ramp": found.ramp.units,
        "mean_bet": run.mean_bet,
        "lifetime_ruin": found.ruin,
        "bankroll_needed": needed and decimal(round(needed * found.odds.bet)),
        "by_count": {str(n): {"frequency": share, "edge": edge} for n, share, edge in run.by_count},
    }


def _method(counting: Counting) -> Document:
    return {
        "system": counting.system.name,
        "ramp": counting.ramp.units,
        "sit_out": counting.ramp.sit_out,
    }


def _index(entry: Ranked) -> Document:
    cell, index, at_or_above, below = entry.play
    fields = cell_fields(cell) | ({"row": None} if not cell.row.number else {})
    return {**fields, "index": index, "at_or_above": at_or_above, "below": below}
