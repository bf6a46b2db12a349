"""Changing the rules of a table."""

from dataclasses import asdict, replace
from pathlib import Path

from coach.app.home import Home
from coach.app.solutions import audit_of, solution_for
from coach.app.stage import Stage, TableDraft
from coach.app.tables.finding import solvers, table_files, table_in_use
from coach.app.tables.new import UNNAMED
from coach.app.tables.news import BetsAfterChange, TableSaved
from coach.app.tables.saving import (
    changing_tables,
    check_replacing,
    path_for,
    save_table,
    with_risks,
)
from coach.app.tables.setting_up import as_meant, review
from coach.formats.files import is_file
from coach.formats.table_edit import edited_text
from coach.formats.table_file import table_text
from coach.notation.rules import amended
from coach.strategy.table import Table


def edit_table(
    home: Home, stage: Stage, name: str | None, changes: str | None = None, *, force: bool = False
) -> Table:
    """A shipped table is saved as the player's own of that name."""
    with changing_tables(home):
        table = table_in_use(home, name)
        edited = _with_rules(home, stage, table, changes, force=force)
        if table.name in table_files(home):
            path = table_files(home)[table.name] if edited == table else path_for(home, table.name)
            if edited.key != table.key and not path.exists():  # a shipped title may name its rules
                edited = replace(edited, title=table.name)
        elif not is_file(path := Path(table.name)):  # it was given as rules
            if UNNAMED in table_files(home) and not force:
                check_replacing(stage, f"The table {UNNAMED} exists.")
            path = path_for(home, UNNAMED)
            edited = replace(edited, name=UNNAMED, title=UNNAMED)
        backups: list[Path] = []
        bets: list[BetsAfterChange] = []
        if edited != table:
            in_place = edited.name == table.name and is_file(path)
            text = (
                edited_text(path, table, edited, solvers(home)) if in_place else table_text(edited)
            )
            backups, bets = save_table(home, path, text, table, edited)
    bets = with_risks(home, bets, table, edited, stage.waiting)
    audit = audit_of(home, edited)
    stage.show(TableSaved(edited, path, audit, (), False, audit.house_edge, None, backups, bets))
    return edited


def _with_rules(
    home: Home, stage: Stage, table: Table, changes: str | None, *, force: bool
) -> Table:
    """The table with the changes that were typed, or else those picked on the screen."""
    if changes is not None:
        rules, said = amended(asdict(table.rules), changes)
        draft = TableDraft(as_meant(stage, rules, changes), table.assumed - said)
    else:
        draft = review(home, stage, TableDraft(table.rules, table.assumed))
    edited = replace(table, rules=draft.rules, assumed=draft.assumed)
    if edited.key == table.key:
        return edited
    has_own = table.indices or table.chart != solution_for(home, table.rules).chart
    if has_own and not force:
        check_replacing(stage, f"{table.title} has cells or indices for its old rules.")
    return replace(edited, chart=solution_for(home, draft.rules).chart, indices=())
