"""Playing whole rounds as a card counter: for practice, and in the counting exam."""

from collections.abc import Callable
from dataclasses import replace

from coach.app.counting.betting import results_for_practice
from coach.app.counting.method import CountingChoices
from coach.app.counting.news import CountingExamOver
from coach.app.counting.setup import build_counting_strategy
from coach.app.practice.drills import EXAM_OPTIONS
from coach.app.practice.play import PlayOptions
from coach.app.practice.session import Session
from coach.counting.betting.long_run import LongRunVerdict, ResultsByCount
from coach.counting.strategy import CountingStrategy
from coach.counting.training.exam import CountingExam
from coach.counting.training.exam_result import DEALERS_SPEED
from coach.counting.training.index_questions import IndexQuestions
from coach.counting.training.play import CountingPlay, CountingPlaySettings
from coach.errors import CoachError, OverridableError
from coach.game.money import cash
from coach.odds.visit import FEW_DECKS
from coach.practice.play import DealOptions, TablePlay
from coach.storage.saved_bets import game_key, readable_bets, split_game_key


def seat_counter(
    session: Session, seating: PlayOptions, keep: Callable[[int], None]
) -> Callable[[int], TablePlay]:
    """Return a function that starts a card counter's game from a bankroll in cents.

    Bets and the count are graded as well as plays. `keep` is called with each win or loss.
    """
    counting = _strategy_for_play(session, seating)
    # With few decks, the edge at each count is simulated. The solver's figures are for full shoes
    # and leave out insurance, which is then much of the win.
    has_many_decks = session.table.rules.decks > FEW_DECKS
    edge_source = counting if has_many_decks else _results_by_count(session, counting, seating)
    settings = CountingPlaySettings(
        counting,
        edge_source.edge_at,
        seating.dealing(session),
        clears_cards=bool(seating.speed),
    )
    return lambda cents: CountingPlay(settings, session.rng, cents, keep)


def run_counting_exam(
    session: Session, play_options: PlayOptions, count: int | None, time_limit: float | None
) -> None:
    """Run the card counter's exam, which is play with no feedback, and show its result.

    It is refused if the bets are not shown to win. `count` ends it after that many answers, in
    place of whole shoes. `time_limit` is the seconds allowed for each question.
    """
    counting = _strategy_for_play(session, play_options)
    stage = session.stage
    results = _results_by_count(session, counting, play_options)
    if results.long_run(counting.bets).verdict is not LongRunVerdict.WINS:
        raise CoachError(
            f"These bets are not shown to win at {session.table.title}, even with perfect "
            "counting, so there is no exam for them.",
            "Raise your largest bet, bet nothing when the count is low, or choose another table.",
        )
    dealing = DealOptions(play_options.seats, play_options.speed or DEALERS_SPEED)
    settings = CountingPlaySettings(counting, results.edge_at, dealing, clears_cards=True)
    index_questions = IndexQuestions(counting, session.survey.groups, session.rng)
    exam = CountingExam(
        settings,
        results,
        index_questions,
        session.rng,
        pace=session.settings.pace,
        briefed=stage.on_screen,
    )
    options = replace(EXAM_OPTIONS, count=count, time_limit=time_limit, undo=False, stakes=True)
    with session.sitting("Counting exam", options) as sitting:
        exam.play(sitting)
    system = play_options.method.system if play_options.method else None
    stage.show(CountingExamOver(counting, exam.result(sitting), sitting.answers, system))


def _strategy_for_play(session: Session, play_options: PlayOptions) -> CountingStrategy:
    """Set up the counter's strategy for play. Raises if the bets are outside the table's limits.

    It warns if the player has saved bets that no longer apply to this table.
    """
    table = session.table
    method = play_options.method or CountingChoices()
    counting = build_counting_strategy(
        session.home, table, method, session.stage.waiting, play_options.bet
    )
    if counting.bets.within_limits(table.rules) != counting.bets:
        raise OverridableError(
            f"As multiples of {cash(counting.bets.unit)}, these bets go outside this table's "
            "limits.",
            f"It takes {cash(table.rules.min_bet)} to {cash(table.rules.max_bet)}.",
        )
    if method.uses_saved_bets and _saved_bets_no_longer_apply(session, counting):
        session.stage.warn(
            "Your saved bets are for a table with other limits or another shuffle point, so these "
            "are coach's own."
        )
    return counting


def _saved_bets_no_longer_apply(session: Session, counting: CountingStrategy) -> bool:
    """Whether bets are saved for these rules and system, but for other penetration or limits.

    That happens after the penetration or the limits are edited in the table's file.
    """
    table = counting.table
    system_key = counting.system.key
    saved = readable_bets(session.home.bets_file)
    has_bets_for_rules = (table.key, system_key) in map(split_game_key, saved)
    return has_bets_for_rules and game_key(table, system_key) not in saved


def _results_by_count(
    session: Session, counting: CountingStrategy, play_options: PlayOptions
) -> ResultsByCount:
    """The results at each count for this counter and these other players, simulated or cached."""
    return results_for_practice(session.home, counting, play_options.seats, session.stage.waiting)
