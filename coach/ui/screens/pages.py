"""What the menus, reports and other pages share: a header, warnings and a line of keys."""

from collections.abc import Callable, Hashable, Mapping

from coach.practice.sitting import QuitCoach
from coach.ui.layout import NEAR, Block, text, wrap_lines
from coach.ui.terminal.parts import assemble_page, key_line, progress_rule, title_line
from coach.ui.terminal.window import Layout, PageSize, Window

WIDE_PAGE_WIDTH = 70  # columns, under which a screen says less
Body = Callable[[int], Block]  # returns the lines of a page's body, given its height


class PageFrame:
    """Puts a header and a footer around each page, and waits for keys on it."""

    def __init__(self, window: Window) -> None:
        """Set up to draw titled pages in `window`, with no warnings or menu positions kept yet."""
        self.window = window
        self.notices: list[str] = []  # warnings, shown above the keys until a key is pressed
        self.last_pointers: dict[Hashable, int] = {}  # where the pointer was left in each menu

    def lay_out(
        self, size: PageSize, title: str, body: Body, keys: Mapping[str, str], note: str = ""
    ) -> Block:
        """The lines of a whole page: the title and `note`, the body, any warnings and the keys."""
        width = size.width
        header = [title_line(title, note, width), progress_rule(width)]
        notices = wrap_lines([text(notice, f"bold {NEAR}") for notice in self.notices], width)
        footer = notices + key_line({**keys, "q": "quit"}, width)
        height = size.height - len(header) - len(footer)
        return assemble_page(header, wrap_lines(body(height), width), footer, size.height)

    def ask_for_key(self, page: Layout, listen: Callable[[float], str | None] | None = None) -> str:
        """Draw the page, and return the next key. Raises `QuitCoach` on `q`.

        `listen`, given a timeout in seconds, reads the key in place of the usual reader.
        """
        self.window.draw(page)
        key = self.window.wait(listen or self.window.keyboard.read_any_key)
        assert key is not None
        self.notices = []
        if key == "q":
            raise QuitCoach
        return key


def index_after_key(index: int, key: str, count: int, page_step: int) -> int:
    """The new index in a list of `count` lines, after a key such as `up`, `pagedown` or `end`.

    The index stops at either end. Any other key leaves it where it is.
    """
    steps = {
        "up": -1,
        "down": 1,
        "pageup": -page_step,
        "pagedown": page_step,
        "home": -count,
        "end": count,
    }
    return max(0, min(index + steps.get(key, 0), count - 1))
