"""Read and write a table's YAML file: its rules, and a chart laid out like a printed card."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import NamedTuple

from coach.errors import CoachError, errors_located_at, quoted
from coach.formats.written_chart import WrittenRow, complete_chart
from coach.formats.yaml_file import YamlNode, read_yaml, to_yaml_scalar
from coach.game.cards import UPCARDS, VALUE, rank_of_value
from coach.game.rule_checks import make_rules
from coach.game.rulebook import RULES_BY_KEY, rules_as_json, rules_of_note
from coach.game.rules import Rules
from coach.notation.cards import parse_upcard
from coach.notation.index_plays import WrittenIndex, index_lines, parse_cells, parse_index_plays
from coach.notation.rows import parse_rows
from coach.notation.rule_values import parse_rule_value
from coach.notation.rules import parse_rules
from coach.notation.words import parse_flag, tidy
from coach.strategy.chart import SECTIONS, Row, RowKind
from coach.strategy.index import IndexPlay
from coach.strategy.table import Table
from coach.strategy.values import Solver

VERSION = 3  # the newest; each file is written with the lowest version that can hold its table
ASSUMED_MARK = "# assumed"
SECTION_KEYS: dict[str, RowKind | None] = {
    "hard": RowKind.HARD,
    "hard_totals": RowKind.HARD,
    "soft": RowKind.SOFT,
    "soft_totals": RowKind.SOFT,
    "pairs": RowKind.PAIRS,
    "pair": RowKind.PAIRS,
    "splits": RowKind.PAIRS,
    "special": None,
}
_KEYS = ("name", "rules", "assumed", "chart", "system", "indices")
_JSON_KEYS = ("title", "shorthand", "house_edge", "by_cards", "free")
# The required and the optional keys of an entry under `by_cards`, in a chart's JSON report.
_BY_CARDS = ("section", "row", "upcard", "cards", "code")
_BY_CARDS_FLAGS = ("free", "or_more")


class WrittenTable(NamedTuple):
    """The contents of a table file or a player's strategy card, before any gaps are filled in."""

    title: str | None = None
    rules: Rules | None = None
    assumed: frozenset[str] = frozenset()  # the keys of the rules that are only guesses
    rows: list[WrittenRow] | None = None
    system: str | None = None
    indices: Sequence[WrittenIndex] = ()


class SolverFallbacks(NamedTuple):
    """The solver's functions that supply whatever a file leaves out of its chart or indices."""

    chart: Solver
    indices: Callable[[Table], Sequence[IndexPlay]]


def read_table(path: Path, name: str, solve: SolverFallbacks) -> Table:
    """Read a table from its file, using the solver for whatever the file leaves out.

    `name` is the name to give the table, apart from the title that it is shown under.
    """
    return parse_table(read_yaml(path), path, name, solve)


def parse_table(root: YamlNode, path: Path, name: str, solve: SolverFallbacks) -> Table:
    """Build a complete table from a table file's parsed YAML, which must give the rules.

    `name` is the name to give the table. `path` is for errors, and gives the title if the file has
    none. `solve` fills in any chart rows or index plays left out.
    """
    written = parse_written_table(root)
    if written.rules is None:
        raise CoachError(
            "The file has no rules.",
            "Add a line such as 'rules: 6 decks, dealer hits soft 17'.",
            f"{path}, line 1",
        )
    table, _ = complete_table(written, name, str(path), solve)
    return replace(table, title=written.title or path.stem)


def complete_table(
    written: WrittenTable, name: str, place: str, solve: SolverFallbacks
) -> tuple[Table, list[Row]]:
    """Turn what a file holds into a full table, using the solver for whatever it leaves out.

    Also returns the rows that the solver added to a partial chart. `place` is named in errors. The
    table gets `name` as both its name and its title.
    """
    rules = written.rules
    assert rules is not None
    if written.rows is None:
        chart = solve.chart(rules).chart
        solved_rows: list[Row] = []
    else:
        chart, solved_rows = complete_chart(rules, written.rows, place, solve.chart)
    table = Table(name, name, rules, chart, written.assumed, system=written.system)
    if written.indices:
        from coach.formats.table_indices import complete_indices

        indices = complete_indices(chart, written.indices, cache(lambda: solve.indices(table)))
        table = replace(table, indices=indices)
    return table, solved_rows


def read_title(path: Path) -> str:
    """Return the display name in a table's file, or else the file's name without its suffix."""
    return parse_written_table(read_yaml(path)).title or path.stem


