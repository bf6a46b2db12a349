"""Building, arranging and printing lines of styled text, in windows of 40 columns or more."""

import os
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from itertools import accumulate, zip_longest

from rich import get_console
from rich.console import Console
from rich.table import Table
from rich.text import Text

from coach.ui.streams import emit_json, is_interactive, replace_control_characters

Block = list[Text]  # lines of styled text, from top to bottom
Drawing = Callable[[int], Block]  # returns a page's lines, given the width in columns
MAX_PAGE_WIDTH = 80  # columns

# The terminal's own red, green and cyan are tuned to its background, light or dark.
GOOD = "green"
BAD = "red"
NEAR = "yellow"  # for a near miss, or a warning
ACCENT = "cyan"
QUIET = "dim"

# The ASCII character that stands in for each symbol that coach draws with.
_ASCII = str.maketrans("╭╮╰╯─━│░▓█♠♥♦♣✓✗▸·▏▎▍▌▋▊▉▁▂▃▄▅▆▇▔", "++++-=|/+#shdc+x>-   ####__..==#-")
_WANTS_ASCII: ContextVar[Callable[[], bool]] = ContextVar("wants_ascii", default=lambda: False)


def make_console() -> Console:
    """A rich console of the terminal's size, with markup, highlighting and emoji turned off."""
    console = Console(markup=False, highlight=False, emoji=False)
    console.size = window_size(console)
    return console


def window_size(console: Console) -> tuple[int, int]:
    """The terminal's columns and rows, or the console's if the output is not a terminal.

    The terminal is asked first because an exported COLUMNS may be stale.
    """
    with suppress(OSError, ValueError):
        size = os.get_terminal_size(sys.stdout.fileno())
        if size.columns and size.lines:
            return size.columns, size.lines
    return max(console.width, 1), max(console.height, 1)


def page_width(console: Console) -> int:
    """The number of columns that a printed page may fill: the console's, up to a limit."""
    return max(min(console.width, MAX_PAGE_WIDTH), 1)  # rich keeps a column back on Windows


@contextmanager
def ascii_preference(is_wanted: Callable[[], bool]) -> Iterator[None]:
    """Within the `with` block, draw symbols as ASCII whenever `is_wanted()` is true.

    `is_wanted` is not called until something has to be drawn.
    """
    token = _WANTS_ASCII.set(is_wanted)
    try:
        yield
    finally:
        _WANTS_ASCII.reset(token)


def is_ascii_only() -> bool:
    """Whether to draw in ASCII only, because the output is not Unicode or the player asked to."""
    encoding = (sys.stdout.encoding or "").lower()
    wants_ascii = _WANTS_ASCII.get()
    return not encoding.startswith("utf") or wants_ascii()


def glyphs_or_ascii(glyphs: str) -> str:
    """Return symbols such as `✓` unchanged, or their stand-ins if only ASCII may be drawn."""
    return glyphs.translate(_ASCII) if is_ascii_only() else glyphs


def text(words: str = "", style: str = "") -> Text:
    """Make a styled `Text` from a string, with any control characters replaced by spaces.

    The string is never read as markup, so this is safe for anything that a user wrote.
    """
    return Text(replace_control_characters(words), style)


def money_style(net: int) -> str:
    """The colour for an amount of money: green for a win, red for a loss and none for zero."""
    if net > 0:
        return GOOD
    return BAD if net < 0 else ""


def join_with_dots(*parts: str) -> str:
    """Join the parts that are not empty with a middle dot: `3/20 · streak 2`."""
    return glyphs_or_ascii(" · ").join(filter(None, parts))


def horizontal_bar(share: float, width: int) -> str:
    """A bar of block characters that fills `share` (from 0 to 1) of `width` columns."""
    return glyphs_or_ascii("█" * round(max(0.0, min(share, 1.0)) * width))


def vertical_bar_glyph(eighths: int, row: int) -> str:
    """The block character for one row of a vertical bar. Row 0 is the lowest.

    `eighths` is the height of the whole bar, in eighths of a row.
    """
    return glyphs_or_ascii(" ▁▂▃▄▅▆▇█"[max(0, min(eighths - 8 * row, 8))])


def truncate_line(line: Text, width: int) -> Text:
    """Cut a line to `width` columns, ending it with `...` if anything was cut off."""
    if line.cell_len <= width:
        return line
    start = line.copy()
    start.truncate(max(width - 3, 0))
    return start.append("..."[:width])


