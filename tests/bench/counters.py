"""How often simulated counters pass the counting exam, and how long it is."""

from itertools import product
from statistics import mean

from tests.conftest import call
from tests.counting.counter import SYSTEMS, Counter, Mistaken, cell_named

TABLE, SEEDS = "6D S17 DAS LS", range(10)


def players(system):
    perfect, dropping, flat, by_chart = (
        Counter(call, TABLE, system=system, bets=()) for _ in range(4)
    )
    basic = call("chart", "-t", TABLE, "--json").json | {"insure": False}
    dropping.drops, flat.bet, by_chart.chart_at = 1 / 50, lambda count: "10", lambda count: basic
    return {
        "perfect": (perfect, None),
        "drops a card in 50": (dropping, "counting"),
        "bets flat": (flat, "betting"),
        "plays no index": (by_chart, "playing"),
    }


def main():
    results = {}
    for system in SYSTEMS:
        for name, (player, fault) in players(system).items():
            summaries = [player.sit("exam", "--seed", seed).json for seed in SEEDS]
            results.setdefault(name, []).extend((found, fault) for found in summaries)
    for name, runs in results.items():
        passed = sum(found["passed"] for found, _ in runs)
        told = sum(found["drill"] == fault for found, fault in runs)
        kept, rounds = (mean(found[key] for found, _ in runs) for key in ("survives", "rounds"))
        said = f"passed {passed} of {len(runs)}, told the fault {told}; keeps {kept:.0%}"
        print(f"{name:<20}{said}; {rounds:.0f} rounds")
    for reverses in (False, True):
        runs = passed = told = 0
        for system, rank in product(SYSTEMS, range(6)):
            player = Mistaken(call, TABLE, rank, reverses=reverses, system=system, bets=())
            for seed in SEEDS[:3]:
                found = player.sit("exam", "--seed", seed).json
                runs += 1
                passed += found["passed"]
                told += [*map(cell_named, found["unknown_indices"])] == [cell_named(player.index)]
        name = f"{'reverses' if reverses else 'lacks'} one of the top six"
        print(f"{name}: passed {passed} of {runs}, told which {told}", flush=True)
