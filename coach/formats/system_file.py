"""A counting system's file: a tag for each card."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Annotated

from pydantic import Field

from coach.counting.model.system import CountingSystem
from coach.errors import located, quoted
from coach.formats.yaml_file import YamlNode, read_yaml
from coach.formats.yaml_model import FileModel, Title, from_node, from_text
from coach.game.cards import UPCARDS, VALUES
from coach.notation.cards import parse_upcards
from coach.notation.numbers import number_in
from coach.strategy.prose import signed, upcard_list

VERSION = 2  # which added halves, unbalanced counts and the pivot
_LARGEST_TAG = 5
_LARGEST_DECK = 12  # or the count would start too far out for a bet or a play to be given for it
_LARGEST_PIVOT = 20


def _tags(node: YamlNode) -> dict[int, float]:
    tags: dict[int, float] = {}
    for cards, value in node.pairs():
        tag = _number(value, "a tag", _LARGEST_TAG, 0.5)
        with located(cards.place):
            values = parse_upcards(cards.text())
        if twice := [card for card in values if tags.setdefault(card, tag) != tag]:
            raise cards.error(f"There are two tags for {upcard_list(twice)}.", "Keep one.")
    if missing := [value for value in UPCARDS if value not in tags]:
        raise node.error(f"There is no tag for {upcard_list(missing)}.", "Add it, even if it is 0.")
    if sum(tags[value] for value in range(2, 7)) <= 0:
        raise node.error("The low cards do not raise this count.", "Give 2 to 6 tags above 0.")
    return tags


def _number(node: YamlNode, what: str, largest: int, step: float) -> float:
    number = number_in(node.text())
    if number is not None and abs(number) <= largest and not number % step:
        return number if number % 1 else int(number)
    halves = " or a half" if step < 1 else ""
    remedy = f"Use a whole number{halves} from -{largest} to +{largest}."
    raise node.error(f"{quoted(node.text())} is not {what}.", remedy)


class _SystemFile(FileModel):
    name: Title = ""
    tags: Annotated[
        dict[int, int | float],
        Field(description="Add tags: with lines like 2-6: +1."),
        from_node(_tags),
    ]
    pivot: Annotated[str, from_text()] = ""  # its limits depend on the tags


def read_system(path: Path) -> CountingSystem:
    root = read_yaml(path)
    fields = root.versioned(_SystemFile.model_fields, VERSION)
    file = _SystemFile.from_fields(root, fields)
    tags = tuple(file.tags[value] for value in VALUES)
    system = CountingSystem(path.stem.lower(), file.name or path.stem, tags)
    if system.deck:
        return _unbalanced(system, fields)
    if "pivot" in fields:
        raise fields["pivot"].error("A balanced count has no pivot.", "Remove this line.")
    return system


def _unbalanced(system: CountingSystem, fields: Mapping[str, YamlNode]) -> CountingSystem:
    """The system with its pivot, which is the sum of a deck unless the file gives another."""
    if abs(system.deck) > _LARGEST_DECK:
        raise fields["tags"].error(
            f"A deck adds up to {signed(system.deck)} in {system.title}, which is too far from 0.",
            f"Check the tags: coach takes up to {_LARGEST_DECK} either way.",
        )
    if system.sum_of(["10"]) >= 0:
        raise fields["tags"].error("The tens do not lower this count.", "Give 10 a tag below 0.")
    if "pivot" not in fields:
        return replace(system, pivot=system.deck)
    return replace(system, pivot=_number(fields["pivot"], "a pivot", _LARGEST_PIVOT, system.step))
