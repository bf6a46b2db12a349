"""What a bankroll or a plan adds to the time of `coach odds`, and its memory, with no cache."""

from functools import partial

from tests.bench.simulator import with_empty_cache
from tests.bench.timing import medians, peak_megabytes, whole_process

TIMED = ("odds", "odds --rounds 100000", "odds --counting", "odds --counting --hours 50")
LARGE = (
    "odds --rounds 1000000",
    "odds --counting --hours 50",
    "odds --counting --seats 7",
    "odds --counting --risk 5%",
    "odds --counting --system ko --risk 20%",
)
GIVEN, PLANNED = (
    f"odds --counting --bankroll 10000 {bets}" for bets in ("--bets 0=10,2=60", "--risk 5%")
)


def main():
    for command in TIMED:
        pair = command, f"{command} --bankroll 1000"
        trials = [partial(with_empty_cache, whole_process, one) for one in pair]
        without, with_one = medians(*trials, runs=5)
        print(f"{command}: {without:.1f} s, and {with_one / without:.2f}x that with a bankroll")
    given, planned = medians(
        *(partial(with_empty_cache, whole_process, c) for c in (GIVEN, PLANNED)), runs=5
    )
    print(f"{PLANNED}: {planned:.1f} s, which is {planned / given:.2f}x the odds for given bets")
    for command in LARGE:
        peak = with_empty_cache(peak_megabytes, f"{command} --bankroll 5000")
        print(f"{command}: peak memory {peak:.0f} MB")
