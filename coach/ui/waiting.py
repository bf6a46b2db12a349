"""A progress bar that appears only if the wait turns out to be long."""

import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

import rich.progress
from rich.console import Console
from rich.progress import BarColumn, TaskProgressColumn

from coach.odds.visit import Meter
from coach.ui.layout import is_plain

_PATIENCE = 0.3  # seconds


@contextmanager
def progress_bar(label: str) -> Iterator[Meter]:
    """The bar is on standard error."""
    line = "" if is_plain() else BarColumn(bar_width=20)
    bar = rich.progress.Progress(
        label, line, TaskProgressColumn(), console=Console(stderr=True), transient=True
    )
    task, started = bar.add_task(label, total=1), time.monotonic()

    def tell(share: float) -> None:
        bar.update(task, completed=min(share, 1))
        if (
            not bar.live.is_started
            and time.monotonic() - started > _PATIENCE
            and sys.stderr.isatty()
        ):
            stack.callback(bar.stop)  # first, since Ctrl-C may come as it is drawn
            bar.start()

    with ExitStack() as stack:
        yield tell
