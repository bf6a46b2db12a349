"""Drawing the discard tray, from which a counter judges the decks left.

The tray is full when the whole shoe is in it.
"""

from rich.text import Text

from coach.practice.ports import Tray
from coach.ui.layout import ACCENT, QUIET, Block, glyphs_or_ascii, text, vertical_bar_glyph

_PARTIAL_BLOCKS = " ▏▎▍▌▋▊▉"  # a column, filled by eighths
_MAX_HEIGHT = 8  # rows
_MAX_ROWS_PER_DECK = 4
_INNER_WIDTH = 4  # columns
_LINE_LENGTH = 28
STACK_WIDTH = _INNER_WIDTH + 4  # with its sides and a mark


def tray_stack(tray: Tray, *, marked: bool) -> Block:
    """Draw the discard tray upright. With `marked`, it has a numbered line at each whole deck.

    A real tray has no such lines.
    """
    rows_per_deck = min(_MAX_HEIGHT // tray.decks, _MAX_ROWS_PER_DECK)
    rows = rows_per_deck * tray.decks
    eighths = round(8 * rows_per_deck * tray.discards / 52)

    def mark(row: int) -> tuple[str, str]:
        """The deck number to write beside a row, if it has one, and its style."""
        decks, part = divmod(row, rows_per_deck)
        is_top_of_a_deck = decks > 0 and part == 0
        label = f"_{decks}" if marked and is_top_of_a_deck else ""
        return label, QUIET

    side = glyphs_or_ascii("│"), QUIET
    lines = [Text.assemble(("Used".center(_INNER_WIDTH + 2), QUIET), mark(rows))]
    for row in reversed(range(rows)):
        cards = vertical_bar_glyph(eighths, row) * _INNER_WIDTH
        lines.append(Text.assemble(side, (cards, ACCENT), side, mark(row)))
    return [*lines, text(f" {glyphs_or_ascii('▔' * _INNER_WIDTH)}", QUIET)]


def tray_line(tray: Tray) -> Text:
    """Draw the discard tray on one line, for plain output or a window too small for the stack."""
    eighths = round(8 * _LINE_LENGTH * tray.discards / (52 * tray.decks))
    whole, part = divmod(eighths, 8)
    cards = glyphs_or_ascii(
        ("█" * whole + _PARTIAL_BLOCKS[part]).ljust(_LINE_LENGTH)[:_LINE_LENGTH]
    )
    return Text.assemble(
        (f"Used {glyphs_or_ascii('│')}", QUIET), (cards, ACCENT), (glyphs_or_ascii("│"), QUIET)
    )
