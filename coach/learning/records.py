"""A player's records in sprints, streaks and recall, worked out from their past runs."""

from collections.abc import Iterable
from typing import NamedTuple

from coach.learning.answer import Mode


class PastRun(NamedTuple):
    """A past sprint, streak or recall of the chart that could set a record."""

    mode: Mode
    drill: str  # the key of the hands that it dealt
    drill_name: str
    position: int  # of its last answer in the log
    day: int
    score: int  # the number right
    ms: int
    questions: int | None  # the rows that a recall had to fill in


def best_run(runs: Iterable[PastRun]) -> PastRun | None:
    """The first run to reach the highest score, or None if none scored above 0."""
    return max((run for run in runs if run.score), key=lambda run: run.score, default=None)


def records(runs: Iterable[PastRun]) -> list[PastRun]:
    """The best run of each mode and drill, the newest record first."""
    by_drill: dict[tuple[Mode, str], list[PastRun]] = {}
    for run in runs:
        by_drill.setdefault((run.mode, run.drill), []).append(run)
    best_runs = [best_run(drill_runs) for drill_runs in by_drill.values()]
    return sorted(filter(None, best_runs), key=lambda run: -run.position)


def best_time(recalls: Iterable[PastRun]) -> float | None:
    """The fewest seconds in which the chart was recalled with every row right, or None if never."""
    return min((run.ms / 1000 for run in recalls if run.score == run.questions), default=None)
