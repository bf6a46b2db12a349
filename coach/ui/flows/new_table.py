"""The steps of `coach table new`."""

from dataclasses import replace
from pathlib import Path

from coach.app.solutions import audit_of, house_edge
from coach.app.tables import SOLVERS, path_for_new, save_table, table_files
from coach.counting.indices import IndexedTable
from coach.errors import CoachError, located
from coach.formats.table_file import Written, complete_table, read_card
from coach.game.rule_words import parse_rules
from coach.storage import places
from coach.storage.settings import load_settings
from coach.strategy.audit import Audit, repaired
from coach.strategy.prose import row_list
from coach.ui import menus
from coach.ui.layout import say, show_page, text
from coach.ui.phrases import plural
from coach.ui.reports import json_reports
from coach.ui.reports.charts import audit_report
from coach.ui.streams import as_argument, emit, is_interactive


def create_table(
    name: str,
    shorthand: str | None,
    card: str | None,
    *,
    repair: bool,
    force: bool,
    json: bool,
    chosen: bool = False,
) -> None:
    asks = is_interactive() and not json
    path = path_for_new(name)
    written = Written() if card is None else read_card(places.expanded(card))
    if name.lower() in table_files() and not force:
        _confirm_replacing(name, asks)
    written = _with_rules(written, shorthand, asks)
    table, solved_rows = complete_table(written, name.lower(), str(card), SOLVERS)
    table = replace(table, title=name)
    audit = audit_of(table)
    save_table(table, path)

    if not json and written.rows is not None:
        if solved_rows:
            say(f"The card leaves out {row_list(solved_rows)}, so the solver filled those in.", "")
        show_page(lambda _: [*audit_report(table, audit, load_settings().bet), text()])
    if audit.wrong and asks and not repair:
        repair = menus.choose("Repair those cells?", {"Repair": True, "Keep as written": False})
    if repair := repair and bool(audit.wrong):
        table = replace(table, chart=repaired(table.chart, audit))
        save_table(table, path)

    if json:
        facts = {"file": str(path), "solved_rows": list(map(str, solved_rows)), "repaired": repair}
        emit(json_reports.audit(audit) | json_reports.table(table, house_edge(table)) | facts)
    else:
        _say_saved(table, path, audit, was_repaired=repair)
        if not chosen and table.name != load_settings().table:
            say(f"Make it yours with: coach table use {as_argument(table.name)}")


def _confirm_replacing(name: str, asks: bool) -> None:
    if not (asks and menus.confirm(f"The table {name} exists.", "Replace it", "Keep it")):
        raise CoachError(f"The table {name} exists.", "Choose another name, or add --force.")


def _with_rules(card: Written, shorthand: str | None, asks: bool) -> Written:
    if shorthand is not None:
        with located("--rules"):
            rules = parse_rules(shorthand)
        return card if rules == card.rules else card._replace(rules=rules, assumed=frozenset())
    if card.rules:
        return card
    if not asks:
        raise CoachError(
            "There is no terminal to ask for the rules.", 'Give them, like --rules "6D H17 DAS LS".'
        )
    rules, assumed = menus.ask_rules()
    return card._replace(rules=rules, assumed=assumed)


def _say_saved(table: IndexedTable, path: Path, audit: Audit, *, was_repaired: bool) -> None:
    if was_repaired:
        say(f"Repaired {plural(len(audit.wrong), 'cell')}.")
    elif audit.wrong:
        say("Your cells are kept as written. To repair them, import again with --repair --force.")
    say(
        f"Saved {table.title}: {table.key}, house edge {house_edge(table):.2%}.",
        f"File: {path}",
    )
