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

    def prepare_terminal() -> None:
        """Turn on escape sequences for the console's standard output and standard error."""
        for descriptor in (1, 2):
            with suppress(OSError):
                allow_escapes(
                    ctypes.windll.kernel32, ctypes.c_void_p(msvcrt.get_osfhandle(descriptor))
                )

    @contextmanager
    def unbuffered_keys() -> Iterator[None]:
        """Within the `with` block, deliver each key as it is pressed, without echoing it."""
        from prompt_toolkit.input import create_input

        with create_input().raw_mode():
            yield

    def wait_for_input(timeout: float) -> bool:
        """Sleep briefly and return True, meaning that there may be something to read.

        A Windows console cannot be waited on with select.
        """
        time.sleep(min(timeout, 0.005))
        return True

    def suspend() -> None:
        """Do nothing, since Windows has no job control."""

else:
    import select
    import termios

    def prepare_terminal() -> None:
        """Make termination signals raise SystemExit, so that the program cleans up as it ends.

        Cleaning up restores the cursor, and saves any answers that are not yet stored.
        """
        for number in (signal.SIGTERM, signal.SIGQUIT, signal.SIGHUP):
            if signal.getsignal(number) is not signal.SIG_IGN:  # nohup, for one, ignores it
                signal.signal(number, lambda number, _: sys.exit(128 + number))

    @contextmanager
    def unbuffered_keys() -> Iterator[None]:
        """Within the `with` block, turn off the terminal's echo and line buffering.

        prompt_toolkit's raw mode would not do. This is needed before that library has loaded, it
        must drop what was typed ahead, and Ctrl-C must still interrupt a long calculation.
        """
        terminal = sys.stdin.fileno()
        original_mode = termios.tcgetattr(terminal)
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
                termios.tcsetattr(terminal, termios.TCSAFLUSH, original_mode)

    def wait_for_input(timeout: float) -> bool:
        """Whether there is something to read, waiting up to `timeout` seconds for it."""
        return bool(select.select([sys.stdin], [], [], timeout)[0])

    def suspend() -> None:
        """Suspend the program as Ctrl-Z does, and return when the shell resumes it."""
        os.kill(0, signal.SIGTSTP)
