"""Raw characters from the terminal: the only code that differs between Unix and Windows.

prompt_toolkit could do this, but importing it would nearly double the time to the first hand.
"""

import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

if sys.platform == "win32":
    import msvcrt

    @contextmanager
    def single_keys() -> Iterator[None]:
        yield  # msvcrt already reads unbuffered, without echo

    def read_characters(timeout: float) -> str:
        deadline = time.monotonic() + timeout
        while not msvcrt.kbhit() and time.monotonic() < deadline:
            time.sleep(0.005)
        typed = ""
        while msvcrt.kbhit():
            character = msvcrt.getwch()
            if character in "\x00\xe0":  # an arrow or function key: a second code follows
                msvcrt.getwch()
            else:
                typed += character
        return typed

else:
    import select
    import signal
    import termios

    @contextmanager
    def single_keys() -> Iterator[None]:
        """No echo and no line buffering, until the terminal is put back as it was found."""
        terminal = sys.stdin.fileno()
        found, mode = termios.tcgetattr(terminal), termios.tcgetattr(terminal)
        mode[3] &= ~(termios.ECHO | termios.ICANON)
        mode[6][termios.VMIN], mode[6][termios.VTIME] = 1, 0
        # Ctrl-Z would hand the shell a terminal in this mode.
        mode[6][termios.VSUSP] = os.fpathconf(terminal, "PC_VDISABLE")
        on_terminate = signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
        try:
            termios.tcsetattr(terminal, termios.TCSAFLUSH, mode)
            yield
        finally:
            with suppress(termios.error):  # the terminal itself may be gone
                termios.tcsetattr(terminal, termios.TCSAFLUSH, found)
            signal.signal(signal.SIGTERM, on_terminate)

    def read_characters(timeout: float) -> str:
        """Whatever has been typed, waiting up to `timeout` seconds for the first of it."""
        if not select.select([sys.stdin], [], [], timeout)[0]:
            return ""
        with suppress(OSError):
            if typed := os.read(sys.stdin.fileno(), 4096):
                return typed.decode(errors="replace")
        raise EOFError
