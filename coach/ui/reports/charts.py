"""Charts in the terminal: whole, one row at a time, or only where they differ."""

from collections.abc import Iterable, Mapping
from itertools import groupby

from rich.text import Text

from coach.app.tables.look_up import ChartReport
from coach.strategy.audit import changed_cells
from coach.strategy.chart import SECTIONS, Cell
from coach.strategy.prose import plural
from coach.strategy.table import Table
from coach.ui.grids import code_cell, grid, special_heading
from coach.ui.layout import (
    QUIET,
    Block,
    drawn,
    flow,
    quiet,
    side_by_side,
    stacked,
    text,
    width_of,
)
from coach.ui.phrases import LEGEND, chart_notes, insurance_rule


def chart_report(found: ChartReport, width: int, *, blank: bool) -> Block:
    table, house_edge, at = found
    rough = at and at.counting.roughness(at.value)
    note = [text(rough)] if rough else []
    if notes := {} if blank else chart_notes(table):
        note += [text(), *_notes(notes, width)]

    def draw(cell: Cell) -> Text:
        return text(" _ ", QUIET) if blank else code_cell(table.chart[cell])

    hard, soft, pairs = (grid(kind.title(), table.chart.bands(kind), draw) for kind in SECTIONS)
    legend = [*_legend(table.chart.codes.values()), text(insurance_rule(table.chart))]
    title = _heading(table, f"house edge {house_edge:.2%}", width)
    if width < 2 * len(hard[-1]) + 4:
        return stacked(title, hard, soft, pairs, legend) + note
    return title + flow([stacked(hard, legend), stacked(soft, pairs)], width, gap=4) + note


def _notes(notes: Mapping[str, list[str]], width: int) -> Block:
    """No play is broken across lines, unless it is longer than one."""
    lines, margin = [], max(map(len, notes)) + 2
    for heading, plays in notes.items():
        entries = [[text(f"{drawn('·')} {play}")] for play in plays]
        label = [text(heading.ljust(margin), "bold")]
        if margin + max(map(width_of, entries)) <= width:
            lines += side_by_side([label, flow(entries, width - margin, 2, spaced=False)], 0)
        else:
            lines += [text(heading, "bold"), *flow(entries, width, 2, spaced=False)]
    return lines


def _heading(table: Table, note: str, width: int) -> Block:
    parts = [
        text(table.title, "bold"),
        text(table.key * (table.key != table.title), QUIET),
        text(note),
    ]
    return flow([[part] for part in parts if part], width, gap=2, spaced=False)


def differences(here: Table, there: Table) -> Block:
    if not (cells := changed_cells(here, there)):
        return [text(f"Every cell is played alike at {here.title} and {there.title}.")]
    names = [f"{label:<6}{table.title}" for label, table in (("Here", here), ("There", there))]
    codes = {cell: [t.chart.as_played(cell, t.rules) for t in (here, there)] for cell in cells}
    lines = line_for_each_cell(
        "Here  There",
        {cell: Text("   ").join(map(code_cell, both)) for cell, both in codes.items()},
    )
    return stacked(
        [text(f"{plural(len(cells), 'cell')} played differently", "bold"), *map(text, names)],
        lines,
        _legend(code for both in codes.values() for code in both),
    )


def line_for_each_cell(heading: str, figures: Mapping[Cell, Text]) -> Block:
    """A line for each cell. The special ones come under headings, so that the lines stay short."""
    lines = quiet(f"{'':<14}{heading}")
    for when, cells in groupby(figures, key=lambda cell: cell.row.when):
        lines += special_heading(when)
        lines += [Text.assemble(f"{cell.plain!s:<14}", figures[cell]) for cell in cells]
    return lines


def _legend(codes: Iterable[str]) -> Block:
    used = set(codes)
    entries = {
        code: Text.assemble(code_cell(code), " ", LEGEND[code]) for code in LEGEND if code in used
    }
    single = [entries.pop(code) for code in "HSP" if code in entries]
    return [Text("  ").join(single), *entries.values()] if single else list(entries.values())
