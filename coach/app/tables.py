"""Finding tables by name, file or shorthand, and saving a player's own."""

import re
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from coach.app.solutions import solution_for
from coach.counting.indices import Index, IndexedTable
from coach.errors import CoachError, quoted, suggestion
from coach.formats.files import is_file, is_yaml, write_text
from coach.formats.table_file import Solvers, read_table, read_title, table_text
from coach.game.rule_words import looks_like_rules, parse_rules
from coach.game.shorthand import shorthand
from coach.storage import places
from coach.storage.settings import load_settings, settings_path
from coach.strategy.table import Table
from coach.typed import tidy

DEFAULT_TABLE = "online"
_DEVICES = re.compile(r"(?i)(con|prn|aux|nul|(com|lpt)[1-9¹²³]) *(\.|$)")


def _solvers_indices(table: IndexedTable) -> list[Index]:
    from coach.app.counting import solvers_indices

    return solvers_indices(table)


SOLVERS = Solvers(solution_for, _solvers_indices)


def table_files() -> dict[str, Path]:
    """The shipped tables and the player's own, by name, with the default first."""
    files = places.yaml_files(places.shipped("charts"), _own_folder())
    return dict(sorted(files.items(), key=lambda entry: entry[0] != DEFAULT_TABLE))


def find_table(text: str) -> IndexedTable:
    files = table_files()
    if (name := text.strip().lower()) in files:
        return read_table(files[name], name, SOLVERS)
    path = places.as_file(text)
    if path and (is_file(path) or is_yaml(path) or not looks_like_rules(text)):
        return read_table(path, str(path.absolute()), SOLVERS)
    try:
        rules = parse_rules(text)
    except CoachError:
        if titled := _titled(text):
            return titled
        if looks_like_rules(text) or len(text.replace(",", " ").split()) > 1:
            raise
    else:
        name = " ".join(text.upper().split())
        return IndexedTable(name, shorthand(rules), rules, solution_for(rules).chart)
    raise CoachError(
        f"There is no table {quoted(text)}.",
        f'{suggestion(name, files)} Or give a file, or rules like "6D H17 DAS".',
    )


def table_in_use(given: str | None) -> IndexedTable:
    """The table given, or else the player's own, or else the default."""
    if given is not None:
        return find_table(given)
    chosen = load_settings().table or DEFAULT_TABLE
    try:
        return find_table(chosen)
    except CoachError as error:
        error.place = error.place or str(settings_path())
        error.remedy += " To leave this table: coach table use NAME"
        raise


def readable_tables(unreadable: Callable[[CoachError], None], *also: str) -> list[IndexedTable]:
    """One bad file does not hide the rest."""
    tables = []
    for name in dict.fromkeys((*table_files(), *also)):
        try:
            tables.append(find_table(name))
        except CoachError as error:
            unreadable(error)
    return tables


def bet_within(table: Table, given: int | None) -> int:
    """The bet that was given, or else the usual one, moved within the table's limits."""
    return given or table.rules.nearest_bet(load_settings().bet)


def path_for_new(name: str) -> Path:
    if not re.fullmatch(r"\w[\w .-]{0,39}", name) or name.endswith((".", " ")):
        raise CoachError(
            f"{quoted(name)} cannot name a table.",
            "Use up to 40 letters, digits, spaces, dots and dashes.",
        )
    if existing := places.yaml_files(_own_folder()).get(name.lower()):
        return existing
    if _DEVICES.match(name):  # on any system, since a home may move to another
        raise CoachError(
            f"{quoted(name)} cannot name a table: Windows keeps it for a device.",
            "Choose another name.",
        )
    return _own_folder() / f"{name.lower()}.yaml"


def save_table(table: IndexedTable, path: Path) -> None:
    write_text(path, table_text(table))


def _titled(text: str) -> IndexedTable | None:
    """The table with this title, since the title is what screens show."""
    for name, path in table_files().items():
        with suppress(CoachError):
            if tidy(read_title(path)) == tidy(text):
                return read_table(path, name, SOLVERS)
    return None


def _own_folder() -> Path:
    return places.home() / "tables"
