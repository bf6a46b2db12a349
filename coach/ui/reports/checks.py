"""How a chart differs from the solver's, and what was saved of a table."""

from collections.abc import Iterator

from rich.text import Text

from coach.app.tables.look_up import ChartCheckReport
from coach.app.tables.news import ImportedChart, TableSaved
from coach.game.money import cash, priced
from coach.strategy.audit import ChartAudit
from coach.strategy.prose import cell_list, plural, row_list
from coach.strategy.table import Table
from coach.ui.counting.indices import index_audit
from coach.ui.grids import code_cell
from coach.ui.layout import BAD, GOOD, Block, quiet, stacked, text
from coach.ui.reports.charts import line_for_each_cell


def check_report(found: ChartCheckReport, bet: int) -> Block:
    counting = found.counting
    indices = index_audit(counting.wrong, counting.bets.unit) if counting else []
    return stacked(audit_report(found.table, found.audit, bet), indices)


def audit_report(table: Table, audit: ChartAudit, bet: int) -> Block:
    solvers = "the best" if audit.best_house_edge <= audit.house_edge else "coach's"
    edges = [
        text(f"House edge by this chart  {audit.house_edge:.3%}"),
        text(f"House edge by {solvers:<12}{audit.best_house_edge:.3%}"),
    ]
    if audit.harmless:
        cells = cell_list(audit.harmless)
        edges.append(text(f"It differs from coach's chart on {cells}, and loses nothing by that."))
    if not audit.wrong:
        said = f"All {len(table.chart.codes)} cells of {table.title} agree with the solver."
        if audit.harmless:
            said = f"No cell of {table.title} is wrong."
        return stacked([text(said, GOOD)], edges)
    figures = {
        cell: Text("   ").join(
            [code_cell(written), code_cell(best), text(priced(cost, bet) + " *" * later)]
        )
        for cell, written, best, cost, later in audit.wrong
    }
    lines = line_for_each_cell("Yours Best  Cost", figures)
    lost = 100 * audit.cost
    notes = [f"Costs are per hand at {cash(bet)}. In all: {priced(lost, bet)} per 100 hands dealt."]
    if any(cell.in_fallback for cell in audit.wrong):
        notes.append("* Only when the first choice is not allowed.")
    headline = text(f"{plural(len(audit.wrong), 'wrong cell')} in {table.title}", f"bold {BAD}")
    return stacked([headline], lines, quiet(*notes), edges)


def card_report(card: ImportedChart, bet: int) -> Block:
    lines = [*audit_report(card.table, card.audit, bet), text()]
    if rows := card.solved_rows:
        filled = f"The card leaves out {row_list([*rows])}, so the solver filled those in."
        return [text(filled), text(), *lines]
    return lines


def saved_lines(saved: TableSaved) -> Iterator[str]:
    cells, plays = len(saved.audit.wrong), len(saved.indices.counting.wrong) if saved.indices else 0
    if saved.repaired:
        mended = [plural(n, noun) for n, noun in ((cells, "cell"), (plays, "index play")) if n]
        yield f"Repaired {' and '.join(mended)}."
    elif cells or plays:
        kept = f"Your {'cells' if cells else 'indices'} are kept as written."
        yield f"{kept} To repair them, import again with --repair --force."
    yield f"Saved {saved.table.title}: {saved.table.key}, house edge {saved.house_edge:.2%}."
    yield f"File: {saved.path}"
