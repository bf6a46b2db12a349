"""Raw characters from the terminal: the only code that differs between Unix and Windows.

prompt_toolkit could do this, but importing it would nearly double the time to the first hand.
"""

import os
import signal
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

if sys.platform == "win32":
    import ctypes
    import msvcrt

    from coach.ui.live.windows import allow_escapes, console_characters

    def take_charge() -> None:
        for number in (1, 2):
            with suppress(OSError):
                allow_escapes(ctypes.windll.kernel32, ctypes.c_void_p(msvcrt.get_osfhandle(number)))

    @contextmanager
    def single_keys() -> Iterator[None]:
        yield  # msvcrt already reads unbuffered, without echo

    def read_characters(timeout: float) -> str:
        deadline = time.monotonic() + timeout
        while not msvcrt.kbhit() and time.monotonic() < deadline:
            time.sleep(0.005)
        return console_characters(msvcrt.kbhit, msvcrt.getch)

else:
    import select
    import termios

    def take_charge() -> None:
        """A signal unwinds the program, so that the cursor and held answers are seen to."""
        for number in (signal.SIGTERM, signal.SIGQUIT, signal.SIGHUP):
            if signal.getsignal(number) is not signal.SIG_IGN:  # as under nohup
                signal.signal(number, lambda number, _: sys.exit(128 + number))

    @contextmanager
    def single_keys() -> Iterator[None]:
        """No echo and no line buffering, until the terminal is put back as it was found."""
        terminal = sys.stdin.fileno()
        found, mode = termios.tcgetattr(terminal), termios.tcgetattr(terminal)
        mode[0] &= ~termios.IXON  # Ctrl-S, beside the stand key, would freeze the screen
        mode[3] &= ~(termios.ECHO | termios.ICANON | termios.IEXTEN)
        mode[6][termios.VMIN], mode[6][termios.VTIME] = 1, 0
        # Ctrl-Z would hand the shell a terminal in this mode.
        mode[6][termios.VSUSP] = os.fpathconf(terminal, "PC_VDISABLE")
        try:
            termios.tcsetattr(terminal, termios.TCSAFLUSH, mode)
            yield
        finally:
            with suppress(termios.error):  # the terminal itself may be gone
                termios.tcsetattr(terminal, termios.TCSAFLUSH, found)

    def read_characters(timeout: float) -> str:
        """Whatever has been typed, waiting up to `timeout` seconds for the first of it."""
        if not select.select([sys.stdin], [], [], timeout)[0]:
            return ""
        with suppress(OSError):
            if typed := os.read(sys.stdin.fileno(), 4096):
                return typed.decode(errors="replace")
        raise EOFError
