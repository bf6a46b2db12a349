"""The JSON for `odds`, with flat bets or counting."""

from collections.abc import Sequence
from typing import TypedDict

from coach.app.counting.betting import CounterOdds
from coach.app.progress.odds import OddsRequest, TableOdds
from coach.counting.betting.long_run import LongRunVerdict
from coach.game.money import format_decimal
from coach.odds.visit import PERCENTILES, VisitOdds
from coach.ui.counting.odds import overbetting_warning, risk_not_met_error
from coach.ui.json.indices import MethodJson, counting_method_json


class VisitJson(TypedDict):
    expected: str
    percentiles: dict[str, str]
    chance_ahead: float
    chance_broke: float | None
    rounds_played: float


class OwnVisitJson(VisitJson):
    """A visit's odds with the player's own mistakes."""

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
    """How often one count comes up, and the player's edge at it."""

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
    """Return the JSON for the odds of a casino visit at each of the tables."""
    return {"tables": [_table_odds_json(odds, request) for odds in tables]}


def _table_odds_json(odds: TableOdds, request: OddsRequest) -> TableOddsJson:
    """Return the JSON for a visit's odds at one table, with a counter's fields if there is one."""
    player: OwnVisitJson | None = None
    if odds.own:
        player = {"house_edge": odds.own.house_edge, **_visit_json(odds.own.visit, odds.bet)}
    document: TableOddsJson = {
        "table": odds.table.name,
        "house_edge": odds.house_edge,
        "cut_card": odds.cut_card,
        "rounds": request.rounds,
        "bet": format_decimal(odds.bet),
        "seats": request.seats,
        "rounds_per_hour": request.pace,
        "penetration": odds.table.rules.effective_penetration(request.seats),
        "win_per_round": -odds.house_edge,
        "sd_per_round": odds.sd,
        "standard_error": 0.0,  # the mean comes from the solver, not from a simulation
        **_visit_json(odds.visit, odds.bet),
        "player": player,
    }
    return _counter_odds_json(document, odds.counter, request) if odds.counter else document


def _visit_json(visit: VisitOdds, bet: int) -> VisitJson:
    """Return the JSON for a visit's results in money, and its chances of ending ahead or broke.

    `visit` has its results in bets, which `bet`, in cents, turns into money.
    """
    results = zip(PERCENTILES, visit.percentiles, strict=True)
    return {
        "expected": format_decimal(round(visit.expected * bet)),
        "percentiles": {
            str(percentile): format_decimal(round(result * bet)) for percentile, result in results
        },
        "chance_ahead": visit.chance_ahead,
        "chance_broke": visit.chance_broke,
        "rounds_played": visit.rounds,
    }


def _counter_odds_json(
    base: TableOddsJson, odds: CounterOdds, request: OddsRequest
) -> CounterOddsJson:
    """Return one table's odds as JSON with a counter's fields added, replacing some in `base`.

    They include the bets, the hourly win, N0, SCORE, the risk of ruin and the edge at each count.
    """
    long_run = odds.long_run
    bets = odds.bets
    bankroll_needed = long_run.bankroll_needed
    return {
        **base,
        "penetration": odds.counting.table.rules.effective_penetration(
            request.seats, bets.most_hands
        ),
        "win_per_round": long_run.win,
        "win_per_hour": format_decimal(round(long_run.win * request.pace * bets.unit)),
        "standard_error": long_run.standard_error,
        "verdict": long_run.verdict,
        "n0": long_run.n0,
        "score": long_run.score,
        **counting_method_json(odds.counting, bets),
        "saved": odds.are_saved,
        "backup": str(odds.backup) if odds.backup else None,
        "mean_bet": long_run.mean_bet,
        "lifetime_ruin": odds.ruin,
        "bankroll_needed": format_decimal(round(bankroll_needed * bets.unit))
        if bankroll_needed
        else None,
        "risk": odds.risk,
        "warning": str(risk_not_met_error([odds]))
        if odds.exceeds_risk
        else overbetting_warning(odds),
        "by_count": {
            str(count): {"frequency": frequency, "edge": edge}
            for count, frequency, edge in long_run.by_count
        },
    }
