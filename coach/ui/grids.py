"""Drawing rows of the strategy chart and tables of each play's odds, for reports and practice."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache

from rich.console import Console
from rich.text import Text

from coach.game.cards import UPCARDS, rank_of_value
from coach.game.money import format_expected_value
from coach.practice.ports import ChartExcerpt, Highlight
from coach.strategy.chart import CODES, Cell, HandCondition, Row
from coach.strategy.explain import PlayFigures
from coach.strategy.prose import conditions_in_words, sentence_case
from coach.ui.layout import QUIET, Block, dim_texts, glyphs_or_ascii, text

# The colours of a cell, by the first letter of its code. Both the foreground and the background
# are set, so that they read the same on light and dark terminals.
_STYLES = {
    "H": "color(16) on color(253)",
    "S": "color(16) on color(222)",
    "D": "color(16) on color(114)",
    "P": "color(16) on color(117)",
    "R": "color(16) on color(217)",
}
# For a terminal with only 16 colours, where two of the colours above would become the same grey.
_BASIC_STYLES = {
    "H": "black on white",
    "S": "black on yellow",
    "D": "black on green",
    "P": "black on cyan",
    "R": "bright_white on red",
}
_LABEL_WIDTH = 6


def draw_grid(
    heading: str,
    lines: Iterable[tuple[str, Row]],
    draw: Callable[[Cell], Text],
    cell_width: int = 3,
    label_width: int = _LABEL_WIDTH,
) -> Block:
    """Draw chart rows under a line of upcards, calling `draw` for the text of each cell.

    Each of `lines` is a label and the row that it names.
    """
    upcards = "".join(pad_to_cell(rank_of_value(upcard), cell_width) for upcard in UPCARDS)
    block = [Text.assemble((heading.ljust(label_width), "bold"), (upcards.rstrip(), QUIET))]
    for label, row in lines:
        cells = [draw(Cell(row, upcard)) for upcard in UPCARDS]
        block.append(Text.assemble(label.ljust(label_width), *cells))
    return block


def draw_chart_excerpt(excerpt: ChartExcerpt) -> Block:
    """Draw a few rows of the chart under their upcards, with a pointer on one cell."""
    chart = excerpt.chart
    pointed_cell = excerpt.cell

    def draw(cell: Cell) -> Text:
        code = chart[cell]
        if cell != pointed_cell:
            return code_cell(code)
        return text((glyphs_or_ascii("▸") + code).ljust(3), f"bold underline {play_style(code)}")

    rows = [(row.label, row) for row in excerpt.rows]
    return special_row_heading(pointed_cell.row.when) + draw_grid(
        pointed_cell.row.kind.title(), rows, draw
    )


def special_row_heading(when: HandCondition) -> Block:
    """A heading that says which hands a chart row is limited to. Empty if it is for any hand.

    `when` may limit it to a number of cards, or to Free Bet hands that the house has staked.
    """
    return dim_texts(sentence_case(conditions_in_words([when]))) if any(when) else []


def draw_highlighted_rows(highlight: Highlight) -> Block:
    """Draw the chart rows that a lesson teaches, with its cells in colour and a legend below.

    Other cells are dim, and those that a later lesson teaches are shown as dots.
    """
    chart, cells, taught_later = highlight

    def draw(cell: Cell) -> Text:
        if cell in cells:
            return code_cell(chart[cell])
        return text(pad_to_cell("." if cell in taught_later else chart[cell], 3), QUIET)

    rows = dict.fromkeys(cell.row for cell in cells)
    block = draw_grid(cells[0].row.kind.title(), [(row.label, row) for row in rows], draw)
    shown = [Cell(row, upcard) for row in rows for upcard in UPCARDS]
    codes = dict.fromkeys(chart[cell] for cell in shown if cell not in taught_later)
    legend = code_legend(codes)
    if any(cell in taught_later for cell in shown):
        legend.append("; a dot is for a later lesson")
    return [text(f"{'You':<{_LABEL_WIDTH}} Dealer's upcard", QUIET), *block, legend]


def code_legend(codes: Iterable[str]) -> Text:
    """A legend for chart codes, such as `H hit; Dh double, or if you may not, hit`."""
    meanings = (f"{code} {', or if you may not, '.join(CODES[code])}" for code in codes)
    return text("; ".join(meanings), QUIET)


def pad_to_cell(word: str, width: int) -> str:
    """Pad a word to the width of a chart cell. In the narrowest cells, 10 is written as T."""
    if width <= 2:
        word = word.replace("10", "T")
    return f" {word}".ljust(width)


def code_cell(code: str) -> Text:
    """Draw one chart cell: a code such as `Dh`, in the colours of its play."""
    return text(pad_to_cell(code, 3), play_style(code))


def play_style(code: str) -> str:
    """The rich style that colours a chart code such as `Dh`, by its first-choice play."""
    return (_STYLES if _has_many_colours() else _BASIC_STYLES)[code[0]]


@cache
def _has_many_colours() -> bool:
    """Whether the terminal can show at least 256 colours."""
    return Console().color_system in ("256", "truecolor")


def play_odds_table(prospects: Sequence[PlayFigures], bet: int) -> Block:
    """A table of each play's chances to win, push and lose, and its average result on `bet`.

    `bet` is in cents.
    """
    has_chances = any(play.chances for play in prospects)
    headings = f"{'win':>5}{'push':>5}{'lose':>5}" if has_chances else ""
    lines = [text(f"{'':<9}{headings}{'on average':>12}", QUIET)]
    for action, value, chances in prospects:
        percents = "".join(f"{chance:>5.0%}" for chance in chances or ())
        lines.append(
            text(f"{action:<9}{percents:<{len(headings)}}{format_expected_value(value, bet):>12}")
        )
    return lines
