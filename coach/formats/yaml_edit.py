"""Change values in the text of a YAML file, and leave its comments and layout as they are.

A value is found by its `keys`, from the top of the file down. The text must be valid YAML.
"""

import json
import re
from collections.abc import Sequence

import yaml

from coach.formats.yaml_file import same_key, scalar

_Entry = tuple[yaml.Node, yaml.Node]  # a key and its value
_COMMENT = re.compile(r"(?:^|(?<=\s))#.*")


def with_value(text: str, keys: Sequence[str], value: str, *, after: str | None = None) -> str:
    """Set one value, given as YAML. A new key goes last, or `after` the key that is named."""
    parent: _Entry | None = None
    mapping = _root(text)
    for depth, key in enumerate(keys):
        if not (found := _entries(mapping, key)):
            return _inserted(text, parent, mapping, keys[depth:], value, after)
        parent, is_inline = found[0], _is_inline(mapping)
        mapping = parent[1]
    assert parent is not None
    return _replaced(text, parent, _inline_value(value) if is_inline else value)


def with_list(text: str, key: str, items: Sequence[str]) -> str:
    """Set a list of words at the top of the file. Lines for those that stay are not touched."""
    found = _entries(_root(text), key)
    if not found or not isinstance(found[0][1], yaml.SequenceNode) or _is_inline(found[0][1]):
        return with_value(text, [key], f"[{', '.join(items)}]")
    sequence = found[0][1]
    old = [node.value for node in sequence.value]
    margin = " " * sequence.start_mark.column
    added = [f"{margin}- {item}" for item in items if not any(same_key(item, one) for one in old)]
    text = _with_lines_after(text, _end(text, sequence), added)
    for node in reversed(sequence.value):
        if not any(same_key(item, node.value) for item in items):
            text = _without_lines(text, node.start_mark.index, _end(text, node))
    return text


def without(text: str, keys: Sequence[str]) -> str:
    """Remove a key and its value, however often it is given. Any comments among them stay."""
    *parents, last = keys
    mapping = _root(text)
    for key in parents:
        mapping = next((value for _, value in _entries(mapping, key)), None)
    for name, value in reversed(_entries(mapping, last)):
        start, end = name.start_mark.index, _end(text, value)
        if _is_inline(mapping):
            text = text[:start] + re.sub(r"^\s*, ?", "", text[end:])
        else:
            text = _without_lines(text, start, end)
    return text


def comments_in(text: str) -> list[str]:
    return _COMMENT.findall(text)


def _root(text: str) -> yaml.Node | None:
    documents = yaml.compose_all(text, Loader=yaml.BaseLoader)
    return next((node for node in documents if isinstance(node, yaml.MappingNode)), None)


def _entries(mapping: yaml.Node | None, key: str) -> list[_Entry]:
    if not isinstance(mapping, yaml.MappingNode):
        return []
    return [(name, value) for name, value in mapping.value if same_key(name.value, key)]


def _is_inline(node: yaml.Node | None) -> bool:
    """Whether it is written between braces or brackets."""
    return isinstance(node, yaml.CollectionNode) and bool(node.flow_style)


def _inline_value(value: str) -> str:
    """Between braces, a comma would end the value."""
    return json.dumps(value) if "," in value and value[0] not in '"[' else value


def _end(text: str, node: yaml.Node) -> int:
    """Where its last value ends. PyYAML's own mark runs on over any comments that follow."""
    if isinstance(node, yaml.CollectionNode) and not node.flow_style:
        last = node.value[-1]
        return _end(text, last[1] if isinstance(node, yaml.MappingNode) else last)
    return len(text[: node.end_mark.index].rstrip("\n"))


def _replaced(text: str, entry: _Entry, value: str) -> str:
    name, old = entry
    start, end = old.start_mark.index, _end(text, old)
    if start < end and old.start_mark.line == name.end_mark.line == old.end_mark.line:
        return text[:start] + value + text[end:]
    # It is empty, or runs over several lines. The new one goes beside its key.
    start = text.index(":", name.end_mark.index) + 1
    margin = " " * name.start_mark.column
    comments = "".join(f"\n{margin}{comment}" for comment in comments_in(text[start:end]))
    return f"{text[:start]} {value}".rstrip() + comments + text[end:]


def _inserted(
    text: str,
    parent: _Entry | None,
    mapping: yaml.Node | None,
    keys: Sequence[str],
    value: str,
    after: str | None,
) -> str:
    """Add the `keys`, each inside the one before, to a `mapping` that may still be empty."""
    if mapping is not None and _is_inline(mapping):
        nested = _inline_value(value)
        for key in reversed(keys):
            nested = f"{{{json.dumps(key)}: {nested}}}"
        start = mapping.start_mark.index + 1
        return text[:start] + nested[1:-1] + (", " if mapping.value else "") + text[start:]
    if isinstance(mapping, yaml.MappingNode):
        name, above = (_entries(mapping, after or "") or mapping.value)[-1]
        column, place = name.start_mark.column, _end(text, above)
    elif parent:
        column, place = parent[0].start_mark.column + 2, parent[0].end_mark.index
    else:
        column, place = 0, len(text.rstrip())
    lines = [f"{' ' * (column + 2 * depth)}{scalar(key)}:" for depth, key in enumerate(keys)]
    lines[-1] = f"{lines[-1]} {value}".rstrip()
    return _with_lines_after(text, place, lines)


def _line_end(text: str, place: int) -> int:
    return f"{text}\n".index("\n", place)


def _with_lines_after(text: str, place: int, lines: Sequence[str]) -> str:
    end = _line_end(text, place)
    above = [text[:end]] if end else []
    return "\n".join([*above, *lines]) + (text[end:] or "\n")


def _without_lines(text: str, start: int, end: int) -> str:
    """Remove the lines that this stretch touches, but for their comments."""
    start, end = text.rfind("\n", 0, start) + 1, _line_end(text, end)
    lines = text[start:end]
    margin = " " * (len(lines) - len(lines.lstrip()))
    comments = "".join(f"{margin}{comment}\n" for comment in comments_in(lines))
    return text[:start] + comments + text[end + 1 :]
