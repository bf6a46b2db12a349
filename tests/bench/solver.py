"""Solving a table with an empty cache, against importing NumPy; and what an assumption costs."""

import subprocess
import tempfile
from functools import partial

from tests.bench.timing import medians, peak_megabytes, python, whole_process
from tests.terminal import AS_INSTALLED

RULES = "5D H17 DAS LS RSA"
RARE = ("8D S17 D9 SPL1 BB+1", "8D H17 6CC", "8D H17 DAH", "6D H17 RSA Free Bet")
EVERYTHING = "8D H17 RSA HSA DSA LS 7CC DAH Free Bet"
# `casino`, and each table that its assumptions are tried against.
CASINO = [
    *("6D S17 SPL2 LS", "8D S17 SPL2 LS", "6D S17 SPL2 LS ENHC"),
    *("6D S17 SPL2 LS NDAS", "6D S17 SPL2 LS RSA", "6D S17 SPL2"),
]
SOLVE_ALONE = """
import os, sys, time
os.environ["OPENBLAS_NUM_THREADS"] = "1"
import numpy
from coach.notation.rules import parse_rules
import coach.strategy.values
tables = [*map(parse_rules, sys.argv[1:])]
start = time.perf_counter()
from coach.solver.solve import solve
for rules in tables:
    solve(rules)
print(time.perf_counter() - start)"""


def solved_alone(*tables):
    return float(subprocess.check_output([*python(SOLVE_ALONE), *tables]))


def with_empty_cache(measure, *command):
    with tempfile.TemporaryDirectory() as home:
        return measure([*AS_INSTALLED, *command, "--json"], COACH_HOME=home)


def main():
    numpy, command, alone, *rare = medians(
        lambda: whole_process(python("import numpy")),
        lambda: with_empty_cache(whole_process, "chart", "-t", RULES),
        *(partial(solved_alone, table) for table in (RULES, *RARE, EVERYTHING)),
    )
    print(f"import numpy     {1000 * numpy:4.0f} ms")
    print(f"whole command    {1000 * command:4.0f} ms  {command / numpy:.2f}x")
    print(f"the solve alone  {1000 * alone:4.0f} ms  {alone / numpy:.2f}x")
    for table, seconds in zip((*RARE, EVERYTHING), rare, strict=True):
        print(f"{table:<40}{1000 * seconds:4.0f} ms  {seconds / alone:.2f}x that")
    for table in (RULES, EVERYTHING):
        print(f"{table:<40}{with_empty_cache(peak_megabytes, 'chart', '-t', table):4.0f} MB")

    whole_process([*AS_INSTALLED, "table", "show", "casino"])
    first, again, solves = medians(
        lambda: with_empty_cache(whole_process, "table", "show", "casino"),
        lambda: whole_process([*AS_INSTALLED, "table", "show", "casino"]),
        lambda: solved_alone(*CASINO),
    )
    print(f"table show casino {1000 * first:4.0f} ms, then {1000 * again:4.0f} ms")
    print(f"its solves alone  {1000 * solves:4.0f} ms")
