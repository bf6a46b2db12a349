"""YAML as people type it: every scalar stays text, and every node knows its line.

PyYAML's own loading would read `3:2` as 182 and `no` as False, and keep the last duplicate key.
"""

import json
import re
import unicodedata
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

import yaml

from coach.errors import CoachError, NewerVersionError, quoted, suggestion
from coach.formats.files import read_text

_MAX_DEPTH = 20
_MAX_VALUES = 10_000  # a table with its chart has about 500
_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)


class YamlNode(NamedTuple):
    place: str
    value: "str | list[YamlNode] | dict[YamlNode, YamlNode]"

    def error(self, cause: str, remedy: str) -> CoachError:
        return CoachError(cause, remedy, self.place)

    def text(self) -> str:
        if not isinstance(self.value, str):
            raise self.error("Expected a single value here.", "Write it after the colon.")
        return self.value.strip()

    def title(self) -> str:
        """A name to show, which is the same however its accents were typed."""
        return unicodedata.normalize("NFC", self.text())

    def entries(self) -> "list[YamlNode]":
        """A list's entries; a single value is a list of one."""
        return self.value if isinstance(self.value, list) else [YamlNode(self.place, self.text())]

    def pairs(self) -> "list[tuple[YamlNode, YamlNode]]":
        if not isinstance(self.value, dict):
            raise self.error(
                "Expected lines of the form key: value here.",
                "Indent them alike, with a space after each colon.",
            )
        return list(self.value.items())

    def fields(self, accepted: Iterable[str]) -> "dict[str, YamlNode]":
        """A mapping by its keys, in any case and with spaces or dashes for underscores."""
        keys = {_squashed(key): key for key in accepted}
        fields: dict[str, YamlNode] = {}
        for name, value in self.pairs():
            key = keys.get(_squashed(name.text()))
            if key is None:
                typed = re.sub(r"[\s-]+", "_", name.text().lower())
                raise name.error(
                    f"{quoted(name.text())} is not a key here.", suggestion(typed, keys.values())
                )
            if key in fields:
                raise name.error(f"{key} is given twice.", "Keep one of them.")
            fields[key] = value
        return fields

    def versioned(self, accepted: Iterable[str], known: int) -> "dict[str, YamlNode]":
        """A whole file's fields, unless it is newer than is `known`. With no version, it is 1."""
        # The version comes first, since a newer file may well have keys that are unknown here.
        for node in (value for name, value in self.pairs() if same_key(name.text(), "version")):
            if not (match := re.fullmatch(r"([1-9]\d{0,5})(\.0)?", node.text())):
                cause = f"{quoted(node.text())} is not a version."
                raise node.error(cause, f"Write version: {known}.")
            if int(match[1]) > known:
                raise NewerVersionError(int(match[1]), node.place)
        return self.fields(("version", *accepted))


def read_yaml(path: Path) -> YamlNode:
    return parse_yaml(yaml_text(path), path)


def yaml_text(path: Path) -> str:
    # The C and Python parsers differ on tabs, and neither takes them as indentation.
    return read_text(path).expandtabs(2)


def parse_yaml(text: str, path: Path) -> YamlNode:
    """Parse text that is, or is about to be, in the file at `path`."""
    try:
        events = _limited(yaml.parse(text, Loader=_LOADER), path)
        documents = [
            _node(next(events), events, path, depth=1)
            for event in events
            if isinstance(event, yaml.DocumentStartEvent)
        ]
    except yaml.YAMLError as error:
        raise _syntax_error(error, text, path) from None
    filled = [document for document in documents if document.value]
    if len(filled) > 1:
        raise filled[1].error("A second document starts here.", "Remove the --- line above it.")
    return filled[0] if filled else YamlNode(f"{path}, line 1", {})


