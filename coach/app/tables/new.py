"""Defining a table of the player's own, from its rules or from their strategy card."""

from contextlib import suppress
from dataclasses import replace

from coach.app.home import Home
from coach.app.solutions import audit_chart, house_edge, solution_for
from coach.app.stage import Stage
from coach.app.tables.finding import find_table, solver_fallbacks, table_files
from coach.app.tables.news import ImportedChart, ImportedIndices, TableSaved
from coach.app.tables.own_indices import find_index_list, import_indices
from coach.app.tables.saving import (
    add_bankrolls_needed,
    confirm_replacing,
    lock_tables,
    own_table_path,
    save_table,
)
from coach.app.tables.setting_up import review_rules
from coach.errors import CoachError
from coach.formats.card_file import read_card
from coach.formats.files import write_keeping_line_endings
from coach.formats.table_file import WrittenTable, complete_table, table_text
from coach.game.regions import Region
from coach.game.rulebook import ORDINARY_KEYS
from coach.game.rules import Rules
from coach.notation.rules import refuse_other_games
from coach.storage import places
from coach.strategy.audit import ChartAudit, repair_chart
from coach.strategy.table import Table

UNNAMED = "mine"  # the name for a table that the player has not named


def create_table(
    home: Home,
    stage: Stage,
    name: str,
    rules: Rules | None = None,
    card: str | None = None,
    *,
    indices: str | None = None,
    system: str | None = None,
    repair: bool = False,
    force: bool = False,
) -> Table:
    """Make a table of the player's own, check it against the solver, save it and return it.

    `card` is the file of a strategy card. `indices` is a list of index plays, by name or file, in
    the counting `system`. With `repair`, wrong cells and indices are replaced by the solver's
    without asking. With `force`, a table of the same name is overwritten without asking.
    """
    refuse_other_games(name, within=False)
    path = own_table_path(home, name)
    written = WrittenTable() if card is None else read_card(places.expand_user(card))
    index_list = None if indices is None else find_index_list(indices)
    with lock_tables(home):
        if name.lower() in table_files(home) and not force:
            confirm_replacing(stage, f"The table {name} exists.")
        written = _settle_rules(home, stage, written, rules)
        table, solved_rows = complete_table(
            written, name.lower(), str(card), solver_fallbacks(home)
        )
        table = replace(table, title=name)
        imported_indices = None
        if index_list:
            imported_indices = import_indices(home, table, index_list, system, stage.waiting)
            table = imported_indices.counting.table
        audit = audit_chart(home, table)
        if written.rows is not None:
            stage.show(ImportedChart(table, audit, solved_rows))
        if imported_indices:
            stage.show(imported_indices)
        repair = _should_repair(stage, audit, imported_indices, requested=repair)
        if repair:
            best_chart = solution_for(home, table.rules).chart
            sound_indices = (
                tuple(imported_indices.counting.correct_indices)
                if imported_indices
                else table.indices
            )
            table = replace(
                table,
                chart=repair_chart(table.chart, audit.wrong, best_chart),
                indices=sound_indices,
            )
        old_table = _table_named(home, table.name)
        backups, bets = save_table(home, path, table_text(table), old_table, table)
    bets = add_bankrolls_needed(home, bets, old_table, table, stage.waiting)
    edge = house_edge(home, table)
    stage.show(
        TableSaved(table, path, audit, solved_rows, repair, edge, imported_indices, backups, bets)
    )
    return table


def ensure_regional_table(home: Home, region: Region) -> str:
    """Return the name of the table with the region's usual rules, creating its file if need be."""
    if region.name not in table_files(home):
        chart = solution_for(home, region.rules).chart
        table = Table(region.name, region.title, region.rules, chart, ORDINARY_KEYS)
        source = f"# Every rule here is assumed. The source is {region.source}.\n"
        write_keeping_line_endings(own_table_path(home, region.name), source + table_text(table))
    return region.name


def _settle_rules(
    home: Home, stage: Stage, written: WrittenTable, rules: Rules | None
) -> WrittenTable:
    """Return the `written` strategy card with `rules`, or else its own, or else ones asked for."""
    if rules not in (None, written.rules):
        return written._replace(rules=rules, assumed=frozenset())
    if written.rules is None:
        draft = review_rules(home, stage)
        return written._replace(rules=draft.rules, assumed=draft.assumed)
    return written


def _should_repair(
    stage: Stage, audit: ChartAudit, imported_indices: ImportedIndices | None, *, requested: bool
) -> bool:
    """Decide whether to repair wrong cells or indices. False if there are none.

    Unless a repair was `requested`, a player at a terminal is asked.
    """
    has_wrong_indices = imported_indices is not None and bool(
        imported_indices.counting.wrong_indices
    )
    if not (audit.wrong or has_wrong_indices):
        return False
    if requested or not stage.on_screen:
        return requested
    question = f"Repair those {'plays' if audit.wrong else 'index plays'}?"
    return stage.choose(question, {"Repair": True, "Keep as written": False})


def _table_named(home: Home, name: str) -> Table | None:
    """Load the table with this name, or return None if there is none or it cannot be read."""
    if name in table_files(home):
        with suppress(CoachError):
            return find_table(home, name)
    return None
