"""Start coach in a new process without waiting for its imports, which take most of a second.

Each process is a copy of a server that has done them. A test about starting up, or about what
Python does as it starts or ends, runs `tests.terminal.COACH` instead.
"""

import multiprocessing
import os
import signal
import sys

from tests.launch import launch

if sys.platform == "win32":  # which cannot fork
    _PROCESSES = multiprocessing.get_context("spawn")
else:
    _PROCESSES = multiprocessing.get_context("forkserver")
    _PROCESSES.set_forkserver_preload(
        [__name__, "coach.cli.drill", "coach.cli.progress", "questionary"]
    )


def start(*arguments, prepare, environment=None):
    """A running coach. The new process calls `prepare` first, so that must be importable."""
    environment = dict(os.environ if environment is None else environment)
    process = _PROCESSES.Process(target=_run, args=(arguments, prepare, environment), daemon=True)
    process.start()
    return process


def status_of(process):
    """Its exit status once it has ended, or minus the signal that ended it."""
    process.join()
    return process.exitcode


def _run(arguments, prepare, environment):
    os.environ.clear()
    os.environ.update(environment)
    sys.argv = ["coach", *map(str, arguments)]
    prepare()
    launch()


def take_terminal(name, command):
    """Make a pseudo-terminal this process's own. With a `command`, that runs in place of coach."""
    import fcntl
    import termios

    # Tests that were started in the background would pass on its deafness to these keys.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    signal.signal(signal.SIGQUIT, signal.SIG_DFL)
    os.setsid()
    terminal = os.open(name, os.O_RDWR)
    fcntl.ioctl(terminal, termios.TIOCSCTTY)
    for stream in range(3):
        os.dup2(terminal, stream)
    if command:
        os.execvp(command[0], [*command, *sys.argv[1:]])
    sys.stdin, sys.stdout, sys.stderr = map(os.fdopen, range(3), "rww")
