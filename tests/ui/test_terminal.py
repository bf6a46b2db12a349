"""The screen, in a real pseudo-terminal."""

import re

import pytest

pytest.importorskip("termios")

from tests.terminal import COACH, Terminal

EIGHTS = ("drill", "8,8", "--vs", "6")


@pytest.fixture
def drill():
    with Terminal(*EIGHTS) as terminal:
        terminal.expect("q quit")
        yield terminal


def test_one_key_answers_in_either_case_and_moves_straight_on(drill):
    assert "pair of 8s" in drill.text
    drill.press("p", then="1/20")
    drill.press("P", then="2/20 · 2 right in a row")
    drill.press("q", then="2 of 2 right")
    assert drill.finish() == 0


def test_a_miss_pauses_on_the_row_and_a_habitual_enter_does_not_skip_it(drill):
    drill.press("s\r", then="space next")
    drill.pause(0.5)
    assert "split, not stand" in drill.text
    assert re.search(r"8,8 +P  P  P  P ▸P  P", drill.text)
    drill.press("u", then="Taken off your record")
    drill.press("p\r", then="1/20")
    drill.press("\r")
    drill.press("q", then="1 of 1 right")


def test_a_held_key_answers_once(drill):
    drill.press("p" * 40, then="1/20")
    drill.press("q", then="1 of 1 right")


def test_illegal_and_stray_keys_record_nothing(drill):
    drill.press("y", then="Insurance is not on offer")
    drill.press("\x1b[D")
    drill.press("x", then="'x' is not an answer")
    drill.press("?", then="8,8: always split.")
    drill.press("q", then="No hands answered")


def test_the_run_ends_with_the_misses_and_offers_to_retry_them():
    with Terminal(*EIGHTS, "-n", "1", "--hide-totals", columns=40) as terminal:
        terminal.expect("q quit")
        assert "hard 16" not in terminal.text
        terminal.press("h", then="space next")
        terminal.press(" ", then="m retry mistakes")
        assert "0 of 1 right" in terminal.text
        terminal.press("m", then="Your mistakes")
        terminal.press("p", then="1 of 1 right")
        terminal.press("q", then="since you started: 1 of 2 right")
        assert terminal.finish() == 0


def test_a_first_run_asks_once_and_a_beginner_decides_with_the_third_key(coach):
    with Terminal(first_run=True) as terminal:
        terminal.expect("How well")
        terminal.press("\r", then="Where are you")
        terminal.press("\r", then="h hit")
        terminal.press("h", then="Now you have 18")
        terminal.press("s", then="You win $10")
        terminal.press(" ", then="Picture cards")
    table = coach("table", "show", "--json").json
    assert (table["shorthand"], "hole_card" in table["assumed"]) == ("6D H17 DAS NS 3:2", True)
    with Terminal(first_run=True) as terminal:
        terminal.expect("visit to a casino")
        terminal.press("\r", then="Your next lesson")
        terminal.press("\r", then="Picture cards")


def test_a_player_who_does_not_know_their_table_is_asked_where_it_is(coach):
    with Terminal("play", first_run=True) as terminal:
        terminal.expect("Which table")
        terminal.press("kk\r", then="Where do you play?")
        terminal.press("jj\r", then="Bet €5")
    assert coach("table", "show", "--json").json["shorthand"] == "6D S17 DAS D9 NS ENHC 3:2"


def test_a_first_run_places_a_player_who_knows_some():
    with Terminal(first_run=True) as terminal:
        terminal.expect("How well")
        terminal.press("j\r", then="Which table")
        terminal.press("\r", then="24 hands")
        terminal.press("\r", then="What do you know?")
    with Terminal(first_run=True) as terminal:
        terminal.expect("Today's practice")


@pytest.mark.parametrize("command", ["drill", "play", "exam"])
def test_the_other_commands_ask_only_for_the_table(command):
    with Terminal(command, first_run=True) as terminal:
        terminal.expect("Which table")
        if command != "play":
            terminal.press("\r", then="enter choose")
        terminal.press("\r", then="8 decks · dealer stands on soft 17")


@pytest.mark.parametrize(("keys", "status"), [("\x03", 130), ("\x04", 0), ("\x1b", 0)])
def test_leaving_a_menu(keys, status):
    with Terminal(first_run=True) as terminal:
        terminal.expect("How well")
        terminal.press(keys)
        assert terminal.finish() == status
    assert b"Traceback" not in terminal.raw


