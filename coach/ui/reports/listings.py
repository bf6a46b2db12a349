"""Lists of tables, drills and settings, and one table's rules."""

from collections.abc import Sequence
from math import ceil

from rich.text import Text

from coach.app.home import Home
from coach.app.progress.student import TripPlan
from coach.app.tables.assumptions import TableReport
from coach.game.money import cash
from coach.game.rule import Affects
from coach.game.rulebook import RULE_KEYS, rules_of_note
from coach.strategy.chart import Cell
from coach.strategy.prose import cell_list, plural
from coach.strategy.table import Table
from coach.ui.layout import ACCENT, QUIET, Block, columns, drawn, stacked, text
from coach.ui.phrases import trip_line
from coach.ui.reports.outlook import bullets

_CELLS_NAMED = 20


def table_list(tables: Sequence[tuple[Table, float]], current: str, width: int) -> Block:
    column = min(max(len(_short_name(table)) for table, _ in tables), 26) + 2
    lines = [text(f"  {'Table':<{column}}House edge", QUIET)]
    for table, edge in tables:
        chosen = table.name == current
        name = f"{drawn('▸') if chosen else ' '} {_short_name(table):<{column}}{edge:>10.2%}"
        line, rules = text(name, f"bold {ACCENT}" * chosen), text(f"  {table.key}", QUIET)
        lines += [line + rules] if width >= 70 else [line, rules]
    return stacked(lines, [text("Choose with: coach table use NAME", QUIET)])


def table_rules(found: TableReport, width: int) -> Block:
    table, rows = found.table, list[tuple[str, Text]]()
    for rule in rules_of_note(table.rules, table.assumed):
        value = rule.show(getattr(table.rules, rule.key))
        rows.append((rule.label, text(value + " *" * (rule.key in table.assumed), "bold")))
    rows += [("", text()), ("House edge by the chart", text(f"{found.house_edge:.4%}", "bold"))]
    note = "* Assumed, and not known for this table. Check it before you bet."
    return stacked(
        [text(table.title, "bold"), text(table.key, QUIET)],
        columns(rows, "<24", "<"),
        [text(note), text("If one has another usual value:"), *bullets(_what_hangs(found), width)]
        if table.assumed
        else [],
    )


def _what_hangs(found: TableReport) -> list[str]:
    said: list[str] = []
    for key, cells, cost, known in sorted(found.depends, key=lambda one: -one.cost):
        rule = RULE_KEYS[key]
        if rule.affects is Affects.PAYOUT and found.table.rules.pays_even_money:
            said.insert(0, f"{rule.label}: no cell changes, but 6:5 adds over 1% to the edge.")
        elif cells:
            said.append(f"{rule.label}: {_at_stake(cells, cost)}")
        elif not known:
            said.append(f"{rule.label}: not known, as the other cannot be solved exactly.")
    if len(said) < len(found.depends):
        said.append("The rest: no cell changes." if said else "No cell changes.")
    return said


def _at_stake(cells: list[Cell], cost: float) -> str:
    most = ceil(round(cost * 1e5, 6)) / 1e5  # rounded up, since it is a ceiling
    which = f" ({cell_list(cells)})" if len(cells) <= _CELLS_NAMED else ""
    changes = f"{plural(len(cells), 'cell')} {'changes' if len(cells) == 1 else 'change'}{which}"
    price = f"at most {most:.3%} of a bet" if most else "nothing"
    return f"{changes}. Playing as here costs {price}."


def settings_list(home: Home, trip: TripPlan | None) -> Block:
    settings = home.settings
    values = {
        "Table": home.table_name,
        "Usual bet": cash(settings.bet),
        "Totals": "shown" if settings.totals else "hidden",
        "Pace": f"{settings.pace:g} s a hand" if settings.pace else "no limit",
        "Drawing": "plain ASCII" if settings.ascii else None,
        "Count": settings.system,
        "Indices": settings.indices,
        "Folder": home.folder,
    }
    lines = [text(f"{label:<11}{value}") for label, value in values.items() if value is not None]
    return stacked(lines, [text(trip_line(trip))] if trip else [])


def _short_name(table: Table) -> str:
    return table.name if len(table.name) <= 26 else f"...{table.name[-23:]}"
