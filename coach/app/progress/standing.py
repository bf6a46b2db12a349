"""What is kept of a player: their statistics, their history and their settings."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from coach.app.counting.readiness import counting_readiness
from coach.app.counting.systems import find_system
from coach.app.home import Home
from coach.app.progress.student import Outlook, Trip, outlook, student_at, trip_plan
from coach.app.stage import Waiting
from coach.app.tables.finding import table_in_use
from coach.counting.training.progress import Bests, bests
from coach.counting.training.readiness import CountingReadiness
from coach.errors import CoachError, OverridableError
from coach.formats.exports import is_replaceable, write_export
from coach.learning.answer import Skill
from coach.learning.stats import Scope, Stats, Tally
from coach.storage import places
from coach.storage.importing import merge, records_in
from coach.storage.safeguards import back_up
from coach.storage.trip_plan import forget_plan
from coach.strategy.chart import Kind
from coach.strategy.table import Table


class Standing(NamedTuple):
    table: Table
    bet: int
    stats: Stats
    outlook: Outlook
    counted: dict[Skill, Tally]
    counted_in: Scope
    bests: Bests
    counting_readiness: CountingReadiness


def standing(
    home: Home,
    name: str | None,
    since: int,
    days: int | None,
    kind: Kind | None,
    waiting: Waiting,
    *,
    all_tables: bool,
) -> Standing:
    """From the day `since`, and over the last so many `days`."""
    with student_at(home, table_in_use(home, name)) as student:
        since = max(since, max(student.today - days + 1, 1) if days else 0)
        scope = Scope(None if all_tables else student.table.key, since, kind)
        # Counting is mostly the same at any table, so it keeps to one only if that was named.
        counted_in = scope._replace(rules=None) if name is None else scope
        return Standing(
            student.table,
            student.settings.bet,
            student.stats(scope),
            found := outlook(student),
            student.history.counting_tallies(counted_in),
            counted_in,
            bests(student.history.attempts()),
            counting_readiness(student, waiting, knows_the_chart=found.readiness.ready),
        )


def export_history(home: Home, path: Path, *, force: bool) -> tuple[int, Path | None]:
    """How many answers were written, and the backup of any other file that was replaced."""
    with home.history() as history:
        backup = None
        if not is_replaceable(path, history.has_all):
            if not force:
                cause = "This file holds something that the export would not."
                raise OverridableError(cause, place=str(path))
            backup = back_up(home.folder, path)
        return history.export(partial(write_export, path)), backup


def import_history(home: Home, path: Path) -> tuple[int, int]:
    with home.history() as history:
        return merge(history, records_in(path))


def reset_history(home: Home, confirm: Callable[[int], bool]) -> tuple[int, Path | None]:
    """How many answers were cleared, and their backup. `confirm` is told how many stand."""
    with home.history() as history:
        if not confirm(history.size()):
            return 0, None
        backup = places.new_backup(home.folder)
        cleared = history.reset(partial(write_export, backup))
    forget_plan(home.plan_file)
    return cleared, backup


def change_settings(home: Home, changes: dict[str, Any]) -> Trip | None:
    """`changes` are by the fields of `Settings`."""
    if (day := changes.get("trip")) and day < home.clock.now().date():
        remedy = "Give today or a later day, or none."
        raise CoachError(f"{day} has passed.", remedy, argument="trip")
    if "system" in changes:
        changes = changes | {"system": find_system(home, changes["system"]).name}
    if home.settings._replace(**changes) != home.settings:
        home.save(**changes)
    if not home.settings.trip:
        return None
    with student_at(home, table_in_use(home, None)) as student:
        return trip_plan(student)
