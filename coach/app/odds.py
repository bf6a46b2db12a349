"""The odds of a visit to a table, with perfect play and with the player's own."""

from collections.abc import Callable
from typing import Any, NamedTuple

from coach.app.session import Session
from coach.app.solutions import house_edge
from coach.app.tables import bet_within
from coach.errors import CoachError
from coach.game.money import dollars
from coach.learning.stats import Edges, Leak, Scope
from coach.odds.visit import Stay, Visit, Visits
from coach.storage import cache
from coach.strategy.table import Table

ROUNDS_AN_HOUR = 80
USUAL_HOURS = 3
MOST_ROUNDS = 1_000_000
_SMALL_CUT_CARD = 0.0005  # of a bet: less than this is left out
Meter = Callable[[float], None]  # told the share that is done


class Question(NamedTuple):
    bet: int | None  # None for the player's usual bet, within the table's limits
    rounds: int
    bankroll: int | None
    seed: int
    seats: int = 0  # other players
    pace: int = ROUNDS_AN_HOUR


class OwnPlay(NamedTuple):
    """Approximate: the player's mistakes move the mean, and leave the swings as they are."""

    house_edge: float
    visits: Visits
    top_leak: Leak | None


class Odds(NamedTuple):
    table: Table
    bet: int
    house_edge: float
    cut_card: float  # what it adds to that edge, in the visits
    sd: float  # of a round, in bets
    visits: Visits
    own: OwnPlay | None


def rounds_in(rounds: int | None, hours: float | None, pace: int) -> int:
    length = rounds if rounds is not None else (USUAL_HOURS if hours is None else hours) * pace
    if not 1 <= length <= MOST_ROUNDS:
        raise CoachError(
            f"A visit is 1 round to {MOST_ROUNDS:,} ({MOST_ROUNDS // pace:,} hours).",
            "Give a plain number within that.",
            argument="hours" if rounds is None else "rounds",
        )
    return round(length)


def stay_of(question: Question, bet: int, least: int) -> Stay:
    """`least` is the smallest bet, in cents."""
    if question.bankroll is None:
        return Stay(question.rounds, None, bet)
    if question.bankroll < least:
        raise CoachError(
            f"{dollars(question.bankroll)} does not cover one bet of {dollars(least)}.",
            "Bring more, or bet less.",
            argument="bankroll",
        )
    return Stay(question.rounds, question.bankroll / bet, bet, least / bet)


def cached_visits(facts: Any) -> Visits:
    whole, stopping = facts
    return Visits(Visit(*whole), stopping and Visit(*stopping))


def odds_for(session: Session, question: Question, progress: Meter) -> Odds:
    table, edge = session.table, house_edge(session.table)
    bet = bet_within(table, question.bet)
    stay = stay_of(question, bet, bet)
    cut_card, sd, visits = _visits(session, question, stay, edge, progress)
    stats, own = session.stats(Scope(table.key)), None
    if yours := stats.player_edge(Edges(session.grader.solution.house_edge, edge)):
        *_, own_visits = _visits(session, question, stay, yours.likely, progress)
        leak = next(iter(stats.leaks()), None)
        if leak:  # no one leak can save more than all of them cost
            leak = leak._replace(per_round=min(leak.per_round, yours.likely - edge))
        own = OwnPlay(yours.likely, own_visits, leak)
    return Odds(table, bet, edge, cut_card, sd, visits, own)


def _visits(
    session: Session, question: Question, stay: Stay, edge: float, progress: Meter
) -> tuple[float, float, Visits]:
    """What the cut card adds to `edge`, the spread of a round, and the visits."""
    table = session.table
    game = f"{table.fingerprint} {table.rules.penetration} {question.seats} {question.seed}"
    key = f"{game} {edge!r} {stay}"
    if entry := cache.load("visit", key):
        cut_card, sd, facts = entry.facts
        return cut_card, sd, cached_visits(facts)
    from coach.odds import flat
    from coach.odds.lookups import Strategy

    if entry := cache.load("shape", game):
        steps, chances, cut_card = entry.facts
        shape = flat.Shape.of(steps, chances)
    else:
        others = [table.chart] * question.seats
        strategy = Strategy(session.grader.values, [table.chart], others=others)
        shape, cut_card = flat.simulate(strategy, question.seed, progress)
        cache.save("shape", game, cache.Entry((shape.steps, shape.chances.tolist(), cut_card)))
    cut_card = cut_card if cut_card > _SMALL_CUT_CARD else 0.0
    shape = shape.tilted(-edge - cut_card)
    visits = flat.visits(shape, stay)
    cache.save("visit", key, cache.Entry((cut_card, shape.sd, visits)))
    return cut_card, shape.sd, visits
