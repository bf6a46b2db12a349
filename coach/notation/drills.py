"""The hands that a drill is asked to deal.

    hands  = rows, ...       hard 12-16, soft 13, 14, A,7, pairs
    rows   = a label, as in `rows` | the name of a section

A bare total belongs to the section that was named before it.
"""

import re
from collections.abc import Sequence

from coach.errors import CoachError, quoted
from coach.notation.rows import is_one_label, named_kind, parse_rows
from coach.notation.words import tidy, usual_name
from coach.strategy.chart import INSURANCE_ROW, SECTIONS, Row, RowKind

_GROUPS = {**SECTIONS, RowKind.INSURANCE: (INSURANCE_ROW,)}
ROW_REMEDY = "Write rows like hard16, hard12-16, soft18, A7 or 8,8."


def is_total(section: str, word: str) -> bool:
    return bool(re.fullmatch(r"\d+(\+|-\d+)?", tidy(word)) and parse_rows(f"{section} {word}"))


def rows_named(label: str) -> tuple[Row, ...]:
    if group := next((rows for kind, rows in _GROUPS.items() if kind == tidy(label)), None):
        return group
    rows = parse_rows(label)
    if rows is None:
        raise CoachError(f"{quoted(label)} is not a row of the chart.", ROW_REMEDY)
    if not rows:
        raise CoachError(
            f"{quoted(label)} holds no decision.", "The chart covers hard 4-20 and soft 12-20."
        )
    return rows


def parse_hands(words: Sequence[str]) -> list[Row]:
    """The rows that a line names, given its words as commas parted them.

    A comma also parts the two cards of `A,7`, so those are put together again.
    """
    left = [word.strip() for word in words]
    rows: list[Row] = []
    section = ""
    while left:
        label = left.pop(0)
        if _belong_together(label, left):
            label = f"{label},{left.pop(0)}"
        elif is_total(section, label):
            label = f"{section} {label}"
        section = named_kind(label) or ""
        rows += rows_named(label)
    return rows


def _belong_together(word: str, following: Sequence[str]) -> bool:
    """Whether this word and the next name one row. In `9, A,7` they do not: an ace leads."""
    if not following:
        return False
    if following[0].upper() == "A" and not word.upper().endswith("A") and len(following) > 1:
        return False
    return is_one_label(f"{word},{following[0]}")


def drill_labels(words: Sequence[str]) -> list[str]:
    """The words of a command line as labels: `soft 18` and `soft doubles` are each one drill."""
    labels: list[str] = []
    section = ""
    for word in (word.rstrip(",") or word for word in words):
        if labels and tidy(word) in ("hands", "totals"):
            continue
        follows_a_section = bool(labels) and tidy(labels[-1]) in ("hard", "soft")
        if follows_a_section and usual_name(word, ["doubles"]) == "doubles":
            labels[-1] += "-doubles"
            continue
        if follows_a_section and is_total(labels[-1], word):
            section = labels.pop()
        elif not is_total(section, word):
            section = ""
        labels.append(f"{section} {word}".lstrip())
    return labels
