"""Change values in the text of a YAML file, and leave its comments and layout as they are.

A value is found by its `keys`, from the top of the file down. The text must be valid YAML.
"""

import json
import re
from collections.abc import Sequence

import yaml

from coach.formats.yaml_file import same_key, to_yaml_scalar

_Entry = tuple[yaml.Node, yaml.Node]  # a key and its value
_COMMENT = re.compile(r"(?:^|(?<=\s))#.*")


def with_value(text: str, keys: Sequence[str], value: str, *, after: str | None = None) -> str:
    """Return the YAML text with the value at the path `keys` set to `value`, itself YAML text.

    A new key goes last in its mapping, or just below the key named by `after`.
    """
    parent: _Entry | None = None
    mapping = _root_mapping(text)
    for depth, key in enumerate(keys):
        entries = _entries_with_key(mapping, key)
        if not entries:
            return _insert_keys(text, parent, mapping, keys[depth:], value, after)
        is_inline = _is_inline(mapping)
        parent = entries[0]
        mapping = parent[1]
    assert parent is not None
    return _replace_value(text, parent, _quote_for_inline(value) if is_inline else value)


def with_list(text: str, key: str, items: Sequence[str]) -> str:
    """Return the YAML text with the top-level `key` set to a list of words.

    In a list with one word to a line, the lines of the words that stay are not touched.
    """
    sequence = next((value for _, value in _entries_with_key(_root_mapping(text), key)), None)
    if not isinstance(sequence, yaml.SequenceNode) or _is_inline(sequence):
        return with_value(text, [key], f"[{', '.join(items)}]")
    old_items = [node.value for node in sequence.value]
    new_items = [item for item in items if not any(same_key(item, old) for old in old_items)]
    margin = " " * sequence.start_mark.column
    new_lines = [f"{margin}- {item}" for item in new_items]
    text = _insert_lines_after(text, _end_offset(text, sequence), new_lines)
    for node in reversed(sequence.value):
        if not any(same_key(item, node.value) for item in items):
            text = _remove_lines(text, node.start_mark.index, _end_offset(text, node))
    return text


def without_key(text: str, keys: Sequence[str]) -> str:
    """Return the YAML text without the key at the path `keys`, or its value.

    A key that is given several times is removed each time. Comments on the removed lines stay.
    """
    *parents, last = keys
    mapping = _root_mapping(text)
    for key in parents:
        mapping = next((value for _, value in _entries_with_key(mapping, key)), None)
    for name, value in reversed(_entries_with_key(mapping, last)):
        start = name.start_mark.index
        end = _end_offset(text, value)
        if _is_inline(mapping):
            text = text[:start] + re.sub(r"^\s*, ?", "", text[end:])
        else:
            text = _remove_lines(text, start, end)
    return text


def comments_in(text: str) -> list[str]:
    """Return each `# comment` in the text, from its # to the end of its line."""
    return _COMMENT.findall(text)


def _root_mapping(text: str) -> yaml.Node | None:
    """Parse the text, and return its first document that is a mapping, or None."""
    documents = yaml.compose_all(text, Loader=yaml.BaseLoader)
    return next((node for node in documents if isinstance(node, yaml.MappingNode)), None)


def _entries_with_key(mapping: yaml.Node | None, key: str) -> list[_Entry]:
    """Return each (key node, value node) of the mapping that has this key, in any spelling."""
    if not isinstance(mapping, yaml.MappingNode):
        return []
    return [(name, value) for name, value in mapping.value if same_key(name.value, key)]


def _is_inline(node: yaml.Node | None) -> bool:
    """Whether the node is a mapping or list written between braces or brackets."""
    return isinstance(node, yaml.CollectionNode) and bool(node.flow_style)


def _quote_for_inline(value: str) -> str:
    """Quote a bare value that has a comma, since between braces the comma would end it."""
    return json.dumps(value) if "," in value and value[0] not in '"[' else value


def _end_offset(text: str, node: yaml.Node) -> int:
    """Return the offset in the text just past the node's last value.

    PyYAML's own end mark will not do, as it runs on over any comments that follow.
    """
    if isinstance(node, yaml.CollectionNode) and not node.flow_style:
        last = node.value[-1]
        return _end_offset(text, last[1] if isinstance(node, yaml.MappingNode) else last)
    return len(text[: node.end_mark.index].rstrip("\n"))


def _replace_value(text: str, entry: _Entry, value: str) -> str:
    """Return the text with the entry's value replaced, keeping any comments within the old one."""
    name, old = entry
    start = old.start_mark.index
    end = _end_offset(text, old)
    if start < end and old.start_mark.line == name.end_mark.line == old.end_mark.line:
        return text[:start] + value + text[end:]
    # The old value is empty, or is not all on its key's line. The new one goes beside the key.
    start = text.index(":", name.end_mark.index) + 1
    margin = " " * name.start_mark.column
    comments = "".join(f"\n{margin}{comment}" for comment in comments_in(text[start:end]))
    return f"{text[:start]} {value}".rstrip() + comments + text[end:]


def _insert_keys(
    text: str,
    parent: _Entry | None,
    mapping: yaml.Node | None,
    keys: Sequence[str],
    value: str,
    after: str | None,
) -> str:
    """Return the text with new `keys`, each nested in the one before, added to `mapping`.

    The innermost is given `value`. The mapping may still be empty; `parent` is the entry that it is
    the value of, or None at the top level. The new key goes just below the key named by `after`, or
    else last. In a mapping between braces it goes first.
    """
    if mapping is not None and _is_inline(mapping):
        nested = _quote_for_inline(value)
        for key in reversed(keys):
            nested = f"{{{json.dumps(key)}: {nested}}}"
        start = mapping.start_mark.index + 1
        new_entry = nested[1:-1]  # without its outer braces
        separator = ", " if mapping.value else ""
        return text[:start] + new_entry + separator + text[start:]
    if isinstance(mapping, yaml.MappingNode):
        entries = _entries_with_key(mapping, after or "") or mapping.value
        key_above, value_above = entries[-1]
        column = key_above.start_mark.column
        offset = _end_offset(text, value_above)
    elif parent:
        parent_key, _ = parent
        column = parent_key.start_mark.column + 2
        offset = parent_key.end_mark.index
    else:
        column = 0
        offset = len(text.rstrip())
    lines = [
        f"{' ' * (column + 2 * depth)}{to_yaml_scalar(key)}:" for depth, key in enumerate(keys)
    ]
    lines[-1] = f"{lines[-1]} {value}".rstrip()
    return _insert_lines_after(text, offset, lines)


def _line_end(text: str, offset: int) -> int:
    """Return the offset at which the line that holds `offset` ends, before its newline."""
    return f"{text}\n".index("\n", offset)


def _insert_lines_after(text: str, offset: int, lines: Sequence[str]) -> str:
    """Return the text with these lines inserted below the line that holds `offset`."""
    end = _line_end(text, offset)
    above = [text[:end]] if end else []
    return "\n".join([*above, *lines]) + (text[end:] or "\n")


def _remove_lines(text: str, start: int, end: int) -> str:
    """Return the text without the lines from offset `start` to `end`, but keep their comments."""
    start = text.rfind("\n", 0, start) + 1
    end = _line_end(text, end)
    lines = text[start:end]
    margin = " " * (len(lines) - len(lines.lstrip()))
    comments = "".join(f"{margin}{comment}\n" for comment in comments_in(lines))
    return text[:start] + comments + text[end + 1 :]
