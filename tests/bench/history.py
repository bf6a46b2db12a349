"""The home screen and the statistics, as the log grows."""

import os
import time
from dataclasses import replace
from datetime import datetime, timedelta
from functools import partial
from random import Random

from coach.formats.records import record_of
from coach.storage.importing import import_records
from tests.bench.scheduler import uniform
from tests.bench.timing import first_screen, medians, whole_process
from tests.helpers import Player, grader_at, here, quizzed, surveyed
from tests.terminal import AS_INSTALLED

SIZES = (0, 100_000, 1_000_000)


def a_year_of(count):
    """Answers on every item, one in ten at random, spread evenly over the last year."""
    grader, rng = grader_at(), Random(1)
    player = Player(
        lambda hand: rng.choice(hand.legal) if rng.random() < 0.1 else grader.play(hand)
    )
    source = uniform(grader, surveyed(grader).decisions, None, rng)
    answers = quizzed(grader, player, source, rng, count=3000)
    start = datetime.now().astimezone() - timedelta(days=365)
    for number in range(count):
        at = start + timedelta(days=365 * number / count)
        answer = replace(
            rng.choice(answers),
            id=f"a{rng.getrandbits(96):024x}",
            at=at,
            ms=rng.randrange(600, 5000),
        )
        yield record_of(answer)


def main():
    homes = [f"{os.environ['COACH_HOME']}/{size}" for size in SIZES]
    for size, home in zip(SIZES, homes, strict=True):
        os.environ["COACH_HOME"] = home
        whole_process([*AS_INSTALLED, "chart"])
        start = time.perf_counter()
        with here().history() as log:
            import_records(log, a_year_of(size))
        print(
            f"made and merged {size:,} answers in {time.perf_counter() - start:.0f} s", flush=True
        )

    firsts = medians(*(partial(first_screen, COACH_HOME=home) for home in homes), runs=25)
    stats = medians(
        *(partial(whole_process, [*AS_INSTALLED, "stats"], COACH_HOME=home) for home in homes)
    )
    for size, first, report in zip(SIZES, firsts, stats, strict=True):
        print(
            f"{size:>9,} answers: home screen {1000 * first:4.0f} ms {first / firsts[0]:.2f}x, "
            f"stats {1000 * report:4.0f} ms {report / stats[0]:.2f}x"
        )
