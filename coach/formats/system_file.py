"""A counting system's file: a tag for each card."""

import re
from pathlib import Path

from coach.counting.system import System
from coach.errors import located, quoted
from coach.formats.yaml_file import Node, read_yaml
from coach.game.cards import UPCARDS, VALUES, in_shoe, parse_upcards
from coach.strategy.prose import signed, upcard_list
from coach.typed import tidy

VERSION = 1
WHY_BALANCED = "coach divides the count by the decks left, which works only if a deck adds up to 0."
_LARGEST = 5


def read_system(path: Path) -> System:
    root = read_yaml(path)
    fields = root.versioned(("name", "tags"), VERSION)
    if "tags" not in fields:
        raise root.error("The file has no tags.", "Add tags: with lines like 2-6: +1.")
    title, node = ("name" in fields and fields["name"].title()) or path.stem, fields["tags"]
    found = _tags(node)
    if missing := [value for value in UPCARDS if value not in found]:
        raise node.error(f"There is no tag for {upcard_list(missing)}.", "Add it, even if it is 0.")
    if total := sum(tag * in_shoe(value, 1) for value, tag in found.items()):
        raise node.error(f"{title} is unbalanced: a deck adds up to {signed(total)}.", WHY_BALANCED)
    if sum(found[value] for value in range(2, 7)) <= 0:
        raise node.error("The low cards do not raise this count.", "Give 2 to 6 tags above 0.")
    return System(path.stem.lower(), title, tuple(found[value] for value in VALUES))


def _tags(node: Node) -> dict[int, int]:
    tags: dict[int, int] = {}
    for cards, value in node.pairs():
        match = re.fullmatch(r"([+-]?) ?([0-9])(\.0+)?", tidy(value.text()))
        if not match or int(match[2]) > _LARGEST:
            raise value.error(
                f"{quoted(value.text())} is not a tag.",
                f"Use a whole number from -{_LARGEST} to +{_LARGEST}; double a system with halves.",
            )
        with located(cards.place):
            values = parse_upcards(cards.text())
        tag = int(match[1] + match[2])
        if twice := [card for card in values if tags.setdefault(card, tag) != tag]:
            raise cards.error(f"There are two tags for {upcard_list(twice)}.", "Keep one.")
    return tags
