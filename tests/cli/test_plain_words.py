"""The screens and the help speak to a player who knows no shorthand, and who does not count."""

import re

import pytest

from tests.helpers import DATA, SHIPPED, here
from tests.terminal import Terminal

SHORTHAND = re.compile(r"\b(?:\dD|[HS]17|N?DAS|SPL\d|[RHD]SA|[LNE]S|ENHC|OBB?O|P22|\dCC)\b|BB\+1")
COUNTING_FLAGS = {
    "--counting", "--system", "--ramp", "--bets", "--spread", "--sit-out", "--risk", "--chip",
    "--save", "--true-count", "--running-count", "--indices",
}  # fmt: skip


@pytest.mark.parametrize("table", [*SHIPPED, "6 decks, dealer stands on soft 17, late surrender"])
def test_no_report_shows_shorthand_to_a_player_who_typed_none(coach, table):
    said = coach("table", "use", table).out
    for command in ("table list", "chart", "chart --format html", "drill -n 1", "stats"):
        said += coach(*command.split()).out
    assert "house edge" in said
    assert SHORTHAND.findall(said) == []


def test_no_screen_shows_shorthand_at_any_size():
    screens = "".join(path.read_text("utf-8") for path in (DATA / "screens").iterdir())
    assert "dealer stands on soft 17" in screens
    assert SHORTHAND.findall(screens) == []


def test_a_table_typed_in_shorthand_is_called_by_it_and_spelled_out(coach):
    said = coach("table", "use", "6d s17 ls").words
    assert "Your table is now 6D S17 DAS LS 3:2." in said
    assert "Rules: 6 decks, dealer stands on soft 17, double after split, late surrender." in said


@pytest.mark.parametrize(
    "command", ["learn", "drill", "exam", "play", "hand", "chart", "odds", "settings", "table new"]
)
def test_the_options_for_counting_stand_apart_in_the_help(coach, command):
    options = coach(*command.split(), "--help").out.partition("Options:")[2]
    ordinary, for_counting = (
        set(re.findall(r"(?m)^  (--[\w-]+)", part))
        for part in options.split("Options for counting cards:")
    )
    assert ordinary & COUNTING_FLAGS == set()
    assert for_counting & COUNTING_FLAGS


def test_a_long_error_wraps_between_words_in_a_terminal_but_not_in_a_pipe(coach):
    piped = coach("table", "use", "onlin").err
    assert len(piped.splitlines()) == 2
    with Terminal("table", "use", "onlin", columns=40) as terminal:
        terminal.expect('17".')
        assert terminal.text.split() == piped.split()


def test_a_chart_at_a_count_says_whom_it_is_for(coach):
    at_a_count = coach("chart", "-t", "casino", "--true-count", 3).words
    ordinary = coach("chart", "-t", "casino").words
    assert "for card counters, when the count is +3." in at_a_count
    assert "counters" not in ordinary


def test_the_odds_explain_the_cut_card_only_where_they_count_it(coach):
    for table, has_one in (("single-deck", True), ("online", False)):
        said = coach("odds", "-t", table).words
        assert ("Cut card adds" in said, "shows when to shuffle" in said) == (has_one, has_one)


def test_a_first_lesson_that_is_stopped_says_so(at_screen):
    here().update_settings(table="casino", level="new")

    def script(desk):
        yield from ("h", "esc")
        desk.shows("You stopped before the end of this lesson.", "esc home")

    at_screen(script, "learn", 1)


@pytest.mark.parametrize("command", ["count", "drill indices", "play --counting"])
def test_counting_points_to_its_lessons_until_one_is_passed(coach, command):
    def points():
        return "run: coach learn --counting" in coach(*command.split(), "-t", "casino").words

    assert points()
    assert coach(*command.split(), "-t", "casino", "--json").lines  # which holds only JSON
    coach("learn", "--counting", "-t", "casino", replies=["", "a", "b", "q"])
    assert not points()
