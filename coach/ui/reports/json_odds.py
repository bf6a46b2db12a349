"""The JSON of `coach odds`."""

from coach.app.odds import Odds
from coach.game.money import decimal
from coach.odds.visit import PERCENTILES, Visit
from coach.ui.reports.json_reports import Document


def odds(found: Odds, rounds: int) -> Document:
    player = None
    if own := found.own:
        player = {"house_edge": own.house_edge, **_visit(own.visit, found.bet)}
    return {
        "table": found.table.name,
        "house_edge": found.house_edge,
        "rounds": rounds,
        "bet": decimal(found.bet),
        "win_per_round": -found.house_edge,
        "sd_per_round": found.sd,
        "standard_error": 0.0,  # the mean is the solver's
        **_visit(found.visit, found.bet),
        "player": player,
    }


def _visit(visit: Visit, bet: int) -> Document:
    results = zip(PERCENTILES, visit.percentiles, strict=True)
    return {
        "expected": decimal(round(visit.expected * bet)),
        "percentiles": {str(share): decimal(round(result * bet)) for share, result in results},
        "chance_ahead": visit.chance_ahead,
        "chance_broke": visit.chance_broke,
    }
