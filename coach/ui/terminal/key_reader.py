"""Reading keys with prompt_toolkit, and giving them the names that the screens use.

A character is named by itself, in lower case. Any other key has a word, such as `enter` or `up`.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from prompt_toolkit.input import Input, create_input
from prompt_toolkit.key_binding import KeyPress
from prompt_toolkit.keys import Keys
from prompt_toolkit.output import create_output

from coach.ui.terminal.device import wait_for_input

# An Escape that nothing follows within this time is the key itself, not the start of a sequence.
_ESCAPE_WAIT_SECONDS = 0.008
_KEY_NAMES: dict[str, str] = {
    " ": "space",
    Keys.ControlM: "enter",
    Keys.ControlJ: "enter",
    Keys.Escape: "esc",
    Keys.Tab: "tab",
    Keys.BackTab: "shift-tab",
    Keys.Backspace: "backspace",
}


@contextmanager
def open_key_reader() -> Iterator["KeyReader"]:
    """Yield a `KeyReader` for the terminal, with bracketed paste turned on meanwhile.

    Bracketed paste makes the terminal mark what is pasted, so that it can be told from typing.
    """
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
        """Set up to read key presses from `source`, a prompt_toolkit input."""
        self._source = source

    def read(self, timeout: float) -> list[str]:
        """Wait up to `timeout` seconds, and return the names of the keys that arrive together.

        Pasted text is left out. Raises EOFError if the input has closed.
        """
        if not wait_for_input(timeout):
            return []
        presses = self._source.read_keys()
        if self._source.closed:
            raise EOFError
        # The parser holds back an Escape, in case it starts the sequence of a key like an arrow.
        if not presses and wait_for_input(_ESCAPE_WAIT_SECONDS):
            presses = self._source.read_keys()
        if not wait_for_input(0) or not presses:
            presses += self._source.flush_keys()
        return [_key_name(press) for press in presses if press.key != Keys.BracketedPaste]


def _key_name(press: KeyPress) -> str:
    """The name that the screens use for a key, such as `enter`, `up` or `h`."""
    key = press.key
    if key in _KEY_NAMES:
        return _KEY_NAMES[key]
    return key.value if isinstance(key, Keys) else key.lower()
