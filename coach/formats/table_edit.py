"""Change a table's file where it must change, and keep the rest as the player wrote it."""

import re
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from coach.errors import CoachError
from coach.formats.table_file import (
    ASSUMED_MARK,
    SECTION_KEYS,
    SolverFallbacks,
    cells_in,
    codes_text,
    is_shorthand,
    rule_text,
    table_in,
    table_text,
    version_for,
)
from coach.formats.yaml_edit import comments_in, with_list, with_value, without
from coach.formats.yaml_file import YamlNode, parse_yaml, same_key, scalar, yaml_text
from coach.game.rule import Affects
from coach.game.rulebook import DEFAULTS, RULE_KEYS, RULEBOOK
from coach.game.rules import Rules
from coach.game.shorthand import shorthand
from coach.notation.plays import cell_code
from coach.notation.rows import parse_rows
from coach.notation.rules import parse_rules
from coach.strategy.chart import Chart, RowKind
from coach.strategy.table import Table


def edited_text(path: Path, old: Table, new: Table, solve: SolverFallbacks) -> str:
    """The text of the file that holds `old`, changed so that it holds `new`."""
    written = yaml_text(path)
    with suppress(CoachError):
        text = _edited(written, parse_yaml(written, path), old, new)
        read_back = table_in(parse_yaml(text, path), path, new.name, solve)
        if replace(read_back, title=new.title) == new:
            return text
    # Its layout is one that cannot be edited in place, such as a chart's JSON report.
    return "".join(f"{comment}\n" for comment in comments_in(written)) + table_text(new)


def _edited(text: str, root: YamlNode, old: Table, new: Table) -> str:
    rules = _field(root, "rules")
    changed = [key for key in RULE_KEYS if getattr(old.rules, key) != getattr(new.rules, key)]
    if changed and rules and is_shorthand(rules):
        text = with_value(text, ["rules"], scalar(_reworded(rules.text(), new.rules, changed)))
    else:
        for key in changed:
            text = with_value(text, ["rules", key], rule_text(new.rules, key))
    if new.assumed != old.assumed:
        text = with_list(text, "assumed", [key for key in RULE_KEYS if key in new.assumed])
        for key in old.assumed - new.assumed:  # our own mark beside the rule would now be false
            text = re.sub(rf"(?m)^( +{key}:[^#\n]*?) +{ASSUMED_MARK}$", r"\1", text)
    if old.indices and not new.indices:
        text = without(text, ["indices"])
    if new.key != old.key:
        text = _with_chart(text, root, new)
    if version_for(new) > version_for(old):
        text = with_value(text, ["version"], str(version_for(new)))
    return text


def _field(node: YamlNode, key: str) -> YamlNode | None:
    return next((value for name, value in node.pairs() if same_key(name.text(), key)), None)


def _reworded(words: str, rules: Rules, changed: list[str]) -> str:
    """The player's words with the changes after them, or ours if those would contradict them."""
    added = ", ".join([words, *(_in_words(rules, key) for key in changed)])
    with suppress(CoachError):
        if parse_rules(added) == rules:
            return added
    besides = [
        _in_words(rules, rule.key)
        for rule in RULEBOOK
        if rule.affects is Affects.NOTHING and getattr(rules, rule.key) != DEFAULTS[rule.key]
    ]
    return ", ".join([shorthand(rules), *besides])


def _in_words(rules: Rules, key: str) -> str:
    if key == "penetration" and rules.penetration:
        return f"{100 * rules.penetration:g}% dealt"
    option = RULE_KEYS[key].option(getattr(rules, key))
    return option.words if key.endswith("_bet") else option.token or option.words


def _with_chart(text: str, root: YamlNode, table: Table) -> str:
    """A file with no chart is given none: it is solved whenever the file is read."""
    chart = _field(root, "chart")
    above = ["chart"] if chart and chart.value else []
    has_rows = False
    for name, section in (chart if chart and above else root).pairs():
        key = next((key for key in SECTION_KEYS if same_key(key, name.text())), None)
        if key and (kind := SECTION_KEYS[key]):
            text = _with_section(text, [*above, key], section, kind, table.chart)
            has_rows = True
    text = without(text, [*above, "special"])
    for row in table.chart.special_rows if has_rows else ():
        codes = table.chart.row_as_played(row, table.rules)
        text = with_value(text, [*above, "special", row.spelled], codes_text(codes))
    return text


def _with_section(
    text: str, keys: list[str], section: YamlNode, kind: RowKind, chart: Chart
) -> str:
    for name, cells in section.pairs():
        label = name.text()
        rows = parse_rows(label, kind) or ()
        plays = {chart.row(row) for row in rows}
        if len(plays) > 1:  # the rows that shared this line no longer play alike
            for row in reversed(rows):
                text = with_value(text, [*keys, row.label], codes_text(chart.row(row)), after=label)
            text = without(text, [*keys, label])
        elif rows and plays != {tuple(map(cell_code, cells_in(cells)))}:
            text = with_value(text, [*keys, label], codes_text(chart.row(rows[0])))
    return text
