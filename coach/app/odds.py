"""The odds of a visit to a table, with perfect play, with the player's own, or counting."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

from coach.app.counting import counting_at
from coach.app.home import Home
from coach.app.solutions import house_edge, solution_for
from coach.app.stage import Waiting
from coach.app.student import student_at
from coach.app.tables import table_in_use
from coach.counting.counter import Counting, Method
from coach.counting.indices import IndexedTable
from coach.counting.long_run import CounterOdds, LongRun, Trial
from coach.counting.ramp import USUAL_SPREAD, Ramp
from coach.errors import CoachError
from coach.game.money import dollars
from coach.learning.stats import Leak, Scope
from coach.odds.visit import FEW_DECKS, Meter, Stay, Visit, Visits
from coach.strategy.table import Table

ROUNDS_AN_HOUR = 80
USUAL_HOURS = 3
MOST_ROUNDS = 1_000_000
_MOST_CARDS = 480_000_000  # shuffled for a counter's answer, however rough that leaves it
_SMALL_CUT_CARD = 0.0005  # of a bet: less than this is left out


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
    own: OwnPlay | None = None
    counter: CounterOdds | None = None  # whose unit is the bet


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
    home: Home,
    names: Sequence[str | None],
    question: Question,
    method: Method | None,
    waiting: Waiting,
) -> list[Odds]:
    """At flat bets, unless a `method` of counting is given."""
    # Every table is set up first, so that one that will not do is refused at once.
    tables = [table_in_use(home, name) for name in names]
    counters = [counting_at(home, t, method, waiting, question.bet) for t in tables if method]
    found = []
    with waiting("Simulating") as progress:
        for done, table in enumerate(tables):
            part = _part_of(progress, done, len(tables))
            if method:
                found.append(_counted(home, counters[done], method, question, part))
            else:
                found.append(_flat(home, table, question, part))
    return found


def edges_by_count(
    home: Home, counting: Counting, seats: int, progress: Meter
) -> Callable[[int], float]:
    """What perfect play expects of a round, by the true count at its bet.

    The solved shoes are full, and leave out insurance. With few decks, that misses much of the win.
    """
    if counting.table.rules.decks > FEW_DECKS:
        return counting.edge_at
    trial = Trial(counting.sound, Ramp((1,)), Stay(1, None, 100), seats, 0, _MOST_CARDS // 4)
    long_run, _ = _counters_visits(home, counting, trial, progress)
    edges = {count: edge for count, _, edge in long_run.by_count}
    return lambda count: edges[min(edges, key=lambda met: abs(met - count))]


def _flat(home: Home, table: IndexedTable, question: Question, progress: Meter) -> Odds:
    bet = home.bet_at(table.rules, question.bet)
    stay = _stay(question, bet, bet)
    with student_at(home, table) as student:
        stats = student.stats(Scope(table.key))
    edge, own = stats.edges.chart, None
    cut_card, sd, visits = _flat_visits(home, table, question, stay, edge, progress)
    if yours := stats.player_edge():
        *_, own_visits = _flat_visits(home, table, question, stay, yours.likely, progress)
        leak = next(iter(stats.leaks()), None)
        if leak:  # no one leak can save more than all of them cost
            leak = leak._replace(per_round=min(leak.per_round, yours.likely - edge))
        own = OwnPlay(yours.likely, own_visits, leak)
    return Odds(table, bet, edge, cut_card, sd, visits, own)


def _counted(
    home: Home, counting: Counting, method: Method, question: Question, progress: Meter
) -> Odds:
    table = counting.table
    unit = home.bet_at(table.rules, question.bet)
    ramp = counting.ramp.within(table.rules, unit)
    stay = _stay(question, unit, table.rules.nearest_bet(unit))
    trial = Trial(counting.in_use, ramp, stay, question.seats, question.seed, _MOST_CARDS)
    long_run, visits = _counters_visits(home, counting, trial, progress)
    spread = 0 if method.ramp else method.spread or USUAL_SPREAD
    ruin = None if stay.bankroll is None else long_run.ruin(stay.bankroll)
    counter = CounterOdds(counting, unit, ramp, spread, long_run, ruin)
    return Odds(table, unit, house_edge(home, table), 0.0, long_run.sd, visits, counter=counter)


def _stay(question: Question, bet: int, least: int) -> Stay:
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


def _flat_visits(
    home: Home, table: Table, question: Question, stay: Stay, edge: float, progress: Meter
) -> tuple[float, float, Visits]:
    """What the cut card adds to `edge`, the spread of a round, and the visits."""
    game = f"{table.fingerprint_as_dealt} {question.seats} {question.seed}"

    def worked_out() -> object:
        from coach.odds import flat

        values = solution_for(home, table.rules).values
        run = partial(flat.simulate, values, table.chart, question.seats, question.seed, progress)
        steps, chances, cut_card = home.cache.remember("shape", game, run)
        cut_card = cut_card if cut_card > _SMALL_CUT_CARD else 0.0
        shape = flat.Shape.of(steps, chances).tilted(-edge - cut_card)
        return cut_card, shape.sd, flat.visits(shape, stay)

    cut_card, sd, visits = home.cache.remember("visit", f"{game} {edge!r} {stay}", worked_out)
    return cut_card, sd, _as_visits(*visits)


def _counters_visits(
    home: Home, counting: Counting, trial: Trial, progress: Meter
) -> tuple[LongRun, Visits]:
    def simulated() -> object:
        from coach.counting.simulation import simulate

        return simulate(counting, trial, progress)

    table, trial = counting.table, trial._replace(indices=sorted(trial.indices))
    key = f"{table.fingerprint_as_dealt} {counting.system.key} {trial}"
    long_run, visits = home.cache.remember("counter", key, simulated)
    return LongRun(*long_run), _as_visits(*visits)


def _as_visits(whole: list[Any], stopping: list[Any] | None) -> Visits:
    return Visits(Visit(*whole), Visit(*stopping) if stopping else None)


def _part_of(progress: Meter, done: int, parts: int) -> Meter:
    """The same bar, for the next of several equal parts."""
    return lambda share: progress((done + min(share, 1)) / parts)
