"""Key presses that were meant: no type-ahead, no repeats of a held key, no habitual Enter."""

import re
import time
from collections import deque
from collections.abc import Callable
from math import inf

from coach.practice.ports import Command

ENTER, ESCAPE = "\n", "\x1b"
BACKSPACES = ("\x7f", "\b")

_QUIET = 0.1  # seconds without a key that end a burst
_HABIT = 0.3  # an Enter this soon after an answer belongs to that answer
_REPEAT_DELAY = 0.75  # the longest that a keyboard waits before repeating a held key

# Arrow and function keys arrive as sequences that end in letters such as D, H, P and S.
_KEY = re.compile(r"\x1b(?:\[\[?[0-?]*[ -/]*[@-~]|O.|[^\x1b])|\r\n|.", re.DOTALL)
_UNFINISHED = re.compile(r"\x1b(?:\[\[?[0-?]*|O)?$")


class Keyboard:
    def __init__(
        self, read: Callable[[float], str], clock: Callable[[], float] = time.monotonic
    ) -> None:
        """`read` returns the characters typed, waiting up to the given seconds for some."""
        self._read = read
        self._clock = clock
        self._waiting: deque[str] = deque()
        self._last_key = ""
        self._last_time = -inf
        self._maybe_repeat = False

    def key(self, timeout: float, *, typing: bool = False) -> str | None:
        """The next key in lower case ("" for a special key), or None.

        While `typing` an amount, every Enter counts.
        """
        key = self._next(timeout)
        since = self._clock() - self._last_time
        if key is None or (key == ENTER != self._last_key and since < _HABIT and not typing):
            return None
        self._maybe_repeat = key == self._last_key and since < _REPEAT_DELAY
        self._last_key, self._last_time = key, self._clock()
        return key

    def settle(self) -> Command | None:
        """Drop keys until there is a pause, so that none answers a question not yet seen.

        It is to quit if `q` came last, and to undo if the last key turns out to have been the
        first repeat of a held key, which nothing could tell from a press when it came.
        """
        dropped = []
        heard = self._last_time
        while (key := self._next(max(0.0, heard + _QUIET - self._clock()))) is not None:
            dropped.append(key)
            heard = self._clock()
        held = self._maybe_repeat and dropped.count(self._last_key) > 1
        self._maybe_repeat = False
        return Command.QUIT if dropped[-1:] == ["q"] else Command.UNDO if held else None

    def linger(self) -> None:
        """Swallow a habitual Enter that would otherwise reach whatever reads the terminal next."""
        self.ignore(self._last_time + _HABIT - self._clock())

    def ignore(self, seconds: float) -> None:
        """Drop every key for a while, but for a request to quit."""
        self._maybe_repeat = False  # whatever key came last, it answered nothing
        until = self._clock() + seconds
        while (left := until - self._clock()) > 0:
            if self._next(left) == "q":
                self._waiting = deque("q")
                return

    def _next(self, timeout: float) -> str | None:
        if not self._waiting:
            typed = self._read(timeout)
            while _UNFINISHED.search(typed) and (more := self._read(_QUIET / 2)):
                typed += more
            self._waiting.extend(_KEY.findall(typed))
        if not self._waiting:
            return None
        key = self._waiting.popleft()
        if key == "\x03":
            raise KeyboardInterrupt
        if key == "\x04":
            raise EOFError
        if key[0] in "\r\n":
            return ENTER
        return key.lower() if len(key) == 1 else ""
