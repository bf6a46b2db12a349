"""Two small screens: one that asks for a few typed characters, and one for a long wait."""

from functools import partial

from rich.text import Text

from coach.odds.visit import ProgressCallback
from coach.practice.sitting import QuitCoach
from coach.ui.layout import QUIET, Block, text
from coach.ui.pictures import filled_bar
from coach.ui.screens.pages import PageFrame
from coach.ui.terminal.parts import edited, field
from coach.ui.terminal.window import PageSize

_BAR = 30  # columns
_KEYS = {"enter": "confirm", "esc": "back"}


def ask_for(pages: PageFrame, title: str, label: str, hint: str) -> str | None:
    """None if the player goes back."""
    typed = ""

    def page(room: PageSize) -> Block:
        lines = [field(label, typed), Text(), text(hint, QUIET)]
        return pages.frame(room, title, lambda height: lines, _KEYS)

    listen = partial(pages.window.keyboard.any_key, text=True)
    while (key := pages.key(page, listen)) not in _KEYS:
        typed = edited(typed, key)
    return typed.strip() if key == "enter" else None


def waiting_screen(pages: PageFrame, label: str) -> ProgressCallback:
    """Gives a function to tell the share that is done, which draws it and hears `q`."""
    window = pages.window

    def page(share: float, room: PageSize) -> Block:
        return pages.frame(
            room, label, lambda height: [text("One moment."), filled_bar(share, _BAR)], {}
        )

    def tell(share: float) -> None:
        window.draw(partial(page, min(share, 1)))
        while key := window.keyboard.any_key(0):
            if key == "q":
                raise QuitCoach

    tell(0)
    return tell