def json_node(text: str, path: Path) -> YamlNode:
    """JSON as the same nodes. Having no lines to speak of, each is placed by its keys."""

    def node(value: object, place: str) -> YamlNode:
        if isinstance(value, tuple):
            pairs = ((key, inner, f"{place}, {key}") for key, inner in value)
            return YamlNode(place, {YamlNode(at, key): node(inner, at) for key, inner, at in pairs})
        if isinstance(value, list):
            return YamlNode(place, [node(inner, place) for inner in value])
        return YamlNode(place, str(value))

    if text.count(",") > _MAX_VALUES:
        raise _too_many(path)
    try:
        return node(json.loads(text, object_pairs_hook=tuple), str(path))
    except (ValueError, RecursionError) as error:
        place = f"{path}, line {getattr(error, 'lineno', 1)}"
        raise CoachError(
            "This is not valid JSON.", "Give the JSON of coach chart, as it was written.", place
        ) from None


def scalar(text: str) -> str:
    """Any text as a YAML value that reads back the same."""
    if re.search("[\ud800-\udfff]", text):  # how Python holds bytes that it could not decode
        raise CoachError(
            f"{quoted(text)} is not valid UTF-8, so coach cannot keep it in a file.",
            "Rename the file or its folder, and try again.",
        )
    if re.fullmatch(r"\w([\w ,.()/-]*[\w.)])?", text):
        return text
    escaped = json.dumps(text, ensure_ascii=False)
    return "".join(char if char.isprintable() else f"\\U{ord(char):08x}" for char in escaped)


def same_key(one: str, other: str) -> bool:
    return _squashed(one) == _squashed(other)


def _squashed(key: str) -> str:
    """A key without its case, or whatever parts its words. A minus sign stays."""
    return re.sub(r"[\s_]|(?<![\d.:])-", "", key.lower())


def _node(event: yaml.Event, events: Iterator[yaml.Event], path: Path, depth: int) -> YamlNode:
    place = f"{path}, line {event.start_mark.line + 1}" if event.start_mark else str(path)
    if isinstance(event, yaml.ScalarEvent):
        return YamlNode(place, event.value)
    if isinstance(event, yaml.AliasEvent):
        raise CoachError("YAML aliases (*name) are not allowed.", "Write the value out.", place)
    if depth > _MAX_DEPTH:
        raise _too_deep(place)
    children = []
    while not isinstance(child := next(events), yaml.CollectionEndEvent):
        children.append(_node(child, events, path, depth + 1))
    if isinstance(event, yaml.SequenceStartEvent):
        return YamlNode(place, children)
    mapping = {}
    for key, value in zip(children[::2], children[1::2], strict=True):
        if YamlNode(key.place, key.text()) in mapping:
            raise key.error(f"{quoted(key.text())} is given twice.", "Keep one of them.")
        mapping[YamlNode(key.place, key.text())] = value
    return YamlNode(place, mapping)


def _limited(events: Iterable[yaml.Event], path: Path) -> Iterator[yaml.Event]:
    for count, event in enumerate(events):
        if count > _MAX_VALUES:
            raise _too_many(path)
        yield event


def _too_many(path: Path) -> CoachError:
    return CoachError(
        f"The file holds over {_MAX_VALUES:,} values.", "Check that it is the right one.", str(path)
    )


def _too_deep(place: str) -> CoachError:
    return CoachError(f"This is nested over {_MAX_DEPTH} deep.", "Flatten it.", place)


def _syntax_error(error: yaml.YAMLError, text: str, path: Path) -> CoachError:
    if isinstance(error, yaml.MarkedYAMLError) and error.problem_mark:
        unfinished = "simple key" in (error.context or "") or "quoted" in (error.context or "")
        mark = error.context_mark if unfinished and error.context_mark else error.problem_mark
        place = f"{path}, line {mark.line + 1}"
        if "depth" in str(error.problem):  # the scanner looks ahead, and may meet it before we do
            return _too_deep(place)
        line = "".join(text.split("\n")[mark.line : mark.line + 1]).strip()
        return CoachError(
            f"{quoted(line) if line else 'This'} is not valid YAML.",
            "Check the indentation and quotes, and that a space follows each key's colon. "
            "Quote a value that starts with > or another symbol.",
            place,
        )
    lines = enumerate(text.split("\n"), start=1)
    number = next((number for number, line in lines if not line.isprintable()), 1)
    return CoachError("This holds a control character.", "Retype it.", f"{path}, line {number}")
