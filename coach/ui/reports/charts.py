"""Strategy charts drawn in the terminal: a whole chart, or the cells in which two differ."""

from collections.abc import Iterable, Mapping
from itertools import groupby

from rich.text import Text

from coach.app.tables.look_up import ChartReport
from coach.strategy.audit import changed_cells
from coach.strategy.chart import SECTIONS, Cell
from coach.strategy.prose import format_signed, plural
from coach.strategy.table import Table
from coach.ui.grids import code_cell, draw_grid, special_row_heading
from coach.ui.layout import (
    QUIET,
    Block,
    dim_texts,
    flow_blocks,
    glyphs_or_ascii,
    side_by_side,
    stack_blocks,
    text,
    width_of,
)
from coach.ui.phrases import LEGEND, chart_notes, insurance_rule


def chart_report(report: ChartReport, width: int, *, blank: bool) -> Block:
    """Draw a table's strategy chart with its legend and notes. `blank` leaves the cells empty."""
    table, house_edge, strategy_at_count = report
    footnotes = []
    if strategy_at_count:
        count = format_signed(strategy_at_count.value)
        audience = f"This chart is for card counters, when the count is {count}."
        footnotes.append(text(f"{audience} For the ordinary one, run: coach chart"))
        caveat = strategy_at_count.counting.extreme_count_warning(strategy_at_count.value)
        if caveat:
            footnotes.append(text(caveat))
    special_plays = {} if blank else chart_notes(table)
    if special_plays:
        footnotes += [text(), *_special_plays_block(special_plays, width)]

    def draw_cell(cell: Cell) -> Text:
        return text(" _ ", QUIET) if blank else code_cell(table.chart[cell])

    hard, soft, pairs = (
        draw_grid(kind.title(), table.chart.printed_lines(kind), draw_cell) for kind in SECTIONS
    )
    legend = [
        *dim_texts("Rows are your hand, and columns", "are the dealer's upcard."),
        *_legend(table.chart.codes.values()),
        text(insurance_rule(table.chart)),
    ]
    title = _chart_heading(table, house_edge, width)
    two_column_width = 2 * len(hard[-1]) + 4
    if width < two_column_width:
        return stack_blocks(title, hard, soft, pairs, legend) + footnotes
    return (
        title
        + flow_blocks([stack_blocks(hard, legend), stack_blocks(soft, pairs)], width, gap=4)
        + footnotes
    )


def _special_plays_block(plays_by_heading: Mapping[str, list[str]], width: int) -> Block:
    """Lay out the plays that are listed below the chart, each group beside or under its heading.

    No play is broken across lines, unless it is longer than a whole line.
    """
    lines = []
    margin = max(map(len, plays_by_heading)) + 2
    for heading, plays in plays_by_heading.items():
        entries = [[text(f"{glyphs_or_ascii('·')} {play}")] for play in plays]
        if margin + max(map(width_of, entries)) <= width:
            label = [text(heading.ljust(margin), "bold")]
            flowed = flow_blocks(entries, width - margin, gap=2, spaced=False)
            lines += side_by_side([label, flowed], gap=0)
        else:
            lines += [text(heading, "bold"), *flow_blocks(entries, width, gap=2, spaced=False)]
    return lines


def _chart_heading(table: Table, house_edge: float, width: int) -> Block:
    """Show the table's title and its house edge, on one line if they fit."""
    parts = [text(table.title, "bold"), text(f"house edge {house_edge:.2%}")]
    return flow_blocks([[part] for part in parts], width, gap=2, spaced=False)


def chart_differences_report(here: Table, there: Table) -> Block:
    """List the chart cells that are played differently at two tables, with the play at each."""
    cells = changed_cells(here, there)
    if not cells:
        return [text(f"Every hand is played alike at {here.title} and {there.title}.")]
    heading = [
        text(f"{plural(len(cells), 'hand')} played differently", "bold"),
        text(f"Here  {here.title}"),
        text(f"There {there.title}"),
    ]
    codes_by_cell = {
        cell: [table.chart.code_as_played(cell, table.rules) for table in (here, there)]
        for cell in cells
    }
    figures = {
        cell: Text("   ").join(map(code_cell, codes)) for cell, codes in codes_by_cell.items()
    }
    return stack_blocks(
        heading,
        line_for_each_cell("Here  There", figures),
        _legend(code for codes in codes_by_cell.values() for code in codes),
    )


def line_for_each_cell(heading: str, figures: Mapping[Cell, Text]) -> Block:
    """List chart cells one to a line, each with its figures, under the column titles `heading`.

    Cells that apply only to Free Bet hands or to some number of cards go under a subheading that
    says so, which keeps the lines short.
    """
    lines = dim_texts(f"{'':<14}{heading}")
    for condition, cells in groupby(figures, key=lambda cell: cell.row.when):
        lines += special_row_heading(condition)
        lines += [Text.assemble(f"{cell.plain!s:<14}", figures[cell]) for cell in cells]
    return lines


def _legend(codes: Iterable[str]) -> Block:
    """Explain what the given chart codes mean. H, S and P share a line; others get one each."""
    used = set(codes)
    entries = {
        code: Text.assemble(code_cell(code), " ", LEGEND[code]) for code in LEGEND if code in used
    }
    on_one_line = [entries.pop(code) for code in "HSP" if code in entries]
    lines = [Text("  ").join(on_one_line)] if on_one_line else []
    return [*lines, *entries.values()]
