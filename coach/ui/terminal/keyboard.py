"""Filtering out key presses that the player did not mean.

These are pasted text, keys typed before a question was shown, the repeats of a held key, and an
Enter pressed from habit after a one-key answer.
"""

from collections import deque
from collections.abc import Callable
from math import inf
from typing import NamedTuple

# These four times are in seconds.
_BURST_GAP = 0.1  # keys that come closer together than this are one burst
_HABITUAL_ENTER_DELAY = 0.3  # an Enter this soon after an answer belongs to that answer
_REPEAT_DELAY = 0.75  # the longest that a keyboard waits before repeating a held key
_CONTINUATION_GAP = 0.05  # what follows an Escape or a paste this soon is the rest of it

_MIN_PASTE_LENGTH = 3  # this many characters at once were pasted, since nobody types so fast
_EXIT_KEYS = ("q", "esc")


class _Press(NamedTuple):
    key: str
    looks_pasted: (
        bool  # it came with other characters, as in a paste that the terminal did not mark
    )


class Keyboard:
    """Reads keys, and drops the accidental ones.

    Each method that reads waits up to `timeout` seconds. It returns the key's name, or None if no
    key came or the key was dropped.
    """

    def __init__(self, read: Callable[[float], list[str]], clock: Callable[[], float]) -> None:
        """Set up a key reader that tells deliberate presses from held, pasted or hasty ones.

        `read` returns the keys that arrive together, waiting up to the given seconds. `clock`
        returns the time in seconds.
        """
        self._read = read
        self._clock = clock
        self._queue: deque[_Press] = deque()
        self._last_key = ""  # the last that was accepted
        self._last_time = -inf  # when it was accepted
        self._burst_ends = -inf
        self._escape_ends = -inf  # until then, keys are the rest of an escape sequence
        self._paste_ends = -inf  # until then, keys are the rest of a paste
        self._maybe_repeat = False  # the last key may have come from holding it down
        self._after_skip_ends = -inf  # until then, keys belong with the one that skipped a wait
        self._skipped_with = ""  # the key that skipped a wait

    def read_any_key(self, timeout: float, *, text: bool = False) -> str | None:
        """Read the next key as a menu does, accepting quick presses and a held key's repeats.

        With `text`, characters that arrive together are accepted too, though they look pasted.
        """
        key = self._next_key(timeout, text=text)
        if not key:
            return key
        return self._accept(key)

    def read_answer_key(self, timeout: float, *, text: bool = False) -> str | None:
        """Read a key that answers a question, dropping one that came too soon to be meant.

        That is a key in the same burst as the last, one that trails a skipped wait, or an Enter
        pressed from habit. `q` and Escape are never too soon. With `text`, characters that arrive
        together are accepted, though they look pasted.
        """
        key = self._next_key(timeout, text=text)
        if key is None:
            return None
        now = self._clock()
        last_was_character = len(self._last_key) == 1
        continues_burst = now < self._burst_ends and (last_was_character or key == self._last_key)
        if key not in _EXIT_KEYS and self._follows_a_skip(key):
            self._ignore_keys_after(key)
            return None
        if continues_burst and key not in _EXIT_KEYS:
            self._burst_ends = now + _BURST_GAP
            return None
        is_first_enter = key == "enter" and self._last_key != "enter"
        if is_first_enter and now - self._last_time < _HABITUAL_ENTER_DELAY:
            return None
        return self._accept(key)

    def read_skip_key(self, timeout: float) -> str | None:
        """Read a key that skips a wait, and keep it from also answering the next question."""
        if key := self.read_answer_key(timeout):
            self._skipped_with = key
            self._ignore_keys_after(key)
        return key

    def read_exit_key(self, timeout: float) -> str | None:
        """Read the next key, and return it only if it is `q` or Escape."""
        key = self._next_key(timeout)
        return key if key in _EXIT_KEYS else None

    def requeue_exit_key(self, key: str) -> None:
        """If the key is `q` or Escape, put it back in the queue for the next read."""
        if key in _EXIT_KEYS:
            self._queue.append(_Press(key, looks_pasted=False))

    def drop_type_ahead(self) -> None:
        """Discard the keys typed before a question is shown, except a final `q` or Escape."""
        self._drop_keys(wait=False)

    def was_held(self) -> bool:
        """Whether the last key accepted was really the first repeat of a key held down.

        When it came it looked like a second press, so this waits to see whether more repeats
        follow, and discards them.
        """
        if not self._maybe_repeat:
            return False
        self._maybe_repeat = False
        return self._drop_keys(wait=True).count(self._last_key) > 1

    def swallow_habitual_enter(self) -> None:
        """Wait briefly after the last key, so that an Enter from habit does not reach the shell."""
        self.ignore_keys_for(self._last_time + _HABITUAL_ENTER_DELAY - self._clock())

    def ignore_keys_for(self, seconds: float) -> None:
        """Discard every key for `seconds`. A `q` or Escape ends the wait, and is kept."""
        self._maybe_repeat = False  # whatever key came last, it answered nothing
        until = self._clock() + seconds
        while (seconds_left := until - self._clock()) > 0:
            if key := self.read_exit_key(seconds_left):
                self._queue.clear()
                self.requeue_exit_key(key)
                return

    def _drop_keys(self, *, wait: bool) -> list[str]:
        """Discard and return the keys that have arrived; with `wait`, until the burst ends.

        If the last of them is `q` or Escape, it is put back for the next read.
        """
        dropped = []
        while True:
            timeout = max(0.0, self._burst_ends - self._clock()) if wait else 0
            key = self._next_key(timeout)
            if not key:
                break
            dropped.append(key)
            self._burst_ends = self._clock() + _BURST_GAP
        if dropped:
            self.requeue_exit_key(dropped[-1])
        return dropped

    def _follows_a_skip(self, key: str) -> bool:
        """Whether the key is a repeat of the one that skipped a wait, or was typed with it."""
        now = self._clock()
        may_be_held = key == self._skipped_with and now - self._last_time < _REPEAT_DELAY
        return may_be_held or now < self._after_skip_ends

    def _ignore_keys_after(self, key: str) -> None:
        """Start a short period in which keys count as typed with `key`, and answer nothing.

        It is longer after a digit, which starts a bet whose other digits and Enter may be slow.
        """
        seconds = _REPEAT_DELAY if key.isdigit() else _HABITUAL_ENTER_DELAY
        self._after_skip_ends = self._clock() + seconds

    def _accept(self, key: str) -> str:
        """Record the key and its time as the last real press, and return the key."""
        now = self._clock()
        self._maybe_repeat = key == self._last_key and now - self._last_time < _REPEAT_DELAY
        self._skipped_with = ""
        self._last_key = key
        self._last_time = now
        self._burst_ends = now + _BURST_GAP
        return key

    def _next_key(self, timeout: float, *, text: bool = False) -> str | None:
        """Take the next key from the queue, first reading more if the queue is empty.

        Keys that look pasted are skipped, unless `text` is set.
        """
        if not self._queue:
            self._enqueue(self._read(timeout))
        while self._queue:
            press = self._queue.popleft()
            if text or not press.looks_pasted:
                return press.key
        return None

    def _enqueue(self, keys: list[str]) -> None:
        """Queue newly read keys, flagging those that look pasted and dropping escape sequences.

        Ctrl-C raises KeyboardInterrupt, and Ctrl-D raises EOFError.
        """
        if "c-c" in keys:
            raise KeyboardInterrupt
        if "c-d" in keys:
            raise EOFError
        if self._clock() < self._escape_ends:
            return
        if "esc" in keys:
            self._escape_ends = self._clock() + _CONTINUATION_GAP
            if keys[-1] != "esc":  # Alt and a letter, or a key that prompt_toolkit does not know
                keys = keys[: keys.index("esc")]
        characters = [key for key in keys if len(key) == 1]
        looks_pasted = len(characters) >= _MIN_PASTE_LENGTH and len(set(characters)) > 1
        looks_pasted = (
            looks_pasted or self._clock() < self._paste_ends
        )  # a long paste comes in pieces
        if looks_pasted and keys:
            self._paste_ends = self._clock() + _CONTINUATION_GAP
        self._queue.extend(_Press(key, looks_pasted) for key in keys)
