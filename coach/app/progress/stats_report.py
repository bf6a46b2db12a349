"""Where the player stands at a table: their statistics, and whether they are ready."""

from typing import NamedTuple

from coach.app.counting.readiness import counting_readiness
from coach.app.home import Home
from coach.app.progress.student import Outlook, outlook, student_at
from coach.app.stage import Waiting
from coach.app.tables.finding import table_in_use
from coach.counting.training.progress import BestTimes, bests
from coach.counting.training.readiness import CountingReadiness
from coach.learning.answer import Skill
from coach.learning.records import PastRun, records
from coach.learning.stats import Stats, StatsFilter, Tally
from coach.practice.challenges import CHALLENGES
from coach.strategy.chart import RowKind
from coach.strategy.table import Table


class StatsReport(NamedTuple):
    table: Table
    bet: int
    stats: Stats
    outlook: Outlook
    records: list[PastRun]
    counted: dict[Skill, Tally]
    counted_in: StatsFilter
    bests: BestTimes
    counting_readiness: CountingReadiness


def standing(
    home: Home,
    name: str | None,
    since: int,
    days: int | None,
    kind: RowKind | None,
    waiting: Waiting,
    *,
    all_tables: bool,
) -> StatsReport:
    """From the day `since`, and over the last so many `days`."""
    with student_at(home, table_in_use(home, name)) as student:
        since = max(since, max(student.today - days + 1, 1) if days else 0)
        scope = StatsFilter(None if all_tables else student.table.key, since, kind)
        # Counting is mostly the same at any table, so it keeps to one only if that was named.
        counted_in = scope._replace(rules=None) if name is None else scope
        history = student.history
        return StatsReport(
            student.table,
            student.settings.bet,
            student.stats(scope),
            found := outlook(student),
            records(run for mode in CHALLENGES for run in history.runs(mode, student.table.key)),
            history.counting_tallies(counted_in),
            counted_in,
            bests(history.attempts()),
            counting_readiness(student, waiting, knows_the_chart=found.readiness.ready),
        )
