"""Finding tables by name, file or shorthand."""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from coach.app.home import DEFAULT_TABLE, Home
from coach.app.solutions import solution_for
from coach.errors import CoachError, quoted, suggestion
from coach.formats.files import is_file, is_yaml
from coach.formats.table_file import SolverFallbacks, read_table, read_title
from coach.game.shorthand import shorthand
from coach.notation.rules import looks_like_rules, parse_rules, refuse_other_games
from coach.notation.words import tidy
from coach.storage import places
from coach.strategy.index import IndexPlay
from coach.strategy.table import Table

_FREE_BET = re.compile(r"free[ _-]?bet( blackjack| bj| 21)?")


def solvers(home: Home) -> SolverFallbacks:
    def indices_at(table: Table) -> list[IndexPlay]:
        from coach.app.counting.solving import solvers_indices

        return solvers_indices(home, table)

    return SolverFallbacks(partial(solution_for, home), indices_at)


def table_files(home: Home) -> dict[str, Path]:
    """The shipped tables and the player's own, by name, with the default first."""
    files = places.yaml_files(places.shipped("charts"), home.folder / "tables")
    return dict(sorted(files.items(), key=lambda entry: entry[0] != DEFAULT_TABLE))


def find_table(home: Home, text: str) -> Table:
    files = table_files(home)
    if (name := text.strip().lower()) not in files and _FREE_BET.fullmatch(tidy(text)):
        name = "free-bet"
    if name in files:
        return read_table(files[name], name, solvers(home))
    path = places.as_file(text)
    if path and (is_file(path) or is_yaml(path) or not looks_like_rules(text)):
        return read_table(path, str(path.absolute()), solvers(home))
    try:
        rules = parse_rules(text)
    except CoachError:
        if titled := _titled(home, text):
            return titled
        refuse_other_games(text)
        if looks_like_rules(text) or len(text.replace(",", " ").split()) > 1:
            raise
    else:
        name = " ".join(text.upper().split())
        return Table(name, shorthand(rules), rules, solution_for(home, rules).chart)
    raise CoachError(
        f"There is no table {quoted(text)}.",
        f'{suggestion(name, files)} Or give a file, or rules like "6D H17 DAS".',
    )


def table_in_use(home: Home, given: str | None) -> Table:
    """The table given, or else the player's own, or else the default."""
    if given is not None:
        return find_table(home, given)
    chosen = home.table_name
    try:
        return find_table(home, chosen)
    except CoachError as error:
        error.place = error.place or str(home.settings_file)
        error.remedy += " To leave this table: coach table use NAME"
        raise


def readable_tables(
    home: Home, unreadable: Callable[[CoachError], None], *also: str
) -> list[Table]:
    """One bad file does not hide the rest."""
    tables = []
    for name in dict.fromkeys((*table_files(home), *also)):
        try:
            tables.append(find_table(home, name))
        except CoachError as error:
            unreadable(error)
    return tables


def use_table(home: Home, text: str) -> Table:
    table = find_table(home, text)
    home.save(table=table.name)
    return table


def _titled(home: Home, text: str) -> Table | None:
    """The table with this title, since the title is what screens show."""
    for name, path in table_files(home).items():
        with suppress(CoachError):
            if tidy(read_title(path)) == tidy(text):
                return read_table(path, name, solvers(home))
    return None
