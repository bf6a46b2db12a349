from types import SimpleNamespace

import pytest

from coach.learning.stats import Tally
from coach.ui.layout import ascii_preference
from coach.ui.pictures import answer_times_chart, daily_accuracy_chart, filled_bar

TODAY = 1000


def column(lines, place):
    return "".join(line.plain.ljust(place + 1)[place] for line in lines)


@pytest.mark.parametrize(
    ("plain", "bars"), [(False, [" ▆█", "▆██"]), (True, [" =#", "=##"])], ids=["blocks", "ascii"]
)
def test_88_and_97_percent_are_a_whole_row_apart(monkeypatch, plain, bars):
    monkeypatch.setattr("sys.stdout", SimpleNamespace(encoding="utf-8"))
    days = {TODAY - 1: Tally(100, 88), TODAY: Tally(300, 291)}
    with ascii_preference(lambda: plain):
        _, *rows, weeks = daily_accuracy_chart(days, TODAY, 38, 3)
    assert [column(rows, place) for place in (32, 33)] == bars
    assert weeks.plain.split() == ["week", "95%"]  # of the answers, and not of the days


def test_a_long_run_fits_and_loses_no_miss():
    hands = [SimpleNamespace(ms=1000 + 99_000 * (n == 5), right=n != 199) for n in range(200)]
    top, _, marks, caption = (line.plain for line in answer_times_chart(hands, 38, 2))
    assert top.startswith("10+ s")
    assert (len(marks.strip()), len(marks)) == (1, 6 + 29)
    assert "average time on 7 hands" in caption


def test_a_bar_is_full_only_at_the_end_and_shades_what_was_gained(monkeypatch):
    monkeypatch.setattr("sys.stdout", SimpleNamespace(encoding="utf-8"))
    bars = [filled_bar(0.99, 10), filled_bar(1, 10, 0.7), filled_bar(0.2, 10, 0.5)]
    assert [bar.plain for bar in bars] == ["█" * 9 + "░", "█" * 7 + "▓" * 3, "██" + "░" * 8]
