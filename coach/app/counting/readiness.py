"""Whether a player is ready to count, at the table as it is now and with the bets now in use."""

from coach.app.counting.betting import results_in_play
from coach.app.counting.method import USUAL_SEATS, CountingChoices
from coach.app.counting.setup import counting_at, why_uncountable
from coach.app.counting.systems import system_in_use, system_with_key
from coach.app.progress.student import Student
from coach.app.stage import Waiting
from coach.counting.betting.long_run import LongRunVerdict
from coach.counting.model.system import CountingSystem
from coach.counting.training.index_questions import indices_to_test
from coach.counting.training.readiness import CountingReadiness, WhyOutdated, label_of, recent
from coach.errors import CoachError
from coach.learning.stats import PastTestOut


def counting_readiness(
    student: Student, waiting: Waiting, *, knows_the_chart: bool
) -> CountingReadiness:
    refusal = why_uncountable(student.table)
    found = CountingReadiness(knows_the_chart, refusal.cause if refusal else None, None, None, 0)
    if not (tests := student.history.test_outs(student.table.key)):
        return found
    system = _system_tested(student, tests[-1].system)
    found = found._replace(system=system.title)
    if not (tests := recent(tests, system.key, student.today)):
        return found
    days = {test.day for test in tests if test.passed}
    found = found._replace(last=tests[-1], days_passed=len(days))
    if refusal or not found.has_passed:
        return found
    return found._replace(outdated=_outdated(student, system, tests[-1], waiting))


def _system_tested(student: Student, key: str) -> CountingSystem:
    """That of the last test-out, unless the player has chosen one."""
    home, table = student.home, student.table
    has_chosen = home.settings.system or table.system
    tested = None if has_chosen else system_with_key(home, table, key)
    return tested or system_in_use(home, None, table)


def _outdated(
    student: Student, system: CountingSystem, last: PastTestOut, waiting: Waiting
) -> WhyOutdated | None:
    try:
        counting = counting_at(student.home, student.table, CountingChoices(system.name), waiting)
    except CoachError:
        return WhyOutdated.BETS_UNREADABLE
    if label_of(counting.bets.steps) != last.bets:
        return WhyOutdated.OTHER_BETS
    if len(indices_to_test(counting, student.survey.groups)) > last.indices_asked:
        return WhyOutdated.MORE_INDICES
    results = results_in_play(student.home, counting, USUAL_SEATS, waiting)
    long_run = results.long_run(counting.bets)
    return None if long_run.verdict is LongRunVerdict.WINS else WhyOutdated.BETS_DO_NOT_WIN
