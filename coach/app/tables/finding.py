"""Finding tables by name, file or shorthand."""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from coach.app.home import DEFAULT_TABLE, Home
from coach.app.solutions import solution_for
from coach.errors import CoachError, quoted, suggest_choices
from coach.formats.files import is_file, is_yaml
from coach.formats.table_file import SolverFallbacks, read_table, read_title
from coach.game.shorthand import shorthand
from coach.notation.rules import looks_like_rules, parse_rules, refuse_other_games
from coach.notation.words import tidy
from coach.storage import places
from coach.strategy.index import IndexPlay
from coach.strategy.table import Table

# Typed rules always say what the dealer does on soft 17, so this tells shorthand from words.
_SHORTHAND = re.compile(r"[HS]17")
_FREE_BET = re.compile(r"free[ _-]?bet( blackjack| bj| 21)?")


def solver_fallbacks(home: Home) -> SolverFallbacks:
    """The solver functions that fill in the chart cells and indices that a table's file omits."""

    def indices_at(table: Table) -> list[IndexPlay]:
        from coach.app.counting.solving import solvers_indices

        return solvers_indices(home, table)

    return SolverFallbacks(partial(solution_for, home), indices_at)


def table_files(home: Home) -> dict[str, Path]:
    """The files of the shipped tables and the player's own, by name, with the default first."""
    files = places.yaml_files(places.shipped_folder("charts"), home.folder / "tables")
    return dict(sorted(files.items(), key=lambda entry: entry[0] != DEFAULT_TABLE))


def find_table(home: Home, text: str) -> Table:
    """Load the table that this text means: a name, a file, rules such as `6D H17`, or a title.

    Raises `CoachError` if it is none of those.
    """
    files = table_files(home)
    name = text.strip().lower()
    if name not in files and _FREE_BET.fullmatch(tidy(text)):
        name = "free-bet"
    if name in files:
        return read_table(files[name], name, solver_fallbacks(home))
    path = places.path_if_file_like(text)
    if path and (is_file(path) or is_yaml(path) or not looks_like_rules(text)):
        return read_table(path, str(path.absolute()), solver_fallbacks(home))
    try:
        rules = parse_rules(text)
    except CoachError:
        if titled := _find_by_title(home, text):
            return titled
        refuse_other_games(text)
        if looks_like_rules(text) or len(text.replace(",", " ").split()) > 1:
            raise
    else:
        name = " ".join(text.upper().split())
        title = shorthand(rules) if _SHORTHAND.search(name) else name.lower()
        return Table(name, title, rules, solution_for(home, rules).chart)
    raise CoachError(
        f"There is no table {quoted(text)}.",
        f'{suggest_choices(name, files)} Or give a file, or rules like "6 decks, dealer hits soft '
        '17".',
    )


def table_in_use(home: Home, requested: str | None) -> Table:
    """Load the table `requested`, or else the player's chosen one, or else the default."""
    if requested is not None:
        return find_table(home, requested)
    chosen = home.table_name
    try:
        return find_table(home, chosen)
    except CoachError as error:
        error.place = error.place or str(home.settings_file)
        error.remedy += " To choose another table, run: coach table use NAME"
        raise


def readable_tables(home: Home, on_error: Callable[[CoachError], None], *also: str) -> list[Table]:
    """Load every table that has a file, and any others named in `also`.

    The error from one that cannot be loaded goes to `on_error`, so that it does not hide the rest.
    """
    tables = []
    for name in dict.fromkeys((*table_files(home), *also)):
        try:
            tables.append(find_table(home, name))
        except CoachError as error:
            on_error(error)
    return tables


def use_table(home: Home, text: str) -> Table:
    """Find the table that this text means, save it as the player's choice, and return it."""
    table = find_table(home, text)
    home.update_settings(table=table.name)
    return table


def _find_by_title(home: Home, text: str) -> Table | None:
    """Load the table with this title, or return None.

    The title is what screens show, so a player may well type it.
    """
    for name, path in table_files(home).items():
        with suppress(CoachError):
            if tidy(read_title(path)) == tidy(text):
                return read_table(path, name, solver_fallbacks(home))
    return None
