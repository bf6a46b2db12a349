"""The terminal's modes and signals: the only code that differs between Unix and Windows."""

import os
import signal
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

if sys.platform == "win32":
    import ctypes
    import msvcrt

    from coach.ui.terminal.windows import allow_escapes

    def take_charge() -> None:
        for number in (1, 2):
            with suppress(OSError):
                allow_escapes(ctypes.windll.kernel32, ctypes.c_void_p(msvcrt.get_osfhandle(number)))

    @contextmanager
    def single_keys() -> Iterator[None]:
        from prompt_toolkit.input import create_input

        with create_input().raw_mode():
            yield

    def wait_for_input(timeout: float) -> bool:
        """Whether there may be something to read. A console cannot be waited on with select."""
        time.sleep(min(timeout, 0.005))
        return True

    def suspend() -> None:
        """Windows has no job control."""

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
        """No echo and no line buffering, until the terminal is put back as it was found.

        prompt_toolkit's raw mode would not do. This is needed before that has loaded, it must
        drop what was typed ahead, and Ctrl-C must still interrupt a long calculation.
        """
        terminal = sys.stdin.fileno()
        found = termios.tcgetattr(terminal)
        mode = termios.tcgetattr(terminal)
        mode[0] &= ~termios.IXON  # Ctrl-S, beside the stand key, would freeze the screen
        mode[3] &= ~(termios.ECHO | termios.ICANON | termios.IEXTEN)
        mode[6][termios.VMIN] = 1
        mode[6][termios.VTIME] = 0
        # Ctrl-Z comes as a key, so that the terminal can be put back before the shell gets it.
        mode[6][termios.VSUSP] = os.fpathconf(terminal, "PC_VDISABLE")
        try:
            termios.tcsetattr(terminal, termios.TCSAFLUSH, mode)
            yield
        finally:
            with suppress(termios.error):  # the terminal itself may be gone
                termios.tcsetattr(terminal, termios.TCSAFLUSH, found)

    def wait_for_input(timeout: float) -> bool:
        """Whether there is something to read, waiting up to `timeout` seconds for it."""
        return bool(select.select([sys.stdin], [], [], timeout)[0])

    def suspend() -> None:
        """Stop as Ctrl-Z does, and return when the shell says to go on."""
        os.kill(0, signal.SIGTSTP)
