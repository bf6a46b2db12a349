"""Read a player's own strategy card, in whichever layout they have it."""

from pathlib import Path

from coach.errors import CoachError
from coach.formats.card_lines import card_lines
from coach.formats.chart_grid import find_chart_rows
from coach.formats.files import is_yaml, read_text
from coach.formats.table_file import WrittenTable, parse_written_table
from coach.formats.yaml_file import parse_json_as_nodes, read_yaml


def read_card(path: Path) -> WrittenTable:
    """Read a strategy chart from a text or CSV grid, a YAML file, or coach's own JSON report."""
    if is_yaml(path):
        written = parse_written_table(read_yaml(path))
    elif (text := read_text(path)).lstrip().startswith("{"):
        written = parse_written_table(parse_json_as_nodes(text, path))
    else:
        written = WrittenTable(rows=list(find_chart_rows(card_lines(text, path))))
    if written.rows is None and written.rules is None:
        raise CoachError("The file has no chart.", "Add hard:, soft: and pairs: rows.", str(path))
    return written
