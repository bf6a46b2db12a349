"""Drill files."""

import re
from collections.abc import Callable
from pathlib import Path

from coach.errors import CoachError, located, quoted
from coach.formats.yaml_file import Node, read_fields, read_yaml
from coach.game.actions import Action
from coach.game.cards import parse_upcards
from coach.learning.hand_groups import Form
from coach.practice.drills import Drill, Only, Order
from coach.strategy.chart import INSURANCE_ROW, SECTIONS, Kind, Row
from coach.strategy.labels import is_one_label, named_kind, parse_rows
from coach.typed import Word, parse_choice, tidy

VERSION = 1
_GROUPS = {**SECTIONS, Kind.INSURANCE: (INSURANCE_ROW,)}
_ATTRIBUTES = {"hands": "rows", "vs": "upcards"}  # of a Drill, where not named as the key is
ROW_REMEDY = "Write rows like hard16, hard12-16, soft18, A7 or 8,8."


def read_drill(path: Path) -> Drill:
    root = read_yaml(path)
    fields = root.versioned(_READERS, VERSION)
    if not fields:
        raise root.error("The file is empty.", "Say which hands to deal, like hands: hard 12-16.")
    given = read_fields(fields, _READERS)
    given["name"] = given.get("name") or path.stem
    return Drill(**{_ATTRIBUTES.get(key, key): value for key, value in given.items()})


def is_total(section: str, word: str) -> bool:
    return bool(re.fullmatch(r"\d+(\+|-\d+)?", tidy(word)) and parse_rows(f"{section} {word}"))


def rows_named(label: str) -> tuple[Row, ...]:
    if group := next((rows for kind, rows in _GROUPS.items() if kind == tidy(label)), None):
        return group
    rows = parse_rows(label)
    if rows is None:
        raise CoachError(f"{quoted(label)} is not a row of the chart.", ROW_REMEDY)
    if not rows:
        raise CoachError(
            f"{quoted(label)} holds no decision.", "The chart covers hard 4-20 and soft 12-20."
        )
    return rows


def _hands(node: Node) -> tuple[Row, ...]:
    """Commas part the hands, but also the two cards of `A,7`, which YAML splits inside [ ]."""
    words = [
        Node(entry.place, word.strip())
        for entry in _filled(node)
        for word in re.split("[,;]", entry.text())
    ]
    rows: list[Row] = []
    sections: dict[str, str] = {}  # named earlier on each line, as in `soft 13, 14, 15`
    while words:
        word = words.pop(0)
        label, section = word.text(), sections.get(word.place, "")
        if _belong_together([word, *words[:2]]):
            label = f"{label},{words.pop(0).text()}"
        elif is_total(section, label):
            label = f"{section} {label}"
        sections[word.place] = named_kind(label) or ""
        with located(word.place):
            rows += rows_named(label)
    return tuple(rows)


def _belong_together(words: list[Node]) -> bool:
    """Whether the first two words name one row. In `9, A,7` they do not: an ace leads its hand."""
    if len(words) < 2 or words[0].place != words[1].place:
        return False
    first, second = (word.text().upper() for word in words[:2])
    if second == "A" and not first.endswith("A") and len(words) > 2:
        return False
    return is_one_label(f"{first},{second}")


def _upcards(node: Node) -> frozenset[int]:
    return parse_upcards(",".join(entry.text() for entry in _filled(node)))


def _some_of(choices: type[Word], node: Node) -> tuple[Word, ...]:
    words = [word for entry in _filled(node) for word in entry.text().split(",")]
    return tuple(parse_choice(choices, word) for word in words)


def _filled(node: Node) -> list[Node]:
    if not node.value:
        raise node.error("This key has no value.", "Give it one, or remove the line.")
    return node.entries()


_READERS: dict[str, Callable[[Node], object]] = {
    "name": Node.title,
    "about": Node.text,
    "hands": _hands,
    "vs": _upcards,
    "forms": lambda node: _some_of(Form, node),
    "plays": lambda node: _some_of(Action, node),
    "neighbours": Node.flag,
    "only": lambda node: node.choice(Only),
    "order": lambda node: node.choice(Order),
}
