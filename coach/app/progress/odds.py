"""The odds of a visit at flat bets, with perfect play and with the player's own."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from coach.app.counting.betting import CounterOdds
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
_CHANCE_TO_LAST = 0.95  # the money to bring lasts the visit with at least this chance
_SMALL_CUT_CARD = 0.0005  # a cut card that adds no more than this to the edge is ignored


class OddsRequest(NamedTuple):
    """The casino visit whose odds are wanted. Money is in cents."""

    bet: int | None  # None for the player's usual bet, within the table's limits
    rounds: int
    bankroll: int | None
    seed: int
    seats: int = 0  # other players
    pace: int = ROUNDS_AN_HOUR  # rounds an hour


USUAL_VISIT = OddsRequest(None, USUAL_HOURS * ROUNDS_AN_HOUR, None, seed=0)


class OwnPlayOdds(NamedTuple):
    """The odds of a visit as this player plays, mistakes included.

    They are approximate: the mistakes move the mean, and leave the swings as they are.
    """

    house_edge: float
    visit: VisitOdds
    top_leak: Leak | None  # the mistake that costs the player most


class TableOdds(NamedTuple):
    """The odds of one visit to one table."""

    table: Table
    bet: int
    house_edge: float
    cut_card: float  # what the cut card adds to that edge, in the odds of the visit
    sd: float  # the standard deviation of a round, in bets
    visit: VisitOdds
    own: OwnPlayOdds | None = None  # once the player has answered enough hands
    counter: CounterOdds | None = None  # for a card counter, whose betting unit is `bet`


class OddsReport(NamedTuple):
    odds: TableOdds
    request: OddsRequest


class MoneyToBring(NamedTuple):
    cents: int  # a whole number of bets
    chance: float  # that the money lasts the visit


def visit_length_in_rounds(rounds: int | None, hours: float | None, pace: int) -> int:
    """A visit's length in rounds: `rounds`, or else `hours` at `pace` rounds an hour.

    With neither, it is the usual number of hours. Raises if it is too short or too long.
    """
    if hours is None:
        hours = USUAL_HOURS
    length = hours * pace if rounds is None else rounds
    if not 1 <= length <= MOST_ROUNDS:
        raise CoachError(
            f"A visit must be from 1 to {MOST_ROUNDS:,} rounds ({MOST_ROUNDS // pace:,} hours).",
            "Give a plain number within that.",
            argument="hours" if rounds is None else "rounds",
        )
    return round(length)


def flat_bet_odds_at_tables(
    home: Home, table_names: Sequence[str | None], request: OddsRequest, waiting: Waiting
) -> list[TableOdds]:
    """Work out the odds of a visit to each of these tables, betting the same on every round.

    A name of None means the player's own table.
    """
    # Load every table first, so that a bad name is refused before any slow work.
    tables = [table_in_use(home, name) for name in table_names]
    with waiting("Simulating") as progress:
        parts = split_progress(progress, len(tables))
        return [
            _flat_bet_odds(home, table, request, part)
            for table, part in zip(tables, parts, strict=True)
        ]


def _flat_bet_odds(
    home: Home, table: Table, request: OddsRequest, progress: ProgressCallback
) -> TableOdds:
    """One table's odds at flat bets: by the chart, and as the player plays if that is known."""
    bet = home.bet_at(table.rules, request.bet)
    limits = visit_limits(request, bet, bet)
    with student_at(home, table) as student:
        stats = student.stats(StatsFilter(table.key))
    edge = stats.edges.chart
    own = None
    cut_card, sd, visit = _flat_visit(home, table, request, limits, edge, progress)
    if players_edge := stats.player_edge():
        own_visit = _flat_visit(home, table, request, limits, players_edge.likely, progress).visit
        leak = next(iter(stats.leaks()), None)
        if leak:  # no one leak can save more than all of them cost
            leak = leak._replace(per_round=min(leak.per_round, players_edge.likely - edge))
        own = OwnPlayOdds(players_edge.likely, own_visit, leak)
    return TableOdds(table, bet, edge, cut_card, sd, visit, own)


