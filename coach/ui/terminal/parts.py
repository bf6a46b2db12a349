"""What every screen is built from: a header, a line of keys, and the page between the two."""

from collections.abc import Mapping

from rich.text import Text

from coach.ui.layout import (
    ACCENT,
    QUIET,
    Block,
    flow_blocks,
    glyphs_or_ascii,
    left_and_right,
    text,
    width_of,
    wrap_lines,
)

_LONGEST_TYPED = 16  # characters


def title_line(title: str, note: str, width: int) -> Text:
    """A screen's top line: the title in bold at the left, and a note at the right."""
    return left_and_right(text(title, "bold"), text(note), width)


def progress_rule(width: int, done: float = 0) -> Text:
    """A horizontal line that doubles as a progress bar: the fraction `done` is drawn heavy."""
    filled = round(done * width)
    return Text.assemble(
        (glyphs_or_ascii("━" * filled), ACCENT), (glyphs_or_ascii("─" * (width - filled)), QUIET)
    )


def key_line(keys: Mapping[str, str], width: int, *, quiet: bool = False) -> Block:
    """List keys with what each does, as in `h hit   s stand`, on as many lines as they need.

    With `quiet`, they are dim.
    """
    style = QUIET if quiet else ""
    key_style = "bold" if quiet else f"bold {ACCENT}"
    entries = [
        [Text.assemble((key, key_style), " ", label, style=style)] for key, label in keys.items()
    ]
    return flow_blocks(entries, width, gap=3 if width > 50 else 2, spaced=False)


def text_field(label: str, typed: str) -> Text:
    """Draw a text field: its label, what has been typed so far, and a cursor."""
    return Text.assemble(f"{label}: ", text(typed, "bold"), (" ", "reverse"))


def apply_key_to_text(typed: str, key: str) -> str:
    """The contents of a text field that holds `typed`, after one more key is pressed."""
    if key == "backspace":
        return typed[:-1]
    character = " " if key == "space" else key
    if len(character) > 1 or not character.isprintable():
        return typed
    return (typed + character).lstrip()[:_LONGEST_TYPED]


def centre_block(block: Block, width: int) -> Block:
    """Wrap a block and centre it as a whole in `width`, so that its lines stay left-aligned."""
    lines = wrap_lines(block, width)
    return indent_block(lines, (width - width_of(lines)) // 2)


def indent_block(block: Block, columns: int) -> Block:
    """Move each line that is not blank to the right by so many columns."""
    return [Text.assemble(" " * columns, line) if line else line for line in block]


def assemble_page(header: Block, body: Block, footer: Block, height: int) -> Block:
    """Make a page of `height` lines: the header, the body under it, and the footer at the bottom.

    If they do not all fit, blank lines are dropped, the lowest first. After that lines are cut from
    the top, since the keys in the footer must always show.
    """
    lines = [*header, Text(), *body, Text()]
    rows_above_footer = height - len(footer)
    blanks = [number for number, line in enumerate(lines) if not line]
    excess = max(0, len(lines) - rows_above_footer)
    dropped = blanks[::-1][:excess]
    lines = [line for number, line in enumerate(lines) if number not in dropped]
    lines += [Text()] * (rows_above_footer - len(lines))
    return (lines + footer)[-height:]


def visible_slice(line_number: int, line_count: int, height: int) -> slice:
    """The slice of lines to show in `height` rows, keeping `line_number` near the middle."""
    top = max(0, min(line_number - height // 2, line_count - height))
    return slice(top, top + height)
