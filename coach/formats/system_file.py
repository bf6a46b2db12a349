"""A counting system's file: a tag for each card."""

from pathlib import Path

from coach.counting.model.system import System
from coach.errors import located, quoted
from coach.formats.yaml_file import Node, read_yaml
from coach.game.cards import UPCARDS, VALUES
from coach.notation.cards import parse_upcards
from coach.notation.numbers import number_in
from coach.strategy.prose import signed, upcard_list

VERSION = 2  # which added halves, unbalanced counts and the pivot
_LARGEST_TAG = 5
_LARGEST_DECK = 12  # or the count would start too far out for a bet or a play to be given for it
_LARGEST_PIVOT = 20


def read_system(path: Path) -> System:
    root = read_yaml(path)
    fields = root.versioned(("name", "tags", "pivot"), VERSION)
    if "tags" not in fields:
        raise root.error("The file has no tags.", "Add tags: with lines like 2-6: +1.")
    title, node = ("name" in fields and fields["name"].title()) or path.stem, fields["tags"]
    found = _tags(node)
    if missing := [value for value in UPCARDS if value not in found]:
        raise node.error(f"There is no tag for {upcard_list(missing)}.", "Add it, even if it is 0.")
    if sum(found[value] for value in range(2, 7)) <= 0:
        raise node.error("The low cards do not raise this count.", "Give 2 to 6 tags above 0.")
    system = System(path.stem.lower(), title, tuple(found[value] for value in VALUES))
    if not system.deck:
        if "pivot" in fields:
            raise fields["pivot"].error("A balanced count has no pivot.", "Remove this line.")
        return system
    if abs(system.deck) > _LARGEST_DECK:
        cause = f"A deck adds up to {signed(system.deck)} in {title}, which is too far from 0."
        raise node.error(cause, f"Check the tags: coach takes up to {_LARGEST_DECK} either way.")
    if found[10] >= 0:
        raise node.error("The tens do not lower this count.", "Give 10 a tag below 0.")
    if "pivot" not in fields:
        return system._replace(pivot=system.deck)
    return system._replace(pivot=_number(fields["pivot"], "a pivot", _LARGEST_PIVOT, system.step))


def _tags(node: Node) -> dict[int, float]:
    tags: dict[int, float] = {}
    for cards, value in node.pairs():
        tag = _number(value, "a tag", _LARGEST_TAG, 0.5)
        with located(cards.place):
            values = parse_upcards(cards.text())
        if twice := [card for card in values if tags.setdefault(card, tag) != tag]:
            raise cards.error(f"There are two tags for {upcard_list(twice)}.", "Keep one.")
    return tags


def _number(node: Node, what: str, largest: int, step: float) -> float:
    number = number_in(node.text())
    if number is not None and abs(number) <= largest and not number % step:
        return number if number % 1 else int(number)
    halves = " or a half" if step < 1 else ""
    remedy = f"Use a whole number{halves} from -{largest} to +{largest}."
    raise node.error(f"{quoted(node.text())} is not {what}.", remedy)
