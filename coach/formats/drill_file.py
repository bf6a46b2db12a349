"""Drill files."""

import re
from collections.abc import Callable
from itertools import groupby
from pathlib import Path

from coach.errors import located
from coach.formats.yaml_file import Node, read_fields, read_yaml
from coach.game.actions import Action
from coach.learning.hand_groups import Form
from coach.notation.cards import parse_upcards
from coach.notation.drills import parse_hands
from coach.notation.words import Word, parse_choice
from coach.practice.drills import Drill, Only, Order
from coach.strategy.chart import Row

VERSION = 1
_ATTRIBUTES = {"hands": "rows", "vs": "upcards"}  # of a Drill, where not named as the key is


def read_drill(path: Path) -> Drill:
    root = read_yaml(path)
    fields = root.versioned(_READERS, VERSION)
    if not fields:
        raise root.error("The file is empty.", "Say which hands to deal, like hands: hard 12-16.")
    given = read_fields(fields, _READERS)
    given["name"] = given.get("name") or path.stem
    return Drill(**{_ATTRIBUTES.get(key, key): value for key, value in given.items()})


def _hands(node: Node) -> tuple[Row, ...]:
    """YAML splits `A,7` inside [ ], so the entries of each line are read together."""
    rows: list[Row] = []
    for place, entries in groupby(_filled(node), key=lambda entry: entry.place):
        words = [word for entry in entries for word in re.split("[,;]", entry.text())]
        with located(place):
            rows += parse_hands(words)
    return tuple(rows)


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
