"""The list of a course's lessons, and a lesson's result."""

from collections.abc import Sequence
from textwrap import wrap

from rich.text import Text

from coach.app.course import Step
from coach.practice.ports import Page
from coach.practice.reading import Reading
from coach.ui.layout import ACCENT, GOOD, QUIET, Block, drawn, stacked, text
from coach.ui.reports.charts import highlighted


def lesson_result(step: Step) -> Block:
    edge = f". House edge: {step.house_edge:.2%}" if step.cells else ""
    return [Text.assemble((drawn("✓ "), GOOD), step.title, edge)]


def course_list(title: str, steps: Sequence[Step], command: str, width: int) -> Block:
    """Each lesson on the chart has the house edge that is left after it."""
    room = max(min(width, 62) - 12, 1)
    following = next((step for step in steps if not step.done), None)
    done = sum(step.done for step in steps)
    lines = [text(f"{title}: {done} of {len(steps)} done", "bold")]
    for before, step in zip([None, *steps], steps, strict=False):
        on_chart = not isinstance(step.content, Reading)
        if before and on_chart and isinstance(before.content, Reading):
            start = "House edge, copying the dealer" if room > 30 else "House edge at first"
            lines.append(text(f"{'':<5}{start:<{room}}{before.house_edge:>7.2%}", QUIET))
        mark = (
            (drawn("✓"), GOOD) if step.done else (drawn("▸") if step is following else " ", ACCENT)
        )
        first, *rest = wrap(step.title, room)
        edge = f"{step.house_edge:>7.2%}" if on_chart else ""
        name = (
            f"{step.number:>3} {first:<{room}}" if edge else f"{step.number:>3} {first}",
            "bold" if step is following else "",
        )
        lines += [
            Text.assemble(mark, name, (edge, QUIET)),
            *(text(f"{'':<5}{part}") for part in rest),
        ]
    return [*lines, text(f"Next: {command}")] if following else lines


def page_block(page: Page) -> Block:
    return stacked(
        [text(page.title, f"bold {ACCENT}")],
        *([text(paragraph)] for paragraph in page.paragraphs),
        highlighted(page.highlight) if page.highlight else [],
        [text(note) for note in page.footnotes],
    )
