"""The list of a course's lessons."""

from collections.abc import Sequence
from itertools import pairwise
from textwrap import wrap

from rich.text import Text

from coach.app.practice.course import BASIC
from coach.app.progress.courses import Courses
from coach.practice.lessons import CourseStep
from coach.ui.counting.summaries import COUNTING_COURSE
from coach.ui.layout import ACCENT, GOOD, QUIET, Block, drawn, stacked, text


def courses_report(found: Courses, width: int, *, counting: bool) -> Block:
    """With `counting`, that course alone."""
    basic = _listed(found.table.title, found.basic, BASIC.command, width)
    apart = _listed("Counting", found.counting, COUNTING_COURSE.command, width)
    return apart if counting else stacked(basic, apart if found.offers_counting else [])


def _listed(title: str, steps: Sequence[CourseStep], command: str, width: int) -> Block:
    """Each lesson on the chart has the house edge that is left after it."""
    room = max(min(width, 62) - 12, 1)
    following = next((step for step in steps if not step.done), None)
    done = sum(step.done for step in steps)
    lines = [text(f"{title}: {done} of {len(steps)} done", "bold")]
    for before, step in pairwise([steps[0], *steps]):
        if step.cells and not before.cells:
            start = "House edge, standing from 17 up" if room > 31 else "House edge at first"
            lines.append(text(f"{'':<5}{start:<{room}}{before.house_edge:>7.2%}", QUIET))
        is_next = step is following
        mark = (drawn("✓"), GOOD) if step.done else (drawn("▸") if is_next else " ", ACCENT)
        first, *rest = wrap(step.content.title, room)
        edge = f"{step.house_edge:>7.2%}" if step.cells else ""
        name = f"{step.number:>3} {first.ljust(room) if edge else first}"
        lines.append(Text.assemble(mark, (name, "bold" if is_next else ""), (edge, QUIET)))
        lines += [text(f"{'':<5}{part}") for part in rest]
    return [*lines, text(f"Next: {command}")] if following else lines
