"""The parts of `coach stats` on the player's slow hands, and their sprint and streak records."""

from collections.abc import Sequence
from datetime import date

from rich.text import Text

from coach.learning.records import PastRun
from coach.learning.stats import Stats
from coach.strategy.prose import plural, sentence_case
from coach.ui.layout import ACCENT, QUIET, Block, align_columns, and_more_line, text, truncate_line
from coach.ui.phrases import format_seconds_rounded_up

_SLOW_HANDS_SHOWN = 5
_OTHER_COLUMNS_WIDTH = 22  # what a record's mode, score and day take, beside its drill's name
_SLOW_DRILL_COMMAND = "coach drill slow"


def slow_hands_line(stats: Stats) -> Block:
    """Say how many hands the player gets right but too slowly, if any, and how to drill them."""
    slow = stats.slowest()
    if not slow or stats.pace is None:
        return []
    message = f"You take over {stats.pace:g} s on {plural(len(slow), 'hand')}. To speed up, run: "
    return [Text.assemble(message, (_SLOW_DRILL_COMMAND, ACCENT))]


def slow_hands_block(stats: Stats, *, commands: bool = True) -> Block:
    """List the hands that the player gets right but most slowly, each with its time.

    With `commands`, end with the command that drills them.
    """
    slow = stats.slowest()
    if not slow:
        return []
    heading = text("Your slowest hands", "bold")
    if stats.pace:
        heading = text(f"Hands that take you over {stats.pace:g} s", "bold")
    shown = slow[:_SLOW_HANDS_SHOWN]
    rows = [
        (f"{hand.item.cell}: {hand.item.play}  ", format_seconds_rounded_up(hand.seconds))
        for hand in shown
    ]
    lines = [heading, *align_columns(rows, "<", ">")]
    if stats.pace:
        lines += and_more_line(len(slow) - len(shown))
    lines.append(text("Times are adjusted for hands of three cards or more.", QUIET))
    if commands:
        lines.append(text(_SLOW_DRILL_COMMAND, ACCENT))
    return lines


def newest_record_line(records: Sequence[PastRun]) -> Block:
    """Name the player's newest sprint or streak record, if they have one."""
    if not records:
        return []
    newest = records[0]
    return [text(f"Newest record: a {newest.mode} of {newest.score}, on {newest.drill_name}.")]


def records_block(records: Sequence[PastRun], width: int) -> Block:
    """List the player's best sprint and streak scores, each with its drill and date."""
    if not records:
        return []
    rows = [
        (
            f"{sentence_case(run.mode)}  ",
            truncate_line(text(run.drill_name), width - _OTHER_COLUMNS_WIDTH),
            f"  {run.score}",
            text(f"  {date.fromordinal(run.day):%b %d}", QUIET),
        )
        for run in sorted(records, key=lambda run: (run.mode, run.drill_name))
    ]
    return [text("Your records", "bold"), *align_columns(rows, "<", "<", ">", "<")]
