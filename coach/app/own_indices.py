"""Giving a table a player's own list of indices, and setting them beside the solver's."""

from dataclasses import replace
from functools import cache, partial

from coach.app.counting import (
    counting_at,
    solvers_indices,
    system_in_use,
    system_named_in,
    why_uncountable,
)
from coach.app.home import Home
from coach.app.stage import IndicesRead, Waiting
from coach.counting.counter import USUAL_IN_USE, Method
from coach.counting.indices import IndexedTable, indices_on
from coach.errors import CoachError
from coach.formats.index_lines import WrittenIndex, as_the_solver_reads, lines_by_index
from coach.formats.index_list import IndexList
from coach.game.actions import Action
from coach.game.rules import Surrender


def with_indices(
    home: Home, table: IndexedTable, listed: IndexList, system: str | None, waiting: Waiting
) -> IndicesRead:
    if refusal := why_uncountable(table):
        raise refusal
    titled = next(filter(None, (system_named_in(home, title) for title in listed.titles)), None)
    in_use = system_in_use(home, system or listed.system or titled, table)
    if listed.running and in_use.balanced:
        cause = f"This gives a running count, and {in_use.title} goes by the true count."
        remedy = "Name the system that the list is for; or for any count above zero, write 0."
        raise CoachError(cause, remedy, listed.running)
    table = replace(table, indices=(), system=in_use.name)
    solvers = cache(partial(solvers_indices, home, table))
    for line in listed.indices if table.rules.surrender is Surrender.NONE else ():
        if Action.SURRENDER in (line.at_or_above, line.below, line.about):
            remedy = "Remove the line, or add LS to the rules."
            raise CoachError("This table has no surrender.", remedy, line.place)
    as_meant = [as_the_solver_reads(table.chart, line, solvers) for line in listed.indices]
    lines = lines_by_index(table.chart, as_meant, solvers)

    def is_settled(line: WrittenIndex) -> bool:
        is_bare = not (line.at_or_above or line.below or line.about)
        has_two = is_bare and len(indices_on(table.chart, line.cell, solvers())) > 1
        return has_two or line not in listed.indices

    counting = counting_at(home, replace(table, indices=tuple(lines)), Method(), waiting)
    return IndicesRead(
        counting,
        settled=[index for index, line in lines.items() if is_settled(line)],
        left_out=[entry for entry in counting.ranked[:USUAL_IN_USE] if not entry.in_use],
        titles=listed.titles,
    )
