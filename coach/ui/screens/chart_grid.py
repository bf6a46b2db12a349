"""The grids of the chart screen, in any of its views."""

from collections.abc import Sequence
from math import ceil

from rich.text import Text

from coach.app.progress.player_chart import ChartLine, ChartSection
from coach.game.cards import UPCARDS, rank_of_value
from coach.learning.stats import Tally
from coach.strategy.chart import CODES, SECTIONS, Cell
from coach.ui.grids import pad_to_cell, play_style
from coach.ui.layout import (
    ACCENT,
    BAD,
    GOOD,
    NEAR,
    QUIET,
    Block,
    flow_blocks,
    glyphs_or_ascii,
    side_by_side,
    text,
)
from coach.ui.screens.chart_cursor import ChartCursor, ChartView
from coach.ui.terminal.parts import visible_slice

_GAP = 2  # columns between sections
_MARKED_STYLE = "bold bright_white on blue"
_CURSOR_STYLE = "bold reverse magenta on bright_white"  # reversed, so that it shows without colour
# The symbol and style of a cell, by the player's record on it.
_NOT_ASKED = (".", QUIET)
_ALL_RIGHT = ("✓", GOOD)
_MOSTLY_RIGHT = ("~", f"bold {NEAR}")
_OFTEN_MISSED = ("✗", f"bold {BAD}")
_MOSTLY_RIGHT_ACCURACY = 2 / 3  # the lowest accuracy that counts as mostly right


def cell_width_for(sections: Sequence[ChartSection], width: int) -> int:
    """The widest cell at which hard, soft and pairs fit side by side in `width`.

    If they never do, it is a cell width for showing one section at a time.
    """
    for cell_width in (4, 3, 2):
        if width_needed(sections[: len(SECTIONS)], cell_width) <= width:
            return cell_width
    return 3 if all(width_needed([section], 3) <= width for section in sections) else 2


def width_needed(sections: Sequence[ChartSection], cell_width: int) -> int:
    """The number of columns that these sections take up, side by side."""
    cells_width = cell_width * len(UPCARDS)
    return (
        sum(_label_width(section, cell_width) + cells_width + _GAP for section in sections) - _GAP
    )


def sections_in_view(cursor: ChartCursor, width: int, cell_width: int) -> list[ChartSection]:
    """The sections of the chart to draw: the cursor's, and those that share its page.

    Sections fill each page from left to right. Those only for Free Bet hands or for a number of
    cards never share a page with the ordinary hard, soft and pairs.
    """
    pages: list[list[ChartSection]] = []
    for section in cursor.chart.sections:
        is_alike = bool(pages) and pages[-1][0].is_special == section.is_special
        if is_alike and width_needed([*pages[-1], section], cell_width) <= width:
            pages[-1].append(section)
        else:
            pages.append([section])
    return next(page for page in pages if cursor.section in page)


def draw_sections(
    cursor: ChartCursor, sections: Sequence[ChartSection], cell_width: int, height: int
) -> Block:
    """Draw sections side by side. If they are too tall, their lines scroll under the headings."""
    heading_blocks = [_draw_headings(cursor, section, cell_width) for section in sections]
    line_blocks = [
        [_draw_line(cursor, section, line, cell_width) for line in section.lines]
        for section in sections
    ]
    headings = side_by_side(heading_blocks, _GAP)
    lines = side_by_side(line_blocks, _GAP)
    visible_rows = max(height - len(headings), 3)
    return headings + lines[visible_slice(cursor.line_number, len(lines), visible_rows)]


def legend(cursor: ChartCursor, width: int) -> Block:
    """Draw the key to the letters or symbols in the chart's current view."""
    if cursor.view is ChartView.PLAYS:
        used_letters = {code[0] for code in cursor.chart.table.chart.codes.values()}
        plays = {code[0]: actions[0] for code, actions in CODES.items() if code[0] in used_letters}
        entries = [(letter, play_style(letter), str(play)) for letter, play in plays.items()]
    elif cursor.view is ChartView.ACCURACY:
        entries = [
            (*_ALL_RIGHT, "all right"),
            (*_MOSTLY_RIGHT, "mostly right"),
            (*_OFTEN_MISSED, "often missed"),
            (*_NOT_ASKED, "not asked"),
        ]
    else:
        entries = [
            ("1-9", "", "seconds, rounded up"),
            ("+", "", "over 9"),
            (*_NOT_ASKED, "not timed"),
        ]
    if cursor.section.is_special:
        entries.append(("blank", "", "as usual"))
    blocks = [
        [Text.assemble((glyphs_or_ascii(mark), style), " ", (meaning, QUIET))]
        for mark, style, meaning in entries
    ]
    return flow_blocks(blocks, width, gap=2, spaced=False)


