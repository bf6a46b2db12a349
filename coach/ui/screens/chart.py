"""The chart as a place to work: look a play up, see your record, and mark hands to drill."""

from collections.abc import Mapping
from functools import partial

from coach.app.progress.player_chart import CellExplanation, PlayerChart
from coach.app.screens import MarkedCells
from coach.game.cards import UPCARDS
from coach.game.money import cash, format_cost
from coach.strategy.chart import SECTIONS, Cell
from coach.strategy.prose import conditions_in_words, plural, sentence_case, upcard_in_words
from coach.ui.layout import (
    BAD,
    QUIET,
    Block,
    flow_blocks,
    join_with_dots,
    stack_blocks,
    text,
    wrap_lines,
)
from coach.ui.phrases import format_seconds_rounded_up, percent
from coach.ui.screens.chart_cursor import ChartCursor, ChartView
from coach.ui.screens.chart_grid import (
    cell_width_for,
    draw_sections,
    legend,
    sections_in_view,
    width_needed,
)
from coach.ui.screens.pages import WIDE_PAGE_WIDTH, PageFrame
from coach.ui.terminal.parts import key_line
from coach.ui.terminal.window import PageSize


def chart_screen(pages: PageFrame, cursor: ChartCursor) -> MarkedCells | None:
    """Let the player browse the chart, and return the cells they choose, or None on Escape.

    Enter chooses the marked cells to drill, and `f` chooses them to fill in from memory. With no
    cell marked, Enter takes the cursor's row and `f` its whole section.
    """
    page = partial(_draw_page, pages, cursor)
    while (key := pages.ask_for_key(page)) != "esc":
        if key in ("enter", "f"):
            lines = cursor.section.lines if key == "f" else [cursor.line]
            cells = cursor.marked or {cell for line in lines for cell in cursor.chart.cells(line)}
            cursor.marked = set()
            return MarkedCells(frozenset(cells), to_recall=key == "f")
        cursor.press(key)
    return None


def _draw_page(pages: PageFrame, cursor: ChartCursor, size: PageSize) -> Block:
    """Draw the chart screen, widened if that lets hard, soft and pairs stand side by side."""
    sections = cursor.chart.sections
    cell_width = cell_width_for(sections, size.full_width)
    main_sections_width = width_needed(sections[: len(SECTIONS)], cell_width)
    if main_sections_width <= size.full_width:
        size = size._replace(width=max(size.width, main_sections_width))
    views = [f"[{view}]" if view is cursor.view else str(view) for view in ChartView]
    note = join_with_dots(*views) if size.width >= WIDE_PAGE_WIDTH else f"[{cursor.view}]"
    body = partial(_draw_body, cursor, size.width, cell_width)
    return pages.lay_out(size, "Your chart", body, _key_labels(cursor, size.width), note)


def _key_labels(cursor: ChartCursor, width: int) -> dict[str, str]:
    """The chart screen's keys and their labels, which are shorter in a narrow window."""
    has_special = cursor.chart.sections[-1].is_special
    is_wide = width >= WIDE_PAGE_WIDTH
    if is_wide:
        keys = {"arrows": "move", "space": "mark cell", "r": "mark row", "u": "mark upcard"}
        keys |= {"tab": "change view", "n": "next section"}
    else:
        keys = {"space": "mark", "r": "row", "u": "upcard", "tab": "view", "n": "section"}
    if is_wide and has_special:
        keys["n"] = "next section, special plays"
    drill = "drill marked" if cursor.marked else "drill row"
    return keys | {
        "enter": drill,
        "f": "fill in from memory" if is_wide else "fill in",
        "esc": "back",
    }


def _draw_body(cursor: ChartCursor, width: int, cell_width: int, height: int) -> Block:
    """Draw the status line, the grids, their legend, and the details of the cursor's cell."""
    legend_lines = legend(cursor, width)
    details = wrap_lines(_describe_cell(cursor, in_full=width >= WIDE_PAGE_WIDTH), width)
    status = wrap_lines(_status_line(cursor, width), width)
    sections = sections_in_view(cursor, width, cell_width)
    grid_height = height - len(legend_lines) - len(details) - len(status)
    return stack_blocks(
        status + draw_sections(cursor, sections, cell_width, grid_height) + legend_lines, details
    )


