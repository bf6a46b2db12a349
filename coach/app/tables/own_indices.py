"""Giving a table a list of indices, and setting them beside the solver's."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import NamedTuple

from coach.app.counting.method import CountingChoices
from coach.app.counting.setup import counting_at, why_uncountable
from coach.app.counting.solving import solvers_indices
from coach.app.counting.systems import DEFAULT_SYSTEM, find_system, system_in_use, systems_named_in
from coach.app.home import Home
from coach.app.stage import Waiting
from coach.app.tables.news import ImportedIndices
from coach.counting.model.indices import indices_on
from coach.counting.model.system import CountingSystem
from coach.counting.strategy import USUAL_IN_USE
from coach.errors import CoachError
from coach.formats.index_list import IndexList, read_index_list
from coach.formats.index_meaning import as_meant
from coach.formats.table_indices import lines_by_index
from coach.game.actions import Action
from coach.game.rules import Surrender
from coach.notation.index_plays import WrittenIndex
from coach.notation.words import usual_name
from coach.storage import places
from coach.strategy.index import IndexPlay
from coach.strategy.table import Table

_SHIPPED = "illustrious-18"


class FoundList(NamedTuple):
    listed: IndexList
    is_shipped: bool  # so it is for no one table, and what does not apply is left out


def find_index_list(text: str) -> FoundList:
    """The shipped list by its name, or a file."""
    if usual_name(text, [_SHIPPED]) == _SHIPPED:
        return FoundList(read_index_list(places.SHIPPED_LISTS / f"{_SHIPPED}.txt"), is_shipped=True)
    with _showing_a_line():
        return FoundList(read_index_list(places.expanded(text)), is_shipped=False)


def with_indices(
    home: Home, table: Table, found: FoundList, system: str | None, waiting: Waiting
) -> ImportedIndices:
    if refusal := why_uncountable(table):
        raise refusal
    listed = found.listed
    with _showing_a_line():
        table = replace(table, indices=(), system=_system_of(home, table, found, system).name)
        solvers = solvers_indices(home, table)
        written, not_here = _that_apply(table, found, solvers)
        meant = [as_meant(table.chart, line, solvers) for line in written]
        lines = lines_by_index(table.chart, meant, lambda: solvers)
    as_written = {line._replace(about=None) for line in written}

    def is_settled(line: WrittenIndex) -> bool:
        is_bare = not (line.at_or_above or line.below or line.about)
        has_two = is_bare and len(indices_on(table.chart, line.cell, solvers)) > 1
        return has_two or line._replace(about=None) not in as_written

    counting = counting_at(home, replace(table, indices=tuple(lines)), CountingChoices(), waiting)
    return ImportedIndices(
        counting,
        settled=[index for index, line in lines.items() if is_settled(line)],
        left_out=[entry for entry in counting.ranked[:USUAL_IN_USE] if not entry.in_use],
        titles=listed.titles,
        not_for_this_table=list(lines_by_index(table.chart, not_here, lambda: solvers)),
    )


@contextmanager
def _showing_a_line() -> Iterator[None]:
    """Whatever is wrong with a list, the remedy shows a line that would be read."""
    try:
        yield
    except CoachError as error:
        if error.place and " v " not in error.remedy:
            error.remedy += " A line reads like 16 v 10: stand at 0"
        raise


def _system_of(home: Home, table: Table, found: FoundList, given: str | None) -> CountingSystem:
    """The one given, or else the one that the list names above its plays, or else the player's."""
    listed = found.listed
    if found.is_shipped:
        system = find_system(home, DEFAULT_SYSTEM)
        if given and find_system(home, given).key != system.key:
            cause = f"{_SHIPPED} is for {system.title} alone."
            raise CoachError(cause, "Leave the system out, or give a file.", argument="system")
        return system
    titled = (name for line in listed.above.values() for name in systems_named_in(home, line))
    system = system_in_use(home, given or listed.system or next(titled, None), table)
    for place, line in () if given else (listed.above | listed.further_down).items():
        for other in (find_system(home, name) for name in systems_named_in(home, line)):
            if other.key != system.key:
                cause = f"This names {other.title}, and the list would be read as {system.title}."
                raise CoachError(cause, "Name the system that the list is for.", place)
    if listed.running and system.balanced:
        cause = f"This gives a running count, and {system.title} goes by the true count."
        remedy = "Name the system that the list is for; or for any count above zero, write 0."
        raise CoachError(cause, remedy, listed.running)
    return system


def _that_apply(
    table: Table, found: FoundList, solvers: Sequence[IndexPlay]
) -> tuple[list[WrittenIndex], list[WrittenIndex]]:
    """The lines to keep, and those of a shipped list for which the solver has no index here."""
    lines = found.listed.indices
    if table.rules.surrender is Surrender.NONE:
        surrenders = [
            line for line in lines if Action.SURRENDER in (line.at_or_above, line.below, line.about)
        ]
        if surrenders and not found.is_shipped:
            remedy = "Remove the line, or add LS to the rules."
            raise CoachError("This table has no surrender.", remedy, surrenders[0].place)
        lines = [line for line in lines if line not in surrenders]
    if not found.is_shipped:
        return lines, []
    known = {(index.cell, index.bold) for index in solvers}
    kept = [line for line in lines if (line.cell, line.at_or_above) in known]
    return kept, [line for line in lines if line not in kept]
