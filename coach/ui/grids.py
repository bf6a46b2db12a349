"""Rows of the chart and the worth of each play, as the reports and a sitting both draw them."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache

from rich.console import Console
from rich.text import Text

from coach.game.cards import UPCARDS, rank_worth
from coach.game.money import averaged
from coach.practice.ports import ChartExcerpt, Highlight
from coach.strategy.chart import CODES, Cell, HandCondition, Row
from coach.strategy.explain import PlayFigures
from coach.strategy.prose import sentence_case, whens_in_words
from coach.ui.layout import QUIET, Block, drawn, quiet, text
from coach.ui.phrases import LEGEND

# Both ink and paper are set, so these read the same on light and dark terminals.
_STYLES = {
    "H": "color(16) on color(253)",
    "S": "color(16) on color(222)",
    "D": "color(16) on color(114)",
    "P": "color(16) on color(117)",
    "R": "color(16) on color(217)",
}
# With 16 colours, the nearest to two of those would be the same grey.
_BASIC_STYLES = {
    "H": "black on white",
    "S": "black on yellow",
    "D": "black on green",
    "P": "black on cyan",
    "R": "bright_white on red",
}
_LABEL_WIDTH = 6


def grid(
    heading: str,
    lines: Iterable[tuple[str, Row]],
    draw: Callable[[Cell], Text],
    cell_width: int = 3,
    label_width: int = _LABEL_WIDTH,
) -> Block:
    upcards = "".join(in_cell(rank_worth(upcard), cell_width) for upcard in UPCARDS)
    block = [Text.assemble((heading.ljust(label_width), "bold"), (upcards.rstrip(), QUIET))]
    for label, row in lines:
        cells = [draw(Cell(row, upcard)) for upcard in UPCARDS]
        block.append(Text.assemble(label.ljust(label_width), *cells))
    return block


def excerpt_strip(excerpt: ChartExcerpt) -> Block:
    """A row or three under their upcards, with one cell pointed at."""
    chart, marked = excerpt.chart, excerpt.cell

    def draw(cell: Cell) -> Text:
        code = chart[cell]
        if cell != marked:
            return code_cell(code)
        return text((drawn("▸") + code).ljust(3), f"bold underline {play_style(code)}")

    rows = [(row.label, row) for row in excerpt.rows]
    return special_heading(marked.row.when) + grid(marked.row.kind.title(), rows, draw)


def special_heading(when: HandCondition) -> Block:
    return quiet(sentence_case(whens_in_words([when]))) if any(when) else []


def highlighted(highlight: Highlight) -> Block:
    chart, cells, later = highlight

    def draw(cell: Cell) -> Text:
        if cell in cells:
            return code_cell(chart[cell])
        return text(in_cell("." if cell in later else chart[cell], 3), QUIET)

    rows = dict.fromkeys(cell.row for cell in cells)
    block = grid(cells[0].row.kind.title(), [(row.label, row) for row in rows], draw)
    shown = [Cell(row, upcard) for row in rows for upcard in UPCARDS]
    codes = dict.fromkeys(chart[cell] for cell in shown if cell not in later)
    meanings = (f"{code} {', or if you may not, '.join(CODES[code])}" for code in codes)
    key = text("; ".join(meanings), QUIET)
    if any(cell in later for cell in shown):
        key.append("; a dot comes later")
    return [text(f"{'You':<{_LABEL_WIDTH}} Dealer's upcard", QUIET), *block, key]


def codes_explained(codes: Iterable[str]) -> Text:
    return text("; ".join(f"{code} {LEGEND[code]}" for code in codes), QUIET)


def in_cell(word: str, width: int) -> str:
    """Padded to a cell's width. In the narrowest cells, 10 is written as T."""
    return f" {word if width > 2 else word.replace('10', 'T')}".ljust(width)


def code_cell(code: str) -> Text:
    return text(in_cell(code, 3), play_style(code))


def play_style(code: str) -> str:
    return (_STYLES if _has_many_colours() else _BASIC_STYLES)[code[0]]


@cache
def _has_many_colours() -> bool:
    return Console().color_system in ("256", "truecolor")


def prospect_table(prospects: Sequence[PlayFigures], bet: int) -> Block:
    rates = f"{'win':>5}{'push':>5}{'lose':>5}" if any(p.chances for p in prospects) else ""
    lines = [text(f"{'':<9}{rates}{'on average':>12}", QUIET)]
    for action, value, chances in prospects:
        shares = "".join(f"{share:>5.0%}" for share in chances or ())
        lines.append(text(f"{action:<9}{shares:<{len(rates)}}{averaged(value, bet):>12}"))
    return lines
