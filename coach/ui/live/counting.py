"""Pictures for a counter: the discard tray, and a count gone through card by card."""

from collections.abc import Sequence

from rich.text import Text

from coach.practice.ports import Tagged, Tray
from coach.strategy.prose import signed
from coach.ui.layout import ACCENT, NEAR, QUIET, Block, drawn, text

_EIGHTHS = " ▏▎▍▌▋▊▉"
_TRAY_WIDTH = 28
_CARD_WIDTH = 4


def tray_line(tray: Tray) -> Text:
    """Full would be the whole shoe. Like a real one, it has no marks."""
    whole, part = divmod(round(8 * _TRAY_WIDTH * tray.discards / (52 * tray.decks)), 8)
    cards = drawn(("█" * whole + _EIGHTHS[part]).ljust(_TRAY_WIDTH)[:_TRAY_WIDTH])
    return Text.assemble((drawn("│"), QUIET), (cards, ACCENT), (drawn("│"), QUIET))


def tray_picture(tray: Tray) -> Block:
    top, bottom = (text(drawn(f"{a}{'─' * _TRAY_WIDTH}{b}"), QUIET) for a, b in ("╭╮", "╰╯"))
    return [text("Discard tray", QUIET), top, *[tray_line(tray)] * 3, bottom]


def replay_block(cards: Sequence[Tagged], width: int) -> Block:
    """Each card over its tag and the count so far. A long run leaves the tags out."""
    across = max((width - 6) // _CARD_WIDTH, 1)
    rows = ["card", "tag", "count"] if len(cards) <= 3 * across else ["card", "count"]
    lines = []
    for start in range(0, len(cards), across):
        for row in rows:
            line = Text.assemble((f"{row:<5}", QUIET))
            for card in cards[start : start + across]:
                marked = f"{'*' if card.suspect else ''}{card.rank}"
                cell = {"card": marked, "tag": signed(card.tag), "count": signed(card.running)}[row]
                style = (
                    QUIET
                    if row == "tag"
                    else ""
                    if row == "count"
                    else f"bold {NEAR if card.suspect else ''}"
                )
                line.append(f"{cell:>{_CARD_WIDTH}}", style)
            lines.append(line)
    return lines
