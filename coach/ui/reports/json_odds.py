"""The JSON of `coach odds`."""

from collections.abc import Sequence

from coach.app.odds import Odds, Question
from coach.game.money import decimal
from coach.odds.visit import PERCENTILES, Visit, Visits
from coach.ui.counting.odds import counter_fields
from coach.ui.fields import Document


def odds_fields(tables: Sequence[Odds], question: Question) -> Document:
    return {"tables": [_odds(found, question) for found in tables]}


def _odds(found: Odds, question: Question) -> Document:
    player, bet = None, found.bet
    if own := found.own:
        player = {"house_edge": own.house_edge, **_visits(own.visits, bet, found.cut_card)}
    return {
        "table": found.table.name,
        "house_edge": found.house_edge,
        "cut_card": found.cut_card,
        "rounds": question.rounds,
        "bet": decimal(bet),
        "seats": question.seats,
        "rounds_per_hour": question.pace,
        "penetration": found.table.rules.depth(question.seats),
        "win_per_round": -found.house_edge,
        "sd_per_round": found.sd,
        "standard_error": 0.0,  # the mean is the solver's
        **_visits(found.visits, bet, found.cut_card),
        "player": player,
        **(counter_fields(found.counter) if found.counter else {}),
    }


def _visits(visits: Visits, bet: int, cut_card: float) -> Document:
    whole, stopping = visits
    # As released, `expected` goes with `house_edge`, which is that of a fresh shoe.
    whole = whole._replace(expected=whole.expected + cut_card * whole.rounds)
    return {
        **_visit(whole, bet),
        "chance_broke": stopping and stopping.chance_broke,
        "stopping": stopping and {**_visit(stopping, bet), "rounds": stopping.rounds},
    }


def _visit(visit: Visit, bet: int) -> Document:
    results = zip(PERCENTILES, visit.percentiles, strict=True)
    return {
        "expected": decimal(round(visit.expected * bet)),
        "percentiles": {str(share): decimal(round(result * bet)) for share, result in results},
        "chance_ahead": visit.chance_ahead,
    }
