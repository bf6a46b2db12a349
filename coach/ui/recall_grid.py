"""Drawing the chart as the player fills it in from memory, and correcting a wrong row."""

from collections.abc import Sequence
from itertools import groupby

from rich.text import Text

from coach.game.actions import Action
from coach.learning.answer import RowAnswer
from coach.notation.plays import ACTION_WORDS
from coach.strategy.chart import Cell, RowToRecall
from coach.strategy.prose import sentence_case, upcard_list
from coach.ui.grids import draw_grid, pad_to_cell, play_style, special_row_heading
from coach.ui.layout import ACCENT, BAD, QUIET, Block, glyphs_or_ascii, text


def group_by_section(rows: Sequence[RowToRecall]) -> list[list[RowToRecall]]:
    """Group consecutive rows by their section of the chart: hard, soft or pairs.

    Rows that are only for Free Bet hands, or for a number of cards, form groups of their own.
    """
    groups = groupby(rows, key=lambda asked: (asked.row.when, asked.row.kind))
    return [list(section) for _, section in groups]


def recall_grid(
    section: Sequence[RowToRecall],
    done: Sequence[RowAnswer],
    typing: tuple[RowToRecall, str] | None = None,
    cell_width: int = 3,
) -> Block:
    """Draw one section of the chart that the player is filling in from memory.

    The rows that are `done` show the right play in each cell, with a cross where it was missed.
    `typing` is the row now being entered, and its letters so far.
    """
    cell_texts: dict[Cell, Text] = {}
    for asked in section:
        for upcard in asked.upcards:
            cell_texts[Cell(asked.row, upcard)] = text(pad_to_cell(".", cell_width), QUIET)
    for answer in done:
        for upcard, letter, typed in answer.cells:
            cell_texts[Cell(answer.asked.row, upcard)] = _graded_cell(letter, typed, cell_width)
    if typing:
        asked, letters = typing
        for upcard, letter in zip(asked.upcards, letters.upper() + "_", strict=False):
            style = f"bold reverse {ACCENT}" if letter == "_" else "bold"
            cell_texts[Cell(asked.row, upcard)] = text(pad_to_cell(letter, cell_width), style)

    first_row = section[0].row
    title = first_row.kind.title()
    label_width = max(len(title), *(len(asked.label) for asked in section)) + cell_width - 2
    lines = [(asked.label, asked.row) for asked in section]
    blank = text(" " * cell_width)
    drawing = draw_grid(
        title, lines, lambda cell: cell_texts.get(cell, blank), cell_width, label_width
    )
    if typing:
        drawing[1 + section.index(typing[0])].stylize(f"bold {ACCENT}", 0, label_width)
    return special_row_heading(first_row.when) + drawing


def _graded_cell(letter: str, typed: str, cell_width: int) -> Text:
    """Draw a graded cell: the right `letter`, with a cross before it if `typed` differs."""
    shown = letter.upper()
    if typed == letter:
        return text(pad_to_cell(shown, cell_width), play_style(shown))
    return text((glyphs_or_ascii("✗") + shown).ljust(cell_width), f"bold {BAD}")


def row_correction(answer: RowAnswer) -> str:
    """Give the right plays for a row's misses: `Hard 12: the chart says hit against 2 and 3.`"""
    missed: dict[Action, list[int]] = {}
    for upcard, letter, typed in answer.cells:
        if typed != letter:
            missed.setdefault(ACTION_WORDS[letter], []).append(upcard)
    plays = [f"{play} against {upcard_list(upcards)}" for play, upcards in missed.items()]
    return f"{sentence_case(answer.asked.name)}: the chart says {'; '.join(plays)}."
