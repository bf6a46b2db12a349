"""The chart as it is filled in from memory, and the words for a row that has been marked."""

from collections.abc import Sequence
from itertools import groupby

from rich.text import Text

from coach.game.actions import Action
from coach.learning.answer import RowAnswer
from coach.notation.plays import ACTION_WORDS
from coach.strategy.chart import Cell, RowToRecall
from coach.strategy.prose import sentence_case, upcard_list
from coach.ui.grids import grid, in_cell, play_style, special_heading
from coach.ui.layout import ACCENT, BAD, QUIET, Block, drawn, text


def in_sections(rows: Sequence[RowToRecall]) -> list[list[RowToRecall]]:
    return [list(alike) for _, alike in groupby(rows, key=lambda r: (r.row.when, r.row.kind))]


def recall_grid(
    section: Sequence[RowToRecall],
    done: Sequence[RowAnswer],
    typing: tuple[RowToRecall, str] | None = None,
    cell_width: int = 3,
) -> Block:
    """A missed cell shows its right play. `typing` is the row in hand, and its letters so far."""
    faces: dict[Cell, Text] = {}
    for asked in section:
        for upcard in asked.upcards:
            faces[Cell(asked.row, upcard)] = text(in_cell(".", cell_width), QUIET)
    for answer in done:
        for upcard, letter, typed in answer.cells:
            faces[Cell(answer.asked.row, upcard)] = _marked(letter, typed, cell_width)
    if typing:
        asked, letters = typing
        for upcard, letter in zip(asked.upcards, letters.upper() + "_", strict=False):
            style = f"bold reverse {ACCENT}" if letter == "_" else "bold"
            faces[Cell(asked.row, upcard)] = text(in_cell(letter, cell_width), style)

    first = section[0].row
    title = first.kind.title()
    label_width = max(len(title), *(len(asked.label) for asked in section)) + cell_width - 2
    lines = [(asked.label, asked.row) for asked in section]
    blank = text(" " * cell_width)
    drawing = grid(title, lines, lambda cell: faces.get(cell, blank), cell_width, label_width)
    if typing:
        drawing[1 + section.index(typing[0])].stylize(f"bold {ACCENT}", 0, label_width)
    return special_heading(first.when) + drawing


def _marked(letter: str, typed: str, cell_width: int) -> Text:
    shown = letter.upper()
    if typed == letter:
        return text(in_cell(shown, cell_width), play_style(shown))
    return text((drawn("✗") + shown).ljust(cell_width), f"bold {BAD}")


def row_correction(answer: RowAnswer) -> str:
    """The plays in the cells that were missed: `Hard 12: the chart says hit against 2 and 3.`"""
    missed: dict[Action, list[int]] = {}
    for upcard, letter, typed in answer.cells:
        if typed != letter:
            missed.setdefault(ACTION_WORDS[letter], []).append(upcard)
    plays = [f"{play} against {upcard_list(upcards)}" for play, upcards in missed.items()]
    return f"{sentence_case(answer.asked.name)}: the chart says {'; '.join(plays)}."
