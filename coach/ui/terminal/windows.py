"""What a Windows console needs. The system calls are passed in, so it is tested anywhere."""

import ctypes
from typing import Any

_ESCAPES = 0x0001 | 0x0004  # ENABLE_PROCESSED_OUTPUT and ENABLE_VIRTUAL_TERMINAL_PROCESSING


def allow_escapes(kernel32: Any, handle: object) -> None:
    """A classic Windows console draws escape sequences only once it is asked to."""
    mode = ctypes.c_ulong()
    if kernel32.GetConsoleMode(handle, ctypes.byref(mode)):  # or else it is a pipe or a file
        kernel32.SetConsoleMode(handle, mode.value | _ESCAPES)
