"""Read a counting system's YAML file, which gives each card's tag: what it adds to the count."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Annotated

from pydantic import Field

from coach.counting.model.system import CountingSystem
from coach.errors import errors_located_at, quoted
from coach.formats.yaml_file import YamlNode, read_yaml
from coach.formats.yaml_model import FileModel, Title, from_node, from_text
from coach.game.cards import UPCARDS, VALUES
from coach.notation.cards import parse_upcards
from coach.notation.numbers import try_parse_number
from coach.strategy.prose import format_signed, upcard_list

VERSION = 2  # version 2 added halves, unbalanced counts and the pivot
_LARGEST_TAG = 5
# If one deck's tags added up to more, the count would start outside the range of counts for which
# a bet or a play can be given.
_LARGEST_DECK_SUM = 12
_LARGEST_PIVOT = 20


def _parse_tags(node: YamlNode) -> dict[int, float]:
    """Parse lines like `2-6: +1` into the count tag for each card value.

    Every card needs exactly one tag, and the tags of 2 to 6 must add up to more than 0.
    """
    tags: dict[int, float] = {}
    for cards_node, tag_node in node.pairs():
        tag = _parse_multiple(tag_node, "a tag", _LARGEST_TAG, step=0.5)
        with errors_located_at(cards_node.place):
            values = parse_upcards(cards_node.as_text())
        conflicting = [value for value in values if value in tags and tags[value] != tag]
        if conflicting:
            cause = f"There are two tags for {upcard_list(conflicting)}."
            raise cards_node.error(
                cause, "A tag is the number that a card adds to the count. Give each card just one."
            )
        tags |= dict.fromkeys(values, tag)
    if missing := [value for value in UPCARDS if value not in tags]:
        raise node.error(
            f"There is no tag for {upcard_list(missing)}.",
            "A tag is what a card adds to the count. Give one for every card, even if it is 0.",
        )
    if sum(tags[value] for value in range(2, 7)) <= 0:
        raise node.error(
            "The low cards do not raise this count.",
            "In this file, give the cards from 2 to 6 numbers (tags) that add up to more than 0, "
            "such as +1 each.",
        )
    return tags


def _parse_multiple(node: YamlNode, what: str, largest: int, step: float) -> float:
    """Parse a multiple of `step` from -`largest` to +`largest`. A whole one is returned as an int.

    `what` names the number in the error, as in "a tag".
    """
    number = try_parse_number(node.as_text())
    if number is not None and abs(number) <= largest and not number % step:
        return number if number % 1 else int(number)
    halves = " or a half" if step < 1 else ""
    remedy = f"Use a whole number{halves} from -{largest} to +{largest}."
    raise node.error(f"{quoted(node.as_text())} is not {what}.", remedy)


class _SystemFile(FileModel):
    """The keys that a counting system's file may have, and how each is parsed."""

    name: Title = ""
    tags: Annotated[
        dict[int, int | float],
        Field(description="Add tags: with lines like 2-6: +1."),
        from_node(_parse_tags),
    ]
    pivot: Annotated[str, from_text()] = ""  # its limits depend on the tags


def read_system(path: Path) -> CountingSystem:
    """Read a counting system, balanced or unbalanced, from its YAML file."""
    root = read_yaml(path)
    fields = root.versioned_fields(_SystemFile.model_fields, VERSION)
    file = _SystemFile.from_fields(root, fields)
    tags = tuple(file.tags[value] for value in VALUES)
    system = CountingSystem(path.stem.lower(), file.name or path.stem, tags)
    if system.deck_sum:
        return _with_pivot(system, fields)
    if "pivot" in fields:
        raise fields["pivot"].error("A balanced count has no pivot.", "Remove this line.")
    return system


def _with_pivot(system: CountingSystem, fields: Mapping[str, YamlNode]) -> CountingSystem:
    """Check an unbalanced system's tags, and return it with its pivot set.

    The pivot is the sum of one deck's tags, unless `fields`, the file's values by key, gives
    another. Raises `CoachError` if that sum is too far from 0, or the tens' tag is not negative.
    """
    if abs(system.deck_sum) > _LARGEST_DECK_SUM:
        raise fields["tags"].error(
            f"A deck adds up to {format_signed(system.deck_sum)} in {system.title}, which is too "
            "far from 0.",
            "Check the number, or tag, that the file gives each card. A whole deck must add up "
            f"to between -{_LARGEST_DECK_SUM} and +{_LARGEST_DECK_SUM}.",
        )
    if system.sum_of_tags(["10"]) >= 0:
        raise fields["tags"].error(
            "The tens do not lower this count.",
            "A tag is what a card adds to the count. Give 10 a tag below 0, such as -1.",
        )
    if "pivot" not in fields:
        return replace(system, pivot=system.deck_sum)
    return replace(
        system, pivot=_parse_multiple(fields["pivot"], "a pivot", _LARGEST_PIVOT, system.step)
    )
