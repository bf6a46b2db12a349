"""Timing whole processes. The ones compared take turns, so that they share any drift."""

import os
import subprocess
import sys
import time
from statistics import median

from tests.terminal import AS_INSTALLED, Terminal

# The peak is read by a small parent, because a child inherits its parent's at the fork.
_PEAK = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, check=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"""


def python(code):
    return [sys.executable, "-c", code]


def whole_process(command, **environment):
    start = time.perf_counter()
    subprocess.run(command, env=os.environ | environment, stdout=subprocess.DEVNULL, check=True)
    return time.perf_counter() - start


def first_screen(*arguments, **environment):
    """Seconds from launch until the keys are on the terminal."""
    announced = ["sh", "-c", 'echo launching; exec "$@"', "-", *AS_INSTALLED]
    with Terminal(*arguments, command=announced, **environment) as terminal:
        terminal.skip_to(b"launching")
        start = time.perf_counter()
        terminal.skip_to(b"quit")
        return time.perf_counter() - start


def peak_megabytes(command, **environment):
    ran = subprocess.run(
        [*python(_PEAK), *command], env=os.environ | environment, capture_output=True
    )
    return int(ran.stdout) / (1024**2 if sys.platform == "darwin" else 1024)


def medians(*trials, runs=15):
    return [
        median(times)
        for times in zip(*([trial() for trial in trials] for _ in range(runs)), strict=True)
    ]
