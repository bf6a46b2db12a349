"""What the statistics say of the player's speed."""

from rich.text import Text

from coach.learning.stats import Stats
from coach.ui.layout import ACCENT, Block, and_more, columns, text
from coach.ui.phrases import plural, seconds_up

_SLOW_SHOWN = 5
_COMMAND = "coach drill slow"


def slow_in_brief(stats: Stats) -> Block:
    slow = stats.slowest()
    if not slow or stats.pace is None:
        return []
    said = f"Right, but slower than your {stats.pace:g} s: {plural(len(slow), 'hand')}.  "
    return [Text.assemble(said, (_COMMAND, ACCENT))]


def slow_block(stats: Stats, *, commands: bool = True) -> Block:
    slow = stats.slowest()
    if not slow:
        return []
    heading = text("Your slowest hands", "bold")
    if stats.pace:
        heading = text(f"Right, but slower than your {stats.pace:g} s", "bold")
    shown = slow[:_SLOW_SHOWN]
    rows = [(f"{hand.item}  ", seconds_up(hand.seconds)) for hand in shown]
    lines = [heading, *columns(rows, "<", ">")]
    if stats.pace:
        lines += and_more(len(slow) - len(shown))
    if commands:
        lines.append(text(_COMMAND, ACCENT))
    return lines
