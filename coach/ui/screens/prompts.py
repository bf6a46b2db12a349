"""Two small screens: one that asks for a few typed characters, and one for a long wait."""

from functools import partial

from rich.text import Text

from coach.odds.visit import ProgressCallback
from coach.practice.sitting import QuitCoach
from coach.ui.layout import QUIET, Block, text
from coach.ui.pictures import filled_bar
from coach.ui.screens.pages import PageFrame
from coach.ui.terminal.parts import apply_key_to_text, text_field
from coach.ui.terminal.window import PageSize

_BAR_WIDTH = 30  # columns
_KEYS = {"enter": "confirm", "esc": "back"}


def ask_for(pages: PageFrame, title: str, label: str, hint: str) -> str | None:
    """Show a page with one text field, and return what is typed, or None on Escape."""
    typed = ""

    def page(size: PageSize) -> Block:
        lines = [text_field(label, typed), Text(), text(hint, QUIET)]
        return pages.lay_out(size, title, lambda height: lines, _KEYS)

    listen = partial(pages.window.keyboard.read_any_key, text=True)
    while True:
        key = pages.ask_for_key(page, listen)
        if key == "enter":
            return typed.strip()
        if key == "esc":
            return None
        typed = apply_key_to_text(typed, key)


def waiting_screen(pages: PageFrame, label: str) -> ProgressCallback:
    """Show a progress bar, and return a function to call with the fraction that is done.

    Each call redraws the bar, and raises `QuitCoach` if `q` has been pressed.
    """
    window = pages.window

    def page(share: float, size: PageSize) -> Block:
        lines = [text("One moment."), filled_bar(share, _BAR_WIDTH)]
        return pages.lay_out(size, label, lambda height: lines, keys={})

    def report_progress(share: float) -> None:
        window.draw(partial(page, min(share, 1)))
        while key := window.keyboard.read_any_key(0):
            if key == "q":
                raise QuitCoach

    report_progress(0)
    return report_progress
