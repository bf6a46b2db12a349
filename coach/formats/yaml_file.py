"""Parse YAML as people type it: every scalar stays text, and every node knows its line.

PyYAML's own loading would read `3:2` as 182 and `no` as False, and keep the last duplicate key.
"""

import json
import re
import unicodedata
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

import yaml

from coach.errors import CoachError, NewerVersionError, quoted, suggest_choices
from coach.formats.files import read_text

_MAX_DEPTH = 20
_MAX_VALUES = 10_000  # a table with its chart has about 500
_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)


class YamlNode(NamedTuple):
    """A scalar, list or mapping from a YAML file, with where it is in the file."""

    place: str  # the file and line, for errors
    value: "str | list[YamlNode] | dict[YamlNode, YamlNode]"

    def error(self, cause: str, remedy: str) -> CoachError:
        """Build an error that points to this node's line in the file."""
        return CoachError(cause, remedy, self.place)

    def as_text(self) -> str:
        """Return the node's single value as stripped text. Raises if it is a list or a mapping."""
        if not isinstance(self.value, str):
            raise self.error(
                "This setting takes a single value.",
                "Write just one value, after the colon on the same line.",
            )
        return self.value.strip()

    def title(self) -> str:
        """Return the node's text as a display name, the same however its accents were typed."""
        return unicodedata.normalize("NFC", self.as_text())

    def entries(self) -> "list[YamlNode]":
        """Return the entries of a list. A single value counts as a list of one."""
        return (
            self.value if isinstance(self.value, list) else [YamlNode(self.place, self.as_text())]
        )

    def pairs(self) -> "list[tuple[YamlNode, YamlNode]]":
        """Return a mapping's (key, value) nodes. Raises if the node is not a mapping."""
        if not isinstance(self.value, dict):
            raise self.error(
                "coach expects one setting on each line here, in the form name: value.",
                "Start each line the same distance from the left, and put a space after each "
                "colon.",
            )
        return list(self.value.items())

    def fields(self, accepted: Iterable[str]) -> "dict[str, YamlNode]":
        """Return a mapping's values by their `accepted` keys, refusing unknown or repeated keys.

        The file may write a key in any case, and with spaces or dashes for underscores.
        """
        keys = {_normalize_key(key): key for key in accepted}
        fields: dict[str, YamlNode] = {}
        for name, value in self.pairs():
            key = keys.get(_normalize_key(name.as_text()))
            if key is None:
                typed = re.sub(r"[\s-]+", "_", name.as_text().lower())
                raise name.error(
                    f"{quoted(name.as_text())} is not a setting that this file can have.",
                    suggest_choices(typed, keys.values()),
                )
            if key in fields:
                raise name.error(f"{key} is given twice.", "Keep one of them.")
            fields[key] = value
        return fields

    def versioned_fields(self, accepted: Iterable[str], newest: int) -> "dict[str, YamlNode]":
        """Check a whole file's `version`, and then return its values by key as `fields` does.

        A version above `newest` raises `NewerVersionError`. A file that gives none is version 1.
        """
        # The version comes first, since a newer file may well have keys that are unknown here.
        for name, node in self.pairs():
            if not same_key(name.as_text(), "version"):
                continue
            if not (match := re.fullmatch(r"([1-9]\d{0,5})(\.0)?", node.as_text())):
                cause = f"{quoted(node.as_text())} is not a version."
                raise node.error(cause, f"Write version: {newest}.")
            if int(match[1]) > newest:
                raise NewerVersionError(int(match[1]), node.place)
        return self.fields(("version", *accepted))


def read_yaml(path: Path) -> YamlNode:
    """Read and parse a YAML file, and return its top node."""
    return parse_yaml(yaml_text(path), path)


def yaml_text(path: Path) -> str:
    """Read a YAML file's text, with its tabs turned into spaces."""
    # The C and Python parsers differ on tabs, and neither takes them as indentation.
    return read_text(path).expandtabs(2)


def parse_yaml(text: str, path: Path) -> YamlNode:
    """Parse YAML text into nodes. `path` is only for errors: the file itself is not read."""
    try:
        events = _refuse_too_many_events(yaml.parse(text, Loader=_LOADER), path)
        documents = [
            _build_node(next(events), events, path, depth=1)
            for event in events
            if isinstance(event, yaml.DocumentStartEvent)
        ]
    except yaml.YAMLError as error:
        raise _syntax_error(error, text, path) from None
    filled = [document for document in documents if document.value]
    if len(filled) > 1:
        raise filled[1].error("A second document starts here.", "Remove the --- line above it.")
    return filled[0] if filled else YamlNode(f"{path}, line 1", {})


