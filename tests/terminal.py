"""coach in a real pseudo-terminal, read through a terminal emulator."""

import os
import select
import sys
import time
from functools import partial
from pathlib import Path

import pyte
import pytest

from tests.forking import start, status_of, take_terminal

AS_INSTALLED = [sys.executable, "-m", "coach"]  # with a cache of its own, and new cards each time
COACH = [sys.executable, "-m", "tests.launch"]
HUNG = 120  # seconds
# coach drops a key that follows another within 0.1 s, and an Enter within 0.3 s.
REST, REST_BEFORE_ENTER = 0.12, 0.32
unix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs Unix")


def is_working(pid):
    """Whether it or a child wants the processor or the disk. Only Linux tells."""
    try:
        state = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0]
        children = Path(f"/proc/{pid}/task/{pid}/children")
        others = children.read_text().split() if children.exists() else []
    except OSError:
        return False
    return state in "RD" or any(map(is_working, others))


class Terminal:
    def __init__(self, *arguments, columns=80, rows=24, command=(), first_run=False, **environment):
        """With a `command`, that is run from scratch. Otherwise coach is forked, to save time."""
        self._termios = pytest.importorskip("termios", reason="needs a pseudo-terminal")
        env = {key: value for key, value in os.environ.items() if key != "COLUMNS"} | environment
        settings = Path(env["COACH_HOME"]) / "settings.yaml"
        if not first_run and not settings.exists():
            settings.parent.mkdir(parents=True, exist_ok=True)
            settings.write_text("table: online\nlevel: chart\n")
        self.screen = pyte.Screen(columns, rows)
        self.raw = b""
        self._stream = pyte.ByteStream(self.screen)
        self._ours, self._theirs = os.openpty()
        self.resize(rows, columns)
        self.modes_at_start = self.modes
        prepare = partial(take_terminal, os.ttyname(self._theirs), command)
        self._process = start(*arguments, prepare=prepare, environment=env)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        if self._process.is_alive():
            self._process.terminate()  # so that it ends in good order, and coverage is recorded
            self.pause(2)
        self._process.kill()
        self._process.join()
        os.close(self._ours)
        os.close(self._theirs)

    @property
    def pid(self):
        return self._process.pid

    @property
    def modes(self):
        """Echo, line buffering and the rest, as `stty` would show them."""
        return self._termios.tcgetattr(self._ours)

    def hang_up(self):
        """Close the terminal, as closing its window does, and return coach's exit status."""
        with open(os.devnull, "rb") as nothing:  # noqa: PTH123
            os.dup2(nothing.fileno(), self._ours)
        self._process.join(HUNG)
        return self._process.exitcode

    def resize(self, rows, columns):
        self._termios.tcsetwinsize(self._ours, (rows, columns))

    @property
    def text(self):
        return "\n".join(line.rstrip() for line in self.screen.display)

    def output(self, seconds):
        """What is waiting, or the first to come within `seconds`. None once coach has ended."""
        ready, _, _ = select.select([self._ours, self._process.sentinel], [], [], seconds)
        if self._ours in ready:
            return os.read(self._ours, 65536)
        if ready and not select.select([self._ours], [], [], 0.02)[0]:  # for its last words
            return None
        return b""

    def skip_to(self, *endings):
        """The first of these to be written. Nothing is drawn meanwhile, so it can be timed."""
        written = b""
        while not (found := [ending for ending in endings if ending in written]):
            written += self.output(HUNG)
        return found[0]

    def read(self, seconds):
        """Draw the next output. False at the end."""
        if (data := self.output(seconds)) is None:
            return False
        self.draw(data)
        return True

    def draw(self, data):
        self.raw += data
        # pyte has no second screen, so leaving it is shown as clearing this one.
        self._stream.feed(data.replace(b"\x1b[?1049l", b"\x1b[2J\x1b[H"))

    def pause(self, seconds):
        deadline = time.monotonic() + seconds
        while (left := deadline - time.monotonic()) > 0 and self.read(left):
            pass

    def until(self, holds, what="it"):
        deadline = time.monotonic() + HUNG
        while not holds(" ".join(self.text.split())):
            assert self.read(0.05) and time.monotonic() < deadline, f"no {what} in:\n{self.text}"

    def expect(self, words):
        """Only for what stays on the screen: a slow reader misses what goes by."""
        self.until(lambda text: words in text, repr(words))

    def send(self, keys):
        os.write(self._ours, keys.encode())

    def press(self, keys, then=None):
        """As a person would: once coach is waiting for a key, however slow it was to get there."""
        needed = REST_BEFORE_ENTER if keys == "\r" else REST
        rested, deadline = 0, time.monotonic() + HUNG
        while rested < needed and time.monotonic() < deadline:
            self.pause(0.02)
            rested += 0 if is_working(self._process.pid) else 0.02
        self.send(keys)
        if then:
            self.expect(then)

    def finish(self):
        deadline = time.monotonic() + HUNG
        while self.read(0.1):
            assert time.monotonic() < deadline, f"still running:\n{self.text}"
        return status_of(self._process)
