"""Defining a table of the player's own, from its rules or from their card."""

from contextlib import suppress
from dataclasses import replace

from coach.app.home import Home
from coach.app.solutions import audit_of, house_edge, solution_for
from coach.app.stage import Stage
from coach.app.tables.finding import find_table, solvers, table_files
from coach.app.tables.news import ImportedChart, ImportedIndices, TableSaved
from coach.app.tables.own_indices import find_index_list, with_indices
from coach.app.tables.saving import (
    changing_tables,
    check_replacing,
    path_for,
    save_table,
    with_risks,
)
from coach.app.tables.setting_up import review
from coach.errors import CoachError
from coach.formats.card_file import read_card
from coach.formats.files import write_edited
from coach.formats.table_file import WrittenTable, complete_table, table_text
from coach.game.regions import Region
from coach.game.rulebook import ORDINARY_KEYS
from coach.game.rules import Rules
from coach.notation.rules import refuse_other_games
from coach.storage import places
from coach.strategy.audit import ChartAudit, repaired
from coach.strategy.table import Table

UNNAMED = "mine"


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
    refuse_other_games(name, within=False)
    path = path_for(home, name)
    written = WrittenTable() if card is None else read_card(places.expanded(card))
    listed = None if indices is None else find_index_list(indices)
    with changing_tables(home):
        if name.lower() in table_files(home) and not force:
            check_replacing(stage, f"The table {name} exists.")
        written = _with_rules(home, stage, written, rules)
        table, solved_rows = complete_table(written, name.lower(), str(card), solvers(home))
        table = replace(table, title=name)
        own = listed and with_indices(home, table, listed, system, stage.waiting)
        table = own.counting.table if own else table
        audit = audit_of(home, table)
        if written.rows is not None:
            stage.show(ImportedChart(table, audit, solved_rows))
        if own:
            stage.show(own)
        if repair := _is_to_be_repaired(stage, audit, own, asked=repair):
            best = solution_for(home, table.rules).chart
            sound = tuple(own.counting.sound) if own else table.indices
            table = replace(table, chart=repaired(table.chart, audit.wrong, best), indices=sound)
        old = _table_named(home, table.name)
        backups, bets = save_table(home, path, table_text(table), old, table)
    bets = with_risks(home, bets, old, table, stage.waiting)
    edge = house_edge(home, table)
    stage.show(TableSaved(table, path, audit, solved_rows, repair, edge, own, backups, bets))
    return table


def usual_table(home: Home, region: Region) -> str:
    """The name of a table that assumes what is usual in the region. It is made if need be."""
    if region.name not in table_files(home):
        chart = solution_for(home, region.rules).chart
        table = Table(region.name, region.title, region.rules, chart, ORDINARY_KEYS)
        source = f"# Every rule here is assumed. The source is {region.source}.\n"
        write_edited(path_for(home, region.name), source + table_text(table))
    return region.name


def _with_rules(
    home: Home, stage: Stage, written: WrittenTable, rules: Rules | None
) -> WrittenTable:
    """The rules are those given, or else the card's own, or else they are asked for."""
    if rules not in (None, written.rules):
        return written._replace(rules=rules, assumed=frozenset())
    if written.rules is None:
        draft = review(home, stage)
        return written._replace(rules=draft.rules, assumed=draft.assumed)
    return written


def _is_to_be_repaired(
    stage: Stage, audit: ChartAudit, own: ImportedIndices | None, *, asked: bool
) -> bool:
    if not (audit.wrong or (own and own.counting.wrong)):
        return False
    if asked or not stage.on_screen:
        return asked
    question = f"Repair those {'cells' if audit.wrong else 'indices'}?"
    return stage.choose(question, {"Repair": True, "Keep as written": False})


def _table_named(home: Home, name: str) -> Table | None:
    """None if there is none, or its file cannot be read."""
    if name in table_files(home):
        with suppress(CoachError):
            return find_table(home, name)
    return None
