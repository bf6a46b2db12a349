"""Read a drill from its YAML file."""

import re
from functools import partial
from itertools import groupby
from pathlib import Path
from typing import Annotated

from coach.errors import errors_located_at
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

VERSION = 2  # version 2 added `special` and `only: slow`


def _parse_hand_list(node: YamlNode) -> tuple[Row, ...]:
    """Parse a drill's `hands:` into chart rows.

    YAML splits `A,7` in two inside [ ], so the entries of each line are read together.
    """
    rows: list[Row] = []
    for place, entries in groupby(_required_entries(node), key=lambda entry: entry.place):
        words = [word for entry in entries for word in re.split("[,;]", entry.as_text())]
        with errors_located_at(place):
            rows += parse_hands(words)
    return tuple(rows)


def _parse_upcard_list(node: YamlNode) -> frozenset[int]:
    """Parse a drill's `vs:` into the values of the dealer's upcards."""
    return parse_upcards(",".join(entry.as_text() for entry in _required_entries(node)))


def _parse_choice_list(choices: type[Word], node: YamlNode) -> tuple[Word, ...]:
    """Parse a YAML list, or words with commas between them, into members of the enum `choices`."""
    words = [word for entry in _required_entries(node) for word in entry.as_text().split(",")]
    return tuple(parse_choice(choices, word) for word in words)


def _required_entries(node: YamlNode) -> list[YamlNode]:
    """Return the node's list entries, or its single value as a list. Raises if it is empty."""
    if not node.value:
        raise node.error(
            "This setting has no value.", "Write one after the colon, or remove the line."
        )
    return node.entries()


class _DrillFile(FileModel):
    """The keys that a drill's file may have, and how each is parsed."""

    name: Title = ""
    about: Annotated[str, from_text()] = ""
    hands: Annotated[tuple[Row, ...], from_node(_parse_hand_list)] = tuple(EVERYTHING.rows)
    vs: Annotated[tuple[int, ...], from_node(_parse_upcard_list)] = UPCARDS
    forms: Annotated[tuple[HandForm, ...], from_node(partial(_parse_choice_list, HandForm))] = (
        tuple(HandForm)
    )
    plays: Annotated[tuple[Action, ...], from_node(partial(_parse_choice_list, Action))] = tuple(
        Action
    )
    neighbours: Flag = False
    special: Flag = False
    only: Annotated[ProgressFilter | None, from_text(partial(parse_choice, ProgressFilter))] = None
    order: Annotated[DealOrder, from_text(partial(parse_choice, DealOrder))] = DealOrder.COACHED


def read_drill(path: Path) -> Drill:
    """Read a drill's YAML file. A drill that gives no name is named after the file."""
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
