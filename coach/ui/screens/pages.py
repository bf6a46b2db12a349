"""What the screens between sittings share: their frame, their notices and their keys."""

from collections.abc import Callable, Hashable, Mapping

from coach.practice.sitting import QuitCoach
from coach.ui.layout import NEAR, Block, text, wrapped
from coach.ui.terminal.parts import framed, key_line, rule, title_line
from coach.ui.terminal.window import Layout, PageSize, Window

ROOMY = 70  # columns, under which a screen says less
Body = Callable[[int], Block]  # lays itself out for the height that it is given


class PageFrame:
    def __init__(self, window: Window) -> None:
        self.window = window
        self.notices: list[str] = []  # shown above the keys, until one is pressed
        self.last_pointed: dict[Hashable, int] = {}  # in each menu

    def frame(
        self, room: PageSize, title: str, body: Body, keys: Mapping[str, str], note: str = ""
    ) -> Block:
        width = room.width
        header = [title_line(title, note, width), rule(width)]
        notices = wrapped([text(notice, f"bold {NEAR}") for notice in self.notices], width)
        footer = notices + key_line({**keys, "q": "quit"}, width)
        height = room.height - len(header) - len(footer)
        return framed(header, wrapped(body(height), width), footer, room.height)

    def key(self, page: Layout, listen: Callable[[float], str | None] | None = None) -> str:
        """Draw the page, and wait for a key. Raises `QuitCoach` on `q`."""
        self.window.draw(page)
        key = self.window.wait(listen or self.window.keyboard.any_key)
        assert key is not None
        self.notices = []
        if key == "q":
            raise QuitCoach
        return key


def moved(place: int, key: str, places: int, page: int) -> int:
    """Where a key that moves up or down leads, among so many places. Other keys lead nowhere."""
    steps = {"up": -1, "down": 1, "pageup": -page, "pagedown": page, "home": -places, "end": places}
    return max(0, min(place + steps.get(key, 0), places - 1))
