"""Drawing a row of cards, in three sizes."""

from collections.abc import Sequence
from enum import Enum, auto

from rich.text import Text

from coach.game.cards import Card
from coach.ui.layout import BAD, QUIET, Block, glyphs_or_ascii, is_ascii_only, side_by_side

_SUITS = {"s": "♠", "h": "♥", "d": "♦", "c": "♣"}
_COVERED_CARD_WIDTH = 4  # columns that show of a card under another
_LARGE_FACE_WIDTH = 9  # columns
# Each rank as a large character of three lines, which are separated by `/`.
_LARGE_RANKS = {
    "A": "┏━┓/┣━┫/╹ ╹",
    "2": "┏━┓/┏━┛/┗━╸",
    "3": "╺━┓/╺━┫/╺━┛",
    "4": "╻ ╻/┗━┫/  ╹",
    "5": "┏━╸/┗━┓/╺━┛",
    "6": "┏━╸/┣━┓/┗━┛",
    "7": "╺━┓/  ┃/  ╹",
    "8": "┏━┓/┣━┫/┗━┛",
    "9": "┏━┓/┗━┫/╺━┛",
    "10": "╻ ┏━┓/┃ ┃ ┃/╹ ┗━┛",
    "J": "  ╻/  ┃/┗━┛",
    "Q": "┏━┓/┃ ┃/┗━╋",
    "K": "╻┏╸/┣┻┓/╹ ╹",
}


class CardSize(Enum):
    LARGE = auto()
    USUAL = auto()
    ONE_LINE = auto()  # for a window with no room for drawings


def draw_cards(cards: Sequence[Card | None], size: CardSize, *, faded: bool = False) -> Block:
    """Draw a row of cards, in which None is a face-down card. With `faded`, they are dim.

    With no cards, the result is blank lines of the same height, which keep their place.
    """
    if not cards:
        return [Text() for _ in _DRAW_BY_SIZE[size]([None], faded=False)]
    return _DRAW_BY_SIZE[size](cards, faded=faded)


def _draw_large(cards: Sequence[Card | None], *, faded: bool) -> Block:
    """Draw large cards side by side, each seven lines high."""
    edge = "─" * _LARGE_FACE_WIDTH
    top = glyphs_or_ascii(f"╭{edge}╮")
    bottom = glyphs_or_ascii(f"╰{edge}╯")
    side = glyphs_or_ascii("│")
    drawings = []
    for card in cards:
        face = [
            Text.assemble(side, (glyphs_or_ascii(line), _card_style(card)), side)
            for line in _large_face(card)
        ]
        drawings.append([Text(top), *face, Text(bottom)])
    lines = side_by_side(drawings, 1)
    return [Text.assemble(line, style=QUIET) for line in lines] if faded else lines


def _large_face(card: Card | None) -> list[str]:
    """The five lines inside a large card's border. None gives the back of a card."""
    if card is None:
        return ["░" * _LARGE_FACE_WIDTH] * 5
    suit = _SUITS[card.suit]
    middle = ["", card.rank, ""] if is_ascii_only() else _LARGE_RANKS[card.rank].split("/")
    return [
        f"{card.rank}{suit}".ljust(_LARGE_FACE_WIDTH),
        *(line.center(_LARGE_FACE_WIDTH) for line in middle),
        f"{card.rank}{suit}".rjust(_LARGE_FACE_WIDTH),
    ]


def _draw_overlapping(cards: Sequence[Card | None], *, faded: bool) -> Block:
    """Draw cards four lines high, each partly covered by the next."""
    lines = [Text(style=QUIET if faded else "") for _ in range(4)]
    for place, card in enumerate(cards, start=1):
        is_covered = place < len(cards)
        visible_width = _COVERED_CARD_WIDTH if is_covered else None
        visible_face_width = _COVERED_CARD_WIDTH - 1 if is_covered else None
        face = (f"{card.rank:<4}", f" {_SUITS[card.suit]:<3}") if card else ("░░░░", "░░░░")
        lines[0].append(glyphs_or_ascii("╭────╮")[:visible_width])
        lines[3].append(glyphs_or_ascii("╰────╯")[:visible_width])
        for line, inside in zip(lines[1:3], face, strict=True):
            line.append(glyphs_or_ascii("│"))
            line.append(glyphs_or_ascii(inside)[:visible_face_width], _card_style(card))
            if not is_covered:
                line.append(glyphs_or_ascii("│"))
    return lines


def _draw_on_one_line(cards: Sequence[Card | None], *, faded: bool) -> Block:
    """Draw cards on a single line: `[K♠ 7♥]`."""
    faces = [
        Text(glyphs_or_ascii(card.rank + _SUITS[card.suit] if card else "░░"), _card_style(card))
        for card in cards
    ]
    return [Text.assemble("[", Text(" ").join(faces), "]", style=QUIET if faded else "")]


_DRAW_BY_SIZE = {
    CardSize.LARGE: _draw_large,
    CardSize.USUAL: _draw_overlapping,
    CardSize.ONE_LINE: _draw_on_one_line,
}


def _card_style(card: Card | None) -> str:
    """The style of a card's face: red for hearts and diamonds, and dim if it is face down."""
    if card is None:
        return QUIET
    return f"bold {BAD}" if card.suit in "hd" else "bold"
