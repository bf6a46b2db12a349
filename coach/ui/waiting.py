"""A progress bar that appears only if the wait turns out to be long."""

import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from rich.console import Console

from coach.odds.visit import ProgressCallback
from coach.ui.layout import is_ascii_only

_SECONDS_BEFORE_BAR = 0.3


@contextmanager
def progress_bar(label: str) -> Iterator[ProgressCallback]:
    """Yield a function to call with the fraction of some work that is done.

    If the work lasts long enough and standard error is a terminal, a progress bar is drawn there.
    """
    started = time.monotonic()
    update_bar: ProgressCallback | None = None

    def report_progress(share: float) -> None:
        nonlocal update_bar
        if (
            update_bar is None
            and time.monotonic() - started > _SECONDS_BEFORE_BAR
            and sys.stderr.isatty()
        ):
            update_bar = _start_bar(label, stack)
        if update_bar:
            update_bar(min(share, 1))

    with ExitStack() as stack:
        yield report_progress


def _start_bar(label: str, stack: ExitStack) -> ProgressCallback:
    """Start a progress bar that `stack` will stop, and return the function that updates it."""
    from rich.progress import BarColumn, Progress, TaskProgressColumn

    bar_column = "" if is_ascii_only() else BarColumn(bar_width=20)
    bar = Progress(
        label, bar_column, TaskProgressColumn(), console=Console(stderr=True), transient=True
    )
    task = bar.add_task(label, total=1)
    stack.callback(bar.stop)  # before starting, since Ctrl-C may come while it is first drawn
    bar.start()
    return lambda share: bar.update(task, completed=share)
