"""However coach ends or is paused, the terminal is as it was found and no answer is lost."""

import os
import signal
import sys
from itertools import product

import pytest

pytest.importorskip("termios")

from tests.terminal import COACH, Terminal

EIGHTS = ("drill", "8,8", "--vs", "6", "-n", "2")
ESCAPE = "\x1b"
# After one right answer, the keys that lead to each screen, with what each then shows.
HOME = [(ESCAPE, "enter again"), (ESCAPE, "Take the exam")]
SCREENS = {
    "hand": [],
    "miss": [("s", "space next")],
    "results": HOME[:1],
    "home": HOME,
    "picker": [*HOME, ("d", "Soft doubles")],
    "field": [*HOME, ("d", "Soft doubles"), ("u", "Upcards:")],
    "chart": [*HOME, ("c", "[plays]")],
    "report": [*HOME, ("s", "arrows scroll")],
}
WAYS = {"q": 0, "\x03": 130, "\x04": 0, "\x1c": 131, signal.SIGHUP: 129, signal.SIGTERM: 143}
# Every screen and every way is in the quick ones, and the slow ones are the other pairs.
QUICK = set(zip(SCREENS, [*WAYS, "\x03", signal.SIGHUP], strict=True))
PAIRS = [
    pytest.param(*pair, marks=() if pair in QUICK else pytest.mark.slow)
    for pair in product(SCREENS, WAYS)
    if pair in QUICK or pair[1] in ("q", "\x03", signal.SIGHUP)
]


def reach(terminal, screen):
    terminal.expect("q quit")
    terminal.press("p", then="1/2")
    for key, shown in SCREENS[screen]:
        terminal.press(key, then=shown)


def assert_as_found(terminal):
    assert terminal.modes == terminal.modes_at_start
    assert not terminal.screen.cursor.hidden
    for mode in (b"1049", b"2004"):  # the second screen, and the marking of pastes
        assert terminal.raw.rfind(b"?%bl" % mode) > terminal.raw.rfind(b"?%bh" % mode) > -1


def stored(coach):
    return coach("stats", "--json").json["answers"]


@pytest.mark.parametrize(("screen", "way"), PAIRS)
def test_each_way_out_of_each_screen(coach, screen, way):
    with Terminal(*EIGHTS) as terminal:
        reach(terminal, screen)
        if isinstance(way, str):
            terminal.press(way)
        else:
            os.kill(terminal.pid, way)
        assert terminal.finish() == WAYS[way]
        assert_as_found(terminal)
    assert b"Traceback" not in terminal.raw
    assert "1 of " in terminal.text or way not in ("q", "\x03", "\x04")
    assert stored(coach) == (2 if screen == "miss" else 1)


@pytest.mark.parametrize("screen", ["hand", "home"])
def test_a_terminal_that_is_closed(coach, screen):
    with Terminal(*EIGHTS) as terminal:
        reach(terminal, screen)
        assert terminal.hang_up() in (0, 1, 129)
    assert stored(coach) == 1


def test_a_fault_of_our_own(coach):
    broken = "import coach.ui.screen_stage as s, tests.launch as l; s.chart_screen = 0; l.launch()"
    with Terminal(*EIGHTS, command=[sys.executable, "-c", broken]) as terminal:
        reach(terminal, "home")
        terminal.press("c")
        assert terminal.finish() == 1
        assert_as_found(terminal)
    assert (b"TypeError" in terminal.raw, stored(coach)) == (True, 1)


def test_ctrl_z_gives_the_shell_its_terminal_and_fg_brings_the_screen_back(coach):
    # With job control, as in an interactive shell. It reads a line each time that coach stops.
    script = 'set -m; "$@"; for n in 1 2 3 4; do echo "Stopped $n"; read line; fg; done'
    with Terminal(command=["sh", "-c", script, "-", *COACH], first_run=True) as terminal:
        terminal.expect("How well")
        steps = [
            ([], "How well"),
            ([("j\r", "Which table"), ("\r", "Take the exam")], "Take the exam"),
            ([("d", "Soft doubles"), ("i", "n decline")], "n decline"),
            ([("n", "1/20"), (ESCAPE, "again"), (ESCAPE, "exam"), ("p", "Bet $")], "Bet $"),
        ]
        for number, (keys, screen) in enumerate(steps, start=1):
            for key, shown in keys:
                terminal.press(key, then=shown)
            terminal.press("\x1a", then=f"Stopped {number}")
            # questionary leaves flow control to the shell, so its first field is not compared.
            fields = slice(1 if number == 1 else 0, None)
            assert terminal.modes[fields] == terminal.modes_at_start[fields]
            assert not terminal.screen.cursor.hidden
            terminal.screen.reset()
            terminal.press("\r", then=screen)
        terminal.press("q")
        assert terminal.finish() == 0
    assert stored(coach) == 1


def test_a_paste_is_never_an_answer(coach):
    with Terminal(*EIGHTS) as terminal:
        terminal.expect("q quit")
        terminal.until(lambda _: b"\x1b[?2004h" in terminal.raw)
        terminal.press("\x1b[200~s\x1b[201~")
        terminal.press("https://example.com/?q=split\r")
        terminal.press("p", then="1/2 · 1 right in a row")
    assert stored(coach) == 1
