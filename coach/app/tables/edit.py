"""Changing the rules of a table."""

from dataclasses import asdict, replace
from pathlib import Path

from coach.app.home import Home
from coach.app.solutions import audit_chart, solution_for
from coach.app.stage import Stage, TableDraft
from coach.app.tables.finding import solver_fallbacks, table_files, table_in_use
from coach.app.tables.new import UNNAMED
from coach.app.tables.news import BetsAfterChange, TableSaved
from coach.app.tables.saving import (
    add_bankrolls_needed,
    confirm_replacing,
    lock_tables,
    own_table_path,
    save_table,
)
from coach.app.tables.setting_up import confirm_free_bet_rules, review_rules
from coach.formats.files import is_file
from coach.formats.table_edit import edited_text
from coach.formats.table_file import table_text
from coach.notation.rules import amend_rules
from coach.strategy.table import Table


def edit_table(
    home: Home, stage: Stage, name: str | None, changes: str | None = None, *, force: bool = False
) -> Table:
    """Change a table's rules, save it, show what was saved, and return the new table.

    `changes` are typed rules, such as `H17`. Without them, the player picks on the screen. A
    shipped table is saved as the player's own of that name. A `name` of None means the table in
    use. `force` skips asking before a table, or the player's own cells or indices, are replaced.
    """
    with lock_tables(home):
        table = table_in_use(home, name)
        edited = _apply_rule_changes(home, stage, table, changes, force=force)
        if table.name in table_files(home):
            path = (
                table_files(home)[table.name]
                if edited == table
                else own_table_path(home, table.name)
            )
            if edited.key != table.key and not path.exists():
                # A shipped table's title may name the rules that have just changed.
                edited = replace(edited, title=table.name)
        elif is_file(Path(table.name)):
            path = Path(table.name)
        else:  # the table was given as rules, so it has no file yet
            if UNNAMED in table_files(home) and not force:
                confirm_replacing(stage, f"The table {UNNAMED} exists.")
            path = own_table_path(home, UNNAMED)
            edited = replace(edited, name=UNNAMED, title=UNNAMED)
        backups: list[Path] = []
        bets: list[BetsAfterChange] = []
        if edited != table:
            if edited.name == table.name and is_file(path):
                text = edited_text(path, table, edited, solver_fallbacks(home))
            else:
                text = table_text(edited)
            backups, bets = save_table(home, path, text, table, edited)
    bets = add_bankrolls_needed(home, bets, table, edited, stage.waiting)
    audit = audit_chart(home, edited)
    stage.show(
        TableSaved(
            edited,
            path,
            audit,
            solved_rows=(),
            repaired=False,
            house_edge=audit.house_edge,
            backups=backups,
            saved_bets=bets,
        )
    )
    return edited


def _apply_rule_changes(
    home: Home, stage: Stage, table: Table, changes: str | None, *, force: bool
) -> Table:
    """Return the table with the rule changes that were typed, or else picked on the screen.

    If the playing rules change, it gets the solver's chart and loses its indices. Unless `force` is
    set, the player must first agree to lose any cells or indices of their own.
    """
    if changes is not None:
        rules, keys_typed = amend_rules(asdict(table.rules), changes)
        draft = TableDraft(
            confirm_free_bet_rules(stage, rules, changes), table.assumed - keys_typed
        )
    else:
        draft = review_rules(home, stage, TableDraft(table.rules, table.assumed))
    edited = replace(table, rules=draft.rules, assumed=draft.assumed)
    if edited.key == table.key:
        return edited
    is_customised = table.indices or table.chart != solution_for(home, table.rules).chart
    if is_customised and not force:
        confirm_replacing(
            stage,
            f"The table '{table.title}' has plays of your own, which new rules would replace.",
        )
    return replace(edited, chart=solution_for(home, draft.rules).chart, indices=())
