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

from coach.app.counting.betting import simulation_spec
from coach.app.counting.method import CountingChoices
from coach.app.counting.setup import build_counting_strategy
from coach.counting.betting.simulation import strategy_to_simulate
from coach.game.round import Round
from coach.game.shoe import Shoe
from coach.odds.lookups import LookupTables, SimulatedStrategy
from coach.odds.simulator import simulate_batches
from coach.ui.waiting import progress_bar
from tests.bench.timing import medians, python, whole_process
from tests.helpers import grader_at, here, play_by_chart
from tests.terminal import AS_INSTALLED

TABLE = "6D S17 DAS LS"


def ours(strategy, **how):
    lookups, start = LookupTables(strategy), time.perf_counter()
    rounds = sum(
        played.dealt.sum() for played, _ in simulate_batches(lookups, 1, 96_000_000, **how)
    )
    return rounds / (time.perf_counter() - start)


def variance_without_luck(strategy):
    """As a share of the whole, on one unit."""
    ((played, _),) = simulate_batches(LookupTables(strategy), 1, 3_000_000, with_luck=True)
    return (played.nets - played.luck)[played.dealt].var() / played.nets[played.dealt].var()


def the_round_engine(grader, rounds=20_000):
    shoe, start = Shoe(grader.rules.decks, Random(0)), time.perf_counter()
    for _ in range(rounds):
        play_by_chart(Round(grader.rules, shoe, 100), grader)
        shoe.clear_table(grader.rules.penetration)
    return rounds / (time.perf_counter() - start)


def the_c_simulator(others, rounds=20_000_000):
    sys.path.append(os.environ["COACH_C_SIMULATOR"])
    from sim import simulate

    table, times = (
        json.loads(subprocess.check_output([*AS_INSTALLED, "chart", "-t", TABLE, "--json"])),
        [],
    )
    for count in (1, rounds):  # the first times its compiling
        start = time.perf_counter()
        simulate(table["rules"], lambda _: table, count, others=others)
        times.append(time.perf_counter() - start)
    return rounds / (times[1] - times[0])


def with_empty_cache(measure, command):
    with tempfile.TemporaryDirectory() as home:
        return measure([*AS_INSTALLED, *command.split(), "-t", TABLE], COACH_HOME=home)


def main():
    grader = grader_at(TABLE)
    flat = SimulatedStrategy(grader.values, [grader.chart])
    counting = build_counting_strategy(
        here(), grader.table, CountingChoices(ramp=(1, 4, 8, 12)), progress_bar, 1000
    )
    for others in (0, 3):
        counted = strategy_to_simulate(
            counting.basic,
            counting.system,
            simulation_spec(here(), counting, counting.in_use, others, 0),
        )
        trials = {
            "flat": partial(ours, flat._replace(others=counted.others)),
            "counting": partial(ours, counted),
            "measuring luck too": partial(ours, counted, with_luck=True),
            **({} if others else {"Round": partial(the_round_engine, grader)}),
        }
        if "COACH_C_SIMULATOR" in os.environ:
            trials["C simulator"] = partial(the_c_simulator, others)
        speeds = medians(*trials.values(), runs=3)
        print(f"{others} others; luck leaves {variance_without_luck(counted):.1%} of the variance")
        for name, speed in zip(trials, speeds, strict=True):
            print(f"  {name:<20}{speed:>12,.0f} rounds a second  {speed / speeds[-1]:.3f}x")

    whole_process([*AS_INSTALLED, "odds"])
    numpy, first, repeat, stats = medians(
        lambda: whole_process(python("import numpy")),
        lambda: with_empty_cache(whole_process, "odds --bankroll 300"),
        lambda: whole_process([*AS_INSTALLED, "odds"]),
        lambda: whole_process([*AS_INSTALLED, "stats"]),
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
