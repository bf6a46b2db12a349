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
    codes_text,
    is_single_line_of_rules,
    parse_table,
    row_cells,
    rule_text,
    table_text,
    version_for,
)
from coach.formats.yaml_edit import comments_in, with_list, with_value, without_key
from coach.formats.yaml_file import YamlNode, parse_yaml, same_key, to_yaml_scalar, yaml_text
from coach.game.rule import Affects
from coach.game.rulebook import DEFAULTS, RULEBOOK, RULES_BY_KEY
from coach.game.rules import Rules
from coach.game.shorthand import shorthand
from coach.notation.plays import cell_code
from coach.notation.rows import parse_rows
from coach.notation.rules import parse_rules
from coach.strategy.chart import Chart, RowKind
from coach.strategy.table import Table


def edited_text(path: Path, old: Table, new: Table, solve: SolverFallbacks) -> str:
    """Return the text of the table file at `path`, edited so that it holds `new` and not `old`.

    The player's layout is kept if the edited text reads back correctly. Otherwise the table is
    written afresh, below the file's comments. Nothing is saved. `solve` fills in what the text
    leaves out when it is read back.
    """
    original = yaml_text(path)
    with suppress(CoachError):
        text = _edit_in_place(original, parse_yaml(original, path), old, new)
        read_back = parse_table(parse_yaml(text, path), path, new.name, solve)
        if replace(read_back, title=new.title) == new:
            return text
    # The file's layout is one that cannot be edited in place, such as a chart's JSON report.
    return "".join(f"{comment}\n" for comment in comments_in(original)) + table_text(new)


def _edit_in_place(text: str, root: YamlNode, old: Table, new: Table) -> str:
    """Return a table file's text with only the values that differ from `old` to `new` changed.

    `root` is the same text, parsed.
    """
    rules_node = _find_value(root, "rules")
    changed_keys = [
        key for key in RULES_BY_KEY if getattr(old.rules, key) != getattr(new.rules, key)
    ]
    if changed_keys and rules_node and is_single_line_of_rules(rules_node):
        wording = _reword_rules(rules_node.as_text(), new.rules, changed_keys)
        text = with_value(text, ["rules"], to_yaml_scalar(wording))
    else:
        for key in changed_keys:
            text = with_value(text, ["rules", key], rule_text(new.rules, key))
    if new.assumed != old.assumed:
        text = with_list(text, "assumed", [key for key in RULES_BY_KEY if key in new.assumed])
        for key in old.assumed - new.assumed:  # remove the `# assumed` comment beside the rule
            text = re.sub(rf"(?m)^( +{key}:[^#\n]*?) +{ASSUMED_MARK}$", r"\1", text)
    if old.indices and not new.indices:
        text = without_key(text, ["indices"])
    if new.key != old.key:
        text = _update_chart(text, root, new)
    if version_for(new) > version_for(old):
        text = with_value(text, ["version"], str(version_for(new)))
    return text


def _find_value(node: YamlNode, key: str) -> YamlNode | None:
    """Return the value under a key of a YAML mapping, however the key is spelled, or else None."""
    return next((value for name, value in node.pairs() if same_key(name.as_text(), key)), None)


def _reword_rules(players_text: str, rules: Rules, changed_keys: list[str]) -> str:
    """Update the player's one-line description of the rules, by adding the changed ones to it.

    If the result would not read back as `rules`, coach's own shorthand is returned instead.
    """
    extended = ", ".join([players_text, *(_describe_rule(rules, key) for key in changed_keys)])
    with suppress(CoachError):
        if parse_rules(extended) == rules:
            return extended
    not_in_shorthand = [
        _describe_rule(rules, rule.key)
        for rule in RULEBOOK
        if rule.affects is Affects.NOTHING and getattr(rules, rule.key) != DEFAULTS[rule.key]
    ]
    return ", ".join([shorthand(rules), *not_in_shorthand])


def _describe_rule(rules: Rules, key: str) -> str:
    """Return one rule as text that `parse_rules` can read, such as `H17` or `75% dealt`."""
    if key == "penetration" and rules.penetration:
        return f"{100 * rules.penetration:g}% dealt"
    option = RULES_BY_KEY[key].option(getattr(rules, key))
    if key.endswith("_bet"):
        return option.words
    return option.token or option.words


def _update_chart(text: str, root: YamlNode, table: Table) -> str:
    """Return a table file's text with its chart rows changed to match the table's chart.

    A file with no chart is not given one, since its chart is solved whenever it is read.
    """
    chart_node = _find_value(root, "chart")
    if chart_node and chart_node.value:
        parent = chart_node
        parent_keys = ["chart"]
    else:  # any sections are at the top level of the file
        parent = root
        parent_keys = []
    has_rows = False
    for name, section in parent.pairs():
        key = next((key for key in SECTION_KEYS if same_key(key, name.as_text())), None)
        if key and (kind := SECTION_KEYS[key]):
            text = _update_section(text, [*parent_keys, key], section, kind, table.chart)
            has_rows = True
    text = without_key(text, [*parent_keys, "special"])
    if has_rows:
        for row in table.chart.special_rows:
            codes = table.chart.row_as_played(row, table.rules)
            text = with_value(text, [*parent_keys, "special", row.full_label], codes_text(codes))
    return text


def _update_section(
    text: str, keys: list[str], section: YamlNode, kind: RowKind, chart: Chart
) -> str:
    """Return a table file's text with the rows of one section changed to match `chart`.

    `keys` is the path to the section in the YAML, such as `["chart", "hard"]`.
    """
    for name, cells in section.pairs():
        label = name.as_text()
        rows = parse_rows(label, kind) or ()
        distinct_plays = {chart.row(row) for row in rows}
        if len(distinct_plays) > 1:  # the rows that shared this line no longer play alike
            for row in reversed(rows):
                text = with_value(text, [*keys, row.label], codes_text(chart.row(row)), after=label)
            text = without_key(text, [*keys, label])
        elif rows and distinct_plays != {tuple(map(cell_code, row_cells(cells)))}:
            text = with_value(text, [*keys, label], codes_text(chart.row(rows[0])))
    return text
