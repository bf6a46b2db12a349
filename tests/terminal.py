"""coach in a real pseudo-terminal, read through a terminal emulator."""

import os
import signal
import sys
import time
import warnings
from pathlib import Path

import pexpect
import pyte
import pytest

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
    def __init__(
        self, *arguments, columns=80, rows=24, command=COACH, first_run=False, **environment
    ):
        pytest.importorskip("termios", reason="needs a pseudo-terminal")
        env = {key: value for key, value in os.environ.items() if key != "COLUMNS"} | environment
        settings = Path(env["COACH_HOME"]) / "settings.yaml"
        if not first_run and not settings.exists():
            settings.parent.mkdir(parents=True, exist_ok=True)
            settings.write_text("table: online\nlevel: chart\n")
        self.screen = pyte.Screen(columns, rows)
        self.raw = b""
        self._stream = pyte.ByteStream(self.screen)
        with warnings.catch_warnings():
            # A parallel test worker has a second thread, but the child only goes on to exec.
            warnings.filterwarnings("ignore", ".*forkpty", DeprecationWarning)
            self.child = pexpect.spawn(
                command[0], [*command[1:], *arguments], dimensions=(rows, columns), env=env
            )
        self.child.delaybeforesend = None
        self.child.ptyproc.delayafterclose = 0

    def __enter__(self):
        return self

    def __exit__(self, *_):
        if self.child.isalive():
            self.child.kill(signal.SIGKILL)
            self.child.wait()
        self.child.close()

    @property
    def text(self):
        return "\n".join(line.rstrip() for line in self.screen.display)

    def read(self, seconds):
        """Take in what is waiting, or the first output within `seconds`. False at the end."""
        try:
            data = self.child.read_nonblocking(65536, seconds)
        except pexpect.TIMEOUT:
            return True
        except pexpect.EOF:
            return False
        self.raw += data
        # pyte has no second screen, so leaving it is shown as clearing this one.
        self._stream.feed(data.replace(b"\x1b[?1049l", b"\x1b[2J\x1b[H"))
        return True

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
        self.child.send(keys)

    def press(self, keys, then=None):
        """As a person would: once coach is waiting for a key, however slow it was to get there."""
        needed = REST_BEFORE_ENTER if keys == "\r" else REST
        rested, deadline = 0, time.monotonic() + HUNG
        while rested < needed and time.monotonic() < deadline:
            self.pause(0.02)
            rested += 0 if is_working(self.child.pid) else 0.02
        self.send(keys)
        if then:
            self.expect(then)

    def finish(self):
        deadline = time.monotonic() + HUNG
        while self.read(0.1):
            assert time.monotonic() < deadline, f"still running:\n{self.text}"
        self.child.wait()
        return self.child.exitstatus