def _label_width(section: ChartSection, cell_width: int) -> int:
    """The number of columns for the row labels at the left of a section."""
    labels = [line.label for line in section.lines]
    if not section.is_special:
        labels.append(section.title)
    return max(map(len, labels)) + (1 if cell_width > 2 else 0)


def _draw_headings(cursor: ChartCursor, section: ChartSection, cell_width: int) -> Block:
    """Draw a chart section's title and upcards, highlighting the cursor's upcard.

    The title has a line of its own if the section is only for Free Bet hands or a number of cards.
    """
    label_width = _label_width(section, cell_width)
    inline_title = "" if section.is_special else section.title
    line = Text.assemble((inline_title.ljust(label_width), "bold"))
    for upcard in UPCARDS:
        name = pad_to_cell(rank_of_value(upcard), cell_width)
        is_pointed = section is cursor.section and upcard == cursor.upcard
        line.append(name, f"bold {ACCENT}" if is_pointed else QUIET)
    return [text(section.title, "bold"), line] if section.is_special else [line]


def _draw_line(
    cursor: ChartCursor, section: ChartSection, line: ChartLine, cell_width: int
) -> Text:
    """Draw one line of the chart: its label and its cells, with any marks and the cursor."""
    is_pointed = line is cursor.line
    label = line.label.ljust(_label_width(section, cell_width))
    drawing = Text.assemble((label, f"bold {ACCENT}" if is_pointed else ""))
    for upcard in UPCARDS:
        content, style = _cell_content(cursor, line, upcard)
        prefix = " "
        if Cell(line.row, upcard) in cursor.marked:
            prefix = "*"
            style = _MARKED_STYLE
        if is_pointed and upcard == cursor.upcard:
            prefix = glyphs_or_ascii("▸")
            style = _CURSOR_STYLE
        drawing.append(f"{prefix}{content}".ljust(cell_width)[:cell_width], style)
    return drawing


def _cell_content(cursor: ChartCursor, line: ChartLine, upcard: int) -> tuple[str, str]:
    """The text and style of one cell in the current view: its play, accuracy or speed."""
    table = cursor.chart.table
    cell = Cell(line.row, upcard)
    if cell not in table.chart.codes:
        return " ", ""
    if cursor.view is ChartView.PLAYS:
        code = table.chart.code_as_played(cell, table.rules)
        return code, play_style(code)
    if cursor.view is ChartView.SPEED:
        return _speed_symbol(cursor.chart.seconds(line, upcard), cursor.chart.pace)
    mark, style = _accuracy_symbol(cursor.chart.record(line, upcard))
    return glyphs_or_ascii(mark), style


def _accuracy_symbol(record: Tally) -> tuple[str, str]:
    """The symbol and style that show how often the player gets a cell right."""
    if record.accuracy is None:
        return _NOT_ASKED
    if not record.misses:
        return _ALL_RIGHT
    return _MOSTLY_RIGHT if record.accuracy >= _MOSTLY_RIGHT_ACCURACY else _OFTEN_MISSED


def _speed_symbol(seconds: float | None, pace: float | None) -> tuple[str, str]:
    """The digit and style that show the player's seconds on a cell: red if over the target `pace`.

    The seconds are rounded up, so that a slow cell never shows the target itself. Over 9 is `+`,
    and None gives the symbol for a cell not yet asked.
    """
    if seconds is None:
        return _NOT_ASKED
    shown = max(ceil(seconds), 1)
    is_slow = pace is not None and seconds > pace
    symbol = "+" if shown > 9 else str(shown)
    style = f"bold {BAD}" if is_slow else GOOD
    return symbol, style
