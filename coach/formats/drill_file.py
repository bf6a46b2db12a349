"""Drill files."""

import re
from functools import partial
from itertools import groupby
from pathlib import Path
from typing import Annotated

from coach.errors import located
from coach.formats.yaml_file import YamlNode, read_yaml
from coach.formats.yaml_model import FileModel, Flag, Title, from_node, from_text
from coach.game.actions import Action
from coach.game.cards import UPCARDS
from coach.learning.hand_groups import HandForm
from coach.notation.cards import parse_upcards
from coach.notation.drills import parse_hands
from coach.notation.words import Word, parse_choice
from coach.practice.drills import EVERYTHING, DealOrder, Drill, ProgressFilter
from coach.strategy.chart import Row

VERSION = 2  # which added `special` and `only: slow`


def _hands(node: YamlNode) -> tuple[Row, ...]:
    """YAML splits `A,7` inside [ ], so the entries of each line are read together."""
    rows: list[Row] = []
    for place, entries in groupby(_filled(node), key=lambda entry: entry.place):
        words = [word for entry in entries for word in re.split("[,;]", entry.text())]
        with located(place):
            rows += parse_hands(words)
    return tuple(rows)


def _upcards(node: YamlNode) -> frozenset[int]:
    return parse_upcards(",".join(entry.text() for entry in _filled(node)))


def _some_of(choices: type[Word], node: YamlNode) -> tuple[Word, ...]:
    words = [word for entry in _filled(node) for word in entry.text().split(",")]
    return tuple(parse_choice(choices, word) for word in words)


def _filled(node: YamlNode) -> list[YamlNode]:
    if not node.value:
        raise node.error("This key has no value.", "Give it one, or remove the line.")
    return node.entries()


class _DrillFile(FileModel):
    name: Title = ""
    about: Annotated[str, from_text()] = ""
    hands: Annotated[tuple[Row, ...], from_node(_hands)] = tuple(EVERYTHING.rows)
    vs: Annotated[tuple[int, ...], from_node(_upcards)] = UPCARDS
    forms: Annotated[tuple[HandForm, ...], from_node(partial(_some_of, HandForm))] = tuple(HandForm)
    plays: Annotated[tuple[Action, ...], from_node(partial(_some_of, Action))] = tuple(Action)
    neighbours: Flag = False
    special: Flag = False
    only: Annotated[ProgressFilter | None, from_text(partial(parse_choice, ProgressFilter))] = None
    order: Annotated[DealOrder, from_text(partial(parse_choice, DealOrder))] = DealOrder.COACHED


def read_drill(path: Path) -> Drill:
    root = read_yaml(path)
    if not root.value:
        raise root.error("The file is empty.", "Say which hands to deal, like hands: hard 12-16.")
    file = _DrillFile.from_file(root, VERSION)
    return Drill(
        name=file.name or path.stem,
        about=file.about,
        rows=file.hands,
        upcards=file.vs,
        forms=file.forms,
        plays=file.plays,
        neighbours=file.neighbours,
        special=file.special,
        only=file.only,
        order=file.order,
    )
