"""Put lists, numbers and parts of the chart into words, as a person would write them."""

from collections.abc import Sequence
from itertools import groupby

from coach.game.actions import Action
from coach.game.cards import ACE
from coach.strategy.chart import Cell, HandCondition, Row, RowKind


def upcard_list(upcards: list[int]) -> str:
    """List upcards in words, with the ace last: `2, 7 and 8`, or `3-6 and A`."""
    parts = _dashed_ranges(set(upcards) - {ACE})
    if ACE in upcards:
        parts.append("A")
    return join_words(parts)


def upcard_in_words(upcard: int) -> str:
    """An upcard with its article: `a 5`, `an 8` or `an ace`."""
    return {ACE: "an ace", 8: "an 8"}.get(upcard, f"a {upcard}")


def row_list(rows: list[Row]) -> str:
    """List chart rows in words: `hard 4-7, soft 12 and 8,8`."""
    plain_rows = [row for row in rows if not row.is_special]
    parts = [
        f"{kind} {run}"
        for kind in (RowKind.HARD, RowKind.SOFT)
        for run in _dashed_ranges({row.number for row in plain_rows if row.kind is kind})
    ]
    parts += [str(row) for row in plain_rows if row.kind is RowKind.PAIRS]
    if any(row.is_special for row in rows):
        parts.append("the special plays")
    return join_words(parts)


def cell_list(cells: Sequence[Cell]) -> str:
    """List chart cells in words, row by row: `hard 11 v 10; 8,8 v 10 and A`."""
    return "; ".join(
        f"{row.plain} v {upcard_list([cell.upcard for cell in row_cells])}{row.when}"
        for row, row_cells in groupby(cells, key=lambda cell: cell.row)
    )


def conditions_in_words(conditions: Sequence[HandCondition]) -> str:
    """Put conditions on a hand into words: `with 3 or 4 cards`, or `on a free hand`.

    A free hand is one that the house staked, in Free Bet.
    """
    parts = []
    for free, opening in ((False, "with"), (True, "on a free hand of")):
        group = sorted(condition for condition in conditions if condition.free is free)
        if HandCondition(free=True) in group:
            parts.append("on a free hand")
        elif group:
            counts = join_words([str(condition.cards) for condition in group], "or")
            or_more = " or more" if group[-1].or_more else ""
            parts.append(f"{opening} {counts} cards{or_more}")
    return ", and ".join(parts)


def ranges_in_words(numbers: list[int]) -> list[str]:
    """Sort numbers and write three or more in a row as a range: `["2 to 6", "8", "9"]`."""
    return [run.replace("-", " to ") for run in _dashed_ranges(set(numbers))]


def _dashed_ranges(numbers: set[int]) -> list[str]:
    """Sort numbers and write three or more in a row as a range: `["2-6", "8", "9"]`."""
    runs: list[list[int]] = []
    for number in sorted(numbers):
        if number - 1 in numbers:
            runs[-1].append(number)
        else:
            runs.append([number])
    parts = []
    for run in runs:
        if len(run) > 2:
            parts.append(f"{run[0]}-{run[-1]}")
        else:
            parts += map(str, run)
    return parts


def join_words(words: list[str], last: str = "and") -> str:
    """Join words as a sentence lists them: `a, b and c`. `last` goes before the final one."""
    all_but_final = ", ".join(words[:-1])
    parts = [part for part in (all_but_final, words[-1]) if part]
    return f" {last} ".join(parts)


def plural(count: int, noun: str) -> str:
    """A count with its noun: `1 hand`, `1,200 hands`."""
    ending = "" if count == 1 else "s"
    return f"{count:,} {noun}{ending}"


def verb_for(play: Action) -> str:
    """The verb for a play, as it goes before a hand: `stand on` 17, or `hit` 16."""
    return "stand on" if play is Action.STAND else play


def sentence_case(text: str) -> str:
    """Capitalise the first letter, and leave the rest as it is."""
    return text[:1].upper() + text[1:]


def format_signed(count: float) -> str:
    """Write a number with its sign, unless it is zero: `+2`, `-1.5` or `0`."""
    return f"{count:+g}" if count else "0"