def table_text(table: Table, *, blank: bool = False) -> str:
    """Return the whole YAML text of a table's file. With `blank`, the chart's cells are empty."""
    lines = [
        f"version: {version_for(table)}",
        f"name: {to_yaml_scalar(table.title)}",
        "",
        "rules:",
    ]
    for rule in rules_of_note(table.rules, table.assumed):
        key = rule.key
        line = f"  {key}: {rule_text(table.rules, key)}"
        lines.append(f"{line:<30}  {ASSUMED_MARK}" if key in table.assumed else line)
    if table.assumed:
        lines += [
            "",
            "# Not on the table's own rule sheet: check these before you bet.",
            "assumed:",
        ]
        lines += [f"  - {key}" for key in RULES_BY_KEY if key in table.assumed]
    lines += [
        "",
        "# H hit   S stand   P split   Dh, Ds double, else hit or stand",
        "# Rh, Rs, Rp surrender, else hit, stand or split",
        "chart:",
    ]
    upcards = [rank_of_value(upcard) for upcard in UPCARDS]
    for kind in SECTIONS:
        lines += [f"  {kind}:", _chart_line("#", upcards)]
        lines += [
            _chart_line(f"{label}:", () if blank else table.chart.row(row))
            for label, row in table.chart.printed_lines(kind)
        ]
    if rows := table.chart.special_rows:
        width = max(len(row.full_label) for row in rows) + 2
        lines += ["  special:", _chart_line("#", upcards, width)]
        for row in rows:
            codes = () if blank else table.chart.row_as_played(row, table.rules)
            lines.append(_chart_line(f"{row.full_label}:", codes, width))
    if table.system:
        lines += ["", f"system: {to_yaml_scalar(table.system)}"]
    if table.indices:
        lines += ["indices:", *index_lines(table.indices)]
    return "\n".join(lines) + "\n"


def rule_text(rules: Rules, key: str) -> str:
    """Return one rule's value as a table's file spells it."""
    return str(rules_as_json(rules)[key]).lower().removesuffix(".00")


def codes_text(codes: Sequence[str]) -> str:
    """Join the codes of a chart row, such as `H` and `Dh`, in columns three characters wide."""
    return "".join(f"{code:<3}" for code in codes).rstrip()


def version_for(table: Table) -> int:
    """Return the lowest version of the file format that can hold this table: 1, 2 or 3.

    Version 2 added indices and the counting system, and version 3 the rules that ordinary tables
    lack, such as a Charlie.
    """
    noted = rules_of_note(table.rules, table.assumed)
    if any(rule.is_rare or rule.option(getattr(table.rules, rule.key)).rare for rule in noted):
        return 3
    return 2 if table.indices or table.system else 1


def _chart_line(label: str, cells: Sequence[str], width: int = 7) -> str:
    """Format one indented line of the chart: a label padded to `width`, and then the cells."""
    return f"    {label:<{width}}{codes_text(cells)}".rstrip()


def parse_written_table(root: YamlNode) -> WrittenTable:
    """Read what a table file or a chart's JSON report holds, without filling in any gaps."""
    rows: list[WrittenRow] | None
    if any(key.as_text().lower() in SECTION_KEYS for key, _ in root.pairs()):
        # The sections are at the top level, and not under a `chart:` key.
        fields = root.versioned_fields((*_KEYS, *_JSON_KEYS, *SECTION_KEYS), VERSION)
        rows = _parse_sections(fields) + _special_rows_from_json(fields)
    else:
        fields = root.versioned_fields(_KEYS, VERSION)
        chart = fields.get("chart")
        rows = _parse_sections(chart.fields(SECTION_KEYS)) if chart and chart.value else None
    return WrittenTable(
        title=fields["name"].title() if "name" in fields else None,
        rules=_parse_rules_node(fields["rules"]) if "rules" in fields else None,
        assumed=_parse_assumed(fields["assumed"]) if "assumed" in fields else frozenset(),
        rows=rows,
        system=fields["system"].as_text() if "system" in fields else None,
        indices=_parse_indices(fields["indices"]) if "indices" in fields else (),
    )


def is_single_line_of_rules(rules: YamlNode) -> bool:
    """Whether `rules:` is one piece of text, like `6D H17 DAS`, and not a key for each rule."""
    return isinstance(rules.value, str) and ": " not in rules.value and "_" not in rules.value