def parse_json_as_nodes(text: str, path: Path) -> YamlNode:
    """Parse JSON text into the same nodes as YAML gives.

    The parser gives no line numbers, so each node's place is the keys that lead to it.
    """

    def to_node(value: object, place: str) -> YamlNode:
        """Convert a parsed JSON value, in which each object is a tuple of pairs, to a node."""
        if isinstance(value, tuple):
            mapping = {}
            for key, inner in value:
                inner_place = f"{place}, {key}"
                mapping[YamlNode(inner_place, key)] = to_node(inner, inner_place)
            return YamlNode(place, mapping)
        if isinstance(value, list):
            return YamlNode(place, [to_node(inner, place) for inner in value])
        return YamlNode(place, str(value))

    if text.count(",") > _MAX_VALUES:
        raise _too_many_values_error(path)
    try:
        return to_node(json.loads(text, object_pairs_hook=tuple), str(path))
    except (ValueError, RecursionError) as error:
        place = f"{path}, line {getattr(error, 'lineno', 1)}"
        raise CoachError(
            "This is not valid JSON.", "Give the JSON of coach chart, as it was written.", place
        ) from None


def to_yaml_scalar(text: str) -> str:
    """Write any text as a YAML value that reads back the same, quoting it only if it needs that."""
    if re.search("[\ud800-\udfff]", text):  # how Python holds bytes that it could not decode
        raise CoachError(
            f"{quoted(text)} is not valid UTF-8, so coach cannot keep it in a file.",
            "Rename the file or its folder, and try again.",
        )
    if re.fullmatch(r"\w([\w ,.()/-]*[\w.)])?", text):
        return text
    escaped = json.dumps(text, ensure_ascii=False)
    return "".join(char if char.isprintable() else f"\\U{ord(char):08x}" for char in escaped)


def same_key(first: str, second: str) -> bool:
    """Whether two YAML keys are the same apart from case, spaces, dashes and underscores."""
    return _normalize_key(first) == _normalize_key(second)


def _normalize_key(key: str) -> str:
    """Lower-case a key and drop its spaces, underscores and dashes.

    A dash after a digit, a dot or a colon stays, since it may be a minus sign or mark a range.
    """
    return re.sub(r"[\s_]|(?<![\d.:])-", "", key.lower())


def _build_node(
    event: yaml.Event, events: Iterator[yaml.Event], path: Path, depth: int
) -> YamlNode:
    """Build the node that starts at this parser event, taking its children from `events`.

    Aliases, repeated keys and very deep nesting are refused. `depth` is how deeply this node is
    nested, and `path` only names the file for errors.
    """
    place = f"{path}, line {event.start_mark.line + 1}" if event.start_mark else str(path)
    if isinstance(event, yaml.ScalarEvent):
        return YamlNode(place, event.value)
    if isinstance(event, yaml.AliasEvent):
        raise CoachError(
            "coach cannot read YAML aliases, which are shortcuts that start with *.",
            "Replace the shortcut with the text that it stands for.",
            place,
        )
    if depth > _MAX_DEPTH:
        raise _too_deep_error(place)
    children = []
    while not isinstance(child := next(events), yaml.CollectionEndEvent):
        children.append(_build_node(child, events, path, depth + 1))
    if isinstance(event, yaml.SequenceStartEvent):
        return YamlNode(place, children)
    mapping = {}
    for key, value in zip(children[::2], children[1::2], strict=True):
        if YamlNode(key.place, key.as_text()) in mapping:
            raise key.error(f"{quoted(key.as_text())} is given twice.", "Keep one of them.")
        mapping[YamlNode(key.place, key.as_text())] = value
    return YamlNode(place, mapping)


def _refuse_too_many_events(events: Iterable[yaml.Event], path: Path) -> Iterator[yaml.Event]:
    """Pass the YAML parser's events on, and raise `CoachError` once there are too many."""
    for count, event in enumerate(events):
        if count > _MAX_VALUES:
            raise _too_many_values_error(path)
        yield event


def _too_many_values_error(path: Path) -> CoachError:
    """Build the error for a file that holds over 10,000 values."""
    return CoachError(
        f"The file holds over {_MAX_VALUES:,} values.", "Check that it is the right one.", str(path)
    )


def _too_deep_error(place: str) -> CoachError:
    """Build the error for data nested over 20 deep. `place` says where in the file it is."""
    return CoachError(
        f"This line is nested over {_MAX_DEPTH} deep in brackets or indents.",
        "Remove the extra ones, or check that this is the right file.",
        place,
    )


def _syntax_error(error: yaml.YAMLError, text: str, path: Path) -> CoachError:
    """Turn one of PyYAML's errors into a `CoachError` that names the line at fault."""
    if isinstance(error, yaml.MarkedYAMLError) and error.problem_mark:
        # For a key with no colon or an unclosed quote, the fault is where it starts.
        context = error.context or ""
        unfinished = "simple key" in context or "quoted" in context
        mark = error.context_mark if unfinished and error.context_mark else error.problem_mark
        place = f"{path}, line {mark.line + 1}"
        if "depth" in str(error.problem):  # the scanner looks ahead, and may meet it before we do
            return _too_deep_error(place)
        line = "".join(text.split("\n")[mark.line : mark.line + 1]).strip()
        return CoachError(
            f"{quoted(line) if line else 'This'} is not valid YAML.",
            "Check the indentation and quotes, and that a space follows each key's colon. "
            "Quote a value that starts with > or another symbol.",
            place,
        )
    lines = enumerate(text.split("\n"), start=1)
    number = next((number for number, line in lines if not line.isprintable()), 1)
    return CoachError(
        "This line holds an invisible control character.",
        "Delete the whole line, and type it again.",
        f"{path}, line {number}",
    )