def _describe_cell(cursor: ChartCursor, *, in_full: bool) -> Block:
    """Describe the cell under the cursor: its play, the reason, and the player's record.

    `in_full` adds the cost of the next best play, and the record for the whole row.
    """
    chart = cursor.chart
    table = chart.table
    cell = Cell(cursor.line.row, cursor.upcard)
    plays = table.chart.plays(cell, table.rules)
    play = plays[0] if len(plays) == 1 else f"{plays[0]} if you may, or else {plays[1]}"
    hand = f"{cursor.line.name} against {upcard_in_words(cell.upcard)}"
    if cell.row.is_special:
        hand = f"{cell.row.plain} against {upcard_in_words(cell.upcard)}"
        hand += f", {conditions_in_words([cell.row.when])}"
    lines = [text(f"{sentence_case(hand)}: {play}.", "bold")]
    if cell.row.when.free:
        lines.append(
            text("This table pays for most of your splits. The new hand is called a free hand.")
        )
    if cell not in table.chart.codes:
        return [*lines, text("That is the usual play, so this cell is left empty.")]
    if explanation := chart.explain_cell(cell):
        cost = _cost_sentence(explanation, chart) if in_full else ""
        lines.append(text(explanation.reason + cost))
        if explanation.warning:
            lines.append(text(explanation.warning, f"bold {BAD}"))
    return [*lines, text(_describe_record(cursor, with_row=in_full))]


def _cost_sentence(explanation: CellExplanation, chart: PlayerChart) -> str:
    """A sentence to append, on what a cell's next best play costs. Empty if it costs nothing."""
    if explanation.cost <= 0:  # the cell is right for its hands as a whole, but not for these cards
        return ""
    price = f"{format_cost(explanation.cost, chart.bet)} on a {cash(chart.bet)} bet"
    return (
        f" With {','.join(explanation.hand.cards)}, choosing {explanation.next_best} costs {price}."
    )


def _describe_record(cursor: ChartCursor, *, with_row: bool) -> str:
    """Say how the player has lately done on the cursor's cell, and if asked on its whole row."""
    cell_record = cursor.chart.record(cursor.line, cursor.upcard)
    row_record = cursor.chart.record(cursor.line)
    summary = "You have not been asked this yet."
    if cell_record.answers:
        seconds = cursor.chart.seconds(cursor.line, cursor.upcard)
        time = "" if seconds is None else f", in {format_seconds_rounded_up(seconds)}"
        summary = f"Lately you got {cell_record.right} of {cell_record.answers} right{time}."
    if with_row and row_record.answers:
        summary += f" In the whole row you got {percent(row_record.accuracy or 0)}."
    return summary


def _status_line(cursor: ChartCursor, width: int) -> Block:
    """The line above the chart: how many cells are marked, or else what most needs practice."""
    chart = cursor.chart
    if cursor.marked:
        return _message_with_keys(
            f"{_cell_count_text(cursor.marked, chart)} marked.", {"x": "clears them"}, width
        )
    if cursor.view is ChartView.SPEED and chart.slow_cells:
        message = f"You take over {chart.pace:g} s on {_cell_count_text(chart.slow_cells, chart)}."
        return _message_with_keys(message, {"w": "marks them to drill"}, width)
    line = cursor.worst_line
    if line is None:
        lacking = "times yet" if cursor.view is ChartView.SPEED else "recent mistakes"
        return [text(f"No {lacking} on this chart.", QUIET)]
    if cursor.view is ChartView.SPEED:
        message = f"Slowest row: {line.name}, {chart.mean_seconds(line):.1f} s a hand."
    else:
        accuracy = percent(chart.record(line).accuracy or 0)
        message = f"Weakest row: {line.name}, {accuracy} right lately."
    return _message_with_keys(message, {"w": "marks it to drill"}, width)


def _cell_count_text(cells: set[Cell], chart: PlayerChart) -> str:
    """Count cells as they are drawn, as `3 cells`. Rows that share one line count once."""
    lines = [line for section in chart.sections for line in section.lines]
    count = sum(Cell(line.row, upcard) in cells for line in lines for upcard in UPCARDS)
    return plural(count, "cell")


def _message_with_keys(message: str, keys: Mapping[str, str], width: int) -> Block:
    """A message followed by the keys that act on it, on one line if they fit."""
    return flow_blocks([[text(message)], key_line(keys, width)], width, spaced=False)
