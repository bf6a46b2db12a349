"""A beginner is asked about a trip once, after their first sitting."""

import pytest

from tests.helpers import here

QUESTION = "Do you have a visit to a casino coming up?"


def first_lesson(desk):
    """From the home screen, and back out of the next lesson."""
    assert QUESTION not in desk.words
    yield from ("enter", "h", "s", "space", "esc")
    while "esc home" in desk.words:
        yield "esc"


def at_home(desk):
    desk.shows("Choose a drill")
    yield from ()


@pytest.mark.parametrize("answer", ["enter", "esc", "q"])
def test_it_is_asked_once_whatever_the_answer(at_screen, answer):
    here().update_settings(table="casino", level="new")

    def script(desk):
        yield from first_lesson(desk)
        desk.shows(QUESTION)
        yield answer
        assert QUESTION not in desk.words

    at_screen(script)
    at_screen(at_home)


def test_a_date_is_confirmed_and_shows_at_home(coach, at_screen):
    here().update_settings(table="casino", level="new")

    def script(desk):
        yield from first_lesson(desk)
        yield from ("y", *"soon", "enter")
        desk.shows("is not a date")
        yield from (*"2026-03-11", "enter")
        desk.shows("Your trip is set", "minutes of practice a day")
        yield "enter"
        desk.shows("Your next lesson", "Trip on Mar 11")

    at_screen(script)
    assert coach("settings", "--json").json["trip"] == "2026-03-11"


def test_one_who_goes_straight_on_is_asked_when_the_primer_ends(at_screen):
    here().update_settings(table="single-deck", level="new")

    def script(desk):
        yield from "ns"
        while "space go on" in desk.words:
            yield "space"
        desk.shows("Next is lesson 8")
        yield "space"
        desk.shows(QUESTION)
        yield "n"
        desk.shows("Lesson 8 of")

    at_screen(script, "learn", 7)


@pytest.mark.parametrize("settings", [{"level": "some"}, {"level": "new", "trip": "2999-01-01"}])
def test_nobody_else_is_asked(coach, at_screen, home, settings):
    home.mkdir()
    lines = [f"{key}: {value}\n" for key, value in {"table": "casino", **settings}.items()]
    (home / "settings.yaml").write_text("".join(lines))
    coach("drill", "8,8", "-n", 1, replies="p")
    at_screen(at_home)
