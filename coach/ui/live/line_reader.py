"""Lines from standard input, with or without a time limit."""

import sys
from queue import Empty, Queue
from threading import Thread

_LONGEST_LINE = 10_000
_MAX_QUEUED_LINES = 100  # so that a writer who never stops cannot fill the memory


class LineReader:
    def __init__(self) -> None:
        """Set up to read lines of standard input with a timeout. Nothing is read yet."""
        self._lines: Queue[str] | None = None

    def read(self, timeout: float | None = None) -> str | None:
        """Read and strip a line of standard input, or return None after `timeout` seconds.

        Raises EOFError at the end of input.
        """
        if timeout is not None and self._lines is None:
            # A thread, because Windows cannot select on a pipe.
            self._lines = Queue(_MAX_QUEUED_LINES)
            Thread(target=_queue_input_lines, args=(self._lines,), daemon=True).start()
        try:
            if self._lines is None:
                line = sys.stdin.readline(_LONGEST_LINE)
            else:
                line = self._lines.get(timeout=None if timeout is None else max(timeout, 0))
        except Empty:
            return None
        except OSError:
            line = ""
        if not line:
            raise EOFError
        return line.lstrip("\ufeff").strip()


def _queue_input_lines(lines: Queue[str]) -> None:
    """Copy each line of standard input into the queue, and then an empty string at the end."""
    # Unbuffered: a thread left holding the buffered stream's lock would abort Python's exit.
    try:
        with open(sys.stdin.fileno(), "rb", buffering=0, closefd=False) as stream:
            while line := stream.readline(_LONGEST_LINE):
                lines.put(line.decode(errors="replace"))
    except OSError:
        pass
    lines.put("")
