"""The table file: rules, and a chart that reads like the printed card."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import NamedTuple

from coach.errors import CoachError, located, quoted
from coach.formats.written_chart import WrittenRow, complete_chart
from coach.formats.yaml_file import YamlNode, read_yaml, scalar
from coach.game.cards import UPCARDS, VALUE, rank_worth
from coach.game.rule_checks import make_rules
from coach.game.rulebook import RULE_KEYS, plain_rules, rules_of_note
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

VERSION = 3  # a file is written as the lowest that has all it needs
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
_BY_CARDS, _BY_CARDS_FLAGS = ("section", "row", "upcard", "cards", "code"), ("free", "or_more")


class WrittenTable(NamedTuple):
    """Whatever a table file or a player's card holds."""

    title: str | None = None
    rules: Rules | None = None
    assumed: frozenset[str] = frozenset()
    rows: list[WrittenRow] | None = None
    system: str | None = None
    indices: Sequence[WrittenIndex] = ()


class SolverFallbacks(NamedTuple):
    """For what a file leaves out."""

    chart: Solver
    indices: Callable[[Table], Sequence[IndexPlay]]


def read_table(path: Path, name: str, solve: SolverFallbacks) -> Table:
    return table_in(read_yaml(path), path, name, solve)


def table_in(root: YamlNode, path: Path, name: str, solve: SolverFallbacks) -> Table:
    written = written_in(root)
    if written.rules is None:
        raise CoachError(
            "The file has no rules.",
            "Add rules: with at least decks and dealer_hits_soft_17.",
            f"{path}, line 1",
        )
    table, _ = complete_table(written, name, str(path), solve)
    return replace(table, title=written.title or path.stem)


def complete_table(
    written: WrittenTable, name: str, place: str, solve: SolverFallbacks
) -> tuple[Table, list[Row]]:
    """The table, and the rows that the solver filled in where its chart left them out."""
    rules = written.rules
    assert rules is not None
    if written.rows is None:
        chart, solved_rows = solve.chart(rules).chart, list[Row]()
    else:
        chart, solved_rows = complete_chart(rules, written.rows, place, solve.chart)
    table = Table(name, name, rules, chart, written.assumed, system=written.system)
    if written.indices:
        from coach.formats.table_indices import complete_indices

        indices = complete_indices(chart, written.indices, cache(lambda: solve.indices(table)))
        table = replace(table, indices=indices)
    return table, solved_rows


def read_title(path: Path) -> str:
    return written_in(read_yaml(path)).title or path.stem


def table_text(table: Table, *, blank: bool = False) -> str:
    lines = [
        f"version: {version_for(table)}",
        f"name: {scalar(table.title)}",
        "",
        "rules:",
    ]
    for key in (rule.key for rule in rules_of_note(table.rules, table.assumed)):
        line = f"  {key}: {rule_text(table.rules, key)}"
        lines.append(f"{line:<30}  {ASSUMED_MARK}" if key in table.assumed else line)
    if table.assumed:
        lines += [
            "",
            "# Not on the table's own rule sheet: check these before you bet.",
            "assumed:",
        ]
        lines += [f"  - {key}" for key in RULE_KEYS if key in table.assumed]
    lines += [
        "",
        "# H hit   S stand   P split   Dh, Ds double, else hit or stand",
        "# Rh, Rs, Rp surrender, else hit, stand or split",
        "chart:",
    ]
    upcards = [rank_worth(upcard) for upcard in UPCARDS]
    for kind in SECTIONS:
        lines += [f"  {kind}:", _columns("#", upcards)]
        lines += [
            _columns(f"{label}:", () if blank else table.chart.row(row))
            for label, row in table.chart.bands(kind)
        ]
    if rows := table.chart.special_rows:
        width = max(len(row.spelled) for row in rows) + 2
        lines += ["  special:", _columns("#", upcards, width)]
        for row in rows:
            codes = () if blank else table.chart.row_as_played(row, table.rules)
            lines.append(_columns(f"{row.spelled}:", codes, width))
    if table.system:
        lines += ["", f"system: {scalar(table.system)}"]
    if table.indices:
        lines += ["indices:", *index_lines(table.indices)]
    return "\n".join(lines) + "\n"


def rule_text(rules: Rules, key: str) -> str:
    """One rule's value, as the file spells it."""
    return str(plain_rules(rules)[key]).lower().removesuffix(".00")


def codes_text(codes: Sequence[str]) -> str:
    return "".join(f"{code:<3}" for code in codes).rstrip()


def version_for(table: Table) -> int:
    """Version 2 added indices, and 3 the rare rules."""
    noted = rules_of_note(table.rules, table.assumed)
    if any(rule.is_rare or rule.option(getattr(table.rules, rule.key)).rare for rule in noted):
        return 3
    return 2 if table.indices or table.system else 1


