"""The grids of the chart screen, in any of its views."""

from collections.abc import Sequence
from math import ceil

from rich.text import Text

from coach.app.progress.player_chart import ChartLine, ChartSection
from coach.game.cards import UPCARDS, rank_worth
from coach.learning.stats import Tally
from coach.strategy.chart import CODES, SECTIONS, Cell
from coach.ui.grids import in_cell, play_style
from coach.ui.layout import ACCENT, BAD, GOOD, NEAR, QUIET, Block, drawn, flow, side_by_side, text
from coach.ui.screens.chart_cursor import ChartCursor, ChartView
from coach.ui.terminal.parts import scrolled_to

_GAP = 2  # columns between sections
_MARKED = "bold bright_white on blue"
_POINTED = "bold reverse magenta on bright_white"  # reversed, so that it shows without colour
_NOT_ASKED = (".", QUIET)
_ALL_RIGHT = ("✓", GOOD)
_MOSTLY_RIGHT = ("~", f"bold {NEAR}")
_OFTEN_MISSED = ("✗", f"bold {BAD}")
_MOSTLY = 2 / 3


def cell_width_for(sections: Sequence[ChartSection], width: int) -> int:
    """The widest that lets the three main sections stand side by side, or else any one fit."""
    for cell_width in (4, 3, 2):
        if width_needed(sections[: len(SECTIONS)], cell_width) <= width:
            return cell_width
    return 3 if all(width_needed([section], 3) <= width for section in sections) else 2


def width_needed(sections: Sequence[ChartSection], cell_width: int) -> int:
    cells = cell_width * len(UPCARDS)
    return sum(_label_width(one, cell_width) + cells + _GAP for one in sections) - _GAP


def sections_in_view(cursor: ChartCursor, width: int, cell_width: int) -> list[ChartSection]:
    """The cursor's section with those beside it. The special ones have pages of their own."""
    pages: list[list[ChartSection]] = []
    for section in cursor.chart.sections:
        is_alike = pages and pages[-1][0].is_special == section.is_special
        if is_alike and width_needed([*pages[-1], section], cell_width) <= width:
            pages[-1].append(section)
        else:
            pages.append([section])
    return next(page for page in pages if cursor.section in page)


def grids(
    cursor: ChartCursor, sections: Sequence[ChartSection], cell_width: int, height: int
) -> Block:
    """Side by side. If they are too tall, their lines scroll under their headings."""
    headings = side_by_side([_headings(cursor, one, cell_width) for one in sections], _GAP)
    lines = side_by_side(
        [[_line(cursor, one, line, cell_width) for line in one.lines] for one in sections], _GAP
    )
    return (
        headings
        + lines[scrolled_to(cursor.line_number, len(lines), max(height - len(headings), 3))]
    )


def legend(cursor: ChartCursor, width: int) -> Block:
    if cursor.view is ChartView.PLAYS:
        used = {code[0] for code in cursor.chart.table.chart.codes.values()}
        plays = {code[0]: actions[0] for code, actions in CODES.items() if code[0] in used}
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
    blocks = [
        [Text.assemble((drawn(mark), style), " ", (said, QUIET))] for mark, style, said in entries
    ]
    return flow(blocks, width, gap=2, spaced=False)


def _label_width(section: ChartSection, cell_width: int) -> int:
    labels = [line.label for line in section.lines]
    if not section.is_special:
        labels.append(section.title)
    return max(map(len, labels)) + (1 if cell_width > 2 else 0)


def _headings(cursor: ChartCursor, section: ChartSection, cell_width: int) -> Block:
    """The title and the upcards. A special section's title needs a line of its own."""
    label_width = _label_width(section, cell_width)
    line = Text.assemble((("" if section.is_special else section.title).ljust(label_width), "bold"))
    for upcard in UPCARDS:
        name = in_cell(rank_worth(upcard), cell_width)
        is_pointed = section is cursor.section and upcard == cursor.upcard
        line.append(name, f"bold {ACCENT}" if is_pointed else QUIET)
    return [text(section.title, "bold"), line] if section.is_special else [line]


def _line(cursor: ChartCursor, section: ChartSection, line: ChartLine, cell_width: int) -> Text:
    is_pointed = line is cursor.line
    label = line.label.ljust(_label_width(section, cell_width))
    drawing = Text.assemble((label, f"bold {ACCENT}" if is_pointed else ""))
    for upcard in UPCARDS:
        face, style = _face(cursor, line, upcard)
        lead = " "
        if Cell(line.row, upcard) in cursor.marked:
            lead, style = "*", _MARKED
        if is_pointed and upcard == cursor.upcard:
            lead, style = drawn("▸"), _POINTED
        drawing.append(f"{lead}{face}".ljust(cell_width)[:cell_width], style)
    return drawing


def _face(cursor: ChartCursor, line: ChartLine, upcard: int) -> tuple[str, str]:
    """What a cell shows, and in which style."""
    table = cursor.chart.table
    cell = Cell(line.row, upcard)
    if cell not in table.chart.codes:
        return " ", ""
    if cursor.view is ChartView.PLAYS:
        code = table.chart.as_played(cell, table.rules)
        return code, play_style(code)
    if cursor.view is ChartView.SPEED:
        return _speed(cursor.chart.seconds(line, upcard), cursor.chart.pace)
    mark, style = _accuracy(cursor.chart.record(line, upcard))
    return drawn(mark), style


def _accuracy(record: Tally) -> tuple[str, str]:
    if record.accuracy is None:
        return _NOT_ASKED
    if not record.misses:
        return _ALL_RIGHT
    return _MOSTLY_RIGHT if record.accuracy >= _MOSTLY else _OFTEN_MISSED


def _speed(seconds: float | None, pace: float | None) -> tuple[str, str]:
    """The seconds are rounded up, so that a slow cell never shows the pace itself."""
    if seconds is None:
        return _NOT_ASKED
    shown = max(ceil(seconds), 1)
    is_slow = pace is not None and seconds > pace
    return "+" if shown > 9 else str(shown), f"bold {BAD}" if is_slow else GOOD
