"""Where the player stands at a table: their statistics, and whether they are ready."""

from typing import NamedTuple

from coach.app.counting.readiness import counting_readiness
from coach.app.home import Home
from coach.app.progress.student import Outlook, outlook, student_at
from coach.app.stage import Waiting
from coach.app.tables.finding import table_in_use
from coach.counting.training.progress import BestTimes, best_count_times
from coach.counting.training.readiness import CountingReadiness
from coach.learning.answer import Skill
from coach.learning.records import PastRun, records
from coach.learning.stats import Stats, StatsFilter, Tally
from coach.practice.challenges import CHALLENGES
from coach.strategy.chart import RowKind
from coach.strategy.table import Table


class StatsReport(NamedTuple):
    """Everything that `coach stats` shows."""

    table: Table
    bet: int
    stats: Stats
    outlook: Outlook
    records: list[PastRun]  # the best sprints and streaks
    counting_tallies: dict[Skill, Tally]  # the answers in each card-counting skill
    counting_filter: StatsFilter  # which answers those tallies cover
    bests: BestTimes  # in the counting drills
    counting_readiness: CountingReadiness


def build_stats_report(
    home: Home,
    table_name: str | None,
    since: int,
    days: int | None,
    kind: RowKind | None,
    waiting: Waiting,
    *,
    all_tables: bool,
) -> StatsReport:
    """Gather the player's statistics, records and readiness at the named table, or their own.

    Answers count from the date ordinal `since`, and only from the last `days` days if that is
    given. `kind` narrows them to one section of the chart. With `all_tables`, the statistics cover
    answers given at any table. `waiting` shows a progress bar.
    """
    with student_at(home, table_in_use(home, table_name)) as student:
        first_of_recent_days = max(student.today - days + 1, 1) if days else 0
        since = max(since, first_of_recent_days)
        scope = StatsFilter(None if all_tables else student.table.key, since, kind)
        # Counting is mostly the same at any table, so narrow it to one only if that was named.
        counting_scope = scope._replace(rules=None) if table_name is None else scope
        history = student.history
        stats = student.stats(scope)
        player_outlook = outlook(student)
        return StatsReport(
            student.table,
            student.settings.bet,
            stats,
            player_outlook,
            records(
                run for mode in CHALLENGES for run in history.scored_runs(mode, student.table.key)
            ),
            history.counting_tallies(counting_scope),
            counting_scope,
            best_count_times(history.counting_attempts()),
            counting_readiness(student, waiting, knows_the_chart=player_outlook.readiness.ready),
        )
