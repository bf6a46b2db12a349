"""Giving a table a list of index plays, and comparing them with the solver's."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import NamedTuple

from coach.app.counting.method import CountingChoices
from coach.app.counting.setup import build_counting_strategy, why_uncountable
from coach.app.counting.solving import solvers_indices
from coach.app.counting.systems import DEFAULT_SYSTEM, find_system, system_in_use, systems_named_in
from coach.app.home import Home
from coach.app.stage import Waiting
from coach.app.tables.news import ImportedIndices
from coach.counting.model.indices import indices_for_cell
from coach.counting.model.system import CountingSystem
from coach.counting.strategy import USUAL_NUMBER_OF_INDICES
from coach.errors import CoachError, UnclearSystemError
from coach.formats.index_list import IndexList, read_index_list
from coach.formats.index_meaning import resolve_ambiguous_index
from coach.formats.table_indices import complete_indices_with_lines
from coach.game.actions import Action
from coach.game.rules import Surrender
from coach.notation.index_plays import WHAT_THE_NUMBER_IS, WrittenIndex
from coach.notation.words import canonical_name
from coach.storage import places
from coach.strategy.index import IndexPlay
from coach.strategy.table import Table

_SHIPPED_LIST = "illustrious-18"


class FoundList(NamedTuple):
    """A list of index plays, as read from its file."""

    listed: IndexList
    is_shipped: bool  # a shipped list is for any table, so what does not apply is left out


def find_index_list(text: str) -> FoundList:
    """Read a list of index plays: the shipped Illustrious 18 by its name, or else a file."""
    if canonical_name(text, [_SHIPPED_LIST]) == _SHIPPED_LIST:
        return FoundList(
            read_index_list(places.SHIPPED_LISTS / f"{_SHIPPED_LIST}.txt"), is_shipped=True
        )
    with _adding_example_to_errors():
        return FoundList(read_index_list(places.expand_user(text)), is_shipped=False)


def import_indices(
    home: Home, table: Table, index_list: FoundList, system: str | None, waiting: Waiting
) -> ImportedIndices:
    """Interpret a list of index plays for this table, and compare them with the solver's.

    The table with those indices is in the result's `counting`. Nothing is saved. `system` names the
    counting system that the list is in, if the player gave one.
    """
    if refusal := why_uncountable(table):
        raise refusal
    listed = index_list.listed
    with _adding_example_to_errors():
        counting_system = _system_of_list(home, table, index_list, system)
        table = replace(table, indices=(), system=counting_system.name)
        solver_plays = solvers_indices(home, table)
        written, not_applicable = _split_by_applicability(table, index_list, solver_plays)
        interpreted = [resolve_ambiguous_index(table.chart, line, solver_plays) for line in written]
        lines = complete_indices_with_lines(table.chart, interpreted, lambda: solver_plays)
    as_written = {line._replace(heading_play=None) for line in written}

    def was_ambiguous(line: WrittenIndex) -> bool:
        """Whether the line could be read in two ways, so that the solver had to choose one."""
        names_no_play = not (line.at_or_above or line.below or line.heading_play)
        fits_several = (
            names_no_play and len(indices_for_cell(table.chart, line.cell, solver_plays)) > 1
        )
        return fits_several or line._replace(heading_play=None) not in as_written

    counting = build_counting_strategy(
        home, replace(table, indices=tuple(lines)), CountingChoices(), waiting
    )
    return ImportedIndices(
        counting,
        settled=[index for index, line in lines.items() if was_ambiguous(line)],
        left_out=[entry for entry in counting.ranked[:USUAL_NUMBER_OF_INDICES] if not entry.in_use],
        titles=listed.titles,
        not_for_this_table=list(
            complete_indices_with_lines(table.chart, not_applicable, lambda: solver_plays)
        ),
    )


@contextmanager
def _adding_example_to_errors() -> Iterator[None]:
    """Add an example of a valid line to the remedy of an error in a list of index plays."""
    try:
        yield
    except UnclearSystemError:
        raise  # the line itself is well written
    except CoachError as error:
        if error.place and " v " not in error.remedy:
            error.remedy += " A list may also have one play on each line, like 16 v 10: stand at 0."
        if " at " in error.remedy and WHAT_THE_NUMBER_IS not in error.remedy:
            error.remedy = f"{error.remedy.removesuffix('.')}. {WHAT_THE_NUMBER_IS}"
        raise


def _system_of_list(
    home: Home, table: Table, index_list: FoundList, requested: str | None
) -> CountingSystem:
    """Decide which counting system a list of index plays is in. Raises if the list disagrees.

    It is the one `requested`, or else the one that the list names above its plays, or else the one
    in use at the table.
    """
    listed = index_list.listed
    if index_list.is_shipped:
        system = find_system(home, DEFAULT_SYSTEM)
        if requested and find_system(home, requested).key != system.key:
            cause = f"{_SHIPPED_LIST} works only with the counting system {system.title}."
            raise CoachError(
                cause,
                "Leave this option out, or import a file of plays for your own system.",
                argument="system",
            )
        return system
    named_in_titles = (
        name for line in listed.other_lines_above.values() for name in systems_named_in(home, line)
    )
    system = system_in_use(home, requested or listed.system or next(named_in_titles, None), table)
    lines_to_check = {} if requested else listed.other_lines_above | listed.other_lines_below
    for place, line in lines_to_check.items():
        for name in systems_named_in(home, line):
            other = find_system(home, name)
            if other.key != system.key:
                raise UnclearSystemError(
                    f"This line names the counting system {other.title}, but coach is reading the "
                    f"list as {system.title}.",
                    "Say which system the list is for.",
                    place,
                )
    if listed.running_count_place and system.balanced:
        cause = f"This line gives a running count, but {system.title} goes by the true count."
        remedy = (
            "If the line means any count above zero, write its count as 0. Otherwise the list is "
            "for another system."
        )
        raise UnclearSystemError(cause, remedy, listed.running_count_place)
    return system


def _split_by_applicability(
    table: Table, index_list: FoundList, solver_plays: Sequence[IndexPlay]
) -> tuple[list[WrittenIndex], list[WrittenIndex]]:
    """Split a list's lines into those to keep, and those that do not apply at this table.

    Only a shipped list has any of the second kind: those for which the solver has no index here. If
    the table has no surrender, a line about it is dropped from a shipped list, and is an error in
    any other.
    """
    lines = index_list.listed.indices
    if table.rules.surrender is Surrender.NONE:
        surrenders = [
            line
            for line in lines
            if Action.SURRENDER in (line.at_or_above, line.below, line.heading_play)
        ]
        if surrenders and not index_list.is_shipped:
            remedy = "Remove the line, or add late surrender to the rules."
            raise CoachError("This table has no surrender.", remedy, surrenders[0].place)
        lines = [line for line in lines if line not in surrenders]
    if not index_list.is_shipped:
        return lines, []
    solver_has = {(index.cell, index.bolder_play) for index in solver_plays}
    kept = [line for line in lines if (line.cell, line.at_or_above) in solver_has]
    return kept, [line for line in lines if line not in kept]
