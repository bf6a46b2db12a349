"""Small bar charts in block characters: the time for each hand, daily accuracy, and progress."""

from collections.abc import Mapping, Sequence
from math import ceil
from statistics import fmean, median
from typing import NamedTuple

from rich.text import Text

from coach.learning.answer import HandAnswer
from coach.learning.stats import Tally, sum_tallies
from coach.ui.layout import (
    ACCENT,
    BAD,
    GOOD,
    QUIET,
    Block,
    glyphs_or_ascii,
    is_ascii_only,
    text,
    vertical_bar_glyph,
)
from coach.ui.phrases import percent

_AXIS_WIDTH = 6  # columns for the labels at the left
_WEEKS = 4
_MAX_SECONDS = 10  # the most that the scale of times goes up to


class _Bar(NamedTuple):
    share: float  # of the picture's height
    style: str


def _bar_chart(bars: Sequence[_Bar | None], labels: Sequence[str], step: int) -> Block:
    """Draw vertical bars `step` columns apart, in a chart with one row for each label.

    The labels run from top to bottom. Even the lowest bar shows, and a None is drawn as a dot.
    """
    thickness = max(step - 1, 1)
    lines = []
    for row, label in zip(reversed(range(len(labels))), labels, strict=True):
        line = Text.assemble((f"{label:>{_AXIS_WIDTH - 1}} ", QUIET))
        for bar in bars:
            if bar is None:
                line.append(glyphs_or_ascii(" " if row else "·").ljust(step), QUIET)
            else:
                eighths = max(round(bar.share * 8 * len(labels)), 1)
                block = vertical_bar_glyph(eighths, row)
                line.append((block * thickness).ljust(step), bar.style)
        lines.append(line)
    return lines


def answer_times_chart(hands: Sequence[HandAnswer], width: int, height: int) -> Block:
    """Draw a bar chart of the time taken to answer each hand, with the misses marked.

    Where there are more hands than columns, each bar is the average of several.
    """
    chart_width = max(width - _AXIS_WIDTH, 1)
    per_bar = ceil(len(hands) / chart_width)
    groups = [hands[start : start + per_bar] for start in range(0, len(hands), per_bar)]
    seconds = [fmean(answer.ms for answer in group) / 1000 for group in groups]
    missed = [not all(answer.right for answer in group) for group in groups]
    top = max(min(ceil(max(seconds)), _MAX_SECONDS), 1)
    bars = [
        _Bar(time / top, BAD if miss else ACCENT)
        for time, miss in zip(seconds, missed, strict=True)
    ]
    top_label = f"{top}+ s" if max(seconds) > top else f"{top} s"
    labels = [top_label] + [""] * (height - 1)
    step = min(chart_width // len(groups), 3)
    caption = "Each bar is the time that you took on one hand."
    if per_bar != 1:
        caption = f"Each bar is your average time on {per_bar} hands."
    lines = _bar_chart(bars, labels, step)
    if any(missed):
        marks = "".join((glyphs_or_ascii("✗") if miss else "").ljust(step) for miss in missed)
        lines.append(text(" " * _AXIS_WIDTH + marks.rstrip(), f"bold {BAD}"))
        caption += f" {glyphs_or_ascii('✗')} marks a mistake."
    return [*lines, text(caption, QUIET)]


def daily_accuracy_chart(by_day: Mapping[int, Tally], today: int, width: int, height: int) -> Block:
    """Draw a bar chart of daily accuracy over the last weeks, with a percentage for each week.

    The scale starts well above zero, so that 88% and 97% look different. A day below the scale has
    the lowest bar. The chart is empty if nothing was answered in those weeks. `today` and the keys
    of `by_day` are date ordinals.
    """
    days = range(today - 7 * _WEEKS + 1, today + 1)
    shares = [by_day[day].accuracy if day in by_day else None for day in days]
    practised_shares = [share for share in shares if share is not None]
    if not practised_shares:
        return []
    span = 0.3 if median(practised_shares) >= 0.8 else 0.6  # the scale runs from 1 - span up to 1
    bars = [None if share is None else _Bar((share - 1 + span) / span, GOOD) for share in shares]
    labels = [f"{1 - span * row / height:.0%}" for row in range(height)]
    step = 2 if width >= _AXIS_WIDTH + 2 * len(days) else 1
    weekly_percents = ""
    for start in range(0, len(days), 7):
        week = sum_tallies(by_day[day] for day in days[start : start + 7] if day in by_day)
        weekly_percents += ("" if week.accuracy is None else percent(week.accuracy)).center(
            7 * step
        )
    return [
        text(f"Right answers by day, last {_WEEKS} weeks", QUIET),
        *_bar_chart(bars, labels, step),
        Text.assemble(("week".rjust(_AXIS_WIDTH - 1), QUIET), " ", weekly_percents.rstrip()),
    ]


def filled_bar(share: float, width: int, before: float | None = None) -> Text:
    """Draw a progress bar, with the part gained since the share `before` in another shade.

    The length is rounded down, so that the bar is full only when `share` is 1.
    """
    filled = int(share * width)
    filled_before = filled if before is None else min(int(before * width), filled)
    unfilled = ("." if is_ascii_only() else "░") * (width - filled)
    return Text.assemble(
        (glyphs_or_ascii("█" * filled_before), GOOD),
        (glyphs_or_ascii("▓" * (filled - filled_before)), ACCENT),
        (unfilled, QUIET),
    )
