"""Each screen, against a stored copy of how it looks.

A copy has the plain text at three sizes, which is all that a player without colour has to go by.
It has the screen in ASCII and with its styles too. After a change that is meant, write them again
with COACH_TEST_SNAPSHOTS=write, and read the difference.
"""

import os
from datetime import timedelta
from random import Random

import pytest
from rich.console import Console

from coach.ui.layout import ascii_preference
from coach.ui.terminal.window import Window, centred_page
from tests.helpers import CHANCE, DATA, by_the_book, here

SIZES = [(80, 24), (160, 45), (40, 24)]


@pytest.fixture
def snapshot(monkeypatch):
    """Compares the page that was last drawn with its copy."""
    pages = []
    draw = Window.draw
    monkeypatch.setattr(Window, "draw", lambda self, page: (pages.append(page), draw(self, page)))
    CHANCE.seed(1)

    def compare(name):
        parts = {f"{size[0]}x{size[1]}": plain(pages[-1], *size) for size in SIZES}
        with ascii_preference(lambda: True):
            parts["80x24 in ASCII"] = plain(pages[-1], 80, 24)
        parts["80x24 with styles"] = styled(pages[-1])
        found = "".join(f"===== {title}\n{lines}\n" for title, lines in parts.items())
        path = DATA / "screens" / f"{name}.txt"
        if os.environ.get("COACH_TEST_SNAPSHOTS") == "write":
            path.write_text(found, encoding="utf-8")
        assert found == path.read_text(encoding="utf-8")

    return compare


def plain(page, columns, rows):
    lines = centred_page(page, columns, rows)
    assert max(line.cell_len for line in lines) < columns
    return "\n".join(line.plain.rstrip() for line in lines)


def styled(page):
    """Each style that is used, with the text that has it."""
    by_style = {}
    for line in centred_page(page, 80, 24):
        for words, style, _ in line.render(Console()):
            if style and words.strip():
                by_style.setdefault(str(style), {})[" ".join(words.split())[:20]] = None
    return "\n".join(f"{style}: {' | '.join(words)}" for style, words in sorted(by_style.items()))


def practise_for_two_weeks(coach, clock):
    """As a simulated player who gets better."""
    coach("table", "use", "online")
    rng = Random(1)
    book = by_the_book()

    def reply(line):
        clock.elapsed += rng.uniform(1, 5)
        return rng.choice(line["legal"]) if rng.random() < slips else book(line)

    for days_off, slips in ((0, 0.4), (2, 0.3), (5, 0.2), (4, 0.15), (1, 0.1), (1, 0.05)):  # noqa: B007
        clock.time += timedelta(days=days_off)
        coach("exam", "-n", 30, "--json", replies=reply)
    clock.time += timedelta(days=1)
    coach("trip", clock.time.date() + timedelta(days=9), "--json")


def test_a_day_of_practice(coach, clock, at_screen, snapshot):
    practise_for_two_weeks(coach, clock)

    def script(desk):
        snapshot("home")
        yield "d"
        snapshot("picker")
        yield "u"
        yield from "7-9"
        snapshot("upcards")
        yield from ("esc", "o")
        yield from desk.answer(3)
        snapshot("hand")
        yield "r"
        snapshot("miss")
        yield "w"
        snapshot("miss-in-full")
        yield "space"
        yield from desk.answer(16, misses=[9])
        snapshot("results")
        yield from ("esc", "c", "n", "down", "down", "r", "right", "right", "right", "down")
        snapshot("chart-plays")
        yield from ("x", "tab")
        snapshot("chart-accuracy")
        yield "tab"
        snapshot("chart-speed")
        yield from ("esc", "s")
        snapshot("progress")
        yield from ("esc", "m")
        snapshot("more")
        yield "l"
        snapshot("lessons")

    assert at_screen(script).status == 0


def test_a_sprint_a_streak_and_recall(at_screen, snapshot):
    here().update_settings(table="online", level="some")

    def script(desk):
        yield from ("d", "tab", "t")
        snapshot("sprint-start")
        yield "enter"
        yield from desk.answer(6, misses=[2])
        snapshot("sprint")
        yield "esc"
        snapshot("sprint-results")
        yield from ("esc", "d", "tab")
        snapshot("picker-of-sprints")
        yield from ("tab", "s")
        yield from desk.answer(5, misses=[4])
        snapshot("streak-results")
        yield from ("esc", "d", "tab", "tab", "tab", "t")
        yield from (*"h" * 10, "enter", *"hhdddhhhhh", "enter", *"ddd")
        snapshot("recall")
        yield from (*"dddddhh", "enter")
        while "cells right" not in desk.words:
            yield from (*"ssssshhhhh", "enter")
        snapshot("recall-results")

    assert at_screen(script).status == 0


def test_a_table_with_special_plays(coach, at_screen, snapshot):
    coach("table", "use", "free-bet")

    def script(desk):
        yield "r"
        snapshot("picker-with-nothing-to-deal")
        yield from ("c", "n", "n", "n", "right")
        snapshot("chart-special")

    assert at_screen(script, "drill").status == 0


def test_a_table_with_other_players(at_screen, snapshot):
    here().update_settings(table="casino", level="some")

    def script(desk):
        for _ in range(6):
            yield "enter"
            while "Bet $" not in desk.words:
                yield "n" if "n decline" in desk.words else "s"
        snapshot("play-with-others")

    assert at_screen(script, "play", "--seats", 3, "--seed", 2).status == 0


@pytest.mark.precise  # the manual shows the odds and the trip, which need their real figures
def test_what_else_the_home_screen_leads_to(at_screen, snapshot):
    here().update_settings(table="online", level="some")

    def script(desk):
        yield "e"
        snapshot("exam-length")
        yield "enter"
        yield from desk.answer(5)
        yield "esc"
        snapshot("exam-results")
        yield from ("esc", "p")
        snapshot("play-bet")
        yield "enter"
        while "Bet $" not in desk.words:
            yield "n" if "n decline" in desk.words else "s"
        snapshot("play-round-over")
        yield "esc"
        snapshot("play-summary")
        yield from ("esc", "m")
        for key, name in (("t", "table"), ("o", "odds"), ("r", "trip"), ("c", "counting")):
            yield key
            snapshot(name)
            yield "esc"
        yield from ("l", "enter")
        snapshot("lesson")

    assert at_screen(script).status == 0
