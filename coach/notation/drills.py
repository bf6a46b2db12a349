"""Parse the list of hands that a drill is asked to deal.

    hands  = rows, ...       hard 12-16, soft 13, 14, A,7, pairs
    rows   = a label, as in `rows` | the name of a section

A bare total belongs to the section that was named before it.
"""

import re
from collections.abc import Sequence

from coach.errors import CoachError, quoted
from coach.notation.rows import is_one_label, named_kind, parse_rows
from coach.notation.words import canonical_name, tidy
from coach.strategy.chart import INSURANCE_ROW, SECTIONS, Row, RowKind

_ROWS_BY_SECTION = {**SECTIONS, RowKind.INSURANCE: (INSURANCE_ROW,)}
ROW_REMEDY = "Write hands like hard16, hard12-16, soft18, A7 or 8,8."


def _is_bare_total(section: str, word: str) -> bool:
    """Whether the word is only a total or range, like `13` or `17+`, that has rows in `section`.

    `section` names a part of the chart. For "soft", `13` gives True and `5` gives False.
    """
    return bool(re.fullmatch(r"\d+(\+|-\d+)?", tidy(word)) and parse_rows(f"{section} {word}"))


def parse_drill_rows(label: str) -> tuple[Row, ...]:
    """Return the chart rows that a label (`hard 12-16`) or a section's name (`pairs`) covers.

    Raises `CoachError` if the label cannot be read, or covers no row with a decision.
    """
    for kind, section_rows in _ROWS_BY_SECTION.items():
        if kind == tidy(label):
            return section_rows
    rows = parse_rows(label)
    if rows is None:
        raise CoachError(f"{quoted(label)} is not a row of the chart.", ROW_REMEDY)
    if not rows:
        raise CoachError(
            f"{quoted(label)} is not a hand that needs a decision.",
            "The chart covers hard 4-20 and soft 12-20.",
        )
    return rows


def parse_hands(words: Sequence[str]) -> list[Row]:
    """Return the chart rows named by a list of hands that has already been split at its commas.

    That split also separates the two cards of `A,7`, so those are put together again.
    """
    remaining = [word.strip() for word in words]
    rows: list[Row] = []
    section = ""
    while remaining:
        label = remaining.pop(0)
        if _joins_next_word(label, remaining):
            label = f"{label},{remaining.pop(0)}"
        elif _is_bare_total(section, label):
            label = f"{section} {label}"
        section = named_kind(label) or ""
        rows += parse_drill_rows(label)
    return rows


def _joins_next_word(word: str, following: Sequence[str]) -> bool:
    """Whether this word and the next are two halves of one row's label, as `A` and `7` are.

    In `9, A,7` the 9 does not join the ace, because an ace starts a hand of its own.
    """
    if not following:
        return False
    if following[0].upper() == "A" and not word.upper().endswith("A") and len(following) > 1:
        return False
    return is_one_label(f"{word},{following[0]}")


def drill_labels(words: Sequence[str]) -> list[str]:
    """Group command-line words into one label for each drill.

    `soft 18` and `soft doubles` are each one drill, and `soft 17 18` is `soft 17` and `soft 18`.
    """
    labels: list[str] = []
    section = ""
    for typed in words:
        word = typed.rstrip(",") or typed
        if labels and tidy(word) in ("hands", "totals"):
            continue
        follows_a_section = bool(labels) and tidy(labels[-1]) in ("hard", "soft")
        if follows_a_section and canonical_name(word, ["doubles"]) == "doubles":
            labels[-1] += "-doubles"
            continue
        if follows_a_section and _is_bare_total(labels[-1], word):
            section = labels.pop()
        elif not _is_bare_total(section, word):
            section = ""
        labels.append(f"{section} {word}".lstrip())
    return labels