def _parse_rules_node(node: YamlNode) -> Rules:
    """Parse a file's `rules:`, given either as one piece of text or with a key for each rule."""
    with errors_located_at(node.place):
        if is_single_line_of_rules(node):
            return parse_rules(node.as_text())
        values = {}
        for key, value in node.fields(RULES_BY_KEY).items():
            with errors_located_at(value.place):
                values[key] = parse_rule_value(RULES_BY_KEY[key], value.as_text())
        return make_rules(values)


def _parse_assumed(node: YamlNode) -> frozenset[str]:
    """Parse a file's `assumed:` list into the keys of the rules that are only guesses."""
    names = [
        YamlNode(entry.place, name)
        for entry in node.entries()
        for name in entry.as_text().split(",")
        if name.strip()
    ]
    # As the keys of a mapping, the names are checked and respelled by `fields`.
    as_mapping = YamlNode(node.place, dict.fromkeys(names, node))
    return frozenset(as_mapping.fields(RULES_BY_KEY))


def _parse_sections(fields: dict[str, YamlNode]) -> list[WrittenRow]:
    """Return the rows written under `hard:`, `soft:`, `pairs:` and `special:` in these fields."""
    return [
        WrittenRow(
            label.as_text(),
            SECTION_KEYS[key],
            _cells_by_upcard(label, row_cells(cells)),
            label.place,
        )
        for key, section in fields.items()
        if key in SECTION_KEYS
        for label, cells in section.pairs()
    ]


def _special_rows_from_json(fields: dict[str, YamlNode]) -> list[WrittenRow]:
    """Read a JSON report's rows for Free Bet hands, and for plays that go by the number of cards.

    They are under the keys `free` and `by_cards` of `fields`, and either may be absent.
    """
    rows = []
    if "free" in fields:
        free_rows = _parse_sections(fields["free"].fields(SECTION_KEYS))
        rows += [row._replace(label=f"free {row.label}") for row in free_rows]
    if "by_cards" not in fields:
        return rows

    # A play for "4 or more cards" is listed again for each larger number. Only the first is kept.
    open_ended_plays = set()
    for entry in fields["by_cards"].entries():
        nodes = entry.fields(_BY_CARDS + _BY_CARDS_FLAGS)
        values = {key: node.as_text() for key, node in nodes.items()}
        if missing := [key for key in _BY_CARDS if key not in values]:
            raise entry.error(
                f"A play here has no {missing[0]}.", "Give the JSON as it was written."
            )
        with errors_located_at(entry.place):
            is_free = parse_flag(values.get("free", "no"))
            or_more = parse_flag(values.get("or_more", "no"))
            upcard = VALUE[parse_upcard(values["upcard"])]
        hand = f"{values['section']} {values['row']}"
        if is_free:
            hand = f"free {hand}"
        code = values["code"]
        if (hand, upcard, code) not in open_ended_plays:
            card_count = values["cards"].removesuffix(".0")
            plus = "+" if or_more else ""
            label = f"{hand} with {card_count}{plus} cards"
            rows.append(WrittenRow(label, section=None, cells={upcard: code}, place=entry.place))
        if or_more:
            open_ended_plays.add((hand, upcard, code))
    return rows


def _cells_by_upcard(label: YamlNode, cells: list[str]) -> dict[int, str]:
    """Map the upcards 2 to A to a row's ten cells.

    A row with no decision, such as hard 21, may have any number of cells. Any other raises
    `CoachError` unless it has ten. `label` is the node that names the row.
    """
    if len(cells) != len(UPCARDS) and parse_rows(label.as_text()) != ():
        raise label.error(
            f"The row {quoted(label.as_text())} has {len(cells)} cells.",
            "Give it ten, for the upcards 2-10 and A.",
        )
    return dict(zip(UPCARDS, cells, strict=False))


def row_cells(node: YamlNode) -> list[str]:
    """Return the cells of a chart row, written as a YAML list or as text like `H Dh Dh S`."""
    if isinstance(node.value, list):
        return [cell.as_text() for cell in node.value]
    text = re.sub(r"(?i)(?<=double) down", "", node.as_text())
    return re.findall(r"[^\s,;|]+", re.sub(r" ?/ ?", "/", text))


def _parse_indices(node: YamlNode) -> list[WrittenIndex]:
    """Parse the lines under `indices:`, such as `16 v 10: stand at 0`."""
    if not node.value:
        return []
    indices = []
    for label, plays in node.pairs():
        with errors_located_at(label.place):
            text = tidy(";".join(entry.as_text() for entry in plays.entries()))
            indices += parse_index_plays(parse_cells(label.as_text()), text, label.place)
    return indices
