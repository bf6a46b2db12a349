"""Drawing a page of a lesson."""

from coach.practice.ports import Page
from coach.ui.grids import draw_highlighted_rows
from coach.ui.layout import ACCENT, Block, stack_blocks, text


def page_block(page: Page) -> Block:
    """Draw a lesson's page: its title, paragraphs, chart rows and footnotes.

    The title is left out if the page is about a finished round, which is shown above it.
    """
    return stack_blocks(
        [] if page.view else [text(page.title, f"bold {ACCENT}")],
        *([text(paragraph)] for paragraph in page.paragraphs),
        draw_highlighted_rows(page.highlight) if page.highlight else [],
        [text(note) for note in page.footnotes],
    )
