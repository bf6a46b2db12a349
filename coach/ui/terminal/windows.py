"""Setting up a Windows console. The system calls are passed in, so it can be tested anywhere."""

import ctypes
from typing import Any

_ESCAPES = 0x0001 | 0x0004  # ENABLE_PROCESSED_OUTPUT and ENABLE_VIRTUAL_TERMINAL_PROCESSING


def allow_escapes(kernel32: Any, handle: object) -> None:
    """Turn on escape sequences for a Windows console, since a classic one has them off."""
    mode = ctypes.c_ulong()
    if kernel32.GetConsoleMode(handle, ctypes.byref(mode)):  # fails for a pipe or a file
        kernel32.SetConsoleMode(handle, mode.value | _ESCAPES)
