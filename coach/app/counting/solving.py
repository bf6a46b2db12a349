"""The way to the solved shoes of a count and to their indices, through the cache."""

from dataclasses import replace

from coach.app.counting.systems import DEFAULT_SYSTEM, find_system
from coach.app.home import Home
from coach.app.solutions import solution_for
from coach.counting.model.derive import derive
from coach.counting.model.frequencies import counts_at
from coach.counting.model.indices import DerivedIndex
from coach.counting.model.system import System
from coach.counting.model.values import SolvedShoes, shoes_to_solve
from coach.game.actions import Action
from coach.game.rulebook import DEFAULTS
from coach.game.rules import Rules
from coach.odds.visit import Meter
from coach.strategy.chart import CELLS
from coach.strategy.index import INSURANCE_CELL, Index
from coach.strategy.table import Table

_CELLS = (*CELLS, INSURANCE_CELL)


def solvers_indices(home: Home, table: Table) -> list[Index]:
    """For reading a player's own, which are in the table's system or else in Hi-Lo."""
    rules = replace(table.rules, penetration=table.rules.penetration or DEFAULTS["penetration"])
    shoes = solved_shoes(
        home, rules, find_system(home, table.system or DEFAULT_SYSTEM), lambda share: None
    )
    return [found.best for found in derived_indices(home, replace(table, rules=rules), shoes)]


def solved_shoes(home: Home, rules: Rules, system: System, progress: Meter) -> SolvedShoes:
    compositions, solutions = shoes_to_solve(rules, system), []
    for shoe in compositions:
        solutions.append(solution_for(home, rules, shoe))
        progress(len(solutions) / (len(compositions) + 2))
    return SolvedShoes(system, counts_at(system, rules), solutions)


def derived_indices(home: Home, table: Table, shoes: SolvedShoes) -> list[DerivedIndex]:
    def derived() -> object:
        found = derive(solution_for(home, table.rules).values, table.chart, shoes)
        return [(_CELLS.index(best.cell), *best[1:], [*leads.values()]) for best, leads in found]

    key = f"{table.fingerprint_as_dealt} {shoes.system.key}"
    return [
        DerivedIndex(
            Index(_CELLS[cell], at, Action(above), Action(below)),
            dict(zip(shoes.counts.usual, leads, strict=True)),
        )
        for cell, at, above, below, leads in home.cache.remember("indices", key, derived)
    ]
