"""A progress bar that appears only if the wait turns out to be long."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

_PATIENCE = 0.3  # seconds


@contextmanager
def progress_bar(label: str) -> Iterator[Callable[[float], None]]:
    """Gives a function to tell the share that is done. The bar is on standard error."""
    started, update = time.monotonic(), None

    def tell(share: float) -> None:
        nonlocal update
        if update is None and time.monotonic() - started > _PATIENCE and sys.stderr.isatty():
            update = _open_bar(label, stack)
        if update:
            update(share)

    with ExitStack() as stack:
        yield tell


def part_of(tell: Callable[[float], None], done: int, parts: int) -> Callable[[float], None]:
    """The same bar, for the next of several equal parts."""
    return lambda share: tell((done + min(share, 1)) / parts)


def _open_bar(label: str, stack: ExitStack) -> Callable[[float], None]:
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TaskProgressColumn

    columns = label, BarColumn(bar_width=20), TaskProgressColumn()
    bar = stack.enter_context(Progress(*columns, console=Console(stderr=True), transient=True))
    task = bar.add_task(label, total=1)
    return lambda share: bar.update(task, completed=min(share, 1))
