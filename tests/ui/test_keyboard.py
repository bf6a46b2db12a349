"""The keyboard's timing rules, on a scripted clock."""

import pytest

from coach.practice.ports import Command
from coach.ui.live.keyboard import ENTER, Keyboard
from coach.ui.live.terminal import console_characters


def accepted(*events):
    """The keys that would answer a run of questions, given (time, characters) events."""
    pending, now = list(events), [0.0]

    def read(timeout):
        if pending and pending[0][0] <= now[0] + timeout:
            now[0] = max(now[0], pending[0][0])
            return pending.pop(0)[1]
        now[0] += timeout
        return ""

    keyboard, keys = Keyboard(read, lambda: now[0]), []
    while pending:
        if key := keyboard.key(0.1):
            keys += [key, {Command.UNDO: "u", Command.QUIT: "q", None: ""}[keyboard.settle()]]
    return keys


def repeats(key, start):
    return [(start + 0.033 * n, key) for n in range(30)]


@pytest.mark.parametrize(
    ("events", "keys"),
    [
        ([(1, "S"), (1.2, "s"), (1.4, "h")], "ssh"),
        ([(1, "s\r")], "s"),
        ([(1, "s"), (1.2, "\r")], "s"),
        ([(1, "s"), (1.5, "\r")], "s" + ENTER),
        ([(1, "stand")], "s"),
        ([(1 + 0.08 * n, letter) for n, letter in enumerate("stand")], "s"),
        (repeats("s", 1), "s"),
        ([(1, "s"), *repeats("s", 1.5)], "ssu"),
        ([(1, "\x1b[D"), (2, "\x1bOP"), (3, "\x1b["), (3.01, "H"), (4, "\x1bs")], ""),
        ([(1, "sq")], "sq"),
    ],
)
def test_only_meant_keys_count(events, keys):
    assert "".join(accepted(*events)) == keys


@pytest.mark.parametrize(
    ("waiting", "typed"), [(b"\xe0Hs", "s"), (b"\x00;", ""), (b"\xe0", "\ufffd")]
)
def test_a_windows_console_tells_an_arrow_key_from_a_letter(waiting, typed):
    left = [bytes([byte]) for byte in waiting]
    assert console_characters(lambda: left, lambda: left.pop(0)) == typed
