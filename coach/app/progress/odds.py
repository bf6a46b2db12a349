"""The odds of a visit at flat bets, with perfect play and with the player's own."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from coach.app.counting.betting import (
    CounterOdds,
)
from coach.app.home import Home
from coach.app.progress.student import student_at
from coach.app.solutions import solution_for
from coach.app.stage import Waiting
from coach.app.tables.finding import table_in_use
from coach.errors import CoachError
from coach.game.money import cash
from coach.learning.stats import Leak, StatsFilter
from coach.odds.visit import ProgressCallback, VisitLimits, VisitOdds
from coach.strategy.table import Table

if TYPE_CHECKING:  # NumPy loads only for what is not in the cache
    from coach.odds.flat import RoundDistribution

ROUNDS_AN_HOUR = 80
USUAL_HOURS = 3
MOST_ROUNDS = 1_000_000
_CHANCE_TO_LAST = 0.95  # that the money to bring is worked out for
_SMALL_CUT_CARD = 0.0005  # of a bet: less than this is left out


class OddsRequest(NamedTuple):
    bet: int | None  # None for the player's usual bet, within the table's limits
    rounds: int
    bankroll: int | None
    seed: int
    seats: int = 0  # other players
    pace: int = ROUNDS_AN_HOUR


USUAL_VISIT = OddsRequest(None, USUAL_HOURS * ROUNDS_AN_HOUR, None, seed=0)


class OwnPlayOdds(NamedTuple):
    """Approximate: the player's mistakes move the mean, and leave the swings as they are."""

    house_edge: float
    visit: VisitOdds
    top_leak: Leak | None


class TableOdds(NamedTuple):
    table: Table
    bet: int
    house_edge: float
    cut_card: float  # what it adds to that edge, in the visits
    sd: float  # of a round, in bets
    visit: VisitOdds
    own: OwnPlayOdds | None = None
    counter: CounterOdds | None = None  # whose unit is the bet


class OddsReport(NamedTuple):
    odds: TableOdds
    request: OddsRequest


class MoneyToBring(NamedTuple):
    cents: int  # a whole number of bets
    chance: float  # that it lasts the visit


def rounds_in(rounds: int | None, hours: float | None, pace: int) -> int:
    length = rounds if rounds is not None else (USUAL_HOURS if hours is None else hours) * pace
    if not 1 <= length <= MOST_ROUNDS:
        raise CoachError(
            f"A visit is 1 round to {MOST_ROUNDS:,} ({MOST_ROUNDS // pace:,} hours).",
            "Give a plain number within that.",
            argument="hours" if rounds is None else "rounds",
        )
    return round(length)


def odds_at(
    home: Home, names: Sequence[str | None], request: OddsRequest, waiting: Waiting
) -> list[TableOdds]:
    """At flat bets."""
    # Every table is set up first, so that one that will not do is refused at once.
    tables = [table_in_use(home, name) for name in names]
    with waiting("Simulating") as progress:
        parts = shares_of(progress, len(tables))
        return [_flat(home, t, request, part) for t, part in zip(tables, parts, strict=True)]


def _flat(home: Home, table: Table, request: OddsRequest, progress: ProgressCallback) -> TableOdds:
    bet = home.bet_at(table.rules, request.bet)
    limits = visit_limits(request, bet, bet)
    with student_at(home, table) as student:
        stats = student.stats(StatsFilter(table.key))
    edge = stats.edges.chart
    own = None
    cut_card, sd, visit = _flat_visit(home, table, request, limits, edge, progress)
    if yours := stats.player_edge():
        own_visit = _flat_visit(home, table, request, limits, yours.likely, progress).visit
        leak = next(iter(stats.leaks()), None)
        if leak:  # no one leak can save more than all of them cost
            leak = leak._replace(per_round=min(leak.per_round, yours.likely - edge))
        own = OwnPlayOdds(yours.likely, own_visit, leak)
    return TableOdds(table, bet, edge, cut_card, sd, visit, own)


def visit_limits(request: OddsRequest, bet: int, least: int) -> VisitLimits:
    """`least` is the smallest bet, in cents."""
    if request.bankroll is None:
        return VisitLimits(request.rounds, None, bet)
    if request.bankroll < least:
        raise CoachError(
            f"{cash(request.bankroll)} does not cover one bet of {cash(least)}.",
            "Bring more, or bet less.",
            argument="bankroll",
        )
    return VisitLimits(request.rounds, request.bankroll / bet, bet, least / bet)


class _FlatVisit(NamedTuple):
    cut_card: float  # what it adds to the house edge
    sd: float  # of a round, in bets
    visit: VisitOdds


def _flat_visit(
    home: Home,
    table: Table,
    request: OddsRequest,
    limits: VisitLimits,
    edge: float,
    progress: ProgressCallback,
) -> _FlatVisit:
    def worked_out() -> _FlatVisit:
        from coach.odds import flat

        cut_card, shape = _one_round(home, table, request, edge, progress)
        return _FlatVisit(cut_card, shape.sd, flat.visit(shape, limits))

    key = f"{_game_key(home, table, request)} {edge!r} {limits}"
    return home.cache.remember("visit", key, worked_out)


def money_to_bring(home: Home, odds: TableOdds, request: OddsRequest) -> MoneyToBring:
    """For the visit that `odds` are of: as the player plays if that is known, or by the chart."""
    edge = (odds.own or odds).house_edge

    def worked_out() -> tuple[int, float]:
        from coach.odds import flat

        _, shape = _one_round(home, odds.table, request, edge, lambda share: None)
        return flat.bankroll_to_last(shape, request.rounds, _CHANCE_TO_LAST)

    key = f"{_game_key(home, odds.table, request)} {edge!r} {request.rounds} {_CHANCE_TO_LAST}"
    bets, chance = home.cache.remember("bring", key, worked_out)
    return MoneyToBring(bets * odds.bet, chance)


def _one_round(
    home: Home, table: Table, request: OddsRequest, edge: float, progress: ProgressCallback
) -> tuple[float, "RoundDistribution"]:
    """What the cut card adds to the house edge, and how a round may end with both of them."""
    from coach.odds import flat

    values = solution_for(home, table.rules).values
    run = partial(
        flat.simulate, values, table.chart, request.seats, request.seed, home.most_cards, progress
    )
    rounds = home.cache.remember("shape", _game_key(home, table, request), run)
    cut_card = rounds.cut_card if rounds.cut_card > _SMALL_CUT_CARD else 0.0
    return cut_card, flat.RoundDistribution.of(rounds.steps, rounds.chances).tilted(
        -edge - cut_card
    )


def _game_key(home: Home, table: Table, request: OddsRequest) -> str:
    return f"{table.fingerprint_as_dealt} {request.seats} {request.seed} {home.most_cards}"


def shares_of(progress: ProgressCallback, parts: int) -> list[ProgressCallback]:
    """The same bar, for each of several equal parts."""

    def tell(done: int, share: float) -> None:
        progress((done + min(share, 1)) / parts)

    return [partial(tell, done) for done in range(parts)]
