"""A sprint, a streak, recall and the slow hands, on the full screen."""

import re

import pytest

from tests.desk import KEYS
from tests.helpers import by_the_book, here


@pytest.fixture(autouse=True)
def settled():
    here().update_settings(table="online", level="some")


def miss(desk):
    play = by_the_book()(desk.question)
    yield next(KEYS[other] for other in desk.question["legal"] if other != play)


def test_a_sprint_from_the_picker_to_a_record_and_another_go(at_screen, clock):
    def script(desk):
        yield from ("tab", "p")
        desk.shows("Sprint: pairs", "60 seconds", "no record here yet")
        clock.elapsed += 100  # reading that does not use up the time
        yield "enter"
        desk.shows("60 s left")
        yield from desk.answer(3)
        yield from miss(desk)
        desk.shows("score 3", "Wrong. That costs 5 seconds.", "p split")
        assert ", not " not in desk.words
        while "another sprint" not in desk.words:
            yield None
        desk.shows("Score: 3. That is your first record.", ", not ", "m retry mistakes")
        yield "enter"
        desk.shows("score 0 · record 3", "60 s left")
        yield from desk.answer(4)
        desk.shows("score 4 · new record")
        yield "esc"
        desk.shows("Score: 4. A new record! Your best was 3.", "Your earlier scores: 3")
        yield from ("esc", "d", "tab")
        assert re.search(r"Pairs .* 4\n", desk.text)
        yield "p"
        desk.shows("Your record is 4.")

    assert at_screen(script, "drill").status == 0


def test_a_streak_stops_at_its_miss_with_no_undo(at_screen):
    def script(desk):
        desk.shows("Streak: soft", "One wrong answer ends it.")
        for score, standing in (
            (3, "That is your first record."),
            (3, "That equals your record."),
            (1, "That is 2 short of your record, 3."),
        ):
            yield from desk.answer(score)
            yield from miss(desk)
            assert "undo" not in desk.words
            yield from ("u", "space")
            desk.shows(f"Score: {score}. {standing}")
            yield "enter"

    at_screen(script, "drill", "soft", "--streak")


def test_a_sprints_misses_can_be_tried_again_at_leisure(at_screen):
    def script(desk):
        yield "enter"
        yield from miss(desk)
        yield from ("esc", "m")
        desk.shows("Your mistakes 0/1", "? hint")
        assert "s left" not in desk.words

    at_screen(script, "drill", "hard", "--sprint")


def test_a_row_is_typed_put_right_checked_and_its_misses_drilled(at_screen):
    def script(desk):
        desk.shows("row 1 of 2", "12 _ . . . . . . . . . 13 . .")
        yield from (*"hhsssx", "enter")
        desk.shows("12 H H S S S _ .", "This row still needs 5 plays.")
        yield from (*"hhhhdd", "backspace", "h")
        desk.shows("12 H H S S S H H H H H", "enter check the row")
        yield "enter"
        desk.shows("row 2 of 2", "Right. Hard 12, in")
        yield from (*"hsssshhhhh", "enter")
        desk.shows("19 of 20 cells right", "13 ✗S S S", "Hard 13: the chart says stand against 2.")
        yield "m"
        (asked,) = yield from desk.answer(1)
        assert asked["upcard"] == "2"
        yield "enter"
        desk.shows("row 1 of 2")

    at_screen(script, "drill", "hard12-13", "--recall")


def test_the_chart_fills_in_its_section_or_what_is_marked(at_screen):
    def script(desk):
        yield from ("c", "f")
        desk.shows("4-8 _ . . . . . . . . . 9 .")  # though hard 4 comes up against only some
        yield from ("esc", "n", "n", "f")
        desk.shows("Recall: pairs row 1 of 10")
        yield from ("esc", "space", "right", "space", "f")
        desk.shows("row 1 of 1")
        yield from (*"pp", "enter")
        desk.shows("2 of 2 cells right", "time to beat")

    at_screen(script)


def test_the_row_in_hand_stays_in_view_in_the_smallest_window(at_screen):
    def script(desk):
        for card in ("2,2", "3,3", "4,4", "5,5", "6,6", "7,7", "8,8", "9,9", "10,10", "A,A"):
            desk.shows("Pairs 2 3 4", f"{card} _")
            yield from (*"hsdprhsdpr", "enter")

    at_screen(script, "drill", "pairs", "--recall", size=(38, 12))


def test_the_results_name_the_slow_hands_and_deal_each_twice(at_screen, clock):
    def script(desk):
        yield from desk.answer(1)
        clock.elapsed += 5
        (slow,) = yield from desk.answer(1)
        clock.elapsed += 600  # away from the keyboard
        yield from desk.answer(2)
        desk.shows("1 right answer took longer than your target of 4 s", "s retry slow hands")
        yield "s"
        asked = yield from desk.answer(2)
        assert [question["legal"] for question in asked] == [slow["legal"]] * 2
        desk.shows("2 of 2 right")
        assert "slow hands esc" not in desk.words

    at_screen(script, "drill", "hard12-16", "-n", 4)


def test_the_chart_and_the_home_screen_lead_to_the_slow_hands(at_screen, coach, clock):
    def slow_against_a_7(line):
        clock.elapsed += 6.5 if line["upcard"] == "7" else 1
        return by_the_book()(line)

    coach("drill", "8,8", "A,A", "--vs", "6,7", "-n", 8, "--json", replies=slow_against_a_7)

    def script(desk):
        desk.shows("your slow and costly hands")
        yield from ("c", "shift-tab")
        desk.shows("You take over 4 s on 2 cells.", "8,8 . . . . 1 7 .")
        yield from ("w", "enter")
        asked = yield from desk.answer(1)
        assert asked[0]["upcard"] == "7"
        yield from ("esc", "esc", "d")
        assert re.search(r"Slow .* 2 hands\n", desk.text)
        yield from ("esc", "s", "z")
        desk.shows("Slow 0/6")
        yield from desk.answer(6)
        desk.shows("You are now quick enough on 2 more hands.")

    at_screen(script)
