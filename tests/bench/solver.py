"""Solving a table with an empty cache, against importing NumPy."""

import subprocess
import tempfile

from tests.bench.timing import medians, peak_megabytes, python, whole_process
from tests.terminal import COACH

RULES = "5D H17 DAS LS RSA"
SOLVE_ALONE = f"""
import os, time
os.environ["OPENBLAS_NUM_THREADS"] = "1"
import numpy
from coach.game.rule_words import parse_rules
import coach.strategy.values
start = time.perf_counter()
from coach.solver.solve import solve
solve(parse_rules({RULES!r}))
print(time.perf_counter() - start)"""


def with_empty_cache(measure):
    with tempfile.TemporaryDirectory() as home:
        return measure([*COACH, "chart", "--table", RULES, "--json"], COACH_HOME=home)


def main():
    numpy, command, alone = medians(
        lambda: whole_process(python("import numpy")),
        lambda: with_empty_cache(whole_process),
        lambda: float(subprocess.check_output(python(SOLVE_ALONE))),
    )
    print(f"import numpy     {1000 * numpy:4.0f} ms")
    print(f"whole command    {1000 * command:4.0f} ms  {command / numpy:.2f}x")
    print(f"the solve alone  {1000 * alone:4.0f} ms  {alone / numpy:.2f}x")
    print(f"peak memory      {with_empty_cache(peak_megabytes):4.0f} MB")
