"""Keys, as prompt_toolkit reads them, under the names that the screens use.

A character is named by itself, in lower case. Any other key has a word, such as `enter` or `up`.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from prompt_toolkit.input import Input, create_input
from prompt_toolkit.key_binding import KeyPress
from prompt_toolkit.keys import Keys
from prompt_toolkit.output import create_output

from coach.ui.terminal.device import wait_for_input

_REST_OF_A_SEQUENCE = 0.008  # seconds; an Escape with nothing behind it for so long is the key
_NAMES: dict[str, str] = {
    " ": "space",
    Keys.ControlM: "enter",
    Keys.ControlJ: "enter",
    Keys.Escape: "esc",
    Keys.Tab: "tab",
    Keys.BackTab: "shift-tab",
    Keys.Backspace: "backspace",
}


@contextmanager
def reading_keys() -> Iterator["KeyReader"]:
    """Inside, the terminal marks what is pasted, so that it can be told from what is typed."""
    output = create_output()
    try:
        output.enable_bracketed_paste()
        output.flush()
        yield KeyReader(create_input())
    finally:
        output.disable_bracketed_paste()
        output.flush()


class KeyReader:
    def __init__(self, source: Input) -> None:
        self._source = source

    def read(self, timeout: float) -> list[str]:
        """The keys that arrive together within `timeout` seconds, without any that were pasted."""
        if not wait_for_input(timeout):
            return []
        presses = self._source.read_keys()
        if self._source.closed:
            raise EOFError
        # The parser holds back an Escape, in case it starts the sequence of a key like an arrow.
        if not presses and wait_for_input(_REST_OF_A_SEQUENCE):
            presses = self._source.read_keys()
        if not wait_for_input(0) or not presses:
            presses += self._source.flush_keys()
        return [_name(press) for press in presses if press.key != Keys.BracketedPaste]


def _name(press: KeyPress) -> str:
    key = press.key
    return _NAMES.get(key) or (key.value if isinstance(key, Keys) else key.lower())
