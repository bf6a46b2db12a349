"""The lists of tables and of settings, and one table's rules."""

from collections.abc import Sequence
from math import ceil

from rich.text import Text

from coach.app.home import Home
from coach.app.progress.student import TripPlan
from coach.app.tables.assumptions import TableReport
from coach.game.money import cash
from coach.game.rule import Affects
from coach.game.rulebook import RULES_BY_KEY, rules_of_note
from coach.strategy.chart import Cell
from coach.strategy.prose import cell_list, plural
from coach.strategy.table import Table
from coach.ui.layout import (
    ACCENT,
    QUIET,
    Block,
    align_columns,
    dim_texts,
    glyphs_or_ascii,
    stack_blocks,
    text,
)
from coach.ui.phrases import trip_line
from coach.ui.reports.outlook import bullets

_MOST_CELLS_NAMED = 20  # any more are only counted


def table_list(tables: Sequence[tuple[Table, float]], current: str, width: int) -> Block:
    """List each table with its house edge and title, pointing at the one named `current`."""
    longest_name = max(len(_short_name(table)) for table, _ in tables)
    name_width = min(longest_name, 26) + 2
    lines = [text(f"  {'Table':<{name_width}}House edge", QUIET)]
    for table, edge in tables:
        is_current = table.name == current
        pointer = glyphs_or_ascii("▸") if is_current else " "
        style = f"bold {ACCENT}" if is_current else ""
        line = text(f"{pointer} {_short_name(table):<{name_width}}{edge:>10.2%}", style)
        title = text(f"  {table.title}", QUIET)
        if table.title.lower() == table.name.lower():
            lines.append(line)
        elif width >= 70:
            lines.append(line + title)
        else:
            lines += [line, title]
    return stack_blocks(
        lines,
        dim_texts(
            "To choose one, run: coach table use NAME",
            "To see its rules, run: coach table show NAME",
        ),
    )


def table_rules(report: TableReport, width: int) -> Block:
    """Show one table's rules and house edge, and what would change if an assumed rule is wrong."""
    table = report.table
    rows: list[tuple[str, Text]] = []
    for rule in rules_of_note(table.rules, table.assumed):
        value = rule.describe(getattr(table.rules, rule.key))
        if rule.key in table.assumed:
            value += " *"
        rows.append((rule.label, text(value, "bold")))
    rows += [("", text()), ("House edge by the chart", text(f"{report.house_edge:.4%}", "bold"))]
    footnotes = []
    if table.assumed:
        footnotes = [
            text("* coach only assumed this rule. Check it before you bet."),
            text("If an assumed rule turns out to be different:"),
            *bullets(_effects_of_wrong_assumptions(report), width),
        ]
    return stack_blocks(
        [text(table.title, "bold")],
        align_columns(rows, "<24", "<"),
        footnotes,
    )


def _effects_of_wrong_assumptions(report: TableReport) -> list[str]:
    """Say what would change in the chart if each assumed rule had another usual value."""
    sentences: list[str] = []
    for key, cells, cost, is_solvable in sorted(
        report.assumption_effects, key=lambda effect: -effect.cost
    ):
        rule = RULES_BY_KEY[key]
        if rule.affects is Affects.PAYOUT and report.table.rules.pays_even_money:
            sentences.insert(
                0, f"{rule.label}: no play changes, but 6:5 adds over 1% to the house edge."
            )
        elif cells:
            sentences.append(f"{rule.label}: {_describe_changed_cells(cells, cost)}")
        elif not is_solvable:
            sentences.append(f"{rule.label}: coach cannot work out what would change.")
    if len(sentences) < len(report.assumption_effects):
        sentences.append("The others change no play." if sentences else "No play changes.")
    return sentences


def _describe_changed_cells(cells: list[Cell], cost: float) -> str:
    """Say which chart cells another rule would change, and the most that ignoring it costs.

    `cost` is in bets a round, and is shown as a percentage. Only a short list of cells is named.
    """
    max_cost = ceil(round(cost * 1e5, 6)) / 1e5  # rounded up, since it is shown as "at most"
    verb = "changes" if len(cells) == 1 else "change"
    names = f" ({cell_list(cells)})" if len(cells) <= _MOST_CELLS_NAMED else ""
    price = f"at most {max_cost:.3%} of a bet" if max_cost else "nothing"
    return f"{plural(len(cells), 'play')} {verb}{names}. Keeping to this chart would cost {price}."


def settings_list(home: Home, trip: TripPlan | None) -> Block:
    """List the player's settings, and their planned trip if they have one."""
    settings = home.settings
    values = {
        "Table": home.table_name,
        "Usual bet": cash(settings.bet),
        "Totals": "shown" if settings.totals else "hidden",
        "Pace": f"aim for {settings.pace:g} s a hand" if settings.pace else "no limit",
        "Drawing": "plain ASCII" if settings.ascii else None,
        "Counting": settings.system,
        "Indices": settings.indices,
        "Folder": home.folder,
    }
    lines = [text(f"{label:<11}{value}") for label, value in values.items() if value is not None]
    how_to_change = dim_texts("To see how to change them, run: coach settings --help")
    return stack_blocks(lines, [text(trip_line(trip))] if trip else [], how_to_change)


def _short_name(table: Table) -> str:
    """Return the table's name, cut to 26 characters by dropping its start."""
    return table.name if len(table.name) <= 26 else f"...{table.name[-23:]}"
