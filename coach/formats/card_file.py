"""A player's own card, in whichever layout they have it."""

from pathlib import Path

from coach.errors import CoachError
from coach.formats.card_lines import card_lines
from coach.formats.chart_grid import rows_in
from coach.formats.files import is_yaml, read_text
from coach.formats.table_file import WrittenTable, written_in
from coach.formats.yaml_file import json_node, read_yaml


def read_card(path: Path) -> WrittenTable:
    """A player's own chart: a grid, YAML, or a chart's JSON report."""
    if is_yaml(path):
        written = written_in(read_yaml(path))
    elif (text := read_text(path)).lstrip().startswith("{"):
        written = written_in(json_node(text, path))
    else:
        written = WrittenTable(rows=list(rows_in(card_lines(text, path))))
    if written.rows is None and written.rules is None:
        raise CoachError("The file has no chart.", "Add hard:, soft: and pairs: rows.", str(path))
    return written
