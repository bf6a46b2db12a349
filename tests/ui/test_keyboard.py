"""The keyboard's timing rules, on a scripted clock."""

import pytest
from prompt_toolkit.input import create_pipe_input

from coach.ui.terminal import key_reader
from coach.ui.terminal.keyboard import Keyboard
from tests.terminal import unix_only

pytestmark = unix_only
PASTE = "\x1b[200~{}\x1b[201~"


@pytest.fixture
def scripted(monkeypatch):
    """Makes a keyboard that takes its (time, characters) events from a list, by prompt_toolkit."""
    with create_pipe_input() as pipe:

        def make(pending):
            now = 0.0

            def wait_for_input(timeout):
                nonlocal now
                if pending and pending[0][0] <= now + timeout:
                    at, characters = pending.pop(0)
                    now = max(now, at)
                    pipe.send_text(characters)
                    return True
                now += timeout
                return False

            monkeypatch.setattr(key_reader, "wait_for_input", wait_for_input)
            return Keyboard(key_reader.KeyReader(pipe).read, lambda: now)

        yield make


def answers(keyboard, pending):
    """The keys that would answer a run of questions, with `undo` where one is taken back."""
    keys = []
    while pending:
        keyboard.drop_type_ahead()
        for _ in range(50):
            if key := keyboard.read_answer_key(0.1):
                keys += [key, "undo"] if keyboard.was_held() else [key]
                break
    keyboard.drop_type_ahead()
    return " ".join([*keys, keyboard.read_answer_key(0) or ""]).strip()


def repeats(key, start):
    return [(start + 0.033 * n, key) for n in range(30)]


@pytest.mark.parametrize(
    ("events", "keys"),
    [
        ([(1, "S"), (1.2, "s"), (1.4, "h")], "s s h"),
        ([(1, "s\r")], "s"),
        ([(1, "s"), (1.2, "\r")], "s"),
        ([(1, "s"), (1.5, "\r")], "s enter"),
        ([(1 + 0.08 * n, letter) for n, letter in enumerate("stand")], "s"),
        (repeats("s", 1), "s"),
        (repeats("\r", 1), "enter"),
        ([(1, "s"), *repeats("s", 1.5)], "s s undo"),
        ([(1, " "), (1.02, "h")], "space h"),
        ([(1, "\x1b[D"), (2, "\x1bOP"), (3, "\x1b["), (3.004, "H")], "left f1 home"),
        ([(1, "\x1b["), (1.03, "H"), (2, "\x1bs"), (3, "\x1b[99;99d")], ""),
        ([(1, "\x1b"), (2, "h")], "esc h"),
        ([(1, "sq")], "s q"),
        ([(1, PASTE.format("h")), (2, PASTE.format("https://example.com/q\n"))], ""),
        ([(1, "\x1b[200~ab"), (1.5, "s"), (2, "h\x1b[201~"), (3, "d")], "d"),
        ([(1, "https://example.com/q\r")], ""),  # from a terminal that does not mark a paste
        ([(1, "a long paste"), (1.01, "s"), (2, "h")], "h"),
    ],
)
def test_only_meant_keys_answer(scripted, events, keys):
    pending = list(events)
    assert answers(scripted(pending), pending) == keys


def test_a_menu_hears_every_key_however_quick(scripted):
    keyboard = scripted([(1, "\x1b[B\x1b[B\r"), (1.01, "d")])
    assert [keyboard.read_any_key(2) for _ in range(4)] == ["down", "down", "enter", "d"]


def test_a_field_takes_quick_typing_but_no_paste(scripted):
    keyboard = scripted([(1, PASTE.format("99\n")), (2, "12.5")])
    assert [keyboard.read_any_key(2, text=True) for _ in range(5)] == [None, *"12.5"]


def test_a_key_that_comes_too_late_does_not_answer_the_next_hand(scripted):
    keyboard = scripted([(0.4, "s"), (2, "p")])
    keyboard.ignore_keys_for(0.6)
    assert keyboard.read_answer_key(2) == "p"


@pytest.mark.parametrize(("key", "raised"), [("\x03", KeyboardInterrupt), ("\x04", EOFError)])
def test_the_control_keys_that_leave(scripted, key, raised):
    with pytest.raises(raised):
        scripted([(1, key)]).read_answer_key(2)


@pytest.mark.parametrize(
    ("later", "answer"),
    [
        ([(0.5 + repeat / 30, "h") for repeat in range(60)], ""),  # held down
        ([(0.2, "h"), (0.4, "h"), (0.6, "h")], ""),  # pressed again
        ([(0.15, "s")], ""),  # too soon to have seen the hand
        ([(0.5, "s")], "s"),
        ([(1.0, "h")], "h"),
        ([(0.1, "q")], "q"),
    ],
)
def test_a_key_that_skips_a_wait_never_answers_the_next_question(scripted, later, answer):
    pending = [(0.0, "h"), *later]
    keyboard = scripted(pending)
    assert keyboard.read_skip_key(1) == "h"
    assert answers(keyboard, pending) == answer


@pytest.mark.parametrize("gap", [0.1, 0.2, 0.6])
def test_a_bet_that_is_begun_during_the_deal_is_dropped_whole(scripted, gap):
    pending = [(gap * place, key) for place, key in enumerate("100\r")]
    keyboard = scripted(pending)
    assert (keyboard.read_skip_key(1), answers(keyboard, pending)) == ("1", "")
