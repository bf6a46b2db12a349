"""Whether a player is ready to count, at the table as it is now and with the bets now in use."""

from coach.app.counting.betting import results_for_practice
from coach.app.counting.method import USUAL_SEATS, CountingChoices
from coach.app.counting.setup import build_counting_strategy, why_uncountable
from coach.app.counting.systems import system_in_use, system_with_key
from coach.app.progress.student import Student
from coach.app.stage import Waiting
from coach.counting.betting.long_run import LongRunVerdict
from coach.counting.model.system import CountingSystem
from coach.counting.training.index_questions import indices_to_test
from coach.counting.training.readiness import (
    CountingReadiness,
    WhyOutdated,
    bets_label,
    recent_counting_exams,
)
from coach.errors import CoachError
from coach.learning.stats import PastCountingExam


def counting_readiness(
    student: Student, waiting: Waiting, *, knows_the_chart: bool
) -> CountingReadiness:
    """Judge from their recent counting exams whether the player is ready to count at this table.

    They also need `knows_the_chart`: to have been judged ready at basic strategy. `waiting` shows a
    progress bar.
    """
    refusal = why_uncountable(student.table)
    uncountable = refusal.cause if refusal else None
    readiness = CountingReadiness(
        knows_the_chart, uncountable, system=None, last=None, days_passed=0
    )
    all_tests = student.history.past_counting_exams(student.table.key)
    if not all_tests:
        return readiness
    system = _system_to_judge(student, all_tests[-1].system)
    readiness = readiness._replace(system=system.title)
    tests = recent_counting_exams(all_tests, system.key, student.today)
    if not tests:
        return readiness
    days = {test.day for test in tests if test.passed}
    readiness = readiness._replace(last=tests[-1], days_passed=len(days))
    if refusal or not readiness.has_passed:
        return readiness
    return readiness._replace(outdated=_why_outdated(student, system, tests[-1], waiting))


def _system_to_judge(student: Student, last_tested_key: str) -> CountingSystem:
    """The counting system that the player or the table has chosen, or else the last exam's."""
    home = student.home
    table = student.table
    has_chosen = home.settings.system or table.system
    tested = None if has_chosen else system_with_key(home, table, last_tested_key)
    return tested or system_in_use(home, None, table)


def _why_outdated(
    student: Student, system: CountingSystem, last_test: PastCountingExam, waiting: Waiting
) -> WhyOutdated | None:
    """Why a passed counting exam no longer shows readiness, or None if it still does.

    Their bets may have changed, become unreadable or not be shown to win, or there may now be more
    index plays than the exam asked.
    """
    try:
        counting = build_counting_strategy(
            student.home, student.table, CountingChoices(system.name), waiting
        )
    except CoachError:
        return WhyOutdated.BETS_UNREADABLE
    if bets_label(counting.bets.steps) != last_test.bets:
        return WhyOutdated.OTHER_BETS
    if len(indices_to_test(counting, student.survey.groups)) > last_test.indices_asked:
        return WhyOutdated.MORE_INDICES
    results = results_for_practice(student.home, counting, USUAL_SEATS, waiting)
    long_run = results.long_run(counting.bets)
    return None if long_run.verdict is LongRunVerdict.WINS else WhyOutdated.BETS_DO_NOT_WIN
