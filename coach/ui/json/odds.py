"""`odds`, at flat bets or counting."""

from collections.abc import Sequence
from typing import TypedDict

from coach.app.counting.betting import CounterOdds
from coach.app.progress.odds import OddsRequest, TableOdds
from coach.counting.betting.long_run import LongRunVerdict
from coach.game.money import decimal
from coach.odds.visit import PERCENTILES, VisitOdds
from coach.ui.counting.odds import warning, why_no_bets
from coach.ui.json.indices import MethodJson, method_json


class VisitJson(TypedDict):
    expected: str
    percentiles: dict[str, str]
    chance_ahead: float
    chance_broke: float | None
    rounds_played: float


class OwnVisitJson(VisitJson):
    house_edge: float


class TableOddsJson(VisitJson):
    table: str
    house_edge: float
    cut_card: float
    rounds: int
    bet: str
    seats: int
    rounds_per_hour: int
    penetration: float
    win_per_round: float
    sd_per_round: float
    standard_error: float
    player: OwnVisitJson | None


class CountResultJson(TypedDict):
    frequency: float
    edge: float


class CounterOddsJson(TableOddsJson, MethodJson):
    win_per_hour: str
    verdict: LongRunVerdict
    n0: float | None
    score: float | None
    saved: bool
    backup: str | None
    mean_bet: float
    lifetime_ruin: float | None
    bankroll_needed: str | None
    risk: float | None
    warning: str | None
    by_count: dict[str, CountResultJson]


class OddsJson(TypedDict):
    tables: list[TableOddsJson]


def odds_json(tables: Sequence[TableOdds], request: OddsRequest) -> OddsJson:
    return {"tables": [_table_odds(found, request) for found in tables]}


def _table_odds(found: TableOdds, request: OddsRequest) -> TableOddsJson:
    player: OwnVisitJson | None = None
    if found.own:
        player = {"house_edge": found.own.house_edge, **_visit(found.own.visit, found.bet)}
    flat: TableOddsJson = {
        "table": found.table.name,
        "house_edge": found.house_edge,
        "cut_card": found.cut_card,
        "rounds": request.rounds,
        "bet": decimal(found.bet),
        "seats": request.seats,
        "rounds_per_hour": request.pace,
        "penetration": found.table.rules.depth(request.seats),
        "win_per_round": -found.house_edge,
        "sd_per_round": found.sd,
        "standard_error": 0.0,  # the mean is the solver's
        **_visit(found.visit, found.bet),
        "player": player,
    }
    return _counter_odds(flat, found.counter, request) if found.counter else flat


def _visit(visit: VisitOdds, bet: int) -> VisitJson:
    results = zip(PERCENTILES, visit.percentiles, strict=True)
    return {
        "expected": decimal(round(visit.expected * bet)),
        "percentiles": {str(share): decimal(round(result * bet)) for share, result in results},
        "chance_ahead": visit.chance_ahead,
        "chance_broke": visit.chance_broke,
        "rounds_played": visit.rounds,
    }


def _counter_odds(flat: TableOddsJson, found: CounterOdds, request: OddsRequest) -> CounterOddsJson:
    """The usual fields, with what counting adds to them or puts in their place."""
    run = found.long_run
    bets = found.bets
    needed = run.bankroll_needed
    return {
        **flat,
        "penetration": found.counting.table.rules.depth(request.seats, bets.most_hands),
        "win_per_round": run.win,
        "win_per_hour": decimal(round(run.win * request.pace * bets.unit)),
        "standard_error": run.standard_error,
        "verdict": run.verdict,
        "n0": run.n0,
        "score": run.score,
        **method_json(found.counting, bets),
        "saved": found.are_saved,
        "backup": str(found.backup) if found.backup else None,
        "mean_bet": run.mean_bet,
        "lifetime_ruin": found.ruin,
        "bankroll_needed": decimal(round(needed * bets.unit)) if needed else None,
        "risk": found.risk,
        "warning": str(why_no_bets([found])) if found.misses_risk else warning(found),
        "by_count": {str(n): {"frequency": share, "edge": edge} for n, share, edge in run.by_count},
    }
