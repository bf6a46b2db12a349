"""The odds of a visit to a table, with perfect play and with the player's own."""

from collections.abc import Callable
from typing import NamedTuple

from coach.app.session import Session
from coach.app.solutions import house_edge
from coach.app.tables import bet_within
from coach.errors import CoachError
from coach.game.money import dollars
from coach.learning.stats import Edges, Leak, Scope
from coach.odds.visit import Visit
from coach.storage import cache
from coach.strategy.table import Table

ROUNDS_AN_HOUR = 80
USUAL_HOURS = 3
MOST_ROUNDS = 1_000_000
Progress = Callable[[float], None]  # told the share that is done


class Question(NamedTuple):
    bet: int | None  # None for the player's usual bet, within the table's limits
    rounds: int
    bankroll: int | None
    seed: int


class OwnPlay(NamedTuple):
    house_edge: float
    visit: Visit
    top_leak: Leak | None


class Odds(NamedTuple):
    table: Table
    bet: int
    house_edge: float
    sd: float  # of a round, in bets
    visit: Visit
    own: OwnPlay | None


def rounds_in(rounds: int | None, hours: float | None) -> int:
    length = (
        rounds if rounds is not None else (USUAL_HOURS if hours is None else hours) * ROUNDS_AN_HOUR
    )
    if not 1 <= length <= MOST_ROUNDS:
        raise CoachError(
            f"A visit is 1 round to {MOST_ROUNDS:,} ({MOST_ROUNDS // ROUNDS_AN_HOUR:,} hours).",
            "Give a length within that.",
            argument="hours" if rounds is None else "rounds",
        )
    return round(length)


def bet_at(table: Table, question: Question) -> int:
    bet = bet_within(table, question.bet)
    if question.bankroll is not None and question.bankroll < bet:
        raise CoachError(
            f"{dollars(question.bankroll)} does not cover one bet of {dollars(bet)}.",
            "Bring more, or bet less.",
            argument="bankroll",
        )
    return bet


def odds_for(session: Session, question: Question, progress: Progress) -> Odds:
    table, bet, edge = session.table, bet_at(session.table, question), house_edge(session.table)
    sd, visit = _visit(session, question, bet, edge, progress)
    stats, own = session.stats(Scope(table.key)), None
    if yours := stats.player_edge(Edges(session.grader.solution.house_edge, edge)):
        _, own_visit = _visit(session, question, bet, yours.likely, progress)
        leak = next(iter(stats.leaks()), None)
        if leak:  # no one leak can save more than all of them cost
            leak = leak._replace(per_round=min(leak.per_round, yours.likely - edge))
        own = OwnPlay(yours.likely, own_visit, leak)
    return Odds(table, bet, edge, sd, visit, own)


def _visit(
    session: Session, question: Question, bet: int, edge: float, progress: Progress
) -> tuple[float, Visit]:
    table = session.table
    game = f"{table.fingerprint} {table.rules.penetration} {question.seed}"
    key = f"{game} {edge!r} {question.rounds} {bet} {question.bankroll}"
    if entry := cache.load("visit", key):
        sd, fields = entry.facts
        return sd, Visit(*fields)
    from coach.odds import flat
    from coach.odds.tables import Strategy

    if entry := cache.load("shape", game):
        shape = flat.Shape.of(*entry.facts)
    else:
        shape = flat.round_shape(
            Strategy(session.grader.values, [table.chart]), question.seed, progress
        )
        cache.save("shape", game, cache.Entry((shape.steps, shape.chances.tolist())))
    shape = shape.tilted(-edge)
    bankroll = None if question.bankroll is None else question.bankroll / bet
    visit = flat.visit(shape, question.rounds, bankroll, bet)._replace(
        expected=-edge * question.rounds
    )
    cache.save("visit", key, cache.Entry((shape.sd, visit)))
    return shape.sd, visit
