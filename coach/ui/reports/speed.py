"""What the statistics say of the player's slow hands and their records."""

from collections.abc import Sequence
from datetime import date

from rich.text import Text

from coach.learning.records import PastRun
from coach.learning.stats import Stats
from coach.strategy.prose import plural, sentence_case
from coach.ui.layout import ACCENT, QUIET, Block, and_more, columns, shortened, text
from coach.ui.phrases import seconds_up

_SLOW_SHOWN = 5
_BESIDE_A_NAME = 22  # columns, for the mode, the score and the day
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
    rows = [(f"{hand.item.cell}: {hand.item.play}  ", seconds_up(hand.seconds)) for hand in shown]
    lines = [heading, *columns(rows, "<", ">")]
    if stats.pace:
        lines += and_more(len(slow) - len(shown))
    lines.append(text("The time for a hand of over two cards is scaled down.", QUIET))
    if commands:
        lines.append(text(_COMMAND, ACCENT))
    return lines


def records_in_brief(records: Sequence[PastRun]) -> Block:
    if not records:
        return []
    newest = records[0]
    return [text(f"Newest record: a {newest.mode} of {newest.score}, on {newest.drill_name}.")]


def records_block(records: Sequence[PastRun], width: int) -> Block:
    if not records:
        return []
    rows = [
        (
            f"{sentence_case(run.mode)}  ",
            shortened(text(run.drill_name), width - _BESIDE_A_NAME),
            f"  {run.score}",
            text(f"  {date.fromordinal(run.day):%b %d}", QUIET),
        )
        for run in sorted(records, key=lambda run: (run.mode, run.drill_name))
    ]
    return [text("Your records", "bold"), *columns(rows, "<", "<", ">", "<")]
