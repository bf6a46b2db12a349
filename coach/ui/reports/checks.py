"""Reports on how a player's chart differs from the solver's, and on saving a table."""

from collections.abc import Iterator

from rich.text import Text

from coach.app.tables.look_up import ChartCheckReport
from coach.app.tables.news import ImportedChart, TableSaved
from coach.game.money import cash, format_cost
from coach.game.shorthand import rules_on_one_line
from coach.strategy.audit import ChartAudit
from coach.strategy.prose import cell_list, plural, row_list
from coach.strategy.table import Table
from coach.ui.counting.indices import wrong_indices_block
from coach.ui.grids import code_cell, code_legend
from coach.ui.layout import BAD, GOOD, Block, dim_texts, stack_blocks, text
from coach.ui.reports.charts import line_for_each_cell


def chart_check_report(report: ChartCheckReport, bet: int) -> Block:
    """Show where a table's chart, and any index plays of its own, differ from the solver's.

    The costs of the chart's wrong cells are shown as money on a bet of `bet` cents.
    """
    counting = report.counting
    indices = wrong_indices_block(counting.wrong_indices, counting.bets.unit) if counting else []
    return stack_blocks(audit_report(report.table, report.audit, bet), indices)


def audit_report(table: Table, audit: ChartAudit, bet: int) -> Block:
    """List a chart's wrong cells with their costs, and compare its house edge with the solver's.

    Costs are shown as money on a bet of `bet` cents.
    """
    solver_label = "the best" if audit.best_house_edge <= audit.house_edge else "coach's"
    edges = [
        text(f"House edge with this chart  {audit.house_edge:.3%}"),
        text(f"House edge with {solver_label:<12}{audit.best_house_edge:.3%}"),
    ]
    if audit.harmless:
        cells = cell_list(audit.harmless)
        edges.append(text(f"It differs from coach's chart on {cells}, and loses nothing by that."))
    if not audit.wrong:
        message = f"All {len(table.chart.codes)} plays in the chart of '{table.title}' are right."
        if audit.harmless:
            message = f"No play in the chart of '{table.title}' is wrong."
        return stack_blocks([text(message, GOOD)], edges)
    figures = {}
    for cell, written, best, cost, in_fallback in audit.wrong:
        price = format_cost(cost, bet)
        if in_fallback:
            price += " *"
        figures[cell] = Text("   ").join([code_cell(written), code_cell(best), text(price)])
    lines = line_for_each_cell("Yours Best  Cost", figures)
    total = format_cost(100 * audit.cost, bet)
    notes = [f"Costs are per hand at {cash(bet)}. In all: {total} per 100 hands dealt."]
    if any(cell.in_fallback for cell in audit.wrong):
        notes.append("* Only when the first choice is not allowed.")
    headline = text(
        f"{plural(len(audit.wrong), 'wrong play')} in the chart of '{table.title}'", f"bold {BAD}"
    )
    codes = dict.fromkeys(code for cell in audit.wrong for code in (cell.written, cell.best))
    return stack_blocks([headline], [*lines, code_legend(codes)], dim_texts(*notes), edges)


def imported_card_report(card: ImportedChart, bet: int) -> Block:
    """Report on an imported strategy card: its wrong cells, and any rows the solver filled in.

    The costs of wrong cells are shown as money on a bet of `bet` cents.
    """
    lines = [*audit_report(card.table, card.audit, bet), text()]
    if rows := card.solved_rows:
        filled = f"Your chart leaves out {row_list([*rows])}, so coach filled those in."
        return [text(filled), text(), *lines]
    return lines


def table_saved_lines(saved: TableSaved) -> Iterator[str]:
    """Yield the lines that confirm a table was saved, and say if its mistakes were repaired."""
    wrong_cells = len(saved.audit.wrong)
    wrong_indices = len(saved.indices.counting.wrong_indices) if saved.indices else 0
    if saved.repaired:
        repairs = []
        if wrong_cells:
            repairs.append(plural(wrong_cells, "play"))
        if wrong_indices:
            repairs.append(plural(wrong_indices, "index play"))
        yield f"Repaired {' and '.join(repairs)}."
    elif wrong_cells or wrong_indices:
        kept = f"Your {'plays' if wrong_cells else 'index plays'} are kept as written."
        yield f"{kept} To repair them, run the same command again with --repair --force."
    yield f"Saved {saved.table.title}. Its house edge is {saved.house_edge:.2%}."
    yield f"Rules: {rules_on_one_line(saved.table.rules)}."
    yield f"File: {saved.path}"
