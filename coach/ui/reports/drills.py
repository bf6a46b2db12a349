"""The list of drills."""

from collections.abc import Mapping
from textwrap import wrap

from coach.practice.drills import Drill
from coach.ui.layout import QUIET, Block, dim_texts, stack_blocks, text


def drill_list(drills: Mapping[str, Drill], width: int) -> Block:
    """List each drill's name and description, which goes below the name in a narrow window."""
    name_width = max(map(len, drills), default=0) + 2
    lines: Block = []
    for name, drill in drills.items():
        label = text(name.ljust(name_width), "bold")
        if width >= 70:
            lines.append(label + text(drill.about))
        else:
            description = [f"  {line}" for line in wrap(drill.about, max(width - 2, 1))]
            lines += [label, *dim_texts(*description)]
    footer = "Run one by its name, or name any hands, as in: coach drill hard12-16 --vs 2-6"
    return stack_blocks(lines, [text(footer, QUIET)])
