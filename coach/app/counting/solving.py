"""Cached access to the solver's results at each count, and the index plays that follow."""

from dataclasses import replace
from functools import partial

from coach.app.counting.systems import DEFAULT_SYSTEM, find_system
from coach.app.home import Home
from coach.app.solutions import solution_for
from coach.counting.model.frequencies import estimate_count_frequencies
from coach.counting.model.indices import DerivedIndex
from coach.counting.model.system import CountingSystem
from coach.counting.model.values import SolvedShoes, shoes_to_solve
from coach.game.rulebook import DEFAULTS
from coach.game.rules import Rules
from coach.odds.visit import ProgressCallback
from coach.strategy.index import IndexPlay
from coach.strategy.table import Table


def solvers_indices(home: Home, table: Table) -> list[IndexPlay]:
    """The solver's index plays at this table, to help interpret a list that the player wrote.

    They are in the table's counting system, or else in Hi-Lo.
    """
    rules = replace(table.rules, penetration=table.rules.penetration or DEFAULTS["penetration"])
    system = find_system(home, table.system or DEFAULT_SYSTEM)
    shoes = solved_shoes(home, rules, system, progress=lambda share: None)
    return [index.best for index in derived_indices(home, replace(table, rules=rules), shoes)]


def solved_shoes(
    home: Home, rules: Rules, system: CountingSystem, progress: ProgressCallback
) -> SolvedShoes:
    """Solve a typical shoe at each of several counts, and find how often each count comes up."""
    compositions = shoes_to_solve(rules, system)
    solutions = []
    for shoe in compositions:
        solutions.append(solution_for(home, rules, shoe))
        progress(len(solutions) / (len(compositions) + 2))
    key = f"{system.key} {rules.decks} {rules.penetration}"
    counts = home.cache.get_or_compute(
        "counts", key, partial(estimate_count_frequencies, system, rules)
    )
    return SolvedShoes(system, counts, solutions)


def derived_indices(home: Home, table: Table, shoes: SolvedShoes) -> list[DerivedIndex]:
    """Find the counts at which the best play departs from the table's chart. Cached."""

    def compute() -> list[DerivedIndex]:
        from coach.counting.model.derive import derive_indices

        return derive_indices(solution_for(home, table.rules).values, table.chart, shoes)

    return home.cache.get_or_compute(
        "indices", f"{table.fingerprint_as_dealt} {shoes.system.key}", compute
    )
