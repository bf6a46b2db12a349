"""The list of a course's lessons."""

from collections.abc import Sequence
from itertools import pairwise
from textwrap import wrap

from rich.text import Text

from coach.app.practice.course import BASIC_COURSE
from coach.app.progress.courses import Courses
from coach.practice.lessons import CourseStep
from coach.ui.counting.summaries import COUNTING_COURSE
from coach.ui.layout import ACCENT, GOOD, QUIET, Block, glyphs_or_ascii, stack_blocks, text


def courses_report(courses: Courses, width: int, *, counting: bool) -> Block:
    """List the basic strategy lessons, then the counting lessons if the player is offered them.

    With `counting`, list the counting lessons alone.
    """
    basic_lessons = _lesson_list(courses.table.title, courses.basic, BASIC_COURSE.command, width)
    counting_lessons = _lesson_list("Counting", courses.counting, COUNTING_COURSE.command, width)
    if counting:
        return counting_lessons
    return stack_blocks(basic_lessons, counting_lessons if courses.offers_counting else [])


def _lesson_list(title: str, steps: Sequence[CourseStep], command: str, width: int) -> Block:
    """List one course's lessons, ticking those that are done and pointing at the next.

    A lesson that teaches part of the chart shows the house edge that is left once it is learnt. If
    a lesson remains, the last line says to run `command` for it.
    """
    title_width = max(min(width, 62) - 12, 1)
    next_step = next((step for step in steps if not step.done), None)
    done = sum(step.done for step in steps)
    lines = [text(f"{title}: {done} of {len(steps)} done", "bold")]
    for previous, step in pairwise([steps[0], *steps]):
        if step.cells and not previous.cells:  # the lessons on the chart begin here
            label = "House edge with the simple rule" if title_width > 31 else "House edge at first"
            lines.append(text(f"{'':<5}{label:<{title_width}}{previous.house_edge:>7.2%}", QUIET))
        is_next = step is next_step
        if step.done:
            marker = (glyphs_or_ascii("✓"), GOOD)
        elif is_next:
            marker = (glyphs_or_ascii("▸"), ACCENT)
        else:
            marker = (" ", ACCENT)
        first_line, *other_lines = wrap(step.content.title, title_width)
        edge = ""
        if step.cells:
            edge = f"{step.house_edge:>7.2%}"
            first_line = first_line.ljust(title_width)
        name = f"{step.number:>3} {first_line}"
        lines.append(Text.assemble(marker, (name, "bold" if is_next else ""), (edge, QUIET)))
        lines += [text(f"{'':<5}{line}") for line in other_lines]
    if next_step:
        lines.append(text(f"For the next lesson, run: {command}"))
    return lines