def test_the_rules_are_edited_from_the_home_screen_and_escape_gives_up(coach):
    down = "\x1b[B"
    with Terminal("--table", "casino") as terminal:
        terminal.expect("Take the exam")
        terminal.press("m", then="Lessons")
        terminal.press("t", then="edit these rules")
        terminal.press("e", then="Pick a rule")
        terminal.press("\x1b", then="edit these rules")
        terminal.press("e", then="Pick a rule")
        terminal.press(down * 6 + "\r", then="after a split?")
        terminal.press(down + "\r", then="House edge 0.48%")
        terminal.press("\x1b[A" * 6 + "\r", then="Press Enter to go on")
        terminal.press("\r", then="house edge 0.48% ──")
    assert "NDAS" in coach("table", "show", "casino", "--json").json["shorthand"]


def test_a_time_limit():
    with Terminal(*EIGHTS, "--time-limit", "0.3") as terminal:
        terminal.expect("Out of time. 8,8 v 6: split.")


def test_play_from_the_bet_to_going_broke():
    cards = "6,5,5,10,2,5"
    with Terminal("play", "-t", "casino", "--bankroll", "16", "--cards", cards) as terminal:
        terminal.expect("Bet $5 to $16")
        terminal.press("nan\r", then="Cannot bet 'nan'")
        terminal.press("$8\r", then="l double for less")
        terminal.press("l", then="Double for up to $8")
        terminal.press("9\r", then="You can double for up to $8. Double for up to $8:")
        terminal.press("4\r", then="13 lose -$12")
        assert "double, not double for less" in terminal.text
        terminal.press(" ", then="take a fresh $1,000")
        terminal.press("\r", then="bankroll $1,000")
        terminal.press("s5q", then="You have $1,000")


def test_a_dumb_terminal_gets_lines_and_no_escapes():
    with Terminal(*EIGHTS, "-n", "1", TERM="dumb") as terminal:
        terminal.expect("q quit")
        terminal.send("split\n")
        assert terminal.finish() == 0
    assert b"1 of 1 right" in terminal.raw
    assert b"\x1b" not in terminal.raw


def test_no_colour_and_ascii():
    with Terminal(*EIGHTS, command=COACH, NO_COLOR="1", PYTHONIOENCODING="ascii") as terminal:
        terminal.expect("q quit")
        terminal.press("s", then="space next")
        assert re.search(r"\| [shdc] \| [shdc]  \|", terminal.text)
        assert ">P" in terminal.text
        assert "?" not in terminal.text
        screens = [("\x1b", "m retry mistakes"), ("\x1b", "Not ready yet"), ("d", "not tried")]
        for key, shown in [*screens, ("c", "4-8 >H H"), ("\t", "often missed")]:
            terminal.press(key, then=shown)
    assert not re.search(rb"\x1b\[[\d;]*[34]\d[\d;]*m", terminal.raw)


def test_a_terminal_that_rich_will_not_draw_on_gets_lines():
    with Terminal(*EIGHTS, "-n", "1", TTY_COMPATIBLE="0") as terminal:
        terminal.expect("q quit")
        terminal.send("p\n")
        assert terminal.finish() == 0
    assert b"1 of 1 right" in terminal.raw


def test_a_stale_exported_size_is_ignored():
    with Terminal(*EIGHTS, COLUMNS="120", LINES="50") as terminal:
        terminal.expect("8,8 v 6")
        terminal.expect("q quit")
        terminal.pause(0.2)
        assert "Dealer" in terminal.text


def test_ctrl_s_does_not_freeze_the_screen_and_a_tiny_window_does_not_crash_it(drill):
    drill.press("\x13")
    drill.press("p", then="1/20")
    drill.resize(3, 2)
    drill.press("s")
    drill.press("q")
    assert drill.finish() == 0


def test_space_held_through_a_time_out():
    with Terminal(*EIGHTS, "--time-limit", "0.5") as terminal:
        terminal.expect("q quit")
        for _ in range(60):
            terminal.send(" ")
            terminal.pause(0.03)
        terminal.expect("space next")
        terminal.press("q", then="out of time")
        assert terminal.finish() == 0


def test_a_line_typed_too_late_does_not_answer_the_next_hand():
    with Terminal(*EIGHTS, "-n", "2", "--time-limit", "1", TERM="dumb") as terminal:
        terminal.expect("Time is up")
        terminal.send("p\n")
        terminal.until(lambda text: text.count("Time is up") == 2)
        terminal.send("\n")
        terminal.expect("0 of 2 right")


def test_the_clock_runs_while_the_player_thinks():
    with Terminal() as terminal:
        terminal.expect("Today's practice")
        terminal.press("\r")
        terminal.until(lambda text: re.search(r"9:([0-4]\d|5[0-8]) left", text))
