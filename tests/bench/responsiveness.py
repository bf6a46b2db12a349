"""Launch to the first screen, and a key to its frame, in a pseudo-terminal."""

import os
import re
import time
from collections import defaultdict
from pathlib import Path
from statistics import median, quantiles

from tests.bench.timing import first_screen, medians, peak_megabytes, python, whole_process
from tests.terminal import AS_INSTALLED, Terminal

IMPORTS = "import typer, questionary, rich.console, rich.table, yaml, sqlite3"
ROUNDS = 5
DOWN, RIGHT, ESCAPE = "\x1b[B", "\x1b[C", "\x1b"


def delay_of(terminal, key):
    """Seconds from a key until coach has written the first frame that follows from it."""
    terminal.pause(0.1)
    start = time.perf_counter()
    terminal.send(key)
    frame = terminal.output(5)
    delay = time.perf_counter() - start
    terminal.draw(frame)
    terminal.pause(0.15)
    return delay


def tour(terminal):
    """What each key of a round through the screens is for, and the key. Standing often misses."""
    yield from [("moving in a menu", DOWN)] * 2
    yield "changing screen", "c"
    yield from (
        ("working on the chart", key) for key in [DOWN, RIGHT, "r", "\t", "n", "u", "x"] * 2
    )
    yield from [("going back", ESCAPE), ("changing screen", "d")]
    yield from [("moving in a menu", DOWN)] * 3
    yield "starting a run", "p"
    yield from a_run(terminal)
    yield from [("going back", ESCAPE), ("changing screen", "d"), ("changing screen", "\t")]
    yield from [("starting a sprint", "t"), ("starting a sprint", " ")]
    yield from [("answering in a sprint", key) for key in "hshshshs"]
    yield from [("going back", ESCAPE)] * 2
    yield from [("changing screen", "c"), ("starting recall", "f")]
    for _ in range(2):
        yield from [("typing in recall", key) for key in "hhhhsshhhh"]
        yield "checking a row", "\r"
    yield from [("going back", ESCAPE)] * 2


def a_run(terminal):
    while "enter again" not in terminal.text:
        is_paused = "space next" in terminal.text
        yield ("going on after a miss", " ") if is_paused else ("answering", "s")


def key_delays(columns, rows):
    delays = defaultdict(list)
    with Terminal(command=AS_INSTALLED, columns=columns, rows=rows) as terminal:
        terminal.until(lambda text: re.search("[Rr]eady", text))
        terminal.pause(1)
        for _ in range(ROUNDS):
            for purpose, key in tour(terminal):
                delays[purpose].append(1000 * delay_of(terminal, key))
    return delays


def print_key_delays(columns, rows):
    delays = key_delays(columns, rows)
    delays["any key"] = [delay for some in delays.values() for delay in some]
    print(f"key to frame at {columns}x{rows}")
    for purpose, some in delays.items():
        worst = quantiles(some, n=20, method="inclusive")[-1]
        print(
            f"  {purpose:<22} {len(some):4} keys, median {median(some):4.1f} ms, p95 {worst:4.1f}"
        )


def first_course():
    """With the table solved, but its lessons not yet put in order."""
    for file in Path(os.environ["COACH_HOME"]).glob("cache/*.syllabus"):
        file.unlink()
    return whole_process([*AS_INSTALLED, "learn", "--list"])


def main():
    whole_process([*AS_INSTALLED, "chart"])
    imports, bare, drill, course = medians(
        lambda: whole_process(python(IMPORTS)),
        first_screen,
        lambda: first_screen("drill", "soft"),
        first_course,
        runs=25,
    )
    print(f"the imports       {1000 * imports:4.0f} ms")
    print(f"coach             {1000 * bare:4.0f} ms  {bare / imports:.2f}x")
    print(f"coach drill soft  {1000 * drill:4.0f} ms  {drill / imports:.2f}x")
    print(f"a first learn --list {1000 * course:4.0f} ms")
    print(f"peak memory       {peak_megabytes(AS_INSTALLED):4.0f} MB")
    print_key_delays(80, 24)
    print_key_delays(160, 45)