def visit_limits(request: OddsRequest, bet: int, smallest_bet: int) -> VisitLimits:
    """Convert the request's bankroll from cents to bets. Raises if it cannot cover one bet.

    `bet` is the unit to measure in and `smallest_bet` the least that can be bet, both in cents.
    """
    if request.bankroll is None:
        return VisitLimits(request.rounds, None, bet)
    if request.bankroll < smallest_bet:
        raise CoachError(
            f"{cash(request.bankroll)} does not cover one bet of {cash(smallest_bet)}.",
            "Bring more, or bet less.",
            argument="bankroll",
        )
    return VisitLimits(request.rounds, request.bankroll / bet, bet, smallest_bet / bet)


class _FlatVisit(NamedTuple):
    cut_card: float  # what the cut card adds to the house edge
    sd: float  # the standard deviation of a round, in bets
    visit: VisitOdds


def _flat_visit(
    home: Home,
    table: Table,
    request: OddsRequest,
    limits: VisitLimits,
    edge: float,
    progress: ProgressCallback,
) -> _FlatVisit:
    """Work out how a visit at flat bets may end, against this house edge. Cached."""

    def compute() -> _FlatVisit:
        from coach.odds import flat

        cut_card, distribution = _round_distribution(home, table, request, edge, progress)
        return _FlatVisit(cut_card, distribution.sd, flat.flat_visit_odds(distribution, limits))

    key = f"{_simulation_key(home, table, request)} {edge!r} {limits}"
    return home.cache.get_or_compute("visit", key, compute)


def money_to_bring(home: Home, odds: TableOdds, request: OddsRequest) -> MoneyToBring:
    """The bankroll that is very likely to last the visit, with its chance of lasting.

    It is for the way that the player plays if that is known, or else for play by the chart.
    """
    edge = (odds.own or odds).house_edge

    def compute() -> tuple[int, float]:
        from coach.odds import flat

        _, distribution = _round_distribution(home, odds.table, request, edge, lambda share: None)
        return flat.bankroll_to_last(distribution, request.rounds, _CHANCE_TO_LAST)

    key = (
        f"{_simulation_key(home, odds.table, request)} {edge!r} {request.rounds} {_CHANCE_TO_LAST}"
    )
    bets, chance = home.cache.get_or_compute("bring", key, compute)
    return MoneyToBring(bets * odds.bet, chance)


def _round_distribution(
    home: Home, table: Table, request: OddsRequest, edge: float, progress: ProgressCallback
) -> tuple[float, "RoundDistribution"]:
    """Return what the cut card adds to the house edge, and the distribution of a round's result.

    The distribution is simulated, and then tilted so that its mean loss is `edge` plus the cut
    card's part.
    """
    from coach.odds import flat

    values = solution_for(home, table.rules).values
    simulate = partial(
        flat.simulate, values, table.chart, request.seats, request.seed, home.most_cards, progress
    )
    rounds = home.cache.get_or_compute("shape", _simulation_key(home, table, request), simulate)
    cut_card = rounds.cut_card if rounds.cut_card > _SMALL_CUT_CARD else 0.0
    distribution = flat.RoundDistribution.from_list(rounds.steps, rounds.chances)
    return cut_card, distribution.tilted_to_mean(-edge - cut_card)


def _simulation_key(home: Home, table: Table, request: OddsRequest) -> str:
    """The cache key for the simulation of flat bets at this table."""
    return f"{table.fingerprint_as_dealt} {request.seats} {request.seed} {home.most_cards}"


def split_progress(progress: ProgressCallback, parts: int) -> list[ProgressCallback]:
    """Split one progress bar into a callback for each of several equal, consecutive parts."""

    def report(parts_done: int, share: float) -> None:
        progress((parts_done + min(share, 1)) / parts)

    return [partial(report, parts_done) for parts_done in range(parts)]
