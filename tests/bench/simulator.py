"""Rounds a second, beside `Round` and a C simulator; and how long `coach odds` takes.

COACH_C_SIMULATOR names a folder with that simulator's `sim.py`. Without it, that row is left out.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from functools import partial
from random import Random

from coach.app.counting import counting_at
from coach.counting.counter import Method
from coach.game.round import Round
from coach.game.shoe import Shoe
from coach.odds.lookups import Lookups, Strategy
from coach.odds.simulator import batches
from coach.ui.waiting import progress_bar
from tests.bench.timing import medians, python, whole_process
from tests.helpers import grader_at, here, play_by_chart
from tests.terminal import COACH

TABLE = "6D S17 DAS LS"


def ours(strategy):
    lookups, start = Lookups(strategy), time.perf_counter()
    rounds = sum(played.dealt.sum() for played, _ in batches(lookups, 1, 96_000_000))
    return rounds / (time.perf_counter() - start)


def the_round_engine(grader, rounds=20_000):
    shoe, start = Shoe(grader.rules.decks, Random(0)), time.perf_counter()
    for _ in range(rounds):
        play_by_chart(Round(grader.rules, shoe, 100), grader)
        shoe.clear_table(grader.rules.penetration)
    return rounds / (time.perf_counter() - start)


def the_c_simulator(rounds=20_000_000):
    sys.path.append(os.environ["COACH_C_SIMULATOR"])
    from sim import simulate

    table, times = json.loads(subprocess.check_output([*COACH, "chart", "-t", TABLE, "--json"])), []
    for count in (1, rounds):  # the first times its compiling
        start = time.perf_counter()
        simulate(table["rules"], lambda _: table, count)
        times.append(time.perf_counter() - start)
    return rounds / (times[1] - times[0])


def with_empty_cache(measure, command):
    with tempfile.TemporaryDirectory() as home:
        return measure([*COACH, *command.split(), "-t", TABLE], COACH_HOME=home)


def main():
    grader = grader_at(TABLE)
    flat = Strategy(grader.values, [grader.chart])
    counting = counting_at(here(), grader.table, Method(ramp=(1, 4, 8, 12)), progress_bar, 1000)
    charts = [counting.grader_at(count).chart for count in counting.system.counts]
    counted = Strategy(grader.values, charts, counting.system.tags, counting.system.counts[0])
    trials = {
        "flat": lambda: ours(flat),
        "counting": lambda: ours(counted),
        "counting, 3 others": lambda: ours(counted._replace(others=[grader.chart] * 3)),
        "Round": lambda: the_round_engine(grader),
    }
    if "COACH_C_SIMULATOR" in os.environ:
        trials["C simulator"] = the_c_simulator
    speeds = medians(*trials.values(), runs=3)
    for name, speed in zip(trials, speeds, strict=True):
        print(f"{name:<22}{speed:>12,.0f} rounds a second  {speed / speeds[-1]:.3f}x")

    whole_process([*COACH, "odds"])
    numpy, first, repeat, stats = medians(
        lambda: whole_process(python("import numpy")),
        lambda: with_empty_cache(whole_process, "odds --bankroll 300"),
        lambda: whole_process([*COACH, "odds"]),
        lambda: whole_process([*COACH, "stats"]),
        runs=7,
    )
    print(f"first coach odds {1000 * first:5.0f} ms  {first / numpy:.1f}x import numpy")
    print(f"repeated         {1000 * repeat:5.0f} ms  {repeat / stats:.2f}x coach stats")
    chart, indices, counter = medians(
        *(
            partial(with_empty_cache, whole_process, c)
            for c in ("chart", "chart --indices", "odds --counting")
        ),
        runs=3,
    )
    print(f"first indices    {1000 * indices:5.0f} ms  {indices / chart:.1f}x a first coach chart")
    print(f"first odds --counting {1000 * counter:5.0f} ms")
