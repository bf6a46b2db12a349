"""The chart as a place to work: look a play up, see your record, and mark hands to drill."""

from collections.abc import Mapping
from functools import partial

from coach.app.progress.player_chart import CellExplanation, PlayerChart
from coach.app.screens import MarkedCells
from coach.game.cards import UPCARDS
from coach.game.money import cash, priced
from coach.strategy.chart import SECTIONS, Cell
from coach.strategy.prose import plural, sentence_case, upcard_in_words, whens_in_words
from coach.ui.layout import BAD, QUIET, Block, dotted, flow, stacked, text, wrapped
from coach.ui.phrases import percent, seconds_up
from coach.ui.screens.chart_cursor import ChartCursor, ChartView
from coach.ui.screens.chart_grid import (
    cell_width_for,
    grids,
    legend,
    sections_in_view,
    width_needed,
)
from coach.ui.screens.pages import ROOMY, PageFrame
from coach.ui.terminal.parts import key_line
from coach.ui.terminal.window import PageSize


def chart_screen(pages: PageFrame, cursor: ChartCursor) -> MarkedCells | None:
    """With no cell marked, Enter takes the cursor's row and `f` its section. None is to go back."""
    while (key := pages.key(partial(_page, pages, cursor))) != "esc":
        if key in ("enter", "f"):
            lines = cursor.section.lines if key == "f" else [cursor.line]
            cells = cursor.marked or {cell for line in lines for cell in cursor.chart.cells(line)}
            cursor.marked = set()
            return MarkedCells(frozenset(cells), to_recall=key == "f")
        cursor.press(key)
    return None


def _page(pages: PageFrame, cursor: ChartCursor, room: PageSize) -> Block:
    sections = cursor.chart.sections
    cell_width = cell_width_for(sections, room.full_width)
    widest = width_needed(sections[: len(SECTIONS)], cell_width)
    if widest <= room.full_width:
        room = room._replace(width=max(room.width, widest))
    views = [f"[{view}]" if view is cursor.view else str(view) for view in ChartView]
    note = dotted(*views) if room.width >= ROOMY else f"[{cursor.view}]"
    body = partial(_body, cursor, room.width, cell_width)
    return pages.frame(room, "Your chart", body, _keys(cursor, room.width), note)


def _keys(cursor: ChartCursor, width: int) -> dict[str, str]:
    has_special = cursor.chart.sections[-1].is_special
    is_roomy = width >= ROOMY
    if is_roomy:
        keys = {"arrows": "move", "space": "mark cell", "r": "mark row", "u": "mark upcard"}
        keys |= {"tab": "change view", "n": "next section"}
    else:
        keys = {"space": "mark", "r": "row", "u": "upcard", "tab": "view", "n": "section"}
    if is_roomy and has_special:
        keys["n"] = "next section, special plays"
    drill = "drill marked" if cursor.marked else "drill row"
    return keys | {"enter": drill, "f": "fill in", "esc": "back"}


def _body(cursor: ChartCursor, width: int, cell_width: int, height: int) -> Block:
    key = legend(cursor, width)
    about = wrapped(_about_cell(cursor, in_full=width >= ROOMY), width)
    status = wrapped(_status(cursor, width), width)
    sections = sections_in_view(cursor, width, cell_width)
    room = height - len(key) - len(about) - len(status)
    return stacked(status + grids(cursor, sections, cell_width, room) + key, about)


def _about_cell(cursor: ChartCursor, *, in_full: bool) -> Block:
    chart = cursor.chart
    table = chart.table
    cell = Cell(cursor.line.row, cursor.upcard)
    plays = table.chart.plays(cell, table.rules)
    play = plays[0] if len(plays) == 1 else f"{plays[0]} if you may, or else {plays[1]}"
    hand = f"{cursor.line.name} against {upcard_in_words(cell.upcard)}"
    if cell.row.is_special:
        hand = f"{cell.row.plain} against {upcard_in_words(cell.upcard)}"
        hand += f", {whens_in_words([cell.row.when])}"
    lines = [text(f"{sentence_case(hand)}: {play}.", "bold")]
    if cell not in table.chart.codes:
        return [*lines, text("That is the usual play, so this cell is left empty.")]
    if why := chart.why(cell):
        lines.append(text(why.reason + (_cost(why, chart) if in_full else "")))
        if why.warning:
            lines.append(text(why.warning, f"bold {BAD}"))
    return [*lines, text(_record(cursor, with_row=in_full))]


def _cost(why: CellExplanation, chart: PlayerChart) -> str:
    if why.cost <= 0:  # the cell is right for its hands as a whole, but not for these cards
        return ""
    price = f"{priced(why.cost, chart.bet)} on a {cash(chart.bet)} bet"
    return f" With {','.join(why.hand.cards)}, choosing {why.next_best} costs {price}."


def _record(cursor: ChartCursor, *, with_row: bool) -> str:
    cell = cursor.chart.record(cursor.line, cursor.upcard)
    row = cursor.chart.record(cursor.line)
    said = "You have not been asked this yet."
    if cell.answers:
        seconds = cursor.chart.seconds(cursor.line, cursor.upcard)
        time = "" if seconds is None else f", in {seconds_up(seconds)}"
        said = f"You lately: {cell.right} of {cell.answers} right{time}."
    if with_row and row.answers:
        said += f" The whole row: {percent(row.accuracy or 0)} right."
    return said


def _status(cursor: ChartCursor, width: int) -> Block:
    """What is marked, or else the row that most needs work."""
    chart = cursor.chart
    if cursor.marked:
        return _with_key(f"{_counted(cursor.marked, chart)} marked.", {"x": "clears them"}, width)
    if cursor.view is ChartView.SPEED and chart.slow_cells:
        said = f"Slower than your {chart.pace:g} s: {_counted(chart.slow_cells, chart)}."
        return _with_key(said, {"w": "marks them to drill"}, width)
    line = cursor.worst_line
    if line is None:
        lacking = "times yet" if cursor.view is ChartView.SPEED else "recent misses"
        return [text(f"No {lacking} on this chart.", QUIET)]
    if cursor.view is ChartView.SPEED:
        said = f"Slowest row: {line.name}, {chart.mean_seconds(line):.1f} s a hand."
    else:
        accuracy = percent(chart.record(line).accuracy or 0)
        said = f"Weakest row: {line.name}, {accuracy} right lately."
    return _with_key(said, {"w": "marks it to drill"}, width)


def _counted(cells: set[Cell], chart: PlayerChart) -> str:
    """As they are drawn, where one line may stand for several rows."""
    lines = [line for section in chart.sections for line in section.lines]
    return plural(sum(Cell(line.row, up) in cells for line in lines for up in UPCARDS), "cell")


def _with_key(said: str, keys: Mapping[str, str], width: int) -> Block:
    return flow([[text(said)], key_line(keys, width)], width, spaced=False)
