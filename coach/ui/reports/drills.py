"""The list of drills."""

from collections.abc import Mapping
from textwrap import wrap

from coach.practice.drills import Drill
from coach.ui.layout import QUIET, Block, quiet, stacked, text


def drill_list(drills: Mapping[str, Drill], width: int) -> Block:
    column = max(map(len, drills), default=0) + 2
    lines: Block = []
    for name, drill in drills.items():
        label = text(name.ljust(column), "bold")
        if width >= 70:
            lines.append(label + text(drill.about))
        else:
            lines += [
                label,
                *quiet(*(f"  {line}" for line in wrap(drill.about, max(width - 2, 1)))),
            ]
    more = "Or name rows: coach drill hard12-16 A7 8,8 --vs 2-6"
    return stacked(lines, [text(more, QUIET)])
