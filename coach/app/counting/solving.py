"""The way to the solved shoes of a count and to their indices, through the cache."""

from dataclasses import replace
from functools import partial

from coach.app.counting.systems import DEFAULT_SYSTEM, find_system
from coach.app.home import Home
from coach.app.solutions import solution_for
from coach.counting.model.frequencies import counts_at
from coach.counting.model.indices import DerivedIndex
from coach.counting.model.system import CountingSystem
from coach.counting.model.values import SolvedShoes, shoes_to_solve
from coach.game.rulebook import DEFAULTS
from coach.game.rules import Rules
from coach.odds.visit import ProgressCallback
from coach.strategy.index import IndexPlay
from coach.strategy.table import Table


def solvers_indices(home: Home, table: Table) -> list[IndexPlay]:
    """For reading a player's own, which are in the table's system or else in Hi-Lo."""
    rules = replace(table.rules, penetration=table.rules.penetration or DEFAULTS["penetration"])
    shoes = solved_shoes(
        home, rules, find_system(home, table.system or DEFAULT_SYSTEM), lambda share: None
    )
    return [found.best for found in derived_indices(home, replace(table, rules=rules), shoes)]


def solved_shoes(
    home: Home, rules: Rules, system: CountingSystem, progress: ProgressCallback
) -> SolvedShoes:
    compositions = shoes_to_solve(rules, system)
    solutions = []
    for shoe in compositions:
        solutions.append(solution_for(home, rules, shoe))
        progress(len(solutions) / (len(compositions) + 2))
    dealt_as = f"{system.key} {rules.decks} {rules.penetration}"
    counts = home.cache.remember("counts", dealt_as, partial(counts_at, system, rules))
    return SolvedShoes(system, counts, solutions)


def derived_indices(home: Home, table: Table, shoes: SolvedShoes) -> list[DerivedIndex]:
    def derived() -> list[DerivedIndex]:
        from coach.counting.model.derive import derive

        return derive(solution_for(home, table.rules).values, table.chart, shoes)

    return home.cache.remember(
        "indices", f"{table.fingerprint_as_dealt} {shoes.system.key}", derived
    )
