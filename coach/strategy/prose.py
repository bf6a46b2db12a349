"""Lists as a person would write them."""

from collections.abc import Sequence
from itertools import groupby

from coach.game.actions import Action
from coach.game.cards import ACE
from coach.strategy.chart import Cell, HandCondition, Row, RowKind


def upcard_list(upcards: list[int]) -> str:
    """`2, 7 and 8` or `3-6`."""
    return listed(_runs(set(upcards) - {ACE}) + ["A"] * (ACE in upcards))


def upcard_in_words(upcard: int) -> str:
    return {ACE: "an ace", 8: "an 8"}.get(upcard, f"a {upcard}")


def row_list(rows: list[Row]) -> str:
    """`hard 4-7, soft 12 and 8,8`."""
    special = ["the special plays"] * any(row.is_special for row in rows)
    rows = [row for row in rows if not row.is_special]
    totals = [
        f"{kind} {run}"
        for kind in (RowKind.HARD, RowKind.SOFT)
        for run in _runs({row.number for row in rows if row.kind is kind})
    ]
    return listed(totals + [str(row) for row in rows if row.kind is RowKind.PAIRS] + special)


def cell_list(cells: Sequence[Cell]) -> str:
    """`hard 11 v 10; 8,8 v 10 and A`."""
    return "; ".join(
        f"{row.plain} v {upcard_list([cell.upcard for cell in alike])}{row.when}"
        for row, alike in groupby(cells, key=lambda cell: cell.row)
    )


def whens_in_words(whens: Sequence[HandCondition]) -> str:
    """`with 3 or 4 cards`, `on a free hand` or `on a free hand of 4 cards or more`."""
    parts = []
    for free, lead in ((False, "with"), (True, "on a free hand of")):
        alike = sorted(when for when in whens if when.free is free)
        if HandCondition(free=True) in alike:
            parts.append("on a free hand")
        elif alike:
            counts = listed([str(when.cards) for when in alike], "or")
            parts.append(f"{lead} {counts} cards{' or more' * alike[-1].or_more}")
    return ", and ".join(parts)


def spoken_runs(numbers: list[int]) -> list[str]:
    """`2 to 6`, `8`, `9`."""
    return [run.replace("-", " to ") for run in _runs(set(numbers))]


def _runs(numbers: set[int]) -> list[str]:
    parts: list[str] = []
    for _, steps in groupby(enumerate(sorted(numbers)), key=lambda step: step[1] - step[0]):
        run = [str(number) for _, number in steps]
        parts += [f"{run[0]}-{run[-1]}"] if len(run) > 2 else run
    return parts


def listed(words: list[str], last: str = "and") -> str:
    return f" {last} ".join(filter(None, (", ".join(words[:-1]), words[-1])))


def plural(count: int, noun: str) -> str:
    """A count with its noun: `1 hand`, `1,200 hands`."""
    ending = "" if count == 1 else "s"
    return f"{count:,} {noun}{ending}"


def verb_for(play: Action) -> str:
    """As it goes before a hand: `stand on`, `hit`."""
    return "stand on" if play is Action.STAND else play


def sentence_case(text: str) -> str:
    return text[:1].upper() + text[1:]


def signed(count: float) -> str:
    return f"{count:+g}" if count else "0"
