"""The reports that are shown to the player when a table is defined or edited."""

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
    """A chart read from the player's strategy card, compared with the solver's."""

    table: Table
    audit: ChartAudit
    solved_rows: Sequence[Row]  # rows that the card left out, filled in by the solver


class ImportedIndices(NamedTuple):
    """A list of index plays that was given to a table, compared with the solver's."""

    counting: CountingStrategy  # the strategy that uses them
    settled: Sequence[IndexPlay]  # lines with two readings, for which the solver chose one
    left_out: Sequence[RankedIndex]  # the solver's most valuable indices that the list lacks
    titles: Sequence[str]  # lines of the list that were taken for titles, and skipped
    not_for_this_table: Sequence[IndexPlay]  # dropped from a shipped list: none such applies here


class SavedBetsOutcome(StrEnum):
    """Whether a counter's saved bets were carried over to a changed table, and if not why."""

    KEPT = "kept"
    OUTSIDE_LIMITS = "outside_limits"  # so they stay filed under the old game
    GAME_HAS_OTHERS = "game_has_others"  # another table has the new game, and bets for it


class BetsAfterChange(NamedTuple):
    """What became of one system's saved bets when their table changed."""

    system: CountingSystem | None  # None where its file is gone
    bets: Bets
    outcome: SavedBetsOutcome
    # The bankroll needed for the usual risk of ruin, before and after, if more than the limits
    # changed. Either is None where the bets are not shown to win.
    bankrolls: tuple[int | None, int | None] | None = None


class TableSaved(NamedTuple):
    """The report on a table that was created or edited."""

    table: Table
    path: Path
    audit: ChartAudit  # before any repair
    solved_rows: Sequence[Row]  # rows that the card left out, filled in by the solver
    repaired: bool  # whether wrong cells and indices were replaced by the solver's
    house_edge: float
    indices: ImportedIndices | None = None  # before any repair
    backups: Sequence[Path] = ()  # of the table's old file, and of any bets that were replaced
    saved_bets: Sequence[BetsAfterChange] = ()


TableNews = ImportedChart | ImportedIndices | TableSaved