def fit_title(title: Text, width: int) -> Text:
    """Shorten a title to `width` columns, at a comma if possible and otherwise with `...`."""
    if title.cell_len <= width:
        return title
    comma = title.plain.rfind(", ", 0, width + 2)
    return truncate_line(title[:comma] if comma > 0 else title, width)


def left_and_right(left: Text, right: Text, width: int) -> Text:
    """One line with `left` and `right` at its two ends. `left` is shortened if both do not fit."""
    left = fit_title(left, max(width - right.cell_len - 2, 0))
    return Text.assemble(left, " " * (width - left.cell_len - right.cell_len), right)


def width_of(block: Block) -> int:
    """The width of the block's longest line, in terminal columns."""
    return max((line.cell_len for line in block), default=0)


def align_columns(rows: Iterable[Sequence[str | Text]], *specs: str) -> Block:
    """Lay rows of cells out in aligned columns, with one of `specs` for each column.

    A spec is `<` to align left or `>` to align right, and then any minimum width, as in `>8`.
    """
    table = Table.grid()
    for spec in specs:
        table.add_column(justify="left" if "<" in spec else "right", min_width=int(spec[1:] or 0))
    for row in rows:
        table.add_row(*(text(cell) if isinstance(cell, str) else cell for cell in row))
    rendered = Console(width=10 * MAX_PAGE_WIDTH).render_lines(table, pad=False)
    lines = []
    for segments in rendered:
        line = Text.assemble(*((segment.text, segment.style or "") for segment in segments))
        lines.append(line[: len(line.plain.rstrip())])
    return lines


def dim_texts(*headings: str) -> list[Text]:
    """Make a dim `Text` of each string."""
    return [text(heading, QUIET) for heading in headings]


def and_more_line(left_out: int) -> Block:
    """The line `and 3 more` that ends a list which was cut short. Empty if none was left out."""
    return dim_texts(f"  and {left_out} more") if left_out > 0 else []


def side_by_side(blocks: Sequence[Block], gap: int) -> Block:
    """Join blocks from left to right, level at the top and `gap` columns apart."""
    starts = list(accumulate((width_of(block) + gap for block in blocks), initial=0))
    lines = []
    for parts in zip_longest(*blocks):
        line = Text()
        for start, part in zip(starts, parts, strict=False):
            if part:
                line.append(" " * (start - line.cell_len)).append_text(part)
        lines.append(line)
    return lines


def flow_blocks(blocks: Iterable[Block], width: int, gap: int = 3, *, spaced: bool = True) -> Block:
    """Place blocks from left to right, starting a new row of them when the next would not fit.

    With `spaced`, a blank line separates the rows.
    """
    bands: list[list[Block]] = []
    used_width = width
    for block in blocks:
        used_width += gap + width_of(block)
        if used_width > width:
            bands.append([])
            used_width = width_of(block)
        bands[-1].append(block)
    rows = [side_by_side(band, gap) for band in bands]
    if spaced:
        return stack_blocks(*rows)
    return [line for row in rows for line in row]


def stack_blocks(*blocks: Block) -> Block:
    """Join blocks from top to bottom, a blank line apart. Empty blocks are skipped."""
    lines: Block = []
    for block in filter(None, blocks):
        if lines:
            lines.append(Text())
        lines += block
    return lines


def wrap_lines(block: Block, width: int) -> Block:
    """Word-wrap each line of the block that is wider than `width`."""
    lines = []
    for line in block:
        if line.cell_len <= width:
            lines.append(line)
        else:
            lines.extend(line.wrap(get_console(), width))
    return lines


def lay_out_page(console: Console, page: Drawing) -> Block:
    """The lines of a page, drawn and wrapped to fit the console."""
    width = page_width(console)
    return wrap_lines(page(width), width)


def show_page(page: Drawing) -> None:
    """Print a page to standard output, laid out for the terminal's width."""
    console = make_console()
    if lines := lay_out_page(console, page):
        console.print(Text("\n").join(lines), soft_wrap=True)


def show_summary(page: Drawing) -> None:
    """Print the summary that follows a run of questions.

    Where the questions were printed as plain lines, a blank line first sets the summary apart.
    """
    if not is_interactive():
        print()
    show_page(page)


def print_report(
    document: Callable[[], Mapping[str, object]], page: Drawing, *, json: bool
) -> None:
    """Print a report: the `document` as JSON if `json` is set, and otherwise the `page`."""
    if json:
        emit_json(document())
    else:
        show_page(page)


def print_lines(*lines: str | Text) -> None:
    """Print lines to standard output, wrapped to the terminal's width."""
    show_page(lambda _: [text(line) if isinstance(line, str) else line for line in lines])
