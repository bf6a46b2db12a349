"""Defining a table of the player's own, from its rules or from their card."""

import re
from dataclasses import asdict, replace
from pathlib import Path

from coach.app.home import Home
from coach.app.own_indices import with_indices
from coach.app.setting_up import as_meant, review
from coach.app.solutions import audit_of, house_edge, solution_for
from coach.app.stage import CardRead, Draft, Stage, TableSaved
from coach.app.tables import solvers, table_files
from coach.counting.indices import IndexedTable
from coach.errors import CoachError, OverridableError, quoted
from coach.formats.files import is_file, write_text
from coach.formats.index_list import read_index_list
from coach.formats.table_file import Written, complete_table, read_card, table_text
from coach.game.rule_words import amended, refuse_other_games
from coach.game.rules import Rules
from coach.storage import places
from coach.strategy.audit import repaired
from coach.strategy.table import Table

UNNAMED = "mine"
_DEVICES = re.compile(r"(?i)(con|prn|aux|nul|(com|lpt)[1-9¹²³]) *(\.|$)")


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
    path = _path_for(home, name)
    written = Written() if card is None else read_card(places.expanded(card))
    listed = None if indices is None else read_index_list(places.expanded(indices))
    if name.lower() in table_files(home) and not force:
        _check_replacing(stage, f"The table {name} exists.")
    if rules not in (None, written.rules):
        written = written._replace(rules=rules, assumed=frozenset())
    elif written.rules is None:
        rules, assumed = review(home, stage)
        written = written._replace(rules=rules, assumed=assumed)
    table, solved_rows = complete_table(written, name.lower(), str(card), solvers(home))
    table = replace(table, title=name)
    own = listed and with_indices(home, table, listed, system, stage.waiting)
    table, audit = own.counting.table if own else table, audit_of(home, table)
    write_text(path, table_text(table))
    if written.rows is not None:
        stage.show(CardRead(table, audit, solved_rows))
    if own:
        stage.show(own)
    wrong = bool(audit.wrong or (own and own.counting.wrong))
    if wrong and stage.on_screen and not repair:
        question = f"Repair those {'cells' if audit.wrong else 'indices'}?"
        repair = stage.choose(question, {"Repair": True, "Keep as written": False})
    if repair := repair and wrong:
        best = solution_for(home, table.rules).chart
        sound = tuple(own.counting.sound) if own else table.indices
        table = replace(table, chart=repaired(table.chart, audit, best), indices=sound)
        write_text(path, table_text(table))
    stage.show(TableSaved(table, path, audit, solved_rows, repair, house_edge(home, table), own))
    return table


def edit_table(
    home: Home,
    stage: Stage,
    table: IndexedTable,
    changes: str | None = None,
    *,
    force: bool = False,
) -> Table:
    """A shipped table is saved as the player's own of that name."""
    before = Draft(table.rules, table.assumed)
    if changes is not None:
        rules, said = amended(asdict(table.rules), changes)
        draft = Draft(as_meant(stage, rules, changes), table.assumed - said)
    else:
        draft = review(home, stage, before)
    edited = replace(table, rules=draft.rules, assumed=draft.assumed)
    if edited.key != table.key:
        has_own = table.indices or table.chart != solution_for(home, table.rules).chart
        if has_own and not force:
            _check_replacing(stage, f"{table.title} has cells or indices for its old rules.")
        edited = replace(edited, chart=solution_for(home, draft.rules).chart, indices=())
    if table.name in table_files(home):
        path = table_files(home)[table.name] if edited == table else _path_for(home, table.name)
        if edited.key != table.key and not path.exists():  # a shipped title may name its rules
            edited = replace(edited, title=table.name)
    elif not is_file(path := Path(table.name)):  # it was given as rules
        if UNNAMED in table_files(home) and not force:
            _check_replacing(stage, f"The table {UNNAMED} exists.")
        path, edited = _path_for(home, UNNAMED), replace(edited, name=UNNAMED, title=UNNAMED)
    if edited != table:  # the file may hold comments, which writing it would lose
        write_text(path, table_text(edited))
    audit = audit_of(home, edited)
    stage.show(TableSaved(edited, path, audit, (), False, audit.house_edge))
    return edited


def _check_replacing(stage: Stage, what: str) -> None:
    if not (stage.on_screen and stage.choose(what, {"Keep it": False, "Replace it": True})):
        raise OverridableError(what)


def _path_for(home: Home, name: str) -> Path:
    folder = home.folder / "tables"
    if not re.fullmatch(r"\w[\w .-]{0,39}", name) or name.endswith((".", " ")):
        raise CoachError(
            f"{quoted(name)} cannot name a table.",
            "Use up to 40 letters, digits, spaces, dots and dashes.",
        )
    if existing := places.yaml_files(folder).get(name.lower()):
        return existing
    if _DEVICES.match(name):  # on any system, since a home may move to another
        raise CoachError(
            f"{quoted(name)} cannot name a table: Windows keeps it for a device.",
            "Choose another name.",
        )
    return folder / f"{name.lower()}.yaml"
