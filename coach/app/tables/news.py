"""The news that defining or editing a table has for the player."""

from collections.abc import Sequence
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from coach.counting.betting.bets import Bets
from coach.counting.model.system import CountingSystem
from coach.counting.strategy import CountingStrategy, RankedIndex
from coach.strategy.audit import ChartAudit
from coach.strategy.chart import Row
from coach.strategy.index import IndexPlay
from coach.strategy.table import Table


class ImportedChart(NamedTuple):
    table: Table
    audit: ChartAudit
    solved_rows: Sequence[Row]  # that the card left out


class ImportedIndices(NamedTuple):
    counting: CountingStrategy  # which has them in use
    settled: Sequence[IndexPlay]  # by the solver, since their lines could be read either way
    left_out: Sequence[RankedIndex]  # of the solver's most valuable
    titles: Sequence[str]
    not_for_this_table: Sequence[IndexPlay]  # of a shipped list: the solver has no such index here


class SavedBetsOutcome(StrEnum):
    KEPT = "kept"
    OUTSIDE_LIMITS = "outside_limits"  # so they stay filed under the old game
    GAME_HAS_OTHERS = "game_has_others"  # another table has the new game, and bets for it


class BetsAfterChange(NamedTuple):
    """What became of one system's saved bets when their table changed."""

    system: CountingSystem | None  # None where its file is gone
    bets: Bets
    fate: SavedBetsOutcome
    # The bankrolls for the usual risk, before and after, if the game itself has changed.
    # None is for bets that are not shown to win.
    bankrolls: tuple[int | None, int | None] | None = None


class TableSaved(NamedTuple):
    table: Table
    path: Path
    audit: ChartAudit  # before any repair
    solved_rows: Sequence[Row]
    repaired: bool
    house_edge: float
    indices: ImportedIndices | None = None  # before any repair
    backups: Sequence[Path] = ()  # of the table's old file, and of any bets that were replaced
    saved_bets: Sequence[BetsAfterChange] = ()


TableNews = ImportedChart | ImportedIndices | TableSaved
