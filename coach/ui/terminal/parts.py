"""What every screen is built from: a header, a line of keys, and the page between the two."""

from collections.abc import Mapping

from rich.text import Text

from coach.ui.layout import ACCENT, QUIET, Block, drawn, flow, spread, text, width_of, wrapped

_LONGEST_TYPED = 16


def title_line(title: str, note: str, width: int) -> Text:
    return spread(text(title, "bold"), text(note), width)


def rule(width: int, done: float = 0) -> Text:
    """A line across the page, which is heavy for the share of the work that is `done`."""
    filled = round(done * width)
    return Text.assemble((drawn("━" * filled), ACCENT), (drawn("─" * (width - filled)), QUIET))


def key_line(keys: Mapping[str, str], width: int, *, quiet: bool = False) -> Block:
    style = QUIET if quiet else ""
    entries = [
        [Text.assemble((key, "bold" if quiet else f"bold {ACCENT}"), " ", label, style=style)]
        for key, label in keys.items()
    ]
    return flow(entries, width, gap=3 if width > 50 else 2, spaced=False)


def field(label: str, typed: str) -> Text:
    """Something that is being typed, with a cursor after it."""
    return Text.assemble(f"{label}: ", text(typed, "bold"), (" ", "reverse"))


def edited(typed: str, key: str) -> str:
    """What a field holds after one more key."""
    if key == "backspace":
        return typed[:-1]
    character = " " if key == "space" else key
    if len(character) > 1 or not character.isprintable():
        return typed
    return (typed + character).lstrip()[:_LONGEST_TYPED]


def centred(block: Block, width: int) -> Block:
    """The block as a whole is moved to the middle, so its lines keep their left edge."""
    lines = wrapped(block, width)
    return indented(lines, (width - width_of(lines)) // 2)


def indented(block: Block, columns: int) -> Block:
    return [Text.assemble(" " * columns, line) if line else line for line in block]


def framed(header: Block, body: Block, footer: Block, height: int) -> Block:
    """The header at the top and the footer at the bottom, with the body under the header.

    Where they do not all fit, blank lines are given up, the lowest first. After that the top is
    lost, since the keys must always show.
    """
    lines = [*header, Text(), *body, Text()]
    room = height - len(footer)
    blanks = [number for number, line in enumerate(lines) if not line]
    dropped = blanks[::-1][: max(0, len(lines) - room)]
    lines = [line for number, line in enumerate(lines) if number not in dropped]
    lines += [Text()] * (room - len(lines))
    return (lines + footer)[-height:]


def scrolled_to(line: int, lines: int, height: int) -> slice:
    """Which of so many lines to show in a smaller height, to keep one of them near the middle."""
    top = max(0, min(line - height // 2, lines - height))
    return slice(top, top + height)
