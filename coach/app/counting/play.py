"""A counter at the table: their seat in play, and the test-out."""

from collections.abc import Callable
from dataclasses import replace

from coach.app.counting.betting import results_in_play
from coach.app.counting.method import CountingChoices
from coach.app.counting.news import TestOutOver
from coach.app.counting.setup import counting_at
from coach.app.practice.drills import EXAM_OPTIONS
from coach.app.practice.play import PlayOptions
from coach.app.practice.session import Session
from coach.counting.betting.long_run import LongRunVerdict, ResultsByCount
from coach.counting.strategy import CountingStrategy
from coach.counting.training.index_questions import IndexQuestions
from coach.counting.training.play import CountingPlay, CountingPlaySettings
from coach.counting.training.test_out import TestOut
from coach.counting.training.test_out_result import DEALERS_SPEED
from coach.errors import CoachError, OverridableError
from coach.game.money import cash
from coach.odds.visit import FEW_DECKS
from coach.practice.play import DealOptions, TablePlay
from coach.storage.saved_bets import game_key, readable_bets, rules_and_system_of


def seat_counter(
    session: Session, seating: PlayOptions, keep: Callable[[int], None]
) -> Callable[[int], TablePlay]:
    """A place at the table where bets and the count are graded too."""
    counting = _counting(session, seating)
    # The solved shoes are full, and leave out insurance, which with few decks is much of the win.
    has_many_decks = session.table.rules.decks > FEW_DECKS
    edges = counting if has_many_decks else _results(session, counting, seating)
    game = CountingPlaySettings(
        counting, edges.edge_at, seating.dealing(session), clears_cards=bool(seating.speed)
    )
    return lambda cents: CountingPlay(game, session.rng, cents, keep)


def run_test_out(
    session: Session, seating: PlayOptions, count: int | None, time_limit: float | None
) -> None:
    counting, stage = _counting(session, seating), session.stage
    results = _results(session, counting, seating)
    if results.long_run(counting.bets).verdict is not LongRunVerdict.WINS:
        raise CoachError(
            f"These bets are not shown to win at {session.table.title}, so no test can make you "
            "ready to make them.",
            "Widen the spread, sit out bad counts, or find a better game.",
        )
    dealing = DealOptions(seating.seats, seating.speed or DEALERS_SPEED)
    game = CountingPlaySettings(counting, results.edge_at, dealing, clears_cards=True)
    index_questions = IndexQuestions(counting, session.survey.groups, session.rng)
    exam = TestOut(
        game,
        results,
        index_questions,
        session.rng,
        pace=session.settings.pace,
        briefed=stage.on_screen,
    )
    options = replace(EXAM_OPTIONS, count=count, time_limit=time_limit, undo=False, stakes=True)
    with session.sitting("Test-out", options) as sitting:
        exam.play(sitting)
    system = seating.method.system if seating.method else None
    stage.show(TestOutOver(counting, exam.result(sitting), sitting.answers, system))


def _counting(session: Session, seating: PlayOptions) -> CountingStrategy:
    table, method = session.table, seating.method or CountingChoices()
    counting = counting_at(session.home, table, method, session.stage.waiting, seating.bet)
    if counting.bets.within_limits(table.rules) != counting.bets:
        raise OverridableError(
            f"With a unit of {cash(counting.bets.unit)}, the ramp leaves this table's limits.",
            f"It takes {cash(table.rules.min_bet)} to {cash(table.rules.max_bet)}.",
        )
    if method.follows_saved and _has_bets_only_elsewhere(session, counting):
        session.stage.warn(
            "Your saved bets are for another depth or other limits, so these are the usual ones."
        )
    return counting


def _has_bets_only_elsewhere(session: Session, counting: CountingStrategy) -> bool:
    """As after the depth or the limits are changed by hand, in the table's file."""
    table, system_key = counting.table, counting.system.key
    saved = readable_bets(session.home.bets_file)
    has_some = (table.key, system_key) in map(rules_and_system_of, saved)
    return has_some and game_key(table, system_key) not in saved


def _results(session: Session, counting: CountingStrategy, seating: PlayOptions) -> ResultsByCount:
    return results_in_play(session.home, counting, seating.seats, session.stage.waiting)