def _columns(label: str, cells: Sequence[str], width: int = 7) -> str:
    return f"    {label:<{width}}{codes_text(cells)}".rstrip()


def written_in(root: YamlNode) -> WrittenTable:
    rows: list[WrittenRow] | None
    if any(key.text().lower() in SECTION_KEYS for key, _ in root.pairs()):
        # The sections stand with no chart: above them.
        fields = root.versioned((*_KEYS, *_JSON_KEYS, *SECTION_KEYS), VERSION)
        rows = _section_rows(fields) + _reported_rows(fields)
    else:
        fields = root.versioned(_KEYS, VERSION)
        chart = fields.get("chart")
        rows = _section_rows(chart.fields(SECTION_KEYS)) if chart and chart.value else None
    return WrittenTable(
        title=fields["name"].title() if "name" in fields else None,
        rules=_rules(fields["rules"]) if "rules" in fields else None,
        assumed=_assumed(fields["assumed"]) if "assumed" in fields else frozenset(),
        rows=rows,
        system=fields["system"].text() if "system" in fields else None,
        indices=_written_indices(fields["indices"]) if "indices" in fields else (),
    )


def is_shorthand(rules: YamlNode) -> bool:
    return isinstance(rules.value, str) and ": " not in rules.value and "_" not in rules.value


def _rules(node: YamlNode) -> Rules:
    with located(node.place):
        if is_shorthand(node):
            return parse_rules(node.text())
        values = {}
        for key, value in node.fields(RULE_KEYS).items():
            with located(value.place):
                values[key] = parse_rule_value(RULE_KEYS[key], value.text())
        return make_rules(values)


def _assumed(node: YamlNode) -> frozenset[str]:
    names = [
        YamlNode(entry.place, name)
        for entry in node.entries()
        for name in entry.text().split(",")
        if name.strip()
    ]
    return frozenset(YamlNode(node.place, dict.fromkeys(names, node)).fields(RULE_KEYS))


def _section_rows(fields: dict[str, YamlNode]) -> list[WrittenRow]:
    return [
        WrittenRow(label.text(), SECTION_KEYS[key], _by_upcard(label, cells_in(cells)), label.place)
        for key, section in fields.items()
        if key in SECTION_KEYS
        for label, cells in section.pairs()
    ]


def _reported_rows(fields: dict[str, YamlNode]) -> list[WrittenRow]:
    """The special cells, as a chart's JSON report has them."""
    rows = []
    if "free" in fields:
        free = _section_rows(fields["free"].fields(SECTION_KEYS))
        rows += [row._replace(label=f"free {row.label}") for row in free]
    longer = set()  # a play that holds from some length up is listed again for each one
    for entry in fields["by_cards"].entries() if "by_cards" in fields else ():
        said = {key: node.text() for key, node in entry.fields(_BY_CARDS + _BY_CARDS_FLAGS).items()}
        if missing := [key for key in _BY_CARDS if key not in said]:
            raise entry.error(
                f"A play here has no {missing[0]}.", "Give the JSON as it was written."
            )
        with located(entry.place):
            is_free, or_more = (parse_flag(said.get(key, "no")) for key in _BY_CARDS_FLAGS)
            upcard = VALUE[parse_upcard(said["upcard"])]
        hand = f"{'free ' * is_free}{said['section']} {said['row']}"
        if (hand, upcard, said["code"]) not in longer:
            label = f"{hand} with {said['cards'].removesuffix('.0')}{'+' * or_more} cards"
            rows.append(WrittenRow(label, None, {upcard: said["code"]}, entry.place))
        if or_more:
            longer.add((hand, upcard, said["code"]))
    return rows


def _by_upcard(label: YamlNode, cells: list[str]) -> dict[int, str]:
    if len(cells) != len(UPCARDS) and parse_rows(label.text()) != ():
        raise label.error(
            f"The row {quoted(label.text())} has {len(cells)} cells.",
            "Give it ten, for the upcards 2-10 and A.",
        )
    return dict(zip(UPCARDS, cells, strict=False))


def cells_in(node: YamlNode) -> list[str]:
    if isinstance(node.value, list):
        return [cell.text() for cell in node.value]
    text = re.sub(r"(?i)(?<=double) down", "", node.text())
    return re.findall(r"[^\s,;|]+", re.sub(r" ?/ ?", "/", text))


def _written_indices(node: YamlNode) -> list[WrittenIndex]:
    found = []
    for label, plays in node.pairs() if node.value else ():
        with located(label.place):
            text = tidy(";".join(entry.text() for entry in plays.entries()))
            found += parse_index_plays(parse_cells(label.text()), text, label.place)
    return found
