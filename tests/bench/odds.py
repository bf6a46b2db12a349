"""What a bankroll adds to the time of `coach odds`, and its peak memory, with an empty cache."""

from functools import partial

from tests.bench.simulator import with_empty_cache
from tests.bench.timing import medians, peak_megabytes, whole_process

TIMED = ("odds", "odds --rounds 100000", "odds --counting", "odds --counting --hours 50")
LARGE = ("odds --rounds 1000000", "odds --counting --hours 50", "odds --counting --seats 7")


def main():
    for command in TIMED:
        pair = command, f"{command} --bankroll 1000"
        trials = [partial(with_empty_cache, whole_process, one) for one in pair]
        without, with_one = medians(*trials, runs=5)
        print(f"{command}: {without:.1f} s, and {with_one / without:.2f}x that with a bankroll")
    for command in LARGE:
        peak = with_empty_cache(peak_megabytes, f"{command} --bankroll 5000")
        print(f"{command}: peak memory {peak:.0f} MB")
