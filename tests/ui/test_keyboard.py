"""The keyboard's timing rules, on a scripted clock."""

import io
from random import Random

import pytest
from rich.console import Console

from coach.learning.answer import Mode
from coach.practice import quiz
from coach.practice.ports import Command, Progress
from coach.practice.sitting import SittingOptions
from coach.ui.live.display import Display
from coach.ui.live.frame import Frame
from coach.ui.live.keyboard import ENTER, Keyboard
from coach.ui.live.screen import Screen
from coach.ui.live.windows import console_characters
from tests.helpers import grader_at, hand


def scripted(pending):
    """A keyboard that takes its (time, characters) events from the list."""
    now = [0.0]

    def read(timeout):
        if pending and pending[0][0] <= now[0] + timeout:
            now[0] = max(now[0], pending[0][0])
            return pending.pop(0)[1]
        now[0] += timeout
        return ""

    return Keyboard(read, lambda: now[0])


def accepted(*events):
    """The keys that would answer a run of questions."""
    pending = list(events)
    keyboard, keys = scripted(pending), []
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


@pytest.fixture
def screen_with():
    grader = grader_at()
    pose = quiz.dealt(grader, lambda _: hand(grader.rules, "8,8 v 6"), Random(0))
    console = Console(file=io.StringIO(), force_terminal=True, legacy_windows=False)
    frame = Frame(grader.table, "Exam", SittingOptions(Mode.EXAM))
    with console.screen():
        yield lambda *events: (
            Screen(Display(frame, console, scripted([*events]))),
            pose([]).prompt,
        )


def test_a_key_that_comes_too_late_does_not_answer_the_next_hand(screen_with):
    screen, prompt = screen_with((0.4, "s"), (2, "p"))
    assert screen.ask(prompt, Progress(), 0) is Command.TIME_UP
    assert screen.ask(prompt, Progress(), None).action == "split"


def test_the_screen_takes_back_the_first_repeat_of_a_held_key(screen_with):
    screen, prompt = screen_with((1, "p"), *repeats("p", 1.5))
    turns = [(screen.ask(prompt, Progress(), None), screen.answered(None)) for _ in range(2)]
    assert [command for _, command in turns] == [None, Command.UNDO]
