"""Giving a table a player's own list of indices, and setting them beside the solver's."""

from dataclasses import replace
from functools import cache, partial

from coach.app.counting import counting_at, solvers_indices, system_in_use, why_uncountable
from coach.app.home import Home
from coach.app.stage import IndicesRead, Waiting
from coach.counting.counter import USUAL_IN_USE, Method
from coach.counting.indices import IndexedTable
from coach.errors import CoachError
from coach.formats.index_lines import as_the_solver_reads, lines_by_index
from coach.formats.index_list import IndexList
from coach.game.actions import Action
from coach.game.rules import Surrender


def with_indices(
    home: Home, table: IndexedTable, listed: IndexList, system: str | None, waiting: Waiting
) -> IndicesRead:
    if refusal := why_uncountable(table):
        raise refusal
    table = replace(
        table, indices=(), system=system_in_use(home, system or listed.system, table).name
    )
    solvers = cache(partial(solvers_indices, home, table))
    for line in listed.indices if table.rules.surrender is Surrender.NONE else ():
        if Action.SURRENDER in (line.at_or_above, line.below, line.about):
            remedy = "Remove the line, or add LS to the rules."
            raise CoachError("This table has no surrender.", remedy, line.place)
    as_meant = [as_the_solver_reads(table.chart, line, solvers) for line in listed.indices]
    lines = lines_by_index(table.chart, as_meant, solvers)
    plain = {line for line in listed.indices if line.at_or_above}
    counting = counting_at(home, replace(table, indices=tuple(lines)), Method(), waiting)
    return IndicesRead(
        counting,
        settled=[index for index, line in lines.items() if line not in plain],
        left_out=[entry for entry in counting.ranked[:USUAL_IN_USE] if not entry.in_use],
        titles=listed.titles,
    )
