"""A progress bar that appears only if the wait turns out to be long."""

import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from rich.console import Console

from coach.odds.visit import ProgressCallback
from coach.ui.layout import is_plain

_PATIENCE = 0.3  # seconds


@contextmanager
def progress_bar(label: str) -> Iterator[ProgressCallback]:
    """Gives a function to tell the share that is done. The bar is on standard error."""
    started = time.monotonic()
    show: ProgressCallback | None = None

    def tell(share: float) -> None:
        nonlocal show
        if show is None and time.monotonic() - started > _PATIENCE and sys.stderr.isatty():
            show = _start_bar(label, stack)
        if show:
            show(min(share, 1))

    with ExitStack() as stack:
        yield tell


def _start_bar(label: str, stack: ExitStack) -> ProgressCallback:
    from rich.progress import BarColumn, Progress, TaskProgressColumn

    line = "" if is_plain() else BarColumn(bar_width=20)
    bar = Progress(label, line, TaskProgressColumn(), console=Console(stderr=True), transient=True)
    task = bar.add_task(label, total=1)
    stack.callback(bar.stop)  # first, since Ctrl-C may come as it is drawn
    bar.start()
    return lambda share: bar.update(task, completed=share)
