"""Launch to the first question, and key to verdict, in a pseudo-terminal."""

import os
import time
from pathlib import Path
from statistics import quantiles

from tests.bench.timing import first_question, medians, peak_megabytes, python, whole_process
from tests.terminal import AS_INSTALLED, Terminal

IMPORTS = "import typer, questionary, rich.console, rich.table, yaml, sqlite3"
KEYS = 200


def verdict_delays():
    """Standing on every pair gives both right answers and the fuller screen of a miss."""
    with Terminal("drill", "pairs", "-n", "100000", command=AS_INSTALLED) as terminal:
        for _ in range(KEYS):
            terminal.expect("? hint")
            terminal.press("x", then="not an answer")  # wipes the last verdict
            terminal.pause(0.15)
            start = time.perf_counter()
            terminal.send("s")
            verdict = terminal.skip_to(b"Right.", b"Wrong.", b"Close.")
            yield time.perf_counter() - start
            if verdict != b"Right.":
                terminal.press(" ")


def first_course():
    """With the table solved, but its lessons not yet put in order."""
    for file in Path(os.environ["COACH_HOME"]).glob("cache/*.syllabus"):
        file.unlink()
    return whole_process([*AS_INSTALLED, "learn", "--list"])


def main():
    whole_process([*AS_INSTALLED, "chart"])
    imports, bare, drill, course = medians(
        lambda: whole_process(python(IMPORTS)),
        first_question,
        lambda: first_question("drill", "soft"),
        first_course,
        runs=25,
    )
    print(f"the imports       {1000 * imports:4.0f} ms")
    print(f"coach             {1000 * bare:4.0f} ms  {bare / imports:.2f}x")
    print(f"coach drill soft  {1000 * drill:4.0f} ms  {drill / imports:.2f}x")
    print(f"a first learn --list {1000 * course:4.0f} ms")
    print(f"peak memory       {peak_megabytes(AS_INSTALLED):4.0f} MB")
    delays = quantiles(verdict_delays(), n=100)
    print(f"key to verdict    median {1000 * delays[49]:.1f} ms, p95 {1000 * delays[94]:.1f} ms")
